import inspect
import os
import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

import personality
from docs.generate import pages
from personality import Personality
from personality._core.model.traits import RULE_IDS
from personality._core.render.fragments import SECTIONS
from personality._core.render.prompt import variables

from .support import ROOT, code_blocks

PAGES = ["README.md", *sorted(f"docs/{path.name}" for path in ROOT.glob("docs/*.md"))]


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def test_generated_pages_are_current():
    for page, text in pages().items():
        assert read(page) == text, "run `python -m docs.generate`"


def run_console(block, *, is_the_guide):
    """Each command must print what the page shows, or succeed if the page shows nothing.

    The guide's reader has set Spanish messages, and is shown all that a terminal would show.
    """
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
        result = subprocess.run(
            command,
            shell=True,
            env=os.environ | {"PATH": path, "PERSONALITY_LANG": "es" if is_the_guide else "en"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if is_the_guide else subprocess.PIPE,
            encoding="utf-8",
        )
        assert result.stdout == shown if shown else result.returncode == 0, (command, result.stderr)


RUNNABLE = [page for page in PAGES if re.search("```(python|console)", read(page))]


@pytest.mark.parametrize("page", [page for page in RUNNABLE if page != "docs/integrations.md"])
def test_the_examples_run(page, write, capsys):
    """A Python block prints exactly the text block that follows it, or nothing if none does."""
    namespace, blocks = {}, code_blocks(page)
    for (file, language, code), (_, next_language, shown) in pairwise([*blocks, ("", "", "")]):
        if file:
            write(file, code)
        elif language == "python":
            exec(code, namespace)
            assert capsys.readouterr().out == (shown if next_language == "text" else "")
        elif language == "console":
            run_console(code, is_the_guide=page == "docs/guia.md")


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]+)#?([^)]*)\)", read(page)):
        path = (ROOT / page).parent / target
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", read(path).lower())
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


def test_public_names_and_variables_are_documented():
    expected = {
        "docs/api.md": personality.__all__,
        "docs/reuse.md": [*SECTIONS, *variables(Personality(), "en")],
    }
    for page, names in expected.items():
        assert [name for name in names if not re.search(f"`{name}[`(.]", read(page))] == []


def test_every_rule_id_in_the_source_is_in_a_table():
    source = "".join(
        path.read_text(encoding="utf-8") for path in ROOT.glob("personality/_*/**/*.py")
    )
    where_ids_go = r"(?:\b(?:problem|error|warning|finding|_skipped|Rule)\(\s*(?:[\w.]+, )?|\b(?:rule|id) ?= ?)"
    ids = set(re.findall(where_ids_go + r'"([a-z0-9]+(?:-[a-z0-9]+)+)"', source))
    ids |= set(RULE_IDS)
    tables = "".join(map(read, PAGES))
    assert {"invalid-log", "too-long", "text-cut"} <= ids
    assert sorted(name for name in ids if f"\n| `{name}` |" not in tables) == []


@pytest.mark.parametrize(
    "name", [n for n in personality.__all__ if inspect.isfunction(getattr(personality, n))]
)
def test_help_names_every_option_the_result_and_the_errors(name):
    function = getattr(personality, name)
    parameters = inspect.signature(function).parameters.values()
    options = [p.name for p in parameters if p.kind is p.KEYWORD_ONLY]
    assert [option for option in options if f"`{option}`" not in function.__doc__] == []
    assert "Returns" in function.__doc__
    assert "Raises" in function.__doc__ or not parameters
