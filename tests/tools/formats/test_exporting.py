import json

import attrs
import pytest
from hypothesis import example, given
from ruamel.yaml import YAML

from personality import (
    ConfigError,
    Personality,
    build_personality_prompt,
    example_names,
    export_personality,
    load_example,
)

from ...support import errors, personas, rules
from .support import card, imported, persona

IO = Personality(
    name="Io",
    role="guide at {shop}",
    backstory="{name} sails.",
    goal="Sell tours.",
    tone="direct",
    language="en",
    communication={"avoid_phrases": ["mate"]},
    custom_directives=["Confirm each booking."],
    variables={"shop": "Acme"},
    templates={"greeting": "I am {name}.", "busy": "Wait."},
)
# Where each format keeps what its model is told.
PROMPTS = {
    "card": lambda text: json.loads(text)["data"]["description"],
    "eliza": lambda text: json.loads(text)["system"],
    "crewai": lambda text: next(iter(YAML(typ="safe", pure=True).load(text).values()))["backstory"],
    "modelfile": lambda text: text.removeprefix('FROM m\nSYSTEM """').removesuffix('"""\n'),
}


def edited(original, **changes):
    exported = json.loads(export_personality(original, "card"))
    for key, change in changes.items():
        exported["data"][key] = change(exported["data"][key]) if callable(change) else change
    return persona(exported)


@pytest.mark.parametrize("to", PROMPTS)
@pytest.mark.parametrize("name", example_names())
def test_the_other_model_gets_the_whole_prompt(name, to):
    bundled = load_example(name)
    text = export_personality(bundled, to, model="m")
    assert PROMPTS[to](text) == build_personality_prompt(bundled)
    assert imported(text).lost == ()


def test_each_format_gets_the_fields_that_it_requires():
    data = json.loads(export_personality(IO, "card"))["data"]
    assert (data["name"], data["first_mes"]) == ("Io", "I am Io.")
    assert json.loads(export_personality(IO, "eliza"))["bio"] == ["guide at Acme"]
    crew = export_personality(IO, "crewai")
    assert crew.startswith("io:\n  role: guide at Acme\n  goal: Sell tours.\n")


@given(personas)
@example(Personality(language="en"))
def test_a_card_comes_back_equal(original):
    try:
        text = export_personality(original, "card")
    except ConfigError:
        prompt = build_personality_prompt(original)
        assert not prompt or "{{" in repr(original)
        return
    result = imported(text)
    assert (result.personality, result.dropped) == (original, ())


def test_a_front_ends_housekeeping_is_no_edit():
    assert edited(IO, description=lambda text: text.replace("\n", "\r\n") + "\n", tags=["a"]) == IO


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"name": "Ada"}, {"name": "Ada"}),
        ({"description": lambda text: text.replace("is Io.", "is Ada.")}, {"name": "Ada"}),
        ({"first_mes": "Yo"}, {"templates": {"greeting": "Yo", "busy": "Wait."}}),
        ({"first_mes": ""}, {"templates": {"busy": "Wait."}}),
        ({"scenario": "At sea."}, {"backstory": "At sea.\n\n{name} sails."}),
        ({"system_prompt": "Sing."}, {"custom_directives": ["Confirm each booking.", "Sing."]}),
        ({"description": lambda text: text.replace("sails", "rows")}, {"backstory": "Io rows."}),
        (
            {"description": lambda text: text.replace("**Goal**: Sell tours.\n\n", "")},
            {"goal": None},
        ),
    ],
)
def test_an_edit_wins_and_the_rest_stays(changes, expected):
    assert edited(IO, **changes) == attrs.evolve(IO, **expected)


def test_an_edited_section_comes_back_whole_as_prose():
    back = edited(IO, description=lambda text: text.replace("mate", "buddy"))
    assert "Never say:\n  - buddy" in back.backstory
    assert "mate" not in build_personality_prompt(back)
    assert (back.tone, back.language, back.role) == (None, "en", IO.role)


def test_a_description_written_anew_leaves_nothing_of_the_old_one():
    back = edited(IO, description="A cat.")
    assert back == Personality(
        name="Io", backstory="A cat.", variables=IO.variables, templates=IO.templates
    )


def test_a_damaged_saved_persona_gives_way_to_the_card():
    result = imported(card(description="A cat.", extensions={"personality_prompt": {"tone": "x"}}))
    assert result.personality == Personality(name="Nube", backstory="A cat.")
    assert "damaged" in result.notes[0]


def test_an_imported_card_gets_its_user_macro_back():
    nube = persona(card(first_mes="Hi {{user}}", description="Likes {{user}}."))
    text = export_personality(nube, "card")
    assert json.loads(text)["data"]["first_mes"] == "Hi {{user}}"
    assert persona(text) == nube


@pytest.mark.parametrize(
    ("to", "text"),
    [
        ("card", "Write {{user}} as is"),
        ("card", "Use <BOT>"),
        ("card", "{{// a}}"),
        ("eliza", "Hi {{name1}}"),
        ("crewai", "Sell at {shop}"),
        ("crewai", "Sell at {{shop}}"),
        ("modelfile", 'a """\nFROM other'),
        ("modelfile", 'a ""\u200b" \nFROM other'),
    ],
)
def test_text_that_the_other_tool_would_interpret_is_refused(to, text):
    (found,) = errors(export_personality, Personality(backstory=text), to, model="m")
    assert found.rule == "invalid-export"
    assert "would take" in found.message


@pytest.mark.parametrize("to", PROMPTS)
def test_other_punctuation_stays_text(to):
    original = Personality(backstory='Say """hi""" to {{ .System }}\n# and {"a": 1} \\n "')
    assert PROMPTS[to](export_personality(original, to, model="m")) == build_personality_prompt(
        original
    )


@pytest.mark.parametrize(
    ("arguments", "rule"),
    [
        ({"personality": "devops"}, "wrong-type"),
        ({"to": None}, "wrong-type"),
        ({"model": 1}, "wrong-type"),
        ({"to": "cards"}, "unknown-format"),
        ({"personality": Personality()}, "invalid-export"),
        ({"to": "modelfile"}, "invalid-export"),
        ({"to": "modelfile", "model": "m\nADAPTER x"}, "invalid-export"),
    ],
)
def test_wrong_arguments(arguments, rule):
    assert rules(errors(export_personality, **{"personality": IO, "to": "card"} | arguments)) == [
        rule
    ]


def test_the_command_names_what_cannot_travel(cli):
    text = "role: a\u00a0b\nlanguage: en\nprefix: x\ntemplates: {greeting: Hi}"
    result = cli("export", "-", "--to", "modelfile", "--model", "m", stdin=text)
    assert "**Role**: a b\n" in result.out
    assert "templates.greeting, prefix" in result.err
    assert "U+00A0" in result.err
    assert "greeting" not in cli("export", "-", "--to", "card", stdin=text).err


@pytest.mark.parametrize("to", PROMPTS)
@pytest.mark.parametrize("target", ["ops", "ops/config.yaml"])
def test_an_agent_travels_with_its_base_prompt_and_no_settings(cli, write, target, to):
    write("ops/config.yaml", "agent: {name: Ops}\npersonality: {role: a}\nllm: {api_key: s3cr3t}")
    write("ops/prompts/system.md", "Mind the servers.")
    result = cli("export", target, "--to", to, "--model", "m")
    assert PROMPTS[to](result.out) == cli("preview", "ops").out.removesuffix("\n")
    assert "Mind the servers." in result.out
    assert "s3cr3t" not in result.out + result.err
