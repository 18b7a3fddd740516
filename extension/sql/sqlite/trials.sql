-- Keep in step with ../mysql/trials.sql, which explains the tables.

CREATE TABLE IF NOT EXISTS /*_*/footpath_exposure (
  fex_trial INTEGER NOT NULL,
  fex_id BLOB NOT NULL,
  fex_reader TEXT NOT NULL,
  fex_arm INTEGER NOT NULL,
  fex_page INTEGER NOT NULL,
  fex_time INTEGER NOT NULL,
  fex_clicked INTEGER NOT NULL,
  fex_relevant INTEGER DEFAULT NULL,
  fex_reply BLOB NOT NULL,
  PRIMARY KEY (fex_trial, fex_id)
);
CREATE INDEX IF NOT EXISTS fex_by_reader ON /*_*/footpath_exposure (fex_reader, fex_trial);
CREATE INDEX IF NOT EXISTS fex_by_time ON /*_*/footpath_exposure (fex_time);

CREATE TABLE IF NOT EXISTS /*_*/footpath_trial_list (
  ftl_trial INTEGER NOT NULL,
  ftl_page INTEGER NOT NULL,
  ftl_arms BLOB NOT NULL,
  PRIMARY KEY (ftl_trial, ftl_page)
);

CREATE TABLE IF NOT EXISTS /*_*/footpath_trial (
  ftr_id INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
  ftr_kind BLOB NOT NULL,
  ftr_open BLOB DEFAULT NULL UNIQUE,
  ftr_state BLOB NOT NULL,
  ftr_started INTEGER NOT NULL,
  ftr_ended INTEGER NOT NULL,
  ftr_planned INTEGER NOT NULL,
  ftr_statements BLOB NOT NULL,
  ftr_result BLOB NOT NULL
);
