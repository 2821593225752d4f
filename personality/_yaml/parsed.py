"""A YAML file as its text plus its tree."""

from collections.abc import Callable

import attrs

from .._errors import Diagnostic
from .nodes import Mapping, Node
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

    @classmethod
    def broken(cls, name: str, identity: str, errors: tuple[Diagnostic, ...]) -> "Parsed":
        """A file that could not be parsed, as one with no keys."""
        return cls(Source("", name), Mapping(flow=False), errors, identity)
