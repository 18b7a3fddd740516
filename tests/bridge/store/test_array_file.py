import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from footpath.bridge.store import array_file

ARRAYS = arrays(st.sampled_from(["f4", "f8", "i1", "i8", "?"]), array_shapes(min_side=0))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.dictionaries(st.text(), ARRAYS, max_size=4))
def test_arrays_come_back_as_they_were(tmp_path_factory, written):
    path = tmp_path_factory.mktemp("arrays") / "file"
    array_file.write(path, {name: array.T for name, array in written.items()}.items())
    np.testing.assert_equal(array_file.read(path), {name: array.T for name, array in written.items()})


def test_a_reader_keeps_its_arrays_when_the_file_is_replaced_and_changes_none(tmp_path):
    array_file.write(path := tmp_path / "file", {"a": np.arange(5)}.items())
    mine, theirs = array_file.read(path)["a"], array_file.read(path)["a"]
    mine[0] = 9
    array_file.write(path, {"a": np.zeros(2)}.items())
    assert (theirs.tolist(), array_file.read(path)["a"].tolist()) == ([0, 1, 2, 3, 4], [0, 0])


def test_a_file_cut_anywhere_is_refused(tmp_path):
    array_file.write(path := tmp_path / "file", {"a": np.arange(20, dtype=">i8"), "b": np.zeros(9)}.items())
    whole = path.read_bytes()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(ValueError):  # noqa: PT011 (the cause varies)
            array_file.read(path)
