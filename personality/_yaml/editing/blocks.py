"""Rebuilding a list or section that has a line for each entry.

The text is cut into entries, which are put together again in the order of the plan:

    # Asked for most.      `above`: the comments and blank lines since the entry before
    - billing  # Cards.    `own`: the entry's lines
      # Not invoices.      `under`: comments that are indented deeper

A dropped entry takes only `own` with it. Its other comments pass to the next entry that stays.
"""

import re
from typing import NamedTuple

from .. import writing
from ..nodes import Sequence
from .draft import Draft, Slot, Splice, quotes_of
from .plans import Step

_BLANK_LINES = re.compile(r"(?: *+[\r\n])*+")


class _Pieces(NamedTuple):
    entries: dict[int, str]  # The new text of each entry that stays, by its old position.
    orphans: str  # The comments of dropped entries that no other entry follows.
    end: int


def rebuild_block(
    draft: Draft, parent: Slot, slots: list[Slot], plan: list[Step], kept: dict[int, Splice]
) -> Splice:
    first = slots[0]
    start = draft.source.line_start(first.start)
    margin = draft.text[start : first.start]
    if isinstance(parent.node, Sequence) and parent.kind == "pair" and not margin.strip():
        start = draft.source.next_line(parent.lead)  # Comments above the first item are its own.

    entries, orphans, end = _cut(draft, slots, kept, start)
    ordered = [
        _new_entry(draft, parent, slots, step) if step.old is None else entries[step.old]
        for step in plan
    ]
    rebuilt = "".join(ordered) + orphans
    if draft.cautious:
        end = after_blank_lines(draft, end)

    if "-" not in margin:
        return Splice(start, end, rebuilt)
    # In `- name: x`, the first entry shares the line of a dash. A comment cannot take its place.
    if re.match(rf" {{{len(margin)}}}[^\s#]", rebuilt):
        return Splice(first.start, end, rebuilt[len(margin) :])
    return Splice(parent.lead, end, draft.newline + rebuilt)


def _cut(draft: Draft, slots: list[Slot], kept: dict[int, Splice], start: int) -> _Pieces:
    text, column = draft.text, draft.source.column(slots[0].start)
    entries, above, position = {}, "", start
    for old, slot in enumerate(slots):
        own_start = draft.source.line_start(slot.start)
        own_end = draft.source.next_line(slot.node.end)
        if old in kept:  # A rebuilt value reaches past the comments under its own last entry.
            own_end = max(own_end, kept[old].end)
        above += text[position:own_start]
        position = after_deeper_comments(draft, own_end, column)
        under = text[own_end:position]
        if old in kept:
            margin = text[own_start : slot.start].replace("-", " ")
            own = margin + kept[old].within(text, slot.start, own_end)
            entries[old] = _safe_after_block(draft, above, column) + own + under
            above = ""
        else:
            above += under
    return _Pieces(entries, _safe_after_block(draft, above, column), position)


def _new_entry(draft: Draft, parent: Slot, slots: list[Slot], step: Step) -> str:
    column = draft.source.column(slots[0].start)
    if isinstance(parent.node, Sequence):
        style = quotes_of(slots[-1].node)
        return draft.lines(writing.list_item(step.value, column, draft.layout, style))
    return draft.lines(writing.pair(step.key, step.value, column, draft.layout))


def _safe_after_block(draft: Draft, comments: str, column: int) -> str:
    """A `|` block above would take indented comments for text, and a `|+` blank lines too."""
    if not draft.cautious:
        return comments
    comments = _BLANK_LINES.sub("", comments, count=1)
    return re.sub(rf"(?m)^ {{{column + 1},}}", " " * column, comments)


def after_deeper_comments(draft: Draft, position: int, column: int) -> int:
    """Skip the comment lines from `position` on that are indented past `column`."""
    deeper = re.compile(rf" {{{column + 1},}}#")
    while deeper.match(draft.text, position):
        position = draft.source.next_line(position)
    return position


def after_blank_lines(draft: Draft, position: int) -> int:
    blank = _BLANK_LINES.match(draft.text, position)
    return blank.end() if blank else position
