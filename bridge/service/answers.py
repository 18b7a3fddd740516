"""Answers each question from the current model and the asking member's own rows."""

from collections.abc import Callable, Sequence

import numpy as np

from footpath.bridge.service.questions import Question
from footpath.bridge.store import authors, views
from footpath.bridge.store.contact import CONTACT
from footpath.bridge.store.database import Store
from footpath.config.errors import FootpathError
from footpath.learner.model import Model
from footpath.learner.readership import Readership, stated_interest
from footpath.learner.records import Mark
from footpath.learner.views import Views
from footpath.recommender.exclusions import is_signpost
from footpath.recommender.nudge import nudge
from footpath.recommender.offers import Offers
from footpath.recommender.personal import for_you
from footpath.recommender.profile import Past, Profile, Step, profile

LISTED_INTERESTS = 200
MARKS = {"printed": Mark.PRINTED, "watched": Mark.WATCHED, "boxShown": Mark.BOX_SHOWN, "fromBox": Mark.FROM_BOX}

Answer = dict[str, Sequence[object] | bool]


class Answers:
    def __init__(self, store: Store, current: Callable[[], tuple[Model, Offers] | None]) -> None:
        self._store, self._current = store, current

    def recommend(self, question: Question) -> Answer:
        model, offers = self._model()
        ids, picks = model.catalogue.id_at, for_you(model, offers, self._profile(model, question), question.limit)
        return {
            "entries": [
                {"page": ids.item(position), "because": 0 if because is None else ids.item(because)}
                for position, _, because in picks
            ]
        }

    def nudge(self, question: Question) -> Answer:
        model, _ = self._model()
        order = nudge(model, self._profile(model, question), _positions(model, question.pages))
        return {"pages": [question.pages[index] for index in order]}

    def interests(self, question: Question) -> Answer:
        read = Readership.of(self._views(question))
        columns = (read.page, read.interest, read.views, read.seconds.round(1), read.last.astype(np.int64))
        rows = {row[0]: row for row in zip(*(column.tolist() for column in columns), strict=True)}
        for one in question.interests:
            if one.level:
                rows[one.page] = (one.page, stated_interest(one.level), *rows.get(one.page, (0,) * 5)[2:])
        # A page that the member has marked down must stay within reach, so that the mark can be changed.
        stated = {one.page for one in question.interests}
        kept = sorted(rows.values(), key=lambda row: (row[0] not in stated, -row[1], -row[4]))[:LISTED_INTERESTS]
        names = ("page", "interest", "views", "seconds", "last")
        return {"pages": [dict(zip(names, row, strict=True)) for row in sorted(kept, key=lambda row: -row[1])]}

    def views(self, question: Question) -> Answer:
        own = self._views(question)
        own = own[np.argsort(own.time)]
        columns = (own.page, own.time, own.seconds.astype(float).round(1), own.marks)
        return {
            "views": [
                {"page": page, "time": time, "seconds": None if np.isnan(seconds) else seconds}
                | {name: bool(marks & mark) for name, mark in MARKS.items()}
                for page, time, seconds, marks in zip(*(column.tolist() for column in columns), strict=True)
            ]
        }

    def _model(self) -> tuple[Model, Offers]:
        if current := self._current():
            return current
        raise FootpathError("Nothing has been learned yet.")

    def _views(self, question: Question) -> Views:
        """Without pages that were removed so lately that the store has not yet heard."""
        with self._store.reading() as transaction:
            if CONTACT.read(transaction).restored:  # it may hold what was erased, or is another's
                raise FootpathError("The store has just been restored.")
            own = views.of_member(transaction, question.member)
        return own[~np.isin(own.page, [one.page for one in question.interests if not one.level])]

    def _profile(self, model: Model, question: Question) -> Profile:
        viewed = zip(_positions(model, [view.page for view in question.visit]), question.visit, strict=True)
        visit = [Step(position, view.seconds, view.age) for position, view in viewed if _tells(model, position)]
        if not question.member:
            return profile(visit)
        read = Readership.of(self._views(question))
        columns = _positions(model, read.page.tolist()), read.interest.tolist(), (question.time - read.last).tolist()
        history = [past for past in map(Past, *columns) if _tells(model, past.position)]
        stated = zip(_positions(model, [one.page for one in question.interests]), question.interests, strict=True)
        found = profile(visit, history, {position: one.level for position, one in stated if position >= 0})
        with self._store.reading() as transaction:
            found.known.update(_positions(model, authors.written_by(transaction, question.member)))
        return found


def _tells(model: Model, position: int) -> bool:
    """Having read the main page says nothing about a reader."""
    return position >= 0 and not is_signpost(model.catalogue.page(position), model.catalogue.site)


def _positions(model: Model, ids: Sequence[int]) -> list[int]:
    return list(model.catalogue.positions(np.array(ids, np.int64)).tolist())
