"""The tree of a document: plain data that remembers where and how it was written."""

import re
from collections import abc
from typing import Any

from .._errors import problem
from .limits import Budget

_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL"), None),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}

# YAML 1.2's core schema. The bounds keep `int` within Python's limit on digits.
_NUMBER = re.compile(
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
    tag: str | None = None

    def data(self) -> Any:
        """A new copy of the node as plain Python data."""
        raise NotImplementedError

    def resolved(self) -> "Node":
        return self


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
        number = _NUMBER.fullmatch(text)
        if not number:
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
