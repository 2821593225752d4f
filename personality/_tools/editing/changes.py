"""Setting a value or appending to a list, with what that would remove or break."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import attrs

from ..._core.disk.documents import as_document
from ..._core.errors import Diagnostic, problem, quoted, raise_errors
from ..._core.model.fields import item_type
from ..._core.model.variables import Replacements
from ..._core.read.misread import holds_several
from ..._core.read.outline import REPLACE, Place, as_typed, is_text_in_disguise, replacement
from ..._core.translation import tr
from ..._core.yaml.editing.document import Document
from ..._core.yaml.nodes import Mapping, Sequence
from ..._core.yaml.parser import Parsed
from ..check.context import FileContext, read_context
from ..check.fixes import template_config
from ..check.rules import all_findings
from .keys import Location, child_named, dotted, locate, step_down
from .values import field_value, host_value


class FieldChange(NamedTuple):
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


def _item(place: Place, kind: Any) -> Any:
    """The library's texts keep their spelling, so `1.10` is not `1.1`."""
    return (as_typed(place) if item_type(kind) is str else None) or place.node.data()


def _items(place: Place | None, kind: Any) -> list[Any]:
    items = (replacement(place) or place).items if place else []
    return [_item(item, kind) for item in items if not item.is_empty]


def _assigned(document: Document, at: Location, text: str) -> Document:
    if str(at.path[-1]).isdecimal() and isinstance(single := document.get(at.path[:-1]), str):
        document = document.with_value(at.path[:-1], [single])  # `expertise: linux` is a list too.
    return document.with_value(at.path, _value(document, at, text))


def _appended(document: Document, at: Location, text: str) -> Document:
    if at.kind is Replacements:
        for old, new in (_value(document, at, text) or {}).items():
            document = document.with_value((*at.path, old), new)
        return document
    if not (item_type(at.kind) if at.kind else isinstance(_usual_value(document, at), list | None)):
        message = tr("{key} is not a list", key=quoted(at.path[-1]))
        raise problem("wrong-type", message, tr("leave out --append to replace its value"))
    given = _value(document, at, text)
    if given in (None, []):
        fix = tr("give an item, or a list of them")
        raise problem("wrong-type", tr("there is nothing to append"), fix)
    items = _items(at.place, at.kind)
    for item in given if isinstance(given, list) else [given]:
        if item in items:
            continue
        items.append(item)
        if isinstance(written := document.get(at.path), list):
            document = document.with_value((*at.path, len(written)), item)
        else:
            document = document.with_value(at.path, items)
    return document


def _dropped(old: Place, new: Place | None, kind: Any) -> Iterator[Place]:
    """The items and keys that are at or below `old`, and that `new` lacks."""
    if item_type(kind) or isinstance(old.node, Sequence):
        kept = _items(new, kind)
        items = (replacement(old) or old).items
        yield from (item for item in items if item.states() and _item(item, kind) not in kept)
    elif isinstance(old.node, Mapping) and not is_text_in_disguise(old):
        for child in (child for child in old.children if child.states()):
            name, below = step_down(kind, child.path[-1])
            same = new and (new.find(name) if name else child_named(new, child.path[-1]))
            yield from _dropped(child, same, below) if same and same.states() else [child]
    elif old.key is None and old.states() and not (new and new.states()):
        yield old  # An item that was set to nothing.


def _losses(old: Location, new: Location, *, may_replace: bool) -> list[str]:
    """Notes on what an edit removes. Without `may_replace`, removing anything is an error."""
    if not old.place or not (lost := list(_dropped(old.place, new.place, old.kind))):
        return []
    if item_type(old.kind) or not isinstance(old.place.node, Mapping):
        what = tr("1 item") if len(lost) == 1 else tr("{count} items", count=len(lost))
        fix = tr("use --append to add to the list, or --replace to remove what it has")
    else:
        what = ", ".join(dotted(place.path[len(old.path) :]) for place in lost)
        fix = tr("set one of its keys, with --append if that is a list; or use --replace")
    key = quoted(next(s for s in reversed(old.path) if s != REPLACE and isinstance(s, str)))
    if not may_replace:
        message = tr("this would remove {what} from {key}", what=what, key=key)
        raise problem("already-exists", message, fix)
    # In full, so that they can be put back. A runtime's values may be secrets.
    values = [
        f"  - {as_typed(place) or place.node.data()}" for place in lost if item_type(old.kind)
    ]
    return [tr("removed {what} from {key}", what=what, key=key), *values]


def _new_warnings(before: FileContext, after: FileContext) -> list[Diagnostic]:
    """New errors raise. Old ones may stay, so that a file can be mended one key at a time."""
    old = {(found.rule, found.path, found.message) for found in all_findings(before)}
    new = [f for f in all_findings(after) if (f.rule, f.path, f.message) not in old]
    # The lines are those of a text that was never saved.
    raise_errors(attrs.evolve(found, line=None, column=None) for found in new)
    return new


def set_field(parsed: Parsed, key: str, text: str, append: bool, replace: bool) -> FieldChange:
    document, before = as_document(parsed), read_context(parsed)
    at = locate(before, key)
    edited = (_appended if append else _assigned)(document, at, text)
    after = read_context(edited._parsed)
    warnings = _new_warnings(before, after)
    notes = [] if append else _losses(at, locate(after, key), may_replace=replace)
    if append and edited == document:
        notes.append(tr("{key} has that already", key=quoted(at.path[-1])))
    is_one_item = item_type(at.kind) and not text.lstrip().startswith("[")
    if is_one_item and not warnings and holds_several(at.path, text, is_set_apart=False):
        note = tr("{text} is saved as one item; for several, write '[a, b]'", text=quoted(text))
        notes.append(note)
    return FieldChange(edited, warnings, at.notes + notes)
