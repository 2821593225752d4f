"""The tree of a document, which remembers how it was written, and the limits on its size."""

import re
from collections import abc
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from ..errors import problem
from ..translation import tr

MAX_BYTES = 1 << 20
MAX_DEPTH = 64
MAX_NODES = 100_000
MAX_TEXT = 4 << 20

Excess = tuple[str, str, str]


def too_large() -> Excess:
    message = tr("the YAML is over the limit of 1 MiB")
    return "too-large", message, tr("move long text to another file")


def too_deep() -> Excess:
    message = tr("nesting is over the limit of {most} levels", most=MAX_DEPTH)
    return "too-deep", message, tr("flatten it")


def _too_large_with_aliases(message: str) -> Excess:
    fix = tr("shorten the file; an alias counts as much as all that it stands for")
    return "too-large", message, fix


def too_many() -> Excess:
    return _too_large_with_aliases(
        tr("the YAML is over the limit of {most:,} nodes", most=MAX_NODES)
    )


class Budget:
    """The size of a tree as if its aliases were expanded, counted without expanding them."""

    nodes = text = 0

    def spend(self, nodes: int, text: int, depth: int) -> Excess | None:
        self.nodes += nodes
        self.text += text
        if depth > MAX_DEPTH:
            return too_deep()
        if self.nodes > MAX_NODES:
            return too_many()
        if self.text > MAX_TEXT:
            return _too_large_with_aliases(tr("the text is over the limit of 4 MiB after aliases"))
        return None


_QUOTED = r""""(?:[^"\\]|\\.)*+"|'[^']*+'"""
_LINE = (
    rf"( *+)((?:-(?: ++|(?=[\r\n])))*+)((?:{_QUOTED}|[^\s#\[{{][^\r\n:#]*+):(?=\s) *+)?"
    r"(?:[&!]\S*+ *+)*+([^\r\n]*+)[\r\n]*+"
)
_FLOW_TOKEN = (
    rf"{_QUOTED}|#[^\r\n]*+|[\[\]{{}}]|[^\s\[\]{{}},:][^\[\]{{}},:#]*+(?::[^\s\[\]{{}},]++)?"
)


def surely_too_many(text: str) -> bool:
    """Whether a quick undercount of the nodes is already past the limit.

    The parser would find the same, but it takes several seconds to get that far.
    """
    if len(text) < MAX_NODES:
        return False
    lines, tokens = re.compile(_LINE, re.S), re.compile(_FLOW_TOKEN, re.S)
    count = position = 0
    text_below = len(text)  # Lines indented by more than this continue a scalar.
    while count <= MAX_NODES and (line := lines.match(text, position)) and line[0]:
        indent, dashes, key, value = line.groups("")
        position = line.end()
        is_blank_or_comment = not value.strip() or value.lstrip().startswith("#")
        if len(indent) > text_below or (is_blank_or_comment and not (dashes or key)):
            continue
        count += dashes.count("-") + (2 if key else 0)
        text_below = len(text)
        if value.startswith(("[", "{")):
            depth = 0
            for token in tokens.finditer(text, line.start(4) + 1):
                first = token[0][0]
                if first in "[{":
                    depth += 1
                    count += 1
                elif first in "]}":
                    depth -= 1
                elif first not in "#&!":  # A comment, an anchor or a tag is no node.
                    count += 1
                position = token.end()
                if depth < 0 or count > MAX_NODES:
                    break
        elif value and not value.startswith("#") and (dashes or key):
            text_below = len(indent) + (len(dashes) if key else dashes.rindex("-"))
    return count > MAX_NODES


_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL"), None),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}

# YAML 1.2's core schema. The bounds keep `int` within Python's limit on digits.
_NUMBER = (
    r"(?P<int>[-+]?[0-9]{1,999})|(?P<based>0o[0-7]{1,999}|0x[0-9a-fA-F]{1,999})"
    r"|(?P<float>[-+]?(?:(?:\.[0-9]+|[0-9]+\.[0-9]*)(?:[eE][-+]?[0-9]+)?|[0-9]+[eE][-+]?[0-9]+))"
    r"|(?P<named>[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))"
)
STANDARD_TAG = "tag:yaml.org,2002:"
_TYPED_TAGS = {STANDARD_TAG + name for name in ("null", "bool", "int", "float")}


