import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.learner.consensus.panel import Item, conclude

OPTIONS = {"choice": "abcd", "scale": "abcde", "yes-no": "ab", "link": "abc"}
ITEMS = [Item(f"{kind} {n}", kind, options) for kind, options in OPTIONS.items() for n in range(2)]
BALLOTS = st.fixed_dictionaries({item.key: st.sampled_from("aabce") for item in ITEMS})


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(ITEMS), min_size=1, unique_by=id), st.lists(BALLOTS, min_size=4, max_size=12))
def test_any_answers_give_a_result_that_rests_on_enough_members(items, ballots):
    result, competences = conclude(items, dict(enumerate(ballots)))
    findings = {one.item: one for one in result.findings}
    for item in items:
        answers, finding = sum(ballot[item.key] in item.options for ballot in ballots), findings[item.key]
        assert (finding.missing, finding.best is None) == (max(5 - answers, 0), answers < 5 or finding.divided)
        assert not finding.best or (finding.best.option in item.options and 20 <= finding.best.percent <= 95)
    assert all(size >= 3 for size in result.camps)
    assert all(0 <= percent <= 95 for percent in competences.values())
    assert len(result.points) == len(competences)


def test_a_dissenter_does_not_show_in_a_sure_answer():
    alike = {member: {item.key: "a" for item in ITEMS} for member in range(7)}
    result, _ = conclude(ITEMS, alike | {0: alike[0] | {"choice 0": "b"}})
    assert result.view == "shared"
    assert result.findings[0].best == result.findings[1].best


def test_a_scale_split_between_its_ends_is_divided():
    ballots = {member: {item.key: "a" for item in ITEMS} | {"scale 0": "ae"[member % 2]} for member in range(60)}
    [divided] = [one for one in conclude(ITEMS, ballots)[0].findings if one.divided]
    assert (divided.item, divided.best) == ("scale 0", None)


@pytest.mark.parametrize("points", ["cccccc", "dddddd", "dcddcd", "aebdce"])
def test_a_unanimous_five_point_panel_shares_one_view(points):
    ballot = {str(number): point for number, point in enumerate(points)}
    result, competences = conclude([Item(key, "scale", "abcde") for key in ballot], dict.fromkeys(range(8), ballot))
    assert (result.view, set(competences.values())) == ("shared", {95})
