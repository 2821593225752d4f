"""A text cut into words, and the lists in each locale's lexicon.json by which they are read.

Each list is described in the module that uses it.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ..bundled import bundled, bundled_json


@cache
def lexicon_languages() -> tuple[str, ...]:
    folders = bundled("templates", "prompt").iterdir()
    return tuple(sorted(folder.name for folder in folders if (folder / "lexicon.json").is_file()))


@cache
def lexicon(language: str) -> dict[str, Any]:
    return bundled_json("templates", "prompt", language, "lexicon.json")


@cache
def in_any_language(key: str) -> frozenset[str]:
    """One list of every lexicon, together."""
    return frozenset(word for code in lexicon_languages() for word in lexicon(code).get(key, ()))


@cache
def figure_words(name: str) -> str:
    """One entry of every lexicon's `figures`, as a pattern that ignores case."""
    own = (lexicon(code)["figures"].get(name) for code in lexicon_languages())
    return f"(?i:{'|'.join(filter(None, own))})"


# An accent may be a character of its own. An elided word keeps its apostrophe: l', qu', don'.
# A long run is cut, since composing many accents takes quadratic time. The a-z is for speed.
_WORD = re.compile(r"([a-z\w\u0300-\u036f]{1,64}+['\u2019]?+)")


class Words(NamedTuple):
    """A text cut into words. `gaps[i]` stands before word `i`, and one more ends the text."""

    written: list[str]
    gaps: list[str]
    words: list[str]  # as a lexicon spells them: in lower case, composed, without underscores
    vocabulary: frozenset[str]
    line: str  # the words, with a space on either side of each

    def span(self, index: int) -> tuple[int, int]:
        start = sum(map(len, self.gaps[: index + 1])) + sum(map(len, self.written[:index]))
        return start, start + len(self.written[index])


def _spelt(written: list[str]) -> str:
    plain = " ".join(written).lower().replace("\u2019", "'").replace("_", "")
    return unicodedata.normalize("NFC", plain)


@lru_cache(maxsize=4)
def split_words(prose: str) -> Words:
    """Remembers a reply and the message that it answers, which several detectors read in turn."""
    pieces = _WORD.split(prose)
    written = pieces[1::2]
    line = _spelt(written)
    words = line.split(" ") if written else []
    return Words(written, pieces[::2], words, frozenset(words), f" {line} ")


def words_of(text: str) -> list[str]:
    """The words alone, as a lexicon spells them but without an apostrophe."""
    return _spelt(_WORD.findall(text)).replace("'", "").split()


def without_accents(text: str) -> str:
    """Also in lower case, and with a compatible form such as `ﬁ` spelt out."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.lower()))


def as_line(words: Sequence[str]) -> str:
    """The words with a space on each side of each, so that `in` matches whole words only."""
    return f" {' '.join(words)} "


def runs_of(words: Sequence[str], length: int) -> Iterator[tuple[str, ...]]:
    """Every so many words in a row."""
    return zip(*(words[shift:] for shift in range(length)), strict=False)
