import ast
import graphlib
import os
import subprocess
import sys

import pytest

from .support import ROOT

PACKAGE = ROOT / "personality"
# A module may import from its own folder and from those above it in this list.
LAYERS = [
    "_bundled",
    "_translation",
    "_errors",
    "_reply",
    "_model",
    "_rules",
    "_render",
    "_logs",
    "_holding",
    "_clients",
    "_yaml",
    "_read",
    "_check",
    "_disk",
    "_formats",
    "_cli",
    "_pytest",
    "__main__",
]
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path
    for path in [*PACKAGE.glob("*.py"), *PACKAGE.glob("_*/**/*.py")]
    if path.stem != "__init__"
}


def imported_by(module):
    """The modules that one imports, inside functions too: ours by their dotted name in the package."""
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = module.split(".")[: -node.level] if node.level else []
            source = ".".join([*base, node.module] if node.module else base)
            for alias in node.names:
                yield name if (name := f"{source}.{alias.name}") in MODULES else source


IMPORTS = {module: set(imported_by(module)) for module in MODULES}


def layer(module):
    return LAYERS.index(module.split(".")[0])


def python(code, **environment):
    command = [sys.executable, "-X", "utf8", "-B", "-c", code]
    return subprocess.check_output(command, env=os.environ | environment, encoding="utf-8")


def test_imports_point_one_way():
    for module, imports in IMPORTS.items():
        above = [name for name in imports & MODULES.keys() if layer(name) > layer(module)]
        assert above == [], module


def test_no_modules_form_a_cycle():
    assert set(graphlib.TopologicalSorter(IMPORTS).static_order()) >= set(MODULES)


@pytest.mark.parametrize(
    ("package", "folder"), [("cattrs", "_model"), ("ruamel", "_yaml"), ("jinja2", "_render")]
)
def test_each_heavy_package_belongs_to_one_folder(package, folder):
    users = [m for m, imports in IMPORTS.items() if any(i.startswith(package) for i in imports)]
    assert {module.split(".")[0] for module in users} == {folder}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("import personality._pytest.plugin", []),
        ("from personality import Personality, build_reply", ["cattrs"]),
        (
            "import personality as p; p.build_personality_prompt(p.Personality(role='x'))",
            ["cattrs", "jinja2"],
        ),
        ("import personality as p; p.load_example('devops')", ["cattrs", "ruamel.yaml"]),
    ],
)
def test_heavy_packages_load_only_when_needed(code, expected):
    heavy = ["PIL", "cattrs", "cronsim", "emoji", "jinja2", "json5", "markdown_it", "ruamel.yaml"]
    loaded = python(f"{code}\nimport sys; print(*(m for m in {heavy} if m in sys.modules))")
    assert loaded.split() == expected


def test_loading_a_persona_leaves_out_the_agents_types():
    code = "import sys, personality as p; p.load_example('devops'); print(*sys.modules)"
    assert "personality._model.agent" not in python(code).split()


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
