"""The first format."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

LONG = 2**32 - 1
LONG_TEXT = sa.Text(LONG).with_variant(sa.Text, "sqlite")
# A server's defaults may have no transactions, take two titles for one, or refuse a title as a key.
MARIADB: dict[str, Any] = {
    "mysql_engine": "InnoDB",
    "mysql_row_format": "DYNAMIC",
    "mysql_charset": "utf8mb4",
    "mysql_collate": "utf8mb4_bin",
}


def upgrade() -> None:
    tables = sa.MetaData()

    def table(name: str, *columns: sa.schema.SchemaItem, **options: Any) -> sa.Table:
        return sa.Table(f"store_{name}", tables, *columns, **MARIADB, **options)

    def key(name: str, kind: type[sa.Integer] = sa.BigInteger, index: bool = False) -> sa.Column[int]:
        return sa.Column(name, kind, primary_key=True, autoincrement=False, index=index)

    clock = table("clock", key("id", sa.Integer), sa.Column("generation", sa.BigInteger, nullable=False))
    fact = table(
        "fact", sa.Column("name", sa.String(32), primary_key=True), sa.Column("value", LONG_TEXT, nullable=False)
    )
    table(
        "page",
        key("id"),
        sa.Column("title", sa.String(512), nullable=False),
        sa.Column("stamp", sa.String(64), nullable=False),
        sa.Column("waiting", sa.SmallInteger, nullable=False, index=True),
        sa.Column("gone", sa.Boolean, nullable=False),
        sa.Column("generation", sa.BigInteger, nullable=False, index=True),
        sa.Column("record", LONG_TEXT),
    )
    table(
        "document",
        key("id"),
        sa.Column("generation", sa.BigInteger, nullable=False, index=True),
        sa.Column("record", LONG_TEXT),
    )
    table(
        "address",
        key("id"),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("rule", sa.BigInteger, nullable=False, index=True),
        sa.Column("origin", sa.BigInteger, nullable=False),
        sa.Column("due", sa.Double, nullable=False),
        sa.Column("state", sa.String(8), nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("fault", sa.Text, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("redirects", sa.SmallInteger, nullable=False),
        sa.Column("etag", sa.String(255), nullable=False),
        sa.Column("modified", sa.String(255), nullable=False),
        sa.Column("digest", sa.String(32), nullable=False, index=True),
        sa.Index("ix_store_address_turn", "origin", "due"),
    )
    table(
        "origin",
        key("id"),
        sa.Column("host", sa.String(255), nullable=False, index=True),
        sa.Column("ready", sa.Double, nullable=False),
        sa.Column("expires", sa.Double, nullable=False),
        sa.Column("refused", sa.Boolean, nullable=False),
        sa.Column("problem", sa.Text, nullable=False),
        sa.Column("robots", LONG_TEXT, nullable=False),
    )
    table(
        "view",
        key("reader"),
        key("id"),
        key("added", index=True),
        sa.Column("ended", sa.BigInteger, index=True),
        sa.Column("visit", sa.BigInteger, nullable=False),
        sa.Column("page", sa.BigInteger, nullable=False, index=True),
        sa.Column("time", sa.Double, nullable=False),
        sa.Column("seconds", sa.Float),
        sa.Column("marks", sa.SmallInteger, nullable=False),
        sa.Column("arrived", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    table(
        "rating",
        key("member"),
        key("page"),
        sa.Column("rating", sa.SmallInteger, nullable=False),
        sa.Column("correction", sa.SmallInteger, nullable=False),
        sa.Column("registered", sa.BigInteger, nullable=False),
    )
    table(
        "importance",
        key("member"),
        key("page"),
        sa.Column("rating", sa.SmallInteger, nullable=False),
        sa.Column("rated", sa.BigInteger, nullable=False),
        sa.Column("registered", sa.BigInteger, nullable=False),
    )
    table(
        "history",
        sa.Column("title", sa.String(512), primary_key=True),
        key("part", sa.Integer),
        sa.Column("seal", sa.String(255), nullable=False),
        sa.Column("blame", sa.LargeBinary(LONG), nullable=False),
    )
    table(
        "credit",
        key("page"),
        sa.Column("due", sa.Boolean, nullable=False, index=True),
        sa.Column("edits", LONG_TEXT, nullable=False),
    )
    table("author", key("page"), key("member", index=True), sa.Column("share", sa.Double, nullable=False))
    table(
        "archive",
        sa.Column("name", sa.String(32), primary_key=True),
        key("part", sa.Integer),
        sa.Column("data", sa.LargeBinary(LONG), nullable=False),
    )
    table("receipt", sa.Column("id", sa.String(64), primary_key=True), sa.Column("expires", sa.BigInteger, index=True))
    table(
        "tally",
        key("day", sa.Integer),
        sa.Column("name", sa.String(32), primary_key=True),
        sa.Column("count", sa.BigInteger, nullable=False),
    )
    # MariaDB commits each table and each index as it is made, so a run that was killed leaves some behind.
    for one in tables.sorted_tables:
        one.create(op.get_bind(), checkfirst=True)
        for index in one.indexes:
            index.create(op.get_bind(), checkfirst=True)
    op.bulk_insert(clock, [{"id": 1, "generation": 0}])
    op.bulk_insert(fact, [{"name": "identity", "value": f'"{secrets.token_hex(8)}"'}])
