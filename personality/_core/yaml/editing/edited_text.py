"""The text that is being edited: where its values and comments sit, and how it is laid out."""

import re
from collections import Counter
from functools import cached_property
from typing import Literal, NamedTuple

from ..nodes import Mapping, Node, Scalar, Sequence, walk
from ..parser import Parsed
from ..source import INDICATOR, LINE_BREAK, Source
from ..writing import Indentation

BLANK_LINES = re.compile(r"(?: *+[\r\n])*+")
# The name of an anchor, an alias or a tag may hold a `#` too.
_NAME_OR_COMMENT = re.compile(r"[&*!][^\s,\[\]{}]*+|(?P<comment>#[^\r\n]*+)")


def comments_of(parsed: Parsed) -> dict[int, str]:
    """Each comment, by where it starts."""
    source, gaps, position = parsed.source, [], 0
    for scalar in (node for node in walk(parsed.root) if isinstance(node, Scalar)):
        # The line of a `|` can end in a comment. Its text starts below.
        is_block = scalar.style in ("|", ">")
        gaps.append((position, source.line_end(scalar.body) if is_block else scalar.body))
        position = scalar.end
    gaps.append((position, len(source.text)))
    matches = (match for gap in gaps for match in _NAME_OR_COMMENT.finditer(source.text, *gap))
    return {match.start(): match[0].rstrip() for match in matches if match["comment"]}


class Slot(NamedTuple):
    """A value in its entry. A "pair" or an "item" has lines of its own; a "flow" is in brackets.

    tone:   direct      -   billing
    ^    ^  ^           ^^  ^
    |    |  node        ||  node
    |    lead           |lead
    start               start
    """

    kind: Literal["root", "pair", "item", "flow"]
    node: Node
    start: int
    lead: int


class Splice(NamedTuple):
    """New text for a span of the text being edited."""

    start: int
    end: int
    text: str

    def within(self, text: str, start: int, end: int) -> str:
        """`text[start:end]` with this splice made."""
        return text[start : self.start] + self.text + text[self.end : end]


class EditedText(Source):
    """With `cautious` it is a second try, which avoids forms that a neighbour could run into.

    It quotes new text, and drops the blank lines and indentation that a `|` block could swallow.
    """

    def __init__(self, parsed: Parsed, *, cautious: bool) -> None:
        text = parsed.source.text
        self.newline = found[0] if (found := LINE_BREAK.search(text)) else "\n"
        # Every line has an end while we work; `Edit.apply` takes an added one off again.
        end = "" if not text or text[-1] in "\r\n" else self.newline
        super().__init__(parsed.source.as_saved + end, None)
        self.parsed = parsed
        self.cautious = cautious

    @cached_property
    def layout(self) -> Indentation:
        """The file's commonest indentation of a section's keys, and of a list's dashes."""
        sections: Counter[int] = Counter()
        lists: Counter[int] = Counter()
        nodes = [self.parsed.root]
        for node in nodes:  # It grows as we go.
            if isinstance(node, Sequence):
                nodes += node.items
            elif isinstance(node, Mapping):
                for key, value in node.pairs:
                    if isinstance(value, Mapping | Sequence) and not value.flow:
                        step = self.column(value.body) - self.column(key.start)
                        steps = sections if isinstance(value, Mapping) else lists
                        steps[step] += 1
                        nodes.append(value)
        key_step, dash_step = _commonest(sections), _commonest(lists)
        indent = key_step or dash_step or 2
        return Indentation(indent, dash_step if lists else indent, blocks=not self.cautious)

    def slots(self, node: Node) -> list[Slot]:
        """One for each entry of a list or section, in the order of the text."""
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

    def slot_at(self, route: list[int]) -> Slot:
        slot = Slot("root", self.parsed.root, 0, 0)
        for position in route:
            slot = self.slots(slot.node)[position]
        return slot

    def margin(self, offset: int) -> str:
        """What stands before a place on its line."""
        return self.text[self.line_start(offset) : offset]

    def after_deeper_comments(self, position: int, column: int) -> int:
        """Skip the comment lines from `position` on that are indented past `column`."""
        deeper = re.compile(rf" {{{column + 1},}}#")
        while deeper.match(self.text, position):
            position = self.next_line(position)
        return position

    def after_blank_lines(self, position: int) -> int:
        return blank.end() if (blank := BLANK_LINES.match(self.text, position)) else position

    def lines(self, lines: list[str]) -> str:
        return "".join(line + self.newline for line in lines)


def _commonest(steps: Counter[int]) -> int:
    return max(0, steps.most_common(1)[0][0]) if steps else 0


def quotes_of(node: Node) -> str:
    return node.style if isinstance(node, Scalar) and node.style in ("'", '"') else ""


def delete_outside_comments(pattern: str, text: str) -> str:
    """Delete a pattern from the text between nodes."""
    return re.sub(rf"(#[^\r\n]*)|{pattern}", lambda match: match[1] or "", text)
