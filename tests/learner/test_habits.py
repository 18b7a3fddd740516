import random

import numpy as np
import pytest

from footpath.learner.records import Page
from tests.making import model_of


@pytest.mark.parametrize("favourite", [0, -1])
def test_the_place_of_the_links_that_readers_take_carries_over_to_unread_pages(favourite):
    chance, titles = random.Random(1), [f"Page {number}" for number in range(60)]
    pages = [
        Page(id=number + 1, title=title, links=tuple(chance.sample(titles[:number] + titles[number + 1 :], 8)))
        for number, title in enumerate(titles)
    ]
    model = model_of(pages, [[page.title, page.links[favourite]] for page in pages[:40] for _ in range(30)])
    chances = model.habits.chances(np.arange(40, 60, dtype=np.int32), model.link_rows, model.text).toarray()
    first, last = (
        np.mean([chances[row, titles.index(page.links[end])] for row, page in enumerate(pages[40:])]) for end in (0, -1)
    )
    assert chances.sum(axis=1) == pytest.approx(1)
    assert (first > last) == (favourite == 0)
