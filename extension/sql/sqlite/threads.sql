-- Keep in step with ../mysql/threads.sql, which explains the tables.

CREATE TABLE IF NOT EXISTS /*_*/footpath_pseudonym (
  fpy_user INTEGER NOT NULL,
  fpy_actor INTEGER NOT NULL,
  fpy_owner INTEGER NOT NULL,
  fpy_created INTEGER NOT NULL,
  fpy_claimed INTEGER DEFAULT NULL,
  PRIMARY KEY (fpy_user)
);
CREATE UNIQUE INDEX IF NOT EXISTS fpy_actor ON /*_*/footpath_pseudonym (fpy_actor);
CREATE INDEX IF NOT EXISTS fpy_by_owner ON /*_*/footpath_pseudonym (fpy_owner, fpy_user);
CREATE INDEX IF NOT EXISTS fpy_claimed ON /*_*/footpath_pseudonym (fpy_claimed);

CREATE TABLE IF NOT EXISTS /*_*/footpath_pseudonym_page (
  fpyp_user INTEGER NOT NULL,
  fpyp_page INTEGER NOT NULL,
  PRIMARY KEY (fpyp_user, fpyp_page)
);
