-- Keep in step with ../sqlite/trials.sql.

-- The lists that readers were shown, until their trial has its result. fex_reader is a member's id or a day's source.
-- fex_reply has a digit for each statement of the questionnaire.
CREATE TABLE IF NOT EXISTS /*_*/footpath_exposure (
  fex_trial INT UNSIGNED NOT NULL,
  fex_id BINARY(16) NOT NULL,
  fex_reader VARBINARY(16) NOT NULL,
  fex_arm TINYINT NOT NULL,
  fex_page INT UNSIGNED NOT NULL,
  fex_time INT UNSIGNED NOT NULL,
  fex_clicked TINYINT NOT NULL,
  fex_relevant TINYINT DEFAULT NULL,
  fex_reply VARBINARY(5) NOT NULL,
  INDEX fex_by_reader (fex_reader, fex_trial),
  INDEX fex_by_time (fex_time),
  PRIMARY KEY (fex_trial, fex_id)
) /*$wgDBTableOptions*/;

-- What a trial may show on a page: in JSON, a list of page ids for each arm.
CREATE TABLE IF NOT EXISTS /*_*/footpath_trial_list (
  ftl_trial INT UNSIGNED NOT NULL,
  ftl_page INT UNSIGNED NOT NULL,
  ftl_arms BLOB NOT NULL,
  PRIMARY KEY (ftl_trial, ftl_page)
) /*$wgDBTableOptions*/;

-- ftr_open repeats the kind until the trial has its final result, so that there is one of a kind at a time.
CREATE TABLE IF NOT EXISTS /*_*/footpath_trial (
  ftr_id INT UNSIGNED NOT NULL AUTO_INCREMENT,
  ftr_kind VARBINARY(16) NOT NULL,
  ftr_open VARBINARY(16) DEFAULT NULL,
  ftr_state VARBINARY(16) NOT NULL,
  ftr_started INT UNSIGNED NOT NULL,
  ftr_ended INT UNSIGNED NOT NULL,
  ftr_planned INT UNSIGNED NOT NULL,
  ftr_statements BLOB NOT NULL,
  ftr_result BLOB NOT NULL,
  UNIQUE INDEX ftr_by_open (ftr_open),
  PRIMARY KEY (ftr_id)
) /*$wgDBTableOptions*/;
