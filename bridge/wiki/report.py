"""The module for the report, as `docs/protocol-scores.md` describes it."""

import json
from collections.abc import Sequence

from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.messages import Message
from footpath.lab.report.on_contribution import Person
from footpath.lab.report.parts import Headline

MOST_USERS = 500


class _Account(Message):
    id: int
    name: str
    bot: bool
    groups: tuple[str, ...]


def people(wiki: Wiki, users: Sequence[int]) -> dict[int, Person]:
    """Those of up to `MOST_USERS` accounts that may be named."""
    answer = wiki.session.call("footpathreport", writes=True, users=json.dumps(users))
    accounts = map(_Account.model_validate, answer["people"])
    return {one.id: Person(one.name, one.bot, one.groups) for one in accounts}


def publish(wiki: Wiki, headlines: Sequence[Headline]) -> None:
    body = json.dumps([{"finding": one.finding, "detail": one.detail} for one in headlines])
    wiki.session.call("footpathreport", writes=True, headlines=body)
