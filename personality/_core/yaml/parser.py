"""Text to a tree, from ruamel's events. It goes on past a syntax error to find the next one."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ruamel.yaml import YAML, events
from ruamel.yaml.composer import ComposerError
from ruamel.yaml.error import MarkedYAMLError, StreamMark
from ruamel.yaml.reader import Reader
from ruamel.yaml.scanner import Scanner

from ..errors import ConfigError, Diagnostic, KeyPath, in_file_order, quoted
from ..translation import tr
from .nodes import (
    MAX_BYTES,
    Alias,
    Budget,
    Mapping,
    Node,
    Scalar,
    Sequence,
    is_merge,
    surely_too_many,
    too_large,
    too_many,
)
from .source import GAP, INDICATOR, Source

_UNPRINTABLE = "[\0-\b\v\f\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]"


class _Reader(Reader):
    # ruamel's own pattern lists every other character, and so is slow to compile.
    NON_PRINTABLE = re.compile(_UNPRINTABLE)  # type: ignore[assignment]


class _TabScanner(Scanner):
    """Takes a tab after text as a space, as YAML does and ruamel's scanner does not."""

    def scan_to_next_token(self) -> None:
        reader = self.reader
        super().scan_to_next_token()
        while reader.peek() == "\t":
            at, blanks = reader.pointer, 1
            while reader.peek(blanks) in " \t":
                blanks += 1
            indents = not reader.buffer[at - reader.column : at].strip(" -")
            if indents and reader.peek(blanks) not in "#\r\n\0":
                return
            reader.forward(blanks)
            super().scan_to_next_token()


def _scan(text: str) -> Iterator[Any]:
    # Pure, since the C parser differs; and new each time, since it keeps state.
    yaml = YAML(typ="safe", pure=True)
    yaml.Reader = _Reader
    if "\t" in text:
        yaml.Scanner = _TabScanner
    events: Iterator[Any] = yaml.parse(text)
    return events


_PROPERTY = r"[&!](?:<[^>]*>|[^\s,\[\]{}]*+)" + GAP
_ODD_SPACE = re.compile(r"[\xa0\u3000]")


