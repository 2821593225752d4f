import ast
import graphlib
import os
import re
import subprocess
import sys

import pytest

from .support import ROOT

PACKAGE = ROOT / "personality"
WINGS = ["_core", "_guard", "_tools", "__main__"]  # Each may import from those before it.
BY_NAME = "a module that is named at run time"
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): path
    for path in [*PACKAGE.glob("*.py"), *PACKAGE.glob("_*/**/*.py")]
    if path != PACKAGE / "__init__.py"
}


def imported_by(module):
    """The modules that one imports, inside functions too: ours by their dotted name in the package."""
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.removeprefix("personality.") for alias in node.names)
        elif isinstance(node, ast.Call) and re.search(
            "import_module|__import__", ast.unparse(node.func)
        ):
            yield BY_NAME
        elif isinstance(node, ast.ImportFrom):
            base = module.split(".")[: -node.level] if node.level else []
            source = ".".join([*base, node.module] if node.module else base)
            source = source.removeprefix("personality.")
            for alias in node.names:
                yield name if (name := f"{source}.{alias.name}") in MODULES else source


IMPORTS = {module: set(imported_by(module)) for module in MODULES}


def wing(module):
    return WINGS.index(module.split(".")[0])


def python(code, **environment):
    command = [sys.executable, "-X", "utf8", "-B", "-c", code]
    return subprocess.check_output(
        command, env=os.environ | environment, cwd=ROOT, encoding="utf-8"
    )


def test_imports_point_one_way():
    for module, imports in IMPORTS.items():
        above = [name for name in imports & MODULES.keys() if wing(name) > wing(module)]
        assert above == [], module


def test_no_wing_hides_an_import_behind_a_name():
    hidden = {BY_NAME, "personality", "importlib"}
    assert [module for module, imports in IMPORTS.items() if imports & hidden] == []


@pytest.mark.parametrize(
    "source",
    [
        "load_personality('examples/devops.yaml')",
        "load_personality('examples/clinic/house-rules.yaml')",
        "parse_personality('{role: Ayudas a la gente, enforce: {emoji: off}, only_known: prices, locked: emoji_style}')",
        "extend_personality(p.load_personality('examples/clinic/house-rules.yaml'), {'name': 'Ana'})",
    ],
)
def test_loading_and_rendering_run_only_the_core(source):
    code = (
        f"import sys, personality as p; p.build_personality_prompt(p.{source}); print(*sys.modules)"
    )
    ours = [name for name in python(code).split() if name.startswith("personality.")]
    assert {name.split(".")[1] for name in ours} == {"_core"}


def test_no_modules_form_a_cycle():
    assert set(graphlib.TopologicalSorter(IMPORTS).static_order()) >= set(MODULES)


@pytest.mark.parametrize(
    ("package", "folders"),
    [("cattrs", {"model"}), ("ruamel", {"yaml"}), ("jinja2", {"render", "overview"})],
)
def test_each_heavy_package_belongs_to_one_folder(package, folders):
    users = [m for m, imports in IMPORTS.items() if any(i.startswith(package) for i in imports)]
    assert {module.split(".")[1] for module in users} == folders


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("import personality._tools.pytest.plugin", []),
        ("from personality import Personality, build_reply", ["cattrs"]),
        (
            "import personality as p; p.build_personality_prompt(p.Personality(role='x'))",
            ["cattrs", "jinja2"],
        ),
        ("import personality as p; p.load_example('devops')", ["cattrs", "ruamel.yaml"]),
    ],
)
def test_heavy_packages_load_only_when_needed(code, expected):
    heavy = [
        "PIL",
        "cattrs",
        "cronsim",
        "emoji",
        "jinja2",
        "json5",
        "markdown_it",
        "ruamel.yaml",
        "text_to_num",
    ]
    loaded = python(f"{code}\nimport sys; print(*(m for m in {heavy} if m in sys.modules))")
    assert loaded.split() == expected


def test_loading_a_persona_leaves_out_the_agents_types():
    code = "import sys, personality as p; p.load_example('devops'); print(*sys.modules)"
    assert "personality._core.model.agent" not in python(code).split()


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
