"""The author's own text in a persona, and a cache that is bounded by it."""

from collections.abc import Callable, Iterator
from threading import Lock
from typing import Any, TypeVar, cast

from ..errors import KeyPath
from .fields import Closed, file_fields
from .persona import Personality
from .variables import ByLanguage, fill, refuse_growth

_CODES = ("language", "languages_supported", "locked")


def texts(value: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    """Every text that may hold a placeholder, with its path."""
    if type(value) is str:
        yield path, value
    elif isinstance(value, ByLanguage):
        yield from (((*path, language), text) for language, text in value.items())
    elif isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from texts(item, (*path, index))
    elif isinstance(value, Closed):
        section: type = type(value)
        for name in file_fields(section):
            if name not in _CODES and (field := getattr(value, name)):
                yield from texts(field, (*path, name))


def display_name(persona: Personality) -> str:
    """The name with its variables filled, on one line; empty if there is none."""
    return " ".join(fill(persona.name or "", persona.variables).split())


def placeholder_values(persona: Personality) -> dict[str, str]:
    """What fills the persona's own text. Raises if that would make it too large."""
    name = display_name(persona)
    values = {"name": name, **persona.variables} if name else dict(persona.variables)
    if values:
        refuse_growth((text for _, text in texts(persona)), values)
    return values


_Function = TypeVar("_Function", bound=Callable[..., Any])
_MAX_ENTRIES = 256
_MAX_CHARACTERS = 4 << 20


def _size(persona: Personality, result: object) -> int:
    others = (
        persona.language or "",
        *persona.languages_supported,
        str(persona.variables),
        str(result),
    )
    return sum(len(text) for _, text in texts(persona)) + sum(map(len, others))


def per_persona(function: _Function) -> _Function:
    """Keep the latest results, bounded in number and in text. The first argument is a persona."""
    entries: dict[tuple[Any, ...], tuple[Any, int]] = {}
    lock, held = Lock(), 0

    def cached(*arguments: Any) -> Any:
        nonlocal held
        if entry := entries.get(arguments):
            return entry[0]
        result = function(*arguments)
        size = _size(arguments[0], result)
        with lock:
            if arguments not in entries:
                entries[arguments] = result, size
                held += size
            while len(entries) > _MAX_ENTRIES or held > _MAX_CHARACTERS:
                held -= entries.pop(next(iter(entries)))[1]
        return result

    return cast(_Function, cached)
