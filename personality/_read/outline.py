"""A file's places matched to the fields of a type, however the author spelt and shaped them."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import attrs

from .._errors import KeyPath
from .._model.fields import file_fields, item_type, plain_type
from .._model.spelling import squash
from .._model.variables import Variables
from .._yaml.nodes import Given, Mapping
from .place import Place
from .text import as_typed, is_text_in_disguise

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
    return kind is Variables or attrs.has(kind)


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
    if kind is Variables and place.keys:
        return Part(place, kind, {str(at.path[-1]): outline(at, str) for at in place.children})
    return Part(place, kind, {})
