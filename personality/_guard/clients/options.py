"""`call_options`: what differs from one call of a held client to the next."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import Any

from ..._core.errors import expect
from ..._core.model.persona import Personality
from ..checking import context_texts

# Those of each open block, outermost first.
_BLOCKS: ContextVar[tuple[dict[str, Any], ...]] = ContextVar("call_options", default=())


def current_options() -> dict[str, Any]:
    return {name: value for block in _BLOCKS.get() for name, value in block.items()}


class _Block(AbstractContextManager[None]):
    """It keeps no state, so several threads and tasks may enter the same one."""

    def __init__(self, options: dict[str, Any]) -> None:
        self._options = options

    def __enter__(self) -> None:
        _BLOCKS.set((*_BLOCKS.get(), self._options))

    def __exit__(self, *error: object) -> None:
        # Generators may leave their blocks in any order, and in another task.
        blocks = _BLOCKS.get()
        for at in [n for n, block in enumerate(blocks) if block is self._options][-1:]:
            _BLOCKS.set(blocks[:at] + blocks[at + 1 :])


def call_options(
    *,
    personality: Personality | None = None,
    message: str | None = None,
    context: Iterable[str] | None = None,
    speaker: str | None = None,
    skip: bool | None = None,
) -> AbstractContextManager[None]:
    """Set options for the calls that held clients make in a `with` block, in this thread or task.

        with call_options(personality=tenant, message=typed):
            agent.run(...)

    `personality` takes the place of the one given to `hold`. `message`, `context` and `speaker` are
    as in `Turn`. With `skip`, calls pass untouched, as a router's or a summary's should. A block
    inside another keeps the options that it does not name.

    Returns a context manager. Raises `ConfigError` for a wrong argument.
    """
    options: dict[str, Any] = {} if context is None else {"context": context_texts(context)}
    for name, value, kind in (
        ("personality", personality, Personality),
        ("message", message, str),
        ("speaker", speaker, str),
        ("skip", skip, bool),
    ):
        if value is not None:
            expect(value, kind, name)
            options[name] = value
    return _Block(options)
