"""Footpath's lists, and the plain ones that they have to beat."""

from collections.abc import Iterable
from itertools import islice

import numpy as np

from footpath.lab.replay import LENGTH, Exam, Lister
from footpath.learner.model import Model, Writing
from footpath.recommender.box import displayed
from footpath.recommender.offers import Offers
from footpath.recommender.related import related


def learned_lists(model: Model) -> Lister:
    offers = Offers(model)

    def lists(page: int) -> tuple[list[int], list[int]]:
        onward, discover = related(model, offers, page, LENGTH)
        return [entry.position for entry in onward], [entry.position for entry in discover]

    return lists


def box_lists(model: Model) -> Lister:
    offers = Offers(model)

    def lists(page: int) -> tuple[list[int], list[int]]:
        shown = [entry.position for entry in displayed(model, offers, page)]
        return shown, shown

    return lists


def text_lists(writing: Writing, exam: Exam) -> Lister:
    text, pages = writing.text, exam.pages
    neighbours = text.neighbours(pages, 10 * LENGTH)

    def lists(page: int) -> tuple[list[int], list[int]]:
        row = neighbours[int(np.searchsorted(pages, page))]
        cosines = text.word_cosines(np.array([page], np.int32), row)
        return _both(writing, exam, page, row.indices[np.argsort(-cosines)].tolist())

    return lists


def popular_lists(writing: Writing, exam: Exam) -> Lister:
    ranking = exam.by_popularity.tolist()
    return lambda page: _both(writing, exam, page, ranking)


def _both(writing: Writing, exam: Exam, page: int, ranking: Iterable[int]) -> tuple[list[int], list[int]]:
    known = exam.hubs.union(writing.links_of(page), [page])
    onward, discover = (
        (target for target in ranking if target != page),
        (target for target in ranking if target not in known),
    )
    return list(islice(onward, LENGTH)), list(islice(discover, LENGTH))
