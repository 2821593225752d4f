import json
import os
import re
from pathlib import Path

import attrs
import pytest

from personality import (
    build_personality_prompt,
    check,
    create_agent,
    discover_agents,
    load_agent,
    load_document,
    load_example,
    reload_agent,
)

from ...support import ROOT, errors, rules

posix = pytest.mark.skipif(os.name != "posix", reason="needs symlinks and pipes")
COMMENTS = re.findall("# .*", (ROOT / "templates/agent/config.yaml").read_text(encoding="utf-8"))


@pytest.fixture
def agent(write):
    write("house.yaml", "custom_directives: [Old rule.]")
    return create_agent("agents", "a", extends=["devops", "house.yaml"])


def checked(cli, *paths):
    return [found["rule"] for found in json.loads(cli("check", "--format", "json", *paths).out)]


@pytest.mark.parametrize("parent", ["devops", "tienda", "concierge"])
def test_a_linked_agent_is_its_parent_with_a_name(write, parent):
    agent, persona = create_agent(".", "a", extends=parent), load_example(parent)
    assert agent.config.personality == attrs.evolve(persona, name=persona.name or "a")
    assert agent.config.agent.name == (persona.name or "a")
    document = load_document("a/config.yaml")
    assert check(document) == ()
    assert all(comment in document.text for comment in COMMENTS)


def test_what_a_parent_states_later_reaches_the_agent(agent, write, cli):
    write("house.yaml", "custom_directives: [New rule.]\nbehavior: {ask_confirmation: true}")
    persona = reload_agent(agent).config.personality
    assert (persona.custom_directives[2:], persona.behavior.ask_confirmation) == (
        ("New rule.",),
        True,
    )
    assert (
        cli("new", "b", "--extends", "house.yaml").code == cli("check", "--strict", ".").code == 0
    )


def test_renaming_is_one_edit(write, cli):
    for how in ("--from", "--extends"):
        assert cli("new", how[2:], how, "tienda", "--name", "Luz").code == 0
        assert cli("set", f"agents/{how[2:]}", "agent.name", "Eva").code == 0
        prompt = load_agent(f"agents/{how[2:]}").system_prompt
        assert re.findall("Sofi|Luz|Eva", prompt) == ["Eva"]


def test_an_agent_lends_its_persona_but_not_its_name(agent, cli):
    assert cli("new", "c", "--from", "agents/a").code == 0
    persona = load_agent("agents/c").config.personality
    assert (persona.name, persona.role) == ("c", load_example("devops").role)


def test_an_unchanged_agent_is_the_same_object(agent, monkeypatch):
    names = ("agents/a/config.yaml", "house.yaml", "agents/a/prompts/system.md")
    assert agent.sources == tuple(Path(name).resolve() for name in names)
    assert agent.base_prompt == Path(names[2]).read_text(encoding="utf-8")
    monkeypatch.chdir("agents")
    assert reload_agent(agent) is agent


def test_an_edit_of_the_same_size_and_time_is_seen_and_a_broken_one_raises(agent, write):
    before = os.stat("house.yaml")
    write("house.yaml", "custom_directives: [New rule.]")
    os.utime("house.yaml", ns=(before.st_atime_ns, before.st_mtime_ns))
    fresh = reload_agent(agent)
    assert fresh.system_prompt == agent.system_prompt.replace("Old rule", "New rule")
    write("house.yaml", "tone: loud")
    assert rules(errors(reload_agent, fresh)) == ["invalid-choice"]


def test_a_base_prompt_that_goes_or_comes_is_seen(agent, write):
    os.remove("agents/a/prompts/system.md")
    bare = reload_agent(agent)
    assert bare.system_prompt == build_personality_prompt(agent.config.personality)
    write("agents/a/prompts/system.md", "Back.")
    assert reload_agent(bare).base_prompt == "Back."


