"""Which language a text is in: by its script, its common words and its spelling.

In a locale's lexicon.json, `language` has its common `words` (also those that others share),
the `letters` and `endings` typical of its spelling, and all the `accented` letters that it uses.
`neighbours` has the same for languages that could be taken for it. Two languages are compared
only on the words that one of them claims and the other does not. `elsewhere` has common words of
more distant languages, such as Finnish and Turkish, which show only that a text is in none of ours.
"""

import re
from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from itertools import filterfalse
from typing import Any, NamedTuple

from .words import Words, in_any_language, lexicon, lexicon_languages, split_words

LATIN = "a-zA-Z\u00aa\u00ba\u00c0-\u02ff\u1e00-\u1eff"
# Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han.
UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_HAN = "\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_KANA = "\u3040-\u30ff\uff66-\uff9f"
_HANGUL = "\u1100-\u11ff\u3130-\u318f\uac00-\ud7af"
# A language that is commonly written in two scripts is listed under both.
# Asturian, Occitan and the like are left out: word lists would take them for their neighbours.
# fmt: off
_LANGUAGES = {
    LATIN: (
        "af", "az", "bs", "ca", "cs", "cy", "da", "de", "en", "es", "et", "eu", "fi", "fil", "fr",
        "ga", "gl", "hr", "hu", "id", "is", "it", "kk", "lt", "lv", "ms", "mt", "nb", "nl", "nn",
        "no", "pl", "pt", "ro", "sk", "sl", "sq", "sr", "sv", "sw", "tl", "tr", "uz", "vi", "zu",
    ),
    "\u0400-\u052f": ("be", "bg", "bs", "kk", "ky", "mk", "mn", "ru", "sr", "tg", "uk", "uz"),
    "\u0370-\u03ff\u1f00-\u1fff": ("el",),
    "\u0530-\u058f": ("hy",),
    "\u0590-\u05ff": ("he", "yi"),
    "\u0600-\u06ff\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc": ("ar", "fa", "pa", "ps", "ur"),
    "\u0900-\u097f": ("hi", "mr", "ne"),
    "\u0980-\u09ff": ("bn",),
    "\u0a00-\u0a7f": ("pa",),
    "\u0a80-\u0aff": ("gu",),
    "\u0b80-\u0bff": ("ta",),
    "\u0c00-\u0c7f": ("te",),
    "\u0c80-\u0cff": ("kn",),
    "\u0d00-\u0d7f": ("ml",),
    "\u0e00-\u0e7f": ("th",),
    "\u10a0-\u10ff": ("ka",),
    "\u1200-\u137f": ("am",),
    _HAN: ("ja", "yue", "zh"),
    _KANA: ("ja",),
    _HANGUL: ("ko",),
}
# fmt: on
_FEWEST_LETTERS = 8
_FEWEST_LATIN_WORDS = 4


@cache
def _scripts() -> dict[str, str]:
    scripts: dict[str, str] = {}
    for letters, languages in _LANGUAGES.items():
        for language in languages:
            scripts[language] = scripts.get(language, "") + letters
    return scripts


def letters_of(language: str) -> str:
    """A language's letters as the inside of a character class; empty for an unknown code."""
    return _scripts().get(language, "")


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


def other_script_words(prose: str, languages: Collection[str]) -> Iterator[re.Match[str]]:
    """Words in a script that none of these languages uses. Every script borrows Latin ones."""
    if len(prose.encode("latin-1", "ignore")) == len(prose) or not all(map(letters_of, languages)):
        return
    own = LATIN + "".join(map(letters_of, languages))
    others = "".join(letters for letters in _LANGUAGES if letters not in own)
    for word in re.finditer(f"[{others}]++", prose):
        # One Han character is a word. One or two Greek letters are a symbol, and ツ is a face.
        shortest = (
            1 if re.match(f"[{_HAN}]", word[0]) else 3 if "\u0370" <= word[0] < "\u0400" else 2
        )
        if len(word[0]) >= shortest:
            yield word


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
    other = re.sub(f"[^{''.join(_LANGUAGES)}]+", "", rest)
    return len(prose) - len(rest), len(other)


# With this many different common words of one language, spelling has nothing to add.
_PLENTY = 16
# To be a candidate, a language claims this share of the words.
_SHARE = 0.25
_SHARE_AGAINST_UNLISTED = 0.45
_FEWEST_WORDS = 4
_SHORT = 7
# A text with a larger share of capitalised words is a list of names, in no language.
_SHARE_OF_NAMES = 0.7
# A text is in some distant language if few of its words are common here, and many could not be.
_MOST_OWN = 0.15
_FEWEST_ALIEN = 0.15


class _Profile(NamedTuple):
    words: frozenset[str]
    spelling: re.Pattern[str]
    alphabet: re.Pattern[str]


