"""The one matcher of an author's phrases: `avoid_phrases`, and those of a policy.

A phrase matches whole words, whatever their case, Unicode form, or the line breaks and Markdown
between them. `*` at the end of a word is any ending, and `...` between words is up to five words of
one sentence. Accents are ignored in a phrase of six letters or more; ñ is a letter of its own.
A number matches however its digits are grouped, and a list's lead-in goes on in each of its items.
A contraction is the same as its words.
"""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import accumulate, product
from typing import NamedTuple

from ..._core.text.language import UNSPACED
from ..._core.text.words import in_any_language, without_accents
from .sentences import split_sentences
from .spans import Span

Excuse = Callable[[str, Span], bool]  # Whether a phrase does not count at a place in a text.
_INVISIBLE = "\xad\u200b-\u200f\u2060\ufe0f\ufeff"
_LETTER = rf"[^\W_{UNSPACED}]"
# A word, with any accents, invisible characters or marks inside it; or else a single sign.
_TOKEN = re.compile(
    r"\d++|"
    rf"{_LETTER}(?:{_LETTER}++|[\u0300-\u036f{_INVISIBLE}]|(?<=\D)[*~`]++(?=[^\W\d_]))*+"
    rf"|\.\.\.|[^\s{_INVISIBLE}]"
)
# What may stand between two words of a phrase: inline marks, a link's target, a hyphen that joins
# them, and what opens a line of a list, a heading or a quotation.
_MARKDOWN = re.compile(
    r"(?m)\]\([^\s()]{1,300}+\)|[*_~`\[\]\\]|(?<=\w)[-\u2010\u2011](?=\w)"
    r"|^[ \t]*+(?:[-+•>#]++|\(?\d{1,3}+[.)])(?= )"
)
_LIST_AFTER_A_COLON = re.compile(
    r":[ \t*_]*+\s*?((?:\n[^\n]++|\n\s*\n(?=[ \t]*+(?:[-*+•]|\(?\d++[.)]) )[^\n]++){1,40}+)"
)
_GROUPED_NUMBER = re.compile(r"\d++(?:(?:[ \xa0\u202f.,-]|\) ?| ?\(| - )\d++)*+")
# Groups that are surely one number: thousands, single digits, or a phone. Not `1.5` or `3-5`.
_ONE_NUMBER = re.compile(r"\d++|\d{1,3}(?:\D\d{3})++|\d(?:[ -]\d){2,}+|(?:\D*+\d){7,}+")
_MOST_GROUPS = 12
_LONGEST_COUNTRY_CODE = 3
_EDGE_PUNCTUATION = re.compile(r'\A(?:[¡¿!?,;:"“”«»\s]|\.(?!\.))++')
_APOSTROPHES = str.maketrans("\u2019\u2018\u02bc\u00b4\u2010\u2011", "''''--")
_ELLIPSIS = "..."
_GAP_WORDS = 5
_MOST_CONTRACTIONS = 3  # In one phrase.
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
    return _Spelling(with_marks, accented, "ñ".join(map(without_accents, accented.split("ñ"))))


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
        phrase = phrase if phrase.startswith(_ELLIPSIS) else _EDGE_PUNCTUATION.sub("", phrase)
        phrase = phrase[::-1]
    return phrase


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


def _parts(phrase: str) -> list[_Part]:
    phrase = _without_edge_punctuation(phrase) or phrase
    phrase = _GROUPED_NUMBER.sub(
        lambda number: _digits(number[0]) if _ONE_NUMBER.fullmatch(number[0]) else number[0],
        re.sub(r"^[(+]++(?=\d)", "", phrase),
    )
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


@cache
def _contractions() -> tuple[re.Pattern[str], dict[str, list[str]]]:
    """Each of the lexicons' `contractions` is a group of forms, such as ` will|'ll`."""
    groups = [group.split("|") for group in sorted(in_any_language("contractions"))]
    forms = {form: group for group in groups for form in group}
    return re.compile(rf"({'|'.join(sorted(forms, key=len, reverse=True))})\b"), forms


