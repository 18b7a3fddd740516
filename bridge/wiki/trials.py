"""The modules for trials, as `docs/protocol-trials.md` describes them."""

from collections.abc import Iterator, Sequence

from pydantic import Json
from pydantic_core import to_json

from footpath.bridge.wiki.client import MOST_LISTINGS, Wiki, encoded
from footpath.bridge.wiki.messages import Message
from footpath.lab.trials.arms import Lists
from footpath.lab.trials.records import Exposure, Trial, TrialResult

MOST_PAGES = 500


class State(Message):
    trials: list[Trial]
    """Those without a final result."""
    results: list[Json[TrialResult]]
    next: str | None


def state(wiki: Wiki, *, results: bool) -> State:
    return State.model_validate(wiki.session.call("footpathtrialstate", results=int(results)))


def exposures(wiki: Wiki, trial: int) -> Iterator[Exposure]:
    after = ""
    while after is not None:
        answer = wiki.session.call("footpathtrialstate", trial=trial, after=after, limit=MOST_LISTINGS)
        yield from (Exposure(*(sent[name] for name in Exposure._fields)) for sent in answer["exposures"])
        after = answer["next"]


def publish_lists(wiki: Wiki, trial: int, lists: Sequence[Lists], gone: Sequence[int]) -> None:
    fields = encoded({"lists": [one._asdict() for one in lists], "gone": gone})
    wiki.session.call("footpathtrials", writes=True, trial=trial, **fields)


def publish_result(wiki: Wiki, result: TrialResult) -> None:
    wiki.session.call("footpathtrials", writes=True, trial=result.trial.id, result=to_json(result).decode())
