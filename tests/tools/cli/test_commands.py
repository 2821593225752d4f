import json
import os
import subprocess
import sys

import pytest

from personality import (
    __version__,
    build_personality_prompt,
    example_names,
    json_schema,
    load_example,
)
from personality._tools.cli.editing import set_field

from ...support import ROOT

COMMAND = [sys.executable, "-m", "personality"]


def test_preview_prints_the_prompt_and_nothing_else(cli):
    expected = build_personality_prompt(load_example("devops")) + "\n"
    for source in ("devops", ROOT / "examples/devops.yaml"):
        assert vars(cli("preview", source)) == {"code": 0, "out": expected, "err": ""}
    result = cli("preview", "devops", "--stats")
    assert result.out == expected
    assert result.err.split()[-3:] == ["total", str(len(expected.split())), str(len(expected) - 1)]


def test_preview_notes_the_spanish_default(cli):
    assert "Spanish default" in cli("preview", "-", stdin="role: a").err
    assert cli("preview", "-", "--locale", "en", stdin="role: a").err == ""
    in_english = "role: the person who helps you with your order and tells you where it is"
    assert cli("preview", "-", stdin=in_english).err == ""


def test_preview_with_fragments(cli, write):
    write("words/role.j2", "\ufeffSoy {{ role }}.\r\n")
    assert "\n\nSoy a.\n" in cli("preview", "-", "--fragments", "words", stdin="role: a").out
    assert cli("preview", "devops", "--fragments", ".").code == 1


def test_a_terminal_does_not_run_an_authors_control_codes(cli):
    persona = 'role: "a\\e[2J"'
    assert "\x1b" not in cli("preview", "-", stdin=persona, tty=True).out
    assert "a\x1b[2J" in cli("preview", "-", stdin=persona).out
    assert "\x1b" not in cli("check", "-", stdin='tone: "a\\e[2J"').out


def test_list_schema_version_and_usage(cli):
    assert tuple(line.split()[0] for line in cli("list").out.splitlines()) == example_names()
    assert json.loads(cli("schema").out) == json_schema()
    assert cli("--version").out == f"personality {__version__}\n"
    assert cli().code == cli("preview").code == 2
    assert "did you mean `devops`" in cli("preview", "devop").err


def test_the_bundled_files_are_clean(cli):
    result = cli("check", "--strict", ROOT / "examples", ROOT / "templates")
    assert (result.code, result.out) == (0, "")
    assert "skipped" not in result.err


def test_check_fails_on_warnings_only_when_strict(cli):
    assert cli("check", "-", stdin="role: a").code == 0
    assert cli("check", "--strict", "-", stdin="role: a").code == 1
    assert cli("check", "nope.yaml").code == cli("check", ".").code == 1


def test_check_searches_folders_for_our_files_only(cli, write):
    write("bots/a.yml", "personalty:\n  role: a")
    write("bots/rules.yaml", "custom_directives: [Be kind.]")
    write("bots/b.yaml", "extends: [devops, rules.yaml]")
    write("compose.yaml", "services: {}\n---\nroles: []")
    write(".hidden/c.yaml", "tone: loud")
    result = cli("check", ".", "--format", "json")
    assert {found["file"] for found in json.loads(result.out)} == {os.path.join("bots", "a.yml")}
    assert "1 unrelated YAML file skipped" in result.err


