"""A file's places matched to the fields of a type, however the author spelt a key."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple

import attrs

from ..errors import Diagnostic, KeyPath, quoted
from ..model.fields import entry_type, file_fields, item_type, may_be_by_language, plain_type
from ..model.spelling import squash
from ..model.variables import ByLanguage
from ..translation import tr
from ..yaml.nodes import STANDARD_TAG, Given, Mapping, Node, Scalar, Sequence
from ..yaml.source import LINE_BREAK, Source


class Place:
    """A value in a file, with its path and, unless it is a list's item, its key."""

    def __init__(
        self, source: Source, node: Node, path: KeyPath = (), key: Node | None = None
    ) -> None:
        self.source = source
        self.node = node.resolved()
        self.path = path
        self.key = key

    @property
    def is_empty(self) -> bool:
        return isinstance(self.node, Scalar | Given) and self.node.data() is None

    @property
    def is_tagged(self) -> bool:
        """Whether YAML took the start of the text, as in `!room:server`, for a tag."""
        return self.node.tag is not None and not self.node.tag.startswith(STANDARD_TAG)

    @cached_property
    def children(self) -> list["Place"]:
        """A section's values, or a list's items."""
        source, node, path = self.source, self.node, self.path
        if isinstance(node, Mapping):
            entries = node.entries.items()
            return [Place(source, at, (*path, name), key) for name, (key, at) in entries]
        items = node.items if isinstance(node, Sequence) else []
        return [Place(source, at, (*path, index)) for index, at in enumerate(items)]

    @property
    def items(self) -> list["Place"]:
        """A list's items. Anything else is an item that stands without its dash."""
        return self.children if isinstance(self.node, Sequence) else [self]

    @cached_property
    def keys(self) -> dict[str, "Place"]:
        """A section's values by squashed key. Its own keys win over those merged in by `<<`."""
        if not isinstance(self.node, Mapping):
            return {}
        own = {key for key, _ in self.node.pairs}
        children = sorted(self.children, key=lambda child: child.key in own)
        return {squash(child.path[-1]): child for child in children}

    def find(self, *names: str) -> "Place | None":
        if not names:
            return self
        child = self.keys.get(squash(names[0]))
        return child and child.find(*names[1:])

    def nearest(self, *names: str) -> "Place":
        """The place at a path, or the last one on the way that exists."""
        child = self.find(names[0]) if names else None
        return child.nearest(*names[1:]) if child else self

    def states(self, *names: str) -> bool:
        """Whether something was written at a path, be it valid or not."""
        place = self.find(*names)
        if place is None or place.is_empty:
            return False
        if isinstance(place.node, Mapping | Sequence):
            return any(child.states() for child in place.children)
        return bool(str(place.node.data()).strip()) or place.is_tagged

    def error(
        self, rule: str, message: str, help: str | None, *, at_key: bool = False
    ) -> Diagnostic:
        offset = (self.key if at_key and self.key else self.node).start
        return self.source.finding(offset, rule, message, help, self.path)

    def warning(self, rule: str, message: str, help: str, *, at_key: bool = False) -> Diagnostic:
        return attrs.evolve(self.error(rule, message, help, at_key=at_key), severity="warning")

    @property
    def label(self) -> str:
        """Its key, in backticks. For an item, the key of its list."""
        keys = (key for key in reversed(self.path) if isinstance(key, str))
        return quoted(next(keys, tr("list")))


def as_typed(place: Place) -> object:
    """The spelling of a single value; None if it is empty or is not one."""
    node = place.node
    if isinstance(node, Given):
        return node.value
    if place.is_tagged or place.is_empty:
        return None
    if isinstance(node, Scalar):
        return node.text
    if is_text_in_disguise(place):
        written = place.source.text[node.body : node.end]
        return " ".join(line.strip() for line in LINE_BREAK.split(written))
    return None


def is_text_in_disguise(place: Place) -> bool:
    """Whether a mapping is really `{name}`, `{{.Error}}` or the list item `Rule: be kind`."""
    node, text = place.node, place.source.text
    if not isinstance(node, Mapping) or len(node.pairs) != 1 or not text:
        return False
    key, value = node.pairs[0]
    if key.start > node.body:  # In braces.
        return value.start == value.end == key.end
    on_one_line = not LINE_BREAK.search(text, key.start, value.end)
    wraps = isinstance(value, Scalar) and not value.style
    return place.key is None and (on_one_line or wraps)


REPLACE = "replace"


class Part(NamedTuple):
    """A place, the type that it should hold, and the parts below it by field name or index."""

    place: Place
    kind: Any
    parts: dict[Any, "Part"]
    replaces: bool = False  # A list written as `{replace: [...]}`.

    def walk(self, path: KeyPath = ()) -> Iterator[tuple[KeyPath, "Part"]]:
        yield path, self
        for step, part in self.parts.items():
            yield from part.walk((*path, step))

    def data(self) -> Any:
        """Plain data with the standard keys. Whatever has the wrong shape is None."""
        if item_type(self.kind):
            return [part.data() for part in self.parts.values()]
        if is_section(self.kind):
            fields = {name: part.data() for name, part in self.parts.items()}
            return fields if isinstance(self.place.node, Mapping) else self.ready_made
        typed = as_typed(self.place)
        return None if typed == "" and self.kind is not str else typed

    @property
    def ready_made(self) -> Any:
        """The value itself, where a Python mapping holds one such as `Communication(...)`."""
        node = self.place.node
        return node.value if isinstance(node, Given) and isinstance(node.value, self.kind) else None


def is_section(kind: Any) -> bool:
    return bool(entry_type(kind)) or attrs.has(kind)


@cache
def fields_by_spelling(cls: type) -> dict[str, "attrs.Attribute[Any]"]:
    return {squash(name): field for name, field in file_fields(cls).items()}


def replacement(place: Place) -> Place | None:
    """The list in `{replace: [...]}`, which takes the place of an inherited one."""
    return place.keys.get(REPLACE) if len(place.keys) == 1 else None


def _items(place: Place, kind: Any) -> list[Place]:
    # One item may stand without its dash, but not items under names of the author's own.
    if not place.keys:
        return place.items
    is_item = (
        any(map(place.find, file_fields(kind))) if attrs.has(kind) else is_text_in_disguise(place)
    )
    return [place] if is_item else []


def outline(place: Place, annotation: Any) -> Part:
    kind = plain_type(annotation)
    if item := item_type(kind):
        written = replacement(place) or place
        items = {index: outline(at, item) for index, at in enumerate(_items(written, item))}
        return Part(written, kind, items, replaces=written is not place)
    if attrs.has(kind):
        fields = fields_by_spelling(kind)
        known = [(fields[key], at) for key, at in place.keys.items() if key in fields]
        return Part(place, kind, {field.name: outline(at, field.type) for field, at in known})
    if may_be_by_language(annotation) and place.keys and not is_text_in_disguise(place):
        kind = ByLanguage
    if (entry := entry_type(kind)) and place.keys:
        return Part(place, kind, {str(at.path[-1]): outline(at, entry) for at in place.children})
    return Part(place, kind, {})
