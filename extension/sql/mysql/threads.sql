-- Keep in step with ../sqlite/threads.sql. Times are Unix seconds.

-- Whose each pseudonym is. This is secret until fpp_claimed is set: leave both tables out of public dumps.
CREATE TABLE IF NOT EXISTS /*_*/footpath_pseudonym (
  fpp_user INT UNSIGNED NOT NULL,
  fpp_actor BIGINT UNSIGNED NOT NULL,
  fpp_owner INT UNSIGNED NOT NULL,
  fpp_created BIGINT NOT NULL,
  fpp_claimed BIGINT DEFAULT NULL,
  UNIQUE INDEX fpp_actor (fpp_actor),
  INDEX fpp_by_owner (fpp_owner, fpp_user),
  INDEX fpp_claimed (fpp_claimed),
  PRIMARY KEY (fpp_user)
) /*$wgDBTableOptions*/;

-- The pages that a pseudonym has edited, and the threads to which those belong.
CREATE TABLE IF NOT EXISTS /*_*/footpath_pseudonym_page (
  fppp_user INT UNSIGNED NOT NULL,
  fppp_page INT UNSIGNED NOT NULL,
  PRIMARY KEY (fppp_user, fppp_page)
) /*$wgDBTableOptions*/;
