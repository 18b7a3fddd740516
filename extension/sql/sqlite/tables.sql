-- Keep in step with ../mysql/tables.sql, which explains the tables.

CREATE TABLE IF NOT EXISTS /*_*/footpath_outbox (
  fpo_id INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
  fpo_event BLOB NOT NULL,
  fpo_time INTEGER NOT NULL,
  fpo_kind BLOB NOT NULL,
  fpo_page INTEGER DEFAULT NULL,
  fpo_member INTEGER NOT NULL DEFAULT 0,
  fpo_fields BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS fpo_event ON /*_*/footpath_outbox (fpo_event);
CREATE INDEX IF NOT EXISTS fpo_kind_id ON /*_*/footpath_outbox (fpo_kind, fpo_id);
CREATE INDEX IF NOT EXISTS fpo_member_kind ON /*_*/footpath_outbox (fpo_member, fpo_kind);
CREATE UNIQUE INDEX IF NOT EXISTS fpo_page ON /*_*/footpath_outbox (fpo_page, fpo_kind, fpo_member);

CREATE TABLE IF NOT EXISTS /*_*/footpath_entry (
  fpe_page INTEGER NOT NULL,
  fpe_rank INTEGER NOT NULL,
  fpe_target INTEGER NOT NULL,
  fpe_reason BLOB NOT NULL,
  fpe_linked INTEGER NOT NULL,
  PRIMARY KEY (fpe_page, fpe_rank)
);
CREATE INDEX IF NOT EXISTS fpe_target ON /*_*/footpath_entry (fpe_target);

CREATE TABLE IF NOT EXISTS /*_*/footpath_page (
  fpp_page INTEGER NOT NULL,
  fpp_digest BLOB NOT NULL DEFAULT '',
  fpp_revision INTEGER NOT NULL DEFAULT 0,
  fpp_description BLOB NOT NULL DEFAULT '',
  fpp_changed INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (fpp_page)
);

CREATE TABLE IF NOT EXISTS /*_*/footpath_choice (
  fpc_page INTEGER NOT NULL,
  fpc_namespace INTEGER NOT NULL,
  fpc_title BLOB NOT NULL,
  PRIMARY KEY (fpc_page, fpc_namespace, fpc_title)
);
CREATE INDEX IF NOT EXISTS fpc_target ON /*_*/footpath_choice (fpc_namespace, fpc_title);

CREATE TABLE IF NOT EXISTS /*_*/footpath_tally (
  fpt_day INTEGER NOT NULL,
  fpt_reason BLOB NOT NULL,
  fpt_views INTEGER NOT NULL,
  PRIMARY KEY (fpt_day, fpt_reason)
);

CREATE TABLE IF NOT EXISTS /*_*/footpath_source_key (
  fpk_day INTEGER NOT NULL,
  fpk_key BLOB NOT NULL,
  PRIMARY KEY (fpk_day)
);

CREATE TABLE IF NOT EXISTS /*_*/footpath_rating (
  fpr_user INTEGER NOT NULL,
  fpr_page INTEGER NOT NULL,
  fpr_level INTEGER NOT NULL,
  fpr_time INTEGER NOT NULL,
  PRIMARY KEY (fpr_user, fpr_page)
);

CREATE INDEX IF NOT EXISTS fpr_by_time ON /*_*/footpath_rating (fpr_user, fpr_time, fpr_page);

CREATE TABLE IF NOT EXISTS /*_*/footpath_interest (
  fpi_user INTEGER NOT NULL,
  fpi_page INTEGER NOT NULL,
  fpi_level INTEGER NOT NULL,
  fpi_time INTEGER NOT NULL,
  PRIMARY KEY (fpi_user, fpi_page)
);

CREATE INDEX IF NOT EXISTS fpi_by_time ON /*_*/footpath_interest (fpi_user, fpi_time, fpi_page);

CREATE TABLE IF NOT EXISTS /*_*/footpath_status (
  fps_name BLOB NOT NULL,
  fps_value BLOB NOT NULL,
  PRIMARY KEY (fps_name)
);
