"""Text as the author typed it, where YAML saw something else in it."""

from .._yaml.nodes import Given, Mapping, Scalar
from .._yaml.source import LINE_BREAK
from .place import Place


def as_typed(place: Place) -> object:
    """The spelling of a single value; None if it is empty or is not one."""
    node = place.node
    if isinstance(node, Given):
        return node.value
    if place.is_tagged or place.is_empty:
        return None
    if isinstance(node, Scalar):
        return node.text
    if is_text_in_disguise(place):
        written = place.source.text[node.body : node.end]
        return " ".join(line.strip() for line in LINE_BREAK.split(written))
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
