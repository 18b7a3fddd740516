"""Single values that the sidecar must remember."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

import sqlalchemy as sa
from pydantic import TypeAdapter

from footpath.bridge.store.database import IDENTITY_NAME, Transaction
from footpath.bridge.store.schema import fact
from footpath.learner.records import Site

T = TypeVar("T")


@dataclass(frozen=True)
class Fact(Generic[T]):
    name: str
    kind: Any
    default: T

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.kind)

    def read(self, transaction: Transaction) -> T:
        value = transaction.connection.scalar(sa.select(fact.c.value).where(fact.c.name == self.name))
        return self.default if value is None else self._adapter.validate_json(value)

    def write(self, transaction: Transaction, value: T) -> None:
        transaction.connection.execute(sa.delete(fact).where(fact.c.name == self.name))
        transaction.connection.execute(
            sa.insert(fact), {"name": self.name, "value": self._adapter.dump_json(value).decode()}
        )


IDENTITY = Fact(IDENTITY_NAME, str, "")
"""Tells this store from any other, so that a model is never used with the wrong one."""
SITE = Fact("site", Site, Site())
FOLLOWS_WIKI = Fact("follows_wiki", bool, False)
"""The pages have a live wiki's ids, and not ones that were given to an export's."""
RECORDING_SINCE = Fact[float | None]("recording_since", float | None, None)
DISCARDED = Fact[tuple[tuple[int, int], ...]]("discarded", tuple[tuple[int, int], ...], ())
OLDEST_USABLE = Fact("oldest_usable", int, 0)
"""A model of an earlier generation cannot be brought up to date, and needs a new fit."""
IMPORTED = Fact[dict[str, float]]("imported", dict[str, float], {})
"""When each file of views was first imported, by a digest of its views."""
TUNED = Fact[dict[str, float]]("tuned", dict[str, float], {})
TUNED_AT = Fact("tuned_at", float, 0.0)
REPORT_DUE = Fact("report_due", float, 0.0)
SCORED_AT = Fact("scored_at", float, 0.0)
TRIALS_LISTED = Fact[dict[int, float]]("trials_listed", dict[int, float], {})
"""When each trial's lists were last checked, if that took long. Otherwise every run from cron would do it again."""
ROUND = Fact("round", int, 0)
"""When the current round of rating questions was opened."""
RATED = Fact("rated", int, 0)
"""The generation in which a rating of any kind last changed."""
ERASED = Fact[dict[int, float]]("erased", dict[int, float], {})
"""When members erased their history, for as long as a browser may still send views from before."""


def note_rating(transaction: Transaction) -> None:
    RATED.write(transaction, transaction.generation)


def demand_fit(transaction: Transaction) -> None:
    """For a change that is too large to fold into a model, or that has shaped its priors."""
    OLDEST_USABLE.write(transaction, transaction.generation)
