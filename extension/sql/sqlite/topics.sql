-- Keep in step with ../mysql/topics.sql, which explains the tables.

CREATE TABLE IF NOT EXISTS /*_*/footpath_topic_member (
  ftm_page INTEGER NOT NULL,
  ftm_topic INTEGER NOT NULL,
  ftm_main INTEGER NOT NULL,
  ftm_question INTEGER NOT NULL,
  ftm_authority INTEGER NOT NULL,
  PRIMARY KEY (ftm_page, ftm_topic)
);
CREATE INDEX IF NOT EXISTS ftm_by_authority
  ON /*_*/footpath_topic_member (ftm_topic, ftm_question, ftm_authority, ftm_page);

CREATE TABLE IF NOT EXISTS /*_*/footpath_topic_choice (
  ftc_topic INTEGER NOT NULL,
  ftc_name BLOB NOT NULL,
  ftc_hidden INTEGER NOT NULL,
  PRIMARY KEY (ftc_topic)
);

CREATE TABLE IF NOT EXISTS /*_*/footpath_topic (
  fto_id INTEGER NOT NULL,
  fto_parent INTEGER NOT NULL,
  fto_position INTEGER NOT NULL,
  fto_name BLOB NOT NULL,
  fto_pages INTEGER NOT NULL,
  fto_x REAL NOT NULL,
  fto_y REAL NOT NULL,
  fto_links BLOB NOT NULL,
  fto_overview INTEGER NOT NULL,
  fto_unwritten INTEGER NOT NULL,
  PRIMARY KEY (fto_id)
);
