import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from personality import ConfigError, import_personality

from ...support import any_text, errors, rules
from .support import card, imported

UNKNOWN = {
    "package.json": '{"name": "a", "description": "A small tool for b", "main": "a.js"}',
    "short.json": '{"name": "a", "description": "b"}',
    "list.json": "[1, 2]",
    "ci.yml": "name: Run the tests\non: push\njobs: {a: {steps: [{run: make}]}}",
    "compose.yaml": "services:\n  db: {image: postgres}",
    "chart.yaml": "{{- if .Values.on }}\nkind: Pod\n\ta: b",
    "Dockerfile": "FROM python:3\nRUN pip install a b\nCMD a",
    ".env": "A=1\nB=two words here",
    "pyproject.toml": '[project]\nname = "a"',
    "a.csv": "name,role\nIo,a guide to the city",
    "script": "import os\n\ndef main():\n    print(os.name, 1, 2)",
    "a.pdf": b"%PDF-1.4\n\xe2\xe3",
    "a.webp": b"RIFF\0\0\0\0WEBP\xff",
    "empty.md": "",
}


@pytest.mark.parametrize("name", UNKNOWN)
def test_an_unknown_file_gets_the_list_of_formats(name):
    (found,) = errors(imported, UNKNOWN[name], name)
    assert found.rule == "unknown-format"
    assert all(title in found.help for title in ("Card", "ElizaOS", "CrewAI", "Modelfile"))


BAD_FILES = {
    "cut json": (json.dumps(card())[:30], "invalid-import"),
    "a persona's broken yaml": ("name: Io\nrole: a\n\ttone: b", "bad-indentation"),
    "windows-1252": ("Eres una guía.".encode("cp1252"), "not-utf8"),
    "utf-16": ("You are a guide.".encode("utf-16"), "not-utf8"),
    "deep": ("[" * 100_000, "too-deep"),
    "many values": ("[" + "[]," * 600_000 + "[]]", "too-large"),
    "long": (card(description="a" * 2**20), "too-large"),
    "nothing in it": (card(name=""), "invalid-import"),
}


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_file_gets_a_clear_error(case):
    content, rule = BAD_FILES[case]
    assert rules(errors(imported, content)) == [rule]


def test_broken_json_is_reported_at_the_fault_and_not_at_a_comment():
    (found,) = errors(imported, '{\n// mine\n"role": "a"\n"goal": "b"}')
    assert (found.rule, found.line, found.column) == ("invalid-import", 4, 1)


def test_utf16_without_its_mark_is_told_so():
    assert rules(errors(imported, "Be a guide.".encode("utf-16-le"), "SOUL.md")) == ["not-utf8"]


def test_the_size_limit(write):
    assert "32 MiB" in errors(import_personality, write("a", b" " * (2**25 + 1)))[0].message


NAME, MANY = "n" * 60_000, "{{char}}" * 40_000
GROWING = {
    "card": card(name=NAME, description=MANY),
    "nickname": card(nickname=NAME, first_mes=MANY),
    "samples": card(name=NAME, mes_example="<START>\n{{char}}: {{char}}\n" * 15_000),
    "our placeholder": card(name=NAME, description="{name}" * 40_000),
    "eliza": {"name": NAME, "bio": "", "knowledge": ["{{agent}}"] * 40_000},
    "pygmalion": {"char_name": NAME, "char_persona": MANY},
    "user's name": {"name": "a", "your_name": NAME, "context": "{{user}}" * 40_000},
    "hand-written": {"name": NAME, "instructions": f"You are {MANY}"},
    "front matter": f"---\nname: {NAME}\n---\nYou are {MANY}",
    "aliases": f"role: &a {NAME}\nrules: [{'*a, ' * 1000}]",
}


@pytest.mark.parametrize("case", GROWING)
def test_growth_is_counted_and_never_made(case):
    tracemalloc.start()
    try:
        assert rules(errors(imported, GROWING[case])) == ["too-large"]
        assert tracemalloc.get_traced_memory()[1] < 50 << 20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Use sk-proj-a1B2c3D4e5F6g7H8 to pay.", "Use [removed] to pay."),
        ("See postgres://io:hunter@db/x now", "See postgres://[removed]@db/x now"),
        ("The **password:** hunter22 is yours", "The **password:** [removed] is yours"),
        ("Her secret: she loves sk-learning", "Her secret: she loves sk-learning"),
    ],
)
def test_a_secret_in_prose_is_removed_with_a_note(text, expected):
    result = imported(text, "SOUL.md")
    assert result.personality.backstory == expected
    assert bool(result.notes) == (text != expected)


@pytest.mark.parametrize(
    "text", ['{"role": "a", "goal": "b", "goal": "c"}', "name: Io\ntone: be #1"]
)
def test_what_the_syntax_drops_gets_a_note(text):
    assert len(imported(text).notes) == 1


@pytest.mark.parametrize("arguments", [{"path": 3}, {"path": "a", "key": 1}])
def test_wrong_arguments(arguments):
    assert rules(errors(import_personality, **arguments)) == ["wrong-type"]


def test_the_command_prints_yaml_and_an_account(cli):
    character = {
        "name": "Ada",
        "secrets": {"k": "s3cr3t"},
        "bio": "{{time}}",
        "postExamples": ["a"],
    }
    result = cli("import", "-", "--language", "en", stdin=json.dumps(character))
    assert result.out == 'personality:\n  name: Ada\n  backstory: "{{time}}"\n  language: en\n'
    assert result.err.splitlines() == [
        "format: ElizaOS character",
        "lost content, in whole or in part: postExamples",
        "metadata, settings and numbers left out: secrets",
        "note: nothing fills these, so they stay as typed: `{{time}}`",
    ]


def test_the_command_keeps_the_files_own_language(cli):
    assert "language: pt" in cli("import", "-", stdin="role: a city guide\nlanguage: pt").out


KEYS = ["name", "description", "personality", "first_mes", "mes_example", "data", "nickname", "bio"]
KEYS += ["style", "all", "messageExamples", "content", "user", "text", "examples", "role", "goal"]
KEYS += ["extensions", "personality_prompt", "depth_prompt", "character_book", "entries", "agents"]
KEYS += ["knowledge", "variables", "language", "max_words", "tone", "proactive", "llm", "reply", ""]
shapes = st.recursive(
    st.none() | st.booleans() | st.integers() | any_text | st.just("\ud83d"),
    lambda part: st.lists(part) | st.dictionaries(st.sampled_from(KEYS), part),
    max_leaves=12,
)
BASES = [
    {"name": "a", "first_mes": "b"},
    {"name": "a", "postExamples": []},
    {"role": "a", "goal": "b"},
    {"char_persona": "a"},
    {"instructions": "Be a guide."},
]


@given(st.sampled_from(BASES), st.dictionaries(st.sampled_from(KEYS), shapes))
def test_any_shape_imports_to_yaml_that_passes_check_or_is_refused(base, changes):
    try:
        result = imported(base | changes)
    except ConfigError:
        return
    assert result.dropped[: len(result.lost)] == result.lost
