"""The smallest splice that gives a node a new value.

A list or section is rebuilt entry by entry, which keeps its comments. Anything else is overwritten.
"""

import re
from typing import Any, NamedTuple

from .. import writing
from ..nodes import Mapping, Node, Scalar, Sequence
from ..source import LINE_BREAK
from .edited_text import BLANK_LINES, EditedText, Slot, Splice, delete_outside_comments, quotes_of
from .plans import KEEP, Step, fingerprint, plan_list, plan_section

_FIVE_WORDS = re.compile(r"(?:[^\s,]+ ){4}")


def replace(editing: EditedText, slot: Slot, value: Any) -> Splice:
    node = slot.node
    if value is KEEP or fingerprint(node.data()) == fingerprint(value):
        return Splice(node.end, node.end, "")
    if isinstance(node, Mapping) and isinstance(value, dict):
        return rebuild(editing, slot, plan_section(node, value), value)
    if isinstance(node, Sequence) and isinstance(value, list):
        return rebuild(editing, slot, plan_list(node, value), value)
    return _overwrite(editing, slot, value)


def rebuild(editing: EditedText, slot: Slot, plan: list[Step], result: Any) -> Splice:
    """Carry out a plan on a list or section, so that it holds `result`."""
    node, slots = slot.node, editing.slots(slot.node)
    # The entries that stay, by their old position, each with the change to its own value.
    kept = {
        step.old: replace(editing, slots[step.old], step.value)
        for step in plan
        if step.old is not None
    }
    # The pair in `[a: 1]` is a section with no brackets of its own to write between.
    if slots and node.flow and slots[0].start > node.body:
        return _rebuild_flow(editing, node, slots, plan, kept)
    if slots and plan and not node.flow:
        return _rebuild_block(editing, slot, slots, plan, kept)
    return _overwrite(editing, slot, result)


def _rebuild_block(
    editing: EditedText, parent: Slot, slots: list[Slot], plan: list[Step], kept: dict[int, Splice]
) -> Splice:
    """The text is cut into entries, which are put together again in the order of the plan:

        # Asked for most.      `above`: the comments and blank lines since the entry before
        - billing  # Cards.    `own`: the entry's lines
          # Not invoices.      `under`: comments that are indented deeper

    A dropped entry takes only `own` with it. Its other comments pass to the next entry that stays.
    """
    first = slots[0]
    start, margin = editing.line_start(first.start), editing.margin(first.start)
    if isinstance(parent.node, Sequence) and parent.kind == "pair" and not margin.strip():
        start = editing.next_line(parent.lead)  # Comments above the first item are its own.

    entries, orphans, end = _cut_block(editing, slots, kept, start)
    ordered = [
        _new_block_entry(editing, parent, slots, step) if step.old is None else entries[step.old]
        for step in plan
    ]
    rebuilt = "".join(ordered) + orphans
    if editing.cautious:
        end = editing.after_blank_lines(end)

    if "-" not in margin:
        return Splice(start, end, rebuilt)
    # In `- name: x`, the first entry shares the line of a dash. A comment cannot take its place.
    if re.match(rf" {{{len(margin)}}}[^\s#]", rebuilt):
        return Splice(first.start, end, rebuilt[len(margin) :])
    return Splice(parent.lead, end, editing.newline + rebuilt)


def _cut_block(
    editing: EditedText, slots: list[Slot], kept: dict[int, Splice], start: int
) -> tuple[dict[int, str], str, int]:
    """The entries that stay, the comments that no entry follows, and where the block ends."""
    text, column = editing.text, editing.column(slots[0].start)
    entries, above, position = {}, "", start
    for old, slot in enumerate(slots):
        own_start = editing.line_start(slot.start)
        own_end = editing.next_line(slot.node.end)
        if old in kept:  # A rebuilt value reaches past the comments under its own last entry.
            own_end = max(own_end, kept[old].end)
        above += text[position:own_start]
        position = editing.after_deeper_comments(own_end, column)
        under = text[own_end:position]
        if old in kept:
            margin = editing.margin(slot.start).replace("-", " ")
            own = margin + kept[old].within(text, slot.start, own_end)
            entries[old] = _safe_after_block(editing, above, column) + own + under
            above = ""
        else:
            above += under
    return entries, _safe_after_block(editing, above, column), position


