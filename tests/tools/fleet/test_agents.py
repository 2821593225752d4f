import os
import re
from pathlib import Path

import attrs
import pytest
from hypothesis import given, settings

from personality import (
    AgentConfig,
    Document,
    Personality,
    build_personality_prompt,
    check,
    create_agent,
    discover_agents,
    example_names,
    load_agent,
    load_document,
    load_example,
    parse_agent_config,
)
from personality._core.model.fields import leaves

from ...support import ROOT, errors, personas, rules

TEMPLATE = load_document(ROOT / "templates/agent/config.yaml")


def test_defaults_and_typed_sections():
    config = parse_agent_config(
        "agent: {id: a, version: 1.10}\nskills:\n"
        "tools: {timeout: 3, web: {enabled: yes}, ssh: {enabled: no}}\n"
        "schedules:\n- {name: n, action: {kind: run_tool, target: web}}"
    )
    assert (config.agent.version, config.agent.enabled, config.agent.template) == (
        "1.10",
        True,
        False,
    )
    assert (config.skills.enabled, config.skills.path) == (False, "skills/")
    assert config.tools.shared_knowledge.db_path == "knowledges/data/knowledge.db"
    assert config.tools.enabled == ("web",)
    assert config.schedules[0].action.kind == "run_tool"
    assert config in {config}


def test_the_hosts_keys_are_no_error_and_not_lost():
    config = parse_agent_config(
        "agent: {id: a, owner: me}\nssh: {key: !env K, hosts: [ !h:s ]}\nrole: x"
    )
    config.get("ssh.hosts").clear()
    assert config.get("ssh") == {"key": "K", "hosts": ["!h:s"]}
    assert (config.get("agent.owner"), config.personality) == ("me", Personality())


@pytest.mark.parametrize("line", ["cron: */5 * * * *", "cron: @daily", "output_room: !room:server"])
def test_unquoted_schedule_values_say_to_quote(line):
    text = f"agent: {{id: a}}\nschedules:\n  - name: n\n    {line}\n"
    assert [(d.rule, d.line) for d in errors(parse_agent_config, text)] == [("needs-quotes", 4)]


@pytest.mark.parametrize(
    "section",
    ["tools: [a]", "tools: {a: {enabled: auto}}", "llm: m", "llm: {model: {a: b}}", "memory: true"],
)
def test_a_hosts_own_shape_only_warns(section):
    assert parse_agent_config(section) == AgentConfig()
    found = check(Document.parse(section))
    assert "unread-value" in rules(found)
    assert {d.severity for d in found} == {"warning"}


def test_a_bare_persona_is_not_silently_an_empty_agent():
    assert rules(errors(parse_agent_config, "role: a")) == ["misplaced-key"]


def test_the_template_covers_every_field_and_round_trips():
    absent = object()
    assert [path for path in leaves(AgentConfig) if TEMPLATE.get(path, absent) is absent] == []
    assert TEMPLATE.text.encode() == (ROOT / "templates/agent/config.yaml").read_bytes()
    edited = TEMPLATE.with_value("agent.id", "x").with_value("agent.id", "_template")
    assert edited.text == TEMPLATE.text
    config = parse_agent_config(TEMPLATE.text)
    assert (config.skills, config.tools) == (AgentConfig().skills, AgentConfig().tools)
    assert config.agent.template


def test_the_system_prompt_is_the_file_then_the_block(write):
    config = write("a/config.yaml", "personality: {role: r}")
    write("a/prompts/system.md", "\ufeffOne.\r\nTwo {x}.\r\n")
    agent = load_agent("a")
    assert agent.system_prompt.startswith("One.\nTwo {x}.\n\n## Tu personalidad\n\n**Rol**: r\n")
    assert (agent.config.agent.id, agent.config.agent.name) == ("a", "a")
    assert load_agent(config).system_prompt == agent.system_prompt


def test_loading_logs_recommendations_and_goes_on(write, caplog):
    write("a/config.yaml", "agent: {id: a}\nskills: {enabled: true}\nschedules: [{cron: x}]")
    assert load_agent("a").system_prompt == ""
    assert {record.name for record in caplog.records} == {"personality"}
    assert re.findall(r"warning\[(.*?)\]", caplog.text) == [
        *("missing-role", "missing-communication", "missing-skills-path", "missing-schedule-name")
    ]