class Node:
    """`start` to `end` is all of a node; `body` is where it begins after any anchor and tag."""

    start = body = end = 0
    anchor: str | None = None
    is_aliased = False
    flow = False  # Whether it is a list or section in brackets.
    tag: str | None = None

    def data(self) -> Any:
        """A new copy of the node as plain Python data."""
        raise NotImplementedError

    def resolved(self) -> "Node":
        return self

    @cached_property
    def size(self) -> tuple[int, int, int]:
        """The nodes, the text and the levels that each alias of it adds to the tree."""
        if isinstance(self, Scalar):
            return 1, len(self.text), 0
        sizes = (part.resolved().size for part in parts_of(self))
        nodes, text, levels = zip((1, 0, 0), *sizes, strict=True)
        return sum(nodes), sum(text), 1 + max(levels)


class Scalar(Node):
    """`style` is a quote, `|`, `>`, or empty for unquoted text."""

    def __init__(self, text: str, style: str) -> None:
        self.text = text
        self.style = style

    def data(self) -> Any:
        text = self.text
        if self.tag not in _TYPED_TAGS and (self.style or self.tag):
            return text
        if text in _WORDS:
            return _WORDS[text]
        if text[0] not in "+-.0123456789" or not (number := re.fullmatch(_NUMBER, text)):
            return text
        if number["int"] or number["based"]:
            return int(text, 10 if number["int"] else 0)
        return float(text.replace(".", "") if number["named"] else text)


class Given(Node):
    """A leaf of a Python mapping, which has a type and no spelling."""

    def __init__(self, value: object) -> None:
        self.value = value

    def data(self) -> Any:
        return self.value


class Sequence(Node):
    def __init__(self, flow: bool) -> None:
        self.flow = flow
        self.items: list[Node] = []

    def data(self) -> Any:
        return [item.data() for item in self.items]


class Mapping(Node):
    """`pairs` are the keys and values as written; `entries` has them by key, with `<<` applied."""

    def __init__(self, flow: bool) -> None:
        self.flow = flow
        self.pairs: list[tuple[Node, Node]] = []
        self.entries: dict[Any, tuple[Node, Node]] = {}

    def data(self) -> Any:
        return {key: value.data() for key, (_, value) in self.entries.items()}


class Alias(Node):
    def __init__(self, target: Node) -> None:
        self.target = target

    def data(self) -> Any:
        return self.target.data()

    def resolved(self) -> Node:
        return self.target


def parts_of(node: Node) -> list[Node]:
    """Its items, or its keys and values, as they are written."""
    if isinstance(node, Mapping):
        return [part for pair in node.pairs for part in pair]
    return node.items if isinstance(node, Sequence) else []


def walk(node: Node) -> Iterator[Node]:
    yield node
    for part in parts_of(node):
        yield from walk(part)


def is_merge(key: Node) -> bool:
    return isinstance(key, Scalar) and key.text == "<<" and not key.style


def from_python(value: object, budget: Budget | None = None, depth: int = 0) -> Node:
    """The tree of a Python value, within the same limits as a file."""
    budget = budget or Budget()
    reached = depth + 1 if isinstance(value, abc.Mapping | list | tuple) else depth
    if excess := budget.spend(1, len(value) if isinstance(value, str) else 0, reached):
        raise problem(*excess)
    if isinstance(value, abc.Mapping):
        mapping = Mapping(flow=False)
        for key, item in value.items():
            pair = from_python(key, budget, depth + 1), from_python(item, budget, depth + 1)
            mapping.pairs.append(pair)
            mapping.entries[key] = pair
        return mapping
    if isinstance(value, list | tuple):
        sequence = Sequence(flow=False)
        sequence.items = [from_python(item, budget, depth + 1) for item in value]
        return sequence
    return Given(value)
