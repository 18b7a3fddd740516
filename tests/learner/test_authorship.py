import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.learner.authorship import authors, substantial_edits
from footpath.learner.blame import SURVIVING, Blame, Revision

ADA, BEN, CLEO, NOBODY = 1, 2, 3, 0


def words(stem, count=60):
    return " ".join(f"{stem}{number}" for number in range(count)) + " "


PEARS, QUINCES = words("pear"), words("quince")


def blame_of(*edits, pause=7200):
    return Blame.empty().after(Revision(n, user, n * pause, text) for n, (user, text) in enumerate(edits, 1))


def shares(*edits):
    return authors(blame_of(*edits), [], "")


def test_shares_go_by_surviving_words():
    assert shares((ADA, PEARS), (BEN, PEARS + words("quince", 20))) == {ADA: 0.75, BEN: 0.25}
    assert shares((ADA, PEARS), (BEN, QUINCES)) == {BEN: 1}


@pytest.mark.parametrize(
    "later",
    [
        [(BEN, PEARS.replace("pear7 ", "paer7 "))],
        [(BEN, PEARS.upper().replace("PEAR9", "[[pear9]]"))],
        [(BEN, " ".join(PEARS.split()[30:] + PEARS.split()[:30]))],
        [(CLEO, "rubbish " * 80), (BEN, PEARS)],
        [(CLEO, ""), (BEN, PEARS)],
        [(BEN, PEARS + "{{Needs more sources}}" + "".join(f"[[Category:Kind {n}]]" for n in range(9)))],
        [(NOBODY, PEARS + "stub")],
    ],
    ids=["typo", "markup", "reordering", "revert", "unblanking", "categories", "bot"],
)
def test_tidying_and_reverting_make_no_author_and_no_substantial_edit(later):
    blame = blame_of((ADA, PEARS), *later)
    assert list(authors(blame, [], "")) == [ADA]
    assert [edit.revision for edit in substantial_edits(blame)] == [1]


def test_the_share_of_bots_and_unknown_writers_goes_to_nobody():
    assert shares((NOBODY, PEARS), (BEN, PEARS + QUINCES)) == {BEN: 0.5}


def test_text_that_came_with_a_hidden_revision_is_not_the_next_editors():
    assert shares((ADA, PEARS), (CLEO, None), (BEN, PEARS + QUINCES)) == {ADA: 0.5}


def test_text_without_spaces_is_shared_by_characters():
    assert shares((ADA, "榅桲是蔷薇科的落叶小乔木"), (BEN, "榅桲是蔷薇科的落叶小乔木。果实秋季成熟，可以做成甜酱")) == {
        ADA: 0.5,
        BEN: 0.5,
    }


def test_transcluded_prose_counts_and_an_infobox_does_not():
    host, part, infobox = (
        blame_of((ADA, "{{:Part}} {{Infobox}}")),
        blame_of((BEN, PEARS)),
        blame_of((CLEO, words("td"))),
    )
    assert list(authors(host, [part, infobox], PEARS + "td1")) == [BEN]


def test_small_saves_in_one_sitting_are_one_edit():
    saves = [(BEN, PEARS + words("quince", count)) for count in range(5, 30, 5)]
    assert [edit[:4] for edit in substantial_edits(blame_of((ADA, PEARS), *saves, pause=60))] == [
        (ADA, 0, 1, 1),
        (BEN, 1, 2, 6),
    ]
    assert len(list(substantial_edits(blame_of((ADA, PEARS), *saves)))) == 1


def test_cutting_is_substantial_and_an_edit_that_is_brought_back_stands():
    history = [(ADA, PEARS + QUINCES), (BEN, PEARS), (CLEO, PEARS + QUINCES), (ADA, PEARS)]
    assert [edit.user for edit in substantial_edits(blame_of(*history))] == [ADA, BEN]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 3), st.none() | st.text("ab c", max_size=30)), max_size=8), st.integers(0, 8))
def test_every_word_has_one_writer_however_the_history_is_read(edits, cut):
    revisions = [Revision(n, user, n, text) for n, (user, text) in enumerate(edits, 1)]
    whole, parts = Blame.empty().after(revisions), Blame.empty().after(revisions[:cut]).after(revisions[cut:])
    latest = next((text for _, text in edits[::-1] if text is not None), "")
    assert whole.revisions.tolist() == parts.revisions.tolist()
    assert whole.revisions[:, SURVIVING].sum() == len(latest.split())
    assert sum(authors(whole, [], "").values()) <= 1 + 1e-9
    assert {edit.revision for edit in substantial_edits(whole)} <= {one.id for one in revisions}
