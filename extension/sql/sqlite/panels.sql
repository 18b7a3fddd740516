-- Keep in step with ../mysql/panels.sql, which explains the tables.

CREATE TABLE IF NOT EXISTS /*_*/footpath_ballot (
  fba_page INTEGER NOT NULL,
  fba_user INTEGER NOT NULL,
  fba_answers BLOB NOT NULL,
  fba_versions BLOB NOT NULL,
  fba_version INTEGER NOT NULL,
  fba_competence INTEGER DEFAULT NULL,
  fba_shown INTEGER NOT NULL,
  PRIMARY KEY (fba_page, fba_user)
);
CREATE INDEX IF NOT EXISTS fba_by_user ON /*_*/footpath_ballot (fba_user);
CREATE INDEX IF NOT EXISTS fba_by_competence ON /*_*/footpath_ballot (fba_page, fba_shown, fba_competence);

CREATE TABLE IF NOT EXISTS /*_*/footpath_panel (
  fpl_page INTEGER NOT NULL,
  fpl_items BLOB NOT NULL,
  fpl_version INTEGER NOT NULL,
  fpl_seen INTEGER NOT NULL DEFAULT 0,
  fpl_changed INTEGER NOT NULL,
  fpl_result BLOB DEFAULT NULL,
  fpl_ledger BLOB DEFAULT NULL,
  fpl_awaited INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (fpl_page)
);
CREATE INDEX IF NOT EXISTS fpl_by_changed ON /*_*/footpath_panel (fpl_changed, fpl_page);
