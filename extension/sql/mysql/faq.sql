-- Each page of the Question and Answer namespaces that is no redirect.
CREATE TABLE IF NOT EXISTS /*_*/footpath_contribution (
  fco_page INT UNSIGNED NOT NULL,
  fco_kind VARBINARY(16) NOT NULL,
  -- Who made the page (0 without an account), when, and by which revision.
  fco_user INT UNSIGNED NOT NULL,
  fco_time BIGINT NOT NULL,
  fco_retracted TINYINT NOT NULL DEFAULT 0,
  fco_revision BIGINT UNSIGNED NOT NULL DEFAULT 0,
  fco_source INT UNSIGNED NOT NULL DEFAULT 0,
  fco_section VARBINARY(255) NOT NULL DEFAULT '',
  -- The answer that a question's asker marked.
  fco_solution INT UNSIGNED NOT NULL DEFAULT 0,
  INDEX fco_source (fco_source),
  PRIMARY KEY (fco_page)
) /*$wgDBTableOptions*/;

-- What each contribution responds to, after redirects.
CREATE TABLE IF NOT EXISTS /*_*/footpath_target (
  fta_page INT UNSIGNED NOT NULL,
  fta_target INT UNSIGNED NOT NULL,
  INDEX fta_by_target (fta_target, fta_page),
  PRIMARY KEY (fta_page, fta_target)
) /*$wgDBTableOptions*/;

-- Each title in a contribution's markup, with the page that it last stood for, before and after redirects.
CREATE TABLE IF NOT EXISTS /*_*/footpath_reference (
  frf_page INT UNSIGNED NOT NULL,
  frf_role VARBINARY(16) NOT NULL,
  frf_namespace INT NOT NULL,
  frf_title VARBINARY(255) NOT NULL,
  frf_named INT UNSIGNED NOT NULL,
  frf_resolved INT UNSIGNED NOT NULL,
  INDEX frf_by_title (frf_namespace, frf_title),
  INDEX frf_named (frf_named),
  INDEX frf_resolved (frf_resolved),
  PRIMARY KEY (frf_page, frf_role, frf_namespace, frf_title)
) /*$wgDBTableOptions*/;

-- What the sidecar published about a contribution.
CREATE TABLE IF NOT EXISTS /*_*/footpath_standing (
  fst_page INT UNSIGNED NOT NULL,
  fst_dispute VARBINARY(16) NOT NULL,
  fst_rests_on INT UNSIGNED NOT NULL,
  fst_attached BLOB NOT NULL,
  PRIMARY KEY (fst_page)
) /*$wgDBTableOptions*/;
