import pickle

import pytest

from personality import (
    Action,
    ConfigError,
    Figure,
    Personality,
    Policy,
    build_reply,
    dump_personality,
    extend_personality,
    parse_personality,
)

SOURCE = """\
language: es
enforce: {too-long: report, Avoided_Phrase: block, emoji: off}
only_known: [prices, phones]
behavior: {disclose_ai: true}
variables: {shop: Acme}
templates:
  fallback:
    en: Ask {shop}.
    es: Pregunta en {shop}.
    no: Spør {shop}.
policies:
  - directive: No refunds.
    fallback: {en: A colleague decides., pt-BR: Um colega decide., pt: Decide um colega.}
"""


def test_they_are_read_dumped_hashed_and_pickled():
    persona = parse_personality(SOURCE)
    assert persona.enforce == {"too-long": "report", "avoided-phrase": "block", "emoji": "off"}
    assert persona.enforce.get("emoji") is Action.OFF
    assert persona.only_known == (Figure.PRICES, Figure.PHONES)
    assert persona.behavior.disclose_ai is True
    again = parse_personality(dump_personality(persona))
    assert {persona, again, pickle.loads(pickle.dumps(persona))} == {persona}
    assert build_reply(again, "fallback", language="no") == "Spør Acme."


def test_off_may_come_as_false_from_another_yaml_reader():
    assert parse_personality({"enforce": {"emoji": False}}).enforce.get("emoji") is Action.OFF


def test_actions_merge_by_rule_and_a_fallback_is_replaced_whole():
    child = {"enforce": {"emoji": "retry"}, "templates": {"fallback": {"fr": "Pardon."}}}
    persona = extend_personality(parse_personality(SOURCE), child)
    assert persona.enforce == {"too-long": "report", "avoided-phrase": "block", "emoji": "retry"}
    assert persona.templates.fallback == {"fr": "Pardon."}


@pytest.mark.parametrize(
    ("source", "rule", "hint"),
    [
        ("enforce:\n  to-long: off", "unknown-key", "did you mean `too-long`?"),
        ("enforce:\n  emoji: blok", "invalid-choice", "did you mean `block`?"),
        ("enforce:\n  emoji: bloquear", "invalid-choice", "did you mean `block`?"),
        ("enforce: {too-long: off,\n  too_long: block}", "duplicate-key", "keep only one"),
        ("enforce:\n  - emoji", "wrong-type", "`too-long: report`"),
        ("only_known:\n  - precios", "invalid-choice", "did you mean `prices`?"),
        ("templates: {fallback: {\n  Sorry: ask us}}", "invalid-name", "put it in quotes"),
    ],
)
def test_a_mistake_has_its_line_and_a_hint(source, rule, hint):
    with pytest.raises(ConfigError) as caught:
        parse_personality(source)
    (found,) = caught.value.diagnostics
    assert (found.rule, found.line) == (rule, 2)
    assert hint in found.help


def test_constructors_are_as_strict():
    with pytest.raises(ConfigError, match="did you mean `too-long`"):
        Personality(enforce={"to-long": "off"})
    assert Policy(directive="x", fallback={"en": " "}).fallback is None


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en-GB", "A colleague decides."),
        ("pt-BR", "Um colega decide."),
        ("pt-PT", "Decide um colega."),
        ("pt", "Decide um colega."),
        ("de", "A colleague decides."),
    ],
)
def test_the_nearest_language_is_picked(language, expected):
    persona = parse_personality(SOURCE)
    persona = extend_personality(persona, {"templates": {"fallback": persona.policies[0].fallback}})
    assert build_reply(persona, "fallback", language=language) == expected


def test_a_fallback_is_filled_in_its_language_or_the_personas():
    persona = parse_personality(SOURCE)
    assert build_reply(persona, "fallback", language="en") == "Ask Acme."
    assert build_reply(persona, "fallback", language="de") == "Pregunta en Acme."
    assert build_reply(persona, "fallback") == "Pregunta en Acme."


def test_each_locale_has_a_default_fallback():
    persona = Personality(language="en")
    tags = ("de", "en", "es", "fr", "pt")
    assert len({build_reply(persona, "fallback", language=tag) for tag in tags}) == 5
