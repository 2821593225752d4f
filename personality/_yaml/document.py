"""A YAML file as its text plus its tree."""

from collections.abc import Callable
from typing import Any

import attrs

from .._errors import Diagnostic, KeyPath, raise_errors
from .._paths import holds, key_in, split
from .nodes import Mapping, Node, Sequence
from .parser import parse
from .source import Source

# The files opened so far while reading one persona, by identity.
Opened = dict[str, "Parsed"]


@attrs.frozen(repr=False, eq=False)
class Parsed:
    """A tree and the errors that parsing got past, so that later ones can be reported with them.

    `neighbour` opens a path relative to the file. Only text that was read from disk has one, which
    keeps parsing pure. `identity` is the same for every name of one file.
    """

    source: Source
    root: Node
    errors: tuple[Diagnostic, ...] = ()
    identity: str | None = None
    neighbour: Callable[[str, Opened], "Parsed | None"] | None = None

    @classmethod
    def of(cls, text: str, name: str) -> "Parsed":
        source = Source(text, name)
        return cls(source, *parse(source))


class Document:
    """An immutable YAML file. An edit gives a new document in which only its own lines differ.

    A path is dotted text, `"agent.id"`, or a tuple of keys and indexes, `("schedules", 0, "name")`.
    """

    __slots__ = ("_parsed",)

    def __init__(self, parsed: Parsed) -> None:
        raise_errors(parsed.errors)
        self._parsed = parsed

    @classmethod
    def parse(cls, text: str, *, name: str = "<string>") -> "Document":
        """Read YAML text. `name` is the file name that diagnostics show."""
        return cls(Parsed.of(text, name))

    @property
    def text(self) -> str:
        """The text exactly as it was read or edited."""
        return self._parsed.source.bom + self._parsed.source.text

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
        from .edits import assign

        return Document(assign(self._parsed, split(path), value))

    def without(self, path: str | KeyPath) -> "Document":
        """Remove a key or a list item."""
        from .edits import remove

        return Document(remove(self._parsed, split(path)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        # Not the text: an agent's config holds passwords.
        return f"<Document {self._parsed.source.name!r}>"
