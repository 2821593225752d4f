"""A reply taken apart: what is the bot's own prose, and what is code, an address or markup."""

import re
from functools import cached_property

from .._errors import expect, problem
from . import inline
from .blocks import Blocks, Code
from .emojis import find_emoji
from .spans import Edit, Span, masked

MAX_REPLY = 200_000
_QUOTATION = re.compile(
    r'"[^"\n]{1,1000}+"|«[^«»]{1,1000}+»|»[^«»\n]{1,1000}+«|“[^“”]{1,1000}+”|„[^„“”]{1,1000}+[“”]'
    r"|(?<![^\s(])['\u2018](?:[^'\u2018\u2019\n]|['\u2019](?=\w)){1,200}+['\u2019]"
)
# Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han.
UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
_ITEM_NUMBER = re.compile(r"(?m)^[ \t]*+\(?[0-9]{1,3}+[.)](?= )")
_LETTER = re.compile(r"[^\W_]")


def refuse_if_too_large(reply: str) -> None:
    expect(reply, str, "reply")
    if len(reply) > MAX_REPLY:
        message = f"the reply is over the limit of {MAX_REPLY:,} characters"
        raise problem("too-large", message, "cap the model's output")


def _letters(text: str) -> list[str]:
    return _LETTER.findall(text.casefold())


class Reply:
    """Every text here is as long as the reply, so an offset means the same in all of them."""

    def __init__(self, text: str, speaker: str | None = None) -> None:
        self.text = text
        self._speaker = speaker
        self.blocks = Blocks(text)
        paragraphs = self.blocks.paragraphs
        spans = [code for paragraph in paragraphs for code in inline.code_spans(text, paragraph)]
        self.code: list[Code] = [*self.blocks.code, *spans]
        # Covered with letters, code and addresses still count as words next to a mark.
        covered = masked(text, (code.span for code in self.code), "x")
        self._links = [
            link for paragraph in paragraphs for link in inline.links(covered, paragraph)
        ]
        targets = [target for target, _ in self._links]
        self._addresses = list(inline.addresses(masked(covered, targets)))
        self._covered = masked(covered, [*targets, *self._addresses], "x")
        self.shown = masked(text, [*(code.span for code in self.code), *self._addresses])
        self.shown = masked(self.shown, targets)

    @cached_property
    def prose(self) -> str:
        """What the bot says itself. A reply that is all quotation, as `Bia: "…"`, is its own."""
        own = masked(self.shown, self.blocks.quotations)
        own = masked(own, (Span(*match.span()) for match in _QUOTATION.finditer(own)))
        label, colon, rest = own.partition(":")
        is_labelled = colon and self._speaker and _letters(label) == _letters(self._speaker)
        return own if _LETTER.search(rest if is_labelled else own) else self.shown

    @cached_property
    def word_count(self) -> int:
        """Code, addresses, a list's numbers and scripts without spaces do not count."""
        pieces = _ITEM_NUMBER.sub("", self.shown).split()
        return len([word for word in pieces if _LETTER.search(word) and not UNSPACED.search(word)])

    @cached_property
    def emoji(self) -> list[Span]:
        return find_emoji(self.shown)

    @cached_property
    def markup(self) -> list[Edit]:
        """The edits that take away its Markdown, but for the backticks around code."""
        edits = [*self.blocks.edits, *(edit for _, edits in self._links for edit in edits)]
        for address in self._addresses:
            edits += inline.angle_brackets(self.text, address)
        for paragraph in self.blocks.paragraphs:
            edits += inline.emphasis(self._covered, paragraph)
        return edits
