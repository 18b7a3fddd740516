from dataclasses import replace

import pytest

from footpath.learner.consensus.panel import Item
from footpath.learner.consensus.release import Choice, Ledger, release

ITEMS, OTHERS = ([Item(f"{name}{n}", "yes-no", "yn") for n in range(5)] for name in "qx")
FIRST = ["yyyyy", "yyyyn", "yyyny", "nyyyn", "nynyy", "yyyyy"]


class Panel:
    def __init__(self):
        self.items, self.ballots, self.version, self.ledger = ITEMS, {}, 0, Ledger()
        for member, options in enumerate(FIRST):
            self.note(member, options)
        self.first = self.count().result

    def note(self, member, options):
        self.version += 1
        own = self.ballots.setdefault(member, {})
        own |= {
            item.key: Choice(one, self.version) for item, one in zip(self.items, options, strict=False) if one != " "
        }

    def answer(self, member, options):
        self.note(member, options)
        return self.count()

    def count(self):
        self.version += 1
        found = release(self.items, self.ballots, self.version, self.ledger, 3)
        self.ledger = found.ledger
        return found


@pytest.fixture
def panel():
    return Panel()


def test_one_editor_cannot_have_a_held_answer_counted(panel):
    panel.answer(6, "nnnnn")
    panel.items = OTHERS
    panel.answer(0, "yyyyy")
    panel.items = ITEMS
    assert panel.count().result == panel.first
    found = panel.answer(0, "    n")
    assert (found.result, found.awaited) == (panel.first, 1)


def test_falling_short_of_answers_does_not_start_the_count_afresh(panel):
    del panel.ballots[5], panel.ballots[4]
    assert {one.missing for one in panel.count().result.findings} == {1}
    assert panel.answer(6, "nnnnn").result == panel.first


def test_an_answer_waits_for_two_more_to_the_same_item():
    results = []
    for secret in "yn":
        panel = Panel()
        panel.answer(6, secret)
        results.append([panel.answer(member, " nnnn") for member in (7, 8, 9)])
    assert [one[:1] + one[2:] for one in results[0]] == [one[:1] + one[2:] for one in results[1]]
    assert results[0][-1].result.findings[1] != panel.first.findings[1]


def test_a_withdrawal_does_not_show_when_another_item_is_counted(panel):
    del panel.ballots[3]
    found = [panel.answer(member, "    n") for member in (7, 8, 9)][-1]
    assert found.recounted
    assert found.result.findings[:4] == panel.first.findings[:4]


def test_the_view_returns_with_a_panel_that_was_rewritten_and_counted(panel):
    panel.items = OTHERS
    for member in range(10, 15):
        panel.answer(member, "yyyyy")
    panel.items = ITEMS
    result = panel.count().result
    assert replace(result, findings=result.findings[-5:]) == panel.first
