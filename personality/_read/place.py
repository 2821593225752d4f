"""A node seen from the loader: its path, its keys however they are spelled, and its findings."""

from functools import cached_property
from typing import Literal

from .._errors import Diagnostic, KeyPath, quoted
from .._model.spelling import squash
from .._yaml.nodes import STANDARD_TAG, Given, Mapping, Node, Scalar, Sequence
from .._yaml.source import Source


class Place:
    def __init__(
        self,
        source: Source,
        findings: list[Diagnostic],
        node: Node,
        path: KeyPath = (),
        key: Node | None = None,
    ) -> None:
        self.source = source
        self.findings = findings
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
        source, findings, node, path = self.source, self.findings, self.node, self.path
        if isinstance(node, Mapping):
            entries = node.entries.items()
            return [Place(source, findings, at, (*path, name), key) for name, (key, at) in entries]
        items = node.items if isinstance(node, Sequence) else []
        return [Place(source, findings, at, (*path, index)) for index, at in enumerate(items)]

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

    def report(
        self,
        rule: str,
        message: str,
        help: str | None = None,
        *,
        severity: Literal["error", "warning"] = "error",
        at_key: bool = False,
    ) -> None:
        offset = (self.key if at_key and self.key else self.node).start
        self.findings.append(self.source.finding(offset, rule, message, help, self.path, severity))

    def warn(self, rule: str, message: str, help: str, *, at_key: bool = False) -> None:
        self.report(rule, message, help, severity="warning", at_key=at_key)

    @property
    def label(self) -> str:
        """What a message calls this place."""
        if not self.path:
            return "the file"
        name = quoted(next((key for key in reversed(self.path) if isinstance(key, str)), "list"))
        return f"an item of {name}" if self.key is None else name
