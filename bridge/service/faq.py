"""Answers the FAQ's live questions from its latest ranking."""

from collections.abc import Callable
from itertools import islice

import numpy as np

from footpath.bridge.service.answers import Answer
from footpath.bridge.service.questions import Question
from footpath.bridge.store import authors
from footpath.bridge.store.database import Store
from footpath.config.errors import FootpathError
from footpath.recommender.faq.ranking import Faq
from footpath.recommender.offers import Offers


class FaqAnswers:
    def __init__(self, store: Store, latest: Callable[[], Faq | None]) -> None:
        self._store, self._latest = store, latest

    def similar(self, question: Question) -> Answer:
        index = self._faq().questions
        ids, (asked, others) = index.model.catalogue.id_at, index.like(question.text, question.limit)
        pages = islice(filter(Offers(index.model).anywhere, others), question.limit)
        return {"questions": ids[asked].tolist(), "pages": ids[list(pages)].tolist()}

    def answerable(self, question: Question) -> Answer:
        """Those like the member's pages, then those in topics that they rate well. None that they have answered."""
        faq = self._faq()
        catalogue = faq.questions.model.catalogue
        with self._store.reading() as transaction:
            positions = catalogue.positions(np.array(authors.written_by(transaction, question.member), np.int64))
        written = {position: catalogue.page(position).contribution for position in positions[positions >= 0].tolist()}
        settled = {
            page for position, one in written.items() if one for page in (catalogue.id_at[position], *one.targets)
        }
        # Having asked about something is no sign of knowing it.
        known = [position for position, one in written.items() if not one or one.kind != "question"]
        found = faq.questions.for_writer(known, [page for page in faq.open if page not in settled], question.limit)
        causes = {catalogue.id_at.item(asked): catalogue.id_at.item(own) for asked, own in found}
        routed = (page for page in faq.routes.questions_for(question.member) if page not in settled)
        causes |= {page: causes.get(page, 0) for page in islice(routed, question.limit)}
        return {"entries": [{"page": page, "because": own} for page, own in islice(causes.items(), question.limit)]}

    def _faq(self) -> Faq:
        if faq := self._latest():
            return faq
        raise FootpathError("The FAQ is off, or has not been ranked yet.")