def _contracted_or_not(phrase: str) -> list[str]:
    pattern, forms = _contractions()
    pieces = pattern.split(f" {phrase.translate(_APOSTROPHES).lower()}", _MOST_CONTRACTIONS)
    ways = product(*(forms[piece] if n % 2 else [piece] for n, piece in enumerate(pieces)))
    # Alone, the `'s` of `is` would be any possessive.
    return [*map("".join, ways)] if pieces[1:] and pieces[0] + pieces[-1] else [phrase]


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

    @cached_property
    def _index_at(self) -> dict[int, int]:
        return {match.start(): index for index, match in enumerate(self._matches)}

    @cached_property
    def _items_after(self) -> dict[int, list[int]]:
        """By the offset of a colon, the token before each line of the list that it leads in."""
        starts = list(self._index_at)
        return {
            lead_in.start(): [
                bisect_left(starts, line.start()) - 1
                for line in re.compile(r"\n(?=.)").finditer(self._text, *lead_in.span(1))
            ]
            for lead_in in _LIST_AFTER_A_COLON.finditer(self._text)
        }

    @cached_property
    def _numbers(self) -> dict[str, dict[int, int]]:
        """By its digits, the first and last token of each number that is written in groups."""
        found: dict[str, dict[int, int]] = defaultdict(dict)
        for number in _GROUPED_NUMBER.finditer(self._text):
            groups = list(re.compile(r"\d++").finditer(self._text, *number.span()))
            groups = [group for group in groups if group.start() in self._index_at]
            for count, first in enumerate(groups):
                for last in groups[count : count + _MOST_GROUPS]:
                    written = self._text[first.start() : last.end()]
                    has_a_code = self._text[first.start() - 1 : first.start()] == "+"
                    for skipped in range(1 + has_a_code * _LONGEST_COUNTRY_CODE):
                        if _ONE_NUMBER.fullmatch(written[skipped:]) and (
                            not skipped or len(written) - skipped > _LONGEST_COUNTRY_CODE * 2
                        ):
                            tokens = self._index_at[first.start()], self._index_at[last.start()]
                            found[_digits(written[skipped:])].update([tokens])
        return found

    def _grouped(self, part: _Part) -> dict[int, int]:
        word = part.spelling.unaccented
        return self._numbers.get(word, {}) if word.isdecimal() else {}

    def _has(self, part: _Part) -> bool:
        word = part.spelling.unaccented
        is_there = f" {word}" in self._vocabulary if part.any_ending else word in self._places
        return is_there or bool(self._grouped(part))

    def _end_of(self, part: _Part, index: int) -> int | None:
        """The last token of a phrase's part, if it starts at this one."""
        return index if part.matches(self._spellings[index]) else self._grouped(part).get(index)

    def _starts(self, part: _Part) -> list[int]:
        word = part.spelling.unaccented
        keys = [key for key in self._places if key.startswith(word)] if part.any_ending else [word]
        places = (index for key in keys for index in self._places.get(key, ()))
        return sorted({*self._grouped(part), *places})

    def _next_places(self, last: int, part: _Part, *, into_lists: bool = True) -> Iterator[int]:
        """Where a phrase's next part ends, given that the one before it ends at `last`."""
        words = 0
        for index in range(last + 1, min(last + _MOST_SKIPPED, len(self._matches))):
            start = self._matches[index].start()
            if part.after_gap and start in self._sentence_starts:
                return
            if (end := self._end_of(part, index)) is not None:
                yield end
            if into_lists and self._text[start] == ":":
                for before_item in self._items_after.get(start, ()):
                    yield from self._next_places(before_item, part, into_lists=False)
            if start in self._in_markdown:
                continue
            words += self._text[start].isalnum() and self._text[start - 1] not in "'\u2019-.,"
            if not part.after_gap or words > _GAP_WORDS:
                return

    def find(self, parts: list[_Part], unless: Excuse | None = None) -> Span | None:
        if not parts or not all(map(self._has, parts)):
            return None
        for first in self._starts(parts[0]):
            places = {end} if (end := self._end_of(parts[0], first)) is not None else set()
            for part in parts[1:]:
                places = {place for last in places for place in self._next_places(last, part)}
            if places:
                span = Span(self._matches[first].start(), self._matches[min(places)].end())
                if not (unless and unless(self._text, span)):
                    return span
        return None


class Phrases:
    def __init__(self, phrases: Iterable[str]) -> None:
        self.written = list(phrases)
        self._forms = [[*map(_parts, _contracted_or_not(phrase))] for phrase in self.written]

    def __len__(self) -> int:
        return len(self._forms)

    @property
    def reach(self) -> int:
        """The most words that a match can cover."""
        every = (parts for forms in self._forms for parts in forms)
        return max((sum(1 + _GAP_WORDS * p.after_gap for p in parts) for parts in every), default=0)

    def found_in(self, tokens: Tokens, unless: Excuse | None = None) -> dict[int, Span]:
        """The first place of each phrase that is there and not excused, by the phrase's index."""
        found = ((tokens.find(parts, unless) for parts in forms) for forms in self._forms)
        places = (min(filter(None, spans), default=None) for spans in found)
        return {index: span for index, span in enumerate(places) if span}


@cache
def _listed(key: str) -> Phrases:
    return Phrases(in_any_language(key))


def has_listed_phrase(tokens: Tokens, key: str) -> bool:
    """Whether a text has a phrase of one of the lexicons' lists, such as `again_words`."""
    return bool(_listed(key).found_in(tokens))
