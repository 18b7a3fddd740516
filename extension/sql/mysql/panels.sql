-- Keep in step with ../sqlite/panels.sql.

-- A member's answers to a panel: a JSON object of options' keys by items' keys. fba_version is the panel's version when
-- they last changed, and fba_versions has that of each answer. fba_competence is in percent, and fba_shown says that
-- other members may see it.
CREATE TABLE IF NOT EXISTS /*_*/footpath_ballot (
  fba_page INT UNSIGNED NOT NULL,
  fba_user INT UNSIGNED NOT NULL,
  fba_answers BLOB NOT NULL,
  fba_versions BLOB NOT NULL,
  fba_version INT UNSIGNED NOT NULL,
  fba_competence TINYINT UNSIGNED DEFAULT NULL,
  fba_shown TINYINT NOT NULL,
  INDEX fba_by_user (fba_user),
  INDEX fba_by_competence (fba_page, fba_shown, fba_competence),
  PRIMARY KEY (fba_page, fba_user)
) /*$wgDBTableOptions*/;

-- A panel that has had an answer. Each change of answers or items raises fpl_version. The sidecar has seen fpl_seen,
-- and fpl_changed says that it is behind. fpl_ledger is its record of what fpl_result was worked out from, which moves
-- once fpl_awaited more members have answered.
CREATE TABLE IF NOT EXISTS /*_*/footpath_panel (
  fpl_page INT UNSIGNED NOT NULL,
  fpl_items MEDIUMBLOB NOT NULL,
  fpl_version INT UNSIGNED NOT NULL,
  fpl_seen INT UNSIGNED NOT NULL DEFAULT 0,
  fpl_changed TINYINT NOT NULL,
  fpl_result MEDIUMBLOB DEFAULT NULL,
  fpl_ledger MEDIUMBLOB DEFAULT NULL,
  fpl_awaited INT UNSIGNED NOT NULL DEFAULT 0,
  INDEX fpl_by_changed (fpl_changed, fpl_page),
  PRIMARY KEY (fpl_page)
) /*$wgDBTableOptions*/;
