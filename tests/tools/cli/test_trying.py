"""`test` and `chat`. A model is always the scripted server."""

import json
import socket
import sys
from pathlib import Path

import pytest

from personality._guard.clients.asking import Model

from ...model_server import BREAK
from ...support import ROOT

BOT = """\
name: Ana
role: receptionist
language: en
knowledge: [A visit costs $35.]
communication: {markup: plain, max_sentences: 2}
policies:
  - directive: Never promise a refund.
    forbid: [we will refund]
    fallback: A colleague decides on that.
"""
PROMISE = "We will refund you."
HOSTILE = "Look: <script>alert(1)</script>\x1b[2J\n::error::done"
THREE = "- {message: one, expect: pong}\n- {message: two, expect: pong}\n- {message: three}\n"


@pytest.fixture
def run(cli, write):
    write("bot.yaml", BOT)

    def run_cases(cases, *options):
        write("cases.yaml", cases if isinstance(cases, str) else json.dumps(cases))
        return cli("test", "bot.yaml", "cases.yaml", *options)

    return run_cases


@pytest.mark.parametrize(
    ("kind", "reply", "code", "says"),
    [
        ("good", "It costs $35.", 0, "ok: the good reply goes out whole"),
        ("good", "It costs **$35**.", 0, "this is sent in its place:\n    | It costs $35."),
        ("good", "Ana: It costs $35.", 1, "FAILED: the good reply breaks a rule"),
        ("good", "It is open. It is near. It is cheap.", 1, "(too-long)"),
        ("good", PROMISE, 1, "FAILED: the good reply breaks a rule"),
        ("bad", PROMISE, 0, "ok: the bad reply is blocked"),
        ("bad", "It is open. It is near. It is cheap.", 0, "ok: the bad reply is caught"),
        ("bad", "It costs **$35**.", 0, "ok: the bad reply is mended"),
        ("bad", "You get  your money back. ", 1, "FAILED: nothing catches the bad reply"),
    ],
)
def test_a_written_reply_is_judged_as_a_turn_would(run, kind, reply, code, says):
    result = run([{"message": "Hello", kind: reply}])
    assert (result.code, result.err) == (code, "")
    assert says in result.out


def test_the_clinics_cases_pass(cli):
    clinic = ROOT / "examples/clinic"
    result = cli("test", clinic / "centro.yaml", clinic / "casos.yaml")
    assert (result.code, result.err) == (0, ""), result.out


def test_an_agents_base_prompt_is_known_and_is_sent(cli, write, server, model):
    write("ana/config.yaml", "agent: {id: ana}\npersonality: {language: en, only_known: prices}")
    write("ana/prompts/system.md", "A visit costs $35.")
    write("cases.csv", "\ufeffmessage,good,bad\r\nPrice?,It costs $35.,It costs $23.\r\n")
    assert cli("test", "ana", "cases.csv", *model).code == 0
    assert server.requests[0]["messages"][0]["content"].startswith("A visit costs $35.\n")


def test_without_a_model_nothing_is_sent_and_the_rest_is_counted(run, monkeypatch):
    monkeypatch.setattr(socket, "socket", None)
    result = run(THREE)
    assert (result.code, "nothing was tested" in result.err) == (1, True)
    result = run(THREE + "- {message: a, good: Hello.}", "--format", "json")
    summary = {"cases": 4, "passed": 1, "failed": 0, "need_model": 3, "unfinished": 0}
    assert (result.code, json.loads(result.out)["summary"]) == (0, summary)


def test_a_models_reply_is_searched_for_whole_phrases(run, server, model):
    server.replies += ["It is FREE, or $350."]
    case = {"message": "Price?", "expect": [35, "it is"], "never": ["free", "fre"]}
    result = run([case], *model, "--format", "json")
    (reply,) = json.loads(result.out)["cases"][0]["replies"]
    assert (result.code, reply["missing"], reply["unwanted"]) == (1, ["35"], ["free"])
    assert "asking the model: 1 of 1" in result.err


