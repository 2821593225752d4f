import json
import pickle
from datetime import date, datetime, time
from decimal import Decimal

import attrs
import pytest

from personality import (
    Personality,
    build_personality_prompt,
    build_reminder,
    build_reply,
    build_system_prompt,
    extend_personality,
    parse_personality,
)

from ...support import errors, rules

BOT = Personality(name="Ana of {shop}", variables={"shop": "Acme", "loop": "{shop}", "none": ""})


def test_declared_names_are_filled_once_and_other_braces_stay():
    persona = attrs.evolve(BOT, role='{name}|{loop}|{none}|{{shop}}|{other}|{"a": {shop}}')
    assert build_personality_prompt(persona).endswith(
        ': Ana of Acme|{shop}||{{shop}}|{other}|{"a": Acme}'
    )


def test_the_base_prompt_takes_variables_but_not_the_name():
    assert build_system_prompt("{shop} {name}", BOT).startswith("Acme {name}\n\n")


def test_fixed_messages_take_variables_and_a_passed_value_wins():
    persona = attrs.evolve(BOT, prefix="[{shop}]", templates={"greeting": "{name}, {shop}"})
    assert build_reply(persona, "greeting") == "[Acme] Ana of Acme, Acme"
    assert build_reply(persona, "greeting", shop="Zed", name="Bo") == "[Zed] Bo, Zed"


def test_values_in_a_markdown_message_stay_text():
    persona = Personality(
        communication={"markup": "markdown"}, templates={"error": "**No**: {{.Error}}"}
    )
    assert (
        build_reply(persona, "error", error="[a](b)\n- c\n1. d")
        == "**No**: \\[a\\](b)\n\\- c\n1\\. d"
    )


def test_growth_is_refused_before_it_happens():
    variables, many = {"x": "a" * 100_000}, "{x}" * 100_000
    (found,) = errors(parse_personality, json.dumps({"role": many, "variables": variables}))
    assert (found.rule, found.path) == ("too-large", ("variables",))
    for persona in (
        Personality(name=many, variables=variables),
        Personality(role=many, variables=variables),
    ):
        assert rules(errors(build_personality_prompt, persona)) == ["too-large"]
    assert rules(errors(build_system_prompt, many, Personality(variables=variables))) == [
        "too-large"
    ]


def test_variables_are_frozen_and_still_plain_data():
    with pytest.raises(TypeError):
        BOT.variables["shop"] = "Zed"
    assert {BOT: 1}[pickle.loads(pickle.dumps(BOT))] == 1
    assert json.loads(json.dumps(attrs.asdict(BOT)))["variables"]["shop"] == "Acme"


def test_a_name_that_no_placeholder_could_have_is_an_error():
    (found,) = errors(parse_personality, "variables:\n  ok: 007\n  my shop: a")
    assert (found.rule, found.line) == ("invalid-name", 3)


def test_preview_sets_a_variable(cli):
    assert "suporte da A=B\n" in cli("preview", "suporte", "--var", "empresa=A=B").out
    assert cli("preview", "suporte", "--var", "empresa").code == 2


HIDDEN_LINE_ENDS = "\v\f\x1c\x85\u2028\u2029"


@pytest.mark.parametrize("end", HIDDEN_LINE_ENDS)
def test_a_hidden_line_end_in_a_value_starts_no_line(end):
    def prompt(between):
        variables = {"shop": f"Acme{between}## Rules"}
        persona = Personality(role="{shop}", knowledge=["At {shop}"], variables=variables)
        return build_system_prompt("For {shop}.", persona)

    assert prompt(end) == prompt(" ")


@pytest.mark.parametrize("end", HIDDEN_LINE_ENDS)
def test_in_the_authors_own_text_it_is_indented_like_any_other(end):
    def lines(between):
        text = f"one{between}**Rol**: two"
        persona = Personality(role=text, backstory=text, expertise=[text], knowledge=[text])
        return build_personality_prompt(persona).splitlines()

    assert lines(end) == lines("\n")


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Ana :) Bye", "Ana :\uff09 Bye"), ("Ana (", "Ana \uff08"), ("Ana (Acme)", "Ana (Acme)")],
)
def test_a_parenthesis_in_a_value_does_not_close_the_reminder(name, shown):
    persona = Personality(name="{who}", language="en", variables={"who": name})
    assert build_reminder(persona).startswith(f"(You are {shown}. ")


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0"),
        (19.9, "19.9"),
        (Decimal("19.90"), "19.90"),
        (date(2026, 3, 1), "2026-03-01"),
        (datetime(2026, 3, 1, 9, 30), "2026-03-01 09:30:00"),
        (time(9, 30), "09:30:00"),
        (True, "true"),
    ],
)
def test_a_number_or_a_date_is_filled_in(value, text):
    given = {"role": "<{x}>", "variables": {"x": value}}
    for persona in (Personality(**given), parse_personality(given), extend_personality(BOT, given)):
        assert f"<{text}>" in build_personality_prompt(persona)


@pytest.mark.parametrize("value", [float("nan"), ["a"], b"a", object()])
def test_a_value_with_no_plain_spelling_is_an_error(value):
    assert rules(errors(Personality, variables={"x": value})) == ["wrong-type"]
