"""Text as the author typed it, where YAML saw something else in it."""

import re

from .._yaml.nodes import Given, Mapping, Scalar, Sequence
from .._yaml.source import LINE_BREAK
from .place import Place

_CUT = re.compile(r" #[^\s#]")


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
    """A `#` set like a word, one space before and none after, is rarely meant as a comment."""
    node = place.node
    if isinstance(node, Mapping) and len(node.pairs) == 1 and not node.flow:
        node = node.pairs[0][1]
    if isinstance(node, Scalar) and not node.style and _CUT.match(place.source.text, node.end):
        message = "the text is cut at the `#`, which starts a comment"
        fix = "put the whole text in quotes; if it is a comment, add a space after the `#`"
        found = place.source.finding(node.end + 1, "text-cut", message, fix, place.path, "warning")
        place.findings.append(found)
