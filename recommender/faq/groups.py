"""Groups questions by their text and by who finds them important: spherical k-means, started from the last groups."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy import sparse

from footpath.learner.arrays import TINY, Floats, Ids, unit_rows
from footpath.learner.model import Model
from footpath.learner.records import Importance
from footpath.learner.terms import split_words, stems
from footpath.learner.text import factorise
from footpath.recommender.faq.quality import MIDDLE
from footpath.recommender.faq.questions import Questions

FEWEST_QUESTIONS, MOST_GROUPS = 8, 100
PATTERN_FACTORS, PATTERN_WEIGHT = 8, 0.5
ROUNDS, TRIES = 10, 5
NAME_WORDS = 3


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
    points = np.hstack([model.text.themes[questions.positions], PATTERN_WEIGHT * _patterns(questions.ids, ratings)])
    old = np.array([before.get(page, 0) for page in questions.ids.tolist()])
    wanted, known = min(round(math.sqrt(0.6 * len(points))), MOST_GROUPS), np.unique(old[old > 0])
    if wanted <= 1.3 * len(known) <= 2 * wanted:
        labels = _settle(points, _centres(points[old > 0], np.searchsorted(known, old[old > 0])))[0]
    else:
        labels = max((_settle(points, _seeds(points, wanted, seed)) for seed in range(TRIES)), key=lambda one: one[1])[
            0
        ]
    ids = _identities(labels, old)
    found = [ids[label] for label in labels.tolist()]
    names = _names(model, questions.titles, found)
    groups = [Group(number, names[number]) for number, _ in Counter(found).most_common()]
    return groups, dict(zip(questions.ids.tolist(), found, strict=True))


def _patterns(ids: Ids, ratings: Sequence[Importance]) -> Floats:
    rows, members = {page: row for row, page in enumerate(ids.tolist())}, defaultdict[int, int](count().__next__)
    cells = np.array([(rows[one.page], members[one.member], one.rating - MIDDLE) for one in ratings]).reshape(-1, 3)
    where, shape = (cells[:, 0].astype(int), cells[:, 1].astype(int)), (len(ids), len(members) + 1)
    table = sparse.csr_matrix((cells[:, 2].astype(np.float32), where), shape)
    table.eliminate_zeros()
    return np.asarray(unit_rows(table) @ factorise(unit_rows(table), PATTERN_FACTORS))


def _seeds(points: Floats, wanted: int, seed: int) -> Floats:
    """As in k-means++."""
    random, chosen, nearness = np.random.default_rng(seed), [], np.zeros(len(points))
    for _ in range(wanted):
        distance = (nearness.max(initial=1) - nearness) ** 2 + TINY
        chosen.append(random.choice(len(points), p=distance / distance.sum()))
        nearness = np.maximum(nearness, points @ points[chosen[-1]])
    return points[chosen]


def _centres(points: Floats, labels: Ids) -> Floats:
    sums = sparse.csr_matrix((np.ones(len(labels), np.float32), (labels, np.arange(len(labels))))) @ points
    return np.asarray(sums / (np.linalg.norm(sums, axis=1, keepdims=True) + TINY))


def _settle(points: Floats, centres: Floats) -> tuple[Ids, float]:
    """Also returns how well the groups fit."""
    for _ in range(ROUNDS):
        nearness = points @ centres.T
        labels = nearness.argmax(axis=1)
        centres = _centres(points, labels)
    return labels, float(nearness.max(axis=1).sum())


def _identities(labels: Ids, old: Ids) -> dict[int, int]:
    ids: dict[int, int] = {}
    for (label, former), _ in Counter(zip(labels.tolist(), old.tolist(), strict=True)).most_common():
        if former and label not in ids and former not in ids.values():
            ids[label] = former
    unused = count(int(old.max()) + 1)
    return {label: ids.get(label) or next(unused) for label in np.unique(labels).tolist()}


def _names(model: Model, titles: Sequence[str], groups: Sequence[int]) -> dict[int, str]:
    """The words of its titles that are common in a group, and rare in the others and in the wiki's prose."""
    worded = [list(dict.fromkeys(split_words(title))) for title in titles]
    spellings = [word for word, _ in Counter(word for words in worded for word in words).most_common()][::-1]
    stem_of = dict(zip(spellings, stems(spellings, model.text.language), strict=True))
    spelling = {stem: word for word, stem in stem_of.items()}
    weight = dict(zip(spelling, model.text.weights_of(list(spelling)).tolist(), strict=True))
    counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for number, words in zip(groups, worded, strict=True):
        counts[number].update({stem_of[word] for word in words if len(word) > 3 or not word.isascii()})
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
