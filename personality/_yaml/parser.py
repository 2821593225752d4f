"""ruamel.yaml: its parser's events become our nodes. No other module imports it."""

import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError
from ruamel.yaml.scanner import Scanner

from .._errors import ConfigError, Diagnostic, KeyPath, in_file_order, quoted
from . import limits
from .nodes import Alias, Mapping, Node, Scalar, Sequence, is_merge
from .source import Source

_GAP = r"(?:\s|#[^\r\n]*+)*+"
INDICATOR = re.compile(_GAP + "[-:]")
_PROPERTY = re.compile(r"[&!](?:<[^>]*>|[^\s,\[\]{}]*+)" + _GAP)
# After a syntax error the parser starts again; this bounds the text that it reads in all.
_RETRY_CHARACTERS = 150_000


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


class _Builder:
    """Builds the tree, with spans that hold a node's own text and no more."""

    def __init__(self, source: Source, text: str) -> None:
        self.source = source
        self.text = text
        self.findings: list[Diagnostic] = []
        self.budget = limits.Budget()
        self.deepest = 0
        self.anchors: dict[str, tuple[Node, int, int, int]] = {}
        self.cursor = 0  # The end of the last thing read.
        self.last_scalar = Scalar("", "")
        # Pure, since the C parser differs; and new each time, since it keeps state.
        yaml = YAML(typ="safe", pure=True)
        if "\t" in text:
            yaml.Scanner = _TabScanner
        self.events: Iterator[Any] = yaml.parse(text)

    def document(self) -> Node:
        root: Node | None = None
        for event in self.events:
            if isinstance(event, events.DocumentStartEvent):
                first = next(self.events)
                if root is None:
                    root = self.node(first, ())
                elif getattr(first, "value", True):  # A closing `---` alone holds nothing.
                    message = "a second document starts here"
                    fix = "keep one document in a file, and remove this `---`"
                    self.report(event.start_mark.index, "second-document", message, fix)
                    break
        return root or Scalar("", "")

    def report(self, offset: int, rule: str, message: str, fix: str, path: KeyPath = ()) -> None:
        self.findings.append(self.source.finding(offset, rule, message, fix, path))

    def spend(self, event: Any, nodes: int, text: int, depth: int) -> None:
        self.deepest = max(self.deepest, depth)
        if excess := self.budget.spend(nodes, text, depth):
            raise ConfigError([self.source.finding(event.start_mark.index, *excess)])

    def node(self, event: Any, path: KeyPath) -> Node:
        if isinstance(event, events.AliasEvent):
            return self.alias(event, len(path))
        if event.anchor is None:
            return self.content(event, path)
        budget = self.budget
        nodes, text, deepest = budget.nodes, budget.text, self.deepest
        self.deepest = len(path)
        node = self.content(event, path)
        node.anchor = event.anchor
        height = self.deepest - len(path)
        self.anchors[event.anchor] = (node, budget.nodes - nodes, budget.text - text, height)
        self.deepest = max(deepest, self.deepest)
        return node

    def alias(self, event: Any, depth: int) -> Node:
        if event.anchor not in self.anchors:
            raise MarkedYAMLError(problem="found undefined alias", problem_mark=event.start_mark)
        target, nodes, text, height = self.anchors[event.anchor]
        self.spend(event, nodes, text, depth + height)
        target.is_aliased = True
        alias = Alias(target)
        alias.start = alias.body = event.start_mark.index
        alias.end = self.cursor = event.end_mark.index
        return alias

    def content(self, event: Any, path: KeyPath) -> Node:
        start = body = event.start_mark.index
        for written in (event.anchor, event.ctag):
            if written is not None and (match := _PROPERTY.match(self.text, body)):
                body = match.end()
        node: Node
        if isinstance(event, events.ScalarEvent):
            self.spend(event, 1, len(event.value), len(path))
            node = self.last_scalar = self.scalar(event, start, body)
        else:
            self.spend(event, 1, 0, len(path) + 1)
            flow = bool(event.flow_style)
            self.cursor = body + flow
            is_list = isinstance(event, events.SequenceStartEvent)
            node = self.sequence(flow, path) if is_list else self.mapping(flow, path)
            node.start, node.body, node.end = start, body, self.cursor
        if event.ctag is not None:
            node.tag = event.tag
            # `!room:server` with nothing after it tags nothing, so it can only be text.
            if (
                isinstance(node, Scalar)
                and not (node.text or node.style)
                and node.tag[1:]
                and node.tag[0] == "!"
            ):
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
        elif not node.style and self.has_odd_layout(start, end):
            raise MarkedYAMLError(problem="found odd space", problem_mark=event.start_mark)
        node.start, node.body, node.end = start, min(body, end), end
        self.cursor = end
        return node

    def has_odd_layout(self, start: int, end: int) -> bool:
        """Whether YAML took a no-break space that was meant as layout for a letter of the text."""
        written = self.text[start:end]
        if "\xa0" not in written and "\u3000" not in written:
            return False
        before = self.text[max(self.source.line_start(start), start - 200) : start]
        return bool(re.search(r"(?:^|[\r\n]) *+(?:-|\w++:)?[\xa0\u3000]", before + written))

    def children(self, flow: bool) -> Iterator[Any]:
        for event in self.events:
            if isinstance(event, events.CollectionEndEvent):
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
                message = f"duplicate key {quoted(name)}: it is already on line {line}"
                self.report(key.start, "duplicate-key", message, "keep one of the two", below)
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
                message = "`<<` takes a section or a list of sections"
                self.report(value.start, "invalid-merge", message, "write `<<: *anchor`", path)


def parse(source: Source) -> tuple[Node, tuple[Diagnostic, ...]]:
    """The tree, and the errors that reading could get past. Any other error raises."""
    text = source.text
    if len(text) > limits.MAX_BYTES or len(text.encode(errors="replace")) > limits.MAX_BYTES:
        raise ConfigError([source.finding(0, *limits.TOO_LARGE)])
    if limits.surely_too_many(text):
        raise ConfigError([source.finding(0, *limits.TOO_MANY)])
    findings: list[Diagnostic] = []
    for _ in range(1 + _RETRY_CHARACTERS // max(len(text), 3000)):
        builder = _Builder(source, text)
        try:
            return builder.document(), (*findings, *builder.findings)
        except ConfigError:
            raise
        except Exception as error:  # ruamel lets ValueError, AssertionError and others through.
            finding, blank = _explain(error, builder)
        findings.append(finding)
        if not text[blank].strip():
            break
        # Blank out the culprit, keeping every offset, to find what else is wrong.
        text = text[: blank.start] + " " * len(text[blank]) + text[blank.stop :]
    raise ConfigError(in_file_order([*findings, *builder.findings]))


def _explain(error: Exception, builder: _Builder) -> tuple[Diagnostic, slice]:
    from .syntax import Failure, explain  # Only broken files need it.

    failure = Failure("found something that YAML cannot read", builder.cursor)
    if isinstance(error, ReaderError):
        failure = Failure("found unprintable character", error.position)
    elif isinstance(error, MarkedYAMLError) and error.problem_mark:
        began = error.context_mark.index if error.context_mark else None
        failure = Failure(error.problem or "", error.problem_mark.index, error.context or "", began)
    elif isinstance(error, MarkedYAMLError) and error.context_mark:
        failure = Failure(error.context or "", error.context_mark.index)
    return explain(Source(builder.text, builder.source.name), failure, builder.last_scalar)