def language_of(prose: str) -> str | None:
    """The language with a lexicon that the text is clearly in; None when unsure, or in another."""
    claims = _claims(prose)
    best = max(claims, key=lambda language: len(claims[language]))
    if best not in lexicon_languages() or not _is_candidate(prose, best, _SHARE):
        return None
    # A short Portuguese question is often good Galician too, so there a neighbour loses a tie.
    is_short = len(split_words(prose).words) <= _SHORT
    ours = claims[best]
    close = (rival for rival, words in claims.items() if 3 * len(words) >= len(ours))
    for rival in close:
        margin = 0 if is_short and rival not in lexicon_languages() else 1
        if rival != best and not _leads(ours, claims[rival], by=margin, odds=2):
            return None
    return None if is_in_other_script(prose, [best]) else best


def is_in_other_language(prose: str, allowed: Collection[str]) -> bool:
    """True only when the text is surely in none of the allowed languages."""
    if not allowed or not all(map(letters_of, allowed)):
        return False
    if is_in_other_script(prose, allowed):
        return True
    latin = [language for language in allowed if LATIN in letters_of(language)]
    if not latin or len(split_words(prose).vocabulary) < _FEWEST_WORDS:
        return False
    # A reply in an allowed script may borrow any number of Latin words.
    if len(latin) < len(allowed) and re.search(rf"[^\W\d_{LATIN}]", prose):
        return False
    return all(_rules_out(prose, language) for language in latin)


def has_foreign_word(prose: str, allowed: Collection[str]) -> bool:
    """Whether a word is common only in other languages, or has letters that these lack."""
    rest = split_words(prose).vocabulary - own_words(tuple(allowed))
    if not rest.isdisjoint(common_words()) or not rest.isdisjoint(in_any_language("elsewhere")):
        return True
    alphabets = [_profiles()[code].alphabet for code in allowed if code in _profiles()]
    accented = filterfalse(str.isascii, rest)
    return any(not any(letters.fullmatch(word) for letters in alphabets) for word in accented)


def _rules_out(prose: str, language: str) -> bool:
    claims = _claims(prose)
    if language not in claims:
        found = language_of(prose)
        if found is None or len(claims[found] & common_words()) < _FEWEST_WORDS:
            return False
        return _is_candidate(prose, found, _SHARE_AGAINST_UNLISTED)
    own = claims[language]
    return _is_distant(prose, language) or any(
        _leads(words, own, by=_margin(rival, language), odds=3)
        and _is_candidate(prose, rival, _SHARE)
        for rival, words in claims.items()
        if len(words) > len(own)
    )


def _is_distant(prose: str, language: str) -> bool:
    text, profile = split_words(prose), _profiles()[language]
    if len(text.vocabulary & profile.words) > _MOST_OWN * len(text.vocabulary):
        return False
    pairs = zip(text.words, text.written, strict=True)
    alien = {
        word
        for word, written in pairs
        if written.islower() and word.isalpha() and word not in common_words()
        if word in in_any_language("elsewhere")
        or not _near_alphabet().fullmatch(word)
        or (
            not word.isascii() and not profile.alphabet.fullmatch(word) and re.search("[äöü]", word)
        )
    }
    return len(alien) >= max(2, _FEWEST_ALIEN * len(text.vocabulary))


@cache
def _near_alphabet() -> re.Pattern[str]:
    """Words that may be a loan in one of our languages, and those of other scripts."""
    accented = {
        letter for code in lexicon_languages() for letter in lexicon(code)["language"]["accented"]
    }
    return re.compile(f"(?:[a-z'{''.join(sorted(accented))}]|[^{LATIN}])+")


def _margin(*languages: str) -> int:
    """A neighbour's list is less thorough, so a word's presence or absence there proves less."""
    return 2 if all(language in lexicon_languages() for language in languages) else 4


def _leads(ours: frozenset[str], theirs: frozenset[str], *, by: int, odds: int) -> bool:
    shared = len(ours & theirs)
    return len(ours) - shared >= by + odds * (len(theirs) - shared)


def _is_candidate(prose: str, language: str, share: float) -> bool:
    """Whether the language claims enough of the text's words for the text to be in it."""
    profile, claimed = _profiles()[language], _claims(prose)[language]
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
        len(text.written) >= _FEWEST_WORDS and capitalised > _SHARE_OF_NAMES * len(text.written) + 1
    )


@lru_cache(maxsize=4)
def _claims(prose: str) -> dict[str, frozenset[str]]:
    """For each language, the text's words that could be its own."""
    text = split_words(prose)
    common = text.vocabulary & common_words()
    claims = {language: common & profile.words for language, profile in _profiles().items()}
    if max(map(len, claims.values())) >= _PLENTY:
        return claims
    # Names keep their spelling in any language, and a few hundred words show it well enough.
    pairs = zip(text.words[:300], text.written[:300], strict=True)
    rare = {*text.words[:1], *(word for word, written in pairs if written.islower())} - common
    return {
        language: claims[language].union(
            filter(profile.alphabet.fullmatch, filter(profile.spelling.search, rare))
        )
        for language, profile in _profiles().items()
    }


@cache
def _profiles() -> dict[str, _Profile]:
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
    return frozenset(word for profile in _profiles().values() for word in profile.words)


@cache
def own_words(languages: tuple[str, ...]) -> frozenset[str]:
    """The common words of those of these languages that have a lexicon."""
    known = (language for language in languages if language in lexicon_languages())
    return frozenset(word for language in known for word in _profiles()[language].words)
