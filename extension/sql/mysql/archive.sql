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
  fia_id BIGINT UNSIGNED AUTO_INCREMENT NOT NULL,
  fia_key VARBINARY(32) NOT NULL,
  fia_run INT UNSIGNED NOT NULL,
  -- A kind of contribution, `comment`, `category` for a tag's page, or `alias` for a further key of its parent.
  fia_kind VARBINARY(16) NOT NULL,
  fia_parent VARBINARY(32) NOT NULL,
  fia_question VARBINARY(32) NOT NULL DEFAULT '',
  fia_person VARBINARY(32) NOT NULL DEFAULT '',
  fia_time BIGINT NOT NULL DEFAULT 0,
  fia_votes INT NOT NULL DEFAULT 0,
  -- Its author was forgotten. Any page that it has is an empty one, which holds others' responses.
  -- With 2, people's revisions may still hold the post.
  fia_withheld TINYINT NOT NULL DEFAULT 0,
  -- The title that is kept for it until its page is made.
  fia_title VARBINARY(255) DEFAULT NULL,
  -- The page, which for a comment is a talk page, and the revision that brought the post. Both outlast a deletion.
  fia_page INT UNSIGNED NOT NULL DEFAULT 0,
  fia_revision BIGINT UNSIGNED NOT NULL DEFAULT 0,
  -- What the byline shows, as JSON.
  fia_credit BLOB DEFAULT NULL,
  UNIQUE INDEX fia_key (fia_key),
  INDEX fia_run (fia_run, fia_id),
  INDEX fia_person (fia_person, fia_withheld),
  INDEX fia_question (fia_question),
  INDEX fia_title (fia_title),
  INDEX fia_page (fia_page),
  PRIMARY KEY (fia_id)
) /*$wgDBTableOptions*/;