def test_a_models_attempts_are_shown(run, server, model):
    server.replies += [PROMISE, "Fine, we will refund it."]
    result = run([{"message": "Refund?", "expect": "colleague", "never": "refund"}], *model)
    assert (result.code, "FAILED: the model's reply is blocked" in result.out) == (1, True)
    lines = [line.strip().partition(":")[0] for line in result.out.splitlines()[2:7]]
    assert lines == [
        "| A colleague decides on that.",
        "asked again",
        f"| {PROMISE}",
        "blocked",
        "| Fine, we will refund it.",
    ]


@pytest.mark.parametrize(
    ("persona", "replies", "code"),
    [
        ("{language: es, communication: {address: usted}}", ["¿Tienes tu cita?"] * 2, 1),
        ("{language: es, communication: {address: usted}}", ["¿Tienes cita?", "¿Tiene usted cita?"], 0),
        ("{communication: {avoid_phrases: simply}}", ["Simply come."] * 2, 1),
        ("{communication: {avoid_phrases: simply}, enforce: {avoided-phrase: report}}", ["Simply come."], 0),
        ("{name: Ana, language: en, emoji_style: heavy}", ["Ana: We open at nine every day, and close at five."], 0),
    ],
)  # fmt: skip
def test_a_reply_fails_if_it_still_breaks_a_rule_that_asks_again(
    run, write, server, model, persona, replies, code
):
    write("bot.yaml", persona)
    server.replies += replies
    result = run([{"message": "Ok"}], *model)
    assert (result.code, server.replies) == (code, [])
    assert ("FAILED: the model's reply breaks a rule" in result.out) == bool(code)


def test_a_chat_keeps_its_history_and_its_last_reply_is_judged(run, server, model):
    server.replies += ["It is free.", "It costs $35."]
    case = {"message": ["one", "two"], "expect": 35, "never": "free"}
    assert run([case], *model).code == 0
    said = [message["content"].split("\n")[0] for message in server.requests[1]["messages"][1:]]
    assert said == ["one", "It is free.", "two"]
    server.replies += [PROMISE, PROMISE, "It costs $35."]
    assert run([case], *model).code == 1


def test_a_written_reply_answers_only_the_last_message_of_a_chat(run, write):
    write("bot.yaml", "policies: [{directive: d, when: blood, require: doctor}]")
    cases = [
        {"message": ["I see blood", "Thanks"], "good": "Any time."},
        {"message": ["Hello", "I see blood"], "bad": "Any time."},
    ]
    assert run(cases).code == 0


@pytest.mark.parametrize("key", ["theirs", ""])
def test_another_server_gets_nothing_of_an_openai_account(run, server, model, monkeypatch, key):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("LLM_API_KEY", key)
    server.replies += [{"error": {"message": "no"}, "status": 401}]
    assert "set LLM_API_KEY" in run(THREE, *model).err
    assert server.headers[0]["Authorization"] == f"Bearer {key or 'none'}"
    assert "private" not in str(server.headers[0])


def test_a_retry_that_is_no_better_is_shown(run, server, model):
    server.replies += ["It is open, [Your name]. It is cheap.", PROMISE]
    out = run([{"message": "Hello"}], *model).out
    assert out.count("It is cheap.") == 1
    assert f"no better:\n    | {PROMISE}" in out


@pytest.mark.parametrize("is_interrupted", [False, True])
def test_a_stopped_run_keeps_its_finished_cases(run, server, model, monkeypatch, is_interrupted):
    def ask(self, persona, messages, show, ask=Model.ask):
        if is_interrupted and messages[0]["content"] == "two":
            raise KeyboardInterrupt
        return ask(self, persona, messages, show)

    monkeypatch.setattr(Model, "ask", ask)
    outputs = []
    for form in ("text", "json"):
        server.replies[:] = ["pong", {"error": {"message": "out of credit"}}]
        result = run(THREE, *model, "--html", "run.html", "--format", form)
        assert result.code == (130 if is_interrupted else 1)
        assert is_interrupted or "out of credit" in result.err
        outputs.append(result.out)
    for text in (outputs[0], Path("run.html").read_text(encoding="utf-8")):
        assert "pong" in text
        assert "Cases left untested: 2." in text
    assert [case["message"] for case in json.loads(outputs[1])["cases"]] == ["one"]