def test_a_terminal_gets_the_line_a_caret_and_colour(cli, monkeypatch):
    text = "extends: devops\nexpertise: [米, [a]]"
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[1;31merror[" in cli("check", "-", stdin=text, tty=True).out
    monkeypatch.setenv("NO_COLOR", "1")
    assert cli("check", "-", stdin=text, tty=True).out.splitlines()[1:3] == [
        "  2 | expertise: [米, [a]]",
        "    |                 ^",
    ]


def test_an_annotation_cannot_be_broken_out_of(cli, write):
    write("a,b.yaml", 'extends: devops\ntone: "50%\\n::error::x"')
    (line,) = cli("check", "--format", "github", "a,b.yaml").out.splitlines()
    assert line.startswith("::error file=a%2Cb.yaml,line=2,col=7,title=invalid-choice::`50%25\\n::")


@pytest.mark.parametrize(
    ("before", "key", "value", "after"),
    [
        ("Tone: direct # c\n", "personality.tone", "Casual", "Tone: casual # c\n"),
        ("personality:\n  role: a\n", "role", "no", 'personality:\n  role: "no"\n'),
        ("role: a\n", "behavior.proactive", "yes", "role: a\nbehavior:\n  proactive: true\n"),
        ("expertise: [a]\n", "expertise", "[b, 1.10]", 'expertise: [b, "1.10"]\n'),
        ("expertise: [a]\n", "expertise", "b, c", 'expertise: ["b, c"]\n'),
        ("expertise: [a]\n", "expertise.1", "[x]", 'expertise: [a, "[x]"]\n'),
        ("expertise: a\n", "expertise.1", "b", "expertise:\n  - a\n  - b\n"),
        ("expertise: [a]\n", "expertise", "[!] b", 'expertise: ["[!] b"]\n'),
        ("expertise: {replace: [a]}\n", "expertise", "b", "expertise: {replace: [b]}\n"),
        ("agent:\n  version: 1\n", "agent.version", "1.10", 'agent:\n  version: "1.10"\n'),
        (
            "agent: {}\n",
            "tools.web.enabled",
            "on",
            "agent: {}\ntools:\n  web:\n    enabled: true\n",
        ),
        ("agent: {}\nssh: {port: 1}\n", "ssh.port", "22", "agent: {}\nssh: {port: 22}\n"),
        ("agent: {}\nssh: {pin: 1}\n", "ssh.pin", "007", 'agent: {}\nssh: {pin: "007"}\n'),
        ("role: a\n", "humor", "subtle", "role: a\ncommunication:\n  humor: subtle\n"),
        ("role: a\n", "address", "usted", "role: a\ncommunication:\n  address: polite\n"),
        ("role: a\n", "variables.code", "007", 'role: a\nvariables:\n  code: "007"\n'),
        ("agent: {}\nssh: {x: true}\n", "ssh.x", "off", "agent: {}\nssh: {x: false}\n"),
        ("agent: {}\nssh: {x: yes}\n", "ssh.x", "no", "agent: {}\nssh: {x: false}\n"),
        ("agent: {}\nssh: {x: 0.7}\n", "ssh.x", "0.50", "agent: {}\nssh: {x: 0.5}\n"),
        ("agent: {}\nssh: {x: abc}\n", "ssh.x", "22", 'agent: {}\nssh: {x: "22"}\n'),
        ("agent: {}\nssh: {x: [a]}\n", "ssh.x", "b", "agent: {}\nssh: {x: [b]}\n"),
        (
            "agent: {}\nllm: {a: b}\n",
            "llm.temperature",
            "0.50",
            "agent: {}\nllm: {a: b, temperature: 0.5}\n",
        ),
        ("agent: {}\n", "timezone", "UTC", "agent: {}\ntimezone: UTC\n"),
        ("role: a\n", "expertise.0", "linux", "role: a\nexpertise:\n  - linux\n"),
        ("tone: loud\nrol: a\n", "tone", "direct", "tone: direct\nrol: a\n"),
    ],
)
def test_set_reads_the_value_by_the_fields_type(cli, write, before, key, value, after):
    path = write("a.yaml", before)
    assert cli("set", path, key, value, "--replace").code == 0
    assert path.read_text() == after
    assert cli("set", "-", key, value, "--replace", stdin=before).out == after


@pytest.mark.parametrize(
    ("key", "value", "says"),
    [
        ("tone", "loud", "not a tone"),
        ("custom_directives", "[Never refund over 1,000 euros]", "text-split"),
        ("variables", "{limit: 1,000}", "text-split"),
        ("rol", "a", "did you mean `role`"),
        ("communication", "formal", "section"),
        ("extends", "nope.yaml", "does not exist"),
        ("", "a", "not a key"),
    ],
)
def test_set_saves_no_error(cli, write, key, value, says):
    path = write("a.yaml", "personality:\n  role: a\n")
    result = cli("set", path, key, value)
    assert (result.code, path.read_text()) == (1, "personality:\n  role: a\n")
    assert says in result.err


def test_set_does_not_turn_a_bare_persona_into_an_empty_agent(cli):
    assert "bare persona" in cli("set", "-", "agent.name", "Ana", stdin="role: a").err


def test_new_then_check_info_and_preview(cli):
    assert cli("new", "ops", "--from", ROOT / "examples/team/billing.yaml").code == 0
    assert cli("check", "--strict", "agents").code == 0
    assert "**Role**: billing specialist" in cli("info", "ops").out
    assert "\n\nYour name is ops.\n" in cli("preview", "agents/ops").out
    assert "already exists" in cli("new", "ops").err


def test_a_new_agent_is_named_after_its_id(cli):
    cli("new", "clinica")
    assert cli("info", "clinica").out.startswith("## clinica\n")
    assert "\nTe llamas clinica.\n" in cli("preview", "agents/clinica").out


def test_info_takes_a_persona(cli, write):
    text = "name: Ana\nrole: tutor\nlanguage: en"
    for result in (cli("info", write("a.yaml", text)), cli("info", "-", stdin=text)):
        assert result.out.startswith("## Ana\n")
        assert "**Role**: tutor" in result.out
        assert "personality preview" in result.err
    assert load_example("devops").role in cli("info", "devops").out
    assert "misplaced-key" in cli("info", write("b/config.yaml", text)).err


def test_output_is_utf8_in_any_locale():
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"}
    assert "Cómo".encode() in subprocess.check_output(
        [*COMMAND, "preview", "devops"], env=environment
    )


def test_a_closed_pipe_gives_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*COMMAND, "schema"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert result.stderr == b""


@pytest.mark.parametrize(
    ("key", "value", "says"),
    [
        ("tnoe", "direct", "did you mean `tone`"),
        ("enabled", "no", "did you mean `agent.enabled`"),
        ("llm.tool_use.enabled", "maybe", "neither true nor false"),
        ("llm.temperature", "0,5", "decimals with a point"),
    ],
)
def test_set_refuses_a_slip_in_an_agent(cli, key, value, says):
    result = cli("set", "-", key, value, stdin="agent: {id: a}\nllm: {temperature: 1}\n")
    assert (result.code, result.out) == (1, "")
    assert says in result.err


def test_set_makes_its_edit_again_if_another_is_saved_first(cli, write, monkeypatch):
    path, others = write("a.yaml", "role: a\n"), ["role: b\n"]

    def late(*arguments):
        if others:
            path.write_text(others.pop())
        return set_field(*arguments)

    monkeypatch.setattr("personality._tools.cli.editing.set_field", late)
    assert cli("set", path, "tone", "direct").code == 0
    assert path.read_text() == "role: b\ntone: direct\n"


def test_export_names_what_only_the_guard_applies(cli, write):
    write("a.yaml", "role: r\ncommunication: {say_instead: {a: b}, serious_when: [evicted]}")
    assert "no place for: say_instead, serious_when" in cli("export", "a.yaml", "--to", "eliza").err


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("knowledge: precios.csv", "unread-file"),
        ("knowledge: ['Precios: ../datos/lista de precios.XLSX']", "unread-file"),
        ("backstory: C:\\Docs\\guía.docx", "unread-file"),
        ("knowledge: ['Menu: https://a.example/menu.pdf', a.example/menu.pdf]", ""),
        ("knowledge: [The settings of each service are in its config.yaml]", ""),
        ("policies: [{directive: Sign., require: [Team Sol], fallback: Team Sol}]", "always-required"),
        ("policies: [{directive: Sign., require: [Team Sol]}]\nenforce: {policy: retry}", ""),
        ("policies: [{directive: Help., when: [blood], require: [doctor]}]", ""),
        ("communication: {markup: Slack}", "docs/integrations.md"),
        ("communication: {markup: telegram}", "docs/integrations.md"),
        ("enforce: {to-long: off}", "did you mean `too-long`"),
    ],
)  # fmt: skip
def test_check_names_what_would_not_do_as_its_author_meant(cli, write, source, says):
    write("a.yaml", f"role: r\nlanguage: en\n{source}")
    out = cli("check", "a.yaml").out
    assert says in out if says else out.count("warning[") == out.count("missing-communication")
