"""Text as the author typed it, where YAML saw something else in it."""

import re

from .._model.spelling import squash
from .._yaml.nodes import Given, Mapping, Scalar, Sequence
from .._yaml.source import LINE_BREAK
from .place import Place

_CUT = re.compile(r" #[^\s#]")
_WINDOWS_PATH = re.compile(r"\b[A-Z]:\\[a-z]")
_BULLET = re.compile(r"[-\u2022\u2013\u2014\u00b7](?![-\d])|\d+[.)] ")


def as_typed(place: Place) -> object:
    """The spelling of a single value; None if it is empty or after reporting why it is not one."""
    node = place.node
    if isinstance(node, Given):
        return node.value
    if place.is_tagged:
        message = "an unquoted value cannot start with `!`"
        place.report("needs-quotes", message, "put the whole value in quotes: '!like this'")
    elif isinstance(node, Scalar):
        return None if place.is_empty else node.text
    elif is_text_in_disguise(place):
        written = place.source.text[node.body : node.end]
        return " ".join(line.strip() for line in LINE_BREAK.split(written))
    else:
        found = "a list" if isinstance(node, Sequence) else "a section"
        message = f"{place.label} takes one value, not {found}"
        place.report("wrong-type", message, "write one value; if this is text, put it in quotes")
    return None


def is_text_in_disguise(place: Place) -> bool:
    """Whether a mapping is really `{name}`, `{{.Error}}` or the list item `Rule: be kind`."""
    node, text = place.node, place.source.text
    if not isinstance(node, Mapping) or len(node.pairs) != 1 or not text:
        return False
    key, value = node.pairs[0]
    if key.start > node.body:  # In braces.
        return value.start == value.end == key.end
    on_one_line = not LINE_BREAK.search(text, key.start, value.end)
    wraps = isinstance(value, Scalar) and not value.style
    return place.key is None and (on_one_line or wraps)


def warn_if_cut(place: Place) -> None:
    """Warn where YAML, by its rules, took away part of what looks like text."""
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
    found = place.source.finding(offset, "text-cut", message, fix, place.path, "warning")
    place.findings.append(found)


def warn_if_run_on(item: Place, *, alone: bool) -> None:
    """Warn about lines that were meant as items and became one. `alone` means with no dash."""
    if not isinstance(node := item.node, Scalar) or node.style:
        return
    lines = [line.strip() for line in LINE_BREAK.split(item.source.text[node.body : node.end])]
    if any(_BULLET.match(line) for line in lines[not alone :]) or (alone and len(lines) > 1):
        fix = "start each item with `- `, all at the same depth; or quote the text"
        item.warn("run-on-list", "this is read as one item, just as it is typed", fix)
