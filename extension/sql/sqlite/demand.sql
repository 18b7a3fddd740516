-- Keep in step with ../mysql/demand.sql, which explains the tables.

CREATE TABLE IF NOT EXISTS /*_*/footpath_question (
  fqu_page INTEGER NOT NULL,
  fqu_ranked INTEGER NOT NULL DEFAULT 0,
  fqu_demand INTEGER NOT NULL DEFAULT 0,
  fqu_importance INTEGER DEFAULT NULL,
  fqu_ratings INTEGER NOT NULL DEFAULT 0,
  fqu_answers INTEGER NOT NULL DEFAULT 0,
  fqu_wanted INTEGER NOT NULL DEFAULT 0,
  fqu_group INTEGER NOT NULL DEFAULT 0,
  fqu_duplicate INTEGER NOT NULL DEFAULT 0,
  fqu_repeats INTEGER NOT NULL DEFAULT 0,
  fqu_retire INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (fqu_page)
);
CREATE INDEX IF NOT EXISTS fqu_by_ranked ON /*_*/footpath_question (fqu_ranked, fqu_demand, fqu_page);
CREATE INDEX IF NOT EXISTS fqu_by_wanted ON /*_*/footpath_question (fqu_wanted, fqu_demand, fqu_page);
CREATE INDEX IF NOT EXISTS fqu_by_group ON /*_*/footpath_question (fqu_group, fqu_demand, fqu_page);
CREATE INDEX IF NOT EXISTS fqu_by_repeats ON /*_*/footpath_question (fqu_repeats, fqu_demand, fqu_page);
CREATE INDEX IF NOT EXISTS fqu_by_retire ON /*_*/footpath_question (fqu_retire, fqu_demand, fqu_page);

CREATE TABLE IF NOT EXISTS /*_*/footpath_group (
  fgr_id INTEGER NOT NULL,
  fgr_position INTEGER NOT NULL,
  fgr_name BLOB NOT NULL,
  PRIMARY KEY (fgr_id)
);

CREATE TABLE IF NOT EXISTS /*_*/footpath_unreached (
  fun_page INTEGER NOT NULL,
  fun_rank INTEGER NOT NULL,
  PRIMARY KEY (fun_page)
);

CREATE INDEX IF NOT EXISTS fun_by_rank ON /*_*/footpath_unreached (fun_rank, fun_page);

CREATE TABLE IF NOT EXISTS /*_*/footpath_importance (
  fim_user INTEGER NOT NULL,
  fim_page INTEGER NOT NULL,
  fim_level INTEGER NOT NULL,
  fim_time INTEGER NOT NULL,
  PRIMARY KEY (fim_user, fim_page)
);

CREATE TABLE IF NOT EXISTS /*_*/footpath_missed_search (
  fms_id INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
  fms_text BLOB NOT NULL,
  fms_marks INTEGER NOT NULL,
  fms_readers INTEGER NOT NULL,
  fms_day INTEGER NOT NULL
);
CREATE UNIQUE INDEX IF NOT EXISTS fms_text ON /*_*/footpath_missed_search (fms_text);
CREATE INDEX IF NOT EXISTS fms_by_readers ON /*_*/footpath_missed_search (fms_readers, fms_id);
CREATE INDEX IF NOT EXISTS fms_day ON /*_*/footpath_missed_search (fms_day);
