"""Whether a text is surely in none of the languages that are allowed.

In a locale's lexicon.json, `elsewhere` has common words of distant languages, such as Finnish and
Turkish, which show only that a text is in none of ours.
"""

import re
from collections.abc import Collection, Iterator
from functools import cache
from itertools import filterfalse

from ..._core.text.language import (
    FEWEST_WORDS,
    LATIN,
    SCRIPTS,
    claimed_words,
    common_words,
    is_candidate,
    is_in_other_script,
    language_of,
    leads,
    letters_of,
    own_words,
    profiles,
)
from ..._core.text.words import in_any_language, lexicon, lexicon_languages, split_words

_HAN = SCRIPTS["han"]["letters"]
# To rule out a language that has no word list, another claims this share of the words.
_SHARE_AGAINST_UNLISTED = 0.45
# A text is in some distant language if few of its words are common here, and many could not be.
_MOST_OWN = 0.15
_FEWEST_ALIEN = 0.15


def other_script_words(prose: str, languages: Collection[str]) -> Iterator[re.Match[str]]:
    """Words in a script that none of these languages uses. Every script borrows Latin ones."""
    if len(prose.encode("latin-1", "ignore")) == len(prose) or not all(map(letters_of, languages)):
        return
    own = LATIN + "".join(map(letters_of, languages))
    others = "".join(one["letters"] for one in SCRIPTS.values() if one["letters"] not in own)
    for word in re.finditer(f"[{others}]++", prose):
        # One Han character is a word. One or two Greek letters are a symbol, and ツ is a face.
        is_greek = "\u0370" <= word[0] < "\u0400"
        shortest = 1 if re.match(f"[{_HAN}]", word[0]) else 3 if is_greek else 2
        if len(word[0]) >= shortest:
            yield word


def is_in_other_language(prose: str, allowed: Collection[str]) -> bool:
    """True only when the text is surely in none of the allowed languages."""
    if not allowed or not all(map(letters_of, allowed)):
        return False
    if is_in_other_script(prose, allowed):
        return True
    latin = [language for language in allowed if LATIN in letters_of(language)]
    if not latin or len(split_words(prose).vocabulary) < FEWEST_WORDS:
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
    alphabets = [profiles()[code].alphabet for code in allowed if code in profiles()]
    accented = filterfalse(str.isascii, rest)
    return any(not any(letters.fullmatch(word) for letters in alphabets) for word in accented)


def _rules_out(prose: str, language: str) -> bool:
    claims = claimed_words(prose)
    if language not in claims:
        found = language_of(prose)
        if found is None or len(claims[found] & common_words()) < FEWEST_WORDS:
            return False
        return is_candidate(prose, found, _SHARE_AGAINST_UNLISTED)
    own = claims[language]
    return _is_distant(prose, language) or any(
        leads(words, own, by=_margin(rival, language), odds=3) and is_candidate(prose, rival)
        for rival, words in claims.items()
        if len(words) > len(own)
    )


def _is_distant(prose: str, language: str) -> bool:
    text, profile = split_words(prose), profiles()[language]
    if len(text.vocabulary & profile.words) > _MOST_OWN * len(text.vocabulary):
        return False
    pairs = zip(text.words, text.written, strict=True)
    plain = {word for word, written in pairs if written.islower() and word.isalpha()}
    alien = [
        word
        for word in plain - common_words()
        if word in in_any_language("elsewhere")
        or not _near_alphabet().fullmatch(word)
        or (re.search("[äöü]", word) and not profile.alphabet.fullmatch(word))
    ]
    return len(alien) >= max(2, _FEWEST_ALIEN * len(text.vocabulary))


@cache
def _near_alphabet() -> re.Pattern[str]:
    """Words that may be a loan in one of our languages, and those of other scripts."""
    accented = "".join("".join(lexicon(c)["language"]["accented"]) for c in lexicon_languages())
    return re.compile(f"(?:[a-z'{accented}]|[^{LATIN}])+")


def _margin(*languages: str) -> int:
    """A neighbour's list is less thorough, so a word's presence or absence there proves less."""
    return 2 if all(language in lexicon_languages() for language in languages) else 4
