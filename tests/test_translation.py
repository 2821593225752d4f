"""The catalogue against the source, and what the language may and may not change."""

import ast
import errno
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from string import Formatter
from threading import Barrier

import pytest

from personality import (
    Document,
    Personality,
    Turn,
    check,
    check_reply,
    example_names,
    json_schema,
    parse_personality,
)
from personality._core.bundled import example_summary
from personality._core.model import traits
from personality._core.model.conversion import convert
from personality._core.model.fields import is_choice
from personality._core.translation import LANGUAGES, catalogue, tr, using_language
from personality._guard.rules.registry import RULES
from personality._tools.cli.parsers import ARGPARSE_ERRORS, USAGE
from personality._tools.formats.importing import FORMATS

from .support import ROOT, errors

PACKAGE = ROOT / "personality"
SOURCES = {
    path.relative_to(PACKAGE).as_posix(): path.read_text(encoding="utf-8")
    for path in [*PACKAGE.glob("*.py"), *PACKAGE.glob("_*/**/*.py")]
}
TREES = {name: ast.parse(source) for name, source in SOURCES.items()}

# Texts that reach `tr` as values, and so are in no call of it.
ARGPARSE = [USAGE, *ARGPARSE_ERRORS]
SYSTEM = [
    "No such file or directory",
    "Permission denied",
    "Operation not permitted",
    "Is a directory",
    "Not a directory",
    "File exists",
    "File name too long",
    "Invalid argument",
    "No space left on device",
    "Read-only file system",
    "Too many levels of symbolic links",
    "Input/output error",
]
CRON = {
    "bad minute": "61 * * * *",
    "bad hour": "* 25 * * *",
    "bad day-of-month": "* * 32 * *",
    "bad month": "* * * 13 *",
    "bad day-of-week": "* * * * 8",
    "wrong number of fields": "* *",
}
TITLES = list(FORMATS)
BY_VALUE = [*ARGPARSE, *SYSTEM, *CRON, *TITLES, *map(example_summary, example_names())]

# Modules whose English is no message: the docs' tables, the schema, pytest's output, word lists.
NO_MESSAGES = re.compile(r"__init__|_core/translation|_tools/(?:check/rules|schema|pytest/)")
# The start of each other text that is data, and stays the same in any language.
DATA = (
    "Follow the instructions above.",  # Written in a file that is exported or imported.
    "Nickname: ",
    "FROM {} SYSTEM",
    "personality preview {}",  # Commands to run.
    "personality check {}",
    "personality: {}",
    "<Document {}",
    "too large",  # Looked for in a dependency's error.
    "o senhor",
    "a senhora",
    "academy agency",
    "{{ labels.",  # Fragments, pages and streams.
    "b'",
    "event: ",
    "{}data: ",
    "{enabled: ",
    "{} is not stated.",  # For the docs' tables.
    "a sync client",  # An assertion.
)


def is_tr(node):
    return isinstance(node, ast.Call) and ast.unparse(node.func) == "tr"


CALLS = [(name, node) for name, tree in TREES.items() for node in ast.walk(tree) if is_tr(node)]
WRITTEN = [node for _, node in CALLS if isinstance(node.args[0], ast.Constant)]
MESSAGES = {node.args[0].value for node in WRITTEN} | set(BY_VALUE)
TRANSLATED = pytest.mark.parametrize("language", LANGUAGES[1:])


def placeholders(text):
    return set(re.findall(r"\{(\w+)(?::[^{}]*)?\}", text)), sorted(
        re.findall(r"%(?:\(\w+\))?[sr]", text)
    )


@TRANSLATED
def test_every_message_is_translated(language):
    assert sorted(text for text in MESSAGES if not catalogue(language).get(text)) == []


@TRANSLATED
def test_every_entry_is_used(language):
    assert sorted(catalogue(language).keys() - MESSAGES) == []