def _new_block_entry(editing: EditedText, parent: Slot, slots: list[Slot], step: Step) -> str:
    column = editing.column(slots[0].start)
    if isinstance(parent.node, Sequence):
        style = quotes_of(slots[-1].node)
        return editing.lines(writing.list_item(step.value, column, editing.layout, style))
    return editing.lines(writing.pair(step.key, step.value, column, editing.layout))


def _safe_after_block(editing: EditedText, comments: str, column: int) -> str:
    """A `|` block above would take indented comments for text, and a `|+` blank lines too."""
    if not editing.cautious:
        return comments
    comments = BLANK_LINES.sub("", comments, count=1)
    return re.sub(rf"(?m)^ {{{column + 1},}}", " " * column, comments)


class _Spacing(NamedTuple):
    """The leads to use where an entry's own will not do, copied from the author's."""

    first: str
    later: str
    new_line: str


def _rebuild_flow(
    editing: EditedText, node: Node, slots: list[Slot], plan: list[Step], kept: dict[int, Splice]
) -> Splice:
    """The commas are taken out, and each gap between two entries is cut where its first line ends:

        [ # opening
          # lead of x, with the line breaks around it
          x, # trail of x
          y, z
        ]

    On one line, a gap is all lead: that of `z` is one space. What leads up to `]` is the `closing`.
    A dropped entry takes its trail with it. Comments in its lead pass to the next entry that stays.
    """
    (opening, *trails), leads, has_final_comma = _cut_flow(editing, node, slots)
    spacing = _spacing(editing, slots, leads[:-1])
    leads = _pass_on_comments(leads, kept, spacing.new_line)

    pieces, previous_trail = [opening], opening
    for position, step in enumerate(plan):
        if step.old is None:
            lead, own, trail = "", _new_flow_entry(node, slots, step), ""
        else:
            slot = slots[step.old]
            lead, trail = leads[step.old], trails[step.old]
            own = kept[step.old].within(editing.text, slot.start, slot.node.end)
        if _falls_into_comment(previous_trail, lead):
            lead = spacing.new_line
        elif "#" not in lead and not _lead_still_fits(step.old, position):
            lead = spacing.first if position == 0 else spacing.later
        comma = "," if has_final_comma or position < len(plan) - 1 else ""
        pieces += [lead, own, comma, trail]
        previous_trail = trail
    closing = leads[-1]
    pieces.append(spacing.new_line if _falls_into_comment(previous_trail, closing) else closing)
    return Splice(node.body + len("["), node.end - len("]"), "".join(pieces))


def _cut_flow(
    editing: EditedText, node: Node, slots: list[Slot]
) -> tuple[list[str], list[str], bool]:
    """The opening and the trails, the leads and the closing, and whether a comma comes last."""
    starts = [node.body + len("["), *(slot.node.end for slot in slots)]
    ends = [*(slot.start for slot in slots), node.end - len("]")]
    gaps = [editing.text[start:end] for start, end in zip(starts, ends, strict=True)]
    trails, leads = [], []
    for gap in gaps:
        bare = delete_outside_comments(",", gap)
        cut = line_break.start() if (line_break := LINE_BREAK.search(bare)) else 0
        trails.append(bare[:cut])
        leads.append(bare[cut:])
    return trails, leads, bare != gaps[-1]


def _spacing(editing: EditedText, slots: list[Slot], leads: list[str]) -> _Spacing:
    """`[ x,  y ]` gives one space for `first` and two for `later`."""
    if on_new_lines := [lead for lead in leads if _starts_line(lead)]:
        margin = LINE_BREAK.split(on_new_lines[-1])[-1]
    else:
        margin = " " * editing.column(slots[0].start)
    new_line = editing.newline + margin
    if _starts_line(leads[-1]):
        later = new_line
    elif len(leads) > 1:
        later = leads[-1]
    else:
        later = " "
    return _Spacing(new_line if "#" in leads[0] else leads[0], later, new_line)


def _pass_on_comments(leads: list[str], kept: dict[int, Splice], new_line: str) -> list[str]:
    """Add the comments above each dropped entry to the next lead that stays, or to the closing."""
    result, orphans = list(leads), ""
    for old, lead in enumerate(leads):
        if old in kept or old == len(leads) - 1:
            result[old] = orphans + (new_line if orphans and not _starts_line(lead) else lead)
            orphans = ""
        else:
            orphans += lead.rstrip()
    return result


