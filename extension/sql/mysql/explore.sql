-- Keep in step with ../sqlite/explore.sql. Times are Unix seconds.

-- Saved searches. Most are private: leave this table out of public dumps.
CREATE TABLE IF NOT EXISTS /*_*/footpath_research (
  fre_id INT UNSIGNED AUTO_INCREMENT NOT NULL,
  fre_owner INT UNSIGNED NOT NULL,
  -- 0 for private, 1 for public, 2 for removed by a moderator, with the reason.
  fre_audience TINYINT UNSIGNED NOT NULL,
  fre_reason BLOB NOT NULL,
  fre_updated BIGINT NOT NULL,
  fre_name VARBINARY(480) NOT NULL,
  fre_notes BLOB NOT NULL,
  -- One URL on each line.
  fre_bookmarks BLOB NOT NULL,
  -- The fields of Special:Explore, as JSON.
  fre_query MEDIUMBLOB NOT NULL,
  -- What it was forked from, and whose that was, or 0.
  fre_origin INT UNSIGNED NOT NULL,
  fre_origin_owner INT UNSIGNED NOT NULL,
  INDEX fre_by_owner (fre_owner, fre_updated, fre_id),
  INDEX fre_by_audience (fre_audience, fre_updated, fre_id),
  PRIMARY KEY (fre_id)
) /*$wgDBTableOptions*/;
