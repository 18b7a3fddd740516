"""The modules for topics, as `docs/protocol-explore.md` describes them."""

from collections.abc import Sequence

from footpath.bridge.wiki.client import MOST_LISTINGS, Wiki, encoded
from footpath.bridge.wiki.messages import Message
from footpath.recommender.topics.atlas import Atlas, Member, Topic


class Choice(Message):
    id: int
    name: str
    hidden: bool


class _Home(Message):
    page: int
    topic: int


class State(Message):
    topics: list[Topic]
    last_id: int
    choices: list[Choice]
    members: list[_Home]
    next: int | None


def state(wiki: Wiki, after: int = 0, limit: int = 0) -> State:
    return State.model_validate(wiki.session.call("footpathtopicstate", after=after, limit=limit))


def published(wiki: Wiki) -> Atlas:
    """As much as it takes for the topics to keep their identities."""
    part = state(wiki, 0, MOST_LISTINGS)
    homes = part.members
    while part.next is not None:
        part = state(wiki, part.next, MOST_LISTINGS)
        homes += part.members
    known = {topic.id for topic in part.topics}
    return Atlas(part.topics, [Member(one.page, (one.topic,)) for one in homes if one.topic in known], part.last_id)


def publish(wiki: Wiki, **lists: Sequence[object]) -> None:
    """Takes `topics`, `members` and `gone`."""
    wiki.session.call("footpathtopics", writes=True, **encoded(lists))
