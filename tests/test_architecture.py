import ast
import os
import subprocess
import sys

import pytest

from .support import ROOT

PACKAGE = ROOT / "personality"
# A module may import from its own layer and from those above it in this list.
LAYERS = {
    "values": "_errors _spelling _paths _traits _fields _persona _agents.config",
    "prompt": "_bundled _languages _fragments _prompt _replies _agents.info",
    "yaml": "_yaml",
    "reading": "_reading _parsing _agents.reading _schema",
    "checks": "_rules _agents.conventions _check _setting",
    "disk": "_files _agents.loading _agents.scaffold _importers _golden",
    "entry points": "_cli _pytest_plugin __main__",
}


def layer(module):
    listed = (n for n, names in enumerate(LAYERS.values()) for name in names.split()
              if f"{module}.".startswith(f"{name}."))  # fmt: skip
    return next(listed, None)


def imports():
    for path in [*PACKAGE.glob("*.py"), *PACKAGE.glob("_*/*.py")]:
        parts = path.relative_to(PACKAGE).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if parts[-1] == "__init__" or not isinstance(node, ast.Import | ast.ImportFrom):
                continue
            base = parts[: -node.level] if getattr(node, "level", 0) else ()
            for alias in node.names:
                names = [*base, getattr(node, "module", None), alias.name]
                yield ".".join(parts), ".".join(filter(None, names))


def python(code, **environment):
    command = [sys.executable, "-X", "utf8", "-B", "-c", code]
    return subprocess.check_output(command, env=os.environ | environment, encoding="utf-8")


def test_imports_point_one_way():
    for module, imported in imports():
        assert layer(module) is not None, f"put {module} in a layer"
        assert (layer(imported) or 0) <= layer(module), f"{module} imports {imported}"


@pytest.mark.parametrize(
    ("package", "module"),
    [("ruamel", "_yaml.parser"), ("cattrs", "_reading.structure"), ("jinja2", "_fragments")],
)
def test_each_heavy_package_has_one_importer(package, module):
    assert {name for name, imported in imports() if imported.startswith(package)} == {module}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("import personality._pytest_plugin", []),
        ("from personality import Personality, build_reply", []),
        (
            "import personality as p; p.build_personality_prompt(p.Personality(role='x'))",
            ["jinja2"],
        ),
        ("import personality as p; p.load_example('devops')", ["cattrs", "ruamel.yaml"]),
    ],
)
def test_heavy_packages_load_only_when_needed(code, expected):
    heavy = ["PIL", "cattrs", "cronsim", "jinja2", "ruamel.yaml"]
    loaded = python(f"{code}\nimport sys; print(*(m for m in {heavy} if m in sys.modules))")
    assert loaded.split() == expected


def test_rendering_reads_its_fragments_once_and_does_nothing_else():
    code = """
import sys, attrs
from personality import build_personality_prompt as build, load_example
persona, events = load_example("coach"), []
sys.addaudithook(lambda event, arguments: events.append((event, arguments)))
build(persona)
opened = [arguments for event, arguments in events if event == "open"]
assert opened and all(("templates" in str(path) or ".py" in str(path)) and mode == "r" for path, mode, _ in opened), opened
assert not [event for event, _ in events if event.startswith(("socket", "subprocess"))]
events.clear()
build(attrs.evolve(persona, role="another"))
print([event for event, _ in events])
"""
    assert python(code) == "[]\n"


def test_prompts_do_not_depend_on_the_hash_seed():
    code = """
import personality as p
for name in p.example_names():
    print(p.build_personality_prompt(p.parse_personality(f"extends: [devops, {name}]")))
"""
    assert len({python(code, PYTHONHASHSEED=seed) for seed in ("0", "1", "42")}) == 1