@TRANSLATED
def test_a_translation_has_the_same_placeholders(language):
    entries = catalogue(language).items()
    assert [
        english for english, text in entries if placeholders(english) != placeholders(text)
    ] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_call_fills_exactly_its_placeholders(language):
    for call in (call for call in WRITTEN if call.keywords):
        with using_language(language):
            text = tr(call.args[0].value)
        fields = {name for _, name, _, _ in Formatter().parse(text) if name is not None}
        assert fields == {keyword.arg for keyword in call.keywords}, text


def test_only_a_literal_is_formatted():
    """Anything else could hold an author's braces. An f-string would be in no catalogue."""
    for name, call in CALLS:
        if call not in WRITTEN:
            is_built = isinstance(call.args[0], ast.JoinedStr | ast.BinOp)
            assert not is_built, (name, call.lineno)
            assert not call.keywords, (name, call.lineno)


def test_nothing_is_translated_on_import():
    def run_on_import(node):
        for child in ast.iter_child_nodes(node):
            if not (
                isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and child in node.body
            ):
                yield child
                yield from run_on_import(child)

    assert [name for name, tree in TREES.items() if any(map(is_tr, run_on_import(tree)))] == []


def _is_no_message(node):
    """Docstrings, types, patterns, and the descriptions that go in the docs and the schema."""
    match node:
        case ast.Expr(value=ast.Constant()) | ast.arg():
            return True
        case ast.Call(func=function):
            return bool(re.fullmatch(r"doc|re\.\w+", ast.unparse(function)))
        case ast.Assign(targets=[ast.Name("summary")], value=ast.Constant(value=text)):
            return text in [rule.summary for rule in RULES]
    return False


def _is_shown(node, parent):
    """Whether it goes straight to a reader, so that even one word is a message."""
    match parent:
        case ast.keyword(arg=name) | ast.Assign(targets=[ast.Name(name)]):
            return name in ("help", "metavar", "message", "fix")
        case ast.Call(func=ast.Name("problem"), args=[_, *texts]):
            return node in texts
        case ast.Call(
            func=ast.Attribute(ast.Name("command"), "add" | "add_flag"), args=[_, *texts]
        ):
            return node in texts and ast.unparse(node) != "None"
        case ast.Call(func=ast.Name(name)):
            return name in ("print", "note", "remark", "Violation", "FileWarning", "file_error")
    return False


def untranslated(node, lines, parent=None):
    """The English texts below a node that are outside `tr`, with `{}` for each value."""
    if _is_no_message(node):
        return
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.JoinedStr | ast.Constant):
        parts = children if isinstance(node, ast.JoinedStr) else [node]
        children = [part for part in parts if isinstance(part, ast.FormattedValue)]
        text = "".join("{}" if part in children else str(part.value) for part in parts)
        is_pattern = lines[node.lineno - 1][node.col_offset :].startswith(b"r")
        words = r"[A-Za-z]{2}" if _is_shown(node, parent) else r"[A-Za-z]{2}[:;,]? | [a-z]{2}"
        if re.search(words, text) and not is_pattern:
            yield " ".join(text.split())
    elif is_tr(node) and isinstance(node.args[0], ast.Constant):
        children.remove(node.args[0])
    types = (getattr(node, "returns", None), getattr(node, "annotation", None))
    for child in (child for child in children if child not in types):
        yield from untranslated(child, lines, node)


def test_no_message_bypasses_translation():
    found = [
        (name, text)
        for name, tree in TREES.items()
        if not NO_MESSAGES.match(name)
        for text in untranslated(tree, SOURCES[name].encode().splitlines())
        if not text.startswith(DATA) and text not in map(str.strip, [*TITLES, *ARGPARSE])
    ]
    assert found == [], "put each in `tr`, or in DATA if no person is told it"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('yield "it is wrong"', ["it is wrong"]),
        ('reason = f"{key} is wrong"', ["{} is wrong"]),
        ('note("done")', ["done"]),
        ('add("--x", metavar="FILE")', ["FILE"]),
        ('command.add("--x", "FILE", tr("a file"))', ["FILE"]),
        ('problem("too-long", tr("it is {what}", what="too long"))', ["too long"]),
        ('problem("too-long", tr("it is too long"))', []),
    ],
)
def test_a_bypass_is_found(code, expected):
    assert list(untranslated(ast.parse(code), [code.encode()])) == expected


