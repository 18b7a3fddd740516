-- Keep in step with ../sqlite/threads.sql. Times are Unix seconds.

-- Whose each pseudonym is. This is secret until fpy_claimed is set: leave both tables out of public dumps.
CREATE TABLE IF NOT EXISTS /*_*/footpath_pseudonym (
  fpy_user INT UNSIGNED NOT NULL,
  fpy_actor BIGINT UNSIGNED NOT NULL,
  fpy_owner INT UNSIGNED NOT NULL,
  fpy_created BIGINT NOT NULL,
  fpy_claimed BIGINT DEFAULT NULL,
  UNIQUE INDEX fpy_actor (fpy_actor),
  INDEX fpy_by_owner (fpy_owner, fpy_user),
  INDEX fpy_claimed (fpy_claimed),
  PRIMARY KEY (fpy_user)
) /*$wgDBTableOptions*/;

-- The pages that a pseudonym has edited, and the threads to which those belong.
CREATE TABLE IF NOT EXISTS /*_*/footpath_pseudonym_page (
  fpyp_user INT UNSIGNED NOT NULL,
  fpyp_page INT UNSIGNED NOT NULL,
  PRIMARY KEY (fpyp_user, fpyp_page)
) /*$wgDBTableOptions*/;
