"""Paths into plain data: `"agent.id"` or `("schedules", 0, "name")`."""

from collections.abc import Iterable
from typing import Any

from .._errors import KeyPath, expect


class _DottedStep(str):
    """A step of dotted text, which unlike a tuple cannot tell the index 0 from the key "0"."""


def split(path: str | KeyPath) -> KeyPath:
    if isinstance(path, str):
        return tuple(map(_DottedStep, path.split("."))) if path else ()
    expect(path, Iterable, "path")
    return tuple(path)


def starts_list(step: str | int) -> bool:
    """Whether a missing parent of this step is a list, rather than a section."""
    return step == ("0" if isinstance(step, _DottedStep) else 0)


def key_in(container: object, step: str | int) -> Any:
    """The key or index that a step stands for. A dotted path spells its numbers as text."""
    if isinstance(container, dict) and step in container:
        return step
    if isinstance(step, str) and step.removeprefix("-").isdecimal() and len(step) < 19:
        number = int(step)
        if isinstance(container, list) or (isinstance(container, dict) and number in container):
            step = number
    if isinstance(container, list) and isinstance(step, int) and -len(container) <= step < 0:
        return step + len(container)
    return step


def holds(container: object, key: object) -> bool:
    if isinstance(container, list):
        return isinstance(key, int) and 0 <= key < len(container)
    return isinstance(container, dict) and key in container


def lookup(data: Any, path: str | KeyPath, default: Any = None) -> Any:
    for step in split(path):
        key = key_in(data, step)
        if not holds(data, key):
            return default
        data = data[key]
    return data