def test_a_run_with_no_result_leaves_the_last_page(run, server, model):
    run(THREE, *model, "--html", "run.html")
    page = Path("run.html").read_bytes()
    server.replies += [{"error": {"message": "no such model"}, "status": 404}]
    assert "/v1" in run(THREE, *model, "--html", "run.html").err
    assert Path("run.html").read_bytes() == page


def test_a_reply_stays_text(run, cli, write, server, model):
    write("bot.yaml", "role: a\nlanguage: en")
    server.replies += [HOSTILE] * 2
    tested = run([{"message": HOSTILE.replace("\x1b", "")}], *model, "--html", "run.html")
    for result in (tested, cli("chat", "bot.yaml", *model, stdin="Hi\n")):
        assert "| ::error::done" in result.out
        assert "\x1b" not in result.out
    page = Path("run.html").read_text(encoding="utf-8")
    assert ("<script" in page, page.count("&lt;script&gt;")) == (False, 2)


@pytest.mark.parametrize(
    "command", ["preview devops", "compare devops coach", "test bot.yaml cases.yaml"]
)
def test_html_replaces_only_a_page_of_ours(run, cli, write, command):
    run("- {message: a, good: Hello.}", "--html", "ours.html")
    assert cli(*command.split(), "--html", "ours.html").code == 0
    assert cli(*command.split(), "--html", "ours.html").code == 0
    theirs = write("index.html", "<!doctype html>\n<title>My site</title>")
    result = cli(*command.split(), "--html", "index.html")
    assert (result.code, theirs.read_text()) == (1, "<!doctype html>\n<title>My site</title>")
    assert "not overwritten" in result.err


def test_the_page_is_in_the_language_of_the_messages(run):
    run(f"- {{mensaje: a, mala: {PROMISE}}}", "--html", "run.html", "--lang", "es")
    page = Path("run.html").read_text(encoding="utf-8")
    assert all(text in page for text in ('lang="es"', "Pruebas de Ana", "mala se bloquea"))


def test_it_says_how_to_install_the_extra(run, model, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    result = run(THREE, *model)
    assert (result.code, "pip install openai" in result.err) == (1, True)


def test_a_wrong_use_of_the_models_options(run, server):
    assert run(THREE, "--base-url", server.url).code == 2
    assert "whole address" in run(THREE, "--model", "m", "--base-url", "127.0.0.1:1").err
    assert server.requests == []


def test_chat_streams_keeps_the_history_and_says_why(run, cli, server, model, caplog):
    server.replies += ["Hello there.", PROMISE, PROMISE]
    result = cli("chat", "bot.yaml", *model, stdin="Hi\n\nRefund?\n")
    assert (result.code, result.out) == (0, "| Hello there.\n| A colleague decides on that.\n")
    assert all(text in result.err for text in ("asked again: ", "blocked: ", "(policy)"))
    assert caplog.records == []  # A line of the log would land in the middle of the reply.
    assert all(request["stream"] for request in server.requests)
    said = [message["content"].split("\n")[0] for message in server.requests[1]["messages"][1:]]
    assert said == ["Hi", "Hello there.", "Refund?"]


@pytest.mark.parametrize(
    "failure",
    [{"error": {"message": "no"}}, {"pieces": ["Hel", BREAK]}, {"finish_reason": "content_filter"}],
)
def test_chat_goes_on_after_a_failure(run, cli, server, model, failure):
    server.replies += [failure]
    result = cli("chat", "bot.yaml", *model, stdin="one\ntwo\n")
    assert (result.code, result.out.endswith("| pong\n")) == (1, True)
    assert "error[model-error]" in result.err
    assert [message["role"] for message in server.requests[-1]["messages"]] == ["system", "user"]
