import re
import shlex
from pathlib import Path

import pytest

from personality import load_personality
from personality._core.bundled import locales


@pytest.mark.parametrize("language", [*locales(), "es-AR", "pt-PT"])
def test_the_starter_is_clean_and_its_commands_work(cli, language):
    result = cli("init", "my bots/new.yaml", "--language", language)
    text = Path("my bots/new.yaml").read_text(encoding="utf-8")
    assert 22 <= text.count("\n") <= 28
    assert load_personality("my bots/new.yaml").language == language
    assert cli("check", "--strict", "my bots/new.yaml").code == 0
    assert cli(*shlex.split(result.out.partition("run: personality ")[2])).code == 0
    check, audit, preview = (
        cli(command, "my bots/new.yaml", *shlex.split(rest))
        for command, rest in re.findall(r"personality (\w+) [A-Z]+(.*)", text)
    )
    assert (check.code, audit.code, preview.code) == (0, 1, 0)
    assert ". policy: " in audit.out


def test_it_never_overwrites(cli, write):
    mine = write("bot.yaml", "role: mine")
    result = cli("init", "bot.yaml")
    assert (result.code, mine.read_text()) == (1, "role: mine")
    assert "already-exists" in result.err


def test_a_language_with_no_starter_names_those_with_one(cli):
    assert ", ".join(locales()) in cli("init", "bot.yaml", "--language", "it").err
    assert not Path("bot.yaml").exists()
