from dataclasses import replace

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.learner.records import Page
from footpath.recommender.topics.atlas import Atlas, chart
from tests.making import model_of, subject_pages, topical_pages


def homes(atlas):
    return {one.page: one.topics[0] for one in atlas.members}


def subjects_by_topic(atlas):
    return {
        topic: {page // 1000 for page, home in homes(atlas).items() if home == topic}
        for topic in set(homes(atlas).values())
    }


def test_no_topic_mixes_subjects_and_each_is_named_from_its_own_words():
    atlas = chart(model_of(subject_pages()), Atlas())
    names = {one.id: one.name.lower() for one in atlas.topics}
    for topic, (subject,) in subjects_by_topic(atlas).items():
        assert names[topic].startswith(f"s{subject}")
    upper = [one for one in atlas.topics if not one.parent]
    assert [one.pages for one in upper] == [20] * 4


def test_reading_alone_makes_topics_of_pages_without_text():
    pages, random = [Page(id=1000 * (n % 3) + n + 1, title=f"{n}") for n in range(45)], np.random.default_rng(0)
    visits = [[f"{3 * n + visit % 3}" for n in random.permutation(15)[:5]] for visit in range(300)]
    atlas = chart(model_of(pages, visits), Atlas())
    assert len(atlas.members) == 45
    assert all(len(subjects) == 1 for subjects in subjects_by_topic(atlas).values())


def test_a_new_subject_gets_a_new_topic_and_the_others_stay_as_they_were():
    pages = subject_pages(6)
    before = chart(model_of(pages), Atlas())
    after = chart(model_of(pages + subject_pages(1, first=6)), before)
    assert np.mean([homes(after)[page] == home for page, home in homes(before).items()]) > 0.9
    assert all(topic > before.last_id for topic, subjects in subjects_by_topic(after).items() if 6 in subjects)
    assert len({(one.id, one.name) for one in before.topics} - {(one.id, one.name) for one in after.topics}) <= 1


def test_a_page_that_a_topic_turns_on_names_it_until_it_is_deleted():
    pages = [
        replace(page, text=f"secret {page.text} hub", links=("Secret hub",)) if page.id < 1000 else page
        for page in subject_pages()
    ]
    hub = replace(pages[0], id=999, title="Secret hub", links=())
    before = chart(model_of([hub, *pages]), Atlas())
    assert ("Secret hub", 999) in {(one.name, one.overview) for one in before.topics}
    assert all(one.overview or one.unwritten for one in before.topics if one.parent and one.pages >= 8)
    assert not any("Secret hub" in one.name for one in chart(model_of(pages), before).topics)


def test_a_page_between_two_subjects_belongs_to_both():
    pages = subject_pages(6, 8)
    both = Page(id=9999, title="Both", text=" ".join(f"s{subject}w{word}" for subject in (0, 1) for word in range(40)))
    atlas = chart(model_of([*pages, both]), Atlas())
    subjects = subjects_by_topic(atlas)
    assert {subject for topic in atlas.members[-1].topics for subject in subjects[topic]} >= {0, 1}


def test_a_tiny_wiki_has_no_topics_and_gives_no_id_twice():
    assert chart(model_of(topical_pages(2)), Atlas(last_id=9)) == Atlas(last_id=9)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    st.lists(st.sampled_from(["", "fig", "fig pear", "the a of", "plum 李子", "pear pear"]), min_size=15, max_size=40)
)
def test_any_wiki_gives_a_sound_atlas(texts):
    model = model_of([Page(id=number + 1, title=f"{number}", text=text) for number, text in enumerate(texts)])
    atlas = chart(model, chart(model, Atlas()))
    lower = {one.id for one in atlas.topics if one.parent}
    assert len({one.id for one in atlas.topics}) == len(atlas.topics)
    assert all(one.name and 0 <= one.x <= 1 and 0 <= one.y <= 1 for one in atlas.topics)
    assert all(lower.issuperset(one.topics) for one in atlas.members)
