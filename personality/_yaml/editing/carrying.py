"""Lifting an entry's text out of one section, with its comments, and setting it down in another.

The value is carried as it is spelled, not as data: to a text field, `1.10` is not `1.1`.
"""

import re
from typing import NamedTuple

from .. import writing
from ..nodes import Alias, Mapping, Node, Scalar, Sequence
from ..parsed import Parsed
from ..source import LINE_BREAK
from .blocks import after_blank_lines, after_deeper_comments
from .comments import comments_of
from .draft import Draft, Slot, Splice

_COMMA_AND_COMMENT = re.compile(r"[ \t]*+,?[ \t]*+#[^\r\n]*+")
# It speaks to an editor about the whole file, whichever key happens to follow it.
_MODELINE = re.compile(r"# *yaml-language-server:")


class Extent(NamedTuple):
    """An entry from the comment lines above it, at `start`, to the last comment that is its own."""

    start: int
    end: int


class Load(NamedTuple):
    """An entry without its key, in both of the forms that its new section may call for."""

    above: list[str]
    # Between block sections: all that follows the key, and the column that the key was at.
    lines: str | None
    column: int
    # To or from brackets: the value on one line, and the comments that were in its lines.
    one_line: str
    beside: str
    inside: list[str]


def extent(parsed: Parsed, draft: Draft, section: Node, position: int) -> Extent:
    source, slots = draft.source, draft.slots(section)
    slot = slots[position]
    floor = _end(draft, slots[position - 1]) if position > 0 else 0
    start = slot.start
    for comment in reversed(comments_of(parsed)):
        if comment.start > slot.start:
            continue
        is_next_above = source.next_line(comment.start) == source.line_start(start)
        has_own_lines = not (_margin(draft, start).strip() or _margin(draft, comment.start).strip())
        is_ours = comment.start >= floor and not _MODELINE.match(comment.text)
        if not (is_next_above and has_own_lines and is_ours):
            break
        start = comment.start
    return Extent(start, _end(draft, slot))


def _end(draft: Draft, slot: Slot) -> int:
    if slot.kind == "flow":
        after = _COMMA_AND_COMMENT.match(draft.text, slot.node.end)
        return after.end() if after else slot.node.end
    below = draft.source.next_line(slot.node.end)
    return after_deeper_comments(draft, below, draft.source.column(slot.start))


def _margin(draft: Draft, offset: int) -> str:
    return draft.text[draft.source.line_start(offset) : offset]


def lift(parsed: Parsed, section: Mapping, position: int) -> Load:
    draft = Draft(parsed, cautious=False)
    start, end = extent(parsed, draft, section, position)
    key, value = section.pairs[position]
    key_line_end = draft.source.line_end(key.start)
    comments = [comment for comment in comments_of(parsed) if start <= comment.start < end]
    return Load(
        above=[text for at, text in comments if at < key.start],
        lines=None if section.flow else draft.text[key.end : end],
        column=draft.source.column(key.start),
        one_line=_one_line(draft, value),
        beside=next((f" {text}" for at, text in comments if key.start < at < key_line_end), ""),
        inside=[text for at, text in comments if at > key_line_end],
    )


def _one_line(draft: Draft, node: Node) -> str:
    written = draft.text[node.body : node.end]
    if isinstance(node, Alias):
        return written
    if isinstance(node, Sequence):
        items = [_one_line(draft, item) for item in node.items]
        written = "[" + ", ".join(items) + "]"
    elif isinstance(node, Mapping):
        pairs = [": ".join(_one_line(draft, part) for part in pair) for pair in node.pairs]
        written = "{" + ", ".join(pairs) + "}"
    elif isinstance(node, Scalar) and _needs_quotes(node, written):
        written = writing.inline(node.text, '"')
    elif node.start == node.end:
        written = "null"
    anchor_and_tag = re.sub(r"(?<!\S)#[^\r\n]*", "", draft.text[node.start : node.body]).split()
    return " ".join([*anchor_and_tag, written])


def _needs_quotes(node: Scalar, written: str) -> bool:
    if node.style in ("|", ">") or LINE_BREAK.search(written):
        return True
    return not node.style and bool(re.search(r"[,:?\[\]{}]", written))


def set_down(draft: Draft, slot: Slot, load: Load) -> Splice:
    """Write a load over the placeholder, the last entry of the section in `slot`."""
    section = slot.node
    assert isinstance(section, Mapping)
    key, placeholder = section.pairs[-1]
    if section.flow:
        return _set_down_in_flow(draft, key, placeholder, load)
    name, column = draft.text[key.start : key.end], draft.source.column(key.start)
    end = draft.source.next_line(placeholder.end)
    # The comment of what was `- {} # why` is now beside the placeholder. It stays by its dash.
    comment = draft.text[placeholder.end : end].strip()
    lines = [comment, *load.above] if comment else [*load.above]
    if load.lines is None:
        lines += [*load.inside, f"{name}: {load.one_line}{load.beside}{draft.newline}"]
    else:
        lines.append(name + _shifted(load.lines, column - load.column))
    text = (draft.newline + " " * column).join(lines)
    return Splice(key.start, after_blank_lines(draft, end) if draft.cautious else end, text)


def _set_down_in_flow(draft: Draft, key: Node, placeholder: Node, load: Load) -> Splice:
    """A comment runs to the end of its line, so an entry that has any gets lines of its own."""
    entry = f"{draft.text[key.start : key.end]}: {load.one_line}"
    if not (load.above or load.inside or load.beside):
        return Splice(key.start, placeholder.end, entry)
    start, end, margin = key.start, placeholder.end, _margin(draft, key.start)
    new_line = draft.newline + " " * len(margin)
    if draft.text.startswith(",", end):
        entry += ","
        end += 1
    text = new_line.join([*load.above, *load.inside, entry + load.beside])
    if margin.strip():
        start -= len(margin) - len(margin.rstrip())
        text = new_line + text
    if load.beside and end < draft.source.line_end(end):
        text += new_line
    return Splice(start, end, text)


def _shifted(lines: str, columns: int) -> str:
    """Indent all but the first line by more columns, or by fewer. An empty line stays empty."""
    if columns >= 0:
        return re.sub(r"(?<=[\r\n])(?=[^\r\n])", " " * columns, lines)
    return re.sub(rf"(?<=[\r\n]) {{1,{-columns}}}", "", lines)


def drop_outer_comments(draft: Draft, slot: Slot, parsed: Parsed, position: int) -> Splice:
    """Delete the comments above and under an entry of a section, which removing it would leave."""
    start, end = extent(parsed, draft, slot.node, position)
    entry = draft.slots(slot.node)[position]
    own_end = end if entry.kind == "flow" else draft.source.next_line(entry.node.end)
    if start == entry.start:
        return Splice(own_end, end, "")
    own = draft.text[draft.source.line_start(entry.start) : own_end]
    return Splice(draft.source.line_start(start), end, own)
