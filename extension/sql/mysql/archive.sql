-- Each import of an archive. One that was interrupted is taken up by the next of its source.
CREATE TABLE IF NOT EXISTS /*_*/footpath_run (
  fru_id INT UNSIGNED AUTO_INCREMENT NOT NULL,
  fru_source VARBINARY(255) NOT NULL,
  fru_started BIGINT NOT NULL,
  fru_finished TINYINT NOT NULL DEFAULT 0,
  INDEX fru_source (fru_source),
  PRIMARY KEY (fru_id)
) /*$wgDBTableOptions*/;

-- The people whose posts are never imported, as digests keyed with the wiki's secret key.
CREATE TABLE IF NOT EXISTS /*_*/footpath_forgotten (
  ffo_person VARBINARY(32) NOT NULL,
  PRIMARY KEY (ffo_person)
) /*$wgDBTableOptions*/;

-- The ledger: each post of an archive, after the one that it responds to.
CREATE TABLE IF NOT EXISTS /*_*/footpath_imported (
  fim_id BIGINT UNSIGNED AUTO_INCREMENT NOT NULL,
  fim_key VARBINARY(32) NOT NULL,
  fim_run INT UNSIGNED NOT NULL,
  -- A kind of contribution, `comment`, or `alias` for a further key of its parent.
  fim_kind VARBINARY(16) NOT NULL,
  fim_parent VARBINARY(32) NOT NULL,
  fim_question VARBINARY(32) NOT NULL DEFAULT '',
  fim_person VARBINARY(32) NOT NULL DEFAULT '',
  fim_time BIGINT NOT NULL DEFAULT 0,
  fim_votes INT NOT NULL DEFAULT 0,
  -- Its author was forgotten. Any page that it has is an empty one, which holds others' responses.
  fim_withheld TINYINT NOT NULL DEFAULT 0,
  -- The title that is kept for it until its page is made.
  fim_title VARBINARY(255) DEFAULT NULL,
  -- The page, which for a comment is a talk page, and the revision that brought the post. Both outlast a deletion.
  fim_page INT UNSIGNED NOT NULL DEFAULT 0,
  fim_revision BIGINT UNSIGNED NOT NULL DEFAULT 0,
  -- What the byline shows, as JSON.
  fim_credit BLOB DEFAULT NULL,
  UNIQUE INDEX fim_key (fim_key),
  INDEX fim_run (fim_run, fim_id),
  INDEX fim_person (fim_person, fim_withheld),
  INDEX fim_title (fim_title),
  INDEX fim_page (fim_page),
  PRIMARY KEY (fim_id)
) /*$wgDBTableOptions*/;
