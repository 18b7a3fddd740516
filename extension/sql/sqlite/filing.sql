-- Keep in step with ../mysql/filing.sql, which explains the tables.

CREATE TABLE IF NOT EXISTS /*_*/footpath_refusal (
  ffr_id INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
  ffr_page INTEGER NOT NULL,
  ffr_category BLOB NOT NULL,
  ffr_user INTEGER NOT NULL,
  ffr_time INTEGER NOT NULL
);
CREATE UNIQUE INDEX IF NOT EXISTS ffr_page_category ON /*_*/footpath_refusal (ffr_page, ffr_category);
CREATE INDEX IF NOT EXISTS ffr_by_time ON /*_*/footpath_refusal (ffr_time, ffr_id);

CREATE TABLE IF NOT EXISTS /*_*/footpath_filing (
  ffi_page INTEGER NOT NULL,
  ffi_sureness INTEGER NOT NULL,
  ffi_misfiled BLOB NOT NULL,
  ffi_categories BLOB NOT NULL,
  PRIMARY KEY (ffi_page)
);
CREATE INDEX IF NOT EXISTS ffi_by_sureness ON /*_*/footpath_filing (ffi_sureness, ffi_page);
