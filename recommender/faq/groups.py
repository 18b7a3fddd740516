"""Groups questions by their text and by who finds them important: spherical k-means, started from the last groups."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy import sparse

from footpath.learner.arrays import Floats, Ids
from footpath.learner.clusters import centres, cluster, identities, settle, unit
from footpath.learner.model import Model
from footpath.learner.records import Importance
from footpath.learner.terms import split_words, stems
from footpath.learner.text import factorise
from footpath.recommender.faq.questions import Questions

FEWEST_QUESTIONS, MOST_GROUPS = 8, 100
PATTERN_FACTORS, PATTERN_WEIGHT = 8, 0.5
IMAGINED_SPREAD = 8
NAME_WORDS, NAMED_WEIGHT = 3, 5


@dataclass(frozen=True, slots=True)
class Group:
    id: int
    name: str


def group(
    model: Model, questions: Questions, ratings: Sequence[Importance], before: Mapping[int, int]
) -> tuple[list[Group], dict[int, int]]:
    """The groups, largest first, and each question's. `before` holds the last result, so that groups keep their ids."""
    if len(questions.ids) < FEWEST_QUESTIONS:
        return [], {}
    points = np.hstack([_subjects(model, questions), PATTERN_WEIGHT * _patterns(questions.ids, ratings)])
    old = np.array([before.get(page, 0) for page in questions.ids.tolist()])
    wanted, known = min(round(math.sqrt(0.6 * len(points))), MOST_GROUPS), np.unique(old[old > 0])
    if wanted <= 1.3 * len(known) <= 2 * wanted:
        labels = settle(points, centres(points[old > 0], np.searchsorted(known, old[old > 0])))
    else:
        labels = cluster(points, wanted)
    found = identities(labels, old)[labels].tolist()
    names = _names(model, questions.titles, found)
    groups = [Group(number, names[number]) for number, _ in Counter(found).most_common()]
    return groups, dict(zip(questions.ids.tolist(), found, strict=True))


def _subjects(model: Model, questions: Questions) -> Floats:
    """What all questions share is taken out."""
    subjects = model.text.theme_rows[questions.positions]
    return unit(subjects - subjects.mean(axis=0))


def _patterns(ids: Ids, ratings: Sequence[Importance]) -> Floats:
    """Who rates each question above or below its mean. Slight differences among few raters give short rows."""
    rows, members = {page: row for row, page in enumerate(ids.tolist())}, defaultdict[int, int](count().__next__)
    row, column, given = (
        np.array([(rows[one.page], members[one.member], one.rating) for one in ratings], int).reshape(-1, 3).T
    )
    off = given - np.bincount(row, given)[row] / np.bincount(row)[row]
    scaled = off / np.sqrt(np.bincount(row, off**2)[row] + IMAGINED_SPREAD)
    table = sparse.csr_matrix((scaled.astype(np.float32), (row, column)), (len(ids), len(members) + 1))
    table.eliminate_zeros()
    return np.asarray(table @ factorise(table, PATTERN_FACTORS))


def _names(model: Model, titles: Sequence[str], groups: Sequence[int]) -> dict[int, str]:
    """The words of its titles that are common in a group and rare in the others.

    A word that the wiki's own pages are named after comes first, and one that opens a question is no subject.
    """
    worded = [list(dict.fromkeys(split_words(title)[1:])) for title in titles]
    spellings = [word for word, _ in Counter(word for words in worded for word in words).most_common()][::-1]
    stem_of = dict(zip(spellings, stems(spellings, model.text.language), strict=True))
    spelling = {stem: word for word, stem in stem_of.items()}
    weight = dict(zip(spelling, model.text.weights_of(list(spelling)).tolist(), strict=True))
    named = {
        word for page in model.catalogue.pages if page and not page.contribution for word in split_words(page.name)
    }
    for stem in weight.keys() & set(stems(list(named), model.text.language)):
        weight[stem] *= NAMED_WEIGHT
    counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for number, words in zip(groups, worded, strict=True):
        counts[number].update({stem_of[word] for word in words if len(word) > 2 or not word.isascii()})
    everywhere, sizes = Counter(stem for own in counts.values() for stem in own.elements()), Counter(groups)

    def name(number: int, own: Counter[str]) -> str:
        share = sizes[number] / len(titles)
        excess = {
            stem: (n - share * everywhere[stem]) * (n - 0.5) / (everywhere[stem] + 1) * weight[stem]
            for stem, n in own.items()
        }
        best = sorted(own, key=lambda stem: (-excess[stem], stem))
        return ", ".join(spelling[stem] for stem in best[:NAME_WORDS]).capitalize()

    return {number: name(number, own) or titles[groups.index(number)] for number, own in counts.items()}
