"""Finding the comments of a file. The parser skips them, so they are what lies between scalars."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..nodes import Mapping, Node, Scalar, Sequence
from ..parsed import Parsed

# The name of an anchor, an alias or a tag may hold a `#` too.
_NAME_OR_COMMENT = re.compile(r"[&*!][^\s,\[\]{}]*+|(?P<comment>#[^\r\n]*+)")


class Comment(NamedTuple):
    start: int
    text: str


def comments_of(parsed: Parsed) -> list[Comment]:
    source, gaps, position = parsed.source, [], 0
    for scalar in _scalars(parsed.root):
        # The line of a `|` can end in a comment. Its text starts below.
        is_block = scalar.style in ("|", ">")
        gaps.append((position, source.line_end(scalar.body) if is_block else scalar.body))
        position = scalar.end
    gaps.append((position, len(source.text)))
    return [
        Comment(match.start(), match["comment"].rstrip())
        for start, end in gaps
        for match in _NAME_OR_COMMENT.finditer(source.text, start, end)
        if match["comment"]
    ]


def _scalars(node: Node) -> Iterator[Scalar]:
    if isinstance(node, Scalar):
        yield node
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _scalars(item)
    elif isinstance(node, Mapping):
        for key, value in node.pairs:
            yield from _scalars(key)
            yield from _scalars(value)
