"""The latest topics, which give the next ones their identities."""

import numpy as np

from footpath.bridge.store import archives
from footpath.bridge.store.database import Transaction
from footpath.bridge.store.facts import Fact
from footpath.recommender.topics.atlas import MOST_HOMES, Atlas, Member, Topic

_TOPICS = Fact[tuple[list[Topic], int]]("topics", tuple[list[Topic], int], ([], 0))
_MEMBERS = "topic_members"


def read(transaction: Transaction) -> Atlas:
    topics, last_id = _TOPICS.read(transaction)
    rows = archives.read(transaction, _MEMBERS).get("rows", np.zeros(0)).tolist()
    members = [Member(page, tuple(filter(None, homes)), rank, bool(asks)) for page, rank, asks, *homes in rows]
    return Atlas(topics, members, last_id)


def write(transaction: Transaction, atlas: Atlas) -> None:
    rows = [(one.page, one.authority, one.question, *(*one.topics, 0, 0)[:MOST_HOMES]) for one in atlas.members]
    _TOPICS.write(transaction, (atlas.topics, atlas.last_id))
    archives.write(transaction, _MEMBERS, {"rows": np.array(rows, np.int64)})
