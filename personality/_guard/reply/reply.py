"""A reply, parsed once: its blocks, sentences, words, links and code. Every rule reads this."""

import json
import re
from collections.abc import Callable, Collection
from typing import Any, Generic, TypeVar

from ..._core.errors import expect, problem
from ..._core.text.language import UNSPACED, language_of
from ..._core.text.words import as_line, in_any_language, words_of
from ..._core.translation import tr
from .blocks import Blocks, Code, code_spans, looks_like_code, typed_items
from .debris import citation_marks
from .emojis import find_emoji, removing
from .inline import addresses, angle_brackets, emphasis, labelled_links
from .links import Link, find_links
from .phrases import Tokens
from .sentences import split_sentences
from .spans import WHOLE, Edit, Edited, Mark, Position, Span, apply, masked
from .unmarked import unmarked

MAX_REPLY = 200_000
_QUOTATION = re.compile(
    r'"[^"\n]{1,1000}+"|«[^«»]{1,1000}+»|»[^«»\n]{1,1000}+«|“[^“”]{1,1000}+”|„[^„“”]{1,1000}+[“”]'
    r"|(?<![^\s(])['\u2018](?:[^'\u2018\u2019\n]|['\u2019](?=\w)){1,200}+['\u2019]"
)
_QUOTE_MARK = re.compile("[\"«»“„'\u2018]")
_MAY_HAVE_EMOJI = re.compile("[\u203c-\U0010ffff\xa9\xae]")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_ITEM_NUMBER = re.compile(r"(?m)^[ \t]*+(\(?[0-9]{1,3}+[.)])(?= )")
# A limit counts as a word processor does: what stands between spaces, if it has a letter or digit.
_COUNTED_WORD = re.compile(r"(?<!\S)(?:[^\w\s]|_)*+\w\S*+")
_PARAMETER = re.compile(r"\$\d(?![.,]?\d)")
_LETTER = re.compile(r"[^\W_]")
# A question ends in `?`, or opens with a `¿` never closed. Not in an address, in `(?)`, or in a
# bold label after which the sentence goes on.
_QUESTION = re.compile(
    r"(?<![(?])[?\uff1f؟][?!\uff1f]*+(?![a-z0-9=]|[*_]++(?:[.,]| [a-zà-ÿ]))|¿(?=[^?¿\n]*+(?:\n|\Z))"
)

# Text for the host: `[HANDOFF]`, `[TRANSFER: billing]`, `<END_CALL>`, `###STOP###` or `NO_REPLY`.
_MARKER = re.compile(
    r"(?<![\w\]])\[\[?[A-Z][A-Z_ -]{2,40}+(?:[:=][^\[\]\n]{1,60}+)?\]\]?(?![(\w])"
    r"|<[A-Z][A-Z_]{2,40}+ ?/?>|<[a-z_]{4,40}+ ?/>|#{2,3}[A-Z_]{3,40}+#{2,3}"
    r"|\b[A-Z]{2,20}+(?:_[A-Z]{2,20}+)++(?=\.?[ \t]*+(?:[\r\n]|\Z))"
)
_MAY_HAVE_A_MARKER = re.compile(r"[\[<#_]")
_AFTER_A_SENTENCE = re.compile(r"(?:\A|[\n.!?…\]\u2190-\U0010ffff])[ \t]*+\Z")


T = TypeVar("T")


