"""cattrs: plain data to values and back. Constructors and the loader share this one converter.

cattrs' own hooks would split `linux` into letters and read `no` as true, so each type has ours.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from enum import Enum, StrEnum
from functools import cache
from typing import Any

import attrs
import cattrs
from cattrs.cols import list_structure_factory
from cattrs.gen import make_dict_unstructure_fn

from ..bundled import locales
from ..errors import ConfigError, Diagnostic, KeyPath, problem, quoted
from ..text.web_address import allows_none, is_entry
from ..translation import tr
from .fields import file_fields, item_type
from .spelling import FLAGS, LANGUAGE_CODE, codes_by_name, guess, same, squash, suggest, unaccented
from .traits import (
    RULE_IDS,
    Action,
    Formality,
    Humor,
    Markup,
    PersonalityType,
    Tone,
    not_a_choice,
    spellings,
)
from .variables import ByLanguage, Enforcement, FrozenDict, Replacements, Variables

_Hook = Callable[[Any, Any], Any]
_CONVERTER = cattrs.Converter(unstruct_collection_overrides={tuple: list})


def _text(value: object, _: Any) -> str | None:
    if not isinstance(value, str):
        raise problem("wrong-type", tr("expected text, found {found}", found=type(value).__name__))
    try:
        value.encode()
    except UnicodeEncodeError:
        message = tr("the text holds half of a character (a lone surrogate)")
        raise problem("invalid-character", message, tr("type the character itself")) from None
    # Not `str(value)`, which for a member of the caller's enum is the member's name.
    return str.__str__(value) if value.strip() else None


def _flag(value: object, _: Any) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and (flag := FLAGS.get(value.strip().lower())) is not None:
        return flag
    message = tr("{value} is neither true nor false", value=quoted(value))
    raise problem("invalid-flag", message, suggest(value, ("true", "false")))


def _count(value: object, _: Any) -> int:
    digits = str(value.value if isinstance(value, Enum) else value).strip()
    if digits.isdecimal() and len(digits) < 19:
        return int(digits)
    raise problem(
        "wrong-type", tr("expected a whole number, 0 or more"), tr("write digits, such as 20")
    )


@cache
def _spellings(kind: type[StrEnum]) -> dict[str, StrEnum]:
    return {squash(word): choice for word, choice in spellings(kind).items()}


def _choice(value: object, kind: type[StrEnum]) -> StrEnum:
    word = unicodedata.normalize("NFC", str.__str__(value)) if isinstance(value, str) else ""
    if choice := _spellings(kind).get(squash(word)):
        return choice
    names = [choice.value for choice in kind]
    fix = suggest(value, names)
    if kind in (Tone, Formality, Humor, PersonalityType) and not guess(value, names):
        fix += "; " + tr("free words go in `communication.traits`")
    if kind is Markup and re.search("slack|telegram|mrkdwn|markdownv2", squash(word)):
        fix = tr(
            "write `markdown`, and have your program convert each reply:"
            " docs/integrations.md has the recipe for Slack and Telegram"
        )
    raise problem("invalid-choice", not_a_choice(kind, quoted(value)), fix)


def _variable_text(value: object) -> str:
    """Unlike other text it may be empty. A number, date or flag is spelt as in a file."""
    if isinstance(value, str):
        return _text(value, str) or str.__str__(value)
    from datetime import date, time  # Most variables are text, and need neither.
    from numbers import Number

    if isinstance(value, bool):
        return str(value).lower()
    # NaN, which is not equal to itself, is how a table marks a blank cell.
    if isinstance(value, Number | date | time) and value == value:
        return str(value.value if isinstance(value, Enum) else value)
    found = value if isinstance(value, Number) else type(value).__name__
    raise problem("wrong-type", tr("expected text, a number or a date, found {found}", found=found))


def help_for_enforce() -> str:
    return tr("put `rule: action` lines under it, such as `too-long: report`")


def _variable_name(name: object) -> str:
    if isinstance(name, str) and re.fullmatch(r"\w+", name):
        return str.__str__(name)
    message = tr("{name} cannot be a variable's name", name=quoted(name))
    raise problem("invalid-name", message, tr("use letters, digits and `_`, such as `shop_name`"))


def _rule_id(name: object) -> str:
    if known := same(name, RULE_IDS):
        return known
    message = tr("no rule is called {name}", name=quoted(name))
    raise problem("unknown-key", message, suggest(name, RULE_IDS))


def _replaced(phrase: object) -> str:
    if isinstance(phrase, str) and phrase.strip():
        return phrase.strip()
    fix = tr("write the word to replace, such as `bicycle: bike`")
    raise problem("invalid-name", tr("{name} cannot be replaced", name=quoted(phrase)), fix)


def _language(name: object) -> str:
    if isinstance(name, str) and (
        LANGUAGE_CODE.fullmatch(name) or unaccented(name) in codes_by_name(*locales())
    ):
        return str.__str__(name)
    fix = tr("write a code such as `en` or `es-MX`; if this is one text, put it in quotes")
    raise problem("invalid-name", tr("{name} is not a language", name=quoted(name)), fix)


def _action(value: object) -> StrEnum | None:
    return None if value == "" else _choice("false" if value is False else value, Action)


def _entries(
    given: object, read_name: Callable[[object], str], read_value: Callable[[object], str | None]
) -> dict[str, str]:
    """A mapping whose keys are not fields. An entry that is None counts as left out."""
    if not isinstance(given, Mapping):
        message = tr("expected names with values, found {found}", found=type(given).__name__)
        raise problem("wrong-type", message)
    entries = {}
    failures: list[Diagnostic] = []
    for typed, value in given.items():
        try:
            if (name := read_name(typed)) in entries:
                message = tr("{name} is given twice", name=quoted(name))
                raise problem("duplicate-key", message, tr("keep only one"))
            if value is not None and (entry := read_value(value)) is not None:
                entries[name] = entry
        except ConfigError as error:
            failures += _findings(error, (typed,))
    if failures:
        raise ConfigError(failures)
    return entries


def _variables(given: object, _: Any) -> Variables:
    return Variables(_entries(given, _variable_name, _variable_text))


def _enforcement(given: object, _: Any) -> Enforcement:
    return Enforcement(_entries(given, _rule_id, _action))


def _replacements(given: object, _: Any) -> Replacements:
    return Replacements(_entries(given, _replaced, _variable_text))


def _text_by_language(given: object, _: Any) -> str | ByLanguage | None:
    if not isinstance(given, Mapping):
        return _text(given, str)
    return ByLanguage(_entries(given, _language, lambda text: _text(text, str))) or None


def _list_hook(kind: Any) -> _Hook:
    """A lone item is a list of one, and blank items are left out."""
    with_blanks: Any = list[item_type(kind) | None]  # type: ignore[misc]
    structure_items = list_structure_factory(with_blanks, _CONVERTER)

    def hook(value: Any, _: Any) -> tuple[object, ...]:
        if isinstance(value, Set):
            raise problem(
                "wrong-type", tr("a set has no stable order"), tr("pass a list or a tuple")
            )
        several = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
        items = structure_items(list(value) if several else [value], with_blanks)
        return tuple(item for item in items if item is not None)

    return hook


def _arguments(given: Mapping[Any, object], cls: type) -> dict[str, object]:
    """A section's values, converted. A key that is None counts as left out.

    cattrs could compile this for each class, which takes longer than reading a whole file.
    """
    fields, arguments = attrs.fields_dict(cls), {}
    failures = [
        Diagnostic(
            rule="unknown-key",
            message=tr("unknown key {key}", key=quoted(key)),
            help=suggest(key, file_fields(cls)),
        )
        for key in sorted(given.keys() - fields.keys(), key=str)
    ]
    for name, field in fields.items():
        if given.get(name) is not None:
            try:
                arguments[field.alias or name] = convert(given[name], field.type)
            except ConfigError as error:
                failures += _findings(error, (name,))
        elif field.default is attrs.NOTHING:
            message = tr("`{name}` is missing", name=name)
            failures.append(Diagnostic(rule="missing-key", message=message))
    if failures:
        raise ConfigError(failures)
    return arguments


def _section(value: object, cls: type) -> object:
    if isinstance(value, cls):
        return value
    if not isinstance(value, Mapping):
        found = type(value).__name__
        message = tr("expected {expected}, found {found}", expected=cls.__name__, found=found)
        raise problem("wrong-type", message)
    return cls(**_arguments(value, cls))


def _section_unstructure_hook(cls: type) -> Callable[[Any], Any]:
    unstructure: Any = make_dict_unstructure_fn(cls, _CONVERTER, _cattrs_omit_if_default=True)

    def hook(value: Any) -> dict[str, Any]:
        data = unstructure(value)  # It puts required fields first; a file has them as declared.
        return {name: data[name] for name in file_fields(cls) if name in data}

    return hook


_CONVERTER.register_structure_hook(str, _text)
_CONVERTER.register_structure_hook(bool, _flag)
_CONVERTER.register_structure_hook(int, _count)
_CONVERTER.register_structure_hook(StrEnum, _choice)
_CONVERTER.register_structure_hook(Variables, _variables)
_CONVERTER.register_structure_hook(Replacements, _replacements)
_CONVERTER.register_structure_hook(Enforcement, _enforcement)
_CONVERTER.register_structure_hook(str | ByLanguage | None, _text_by_language)
_CONVERTER.register_structure_hook_factory(item_type, _list_hook)
_CONVERTER.register_structure_hook_func(attrs.has, _section)
_CONVERTER.register_unstructure_hook(StrEnum, str)
_CONVERTER.register_unstructure_hook(
    FrozenDict, lambda entries: {name: str(value) for name, value in entries.items()}
)
_CONVERTER.register_unstructure_hook_factory(attrs.has, _section_unstructure_hook)


def _findings(error: Exception, path: KeyPath) -> Iterator[Diagnostic]:
    """The failures that cattrs collected, each with the path of its value."""
    if isinstance(error, ConfigError):
        yield from (attrs.evolve(found, path=(*path, *found.path)) for found in error.diagnostics)
    elif isinstance(error, cattrs.IterableValidationError):
        for cause, item in error.group_exceptions()[0]:
            yield from _findings(cause, (*path, item.index))
    else:
        raise error


def convert(data: object, kind: Any) -> Any:
    """Plain data as a value of a type; None if it is blank. One error holds every failure."""
    try:
        return None if data is None else _CONVERTER.structure(data, kind)
    except cattrs.BaseValidationError as error:
        raise ConfigError(_findings(error, ())) from None


def stated(value: object) -> Any:
    """A value as plain data, without the fields that are not stated."""
    return _CONVERTER.unstructure(value)


def _convert_argument(value: object, field: "attrs.Attribute[Any]") -> object:
    if value is field.default:
        return value
    try:
        result = convert(value, field.type)
        if result is None and field.default is attrs.NOTHING:
            raise problem("missing-key", tr("`{name}` is missing", name=field.name))
    except ConfigError as error:
        # A constructor names keys only: its lists may be any iterable, which has no indexes.
        raise ConfigError(
            attrs.evolve(found, path=(field.name, *(s for s in found.path if isinstance(s, str))))
            for found in error.diagnostics
        ) from None
    return field.default if result is None else result


def at_least_one(_: object, field: "attrs.Attribute[Any]", value: int | None) -> None:
    if value == 0:
        message = tr("no reply fits in a limit of 0")
        fix = tr("write a larger number, or leave it out")
        found = Diagnostic(rule="wrong-type", message=message, help=fix, path=(field.name,))
        raise ConfigError([found])


def web_addresses(_: object, field: "attrs.Attribute[Any]", entries: tuple[str, ...]) -> None:
    """An entry with a placeholder is left until its variable is known."""
    failures = [
        Diagnostic(
            rule="invalid-link",
            message=tr("{entry} is not a domain or a URL", entry=quoted(entry)),
            help=tr(
                "give each its own item, such as `acme.com` or `acme.com/help`; or only `none`"
            ),
            path=(field.name, index),
        )
        for index, entry in enumerate(entries)
        if "{" not in entry and not is_entry(entry) and not allows_none(entries)
    ]
    if failures:
        raise ConfigError(failures)


_STRICT: Any = attrs.Converter(_convert_argument, takes_field=True)


def doc(description: str, *, default: object = None, for_model: bool = True, **options: Any) -> Any:
    """Declare a field that is a key in a file. `options` are those of `attrs.field`.

    The loader, the schema, the docs' tables, fragments and the client's page all follow from it.
    Without `for_model` it is for the runtime, and stays out of the prompt and the page.
    """
    metadata = {"doc": description, "for_model": for_model}
    return attrs.field(default=default, converter=_STRICT, metadata=metadata, **options)