def test_discovery_is_sorted_and_skips_templates_and_disabled_agents(write):
    for folder, fields in {"b": "", "a": "", "t": "template: true", "d": "enabled: no"}.items():
        write(f"{folder}/config.yaml", f"agent: {{{fields}}}")
    write(".draft/config.yaml", "agent: {id: hidden}")
    write("notes/readme.md", "")
    write("file.txt", "")
    assert [agent.config.agent.id for agent in discover_agents(".")] == ["a", "b"]
    assert rules(errors(discover_agents, "nowhere")) == ["file-error"]


def test_broken_agents_are_reported_together_or_one_by_one(write):
    write("a/config.yaml", "agent: {id: x}")
    write("b/config.yaml", "agent: {id: x}")
    write("c/config.yaml", "personality: {tone: loud, rol: a}")
    write("d/config.yaml", "agent: [a")
    write("e/config.yaml", "agent: {id: y}")
    expected = [["duplicate-id"], ["invalid-choice", "unknown-key"], ["invalid-yaml"]]
    assert rules(errors(discover_agents, ".")) == [rule for found in expected for rule in found]
    seen = []
    assert [a.config.agent.id for a in discover_agents(".", on_error=seen.append)] == ["x", "y"]
    assert [rules(error.diagnostics) for error in seen] == expected


@pytest.mark.parametrize("persona", [None, *example_names()])
def test_a_new_agent_is_clean_and_keeps_every_comment(tmp_path, persona):
    agent = create_agent(tmp_path / "agents", "ops", persona=persona, name='Ops: "#1"')
    document = load_document(agent.directory / "config.yaml")
    assert check(document) == ()
    assert all(comment in document.text for comment in re.findall("# .*", TEMPLATE.text))
    assert (agent.config.agent.id, agent.config.agent.name) == ("ops", 'Ops: "#1"')
    assert discover_agents(tmp_path / "agents") == (agent,)
    assert not persona or agent.system_prompt.endswith(
        build_personality_prompt(attrs.evolve(load_example(persona), name='Ops: "#1"'))
    )


@settings(max_examples=10)
@given(persona=personas)
def test_a_new_agent_has_all_that_its_persona_states(tmp_path_factory, persona):
    made = create_agent(tmp_path_factory.mktemp("root"), "a", persona=persona).config.personality
    for path in leaves(Personality):
        given_value, kept = persona, made
        for key in path:
            given_value, kept = getattr(given_value, key), getattr(kept, key)
        assert given_value in (None, (), kept) or path == ("name",)


def test_a_sparse_persona_gets_only_what_the_conventions_need(write):
    write("mine.yaml", "language: en\ntone: formal")
    agent = create_agent(".", "a", persona="mine.yaml")
    assert check(load_document("a/config.yaml")) == ()
    assert agent.system_prompt.startswith("You help whoever writes")
    assert attrs.evolve(agent.config.personality, behavior=None, communication=None) == Personality(
        name="a", role="general assistant", tone="formal", language="en", languages_supported=["en"]
    )


@pytest.mark.parametrize("agent_id", ["../x", "/tmp/x", "a/b", "a\\b", ".", "", "-a", "a\n", "C:x"])
def test_an_id_cannot_leave_the_root(tmp_path, agent_id):
    assert rules(errors(create_agent, tmp_path / "root", agent_id)) == ["invalid-id"]
    assert os.listdir(tmp_path) == []


def test_an_existing_folder_is_never_overwritten(tmp_path):
    (tmp_path / "a").mkdir()
    assert rules(errors(create_agent, tmp_path, "a")) == ["already-exists"]


def test_a_failure_leaves_nothing_behind(tmp_path, monkeypatch):
    def refuse(self, target):
        raise OSError(28, "No space left on device")

    assert rules(errors(create_agent, tmp_path, "a", persona="nobody")) == ["unknown-persona"]
    monkeypatch.setattr(Path, "rename", refuse)
    assert rules(errors(create_agent, tmp_path, "a")) == ["file-error"]
    assert os.listdir(tmp_path) == []