def _new_flow_entry(node: Node, slots: list[Slot], step: Step) -> str:
    """It is quoted as the last entry is."""
    if isinstance(node, Mapping):
        last_key, _ = node.pairs[-1]
        return writing.flow_pair(step.key, step.value, quotes_of(last_key))
    return writing.inline(step.value, quotes_of(slots[-1].node), in_flow=True)


def _lead_still_fits(old: int | None, new: int) -> bool:
    """The first entry is spaced unlike the rest: `[x, y]` without `x` is `[y]`, not `[ y]`."""
    return old is not None and (old == new or 0 not in (old, new))


def _falls_into_comment(trail: str, lead: str) -> bool:
    return "#" in trail and not _starts_line(lead)


def _starts_line(lead: str) -> bool:
    return lead.startswith(("\r", "\n"))


def _overwrite(editing: EditedText, slot: Slot, value: Any) -> Splice:
    if slot.kind == "flow":
        return _in_flow(editing, slot.node, value)
    if slot.kind == "root":
        return _at_root(editing, slot.node, value)
    return _in_block(editing, slot, value)


def _style(editing: EditedText, node: Node) -> str:
    if editing.cautious:
        return '"'
    return node.style if isinstance(node, Scalar) else ""


def _anchor(node: Node) -> str:
    return f"&{node.anchor} " if node.anchor else ""


def _in_flow(editing: EditedText, node: Node, value: Any) -> Splice:
    text = _anchor(node) + writing.inline(value, _style(editing, node), in_flow=True)
    if node.start == node.end:  # There was no value, as in `{a:}` or `{a}`.
        has_colon = editing.text[node.start - 1] == ":"
        text = f" {text}" if has_colon else f": {text}"
    return Splice(node.start, node.end, text)


def _at_root(editing: EditedText, node: Node, value: Any) -> Splice:
    if value and isinstance(value, dict | list):
        lines = writing.entries(value, 0, editing.layout)
    else:
        lines = [writing.inline(value, _style(editing, node))]
    if node.start == node.end:  # Nothing but comments so far.
        return Splice(len(editing.text), len(editing.text), editing.lines(lines))
    if editing.column(node.start) > 0:  # As after `--- `.
        lines.insert(0, "")
    return Splice(node.start, node.end, editing.newline.join(lines))


def _in_block(editing: EditedText, slot: Slot, value: Any) -> Splice:
    """A comment stays on the key's line when the value comes to fill the lines below.

    role: tutor # why     ->     role: |- # why
                                   two
                                   lines
    """
    node, text = slot.node, editing.text
    head, below = _head_and_lines(editing, slot, value)
    end = editing.line_end(node.end)
    if isinstance(node, Scalar) and node.style in ("|", ">"):
        header = text[node.body : editing.line_end(node.body)]
        comment = header.lstrip("|>+-0123456789")
    elif isinstance(node, Mapping | Sequence) and not node.flow:
        comment = ""  # One on the last line belongs to the last entry, and goes with it.
    elif below or node.start == node.end:
        comment = text[node.end : end]
    else:
        return Splice(node.start, node.end, _anchor(node) + head)
    # The comments between the key and the old value, without its anchor and tag.
    above = delete_outside_comments(r"[&!]\S* *", text[slot.lead : node.body]).rstrip()
    first = f" {_anchor(node)}{head}".rstrip(" ") + above + comment.rstrip(" ")
    return Splice(slot.lead, end, editing.newline.join([first, *below]))


def _head_and_lines(editing: EditedText, slot: Slot, value: Any) -> tuple[str, list[str]]:
    """What follows the colon or dash on its line, and the lines below."""
    node, column = slot.node, editing.column(slot.start)
    style = _style(editing, node)
    one_line = writing.inline(value, style)
    if node.flow and _suits_brackets(one_line):
        return one_line, []
    if slot.kind == "item":
        first, *below = writing.list_item(value, column, editing.layout, style)
        return first[column + len("- ") :], below
    return writing.block(value, column, editing.layout, style)


def _suits_brackets(one_line: str) -> bool:
    """Whether a value is short terms. In a sentence, a comma typed later would split the item."""
    holds_section = "{" in one_line[1:]
    return len(one_line) <= 72 and not holds_section and not _FIVE_WORDS.search(one_line)
