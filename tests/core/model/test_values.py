import pickle

import attrs
import pytest

import personality
from personality import Communication, ConfigError, Exchange, Humor, Personality, Tone

from ...support import errors


def test_construction_converts_like_loading():
    persona = Personality(tone="Direct", expertise="linux", communication={"humor": "none"})
    assert persona.tone is Tone.DIRECT
    assert persona.expertise == ("linux",)
    assert persona.communication.humor is Humor.NONE
    assert attrs.evolve(persona, expertise=["a", " ", None]).expertise == ("a",)


@pytest.mark.parametrize(
    ("given", "path"),
    [
        ({"tone": "loud"}, ("tone",)),
        ({"role": 5}, ("role",)),
        ({"role": "\ud800"}, ("role",)),
        ({"expertise": {"a", "b"}}, ("expertise",)),
        ({"expertise": [["a"]]}, ("expertise",)),
        ({"communication": {"humour": "none"}}, ("communication",)),
        ({"behavior": {"proactive": 2}}, ("behavior", "proactive")),
        ({"sample_exchanges": [{"user": "hi"}]}, ("sample_exchanges",)),
    ],
)
def test_a_bad_value_raises(given, path):
    assert errors(Personality, **given)[0].path == path


def test_an_exchange_needs_both_halves():
    with pytest.raises(ValueError, match="`reply` is missing"):
        Exchange(user="hi", reply=" ")


def test_blank_means_not_stated():
    assert Personality(role=" ", communication=None, expertise=None) == Personality()


def test_values_are_frozen_hashable_and_picklable():
    persona = Personality(role="a", communication=Communication(quirks=["b"]))
    assert {persona: 1}[pickle.loads(pickle.dumps(persona))] == 1
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        persona.role = "b"


def test_errors_cross_process_boundaries():
    error = ConfigError(errors(Personality, tone="loud"))
    assert pickle.loads(pickle.dumps(error)).diagnostics == error.diagnostics


def test_every_public_name_resolves_and_is_listed_in_order():
    assert personality.__all__ == sorted(personality.__all__)
    assert all(callable(getattr(personality, name)) for name in personality.__all__)
