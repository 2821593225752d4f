"""An edit given as words on a command line: typed by its field, and checked before it counts."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import attrs

from .._check.context import FileContext, read_context
from .._check.fixes import template_config
from .._check.rules import all_findings
from .._disk.documents import as_document
from .._errors import ConfigError, Diagnostic, problem, quoted
from .._model.fields import item_type
from .._read.misread import holds_several
from .._read.outline import REPLACE, Place, as_typed
from .._translation import tr
from .._yaml.editing.document import Document
from .._yaml.nodes import Mapping, Sequence
from .._yaml.parser import Parsed
from .typed_keys import Location, locate
from .typed_values import field_value, host_value


class Edit(NamedTuple):
    document: Document
    warnings: list[Diagnostic]  # Those that the edit brings.
    notes: list[str]  # What it did that the user may not expect.


def _usual_value(document: Document, at: Location) -> Any:
    """What a runtime's key holds, or else what the template has there."""
    old = document.get(at.path)
    return template_config().get(at.path) if old is None else old


def _value(document: Document, at: Location, text: str) -> Any:
    if at.kind is not None:
        return field_value(text, at.kind)
    return host_value(text, at.path, _usual_value(document, at))


def _items(at: Location) -> list[Any]:
    """What a list holds. The library's texts keep their spelling, so `1.10` is not `1.1`."""

    def value(item: Place) -> Any:
        return (as_typed(item) if item_type(at.kind) is str else None) or item.node.data()

    return [value(item) for item in at.place.items if not item.is_empty] if at.place else []


def _assigned(document: Document, at: Location, text: str) -> Document:
    if str(at.path[-1]).isdecimal() and isinstance(single := document.get(at.path[:-1]), str):
        document = document.with_value(at.path[:-1], [single])  # `expertise: linux` is a list too.
    return document.with_value(at.path, _value(document, at, text))


def _appended(document: Document, at: Location, text: str) -> Document:
    if not (item_type(at.kind) if at.kind else isinstance(_usual_value(document, at), list | None)):
        message = tr("{key} is not a list", key=quoted(at.path[-1]))
        raise problem("wrong-type", message, tr("leave out --append to replace its value"))
    given = _value(document, at, text)
    if given in (None, []):
        raise problem(
            "wrong-type", tr("there is nothing to append"), tr("give an item, or a list of them")
        )
    items = _items(at)
    for item in given if isinstance(given, list) else [given]:
        if item in items:
            continue
        items.append(item)
        if isinstance(written := document.get(at.path), list):
            document = document.with_value((*at.path, len(written)), item)
        else:
            document = document.with_value(at.path, items)
    return document


def _lost_items(key: str, count: int, *, is_emptied: bool) -> str:
    if is_emptied and count == 1:
        return tr("removed 1 item of {key}", key=key)
    if is_emptied:
        return tr("removed {count} items of {key}", count=count, key=key)
    if count == 1:
        return tr("replaced 1 item of {key}; to add to a list, use --append", key=key)
    return tr(
        "replaced {count} items of {key}; to add to a list, use --append", count=count, key=key
    )


def _losses(old: Location, new: Location) -> Iterator[str]:
    """What went when a whole list or section was set."""
    if not old.place:
        return
    key = quoted(next(step for step in reversed(old.path) if step != REPLACE))
    if item_type(old.kind) or isinstance(old.place.node, Sequence):
        kept = _items(new)
        if lost := [item for item in _items(old) if item not in kept]:
            yield _lost_items(key, len(lost), is_emptied=not kept)
            # In full, so that they can be put back. A runtime's values may be secrets.
            yield from (f"  - {item}" for item in lost if old.kind)
    elif isinstance(old.place.node, Mapping) and old.kind is not str:
        kept = [child.path[-1] for child in new.place.children] if new.place else []
        if lost := [at.path[-1] for at in old.place.children if at.path[-1] not in kept]:
            yield tr(
                "replaced all of {key}, which no longer has {keys}",
                key=key,
                keys=", ".join(map(quoted, lost)),
            )


def _new_warnings(before: FileContext, after: FileContext) -> list[Diagnostic]:
    """New errors raise. Old ones may stay, so that a file can be mended one key at a time."""
    old = {(found.rule, found.path, found.message) for found in all_findings(before)}
    new = [f for f in all_findings(after) if (f.rule, f.path, f.message) not in old]
    # The lines are those of a text that was never saved.
    errors = [attrs.evolve(f, line=None, column=None) for f in new if f.severity == "error"]
    if errors:
        raise ConfigError(errors)
    return new


def set_field(parsed: Parsed, key: str, text: str, append: bool = False) -> Edit:
    document, before = as_document(parsed), read_context(parsed)
    at = locate(before, key)
    edited = (_appended if append else _assigned)(document, at, text)
    after = read_context(edited._parsed)
    warnings = _new_warnings(before, after)
    if append:
        notes = (
            [tr("{key} has that already", key=quoted(at.path[-1]))] if edited == document else []
        )
    else:
        notes = list(_losses(at, locate(after, key)))
    is_one_item = item_type(at.kind) and not text.lstrip().startswith("[")
    if is_one_item and not warnings and holds_several(at.path, text, is_set_apart=False):
        notes.append(
            tr("{text} is saved as one item; for several, write '[a, b]'", text=quoted(text))
        )
    return Edit(edited, warnings, at.notes + notes)
