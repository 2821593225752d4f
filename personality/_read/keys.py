"""The keys that are not fields, and where a stray key belongs."""

from collections.abc import Collection
from functools import cache

from .._model.fields import file_fields, leaves
from .._model.persona import Personality
from .._model.spelling import closest, squash, suggest
from .place import Place

EXTENDS = "extends"
REPLACE = "replace"
# The sections of the agent template. Any of them makes a file with no persona fields a config.
AGENT_KEYS = frozenset(
    {"agent", "llm", "tools", "skills", "memory", "schedules", "matrix", "agents", "ssh"}
    | {"security", "observability", "resilience", "storage"}
)
# How alike a key of the host's must be to one of ours before it is called a typo.
TYPO = 0.85


@cache
def persona_homes() -> dict[str, str]:
    """Every key of a persona, and the key that it goes under."""
    nested = {path[1]: path[0] for path in leaves(Personality) if len(path) > 1}
    return nested | dict.fromkeys([*file_fields(Personality), EXTENDS], "personality")


@cache
def _squashed_homes() -> dict[str, str]:
    return {squash(name): home for name, home in persona_homes().items()}


def home_of(key: object) -> str | None:
    return _squashed_homes().get(squash(key))


def help_for_unknown(key: str, names: Collection[str]) -> str:
    guess = closest(key, [*names, *persona_homes()])
    if guess is None or guess in names:
        return suggest(key, names)
    return f"did you mean `{guess}`, under `{home_of(guess)}`? Choices here: {', '.join(names)}"


def warn_if_misspelt(section: Place, child: Place, names: Collection[str]) -> None:
    key = str(child.path[-1])
    absent = [name for name in names if abs(len(name) - len(key)) < 2 and not section.find(name)]
    # `models` and `mode` are words of their own, not slips for `model`.
    absent = [name for name in absent if key not in (f"{name}s", "mode")]
    if absent and (guess := closest(key, absent, TYPO)):
        message = f"{child.label} is left to the runtime, but it looks like `{guess}`"
        child.warn("possible-typo", message, f"did you mean `{guess}`?", at_key=True)


def replacement(place: Place) -> Place | None:
    """The list in `{replace: [...]}`, which takes the place of an inherited one."""
    return place.keys.get(REPLACE) if len(place.keys) == 1 else None
