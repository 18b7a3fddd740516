import random
from dataclasses import replace

import numpy as np

from footpath.config.learning import Learning
from footpath.lab.replay import Exam, Marks
from footpath.lab.tuning import CHOICES, figures, tune, wins_clearly
from footpath.learner.model import study
from footpath.learner.records import Mark, Page, Site
from footpath.learner.sealed import Sealed
from tests.making import topical_pages, views_of, visits_of

TITLES = [f"Page {number}" for number in range(100)]
# Readers ignore the many links, and go to one unlinked page.
PAGES = [
    Page(id=number + 1, title=title, links=tuple((TITLES * 2)[number + 1 : number + 11]))
    for number, title in enumerate(TITLES)
]


def tuned(visits, learning, fixed=()):
    return tune(
        study(Site(), PAGES, learning), visits_of(PAGES, visits), Sealed.empty(), learning, fixed, lambda _: None
    )


def errands(count):
    chance = random.Random(3)
    return [[TITLES[start], TITLES[start - 37]] for start in (chance.randrange(100) for _ in range(count))]


def test_tuning_trusts_readers_more_where_they_ignore_the_links():
    outcome = tuned(errands(1000), Learning(next_prior=200))
    assert outcome.adopted["next_prior"] < 200
    assert outcome.figures["after tuning"].next > 90
    assert max(outcome.figures[name].next for name in ("before tuning", "text only", "popularity")) < 50


def test_what_the_admin_set_stays():
    assert tuned(errands(1000), Learning(next_prior=200), fixed=CHOICES).adopted == {}


def test_random_reading_changes_nothing():
    chance = random.Random(5)
    assert tuned([chance.sample(TITLES, 3) for _ in range(800)], Learning()).adopted == {}


def test_too_few_readers_give_no_outcome():
    assert tuned(errands(200), Learning()) is None


def test_one_reader_cannot_win_a_change():
    readers = np.concatenate([np.arange(200), np.zeros(5000, np.int64)])
    old = Marks(np.zeros(5200), np.full(5200, np.nan))
    assert not wins_clearly(old._replace(next=(readers == 0) * 1.0), old, readers)
    assert wins_clearly(old._replace(next=(readers < 20) * 1.0), old, readers)


def test_replay_marks_the_next_page_and_later_unlinked_ones_but_no_click_in_the_box():
    writing = study(Site(), topical_pages(), Learning())
    visit = views_of([(1, 1, page, time, None, 0) for time, page in enumerate([1, 2, 1, 7, 13, 14])])
    visit = replace(visit, marks=np.array([0, 0, 0, 0, 0, Mark.FROM_BOX], np.uint8))
    exam = Exam.set(writing, views_of([]), visit)
    assert [(moment.page, *moment[2:]) for moment in exam.moments] == [(0, 1, {6, 12}), (0, 6, {6, 12}), (6, 12, {12})]
    assert np.allclose(figures(exam.mark(lambda page: ([1], [6]))), (100 / 3, 100 / 3))
