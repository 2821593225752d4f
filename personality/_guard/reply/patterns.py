"""The lexicons' patterns, by which a clause is read.

Each lexicon's `stance` has `words`, which are named lists of alternatives, and patterns that use
them as `<name>`. A pattern reads one clause: its words without accents, with a space between them.
Lists overlap, so a repeat of them needs a bound, or a row of such words takes exponential time.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from ..._core.bundled import bundled_json
from ..._core.text.words import lexicon, lexicon_languages, without_accents, words_of

_CLAUSE_END = re.compile(r"[,;:.!?…]++(?!\w)|[¿¡()—\n]| [-\u2013] ")
# A "machine" or a "person" may be any. A "bot" or a "real person" is seldom anything else.
_INCLUDES = {"machine": ("bot",), "human": ("real_human",)}


@cache
def listed(key: str) -> tuple[str, ...]:
    """A list of templates/lexicon.json, which has what is the same in every language."""
    return tuple(" ".join(bundled_json("templates", "lexicon.json")[key]).split())


def _tables() -> list[dict[str, Any]]:
    return [lexicon(code)["stance"] for code in lexicon_languages() if "stance" in lexicon(code)]


@cache
def alternatives(name: str) -> str:
    """A named list, of every language: people mix them, as in `eres un bot or a human?`."""
    names = (name, *_INCLUDES.get(name, ()))
    return "|".join(t["words"][one] for one in names for t in _tables() if one in t["words"])


@cache
def pattern(key: str) -> re.Pattern[str]:
    source = "|".join(pattern for table in _tables() for pattern in table.get(key, ()))
    source = re.sub(r"<(\w+)>", lambda name: f"(?:{alternatives(name[1])})", source)
    return re.compile(rf"(?<!\S)(?:{source})(?!\S)")


def plain_words(text: str) -> str:
    return without_accents(" ".join(words_of(text.replace("_", " "))))


def clauses_of(text: str) -> Iterator[tuple[str, str]]:
    """Each one's plain words, and the sign that ends it."""
    ends = [*_CLAUSE_END.findall(text), ""]
    return zip(map(plain_words, _CLAUSE_END.split(text)), ends, strict=True)


def is_only(key: str, words: str) -> bool:
    return not pattern(key).sub("", words).strip()
