"""The one matcher of an author's phrases: `avoid_phrases`, and those of a policy.

A phrase matches whole words, whatever their case, Unicode form, or the line breaks and Markdown
between them. `*` at the end of a word is any ending, and `...` between words is up to five words of
one sentence. Accents are ignored in a phrase of six letters or more; ñ is a letter of its own.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from .language import UNSPACED
from .sentences import split_sentences
from .spans import Span
from .words import in_any_language

_INVISIBLE = "\xad\u200b-\u200f\u2060\ufe0f\ufeff"
_LETTER = rf"[^\W_{UNSPACED}]"
# A word, with any accents, invisible characters or marks inside it; or else a single sign.
_TOKEN = re.compile(
    rf"{_LETTER}(?:{_LETTER}++|[\u0300-\u036f{_INVISIBLE}]|(?<=\D)[*~`]++(?=[^\W\d_]))*+"
    rf"|\.\.\.|[^\s{_INVISIBLE}]"
)
# What may stand between two words of a phrase: inline marks, a link's target, a hyphen that joins
# them, and what opens a line of a list, a heading or a quotation.
_MARKDOWN = re.compile(
    r"(?m)\]\([^\s()]{1,300}+\)|[*_~`\[\]\\]|(?<=\w)[-\u2010\u2011](?=\w)"
    r"|^[ \t]*+(?:[-+•>#]++|\(?\d{1,3}+[.)])(?= )"
)
_EDGE_PUNCTUATION = re.compile(r'\A(?:[¡¿!?,;:"“”«»\s]|\.(?!\.))++')
_APOSTROPHES = str.maketrans("\u2019\u2018\u02bc\u00b4\u2010\u2011", "''''--")
_ELLIPSIS = "..."
_GAP_WORDS = 5
_MOST_SKIPPED = 80  # Tokens between two of a phrase's, which keeps matching linear.
_LETTERS_TO_IGNORE_ACCENTS = 6


class _Spelling(NamedTuple):
    """A token in lower case, from the strictest form to the loosest."""

    with_marks: str
    accented: str
    unaccented: str


@lru_cache(maxsize=4096)
def _spelling(token: str) -> _Spelling:
    visible = re.sub(f"[{_INVISIBLE}]", "", token.translate(_APOSTROPHES))
    with_marks = unicodedata.normalize("NFKC", visible).casefold()
    accented = re.sub("[*~`]", "", with_marks) or with_marks
    letters = unicodedata.normalize("NFD", accented).replace("n\u0303", "ñ")
    return _Spelling(with_marks, accented, re.sub("[\u0300-\u036f]", "", letters))


class _Part(NamedTuple):
    """A token of a phrase."""

    spelling: _Spelling
    form: int  # Which of the spellings counts.
    any_ending: bool = False
    after_gap: bool = False

    def matches(self, token: _Spelling) -> bool:
        wanted, found = self.spelling[self.form], token[self.form]
        return found.startswith(wanted) if self.any_ending else found == wanted


def _without_edge_punctuation(phrase: str) -> str:
    for _ in range(2):  # Once from each end.
        phrase = (phrase if phrase.startswith(_ELLIPSIS) else _EDGE_PUNCTUATION.sub("", phrase))[
            ::-1
        ]
    return phrase


def _parts(phrase: str) -> list[_Part]:
    phrase = _without_edge_punctuation(phrase) or phrase
    is_long = sum(map(str.isalpha, phrase)) >= _LETTERS_TO_IGNORE_ACCENTS
    tokens = list(_TOKEN.finditer(phrase))
    parts: list[_Part] = []
    after_gap = False
    for index, token in enumerate(tokens):
        spelling = _spelling(token[0])
        follows_word = bool(parts) and parts[-1].spelling.unaccented[-1:].isalnum()
        precedes_word = index + 1 < len(tokens) and tokens[index + 1][0][0].isalnum()
        is_glued = follows_word and tokens[index - 1].end() == token.start()
        if token[0] == "*" and is_glued and not phrase[token.end() : token.end() + 1].isalnum():
            parts[-1] = parts[-1]._replace(any_ending=True)
        elif spelling.accented == _ELLIPSIS and follows_word and precedes_word:
            after_gap = True
        else:
            form = 0 if spelling.with_marks != spelling.accented else 2 if is_long else 1
            parts.append(_Part(spelling, form, after_gap=after_gap))
            after_gap = False
    return parts


class Tokens:
    """A text, ready to be searched for any number of phrases."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._matches = list(_TOKEN.finditer(text))
        self._spellings = [_spelling(match[0]) for match in self._matches]
        self._places: dict[str, list[int]] = defaultdict(list)
        for index, spelling in enumerate(self._spellings):
            self._places[spelling.unaccented].append(index)
        self._vocabulary = f" {' '.join(self._places)} "

    @cached_property
    def _in_markdown(self) -> set[int]:
        return {at for mark in _MARKDOWN.finditer(self._text) for at in range(*mark.span())}

    @cached_property
    def _sentence_starts(self) -> set[int]:
        """The offset of each sentence's first word, but for those that only start a new line."""
        sentences = split_sentences(self._text)
        ends = accumulate(len(sentence.text) for sentence in sentences)
        return {
            end + len(after.text) - len(after.text.lstrip())
            for end, sentence, after in zip(ends, sentences, sentences[1:], strict=False)
            if not sentence.text[-1].isalnum() and not sentence.text.endswith(":")
        }

    def _has(self, part: _Part) -> bool:
        word = part.spelling.unaccented
        return f" {word}" in self._vocabulary if part.any_ending else word in self._places

    def _starts(self, part: _Part) -> list[int]:
        word = part.spelling.unaccented
        keys = [key for key in self._places if key.startswith(word)] if part.any_ending else [word]
        places = (index for key in keys for index in self._places[key])
        return sorted(index for index in places if part.matches(self._spellings[index]))

    def _next_places(self, last: int, part: _Part) -> Iterator[int]:
        """Where a phrase's next part is, given that the one before it is at `last`."""
        words = 0
        for index in range(last + 1, min(last + _MOST_SKIPPED, len(self._matches))):
            start = self._matches[index].start()
            if part.after_gap and start in self._sentence_starts:
                return
            if part.matches(self._spellings[index]):
                yield index
            if start in self._in_markdown:
                continue
            words += self._text[start].isalnum() and self._text[start - 1] not in "'\u2019-.,"
            if not part.after_gap or words > _GAP_WORDS:
                return

    def find(self, parts: list[_Part]) -> Span | None:
        if not parts or not all(map(self._has, parts)):
            return None
        for first in self._starts(parts[0]):
            places = {first}
            for part in parts[1:]:
                places = {place for last in places for place in self._next_places(last, part)}
            if places:
                return Span(self._matches[first].start(), self._matches[min(places)].end())
        return None


class Phrases:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._parts = [_parts(phrase) for phrase in phrases]

    def __len__(self) -> int:
        return len(self._parts)

    @property
    def reach(self) -> int:
        """The most words that a match can cover."""
        lengths = (sum(1 + _GAP_WORDS * part.after_gap for part in parts) for parts in self._parts)
        return max(lengths, default=0)

    def found_in(self, tokens: Tokens) -> dict[int, Span]:
        """The first place of each phrase that is there, by the phrase's index."""
        places = enumerate(map(tokens.find, self._parts))
        return {index: span for index, span in places if span}


@cache
def _listed(key: str) -> Phrases:
    return Phrases(in_any_language(key))


def has_listed_phrase(tokens: Tokens, key: str) -> bool:
    """Whether a text has a phrase of one of the lexicons' lists, such as `again_words`."""
    return bool(_listed(key).found_in(tokens))
