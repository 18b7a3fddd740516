-- Keep in step with ../mysql/explore.sql, which explains the tables.

CREATE TABLE IF NOT EXISTS /*_*/footpath_research (
  fre_id INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
  fre_owner INTEGER NOT NULL,
  fre_audience INTEGER NOT NULL,
  fre_reason BLOB NOT NULL,
  fre_updated INTEGER NOT NULL,
  fre_name BLOB NOT NULL,
  fre_notes BLOB NOT NULL,
  fre_bookmarks BLOB NOT NULL,
  fre_query BLOB NOT NULL,
  fre_origin INTEGER NOT NULL,
  fre_origin_owner INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS fre_by_owner ON /*_*/footpath_research (fre_owner, fre_updated, fre_id);
CREATE INDEX IF NOT EXISTS fre_by_audience ON /*_*/footpath_research (fre_audience, fre_updated, fre_id);
