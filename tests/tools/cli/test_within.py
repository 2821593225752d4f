"""`--within` sets the boundary of `extends`, wider or narrower, for every command that loads."""

import pytest

COMMANDS = [
    "preview {bot}",
    "preview {agent}",
    "check {bot}",
    "check --fix a",
    "check --fix {agent}",
    "set a/new.yaml extends ../house/rules.yaml",
    "compare {bot} devops",
    "compare a devops",
    "export {bot} --to card",
    "export {agent} --to card",
    "info {bot}",
    "info {agent}",
    "new one --from {bot}",
    "new one --extends {bot}",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_parent_in_a_sibling_folder_needs_a_wider_boundary(cli, write, command):
    write("house/rules.yaml", "extends: devops\n")
    write("a/bot.yaml", "extends: ../house/rules.yaml\nname: Ana\n")
    write("a/new.yaml", "role: a\n")
    write("b/config.yaml", "agent: {id: b}\npersonality: {extends: ../house/rules.yaml}\n")
    arguments = command.format(bot="a/bot.yaml", agent="b").split()
    for narrow in ([], ["--within", "a"]):
        refusal = cli(*arguments, *narrow)
        assert refusal.code == 1
        assert "outside-folder" in refusal.out + refusal.err
    assert cli(*arguments, "--within", ".").code == 0


def test_the_boundary_must_be_a_folder(cli):
    result = cli("preview", "devops", "--within", "nowhere")
    assert (result.code, "`nowhere` is not a folder" in result.err) == (2, True)
