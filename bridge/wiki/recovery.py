"""The modules with which a sidecar claims a wiki and learns what it holds, as `docs/protocol.md` describes them."""

import numpy as np

from footpath.bridge.wiki.client import MOST_LISTINGS, Wiki
from footpath.bridge.wiki.messages import Message
from footpath.learner.arrays import Ids

_WIDTHS = {"questions": 2, "erased": 2, "removed": 2, "corrections": 3}


class Parting(Message):
    time: int
    member: int
    page: int
    revision: int
    old_revision: int


class Claim(Message):
    mark: int
    founded: int
    parting: Parting | None


def claim(wiki: Wiki, last: int, drained: int, founded: int) -> Claim:
    known = {"last": last, "drained": drained, "founded": founded}
    answer = wiki.session.call("footpathclaim", writes=True, name=wiki.session.sidecar, mark=0, **known)
    return Claim.model_validate(answer)


def take_over(wiki: Wiki, name: str) -> None:
    wiki.session.call("footpathclaim", writes=True, name=name, takeover=1)


def holdings(wiki: Wiki, kind: str) -> Ids:
    """A row for each."""
    parts, last, more = [], [0], True
    while more:
        answer = wiki.session.call(
            "footpathholdings", kind=kind, after=last[0], page=[*last, 0][1], limit=MOST_LISTINGS
        )
        parts.append(np.array(answer["rows"], np.int64).reshape(-1, _WIDTHS.get(kind, 1)))
        if more := answer["more"]:
            last = answer["rows"][-1]
    return np.concatenate(parts)


def forgettings(wiki: Wiki) -> list[dict[int, int]]:
    """When members last erased their history, and when they last removed a page from it."""
    return [dict(holdings(wiki, kind).tolist()) for kind in ("erased", "removed")]
