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
  fim_id INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
  fim_key BLOB NOT NULL,
  fim_run INTEGER NOT NULL,
  fim_kind BLOB NOT NULL,
  fim_parent BLOB NOT NULL,
  fim_question BLOB NOT NULL DEFAULT '',
  fim_person BLOB NOT NULL DEFAULT '',
  fim_time INTEGER NOT NULL DEFAULT 0,
  fim_votes INTEGER NOT NULL DEFAULT 0,
  fim_withheld INTEGER NOT NULL DEFAULT 0,
  fim_title BLOB DEFAULT NULL,
  fim_page INTEGER NOT NULL DEFAULT 0,
  fim_revision INTEGER NOT NULL DEFAULT 0,
  fim_credit BLOB DEFAULT NULL
);
CREATE UNIQUE INDEX IF NOT EXISTS fim_key ON /*_*/footpath_imported (fim_key);
CREATE INDEX IF NOT EXISTS fim_run ON /*_*/footpath_imported (fim_run, fim_id);
CREATE INDEX IF NOT EXISTS fim_person ON /*_*/footpath_imported (fim_person, fim_withheld);
CREATE INDEX IF NOT EXISTS fim_title ON /*_*/footpath_imported (fim_title);
CREATE INDEX IF NOT EXISTS fim_page ON /*_*/footpath_imported (fim_page);
