"""How the value classes describe themselves, and paths into them."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin

import attrs

from ..errors import KeyPath, expect
from .traits import Action
from .variables import ByLanguage, Enforcement, Replacements, Variables


class Closed:
    """Marks a section in which an unknown key is an error. In any other, it is the host's."""

    __slots__ = ()


class HostShaped:
    """Marks a section that a runtime may give another shape, so a misfit there only warns."""

    __slots__ = ()


@cache
def file_fields(cls: type) -> dict[str, "attrs.Attribute[Any]"]:
    """The fields of a value class that are keys in a file."""
    return {field.name: field for field in attrs.fields(cls) if "doc" in field.metadata}


def plain_type(annotation: Any) -> Any:
    """`X` for `X | None`."""
    return get_args(annotation)[0] if isinstance(annotation, UnionType) else annotation


def item_type(annotation: Any) -> Any:
    """`X` for `tuple[X, ...]`, and None for any other type."""
    return get_args(annotation)[0] if get_origin(annotation) is tuple else None


def is_choice(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, StrEnum)


def entry_type(annotation: Any) -> Any:
    """The type of a mapping's values, and None for any other type."""
    return {Variables: str, Replacements: str, ByLanguage: str, Enforcement: Action}.get(annotation)


def may_be_by_language(annotation: Any) -> bool:
    return ByLanguage in get_args(annotation)


def field_at(cls: Any, path: tuple[str, ...]) -> "attrs.Attribute[Any] | None":
    """The field at a path of field names below a class, if there is one."""
    field = file_fields(cls).get(path[0]) if attrs.has(cls) else None
    return field_at(plain_type(field.type), path[1:]) if field and path[1:] else field


def leaves(cls: type, path: tuple[str, ...] = ()) -> dict[tuple[str, ...], "attrs.Attribute[Any]"]:
    """Every field below a class that is not itself a section, by path."""
    found: dict[tuple[str, ...], attrs.Attribute[Any]] = {}
    for name, field in file_fields(cls).items():
        below, kind = (*path, name), plain_type(field.type)
        found |= leaves(kind, below) if attrs.has(kind) else {below: field}
    return found


@cache
def model_fields(cls: type) -> dict[tuple[str, ...], "attrs.Attribute[Any]"]:
    """The leaves that ask something of the model, as opposed to the runtime."""
    sections = file_fields(cls)
    return {
        path: field
        for path, field in leaves(cls).items()
        if field.metadata["for_model"] and sections[path[0]].metadata["for_model"]
    }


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
