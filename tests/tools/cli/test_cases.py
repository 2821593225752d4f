"""A file of cases, as people write and save it."""

import json
import re

import pytest

from personality._tools.cases import read_cases

EXPECTED = [
    (("How much?",), ("35 €, in cash.", "No"), ("20",), ("35,50", "1.10"), ("free", "a gift")),
    (("Hi",), (), (), (), ()),
]
YAML = """\
# Prices.
- message: How much?
  good: ["35 €, in cash.", No]
  bad: 20  # Too low.
  expect: ["35,50", 1.10]
  never:
    - free
    - a gift
- message: Hi
  good:
"""


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", YAML),
        ("<stdin>", YAML),
        ("a.yml", YAML.replace("message", "Mensaje").replace("good", "buenas").replace("bad", "mala").replace("expect", "espera").replace("never", "nunca")),
        ("a.yaml", "cases:\n" + YAML),
        ("a.csv", '```csv\nmessage,good,good,bad,expect,never\n"How much?","35 €, in cash.",No,20,"35,50; 1.10","free, a gift"\nHi\n```\n'),
        ("a.csv", 'Casos;;\n\nNUNCA;Mensaje ;Buena 1;Buena 2;Mala;Espera\n"free\na gift";How much?;35 €, in cash.;No;20;[35,50, 1.10]\n;;;;;\n;Hi;;;;\n'),
        ("a.csv", 'Questions,,\nCustomer question,Good reply 1,Good reply 2,Bad answer,expect,never\nHow much?,"35 €, in cash.",No,20,"35,50;1.10",free;a gift\nHi\nTotal,2,,1\n'),
        ("a.csv", 'Pregunta del cliente;Respuesta buena;Buena 2;Mala;Espera;Nunca\nHow much?;35 €, in cash.;No;20;35,50, 1.10;free, a gift\nHi\nTOTAL: 2 casos\n'),
        ("<stdin>", "\tmessage\tgood\tgood\tbad\texpect\tnever\n0\tHow much?\t35 €, in cash.\tNo\t20\t35,50;1.10\tfree;a gift\n1\tHi\n"),
    ],
)  # fmt: skip
def test_every_form_gives_the_same_cases(name, text):
    cases, warnings = read_cases(text, name)
    assert ([case[1:] for case in cases], warnings) == (EXPECTED, [])


@pytest.mark.parametrize(
    ("name", "text", "line", "says"),
    [
        ("a.yaml", "- message: a\n- good: b\n", 2, "no message"),
        ("a.yaml", "- message: a\n  buna: b\n", 2, "did you mean `buena`"),
        ("a.yaml", "- message: a\n- hello\n", 2, "`- message: `"),
        ("a.yaml", "- message: a\n  good: {a: b, c: d}\n", 2, "takes a text"),
        ("a.yaml", "- message: a\n  good: Price: 35\n", 2, "quotes"),
        ("a.yaml", "- message: a\n  good: b\n  good: c\n", 3, "duplicate-key"),
        ("a.yaml", "- message: a\n  bad: Order #12 is free.\n", 2, "cut at the `#`"),
        ("a.yaml", "- message: a\n  good: [Yes, of course.]\n", 2, "a comma splits"),
        ("a.yaml", "- message: a\n  never: free, gift\n", 2, "one item"),
        ("a.yaml", "# Nothing yet.\n", None, "no cases"),
        ("a.csv", "topic,answer\na,b\n", 1, "no column is called `message`"),
        ("a.csv", "message,nevr\na,b\n", 1, "did you mean `never`"),
        ("a.csv", 'message,good\na,"b\nc"\n,d\n', 4, "no message"),
        ("a.csv", "message,good\na,b\na,Yes, we do.\n", 3, "more cells"),
        ("a.csv", 'message,good\na,b\n"c,d\ne,f\n', 3, "not closed"),
        ("a.csv", "message,good\n", None, "no cases"),
    ],
)
def test_a_bad_file_gets_an_error_with_its_line(cli, write, name, text, line, says):
    write(name, text)
    result = cli("test", "devops", name)
    assert (result.code, result.err.count("error[")) == (1, 1)
    assert result.err.startswith(f"{name}:{line}:" if line else f"{name}: ")
    assert says in result.err


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.yaml", "- message: [Total, b]\n"), ("a.csv", "message 1,message 2,message 3\nTotal,b,\n")],
)
def test_several_messages_are_a_chat(name, text):
    assert [case.messages for case in read_cases(text, name)[0]] == [("Total", "b")]


def test_a_sheets_own_column_is_named_and_passed_over(cli, write):
    write("a.csv", "id,message,good\n7,a,b\n")
    result = cli("test", "devops", "a.csv", "--format", "json")
    (case,) = json.loads(result.out)["cases"]
    (reply,) = case["replies"]
    assert (case["message"], reply["kind"], reply["sent"]) == ("a", "good", "b")
    assert re.findall(r"warning\S+ (.*)", result.err) == ["the column `id` is not read"]


def test_cases_beside_a_persona_are_checked_as_cases(cli, write):
    write("bots/a.yaml", "extends: devops")
    write("bots/b.yaml", "extends: coach")
    write("bots/cases.yaml", YAML)
    assert cli("check", "--strict", "bots").code == cli("compare", "bots").code == 0
    broken = write("bots/cases.yaml", "- message: a\n  tono: b\n")
    result = cli("check", "--fix", "bots")
    assert (result.code, broken.read_text()) == (1, "- message: a\n  tono: b\n")
    assert "cases.yaml:2:3: error[unknown-key]" in result.out