@pytest.fixture
def spanish(monkeypatch):
    monkeypatch.setenv("PERSONALITY_LANG", "es")


def test_the_library_follows_the_variable(spanish):
    (found,) = check_reply(Personality(language="fr"), "This is what I would do in your place.")
    assert (found.rule, found.severity) == ("wrong-language", "warning")
    assert str(found) == "language.fr: aviso[wrong-language] la respuesta no está en francés"


@pytest.mark.parametrize("typed", ["{value}", "{0.__class__}", "{", "%s %(a)s"])
def test_an_authors_braces_stay_text(spanish, typed):
    (found,) = errors(parse_personality, {"tone": typed})
    assert found.message == f"`{typed}` no es un tono"


@pytest.mark.parametrize(
    "kind",
    [
        one
        for one in vars(traits).values()
        if is_choice(one) and len(one) and one is not traits.RuleId
    ],
)
def test_every_kind_of_choice_has_its_message(spanish, kind):
    assert errors(convert, "zzz", kind)[0].message.startswith("`zzz` no es un")


@pytest.mark.parametrize(("cause", "cron"), CRON.items())
def test_a_schedules_fault_is_translated(spanish, cause, cron):
    config = Document.parse(f"agent: {{id: a}}\nschedules: [{{name: a, cron: '{cron}'}}]")
    (message,) = [found.message for found in check(config) if found.rule == "invalid-cron"]
    assert message.endswith(catalogue("es")[cause])


def test_what_a_model_is_told_and_the_schema_do_not_change():
    policy = {"directive": "Never promise {that}.", "forbid": "refund"}
    persona = Personality(language="en", emoji_style="heavy", policies=[policy])

    def told(language):
        with using_language(language):
            turn = Turn(persona, [{"role": "user", "content": "Hello"}])
            turn.finish("Claro que sí, le haremos un refund de todo el dinero.")
            return turn.messages, json_schema()

    assert "Never promise {that}." in told("es")[0][0]["content"]
    assert told("es") == told("en")


def test_each_thread_keeps_its_own_language():
    both_have_chosen = Barrier(2, timeout=60)

    def message(language):
        with using_language(language):
            both_have_chosen.wait()
            found = check_reply(Personality(), "")[0].message
            both_have_chosen.wait()
        return found

    with ThreadPoolExecutor(2) as pool:
        assert [*pool.map(message, ["en", "es"])] == [
            "the reply is empty",
            "la respuesta está vacía",
        ]


def test_an_unknown_language_is_logged_once_and_does_not_stop_a_bot(monkeypatch, caplog):
    monkeypatch.setenv("PERSONALITY_LANG", "klingon")
    assert [check_reply(Personality(), "")[0].message for _ in "12"] == ["the reply is empty"] * 2
    (record,) = caplog.records
    assert (record.levelname, "PERSONALITY_LANG='klingon'" in record.message) == ("ERROR", True)


def test_english_loads_no_catalogue_whatever_the_systems_locale():
    code = """
from personality._tools.cli.main import main
from personality._core.translation import catalogue
main(["check", "missing.yaml"])
print(catalogue.cache_info().currsize)
"""
    system = dict.fromkeys(("LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES"), "es_ES.UTF-8")
    result = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | system, capture_output=True, encoding="utf-8"
    )
    assert result.stdout.endswith(f"cannot read the file: {os.strerror(errno.ENOENT)}\n0\n")
