"""A persona, a parent and an agent's config, as each release stored them."""

import re
from collections.abc import Mapping
from pathlib import Path

import attrs
import pytest
from ruamel.yaml import YAML

from personality import __version__, load_agent, load_personality, parse_personality

from ..support import ROOT

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/config.yaml"))
# Other spellings that the files use, with the value that each stands for.
MEANS = {"colloquial": "coloquial", "bullet points": "bullet_points", "usted": "polite"}
FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def assert_arrives(node, value, source):
    """Each value below a YAML node is at the same place in `value`."""
    if isinstance(value, tuple):
        items = node.value[0][1].value if node.id == "mapping" else node.value
        items = [node] if node.id == "scalar" else items
        for item, read in zip(items, value[-len(items) :], strict=True):  # After the inherited.
            assert_arrives(item, read, source)
    elif attrs.has(type(value)) or isinstance(value, Mapping):
        for key, below in node.value:
            if (name := key.value.lower()) not in ("extends", "unset", "x-note"):
                read = value[key.value] if isinstance(value, Mapping) else getattr(value, name)
                assert_arrives(below, read, source)
    elif node.id == "mapping":  # Text in braces, such as `{name}`.
        assert value == source[node.start_mark.index : node.end_mark.index]
    elif isinstance(value, bool):
        assert value is FLAGS[node.value]
    else:
        assert str(value) == MEANS.get(node.value, node.value)


def test_every_release_has_its_files():
    releases = re.findall(r"(?m)^## (\S+)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"))
    assert [folder.name for folder in reversed(FOLDERS)] == releases
    assert releases[0] == __version__


@pytest.mark.parametrize(
    "key", ["goal", "gender", "enforce", "tact", "serious_when", "say_instead"]
)
def test_a_runtimes_own_key_still_loads_once_a_field_has_its_name(key):
    assert parse_personality(f"personality: {{role: tutor}}\n{key}: 3").role == "tutor"


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
@pytest.mark.parametrize("file", ["persona.yaml", "parent.yaml", "config.yaml"])
def test_it_opens_whole(folder, file):
    source = (folder / file).read_text(encoding="utf-8")
    node = YAML(pure=True).compose(source)
    if file == "config.yaml":
        value = load_agent(folder).config
    else:
        value = load_personality(folder / file)
        node = next((below for key, below in node.value if key.value == "personality"), node)
    assert_arrives(node, value, source)


@pytest.mark.parametrize(
    ("release", "field", "expected"),
    [
        ("0.1.0", "limitations", ("inherited", "Rule: l")),
        ("0.1.0", "expertise", ("e",)),
        ("0.2.0", "tone", None),
        ("0.3.0", "locked", ("policies", "communication.allowed_links")),
    ],
)
def test_a_config_still_inherits_replaces_and_unsets(release, field, expected):
    persona = load_agent(Path(__file__).parent / release).config.personality
    assert getattr(persona, field) == expected
