"""Stretches of a reply, and changes to them."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int


class Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


class Mark(NamedTuple):
    """A piece of Markdown, with the edits that rewrite it for each channel.

    A mark with no edits may be content, such as the strike through an old price: it is reported
    and left. `to_whatsapp` is None for a mark that WhatsApp shows as it is.
    """

    span: Span
    to_plain: Sequence[Edit] = ()
    to_whatsapp: Sequence[Edit] | None = ()


class Position(NamedTuple):
    """Where a piece of a streamed reply stands. The defaults describe a whole reply."""

    is_first: bool = True
    following: str = ""  # The next piece's first word, with the space before it.
    next_numbers: frozenset[int] = frozenset()  # What would go on with a numbered list.
    sign_above: str = ""  # The bullet of the line above: after a `+`, a `-` is its opposite.
    emoji_before: int = 0


WHOLE = Position()


def apply(text: str, edits: Iterable[Edit]) -> str:
    """The text with the edits made. One that overlaps an earlier one is left out."""
    pieces, position = [], 0
    for edit in sorted(edits):
        if edit.start >= position:
            pieces += [text[position : edit.start], edit.text]
            position = edit.end
    return "".join(pieces) + text[position:]


def masked(text: str, spans: Iterable[Span], filler: str = " ") -> str:
    """The text with the spans covered. Every offset stays what it was."""
    edits = [Edit(start, end, filler * (end - start)) for start, end in spans]
    return apply(text, edits) if edits else text


class Edited:
    """A text after edits that are in order and apart, and the way back to its old offsets."""

    def __init__(self, written: str, edits: Sequence[Edit]) -> None:
        self.text = apply(written, edits)
        self._places, self._removed = [0], [0]  # How much was removed before each place.
        for start, end, text in edits:
            self._removed.append(self._removed[-1] + end - start - len(text))
            self._places.append(end - self._removed[-1])

    def as_written(self, span: Span) -> Span:
        start, last = (
            place + self._removed[bisect_right(self._places, place) - 1]
            for place in (span.start, span.end - 1)
        )
        return Span(start, last + 1)
