import itertools

import pytest

from personality import Document

from .support import same_data

DIFFERENT = [1, "1", 1.0, "1.0", True, "True", 0, False, None, "None", "", "[]", [], {}]
DIFFERENT += [float("nan"), "nan", [1, 2], [2, 1], [[1], 2], {"a": 1}, [["a", 1]]]


@pytest.mark.parametrize("wrap", [lambda v: v, lambda v: [v], lambda v: {"key": [v]}])
def test_a_value_that_differs_in_type_or_order_is_written(wrap):
    for one, other in itertools.combinations(DIFFERENT, 2):
        document = Document.parse("").with_value("k", wrap(one)).with_value("k", wrap(other))
        assert same_data(document.get("k"), wrap(other)), (one, other)


def test_keys_that_differ_in_type_are_different_keys():
    document = Document.parse("k: {'1': x}")
    assert len({document.with_value("k", {key: "x"}).text for key in (1, "1", 1.0, True)}) == 4


def test_the_order_of_keys_does_not_count_and_nan_matches_itself():
    document = Document.parse("k: {a: .NaN, b: [1]}")
    assert document.with_value("k", {"b": [1], "a": float("nan")}) == document
