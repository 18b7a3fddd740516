-- Keep in step with ../mysql/authors.sql, which explains the tables.

CREATE TABLE IF NOT EXISTS /*_*/footpath_score (
  fpsc_page INTEGER NOT NULL,
  fpsc_score INTEGER NOT NULL,
  fpsc_readers INTEGER DEFAULT NULL,
  fpsc_seconds INTEGER DEFAULT NULL,
  fpsc_kept INTEGER DEFAULT NULL,
  fpsc_rating INTEGER DEFAULT NULL,
  fpsc_pagerank INTEGER DEFAULT NULL,
  fpsc_hits INTEGER DEFAULT NULL,
  fpsc_activation INTEGER DEFAULT NULL,
  fpsc_ratings INTEGER NOT NULL,
  fpsc_min_readers INTEGER NOT NULL,
  fpsc_details BLOB NOT NULL,
  PRIMARY KEY (fpsc_page)
);
CREATE INDEX IF NOT EXISTS fpsc_by_score ON /*_*/footpath_score (fpsc_score, fpsc_page);
CREATE INDEX IF NOT EXISTS fpsc_by_readers ON /*_*/footpath_score (fpsc_readers, fpsc_page);
CREATE INDEX IF NOT EXISTS fpsc_by_seconds ON /*_*/footpath_score (fpsc_seconds, fpsc_page);
CREATE INDEX IF NOT EXISTS fpsc_by_kept ON /*_*/footpath_score (fpsc_kept, fpsc_page);
CREATE INDEX IF NOT EXISTS fpsc_by_rating ON /*_*/footpath_score (fpsc_rating, fpsc_page);
CREATE INDEX IF NOT EXISTS fpsc_by_pagerank ON /*_*/footpath_score (fpsc_pagerank, fpsc_page);
CREATE INDEX IF NOT EXISTS fpsc_by_hits ON /*_*/footpath_score (fpsc_hits, fpsc_page);
CREATE INDEX IF NOT EXISTS fpsc_by_activation ON /*_*/footpath_score (fpsc_activation, fpsc_page);

CREATE TABLE IF NOT EXISTS /*_*/footpath_author (
  fpa_page INTEGER NOT NULL,
  fpa_user INTEGER NOT NULL,
  fpa_share REAL NOT NULL DEFAULT 0,
  fpa_score INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (fpa_page, fpa_user)
);
CREATE INDEX IF NOT EXISTS fpa_by_user ON /*_*/footpath_author (fpa_user, fpa_score, fpa_page);

CREATE TABLE IF NOT EXISTS /*_*/footpath_contributor (
  fpcr_user INTEGER NOT NULL,
  fpcr_credit INTEGER NOT NULL,
  fpcr_pages INTEGER NOT NULL,
  PRIMARY KEY (fpcr_user)
);
CREATE INDEX IF NOT EXISTS fpcr_by_credit ON /*_*/footpath_contributor (fpcr_credit, fpcr_user);

CREATE TABLE IF NOT EXISTS /*_*/footpath_notice (
  fpn_id INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
  fpn_key BLOB NOT NULL,
  fpn_user INTEGER NOT NULL,
  fpn_kind BLOB NOT NULL,
  fpn_time INTEGER NOT NULL,
  fpn_news BLOB NOT NULL,
  fpn_min_readers INTEGER NOT NULL,
  fpn_event INTEGER NOT NULL DEFAULT 0,
  fpn_token BLOB NOT NULL,
  fpn_due INTEGER DEFAULT NULL,
  fpn_attempts INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX IF NOT EXISTS fpn_key ON /*_*/footpath_notice (fpn_key);
CREATE INDEX IF NOT EXISTS fpn_by_user ON /*_*/footpath_notice (fpn_user, fpn_id);
CREATE INDEX IF NOT EXISTS fpn_time ON /*_*/footpath_notice (fpn_time);
CREATE INDEX IF NOT EXISTS fpn_due ON /*_*/footpath_notice (fpn_due);
