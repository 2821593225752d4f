import itertools

import pytest

from personality._core.yaml.editing.plans import fingerprint

DIFFERENT = [1, "1", 1.0, "1.0", True, "True", 0, False, None, "None", "", "[]", [], {}]
DIFFERENT += [float("nan"), "nan", [1, 2], [2, 1], [[1], 2], {"a": 1}, [["a", 1]]]


@pytest.mark.parametrize("wrap", [lambda v: v, lambda v: [v], lambda v: {"key": [v]}])
def test_values_that_differ_in_type_or_order_have_different_fingerprints(wrap):
    for one, other in itertools.combinations(DIFFERENT, 2):
        assert fingerprint(wrap(one)) != fingerprint(wrap(other)), (one, other)


def test_keys_that_differ_in_type_have_different_fingerprints():
    assert len({fingerprint({key: "x"}) for key in (1, "1", 1.0, True)}) == 4


def test_the_order_of_keys_does_not_count_and_nan_matches_itself():
    assert fingerprint({"a": float("nan"), "b": [1]}) == fingerprint({"b": [1], "a": float("nan")})
