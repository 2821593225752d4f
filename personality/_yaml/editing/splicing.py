"""The new text for a changed node, written the way its file is, with the comments kept."""

import re
from collections import Counter
from functools import cached_property
from typing import Any, Literal, NamedTuple

from .. import writing
from ..nodes import Mapping, Node, Scalar, Sequence
from ..parsed import Parsed
from ..parser import INDICATOR
from ..source import LINE_BREAK, Source
from .plans import KEEP, Step, fingerprint, plan_list, plan_section

_BLANK_LINES = re.compile(r"(?: *+[\r\n])*+")


class Slot(NamedTuple):
    """A value in its entry, which begins at `start`. `lead` is just past its colon or dash."""

    kind: Literal["root", "pair", "item", "flow"]
    node: Node
    start: int
    lead: int


class Splice(NamedTuple):
    start: int
    end: int
    text: str

    def within(self, text: str, start: int, end: int) -> str:
        return text[start : self.start] + self.text + text[self.end : end]


def _outside_comments(pattern: str, text: str) -> str:
    """Delete a pattern from the text between nodes."""
    return re.sub(rf"(#[^\r\n]*)|{pattern}", lambda match: match[1] or "", text)


def _quotes(node: Node) -> str:
    return node.style if isinstance(node, Scalar) and node.style in ("'", '"') else ""


def _is_terms(flow: str) -> bool:
    """Whether a value is fit for an empty `[]`. In a sentence, a later comma would split it."""
    return len(flow) <= 72 and not re.search(r".\{|(?:[^\s,]+ ){4}", flow)


