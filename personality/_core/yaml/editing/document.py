"""`Document`: setting and removing by path.

ruamel's own dump is no use here: it reflows most files and drops comments next to a changed list.
"""

from functools import partial
from typing import Any

from ...errors import KeyPath, expect, problem, quoted, raise_errors
from ...model.fields import holds, key_in, split, starts_list
from ...translation import tr
from ..nodes import Mapping, Sequence, from_python
from ..parser import Parsed
from .edit import Edit, values_of
from .plans import Step, fingerprint
from .splicing import rebuild, replace


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {_plain(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, str):
        return str.__str__(value)
    if value is None or type(value) in (bool, int, float):
        return value
    raise TypeError(type(value).__name__)


def _nest(edit: Edit, steps: KeyPath, value: Any) -> Any:
    for step in reversed(steps):
        if isinstance(step, int) and step != 0:
            raise edit.refusal(tr("a new list has no such item"), tr("start at 0"))
        value = [value] if starts_list(step) else {step: value}
    return value


def assign(parsed: Parsed, path: KeyPath, value: object) -> Parsed:
    edit = Edit(parsed, path)
    try:
        new = _plain(from_python(value).data())
    except TypeError as error:
        reason = tr("{found} is not plain data", found=error)
        fix = tr("pass text, a number, a flag, None, a list or a dict")
        raise edit.refusal(reason, fix, parsed.root) from None
    if not path:
        edit.data, change = new, partial(replace, value=new)
    elif edit.siblings is None:  # An empty value becomes the list or section.
        return assign(parsed, path[: len(edit.route)], _nest(edit, (edit.key, *edit.below), new))
    else:
        plan = _put(edit, _nest(edit, edit.below, new))
        change = partial(rebuild, plan=plan, result=edit.siblings)
    is_same = fingerprint(edit.data) == fingerprint(parsed.root.data())
    return parsed if is_same else edit.apply(change)


def _put(edit: Edit, value: Any) -> list[Step]:
    """Set the key in the data, and plan the same for the text."""
    data, key, position = edit.siblings, edit.key, edit.position()
    if not isinstance(data, dict | list):
        reason = tr("{key} would go under a single value", key=quoted(key))
        raise edit.refusal(reason, tr("replace or remove that value first"))
    if isinstance(data, dict) or position is not None:
        data[key] = value
    elif key == len(data):
        data.append(value)
    else:
        fix = tr("use an index from 0 to {last}; the last one appends", last=len(data))
        raise edit.refusal(tr("the list has no item {key}", key=quoted(key)), fix)
    new = Step(position, key, value)
    plan = [new if old == position else Step(old) for old in range(len(values_of(edit.parent)))]
    return [*plan, new] if position is None else plan


def remove(parsed: Parsed, path: KeyPath) -> Parsed:
    edit = Edit(parsed, path)
    position = edit.existing()
    del edit.siblings[edit.key]
    plan = [Step(old) for old in range(len(values_of(edit.parent))) if old != position]
    return edit.apply(partial(rebuild, plan=plan, result=edit.siblings))


class Document:
    """An immutable YAML file. An edit gives a new document in which only its own lines differ.

    A path is dotted text, `"agent.id"`, or a tuple of keys and indexes, `("schedules", 0, "name")`.
    """

    __slots__ = ("_on_disk", "_parsed")

    def __init__(self, parsed: Parsed, on_disk: dict[str, str] | None = None) -> None:
        if not isinstance(parsed, Parsed):
            fix = tr("use `Document.parse(text)`, or `load_document(path)` for a file")
            message = tr("a Document is not made by calling the class")
            raise problem("wrong-type", message, fix)
        # What its file held when it was last read or saved, by real path. Its edits share this.
        self._on_disk = on_disk or {}
        raise_errors(parsed.errors)
        self._parsed = parsed

    @classmethod
    def parse(cls, text: str, *, name: str = "<string>") -> "Document":
        """Read YAML text. `name` is the file name that diagnostics show."""
        expect(text, str, "text")
        return cls(Parsed.of(text, name))

    @property
    def text(self) -> str:
        """The text exactly as it was read or edited."""
        return self._parsed.source.as_saved

    def get(self, path: str | KeyPath, default: Any = None) -> Any:
        """The plain data at a path, or `default` if the path is not there."""
        node = self._parsed.root
        for step in split(path):
            node = node.resolved()
            if isinstance(node, Mapping) and holds(node.entries, key := key_in(node.entries, step)):
                node = node.entries[key][1]
            elif isinstance(node, Sequence) and holds(node.items, key := key_in(node.items, step)):
                node = node.items[key]
            else:
                return default
        return node.data()

    def with_value(self, path: str | KeyPath, value: object) -> "Document":
        """Set a value, adding any missing parents. A list's length as the index appends."""
        return Document(assign(self._parsed, split(path), value), self._on_disk)

    def without(self, path: str | KeyPath) -> "Document":
        """Remove a key or a list item."""
        return Document(remove(self._parsed, split(path)), self._on_disk)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        # Not the text: an agent's config holds passwords.
        return f"<Document {self._parsed.source.name!r}>"
