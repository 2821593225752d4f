import os

import pytest

from personality import (
    check,
    create_agent,
    discover_agents,
    load_agent,
    load_document,
    load_personality,
    reload_agent,
)

from ...support import errors, rules

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs symlinks")


@pytest.fixture
def secret(write):
    write("tenant/base.yaml", "role: inside")
    return write("tenant-2/secret.yaml", "s3cr3t: s3cr3t")


@pytest.mark.parametrize(
    "parent", ["../tenant-2/secret.yaml", "{secret}", "link.yaml", "../absent.yaml"]
)
def test_a_parent_outside_is_refused_alike_whether_or_not_it_exists(write, secret, parent):
    os.symlink(secret, "tenant/link.yaml")
    path = write("tenant/a.yaml", f"\nextends: {parent.format(secret=secret)}")
    (found,) = errors(load_personality, path, within="tenant")
    assert (found.rule, found.line) == ("outside-folder", 2)
    assert "s3cr3t" not in str(found)


def test_files_inside_and_bundled_parents_load(write, secret):
    write("tenant/bots/a.yaml", "extends: [devops, ../base.yaml]")
    os.symlink("tenant", "alias")
    assert load_personality("tenant/bots/a.yaml", within="alias").role == "inside"
    assert rules(errors(load_personality, secret, within="tenant")) == ["outside-folder"]


def test_a_linked_base_prompt_or_folder_is_refused_on_reloading_too(write, secret):
    write("tenant/a/config.yaml", "agent: {id: a}")
    agent = load_agent("tenant/a", within="tenant")
    os.mkdir("tenant/a/prompts")
    os.symlink(secret, "tenant/a/prompts/system.md")
    os.symlink(write("other/config.yaml", "agent: {id: b}").parent, "tenant/b")
    assert rules(errors(reload_agent, agent)) == ["outside-folder"]
    assert rules(errors(discover_agents, "tenant", within="tenant")) == ["outside-folder"] * 2
    assert rules(errors(discover_agents, "tenant")) == ["outside-folder"]
    assert len(discover_agents("tenant", within=".")) == 2


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("live", "v{}"),
        ("live/a", "../v{}/a"),
        ("live/a/config.yaml", "../../v{}/a/config.yaml"),
        ("live/house.yaml", "../v{}/house.yaml"),
    ],
)
def test_a_link_that_is_pointed_elsewhere_inside_is_reloaded(write, link, target):
    for folder in ("v1", "v2", *(["live"] if link.endswith("house.yaml") else [])):
        write(f"{folder}/a/config.yaml", "personality: {extends: ../house.yaml}")
    for version in (1, 2):
        write(f"v{version}/house.yaml", f"role: r{version}")
    os.makedirs(os.path.dirname(link) or ".", exist_ok=True)
    os.symlink(target.format(1), link)
    agent = load_agent("live/a", within="live" if link == "live" else ".")
    os.remove(link)
    os.symlink(target.format(2), link)
    assert reload_agent(agent).config.personality.role == "r2"


@pytest.fixture
def clients(write):
    for name in ("house", "clients/shared", "clients/a/base", "clients/a/parts/one", "rules/legal"):
        write(f"{name}.yaml", "role: near")
    write("clients/b/bot.yaml", "knowledge: [s3cr3t]")
    write("clients/index.yaml", "extends: b/bot.yaml")
    write(".env", "KEY=s3cr3t")
    os.symlink("../b/bot.yaml", "clients/a/link.yaml")
    os.symlink("../b", "clients/a/folder")
    os.symlink("b/bot.yaml", "clients/link.yaml")


@pytest.mark.parametrize(
    "parent",
    ["base.yaml", "parts/one.yaml", "../shared.yaml", "../../house.yaml", "../a/base.yaml"],
)
def test_by_default_a_parent_is_beside_below_or_directly_above(write, clients, parent):
    assert load_personality(write("clients/a/bot.yaml", f"extends: {parent}")).role == "near"


@pytest.mark.parametrize(
    "parent",
    [
        *("../b/bot.yaml", "..\\b\\bot.yaml", "../b/absent.yaml", "../../rules/legal.yaml"),
        *("link.yaml", "folder/bot.yaml", "../link.yaml", "../index.yaml", "../../.env"),
    ],
)
def test_by_default_any_other_is_refused_however_it_is_loaded(write, clients, parent):
    path = write("clients/a/config.yaml", f"personality: {{extends: '{parent}'}}")
    checked = [found for found in check(load_document(path)) if found.severity == "error"]
    for (found,) in (errors(load_personality, path), errors(load_agent, "clients/a"), checked):
        assert (found.rule, found.line) == ("outside-folder", 1)
        assert "`within=`" in found.help
        assert "`--within`" in found.help
        assert "s3cr3t" not in str(found)


def test_a_file_above_a_client_does_not_widen_that_clients_reach(write, clients):
    write("clients/a/bot.yaml", "extends: ../index.yaml")
    wrapper = write("all.yaml", "extends: clients/a/bot.yaml")
    assert rules(errors(load_personality, wrapper)) == ["outside-folder"]


def test_within_replaces_the_default_be_it_wider_or_narrower(write, clients):
    path = write("clients/a/bot.yaml", "extends: ../../rules/legal.yaml")
    assert load_personality(path, within=".").role == "near"
    assert "outside-folder" not in rules(check(load_document(path, within=".")))
    path = write("clients/a/bot.yaml", "extends: ../../house.yaml")
    assert rules(errors(load_personality, path, within="clients")) == ["outside-folder"]


def test_an_agent_that_could_not_reach_its_parent_is_not_created(clients):
    for parent in ("rules/legal.yaml", "clients/index.yaml"):
        assert rules(errors(create_agent, "clients", "c", extends=parent)) == ["outside-folder"]
        assert not os.path.exists("clients/c")
    agent = create_agent("clients", "c", extends="rules/legal.yaml", within=".")
    assert agent.config.personality.role == "near"
