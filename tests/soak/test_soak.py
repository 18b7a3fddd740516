from collections import Counter

from tests.soak.faults import FAULTS
from tests.soak.runs import soak


def test_each_kind_of_fault_once_changes_no_count_and_doubles_no_notice(tmp_path):
    result = soak(tmp_path, seed=0, faults=len(FAULTS))
    assert not result.problems
    assert result.hits == Counter(fault.name for fault in FAULTS)
    assert [name for name, rows in result.expected.items() if not rows] == ["sealed pages"]
    assert {kind for _, kind, _ in result.expected["notices"]} == {b"digest", b"edit", b"change", b"response"}
    assert result.retried_mail
