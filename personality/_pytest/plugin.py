"""The `golden_prompt` fixture. Every pytest run imports this module, so it imports little."""

from collections.abc import Callable
from pathlib import Path

import pytest

_WRITTEN = pytest.StashKey[dict[Path, str]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("personality").addoption(
        "--update-prompts",
        action="store_true",
        help="write the files that `golden_prompt` compares with",
    )


@pytest.fixture
def golden_prompt(request: pytest.FixtureRequest) -> Callable[..., None]:
    """`golden_prompt(persona_or_agent_or_text, name=None)` compares a prompt with its file.

    The file is `golden/<name>.md` beside the test, or `golden/<module>/<test>.md` with no name.
    """
    from . import golden

    test = ".".join(request.node.nodeid.split("::", 1)[-1].split("::"))
    unnamed = 0

    def compare(persona_or_agent_or_text: object, name: str | None = None) -> None:
        nonlocal unnamed
        __tracebackhide__ = True
        if name is None:
            unnamed += 1
            parts = [request.path.stem, test if unnamed == 1 else f"{test}.{unnamed}"]
        else:
            parts = name.removesuffix(".md").split("/")
        path = golden.file_for(request.path.parent, parts)
        prompt = golden.prompt_of(persona_or_agent_or_text)
        if request.config.getoption("--update-prompts"):
            if request.config.stash.setdefault(_WRITTEN, {}).setdefault(path, prompt) != prompt:
                pytest.fail(f"two different prompts want {path}; give each its own name")
            golden.save(path, prompt)
        elif difference := golden.difference(path, prompt):
            pytest.fail(difference)

    return compare
