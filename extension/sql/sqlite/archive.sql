-- The MySQL file describes these tables.

CREATE TABLE IF NOT EXISTS /*_*/footpath_run (
  fru_id INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
  fru_source BLOB NOT NULL,
  fru_started INTEGER NOT NULL,
  fru_finished INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX IF NOT EXISTS fru_source ON /*_*/footpath_run (fru_source);

CREATE TABLE IF NOT EXISTS /*_*/footpath_forgotten (
  ffo_person BLOB NOT NULL,
  PRIMARY KEY (ffo_person)
);

CREATE TABLE IF NOT EXISTS /*_*/footpath_imported (
  fia_id INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
  fia_key BLOB NOT NULL,
  fia_run INTEGER NOT NULL,
  fia_kind BLOB NOT NULL,
  fia_parent BLOB NOT NULL,
  fia_question BLOB NOT NULL DEFAULT '',
  fia_person BLOB NOT NULL DEFAULT '',
  fia_time INTEGER NOT NULL DEFAULT 0,
  fia_votes INTEGER NOT NULL DEFAULT 0,
  fia_withheld INTEGER NOT NULL DEFAULT 0,
  fia_title BLOB DEFAULT NULL,
  fia_page INTEGER NOT NULL DEFAULT 0,
  fia_revision INTEGER NOT NULL DEFAULT 0,
  fia_credit BLOB DEFAULT NULL
);
CREATE UNIQUE INDEX IF NOT EXISTS fia_key ON /*_*/footpath_imported (fia_key);
CREATE INDEX IF NOT EXISTS fia_run ON /*_*/footpath_imported (fia_run, fia_id);
CREATE INDEX IF NOT EXISTS fia_person ON /*_*/footpath_imported (fia_person, fia_withheld);
CREATE INDEX IF NOT EXISTS fia_question ON /*_*/footpath_imported (fia_question);
CREATE INDEX IF NOT EXISTS fia_title ON /*_*/footpath_imported (fia_title);
CREATE INDEX IF NOT EXISTS fia_page ON /*_*/footpath_imported (fia_page);
