"""A wrong argument gives one of our errors, whichever function it is passed to."""

import inspect

import pytest

import personality
from personality import AgentConfig, Document, Personality, PersonalityError

from .support import errors

SOUND = {
    "personality": Personality(),
    "config": AgentConfig(),
    "document": Document.parse("a: 1"),
    "overlay": {},
}
FUNCTIONS = [
    value
    for name in personality.__all__
    if inspect.isfunction(value := getattr(personality, name))
    and inspect.signature(value).parameters
]


@pytest.mark.parametrize(
    "function", [*FUNCTIONS, Document.parse], ids=lambda function: function.__name__
)
@pytest.mark.parametrize("wrong", [None, 3.5])
def test_each_required_argument(write, function, wrong):
    parameters = inspect.signature(function).parameters.values()
    names = [
        p.name for p in parameters if p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD
    ]
    for name in names:
        with pytest.raises(PersonalityError):
            function(**{other: SOUND.get(other, "a") for other in names} | {name: wrong})


def test_the_error_names_the_argument():
    with pytest.raises(personality.ConfigError, match="`personality` must be Personality, not str"):
        personality.build_personality_prompt("bot.yaml")


def test_calling_document_says_what_to_call():
    assert "Document.parse" in errors(Document, "a: 1")[0].help
