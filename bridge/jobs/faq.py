"""Ranks the FAQ whenever something bears on it, and publishes what has changed."""

import numpy as np

from footpath.bridge.jobs import scoring
from footpath.bridge.jobs.differences import difference, note_sending
from footpath.bridge.jobs.pace import Pace
from footpath.bridge.store import archives, authors, facts, importance, ratings, receipts, topics
from footpath.bridge.store.database import Store, Transaction, in_parts
from footpath.bridge.wiki.client import MOST_LISTS, MOST_NOTICES, Wiki
from footpath.bridge.wiki.clock import CLOCK
from footpath.learner.model import Model
from footpath.learner.records import DAY
from footpath.recommender.faq.ranking import Evidence, Faq, rank

PUBLISHED = "faq"
REST_PER_RANKING = 5
SHAKEN_SECONDS = 3650 * DAY


class FaqPublisher:
    def __init__(self, store: Store, wiki: Wiki) -> None:
        self._store, self._wiki = store, wiki
        self._pace = Pace(REST_PER_RANKING)
        self.latest: Faq | None = None

    def sweep(self) -> None:
        said, round_start = self._wiki.importance()
        with self._store.writing() as transaction:
            importance.mirror(transaction, said)
            facts.ROUND.write(transaction, round_start)
            facts.note_rating(transaction)

    def update(self, model: Model) -> None:
        with self._store.reading() as transaction:
            basis = facts.RATED.read(transaction), facts.SCORED_AT.read(transaction)
        if self._pace.is_due(model.catalogue, basis):
            with self._pace.run(model.catalogue, basis):
                self._rank(model)

    def _rank(self, model: Model) -> None:
        with self._store.reading() as transaction:
            last = archives.read(transaction, PUBLISHED)
            evidence = read_evidence(transaction, dict(last["groups"].tolist()) if last else {})
        now = CLOCK.now()
        self.latest = faq = rank(model, evidence, now)

        answers = difference(last.get("answers"), ((one.page, one) for one in faq.standings), now)
        questions = difference(last.get("questions"), ((one.page, one) for one in faq.demands), now)
        names = difference(last.get("names"), [(0, faq.groups)], now)
        note_sending(self._store, PUBLISHED, answers=answers, questions=questions, names=names)
        for part in in_parts(answers.changed, MOST_LISTS):
            self._wiki.publish_answers(standings=part)
        for ids in in_parts(answers.gone):
            self._wiki.publish_answers(gone=ids)
        if names.changed or questions.gone:  # the wiki takes away the name of a deleted question's group
            self._wiki.publish_questions(groups=faq.groups)
        for rows in in_parts(questions.changed, MOST_LISTS):
            self._wiki.publish_questions(questions=rows)
        for ids in in_parts(questions.gone):
            self._wiki.publish_questions(gone=ids)
        self._flag(faq, model.learning.min_readers, now)
        grouped = np.array([(one.page, one.group) for one in faq.demands], np.int64).reshape(-1, 2)
        digests = {"answers": answers.digests, "questions": questions.digests, "names": names.digests}
        with self._store.writing() as transaction:
            archives.write(transaction, PUBLISHED, {"groups": grouped, **digests})

    def _flag(self, faq: Faq, fewest: int, now: float) -> None:
        with self._store.reading() as transaction:
            new = receipts.unseen(transaction, [one.key for one in faq.shaken])
        for part in in_parts([one for one in faq.shaken if one.key in new], MOST_NOTICES):
            self._wiki.notify(fewest, part)
            with self._store.writing() as transaction:
                receipts.claim(transaction, [one.key for one in part], now, SHAKEN_SECONDS)


def read_evidence(transaction: Transaction, groups: dict[int, int]) -> Evidence:
    readers, scores = scoring.latest(transaction, "readers", "score")
    return Evidence(
        ratings=ratings.everything(transaction),
        importance=importance.everything(transaction),
        round_start=facts.ROUND.read(transaction),
        authors=authors.shares(transaction),
        readers=readers,
        scores=scores,
        groups=groups,
        topics=topics.read(transaction).upper_topics(),
    )
