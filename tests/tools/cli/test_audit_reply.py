import json

import pytest

PERSONA = """
role: asesora
language: es
emoji_style: none
communication: {address: usted, markup: plain, response_style: structured}
policies:
  - {directive: No prometas., forbid: [reembolsaremos], fallback: Lo consulto.}
  - {directive: Di que eres una IA., when: [eres humana], require: [IA]}
  - {directive: No hables de política.}
templates: {greeting: Hola}
"""


@pytest.fixture
def audit(cli, write):
    write("bot.yaml", PERSONA)
    return lambda reply, *more, **keywords: cli(
        "audit", "bot.yaml", "--reply", reply, *more, **keywords
    )


def test_each_place_is_marked_and_the_tidied_reply_is_shown(audit):
    result = audit("-", stdin="😀 ¿Tienes la factura?\r\n**Bien**, si quieres.\r\n")
    assert result.code == 1
    assert result.out.splitlines()[:5] == [
        "The reply breaks these rules:",
        "  | 😀 ¿Tienes la factura?",
        "  | ^1  ^2",
        "  | **Bien**, si quieres.",
        "  | ^3           ^2",
    ]
    assert (
        "sent:\n  | ¿Tienes la factura?\n  | Bien, si quieres.\n  That still breaks: wrong-address\n"
        in result.out
    )


def test_a_long_reply_is_wrapped_with_its_marks(audit):
    lines = audit("Muy bien. " * 20 + "¿Tienes?").out.splitlines()
    assert lines[4].index("^1") == lines[3].index("Tienes")


def test_clean_comes_with_what_was_not_checked(audit):
    result = audit("Buenos días.", "--format", "json")
    report = json.loads(result.out)
    assert (result.code, report["clean"], report["sent"]) == (0, True, "Buenos días.")
    assert report["unchecked"] == ["role", "communication.response_style", "policies.2"]
    assert (report["partly_checked"], report["needs_message"]) == (["policies.0"], ["policies.1"])
    assert "\n  policies.2: No hables de política.\n" in audit("Buenos días.").out


def test_what_a_policy_lets_through(audit):
    assert "in its place:\n  | Lo consulto.\n" in audit("Le reembolsaremos todo.").out
    assert "blocked" in audit("Sí.", "--message", "¿Eres humana?").out
    assert audit("").code == 1


@pytest.mark.parametrize(
    ("enforce", "action", "outcome", "says"),
    [
        ("{}", "retry", "reported", "sends the reply if it is no better"),
        ("{wrong-address: report}", "report", "reported", "only reports this"),
        ("{wrong-address: block}", "block", "blocked", "never sends this"),
    ],
)
def test_each_finding_says_what_a_guard_does(audit, write, enforce, action, outcome, says):
    write("bot.yaml", f"{PERSONA}enforce: {enforce}")
    reply = "**Claro.** ¿Tienes la tarjeta?"
    report = json.loads(audit(reply, "--format", "json").out)
    assert [found["action"] for found in report["findings"]] == ["mend", action]
    assert report["outcome"] == outcome
    assert (report["sent"] == "Claro. ¿Tienes la tarjeta?") == (outcome != "blocked")
    assert says in audit(reply).out


def test_a_rule_that_is_off_has_no_finding(audit, write):
    write("bot.yaml", PERSONA + "enforce: {wrong-address: off}")
    assert audit("¿Tienes la tarjeta?").code == 0


def test_control_codes_are_shown_and_not_run(audit):
    assert "\x1b" not in audit("¿Tienes \x1b[2J algo?").out


def test_one_reply_is_from_one_bot(cli, write):
    for name in "ab":
        write(f"bots/{name}.yaml", PERSONA)
    assert "several bots" in cli("audit", "bots", "--reply", "Hola").err