class _TreeBuilder:
    """Builds the tree, with spans that hold a node's own text and no more."""

    def __init__(self, source: Source, text: str) -> None:
        self.source = source
        self.text = text
        self.findings: list[Diagnostic] = []
        self.budget = Budget()
        self.anchors: dict[str, Node] = {}
        self.cursor = 0  # The end of the last thing read.
        self.last_scalar = Scalar("", "")
        self.open_brackets = 0
        self.events = _scan(text)

    def document(self) -> Node:
        root: Node | None = None
        for event in self.events:
            if isinstance(event, events.DocumentStartEvent):
                first = next(self.events)
                if root is None:
                    root = self.node(first, ())
                elif not isinstance(first, events.ScalarEvent) or first.value:
                    # A closing `---` alone holds nothing, and is let be.
                    message = tr("a second document starts here")
                    fix = tr("keep one document in a file, and remove this `---`")
                    self.report(event.start_mark.index, "second-document", message, fix)
                    break
        return root or Scalar("", "")

    def report(self, offset: int, rule: str, message: str, fix: str, path: KeyPath = ()) -> None:
        self.findings.append(self.source.finding(offset, rule, message, fix, path))

    def spend(self, event: Any, nodes: int, text: int, depth: int) -> None:
        if excess := self.budget.spend(nodes, text, depth):
            raise ConfigError([self.source.finding(event.start_mark.index, *excess)])

    def alias(self, event: Any, depth: int) -> Node:
        if event.anchor not in self.anchors:
            raise ComposerError(problem=tr("found undefined alias"), problem_mark=event.start_mark)
        target = self.anchors[event.anchor]
        nodes, text, height = target.size
        self.spend(event, nodes, text, depth + height)
        target.is_aliased = True
        alias = Alias(target)
        alias.start = alias.body = event.start_mark.index
        alias.end = self.cursor = event.end_mark.index
        return alias

    def node(self, event: Any, path: KeyPath) -> Node:
        if isinstance(event, events.AliasEvent):
            return self.alias(event, len(path))
        start = body = event.start_mark.index
        for written in (event.anchor, event.ctag):
            if written is not None and (match := re.compile(_PROPERTY).match(self.text, body)):
                body = match.end()
        node: Node
        if isinstance(event, events.ScalarEvent):
            self.spend(event, 1, len(event.value), len(path))
            node = self.last_scalar = self.scalar(event, start, body)
        else:
            self.spend(event, 1, 0, len(path) + 1)
            flow = bool(event.flow_style)
            self.cursor = body + len("[") if flow else body
            is_list = isinstance(event, events.SequenceStartEvent)
            node = self.sequence(flow, path) if is_list else self.mapping(flow, path)
            node.start, node.body, node.end = start, body, self.cursor
        if event.anchor is not None:
            node.anchor, self.anchors[event.anchor] = event.anchor, node
        if event.ctag is not None:
            node.tag = event.tag
            # `!room:server` with nothing after it tags nothing, so it can only be text.
            is_local_tag = event.tag.startswith("!") and event.tag != "!"
            if is_local_tag and isinstance(node, Scalar) and not (node.text or node.style):
                node.text = self.text[start : node.end]
        return node

    def scalar(self, event: Any, start: int, body: int) -> Scalar:
        node = Scalar(event.value, event.style or "")
        end = event.end_mark.index
        if node.style == '"':  # JSON writes an emoji as two escapes.
            halves = node.text.encode("utf-16", "surrogatepass")
            node.text = halves.decode("utf-16", "surrogatepass")
        elif node.style in ("|", ">"):  # ruamel's span includes the blank lines that follow.
            written = self.text[body:end]
            if "+" in written.split(maxsplit=1)[0] and written.rstrip(" ").endswith("\n"):
                end = body + len(written[: written.rindex("\n")].removesuffix("\r"))
            else:
                end = self.source.line_end(body + len(written.rstrip(" \r\n")))
        elif start == end:  # ruamel puts an empty value at the next key.
            indicator = INDICATOR.match(self.text, self.cursor)
            start = body = end = min(indicator.end(), end) if indicator else self.cursor
        elif not node.style:
            self.refuse_odd_layout(start, end)
        node.start, node.body, node.end = start, min(body, end), end
        self.cursor = end
        return node

    def refuse_odd_layout(self, start: int, end: int) -> None:
        """YAML takes a no-break space that was meant as layout for a letter of the text."""
        if odd := _ODD_SPACE.search(self.text, start, end):
            written = self.text[max(self.source.line_start(start), start - 200) : end]
            if re.search(r"(?:^|[\r\n]) *+(?:-|\w++:)?" + _ODD_SPACE.pattern, written):
                mark = StreamMark(None, odd.start(), 0, 0)
                raise MarkedYAMLError(problem=tr("found odd space"), problem_mark=mark)

    def children(self, flow: bool) -> Iterator[Any]:
        self.open_brackets += flow
        for event in self.events:
            if isinstance(event, events.CollectionEndEvent):
                self.open_brackets -= flow
                # A block's end mark lies past the next section's comments, so only brackets count.
                if flow and event.end_mark.index > event.start_mark.index:
                    self.cursor = event.end_mark.index
                return
            yield event

    def sequence(self, flow: bool, path: KeyPath) -> Sequence:
        node = Sequence(flow)
        for index, event in enumerate(self.children(flow)):
            node.items.append(self.node(event, (*path, index)))
        return node

    def mapping(self, flow: bool, path: KeyPath) -> Mapping:
        node = Mapping(flow)
        own: dict[Any, Node] = {}
        for event in self.children(flow):
            key = self.node(event, (*path, ""))
            # A key may be a whole mapping, as in `{{.Error}}`; it then goes by its spelling.
            simple = isinstance(key.resolved(), Scalar)
            name = key.data() if simple else self.text[key.start : key.end]
            below = (*path, name)
            value = self.node(next(self.events), below)
            node.pairs.append((key, value))
            if name in own:
                line = self.source.line_number(own[name].start)
                message = tr(
                    "duplicate key {name}: it is already on line {line}",
                    name=quoted(name),
                    line=line,
                )
                self.report(key.start, "duplicate-key", message, tr("keep one of the two"), below)
            elif is_merge(key):
                self.merge(node, value, below)
            else:
                node.entries[name] = (key, value)
            own.setdefault(name, key)
        return node

    def merge(self, node: Mapping, value: Node, path: KeyPath) -> None:
        merged = value.resolved()
        for item in merged.items if isinstance(merged, Sequence) else [merged]:
            if isinstance(parent := item.resolved(), Mapping):
                for name, entry in parent.entries.items():
                    node.entries.setdefault(name, entry)
            else:
                message = tr("`<<` takes a section or a list of sections")
                self.report(value.start, "invalid-merge", message, tr("write `<<: *anchor`"), path)


# After a syntax error the parser starts again; this bounds the text that it reads in all.
_RETRY_CHARACTERS = 150_000


def _parse(source: Source) -> tuple[Node, tuple[Diagnostic, ...]]:
    """The tree, and the errors that reading could get past. Any other error raises."""
    text = source.text
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        raise ConfigError([source.finding(0, *too_large())])
    if surely_too_many(text):
        raise ConfigError([source.finding(0, *too_many())])
    findings: list[Diagnostic] = []
    for _ in range(1 + _RETRY_CHARACTERS // max(len(text), 3000)):
        builder = _TreeBuilder(source, text)
        try:
            return builder.document(), (*findings, *builder.findings)
        except ConfigError:
            raise
        except Exception as error:  # ruamel lets ValueError, AssertionError and others through.
            from .syntax import explain, failure_of  # Only broken files need it.

            tried = Source(text, source.name)
            failure = failure_of(error, tried, builder.cursor, builder.open_brackets > 0)
        finding, blank = explain(tried, failure, builder.last_scalar)
        findings.append(finding)
        if not text[blank].strip():
            break
        # Blank out the culprit, keeping every offset, to find what else is wrong.
        text = text[: blank.start] + " " * len(text[blank]) + text[blank.stop :]
    raise ConfigError(in_file_order([*findings, *builder.findings]))


# The files opened so far while reading one persona, by identity.
Opened = dict[str, "Parsed"]


class Parsed(NamedTuple):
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
        return cls(source, *_parse(source))

    @classmethod
    def broken(cls, name: str, identity: str, errors: tuple[Diagnostic, ...]) -> "Parsed":
        """A file that could not be parsed, as one with no keys."""
        return cls(Source("", name), Mapping(flow=False), errors, identity)