class _Once(Generic[T]):
    """As `cached_property`, which before Python 3.12 takes a lock that all replies share."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self._name = compute, compute.__name__

    def __get__(self, reply: object, _: type) -> T:
        value = reply.__dict__[self._name] = self._compute(reply)
        return value


def refuse_if_too_large(reply: str) -> None:
    expect(reply, str, "reply")
    if len(reply) > MAX_REPLY:
        message = tr("the reply is over the limit of {most:,} characters", most=MAX_REPLY)
        raise problem("too-large", message, tr("cap the model's output"))


class Reply:
    """Every text here is as long as the reply, so an offset means the same in all of them."""

    def __init__(self, text: str, speaker: str | None = None, position: Position = WHOLE) -> None:
        self.text = text
        self.position = position
        self._speaker = speaker

    def edited(self, edits: Collection[Edit]) -> "Reply":
        return Reply(apply(self.text, edits), self._speaker, self.position)

    @_Once
    def blocks(self) -> Blocks:
        return Blocks(self.text, self.position)

    @_Once
    def code(self) -> list[Code]:
        if "`" not in self.text:
            return self.blocks.code
        outside_blocks = masked(self.text, (code.span for code in self.blocks.code))
        return [*self.blocks.code, *code_spans(outside_blocks)]

    @_Once
    def without_code(self) -> str:
        """The text with its code blanked out. Prose in an unlabelled fence stays."""
        if not self.code:
            return self.text
        fences = (Span(*edit[:2]) for c in self.code if c.is_prose for edit in c.unwrapping)
        edits = [Edit(*span, re.sub(r"\S", " ", self.text[slice(*span)])) for span in fences]
        return masked(apply(self.text, edits), (c.span for c in self.code if not c.is_prose))

    @_Once
    def _covered(self) -> str:
        """The text with letters over its code, which so counts as a word next to a mark."""
        return masked(self.text, (code.span for code in self.code), "x")

    @_Once
    def _labelled_links(self) -> list[tuple[Span, Mark]]:
        return list(labelled_links(self._covered)) if "](" in self.text else []

    @_Once
    def addresses(self) -> list[Span]:
        targets = [target for target, _ in self._labelled_links]
        return [*targets, *addresses(masked(self.without_code, targets))]

    @_Once
    def markers(self) -> list[Span]:
        """Words for the host to act on. A blank to fill, as `[YOUR NAME]`, is none."""
        if not _MAY_HAVE_A_MARKER.search(self.text):
            return []
        text, found = self.without_code, []
        for marker in _MARKER.finditer(text):
            before = text[max(marker.start() - 8, 0) : marker.start()]
            is_in_a_sentence = "_" in marker[0] and not _AFTER_A_SENTENCE.search(before)
            words = as_line(words_of(marker[0].replace("_", " ").partition(":")[0]))
            is_a_blank = any(words.startswith(f" {word} ") for word in in_any_language("blanks"))
            if not is_in_a_sentence and not is_a_blank:
                found.append(Span(*marker.span()))
        return found

    @_Once
    def is_only_markers(self) -> bool:
        return bool(self.markers) and not _LETTER.search(masked(self.text, self.markers))

    @_Once
    def is_json(self) -> bool:
        """Whether it is one JSON object or array, and so data for the host."""
        if self.position != WHOLE or not self.text.lstrip().startswith(("{", "[")):
            return False
        try:
            json.loads(self.text, strict=False, parse_int=str)
        except (ValueError, RecursionError):
            return False
        return True

    @_Once
    def shown(self) -> str:
        """The words that a person reads: the text without its code, addresses and markers."""
        return masked(self.without_code, [*self.addresses, *self.markers])

    @_Once
    def words(self) -> list[str]:
        """Those that are shown, in lower case."""
        return words_of(self.shown)

    @property
    def prose_line(self) -> str:
        """The words of `prose`, with a space on each side of each."""
        return as_line(self.words if self.prose == self.shown else words_of(self.prose))

    @property
    def character_count(self) -> int:
        return len(apply(self.text, (Edit(*span) for span in self.markers)).strip())

    @_Once
    def prose(self) -> str:
        """What the bot says itself. A reply that is all quotation, as `Bia: "…"`, is its own."""
        own = masked(self.shown, self.blocks.quotations)
        if _QUOTE_MARK.search(own):
            own = masked(own, (Span(*match.span()) for match in _QUOTATION.finditer(own)))
        label, colon, rest = own.partition(":")
        is_labelled = colon and self._speaker and words_of(label) == words_of(self._speaker)
        has_own_words = _LETTER.search(rest if is_labelled else own)
        return own if has_own_words or not self.position.is_first else self.shown

    @_Once
    def list_items(self) -> list[int]:
        """The offset of each item's marker, be the list Markdown, typed, or inside one line."""
        has_fenced_prose = any(code.is_prose for code in self.code)
        blocks = Blocks(self.without_code, self.position) if has_fenced_prose else self.blocks
        marked = (mark.span.start for mark in (*blocks.bullets, *blocks.numbers))
        return sorted({*marked, *typed_items(self.shown)})

    @_Once
    def citations(self) -> list[Span]:
        marks = citation_marks(self.text)
        return [Span(*mark.span()) for mark in marks if self.without_code[mark.end() - 1] != " "]

    @_Once
    def word_starts(self) -> list[int]:
        """Code, addresses, a list's numbers and scripts without spaces do not count as words."""
        words = list(_COUNTED_WORD.finditer(self.shown))
        if _UNSPACED.search(self.shown):
            words = [word for word in words if not _UNSPACED.search(word[0])]
        numbers = {number.start(1) for number in _ITEM_NUMBER.finditer(self.shown)}
        return [word.start() for word in words if word.start() not in numbers]

    @property
    def word_count(self) -> int:
        return len(self.word_starts)

    @_Once
    def sentences(self) -> list[Span]:
        """Those that a reader would count: no heading, code, marker or line without words."""
        readable = masked(self.without_code, [*self.blocks.headings, *self.markers])
        spans, start = [], 0
        for sentence in split_sentences(self.text):
            end = start + len(sentence.text)
            if _LETTER.search(readable, start, end):
                spans.append(Span(end - len(sentence.text.lstrip()), end))
            start = end
        return spans

    @_Once
    def questions(self) -> list[int]:
        """The offset of the mark of each question to the user: not one quoted, or in a heading."""
        own = masked(self.prose, self.blocks.headings)
        return [mark.start() for mark in _QUESTION.finditer(own)]

    @_Once
    def emoji(self) -> list[Span]:
        return find_emoji(self.shown) if _MAY_HAVE_EMOJI.search(self.text) else []

    def removing_emoji(self, allowed: int) -> list[Edit]:
        """The edits that take out those past the allowance, where they are only decoration."""
        keep = max(allowed - self.position.emoji_before, 0)
        spans = [span for span in self.emoji if self._covered[span.start] != "x"]
        text = self.text + self.position.following
        return list(removing(text, spans, keep, is_first=self.position.is_first))

    @_Once
    def inline_marks(self) -> list[Mark]:
        """Links and emphasis."""
        marks, covered = [mark for _, mark in self._labelled_links], self._covered
        for address in self.addresses:
            if covered[address.start] == self.text[address.start]:
                marks += angle_brackets(self.text, address)
        has_marks = "*" in covered or "_" in covered or "~" in covered
        return [*marks, *emphasis(masked(covered, self.addresses, "x"))] if has_marks else marks

    @_Once
    def links(self) -> list[Link]:
        return list(find_links(self.text, self.without_code))

    @_Once
    def unmarked(self) -> Edited:
        """For what counts anywhere, code included: a policy's phrases, and figures."""
        return unmarked(self.text)

    @_Once
    def tokens(self) -> Tokens:
        return Tokens(self.unmarked.text)

    @_Once
    def figure_text(self) -> str:
        """`unmarked`, less its web addresses and a program's own `$1`."""
        text = self.unmarked.text
        plain = self if text == self.text else Reply(text)
        programs = (code.body for code in plain.code if looks_like_code(text[slice(*code.body)]))
        parameters = (m.span() for body in programs for m in _PARAMETER.finditer(text, *body))
        return masked(text, [*plain.addresses, *(Span(*span) for span in parameters)])

    @_Once
    def shown_tokens(self) -> Tokens:
        return Tokens(self.shown)

    @_Once
    def language(self) -> str | None:
        return language_of(self.prose)
