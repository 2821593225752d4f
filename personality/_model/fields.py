"""What a field accepts, decided by its type. Constructors and the loader share these rules."""

from collections.abc import Callable, Iterable, Mapping, Set
from enum import StrEnum
from functools import cache, partial
from types import UnionType
from typing import TYPE_CHECKING, Any, get_args, get_origin

import attrs

from .._errors import ConfigError, problem, quoted
from .spelling import FLAGS, squash, suggest


def doc(description: str) -> dict[str, str]:
    """Field metadata. The schema and the field reference read the description from here."""
    return {"doc": description}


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


def leaves(cls: type, path: tuple[str, ...] = ()) -> dict[tuple[str, ...], "attrs.Attribute[Any]"]:
    """Every field below a class that is not itself a section, by path."""
    found: dict[tuple[str, ...], attrs.Attribute[Any]] = {}
    for name, field in file_fields(cls).items():
        below, kind = (*path, name), plain_type(field.type)
        found |= leaves(kind, below) if attrs.has(kind) else {below: field}
    return found


def stated(value: Any) -> Any:
    """A value as plain data, without the fields that are not stated."""
    if attrs.has(type(value)):
        fields = {name: stated(getattr(value, name)) for name in file_fields(value.__class__)}
        return {name: data for name, data in fields.items() if data not in (None, [], {})}
    if isinstance(value, tuple):
        return [stated(item) for item in value]
    return value.value if isinstance(value, StrEnum) else value


def _text(value: object) -> str | None:
    if not isinstance(value, str):
        raise problem("wrong-type", f"expected text, found {type(value).__name__}")
    try:
        value.encode()
    except UnicodeEncodeError:
        message = "the text holds half of a character (a lone surrogate)"
        raise problem("invalid-character", message, "type the character itself") from None
    return str(value) if value.strip() else None


def _flag(value: object) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and (flag := FLAGS.get(value.strip().lower())) is not None:
        return flag
    message = f"{quoted(value)} is neither true nor false"
    raise problem("invalid-flag", message, suggest(value, ("true", "false")))


def _count(value: object) -> int:
    digits = str(value).strip()
    if digits.isdecimal() and len(digits) < 19:
        return int(digits)
    raise problem("wrong-type", "expected a whole number, 0 or more", "write digits, such as 20")


def _choice(choices: Mapping[str, StrEnum], noun: str, value: object) -> StrEnum:
    if isinstance(value, str) and (choice := choices.get(squash(value))):
        return choice
    names = [choice.value for choice in choices.values()]
    raise problem("invalid-choice", f"{quoted(value)} is not {noun}", suggest(value, names))


def _section(cls: type, value: object) -> object:
    if isinstance(value, cls):
        return value
    if not isinstance(value, Mapping):
        raise problem("wrong-type", f"expected {cls.__name__}, found {type(value).__name__}")
    names = attrs.fields_dict(cls)
    for key in value:
        if key not in names:
            raise problem("unknown-key", f"unknown key {quoted(key)}", suggest(key, names))
    for name, field in names.items():
        if field.default is attrs.NOTHING and name not in value:
            raise problem("missing-key", f"`{name}` is missing")
    return cls(**value)


def _items(convert: Callable[[object], object], value: object) -> tuple[object, ...]:
    if isinstance(value, Set):
        raise problem("wrong-type", "a set has no stable order", "pass a list or a tuple")
    several = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    items: Any = value if several else (value,)
    converted = (convert(item) for item in items if item is not None)
    return tuple(item for item in converted if item is not None)


@cache
def converter_for(annotation: Any) -> Callable[[object], Any]:
    """The strict converter of a type. It raises `ConfigError`, and gives None for blank text."""
    kind = plain_type(annotation)
    if item_type(kind):
        return partial(_items, converter_for(item_type(kind)))
    if is_choice(kind):
        noun = kind.__doc__.lower().rstrip(".") if kind.__doc__ else "a choice"
        return partial(_choice, {squash(choice): choice for choice in kind}, noun)
    if attrs.has(kind):
        return partial(_section, kind)
    return {str: _text, bool: _flag, int: _count}[kind]


def _convert(value: object, field: "attrs.Attribute[Any]") -> object:
    if value is field.default:
        return value
    kind: Any = field.type
    try:
        result = None if value is None else converter_for(kind)(value)
        if result is None and field.default is attrs.NOTHING:
            raise problem("missing-key", f"`{field.name}` is missing")
    except ConfigError as error:
        raise ConfigError(
            attrs.evolve(found, path=(field.name, *found.path)) for found in error.diagnostics
        ) from None
    return field.default if result is None else result


if TYPE_CHECKING:
    # Type checkers take a constructor's argument types from a plain converter function.
    def strict(value: Any) -> Any: ...
else:
    strict = attrs.Converter(_convert, takes_field=True)
