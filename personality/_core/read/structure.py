"""From a file's outline to a frozen value, with every problem found in one pass."""

from collections.abc import Iterator
from itertools import filterfalse
from typing import Any

import attrs

from ..bundled import joined_by
from ..errors import ConfigError, Diagnostic, quoted
from ..model.conversion import convert, help_for_enforce
from ..model.fields import entry_type, file_fields, item_type, lookup
from ..model.variables import Enforcement
from ..translation import tr
from ..yaml.nodes import Mapping, Sequence
from .keys import key_findings
from .misread import misread_text
from .outline import Part, Place, is_text_in_disguise


def _lacks(place: Place, name: str) -> str:
    if place.key is None:
        return tr("an item of {key} has no `{name}`", key=place.label, name=name)
    return tr("{key} has no `{name}`", key=place.label, name=name)


def _must_be_a_section(place: Place) -> str:
    if not place.path:
        return tr("the file must be a section of keys")
    if place.key is None:
        return tr("an item of {key} must be a section of keys", key=place.label)
    return tr("{key} must be a section of keys", key=place.label)


def _takes_one_value(place: Place) -> str:
    is_list, key = isinstance(place.node, Sequence), place.label
    if place.key is None and is_list:
        return tr("an item of {key} takes one value, not a list", key=key)
    if place.key is None:
        return tr("an item of {key} takes one value, not a section", key=key)
    if is_list:
        return tr("{key} takes one value, not a list", key=key)
    return tr("{key} takes one value, not a section", key=key)


def _shape_of_section(part: Part) -> Iterator[Diagnostic]:
    place, fields = part.place, file_fields(part.kind)
    if isinstance(place.node, Mapping):
        yield from key_findings(place, part.kind)
        required = [name for name, field in fields.items() if field.default is attrs.NOTHING]
        for name in filterfalse(place.states, required):
            fix = tr("give each item {keys}", keys=joined_by([*map(quoted, required)], tr("and")))
            yield place.error("missing-key", _lacks(place, name), fix)
    elif not place.is_empty and part.ready_made is None:
        fix = tr(
            "put `key: value` lines under it, with a space after each colon. Keys: {keys}",
            keys=", ".join(fields),
        )
        yield place.error("wrong-type", _must_be_a_section(place), fix)


def _shape(part: Part) -> Iterator[Diagnostic]:
    place = part.place
    if attrs.has(part.kind):
        yield from _shape_of_section(part)
    elif entry_type(part.kind):
        if not place.is_empty and not isinstance(place.node, Mapping):
            fix = tr("put `name: value` lines under it, such as `company: Acme`")
            if part.kind is Enforcement:
                fix = help_for_enforce()
            yield place.error("wrong-type", _must_be_a_section(place), fix)
    elif item_type(part.kind):
        if place.keys and not part.parts:
            message = tr("{key} takes a list, not a section", key=place.label)
            yield place.error("wrong-type", message, tr("start each item with `- `"))
    elif place.is_tagged:
        message = tr("an unquoted value cannot start with `!`")
        fix = tr("put the whole value in quotes: '!like this'")
        yield place.error("needs-quotes", message, fix)
    elif isinstance(place.node, Mapping | Sequence) and not is_text_in_disguise(place):
        fix = tr("write one value; if this is text, put it in quotes")
        if place.path[-1:] == ("language",) and "variables" not in place.path:
            fix = tr("write the main language here, and list them all in `languages_supported`")
        yield place.error("wrong-type", _takes_one_value(place), fix)


def _convert_what_is_sound(data: Any, kind: Any) -> tuple[Any, list[Diagnostic]]:
    """The value without the parts that fail, so that the rules can still look at the rest."""
    try:
        return convert(data, kind), []
    except ConfigError as error:
        failures = list(error.diagnostics)
    if any(not found.path for found in failures):
        return None, failures
    for found in failures:
        parent, step = lookup(data, found.path[:-1]), found.path[-1]
        if isinstance(parent, dict):
            parent.pop(step, None)
        elif parent is not None:
            parent[step] = None  # The later items keep their indexes.
    return _convert_what_is_sound(data, kind)[0], failures


def structure(root: Part) -> tuple[Any, list[Diagnostic]]:
    """The value, None if nothing is left of it, and the findings."""
    value, failures = _convert_what_is_sound(root.data(), root.kind)
    # A missing key is told with the shape, which knows whether it was written but is wrong.
    failed = {found.path: found for found in failures if found.rule != "missing-key"}
    findings: list[Diagnostic] = []
    for path, part in root.walk():
        findings += [*_shape(part), *misread_text(part)]
        if found := failed.get(path):
            at_key = found.rule in ("unknown-key", "duplicate-key")
            findings.append(part.place.error(found.rule, found.message, found.help, at_key=at_key))
    return value, findings
