"""A folder with the house rules, and a subfolder for each client."""

import json

import pytest

from personality import load_personality


@pytest.fixture(params=["", "role: assistant", "name: Bot\nrole: assistant"], autouse=True)
def agency(request, write):
    write("ag/normas.yaml", f"language: en\nemoji_style: none\n{request.param}")
    write("ag/sol/bot.yaml", "extends: ../normas.yaml\nname: Luz\ntone: casual")
    write("ag/sol/casos.yaml", "- {message: Hi, good: Hello.}")
    write("ag/mar/bot.yaml", "extends: ../normas.yaml\nname: Ola")


def bots_in(result):
    return {bot["name"]: bot["replies"] for bot in json.loads(result.out)["bots"]}


def test_an_audit_scores_the_clients_and_not_their_parent(cli, write):
    write("log.csv", "agent,reply\nsol,Hi.\nLuz,Hello.\nmar,Hi.\n")
    assert bots_in(cli("audit", "ag", "log.csv", "--format", "json")) == {"mar": 1, "sol": 2}
    assert bots_in(cli("audit", "ag/sol", "log.csv", "--format", "json")) == {"sol": 2}


def test_a_client_may_have_several_bots(cli, write):
    write("ag/sol/voz.yaml", "extends: bot.yaml\nname: Voz")
    write("ag/mar/voz.yaml", "extends: ../normas.yaml\nname: Eco")
    names = ["mar/bot.yaml", "mar/voz.yaml", "sol/bot.yaml", "sol/voz.yaml"]
    write("log.csv", "")
    assert list(bots_in(cli("audit", "ag", "log.csv", "--format", "json"))) == names


@pytest.mark.parametrize("targets", ["ag", "ag/mar ag/sol/", "ag/mar/bot.yaml ag/sol/bot.yaml"])
def test_a_comparison_is_headed_by_the_clients(cli, targets):
    assert cli("compare", *targets.split()).out.split()[:2] == ["mar", "sol"]


@pytest.mark.parametrize(
    "command",
    [
        "preview {}",
        "test {} ag/sol/casos.yaml",
        "export {} --to card",
        "audit {} --reply a",
        "info {}",
    ],
)
def test_a_clients_folder_stands_for_its_file(cli, command):
    folder, file = (cli(*command.format(one).split()) for one in ("ag/sol", "ag/sol/bot.yaml"))
    assert (folder.code, folder.out, folder.err) == (0, file.out, file.err)
    assert "several bots" in cli(*command.format("ag").split()).err


@pytest.mark.parametrize("folder", ["ag/mar", "tienda"])
def test_set_edits_a_clients_file(cli, write, folder):
    write("tienda/bot.yaml", "tone: casual")  # A bundled persona has that name too.
    assert cli("set", folder, "tone", "formal").code == 0
    assert load_personality(f"{folder}/bot.yaml").tone == "formal"


def test_a_new_agent_copies_a_client(cli):
    assert cli("new", "copy", "--from", "ag/sol").code == 0
    assert load_personality("agents/copy/config.yaml").tone == "casual"
