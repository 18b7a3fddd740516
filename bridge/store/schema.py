"""The store's tables. `migrations/versions` creates them."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Float,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    String,
    Table,
    Text,
)

LONG = 2**32 - 1
metadata = MetaData()

# One row. Every transaction that writes raises it first, which also makes writers take turns. The key stays the same,
# or InnoDB would go through a dead row for each write since the oldest reader began.
clock = Table(
    "store_clock",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("generation", BigInteger, nullable=False),
)

fact = Table(
    "store_fact",
    metadata,
    Column("name", String(32), primary_key=True),
    Column("value", Text(LONG).with_variant(Text, "sqlite"), nullable=False),
)

page = Table(
    "store_page",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("title", String(512), nullable=False),
    Column("stamp", String(64), nullable=False),
    Column("waiting", SmallInteger, nullable=False, index=True),
    Column("gone", Boolean, nullable=False),
    Column("generation", BigInteger, nullable=False, index=True),
    Column("record", Text(LONG).with_variant(Text, "sqlite")),
)

document = Table(
    "store_document",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("generation", BigInteger, nullable=False, index=True),
    Column("record", Text(LONG).with_variant(Text, "sqlite")),
)

address = Table(
    "store_address",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("url", Text, nullable=False),
    Column("rule", BigInteger, nullable=False, index=True),
    Column("origin", BigInteger, nullable=False),
    Column("due", Double, nullable=False),
    Column("state", String(8), nullable=False),
    Column("reason", Text, nullable=False),
    Column("fault", Text, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("redirects", SmallInteger, nullable=False),
    Column("etag", String(255), nullable=False),
    Column("modified", String(255), nullable=False),
    Column("digest", String(32), nullable=False, index=True),
    Index("ix_store_address_turn", "origin", "due"),
)

origin = Table(
    "store_origin",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("host", String(255), nullable=False, index=True),
    Column("ready", Double, nullable=False),
    Column("expires", Double, nullable=False),
    Column("refused", Boolean, nullable=False),
    Column("problem", Text, nullable=False),
    Column("robots", Text(LONG).with_variant(Text, "sqlite"), nullable=False),
)

# A row is never changed in place: it is ended and another is added. So the views that a model has counted can be
# read again later, and only the difference needs learning.
view = Table(
    "store_view",
    metadata,
    Column("reader", BigInteger, primary_key=True, autoincrement=False),
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("added", BigInteger, primary_key=True, autoincrement=False, index=True),
    Column("ended", BigInteger, index=True),
    Column("visit", BigInteger, nullable=False),
    Column("page", BigInteger, nullable=False, index=True),
    Column("time", Double, nullable=False),
    Column("seconds", Float),
    Column("marks", SmallInteger, nullable=False),
    Column("arrived", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# This and the next are copies of what the wiki holds.
rating = Table(
    "store_rating",
    metadata,
    Column("member", BigInteger, primary_key=True, autoincrement=False),
    Column("page", BigInteger, primary_key=True, autoincrement=False),
    Column("rating", SmallInteger, nullable=False),
    Column("correction", SmallInteger, nullable=False),
    Column("registered", BigInteger, nullable=False),
)

importance = Table(
    "store_importance",
    metadata,
    Column("member", BigInteger, primary_key=True, autoincrement=False),
    Column("page", BigInteger, primary_key=True, autoincrement=False),
    Column("rating", SmallInteger, nullable=False),
    Column("rated", BigInteger, nullable=False),
    Column("registered", BigInteger, nullable=False),
)

# By title, since that is how pages name what they transclude. In parts, since a long history would pass
# MariaDB's max_allowed_packet.
history = Table(
    "store_history",
    metadata,
    Column("title", String(512), primary_key=True),
    Column("part", Integer, primary_key=True, autoincrement=False),
    Column("seal", String(255), nullable=False),
    Column("blame", LargeBinary(LONG), nullable=False),
)

credit = Table(
    "store_credit",
    metadata,
    Column("page", BigInteger, primary_key=True, autoincrement=False),
    Column("due", Boolean, nullable=False, index=True),
    Column("edits", Text(LONG).with_variant(Text, "sqlite"), nullable=False),
)

author = Table(
    "store_author",
    metadata,
    Column("page", BigInteger, primary_key=True, autoincrement=False),
    Column("member", BigInteger, primary_key=True, autoincrement=False, index=True),
    Column("share", Double, nullable=False),
)

# Sealed totals and the history of scores. In parts, because a database refuses one large value.
archive = Table(
    "store_archive",
    metadata,
    Column("name", String(32), primary_key=True),
    Column("part", Integer, primary_key=True, autoincrement=False),
    Column("data", LargeBinary(LONG), nullable=False),
)

# The events that have been taken in, and the notices that have been given.
receipt = Table(
    "store_receipt",
    metadata,
    Column("id", String(64), primary_key=True),
    Column("expires", BigInteger, index=True),
)

tally = Table(
    "store_tally",
    metadata,
    Column("day", Integer, primary_key=True, autoincrement=False),
    Column("name", String(32), primary_key=True),
    Column("count", BigInteger, nullable=False),
)
