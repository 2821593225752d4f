"""Warnings that YAML, by its own rules, read something other than what the author typed."""

import re
from collections.abc import Iterator

from .._errors import Diagnostic
from .._model.fields import item_type
from .._model.spelling import squash
from .._yaml.nodes import Mapping, Scalar
from .._yaml.source import LINE_BREAK
from .outline import Part
from .place import Place

_CUT = re.compile(r" #[^\s#]")
_WINDOWS_PATH = re.compile(r"\b[A-Z]:\\[a-z]")
_BULLET = re.compile(r"[-\u2022\u2013\u2014\u00b7](?![-\d])|\d+[.)] ")


def misread_text(part: Part) -> Iterator[Diagnostic]:
    if part.kind is str:
        yield from cut_text(part.place)
    elif item_type(part.kind) is str:
        for item in part.parts.values():
            yield from _run_on(item.place, has_dash=item.place is not part.place)


def cut_text(place: Place) -> Iterator[Diagnostic]:
    node, text = place.node, place.source.text
    if isinstance(node, Mapping) and len(node.pairs) == 1 and not node.flow:
        node = node.pairs[0][1]
    if not isinstance(node, Scalar):
        return
    offset, fix = node.start, "put the whole text in single quotes"
    is_code = any(squash(key).startswith("language") for key in place.path[-2:])
    # A `#` set like a word, one space before and none after, is rarely meant as a comment.
    if not node.style and _CUT.match(text, node.end) and not is_code:
        offset, message = node.end + 1, "the text is cut at the `#`, which starts a comment"
        fix += "; if it is a comment, add a space after the `#`"
    elif not node.style and node.anchor and not node.is_aliased:
        message = "the text loses its first word, because `&` starts an anchor"
    elif node.style in ("|", ">") and not node.text:
        message = f"the text is empty, because `{node.style}` only announces lines below"
    elif node.style == '"' and _WINDOWS_PATH.search(text, node.start, node.end):
        message = "the text loses a backslash, which starts an escape inside double quotes"
    else:
        return
    yield place.source.finding(offset, "text-cut", message, fix, place.path, "warning")


def _run_on(item: Place, *, has_dash: bool) -> Iterator[Diagnostic]:
    """Lines that were meant as items and became one."""
    if not isinstance(node := item.node, Scalar) or node.style:
        return
    lines = [line.strip() for line in LINE_BREAK.split(item.source.text[node.body : node.end])]
    suspects = lines[1:] if has_dash else lines
    if any(map(_BULLET.match, suspects)) or (len(lines) > 1 and not has_dash):
        fix = "start each item with `- `, all at the same depth; or quote the text"
        yield item.warning("run-on-list", "this is read as one item, just as it is typed", fix)
