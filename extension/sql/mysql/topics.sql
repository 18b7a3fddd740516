-- Keep in step with ../sqlite/topics.sql.

-- The lower topics of each page. ftm_main marks one of them.
CREATE TABLE IF NOT EXISTS /*_*/footpath_topic_member (
  ftm_page INT UNSIGNED NOT NULL,
  ftm_topic INT UNSIGNED NOT NULL,
  ftm_main TINYINT NOT NULL,
  ftm_question TINYINT NOT NULL,
  ftm_authority SMALLINT UNSIGNED NOT NULL,
  INDEX ftm_by_authority (ftm_topic, ftm_question, ftm_authority, ftm_page),
  PRIMARY KEY (ftm_page, ftm_topic)
) /*$wgDBTableOptions*/;

-- What the editors' page says of topics. ftc_name is empty unless the topic is renamed.
CREATE TABLE IF NOT EXISTS /*_*/footpath_topic_choice (
  ftc_topic INT UNSIGNED NOT NULL,
  ftc_name VARBINARY(1024) NOT NULL,
  ftc_hidden TINYINT NOT NULL,
  PRIMARY KEY (ftc_topic)
) /*$wgDBTableOptions*/;

-- The published topics, in the order of fto_position. fto_links is a JSON object of strengths by topic.
CREATE TABLE IF NOT EXISTS /*_*/footpath_topic (
  fto_id INT UNSIGNED NOT NULL,
  fto_parent INT UNSIGNED NOT NULL,
  fto_position INT UNSIGNED NOT NULL,
  fto_name VARBINARY(1024) NOT NULL,
  fto_pages INT UNSIGNED NOT NULL,
  fto_x FLOAT NOT NULL,
  fto_y FLOAT NOT NULL,
  fto_links BLOB NOT NULL,
  fto_overview INT UNSIGNED NOT NULL,
  fto_unwritten TINYINT NOT NULL,
  PRIMARY KEY (fto_id)
) /*$wgDBTableOptions*/;
