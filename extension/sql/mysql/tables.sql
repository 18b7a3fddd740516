-- Keep in step with ../sqlite/tables.sql. Times are Unix seconds.

-- Events that wait for the sidecar. fpo_page is set where only the latest event of a kind, page and member matters.
-- fpo_member is the account that an event is about, or 0.
CREATE TABLE IF NOT EXISTS /*_*/footpath_outbox (
  fpo_id BIGINT UNSIGNED AUTO_INCREMENT NOT NULL,
  fpo_event BINARY(32) NOT NULL,
  fpo_time BIGINT NOT NULL,
  fpo_kind VARBINARY(16) NOT NULL,
  fpo_page INT UNSIGNED DEFAULT NULL,
  fpo_member INT UNSIGNED NOT NULL DEFAULT 0,
  fpo_fields BLOB NOT NULL,
  INDEX fpo_event (fpo_event),
  INDEX fpo_kind_id (fpo_kind, fpo_id),
  INDEX fpo_member_kind (fpo_member, fpo_kind),
  UNIQUE INDEX fpo_page (fpo_page, fpo_kind, fpo_member),
  PRIMARY KEY (fpo_id)
) /*$wgDBTableOptions*/;

-- The published lists, an entry a row.
CREATE TABLE IF NOT EXISTS /*_*/footpath_entry (
  fpe_page INT UNSIGNED NOT NULL,
  fpe_rank TINYINT UNSIGNED NOT NULL,
  fpe_target INT UNSIGNED NOT NULL,
  fpe_reason VARBINARY(16) NOT NULL,
  fpe_linked TINYINT(1) NOT NULL,
  INDEX fpe_target (fpe_target),
  PRIMARY KEY (fpe_page, fpe_rank)
) /*$wgDBTableOptions*/;

-- What else was published for a page. fpp_changed is when its box last changed.
CREATE TABLE IF NOT EXISTS /*_*/footpath_page (
  fpp_page INT UNSIGNED NOT NULL,
  fpp_digest VARBINARY(16) NOT NULL DEFAULT '',
  fpp_revision BIGINT UNSIGNED NOT NULL DEFAULT 0,
  fpp_description VARBINARY(4096) NOT NULL DEFAULT '',
  fpp_changed BIGINT NOT NULL DEFAULT 0,
  PRIMARY KEY (fpp_page)
) /*$wgDBTableOptions*/;

-- The titles that a page pins or vetoes, so that a change to one of them finds the page.
CREATE TABLE IF NOT EXISTS /*_*/footpath_choice (
  fpc_page INT UNSIGNED NOT NULL,
  fpc_namespace INT NOT NULL,
  fpc_title VARBINARY(255) NOT NULL,
  INDEX fpc_target (fpc_namespace, fpc_title),
  PRIMARY KEY (fpc_page, fpc_namespace, fpc_title)
) /*$wgDBTableOptions*/;

-- Views that were turned away. fpt_day counts days since 1970.
CREATE TABLE IF NOT EXISTS /*_*/footpath_tally (
  fpt_day INT UNSIGNED NOT NULL,
  fpt_reason VARBINARY(16) NOT NULL,
  fpt_views BIGINT UNSIGNED NOT NULL,
  PRIMARY KEY (fpt_day, fpt_reason)
) /*$wgDBTableOptions*/;

-- The random key under which network sources are hashed today.
CREATE TABLE IF NOT EXISTS /*_*/footpath_source_key (
  fpk_day INT UNSIGNED NOT NULL,
  fpk_key BINARY(64) NOT NULL,
  PRIMARY KEY (fpk_day)
) /*$wgDBTableOptions*/;

-- How useful members found pages, from 1 to 5.
CREATE TABLE IF NOT EXISTS /*_*/footpath_rating (
  fpr_user INT UNSIGNED NOT NULL,
  fpr_page INT UNSIGNED NOT NULL,
  fpr_level TINYINT UNSIGNED NOT NULL,
  fpr_time BIGINT NOT NULL,
  INDEX fpr_by_time (fpr_user, fpr_time, fpr_page),
  PRIMARY KEY (fpr_user, fpr_page)
) /*$wgDBTableOptions*/;

-- Members' corrections of their estimated interest in pages, from 1 to 5.
CREATE TABLE IF NOT EXISTS /*_*/footpath_interest (
  fpi_user INT UNSIGNED NOT NULL,
  fpi_page INT UNSIGNED NOT NULL,
  fpi_level TINYINT UNSIGNED NOT NULL,
  fpi_time BIGINT NOT NULL,
  INDEX fpi_by_time (fpi_user, fpi_time, fpi_page),
  PRIMARY KEY (fpi_user, fpi_page)
) /*$wgDBTableOptions*/;

-- The sidecar's last contact and its figures, as JSON.
CREATE TABLE IF NOT EXISTS /*_*/footpath_status (
  fps_name VARBINARY(32) NOT NULL,
  fps_value BLOB NOT NULL,
  PRIMARY KEY (fps_name)
) /*$wgDBTableOptions*/;
