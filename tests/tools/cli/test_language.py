import json
import re
from pathlib import Path

import pytest

from personality import load_personality

COMMANDS = [
    "init",
    "preview",
    "list",
    "check",
    "set",
    "schema",
    "compare",
    "audit",
    "new",
    "info",
    "import",
    "export",
]
ENGLISH_WORDS = r"(?i)(?<![\w-])(usage|options|positional|arguments?|the|of|and|default|file)\b"
MISTAKE = "bot.yaml:1:7: error[invalid-choice] `x` {}\n"
SPANISH, ENGLISH = MISTAKE.format("no es un tono"), MISTAKE.format("is not a tone")


@pytest.mark.parametrize(
    ("variable", "arguments", "expected"),
    [
        ("", "check bot.yaml", ENGLISH),
        ("", "--lang es check bot.yaml", SPANISH),
        ("", "check --lang es bot.yaml", SPANISH),
        ("", "check bot.yaml --lang=es-MX", SPANISH),
        ("es", "check bot.yaml", SPANISH),
        ("ES ", "check bot.yaml", SPANISH),
        ("es_ES.UTF-8", "check bot.yaml", SPANISH),
        ("es", "check bot.yaml --lang en", ENGLISH),
        ("fr", "check bot.yaml --lang es", SPANISH),
    ],
)
def test_the_flag_wins_over_the_variable(cli, write, monkeypatch, variable, arguments, expected):
    write("bot.yaml", "tone: x")
    monkeypatch.setenv("PERSONALITY_LANG", variable)
    result = cli(*arguments.split())
    assert result.code == 1
    assert expected in result.out


@pytest.mark.parametrize(
    ("variable", "arguments", "expected"),
    [
        ("", "list --lang fr", "--lang: there are no messages in `fr`. Choices: en, es"),
        ("fr", "list", "PERSONALITY_LANG: there are no messages in `fr`. Choices: en, es"),
        ("", "list --lang", "--lang needs a language. Choices: en, es"),
        ("es", "list --lang fr", "--lang: no hay mensajes en `fr`. Opciones: en, es"),
        ("es", "check", "falta indicar: RUTA"),
        ("es", "revisar", "argumento COMANDO: 'revisar' no es una opción válida"),
        ("es", "check a --format", "argumento --format: falta su valor"),
        ("es", "check a --fix=yes", "argumento --fix: no admite ningún valor"),
        ("es", "new a --extends", "argumento --extends: falta al menos un valor"),
        ("es", "list a", "no se reconoce esto: a"),
    ],
)
def test_usage_errors(cli, monkeypatch, variable, arguments, expected):
    monkeypatch.setenv("PERSONALITY_LANG", variable)
    result = cli(*arguments.split())
    assert (result.code, result.out) == (2, "")
    assert result.err.startswith("uso: " if variable == "es" else "usage: ")
    assert f": error: {expected}" in result.err


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_has_no_english_and_leaves_none_of_its_spanish_behind(cli, command):
    before = cli(*command.split(), "--help").out
    spanish = cli(*command.split(), "--help", "--lang", "es").out
    assert spanish.startswith("uso: personality")
    assert re.findall(ENGLISH_WORDS, spanish) == []
    assert cli(*command.split(), "--help").out == before


def test_the_flag_can_be_text(cli, write):
    write("bot.yaml", "role: a")
    assert cli("set", "bot.yaml", "--", "goal", "--lang").code == 0
    assert cli("set", "bot.yaml", "role", "--lang=es is a flag").code == 0
    persona = load_personality("bot.yaml")
    assert (persona.goal, persona.role) == ("--lang", "--lang=es is a flag")


def test_the_systems_errors(cli, write):
    write("folder/a", "")
    assert "no se puede leer el archivo: no existe" in cli("check", "a.yaml", "--lang", "es").out
    assert (
        "no se puede leer el archivo: es una carpeta" in cli("import", "folder", "--lang", "es").err
    )


def test_only_the_wording_changes_in_json_and_annotations(cli, write):
    write("bot.yaml", "tono: amable\nlanguage: es")
    english, spanish = (
        json.loads(cli("check", "bot.yaml", "--format", "json", "--lang", code).out)
        for code in ("en", "es")
    )
    for one, other in zip(english, spanish, strict=True):
        assert {key for key in one if one[key] != other[key]} == {"message", "help"}
    annotations = cli("check", "bot.yaml", "--format", "github", "--lang", "es").out
    assert re.search("(?m)^::warning .*%0Aayuda: ", annotations)


def test_a_terminal_colours_the_spanish_label(cli, write, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    write("bot.yaml", "language: es")
    assert "\x1b[1;33maviso[missing-role]" in cli("check", "bot.yaml", "--lang", "es", tty=True).out


@pytest.mark.parametrize(
    "command", ["preview telephone --all", "export tutor --to crewai", "info coach", "init -"]
)
def test_results_are_the_same_in_any_language(cli, command):
    assert cli(*command.split(), "--lang", "es").out == cli(*command.split()).out != ""


def test_audit_says_in_spanish_what_is_checked_in_part(cli, write):
    write("bot.yaml", "language: en\nemoji_style: heavy")
    result = cli("audit", "bot.yaml", "--reply", "Hi 😀", "--lang", "es")
    assert "solo esto: " in result.out
    assert re.findall(ENGLISH_WORDS + "|least", result.out) == []


def test_init_points_out_that_the_flag_is_not_the_bots_language(cli):
    assert "`--language es`" in cli("init", "a.yaml", "--lang", "es").err
    assert "language: en" in Path("a.yaml").read_text(encoding="utf-8")
    assert "--language" not in cli("init", "b.yaml", "--lang", "es", "--language", "en").err
    assert "--language" not in cli("init", "c.yaml").err
