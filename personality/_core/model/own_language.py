"""Which language a persona is written in, when it states none.

A role of three words is too short for `language_of`. Such a text is read word by word, with each
locale's common words and its `role_words`: those with which people describe a bot's job.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from ..bundled import locales, words
from ..text.language import language_of
from ..text.words import lexicon
from .persona import Personality
from .texts import texts
from .variables import PLACEHOLDER

# These hold names, addresses, or phrases in whatever language a user may write.
_NOT_ITS_OWN = {"name", "prefix", "allowed_links", "avoid_phrases", "when", "forbid", "require"}
_ENOUGH = 5000  # Characters.
_SHORT = 12  # Words.
_FEWEST_KNOWN = 0.4  # The share of a short text's words that must be of its language.
# Role words that Italian, Dutch or Catalan have too, so that alone they prove nothing.
_ALSO_ELSEWHERE = frozenset(
    ["agent", "agente", "analista", "assistent", "assistente", "client", "cliente", "tutor"]
)


def _prose(persona: Personality) -> str:
    own = (
        text
        for path, text in texts(persona)
        if _NOT_ITS_OWN.isdisjoint(path) and "fallback" not in path[:-1]
    )
    return PLACEHOLDER.sub("", unicodedata.normalize("NFC", "\n".join(own)[:_ENOUGH]))


@cache
def _vocabularies() -> dict[str, frozenset[str]]:
    """By locale, and by each language that could be taken for one."""
    found = {}
    for locale in locales():
        for code, neighbour in lexicon(locale).get("neighbours", {}).items():
            found[code] = _ALSO_ELSEWHERE.union(neighbour["words"])
        roles = words(locale)["role_words"].split(", ")
        found[locale] = frozenset([*lexicon(locale)["language"]["words"], *roles])
    return found


def _likeliest(written: list[str], codes: Iterable[str]) -> dict[str, set[str]]:
    """The languages that know most of these words, with those words; none if they are too few."""
    found = [word.lower() for word in written if not word.isupper() or len(word) > 3]  # Not `AI`.
    terms = {*found, *map(" ".join, pairwise(found))}
    known = {code: terms & _vocabularies()[code] for code in codes}
    best = max(known.values(), key=len)
    if len(best) < _FEWEST_KNOWN * len(set(found)) or not any(len(word) > 2 for word in best):
        return {}
    # A stray loan does not count against a language that has more than three words for it.
    return {code: own for code, own in known.items() if len(best - own) <= 3 * len(own - best)}


def possible_languages(persona: Personality) -> list[str]:
    """Those that its text may be in: one if that is clear, and none if nothing shows it."""
    if not (prose := _prose(persona).replace("\u2019", "'")):
        return []
    lines = [re.findall(r"[^\W\d_]+(?:'|-(?=\w))?", line) for line in prose.splitlines()]
    written = [word for line in lines for word in line]
    # A name may be in any language, so capitalised words only choose among what the others allow.
    plain = [word for line in lines for n, word in enumerate(line) if n == 0 or word.islower()]
    possible = _likeliest(plain, _vocabularies())
    is_a_tie = len(set(map(frozenset, possible.values()))) <= 1
    if len(possible) != 1 and is_a_tie:
        possible = _likeliest(written, possible or _vocabularies()) or possible
    if len(possible) != 1 and len(written) > _SHORT and (clear := language_of(prose)):
        return [clear]
    return list(possible)
