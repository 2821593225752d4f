import shutil
import socket
import subprocess
import sys
import threading

import pytest

from personality import load_agent

from ..model_server import PATIENCE
from ..support import ROOT


def chat(url, agent, *messages):
    command = [sys.executable, "-X", "utf8", ROOT / "examples/chat.py", agent, "--base-url", url]
    return subprocess.check_output(command, input="\n".join(messages), encoding="utf-8")


@pytest.mark.parametrize(
    ("agent", "greeting", "unknown"),
    [
        ("assistant-bot", "¡Hola! Soy Alba.", "No conozco ese comando."),
        ("asistente-2", "[Centinela] Le atiende Centinela.", "[Centinela] Orden no reconocida."),
    ],
)
def test_an_agent_chats_with_its_system_prompt(server, golden_prompt, agent, greeting, unknown):
    output = chat(server.url, agent, "!help", "!info", "!nope", "uno", "dos")
    assert output.startswith(greeting)
    for expected in ("!quit", f"**ID**: {agent}", unknown, "pong"):
        assert expected in output
    loaded = load_agent(ROOT / "examples/agents" / agent)
    second = server.requests[-1]
    assert second["messages"][0] == {"role": "system", "content": loaded.system_prompt}
    *history, newest = (message["content"] for message in second["messages"][1:])
    assert [text.partition("\n\n")[0] for text in history[-2:]] == ["uno", "pong"]
    assert newest.startswith("dos\n\n")
    golden_prompt(loaded)


def test_a_sentence_is_printed_while_the_model_is_still_writing(server, write):
    write("agents/ops/config.yaml", "personality: {language: en, templates: {greeting: Hi.}}")
    was_read = threading.Event()

    def pieces():
        yield "Log in. Then go "
        yield "home." if was_read.wait(PATIENCE) else "nowhere."

    server.replies.append({"pieces": pieces()})
    command = [sys.executable, ROOT / "examples/chat.py", "--root", "agents"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*command, "--base-url", server.url], **pipes) as process:
        process.stdin.write("one\n")
        process.stdin.close()
        start = process.stdout.read(len("Hi.\n\nLog in."))
        was_read.set()
        assert start + process.stdout.read() == "Hi.\n\nLog in. Then go home.\n\n"


def test_a_rule_answers_first_and_a_down_server_gives_the_error_reply(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}/v1"
        output = chat(url, "asistente-2", "-----BEGIN PRIVATE KEY-----", "hola")
    assert "Ha pegado una clave privada" in output
    assert output.count("[Centinela] Operación fallida. Causa: APIConnectionError") == 1


def test_a_copied_folder_runs_and_prints_no_control_characters(server, tmp_path):
    folder = shutil.copytree(ROOT / "examples", tmp_path / "mine")
    server.replies.append("uno\x1b[2J dos\ud800")
    command = [sys.executable, "-X", "utf8", folder / "chat.py", "--base-url", server.url]
    command += ["--model", "other", "--root", folder / "agents"]
    output = subprocess.check_output(command, input="hola\n!quit\nadiós", encoding="utf-8")
    assert output.endswith("\n\nuno[2J dos\n\n")
    assert [request["model"] for request in server.requests] == ["other"]


def test_the_chat_ends_when_its_agent_is_disabled(server, write):
    write("agents/ops/config.yaml", "personality: {role: helper, language: en}")

    def disable(request):
        write("agents/ops/config.yaml", "agent: {enabled: false}\npersonality: {role: helper}")
        return "Goodbye."

    server.replies.append(disable)
    command = [
        sys.executable,
        ROOT / "examples/chat.py",
        "--root",
        "agents",
        "--base-url",
        server.url,
    ]
    result = subprocess.run(command, input="one\ntwo", capture_output=True, encoding="utf-8")
    assert (result.returncode, len(server.requests)) == (1, 1)
    assert result.stderr.endswith("ops has been disabled\n")
