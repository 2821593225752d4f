"""The `golden_prompt` fixture. Every pytest run imports this, however old, so it uses little."""

from __future__ import annotations

from collections.abc import Callable, Generator
from pathlib import Path

import pytest

_UPDATE = "--update-prompts"


@pytest.hookimpl(hookwrapper=True)
def pytest_load_initial_conftests(parser: pytest.Parser) -> Generator[None, None, None]:
    """Add the option after the project's conftests, unless one of them has it already."""
    yield
    try:
        is_free = _UPDATE in parser.parse_known_and_unknown_args([_UPDATE, "x"])[1]
    except pytest.UsageError:  # Theirs takes only certain values.
        is_free = False
    if is_free:
        summary = "write the files that `golden_prompt` compares with"
        parser.getgroup("personality").addoption(_UPDATE, action="store_true", help=summary)


@pytest.fixture(scope="session")
def _written_prompts() -> dict[Path, str]:
    return {}


@pytest.fixture
def golden_prompt(
    request: pytest.FixtureRequest, _written_prompts: dict[Path, str]
) -> Callable[..., None]:
    """`golden_prompt(persona_or_agent_or_text, name=None)` compares a prompt with its file.

    The file is `golden/<name>.md` beside the test, or `golden/<module>/<test>.md` with no name.
    With `all=True`, it holds what `personality preview --all` prints.
    """
    from . import golden

    module = Path(request.module.__file__)
    # Not the node's id, to which xdist adds the test's group.
    classes = [node.name for node in request.node.listchain() if isinstance(node, pytest.Class)]
    test = ".".join([*classes, *request.node.name.split("::")])
    unnamed = 0

    def compare(
        persona_or_agent_or_text: object, name: str | None = None, *, all: bool = False
    ) -> None:
        nonlocal unnamed
        __tracebackhide__ = True
        if name is None:
            unnamed += 1
            parts = [module.stem, test if unnamed == 1 else f"{test}.{unnamed}"]
        else:
            parts = name.removesuffix(".md").split("/")
        prompt = golden.prompt_of(persona_or_agent_or_text, with_everything=all)
        if not request.config.getoption(_UPDATE, default=False):
            if difference := golden.difference(golden.file_for(module.parent, parts), prompt):
                pytest.fail(difference)
            return
        path = golden.save(module.parent, parts, prompt)
        if _written_prompts.setdefault(path, prompt) != prompt:
            pytest.fail(f"two different prompts want {path}; give each its own name")

    return compare
