import numpy as np
import pytest

from footpath.config.learning import Learning
from footpath.lab.simulation.community import WEEKS, Community, live
from footpath.lab.simulation.comparison import Measure
from footpath.lab.simulation.reader import Manner
from footpath.lab.simulation.world import Size, made_up
from footpath.learner.records import Mark


@pytest.fixture(scope="module")
def world():
    return made_up(Size(pages=50, members=15, member_share=0.7, visits=600), Manner(), 1)


def test_members_do_all_that_they_can_and_the_learner_hears_of_it(world):
    community = Community(world, Learning(), 1, shown=True)
    links, quality = community.learned.links.nnz, sum(community.quality)
    for _ in range(WEEKS):
        community.step()
    views, model = community.journal.views(), community.learned
    assert (views.marks & Mark.FROM_BOX).any()
    assert views.rating.any()
    assert community.importance
    assert model.links.nnz > links
    assert {page.contribution.kind for page in model.catalogue.pages[50:]} == {"question", "answer"}
    assert sum(community.quality[:50]) > quality
    assert len({member.zeal for member in community.members}) > 1
    assert max(map(max, filter(None, community.boxes))) < 50


def test_a_hidden_box_gets_no_clicks(world):
    community = Community(world, Learning(), 1, shown=False)
    community.step()
    assert any(community.published)
    assert not (community.journal.views().marks & Mark.FROM_BOX).any()


def test_a_seed_repeats_and_a_setting_reaches_the_learner(world):
    one, again, deaf = (live(world, Learning(min_readers=readers), 1) for readers in (3, 3, 10_000))
    np.testing.assert_equal(one, again)
    assert one[0][Measure.FOUND] == deaf[0][Measure.FOUND]
    assert one[-1] != deaf[-1]