@posix
def test_a_link_that_is_pointed_elsewhere_is_seen(agent, write):
    os.rename("house.yaml", "v1.yaml")
    os.symlink("v1.yaml", "house.yaml")
    agent = reload_agent(agent)
    os.remove("house.yaml")
    os.symlink(write("v2.yaml", "goal: new"), "house.yaml")
    assert reload_agent(agent).config.personality.goal == "new"


def break_link(write):
    os.symlink(write(".store/config.yaml", "personality: {tone: loud}").parent, "agents/b")


def break_pipe(write):
    os.mkdir("agents/b")
    os.mkfifo("agents/b/config.yaml")


@posix
@pytest.mark.parametrize(
    ("damage", "rule"),
    [
        (
            lambda write: write("agents/b/config.yaml", Path("agents/a/config.yaml").read_bytes()),
            "duplicate-id",
        ),
        (lambda write: write("agents/a/prompts/system.md", "niño".encode("cp1252")), "not-utf8"),
        (lambda write: write("agents/b/config.yaml", "role: bare"), "misplaced-key"),
        (break_link, "invalid-choice"),
        (break_pipe, "file-error"),
    ],
)
def test_check_finds_what_discovery_does(agent, write, cli, damage, rule):
    damage(write)
    assert rules(errors(discover_agents, "agents")) == [rule]
    assert rule in checked(cli, "agents")
    assert rule in checked(cli, ".")


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("config.yaml", "config.yml", "skipped-agent"),
        ("config.yaml", "config.yaml.txt", "skipped-agent"),
        ("prompts/system.md", "prompts/system.txt", "skipped-base-prompt"),
        ("prompts/system.md", "system.md", "skipped-base-prompt"),
        ("prompts", "prompt", "skipped-base-prompt"),
    ],
)
def test_nothing_vanishes_in_silence(agent, cli, caplog, old, new, rule):
    os.rename(f"agents/a/{old}", f"agents/a/{new}")
    discover_agents("agents")
    assert f"warning[{rule}]" in caplog.text
    assert set(checked(cli, "agents")) - {"no-files"} == {rule}


def test_an_unreadable_folder_is_reported(agent, cli, monkeypatch):
    def listdir(path, real=os.listdir):
        if Path(path).name == "locked":
            raise PermissionError(13, "Permission denied")
        return real(path)

    os.mkdir("agents/locked")
    monkeypatch.setattr(os, "listdir", listdir)
    assert checked(cli, "agents") == ["skipped-agent"]


def test_the_base_prompt_is_checked_with_its_lines(agent, write, cli):
    write("agents/a/prompts/system.md", "One.\nYou work at {company}.")
    assert (
        "system.md:2:13: warning[unfilled-placeholder]" in cli("check", "agents/a/config.yaml").out
    )


def test_a_file_that_is_extended_passes_alone(agent, write, cli):
    assert checked(cli, "house.yaml") == []
    assert "missing-role" in checked(cli, write("lone.yaml", "custom_directives: [A rule.]"))


def test_whose_files_are_checked(write, cli):
    write("personas/a.yaml", "color: azul")
    write("b.yaml", "nombre: Ana\npuesto: cajera\nestilo: seco")
    write("._b.yaml", b"\0\5\x16\xff")
    write("workflow.yaml", "name: CI\non: push\njobs: {}")
    write("tool/config.yaml", "name: x\ndescription: y")
    result = cli("check", ".", "--format", "json")
    assert {found["file"] for found in json.loads(result.out)} == {
        "b.yaml",
        os.path.join("personas", "a.yaml"),
    }
    assert re.findall(r"skipped (\S+):", result.err) == [
        "workflow.yaml",
        os.path.join("tool", "config.yaml"),
    ]


def test_children_are_looked_for_only_near_the_file(write, cli):
    write("house.yaml", "custom_directives: [A rule.]")
    write("far/away/bot.yaml", "extends: ../../house.yaml")
    assert "missing-role" in checked(cli, "house.yaml")
    write("agents/a/config.yaml", "personality: {extends: ../../house.yaml}")
    assert checked(cli, "house.yaml") == []
