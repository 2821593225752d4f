"""Which language a text is in: by its script, its common words and its spelling.

In a locale's lexicon.json, `language` has its common `words` (also those that others share),
the `letters` and `endings` typical of its spelling, and all the `accented` letters that it uses.
`neighbours` has the same for languages that could be taken for it. Two languages are compared
only on the words that one of them claims and the other does not.

templates/scripts.json has each script's letters, and the languages that are commonly written in it.
It leaves out Asturian, Occitan and the like, which word lists would take for their neighbours.
"""

import re
from collections.abc import Collection
from functools import cache, lru_cache
from itertools import filterfalse
from typing import Any, NamedTuple

from ..bundled import bundled_json
from .words import Words, lexicon, lexicon_languages, split_words

SCRIPTS = bundled_json("templates", "scripts.json")
LATIN: str = SCRIPTS["latin"]["letters"]
_LETTERS = "".join(script["letters"] for script in SCRIPTS.values())
# Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han.
UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_FEWEST_LETTERS = 8
_FEWEST_LATIN_WORDS = 4


@lru_cache(maxsize=128)
def letters_of(language: str) -> str:
    """A language's letters as the inside of a character class; empty for an unknown code."""
    return "".join(one["letters"] for one in SCRIPTS.values() if language in one["languages"])


def is_in_other_script(prose: str, languages: Collection[str]) -> bool:
    """Whether the text is mostly in letters that none of these known languages uses."""
    letters = "".join(sorted({letters_of(language) for language in languages}))
    if LATIN not in letters:
        return _lacks_own_letters(prose, letters)
    # Latin-1 holds only Latin letters, and most replies have few characters beyond it.
    if len(prose) - len(prose.encode("latin-1", "ignore")) < _FEWEST_LETTERS:
        return False
    own, other = _count_letters(prose, letters)
    return other >= _FEWEST_LETTERS and other > own


def _lacks_own_letters(prose: str, letters: str) -> bool:
    # Every script borrows Latin names and commands, so a few letters of its own are enough.
    own, other = _count_letters(prose, letters)
    _, not_latin = _count_letters(prose, letters + LATIN)
    if not_latin >= _FEWEST_LETTERS and not_latin > own:
        return True
    plain_words = sum(1 for word in prose.split() if word.isalpha() and word.islower())
    return plain_words >= _FEWEST_LATIN_WORDS and other > 20 * own


def _count_letters(prose: str, letters: str) -> tuple[int, int]:
    """How many of the text's letters are among these, and how many are of other known scripts."""
    rest = re.sub(f"[{letters}]+", "", prose)
    other = re.sub(f"[^{_LETTERS}]+", "", rest)
    return len(prose) - len(rest), len(other)


# With this many different common words of one language, spelling has nothing to add.
_PLENTY = 16
# To be a candidate, a language claims this share of the words.
_SHARE = 0.25
FEWEST_WORDS = 4
_SHORT = 7
# A text with a larger share of capitalised words is a list of names, in no language.
_SHARE_OF_NAMES = 0.7


class _Profile(NamedTuple):
    words: frozenset[str]
    spelling: re.Pattern[str]
    alphabet: re.Pattern[str]


def language_of(prose: str) -> str | None:
    """The language with a lexicon that the text is clearly in; None when unsure, or in another."""
    claims = claimed_words(prose)
    best = max(claims, key=lambda language: len(claims[language]))
    if best not in lexicon_languages() or not is_candidate(prose, best):
        return None
    # A short Portuguese question is often good Galician too, so there a neighbour loses a tie.
    is_short = len(split_words(prose).words) <= _SHORT
    ours = claims[best]
    close = (rival for rival, words in claims.items() if 3 * len(words) >= len(ours))
    for rival in close:
        margin = 0 if is_short and rival not in lexicon_languages() else 1
        if rival != best and not leads(ours, claims[rival], by=margin, odds=2):
            return None
    return None if is_in_other_script(prose, [best]) else best


def leads(ours: frozenset[str], theirs: frozenset[str], *, by: int, odds: int) -> bool:
    shared = len(ours & theirs)
    return len(ours) - shared >= by + odds * (len(theirs) - shared)


def is_candidate(prose: str, language: str, share: float = _SHARE) -> bool:
    """Whether the language claims enough of the text's words for the text to be in it."""
    profile, claimed = profiles()[language], claimed_words(prose)[language]
    text = split_words(prose)
    enough = share * len(text.words)
    if len(claimed) < 2 or _is_names(text):
        return False
    if len(claimed) < enough and len([word for word in text.words if word in claimed]) < enough:
        return False
    if len(claimed & profile.words) < max(1, len(claimed) / 3):
        return False
    accented = filterfalse(str.isascii, text.vocabulary)
    foreign = list(filterfalse(profile.alphabet.fullmatch, accented))
    return 3 * len(foreign) < len(claimed)


def _is_names(text: Words) -> bool:
    capitalised = len(list(filter(str.istitle, text.written)))
    return (
        len(text.written) >= FEWEST_WORDS and capitalised > _SHARE_OF_NAMES * len(text.written) + 1
    )


@lru_cache(maxsize=4)
def claimed_words(prose: str) -> dict[str, frozenset[str]]:
    """For each language, the text's words that could be its own."""
    text = split_words(prose)
    common = text.vocabulary & common_words()
    claims = {language: common & profile.words for language, profile in profiles().items()}
    if max(map(len, claims.values())) >= _PLENTY:
        return claims
    # Names keep their spelling in any language, and a few hundred words show it well enough.
    pairs = zip(text.words[:300], text.written[:300], strict=True)
    rare = {*text.words[:1], *(word for word, written in pairs if written.islower())} - common
    return {
        language: claims[language].union(
            filter(profile.alphabet.fullmatch, filter(profile.spelling.search, rare))
        )
        for language, profile in profiles().items()
    }


@cache
def profiles() -> dict[str, _Profile]:
    """The languages with a lexicon, then their neighbours."""
    tables = {language: lexicon(language)["language"] for language in lexicon_languages()}
    for language in lexicon_languages():
        for neighbour, table in lexicon(language).get("neighbours", {}).items():
            tables.setdefault(neighbour, table)
    return {language: _profile(table) for language, table in tables.items()}


def _profile(table: dict[str, Any]) -> _Profile:
    endings = [f"{re.escape(ending)}$" for ending in table["endings"]]
    spelling = "|".join([*map(re.escape, table["letters"]), *endings])
    alphabet = f"[a-z0-9'{re.escape(''.join(table['accented']))}]+"
    return _Profile(frozenset(table["words"]), re.compile(spelling), re.compile(alphabet))


@cache
def common_words() -> frozenset[str]:
    return frozenset(word for profile in profiles().values() for word in profile.words)


@cache
def own_words(languages: tuple[str, ...]) -> frozenset[str]:
    """The common words of those of these languages that have a lexicon."""
    known = (language for language in languages if language in lexicon_languages())
    return frozenset(word for language in known for word in profiles()[language].words)