class Splicer:
    """With `cautious`, it avoids the forms that a neighbouring comment or block could run into."""

    def __init__(self, parsed: Parsed, *, cautious: bool) -> None:
        text = parsed.source.text
        self.newline = found[0] if (found := LINE_BREAK.search(text)) else "\n"
        # Every line has an end while we work; the caller takes an added one off again.
        self.text = text if not text or text[-1] in "\r\n" else text + self.newline
        self.source = Source(self.text, None)
        self.root = Slot("root", parsed.root, 0, 0)
        self.cautious = cautious

    @cached_property
    def layout(self) -> writing.Layout:
        steps: dict[type, Counter[int]] = {Mapping: Counter(), Sequence: Counter()}
        nodes = [self.root.node]
        for node in nodes:
            nodes += node.items if isinstance(node, Sequence) else []
            for key, value in node.pairs if isinstance(node, Mapping) else []:
                if isinstance(value, Mapping | Sequence) and not value.flow:
                    step = self.source.column(value.body) - self.source.column(key.start)
                    steps[type(value)][step] += 1
                    nodes.append(value)
        sections, lists = ([step for step, _ in steps[kind].most_common(1)] for kind in steps)
        indent = next((step for step in (*sections, *lists) if step > 0), 2)
        return writing.Layout(indent, max(0, *lists) if lists else indent, not self.cautious)

    def slots(self, node: Node) -> list[Slot]:
        found = []
        if isinstance(node, Mapping):
            for key, value in node.pairs:
                colon = INDICATOR.match(self.text, key.end)
                lead = min(colon.end(), value.start) if colon else key.end
                found.append(Slot("flow" if node.flow else "pair", value, key.start, lead))
        elif isinstance(node, Sequence):
            position = node.body
            for item in node.items:
                if not node.flow and (dash := INDICATOR.match(self.text, position)):
                    found.append(Slot("item", item, dash.end() - 1, dash.end()))
                else:
                    found.append(Slot("flow", item, item.start, item.start))
                position = item.end
        return found

    def replace(self, slot: Slot, value: Any) -> Splice:
        node = slot.node
        if value is KEEP or fingerprint(node.data()) == fingerprint(value):
            return Splice(node.end, node.end, "")
        if isinstance(node, Mapping) and isinstance(value, dict):
            return self.rebuild(slot, plan_section(node, value), value)
        if isinstance(node, Sequence) and isinstance(value, list):
            return self.rebuild(slot, plan_list(node, value), value)
        return self._overwrite(slot, value)

    def rebuild(self, slot: Slot, plan: list[Step], result: Any) -> Splice:
        """Rewrite a list or section entry by entry, so that it holds `result`."""
        node, slots = slot.node, self.slots(slot.node)
        assert isinstance(node, Mapping | Sequence)
        if slots and node.flow and slots[0].start > node.body:
            return self._rebuild_flow(node, slots, plan)
        if slots and plan and not node.flow:
            return self._rebuild_block(slot, slots, plan)
        return self._overwrite(slot, result)

    def _lines(self, lines: list[str]) -> str:
        return "".join(line + self.newline for line in lines)

    def _overwrite(self, slot: Slot, value: Any) -> Splice:
        node, text = slot.node, self.text
        style = '"' if self.cautious else node.style if isinstance(node, Scalar) else ""
        anchor = f"&{node.anchor} " if node.anchor else ""
        in_flow = slot.kind == "flow"
        one_line = writing.inline(value, style, in_flow=in_flow)
        if in_flow:
            gap = "" if node.end > node.start else " " if text[node.start - 1] == ":" else ": "
            return Splice(node.start, node.end, gap + anchor + one_line)
        if slot.kind == "root":
            return self._overwrite_root(value, one_line)
        column = self.source.column(slot.start)
        is_flow = isinstance(node, Mapping | Sequence) and node.flow
        below: list[str]
        if is_flow and _is_terms(one_line):
            head, below = one_line, []
        elif slot.kind == "item":
            first, *below = writing.list_item(value, column, self.layout, style)
            head = first[column + 2 :]
        else:
            head, below = writing.block(value, column, self.layout, style)
        end = self.source.line_end(node.end)
        if isinstance(node, Scalar) and node.style in ("|", ">"):
            trailing = text[node.body : self.source.line_end(node.body)].lstrip("|>+-0123456789")
        elif isinstance(node, Mapping | Sequence) and not is_flow:
            trailing = ""
        elif not below and node.end > node.start:
            return Splice(node.start, node.end, anchor + head)
        else:
            trailing = text[node.end : end]
        above = _outside_comments(r"[&!]\S* *", text[slot.lead : node.body]).rstrip()
        first = f" {anchor}{head}".rstrip(" ") + above + trailing.rstrip(" ")
        return Splice(slot.lead, end, self.newline.join([first, *below]))

    def _overwrite_root(self, value: Any, one_line: str) -> Splice:
        node, lines = self.root.node, [one_line]
        if value and isinstance(value, dict | list):
            flush = self.layout.indent if isinstance(value, dict) else self.layout.dash_indent
            lines = writing.block(value, -flush, self.layout)[1]
        if node.start == node.end:  # Nothing but comments so far.
            return Splice(len(self.text), len(self.text), self._lines(lines))
        if self.source.column(node.start):
            lines.insert(0, "")
        return Splice(node.start, node.end, self.newline.join(lines))

    def _rebuild_block(self, parent: Slot, slots: list[Slot], plan: list[Step]) -> Splice:
        source, text = self.source, self.text
        column, start = source.column(slots[0].start), source.line_start(slots[0].start)
        dashes = text[start : slots[0].start]  # In `- name: x`, the first key shares its line.
        is_list = isinstance(parent.node, Sequence)
        if is_list and parent.kind == "pair" and not dashes.strip():
            start = source.next_line(parent.lead)

        entries, orphans, position = self._block_entries(slots, plan, start)
        pieces = []
        for step in plan:
            if step.old is not None:
                pieces.append(entries[step.old])
            elif is_list:
                style = _quotes(slots[-1].node)
                pieces.append(
                    self._lines(writing.list_item(step.value, column, self.layout, style))
                )
            else:
                pieces.append(self._lines(writing.pair(step.key, step.value, column, self.layout)))
        rebuilt = "".join(pieces) + orphans
        if self.cautious and (blank := _BLANK_LINES.match(text, position)):
            position = blank.end()
        if "-" not in dashes:
            return Splice(start, position, rebuilt)
        if re.match(rf" {{{column}}}[^\s#]", rebuilt):
            return Splice(slots[0].start, position, rebuilt[column:])
        return Splice(parent.lead, position, self.newline + rebuilt)

    def _block_entries(
        self, slots: list[Slot], plan: list[Step], position: int
    ) -> tuple[dict[int, str], str, int]:
        """The new text of each entry that stays, the comments left after them, and their end.

        An entry is the comments above it, its own lines, and the deeper comments under it.
        """
        source, text = self.source, self.text
        column, values = source.column(slots[0].start), {step.old: step.value for step in plan}
        deeper = re.compile(rf"(?: {{{column + 1},}}#[^\r\n]*(?:\r\n|\r|\n))*")
        entries, above = {}, ""
        for old, slot in enumerate(slots):
            first = source.line_start(slot.start)
            change = self.replace(slot, values.get(old, KEEP))
            last = max(source.next_line(slot.node.end), change.end)
            under = match[0] if (match := deeper.match(text, last)) else ""
            above += text[position:first]
            position = last + len(under)
            if old in values:
                margin = text[first : slot.start].replace("-", " ")
                own = change.within(text, slot.start, last)
                entries[old], above = self._shallow(above, column) + margin + own + under, ""
            else:
                above += under
        return entries, self._shallow(above, column), position

    def _shallow(self, between: str, column: int) -> str:
        """A `|` block above would take indented comments for text, and a `|+` blank lines too."""
        if not self.cautious:
            return between
        return re.sub(rf"(?m)^( {{{column}}}) +", r"\1", _BLANK_LINES.sub("", between, count=1))

    def _rebuild_flow(self, node: Node, slots: list[Slot], plan: list[Step]) -> Splice:
        text, close = self.text, node.end - 1
        ends = [node.body + 1, *(slot.node.end for slot in slots)]
        starts = [*(slot.start for slot in slots), close]
        # Each gap is the rest of one entry's line, then what leads up to the next entry.
        afters, befores = [], []
        for gap_start, gap_end in zip(ends, starts, strict=True):
            gap = _outside_comments(",", text[gap_start:gap_end])
            cut = found.start() if (found := LINE_BREAK.search(gap)) else 0
            afters.append(gap[:cut])
            befores.append(gap[cut:])
        last_comma = len(afters[-1] + befores[-1]) < close - ends[-1]
        broken = [before for before in befores[:-1] if LINE_BREAK.match(before)]
        new_line = self.newline + (
            LINE_BREAK.split(broken[-1])[-1] if broken else " " * self.source.column(starts[0])
        )
        between = befores[-2] if len(slots) > 1 else " "
        between = new_line if LINE_BREAK.match(befores[-2]) else between
        kept, orphans = {step.old for step in plan}, ""
        for old, before in enumerate(befores):
            if old in kept or old == len(slots):
                befores[old] = (
                    orphans + before
                    if not orphans or LINE_BREAK.match(before)
                    else orphans + new_line
                )
                orphans = ""
            else:
                orphans += before.rstrip()

        is_section = isinstance(node, Mapping)
        style = _quotes(node.pairs[-1][0] if isinstance(node, Mapping) else slots[-1].node)
        pieces, in_comment = [afters[0]], "#" in afters[0]
        for index, step in enumerate(plan):
            before, after = "", ""
            if step.old is not None:
                slot, before, after = slots[step.old], befores[step.old], afters[step.old + 1]
                own = self.replace(slot, step.value).within(text, slot.start, slot.node.end)
            elif is_section:
                own = writing.flow_pair(step.key, step.value, style)
            else:
                own = writing.inline(step.value, style, in_flow=True)
            if in_comment and not LINE_BREAK.match(before):
                before = new_line
            elif index != step.old and "#" not in before and (not index or not step.old):
                before = between if index else re.sub(r"(?s)^.*#.*", new_line, befores[0])
            pieces += [before, own, "," * (last_comma or index < len(plan) - 1), after]
            in_comment = "#" in after
        closing = befores[-1] if not in_comment or LINE_BREAK.match(befores[-1]) else new_line
        return Splice(node.body + 1, close, "".join(pieces) + closing)
