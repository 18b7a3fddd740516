-- Keep in step with ../mysql/threads.sql, which explains the tables.

CREATE TABLE IF NOT EXISTS /*_*/footpath_pseudonym (
  fpp_user INTEGER NOT NULL,
  fpp_actor INTEGER NOT NULL,
  fpp_owner INTEGER NOT NULL,
  fpp_created INTEGER NOT NULL,
  fpp_claimed INTEGER DEFAULT NULL,
  PRIMARY KEY (fpp_user)
);
CREATE UNIQUE INDEX IF NOT EXISTS fpp_actor ON /*_*/footpath_pseudonym (fpp_actor);
CREATE INDEX IF NOT EXISTS fpp_by_owner ON /*_*/footpath_pseudonym (fpp_owner, fpp_user);
CREATE INDEX IF NOT EXISTS fpp_claimed ON /*_*/footpath_pseudonym (fpp_claimed);

CREATE TABLE IF NOT EXISTS /*_*/footpath_pseudonym_page (
  fppp_user INTEGER NOT NULL,
  fppp_page INTEGER NOT NULL,
  PRIMARY KEY (fppp_user, fppp_page)
);
