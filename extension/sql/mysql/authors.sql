-- Keep in step with ../sqlite/authors.sql. Times are Unix seconds.

-- The published scores. Each measure is in millionths, so that a position in a ranking compares exactly, and is null
-- if it rests on fewer than fpsc_min_readers readers. fpsc_details is JSON: the trend, edits and paths of readers.
CREATE TABLE IF NOT EXISTS /*_*/footpath_score (
  fpsc_page INT UNSIGNED NOT NULL,
  fpsc_score BIGINT NOT NULL,
  fpsc_readers BIGINT DEFAULT NULL,
  fpsc_seconds BIGINT DEFAULT NULL,
  fpsc_kept BIGINT DEFAULT NULL,
  fpsc_rating BIGINT DEFAULT NULL,
  fpsc_pagerank BIGINT DEFAULT NULL,
  fpsc_hits BIGINT DEFAULT NULL,
  fpsc_activation BIGINT DEFAULT NULL,
  fpsc_ratings INT UNSIGNED NOT NULL,
  fpsc_min_readers INT UNSIGNED NOT NULL,
  fpsc_details MEDIUMBLOB NOT NULL,
  INDEX fpsc_by_score (fpsc_score, fpsc_page),
  INDEX fpsc_by_readers (fpsc_readers, fpsc_page),
  INDEX fpsc_by_seconds (fpsc_seconds, fpsc_page),
  INDEX fpsc_by_kept (fpsc_kept, fpsc_page),
  INDEX fpsc_by_rating (fpsc_rating, fpsc_page),
  INDEX fpsc_by_pagerank (fpsc_pagerank, fpsc_page),
  INDEX fpsc_by_hits (fpsc_hits, fpsc_page),
  INDEX fpsc_by_activation (fpsc_activation, fpsc_page),
  PRIMARY KEY (fpsc_page)
) /*$wgDBTableOptions*/;

-- Who wrote a page's surviving text. fpa_score repeats fpsc_score, so that an index orders an author's pages.
CREATE TABLE IF NOT EXISTS /*_*/footpath_author (
  fpa_page INT UNSIGNED NOT NULL,
  fpa_user INT UNSIGNED NOT NULL,
  fpa_share DOUBLE NOT NULL DEFAULT 0,
  fpa_score BIGINT NOT NULL DEFAULT 0,
  INDEX fpa_by_user (fpa_user, fpa_score, fpa_page),
  PRIMARY KEY (fpa_page, fpa_user)
) /*$wgDBTableOptions*/;

-- fpcr_credit is in millionths.
CREATE TABLE IF NOT EXISTS /*_*/footpath_contributor (
  fpcr_user INT UNSIGNED NOT NULL,
  fpcr_credit BIGINT NOT NULL,
  fpcr_pages INT UNSIGNED NOT NULL,
  INDEX fpcr_by_credit (fpcr_credit, fpcr_user),
  PRIMARY KEY (fpcr_user)
) /*$wgDBTableOptions*/;

-- Digests, comparisons and alerts. fpn_news is JSON that holds ids and no titles. fpn_event is Echo's event, or 0.
-- fpn_due is when to try the mail next, and null once none waits. fpn_token makes its Message-ID.
CREATE TABLE IF NOT EXISTS /*_*/footpath_notice (
  fpn_id BIGINT UNSIGNED AUTO_INCREMENT NOT NULL,
  fpn_key VARBINARY(64) NOT NULL,
  fpn_user INT UNSIGNED NOT NULL,
  fpn_kind VARBINARY(16) NOT NULL,
  fpn_time BIGINT NOT NULL,
  fpn_news BLOB NOT NULL,
  fpn_min_readers INT UNSIGNED NOT NULL,
  fpn_event BIGINT UNSIGNED NOT NULL DEFAULT 0,
  fpn_token BINARY(32) NOT NULL,
  fpn_due BIGINT DEFAULT NULL,
  fpn_attempts INT UNSIGNED NOT NULL DEFAULT 0,
  UNIQUE INDEX fpn_key (fpn_key),
  INDEX fpn_by_user (fpn_user, fpn_id),
  INDEX fpn_time (fpn_time),
  INDEX fpn_due (fpn_due),
  PRIMARY KEY (fpn_id)
) /*$wgDBTableOptions*/;
