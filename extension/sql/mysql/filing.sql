-- Keep in step with ../sqlite/filing.sql. Categories are named without a prefix and with spaces.

-- The suggestions that editors rejected. ffr_time is in Unix seconds.
CREATE TABLE IF NOT EXISTS /*_*/footpath_refusal (
  ffr_id INT UNSIGNED AUTO_INCREMENT NOT NULL,
  ffr_page INT UNSIGNED NOT NULL,
  ffr_category VARBINARY(255) NOT NULL,
  ffr_user INT UNSIGNED NOT NULL,
  ffr_time BIGINT NOT NULL,
  UNIQUE INDEX ffr_page_category (ffr_page, ffr_category),
  INDEX ffr_by_time (ffr_time, ffr_id),
  PRIMARY KEY (ffr_id)
) /*$wgDBTableOptions*/;

-- The published suggestions. ffi_categories is a JSON list of names with probabilities, and ffi_sureness the highest
-- of those in millionths. ffi_misfiled is empty for a page without a category.
CREATE TABLE IF NOT EXISTS /*_*/footpath_filing (
  ffi_page INT UNSIGNED NOT NULL,
  ffi_sureness INT UNSIGNED NOT NULL,
  ffi_misfiled VARBINARY(255) NOT NULL,
  ffi_categories BLOB NOT NULL,
  INDEX ffi_by_sureness (ffi_sureness, ffi_page),
  PRIMARY KEY (ffi_page)
) /*$wgDBTableOptions*/;
