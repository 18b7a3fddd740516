import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.importer.titles import Titles
from footpath.learner.records import Namespace, Site

TITLES = Titles(Site(namespaces=(Namespace(14, "Kategorie", ("KAT",)), Namespace(100, "Wort", capitalised=False))))


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        (" pear__tree #Uses", "Pear tree"),
        ("e\u0301clair", "Éclair"),
        ("Cr%C3%A8me &amp; jam", "Crème & jam"),
        ("100% juice", "100% juice"),
        (":category : pomes", "Kategorie:Pomes"),
        ("kat:pomes", "Kategorie:Pomes"),
        ("wort:birne", "Wort:birne"),
        ("image:a.png", "File:A.png"),
        ("music: live", "Music: live"),
        ("ßtraße", "ßtraße"),
        ("მსხალი", "მსხალი"),
        ("\u200ePear\xa0tree", "Pear tree"),
    ],
)
def test_a_title_gets_the_wikis_spelling(typed, title):
    assert TITLES.normalise(typed) == title


@pytest.mark.parametrize("typed", ["", " _ ", "#Uses", "Category:", "a|b", "a{b", "a\0", "../a", "::a", "é" * 128])
def test_an_impossible_title_is_empty(typed):
    assert TITLES.normalise(typed) == ""


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["kat", ":", "_", " ", "%", "41", "&", ";", "/"]) | st.text(max_size=3)).map("".join))
def test_normalising_twice_changes_nothing(typed):
    title = TITLES.normalise(typed)
    assert TITLES.normalise(title) == title
