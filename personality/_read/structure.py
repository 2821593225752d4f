"""cattrs: strict hooks from places to frozen values. No other module imports it.

A hook reports what is wrong and gives None, "not stated", so one pass finds every problem and
leaves a value that the warnings can still be checked on.
"""

from functools import cache
from typing import Any, TypeVar

import attrs
from cattrs import BaseConverter

from .._errors import ConfigError, quoted
from .._model.fields import converter_for, file_fields, item_type, plain_type
from .._model.persona import Personality
from .._model.spelling import squash
from .._yaml.nodes import Mapping, Sequence
from .keys import EXTENDS, help_for_unknown, home_of, replacement, warn_if_misspelt
from .place import Place
from .text import as_typed, is_text_in_disguise, warn_if_cut, warn_if_run_on

_Value = TypeVar("_Value")


def _single(place: Place, kind: Any) -> Any:
    if plain_type(kind) is str:
        warn_if_cut(place)
    if (typed := as_typed(place)) is None or (typed == "" and plain_type(kind) is not str):
        return None
    try:
        return converter_for(kind)(typed)
    except ConfigError as error:
        for found in error.diagnostics:
            place.report(found.rule, found.message, found.help)
        return None


def _list(place: Place, kind: Any) -> tuple[Any, ...]:
    place = replacement(place) or place
    of_text = item_type(kind) is str
    # One item may stand without its dash, but not items under names of the author's own.
    is_item = (
        is_text_in_disguise(place)
        if of_text
        else any(map(place.find, file_fields(item_type(kind))))
    )
    if place.keys and not is_item:
        fix = "start each item with `- `"
        place.report("wrong-type", f"{place.label} takes a list, not a section", fix)
        return ()
    items = place.children if isinstance(place.node, Sequence) else [place]
    for item in items if of_text else []:
        warn_if_run_on(item, alone=item is place)
    values = (_CONVERTER.structure(item, item_type(kind)) for item in items)
    return tuple(value for value in values if value is not None)


@cache
def _by_squashed_name(cls: type) -> dict[str, "attrs.Attribute[Any]"]:
    return {squash(name): field for name, field in file_fields(cls).items()}


def _section(place: Place, cls: type) -> Any:
    if not isinstance(place.node, Mapping):
        if not place.is_empty:
            keys = ", ".join(file_fields(cls))
            fix = f"put `key: value` lines under it, with a space after each colon. Keys: {keys}"
            place.report("wrong-type", f"{place.label} must be a section of keys", fix)
        return None
    fields, values = _by_squashed_name(cls), {}
    for name, child in place.keys.items():
        if field := fields.get(name):
            values[field.name] = _CONVERTER.structure(child, plain_type(field.type))
        else:
            _unknown_key(place, child, cls)
    if len(place.keys) < len(place.children):
        _report_respelt_keys(place, place.node, cls)
    required = [field.name for field in fields.values() if field.default is attrs.NOTHING]
    for name in required:
        if not place.states(name):
            fix = f"give each item {' and '.join(map(quoted, required))}"
            place.report("missing-key", f"{place.label} has no `{name}`", fix)
    return None if any(values.get(name) is None for name in required) else cls(**values)


def _unknown_key(section: Place, child: Place, cls: type) -> None:
    key = str(child.path[-1])
    names = [*file_fields(cls), *([EXTENDS] if cls is Personality else [])]
    if cls.__module__ != Personality.__module__:  # Outside a persona, other keys are the host's.
        warn_if_misspelt(section, child, names)
    elif key.lower().startswith("x-") or (cls is Personality and squash(key) == EXTENDS):
        pass
    elif home := home_of(key):
        is_bare = home == "personality" and squash(child.path[0]) != home
        where = "at the top of the file" if is_bare else f"under `{home}`"
        full_key = key if home == "personality" else f"{home}.{key}"
        fix = f"move it there; its full key is {quoted(full_key)}"
        child.report("misplaced-key", f"{quoted(key)} belongs {where}", fix, at_key=True)
    elif key != "$schema" or section.path:
        # At the top of a file, the key may be a misspelt `personality`.
        fix = help_for_unknown(key, names if section.path else [*names, "personality"])
        child.report("unknown-key", f"unknown key {quoted(key)}", fix, at_key=True)


def _report_respelt_keys(place: Place, node: Mapping, cls: type) -> None:
    own = {key for key, _ in node.pairs}
    for child in place.children:
        name = squash(child.path[-1])
        later = place.keys[name]
        if later is not child and child.key in own and name in (*_by_squashed_name(cls), EXTENDS):
            message = f"duplicate key {later.label}: it is the same as {child.label} above"
            later.report("duplicate-key", message, "keep one of the two", at_key=True)


# cattrs' own hooks would split `linux` into letters and read `no` as true, so none is left in
# use: every type falls to one of these. The last one registered is tried first.
_CONVERTER = BaseConverter()
_CONVERTER.register_structure_hook_func(lambda kind: True, _single)
_CONVERTER.register_structure_hook_func(item_type, _list)
_CONVERTER.register_structure_hook_func(attrs.has, _section)
for _primitive in (str, int):  # These also catch `StrEnum` and `bool`.
    _CONVERTER.register_structure_hook(_primitive, _single)


def structure(place: Place, cls: type[_Value]) -> _Value | None:
    """The value at a place, without the parts that were reported; None if nothing is left."""
    return _CONVERTER.structure(place, cls)
