-- Keep in step with ../sqlite/demand.sql. Times are Unix seconds.

-- The published ranking of questions. A new question waits here with fqu_ranked = 0. fqu_demand is in millionths and
-- fqu_importance in tenths. fqu_repeats says that fqu_duplicate is set, so that an index orders the duplicates.
CREATE TABLE IF NOT EXISTS /*_*/footpath_question (
  fqu_page INT UNSIGNED NOT NULL,
  fqu_ranked TINYINT NOT NULL DEFAULT 0,
  fqu_demand INT UNSIGNED NOT NULL DEFAULT 0,
  fqu_importance TINYINT UNSIGNED DEFAULT NULL,
  fqu_ratings INT UNSIGNED NOT NULL DEFAULT 0,
  fqu_answers INT UNSIGNED NOT NULL DEFAULT 0,
  fqu_wanted TINYINT NOT NULL DEFAULT 0,
  fqu_group INT UNSIGNED NOT NULL DEFAULT 0,
  fqu_duplicate INT UNSIGNED NOT NULL DEFAULT 0,
  fqu_repeats TINYINT NOT NULL DEFAULT 0,
  fqu_retire TINYINT NOT NULL DEFAULT 0,
  INDEX fqu_by_ranked (fqu_ranked, fqu_demand, fqu_page),
  INDEX fqu_by_wanted (fqu_wanted, fqu_demand, fqu_page),
  INDEX fqu_by_group (fqu_group, fqu_demand, fqu_page),
  INDEX fqu_by_repeats (fqu_repeats, fqu_demand, fqu_page),
  INDEX fqu_by_retire (fqu_retire, fqu_demand, fqu_page),
  PRIMARY KEY (fqu_page)
) /*$wgDBTableOptions*/;

CREATE TABLE IF NOT EXISTS /*_*/footpath_group (
  fgr_id INT UNSIGNED NOT NULL,
  fgr_position INT UNSIGNED NOT NULL,
  fgr_name VARBINARY(1024) NOT NULL,
  PRIMARY KEY (fgr_id)
) /*$wgDBTableOptions*/;

-- The pages that nobody reaches any more. The highest fun_rank comes first.
CREATE TABLE IF NOT EXISTS /*_*/footpath_unreached (
  fun_page INT UNSIGNED NOT NULL,
  fun_rank INT UNSIGNED NOT NULL,
  INDEX fun_by_rank (fun_rank, fun_page),
  PRIMARY KEY (fun_page)
) /*$wgDBTableOptions*/;

-- Members' ratings of importance. They stay with the page that was rated, so that a merge can be undone.
CREATE TABLE IF NOT EXISTS /*_*/footpath_importance (
  fim_user INT UNSIGNED NOT NULL,
  fim_page INT UNSIGNED NOT NULL,
  fim_level TINYINT UNSIGNED NOT NULL,
  fim_time BIGINT NOT NULL,
  PRIMARY KEY (fim_user, fim_page)
) /*$wgDBTableOptions*/;

-- Searches that found no question. Each reader sets one of the 30 bits of fms_marks, and fms_readers counts the bits.
-- fms_day is that of the first search, in days since 1970.
CREATE TABLE IF NOT EXISTS /*_*/footpath_missed_search (
  fms_id INT UNSIGNED AUTO_INCREMENT NOT NULL,
  fms_text VARBINARY(255) NOT NULL,
  fms_marks INT UNSIGNED NOT NULL,
  fms_readers TINYINT UNSIGNED NOT NULL,
  fms_day INT UNSIGNED NOT NULL,
  UNIQUE INDEX fms_text (fms_text),
  INDEX fms_by_readers (fms_readers, fms_id),
  INDEX fms_day (fms_day),
  PRIMARY KEY (fms_id)
) /*$wgDBTableOptions*/;
