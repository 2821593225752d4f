"""A reply as several messages, for a channel that takes only so much in one."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from enum import IntEnum, auto
from itertools import accumulate
from typing import NamedTuple

from .._core.errors import expect, problem
from .._core.model.limits import WHATSAPP_CHARACTERS
from .._core.model.persona import Personality
from .._core.model.traits import Markup
from .._core.translation import tr
from .reply.reply import Reply, refuse_if_too_large
from .reply.sentences import FENCE, split_pieces, split_sentences
from .reply.spans import Span

# A figure with its spaces, sign and unit, or the marker of a list's item with the space after it.
_UNBREAKABLE = re.compile(
    r"(?:[$€£¥+(]{1,2} ?|\b[A-Z]{3} )?\d(?:[ \xa0\u202f().,:/-]{0,2}\d(?![.)] )){0,20}\d?"
    r"(?:[ \xa0\u202f](?:[$€£¥%°]|(?:euros?|d[óo]l+a?r\w*|pesos|reais|[^\W\d_]{1,3})\b))?"
    r"|(?m:^[ \t]*+(?:[-*+•]|#++|\(?\d++[.)]) \S)"
)
# As Slack and HTML write it.
_LABELLED_LINK = re.compile(r"<[^\s<>|]++\|[^<>\n]++>|<a [^<>\n]++>(?:(?!</?a\b).){0,300}+</a>")
# Blank space, or the place before a character that no accent or emoji's part hangs on.
_GAP = re.compile(
    r"\s++|(?<=[^\s\u200d])(?=[^\s\u0300-\u036f\u200d\ufe0f\u20e3\U0001f3fb-\U0001f3ff])"
    r"(?![\U0001f1e6-\U0001f1ff](?<=[\U0001f1e6-\U0001f1ff]{2}))"
)


class _Place(IntEnum):
    """Where a message may end, from the best to the worst."""

    PARAGRAPH = auto()
    PIECE = auto()  # After an item or a sentence that does not announce what follows.
    SENTENCE = auto()  # After any other, or at the end of a line.
    WORD = auto()
    INSIDE_MARKS = auto()  # Between words in bold or code.
    INSIDE_A_WORD = auto()  # Only for one that no message can hold, as in Chinese.


class _Cut(NamedTuple):
    start: int  # Where one message ends.
    end: int  # Where the next starts.
    place: _Place
    closing: str = ""  # Of a block of code that it falls in.
    reopening: str = ""


def _inside(spans: Iterable[Span]) -> set[int]:
    return {offset for start, end in spans for offset in range(start + 1, end)}


def _cuts(reply: Reply) -> Iterator[_Cut]:
    text = reply.text
    pieces = set(accumulate(len(piece.text) for piece in split_pieces(text)))
    sentences = set(accumulate(len(sentence.text) for sentence in split_sentences(text)))
    whole = [*(link.span for link in reply.links), *reply.addresses, *reply.markers]
    whole += [Span(*match.span()) for match in _UNBREAKABLE.finditer(text)]
    whole += [mark.span for mark in reply.inline_marks if text[mark.span.end - 1] == ")"]
    fences: dict[int, tuple[str, str]] = {}
    for code in reply.blocks.code:
        if opening := re.compile(rf"({FENCE}).*").match(text, code.span.start):
            # Neither message is left with an empty block.
            whole.append(Span(code.span.start, opening.end() + 2))
            whole.append(Span(code.body.end - 2, code.span.end))
            fences |= dict.fromkeys(_inside([code.span]), (f"\n{opening[1]}", f"{opening[0]}\n"))
    labelled = _inside([Span(*match.span()) for match in _LABELLED_LINK.finditer(text)])
    unbreakable, pieces = _inside(whole) | labelled, pieces - labelled
    marked = _inside(mark.span for mark in reply.inline_marks) | _inside(c.span for c in reply.code)
    for gap in _GAP.finditer(text):
        start, end = gap.span()
        if "\n" in gap[0]:  # The next line keeps its indentation.
            end = start + gap[0].rindex("\n") + 1
        if start in pieces:
            place = _Place.PARAGRAPH if gap[0].count("\n") > 1 else _Place.PIECE
        elif start in unbreakable:
            continue
        elif start in sentences or "\n" in gap[0]:
            place = _Place.SENTENCE
        elif gap[0]:
            place = _Place.INSIDE_MARKS if start in marked else _Place.WORD
        else:
            place = _Place.INSIDE_A_WORD
        yield _Cut(start, end, place, *fences.get(start, ("", "")))


class _Splitter:
    def __init__(self, persona: Personality, reply: Reply, size: int | None) -> None:
        text, style = reply.text, persona.communication
        self._text, self._style, self._size = text, style, size
        self._cuts = [_Cut(0, 0, _Place.PARAGRAPH), *_cuts(reply)]
        self._cuts.append(_Cut(len(text), len(text), _Place.PARAGRAPH))
        self._paragraphs = [n for n, cut in enumerate(self._cuts) if cut.place is _Place.PARAGRAPH]
        self._words = reply.word_starts
        self._sentence_starts = [sentence.start for sentence in reply.sentences]
        self._sentence_ends = [sentence.end for sentence in reply.sentences]
        # Channels count in UTF-16, where most emoji take two.
        self._units = [0, *accumulate(1 + (character > "\uffff") for character in text)]

    def _fits(self, first: int, last: int) -> bool:
        before, after = self._cuts[first], self._cuts[last]
        start, end, added = before.end, after.start, len(before.reopening + after.closing)
        words = bisect_left(self._words, end) - bisect_left(self._words, start)
        begun = bisect_left(self._sentence_starts, end)
        counts = (
            (self._style.max_words, words),
            (self._style.max_sentences, begun - bisect_right(self._sentence_ends, start)),
            (self._style.max_characters, end - start + added),
            (self._size, self._units[end] - self._units[start] + added),
        )
        return all(count <= most for most, count in counts if most)

    def _next_cut(self, first: int) -> int:
        """The best place within reach, and of those the last."""
        later = range(first + 1, len(self._cuts))
        reach = later[: bisect_left(later, True, key=lambda last: not self._fits(first, last))]
        if reach and reach[-1] == later[-1]:
            return later[-1]

        def place(index: int) -> _Place:
            # Ending a message early is no gain if the next paragraph must be cut anyway.
            if self._cuts[index].place is _Place.PARAGRAPH:
                following = self._paragraphs[bisect_right(self._paragraphs, index)]
                return _Place.PARAGRAPH if self._fits(index, following) else _Place.PIECE
            return self._cuts[index].place

        return min(reversed(reach), key=place, default=first + 1)

    def messages(self) -> Iterator[str]:
        first = 0
        while first < len(self._cuts) - 1:
            before, first = self._cuts[first], self._next_cut(first)
            after = self._cuts[first]
            yield before.reopening + self._text[before.end : after.start] + after.closing


def split_reply(
    personality: Personality, reply: str, *, max_characters: int | None = None
) -> tuple[str, ...]:
    """Cut a reply into messages, and lose no word.

    Each keeps the persona's `max_words`, `max_sentences` and `max_characters`, and WhatsApp's size
    under `markup: whatsapp`. The argument `max_characters` is the size of any other channel, such
    as Discord's 2,000. It cuts between paragraphs if it can, then between list items and sentences,
    then between words. It closes and reopens a block of code. It never cuts a link or a figure, so
    one that is longer than the limit makes a message that is too.

    Returns the messages in order, or `()` for a blank reply. Raises `ConfigError` for a size under
    1, or a reply of over 200,000 characters.
    """
    expect(personality, Personality, "personality")
    refuse_if_too_large(reply)
    if max_characters is not None:
        expect(max_characters, int, "max_characters")
        if max_characters < 1:
            raise problem("wrong-type", tr("`max_characters` must be 1 or more"))
    is_whatsapp = personality.communication.markup is Markup.WHATSAPP
    size = min(filter(None, (max_characters, is_whatsapp and WHATSAPP_CHARACTERS)), default=None)
    if not (text := reply.strip()):
        return ()
    return tuple(_Splitter(personality, Reply(text), size).messages())
