-- The MySQL file describes these tables.

CREATE TABLE IF NOT EXISTS /*_*/footpath_contribution (
  fco_page INTEGER NOT NULL,
  fco_kind BLOB NOT NULL,
  fco_user INTEGER NOT NULL,
  fco_time INTEGER NOT NULL,
  fco_retracted INTEGER NOT NULL DEFAULT 0,
  fco_revision INTEGER NOT NULL DEFAULT 0,
  fco_source INTEGER NOT NULL DEFAULT 0,
  fco_section BLOB NOT NULL DEFAULT '',
  fco_solution INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (fco_page)
);
CREATE INDEX IF NOT EXISTS fco_source ON /*_*/footpath_contribution (fco_source);

CREATE TABLE IF NOT EXISTS /*_*/footpath_target (
  fta_page INTEGER NOT NULL,
  fta_target INTEGER NOT NULL,
  PRIMARY KEY (fta_page, fta_target)
);
CREATE INDEX IF NOT EXISTS fta_by_target ON /*_*/footpath_target (fta_target, fta_page);

CREATE TABLE IF NOT EXISTS /*_*/footpath_reference (
  frf_page INTEGER NOT NULL,
  frf_role BLOB NOT NULL,
  frf_namespace INTEGER NOT NULL,
  frf_title BLOB NOT NULL,
  frf_named INTEGER NOT NULL,
  frf_resolved INTEGER NOT NULL,
  PRIMARY KEY (frf_page, frf_role, frf_namespace, frf_title)
);
CREATE INDEX IF NOT EXISTS frf_by_title ON /*_*/footpath_reference (frf_namespace, frf_title);
CREATE INDEX IF NOT EXISTS frf_named ON /*_*/footpath_reference (frf_named);
CREATE INDEX IF NOT EXISTS frf_resolved ON /*_*/footpath_reference (frf_resolved);

CREATE TABLE IF NOT EXISTS /*_*/footpath_standing (
  fst_page INTEGER NOT NULL,
  fst_dispute BLOB NOT NULL,
  fst_rests_on INTEGER NOT NULL,
  fst_attached BLOB NOT NULL,
  PRIMARY KEY (fst_page)
);
