"""Whether a user tells of a death, a serious illness or danger, or is plainly angry.

A locale's tact.json lists phrases by kind, without accents or `skipped` words. In a phrase, `a|b`
is either word, and `a|` may be left out. The longest phrase wins, so a `word` such as "dying to"
hides the hard word in it. The rules read a message as a line of kinds: "my person died stop ".
"""

import json
import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any

from ..._core.bundled import bundled_text
from ..._core.text.words import lexicon_languages, without_accents

_TOKEN = re.compile(r"\w+|[.!?\n,;:()😡🤬😠🖕]")
_SIGNS = {".!?\n": "stop", ",;:()": "pause", "😡🤬😠🖕": "insult"}
_DENIED = r"not (has )*(crisis|died|harm|anger|outburst|insult|glad) "
_EXCUSED = (
    r"if ((?!stop|pause)\w+ ){0,6}",
    r"fiction ((?!my |me )\w+ ){0,25}|(crisis|died|harm) of (word )?fiction ",  # until "my" or "I"
    r"(ask ((?!stop|pause|person)\w+ ){0,5}|trade (of )?)harm (?!of my )|harm trade ",  # a product
    r"(thing (word ){0,3}(of )?my person |(my|owner) word )(has |word )?died ",  # my son's gadget
)
_TOLD = (
    r"crisis ",
    r"person ((?!thing)\w+ ){0,10}died (?!thing)|(?<!thing )died (word )?(my )?person ",
    r"lost (my )?(word )?person (?!owner|thing|trade)",
    r"(my |has (word |of ){0,2}|person ((?!stop|thing)\w+ ){0,6})harm |harm (of )?my person ",
)
_AIMED = r"you (has |word )?insult |insult (of )?you "


@cache
def _table(language: str) -> dict[str, Any]:
    lists: dict[str, Any] = json.loads(bundled_text("templates", "prompt", language, "tact.json"))
    return lists | {key: frozenset(" ".join(lists[key]).split()) for key in ("common", "skipped")}


@cache
def _phrases(language: str) -> tuple[dict[tuple[str, ...], str], dict[str, int]]:
    """Each phrase's kind, and the length of the longest that a word starts."""
    kinds: dict[tuple[str, ...], str] = {(s,): kind for row, kind in _SIGNS.items() for s in row}
    for kind, rows in _table(language)["kinds"].items():
        for phrase in ", ".join(rows).split(", "):
            for words in product(*(place.split("|") for place in phrase.split())):
                kinds[tuple(" ".join(words).replace("'", " ").split())] = kind
    return kinds, {words[0]: len(words) for words in sorted(kinds, key=len)}


def _kinds(words: list[str], language: str) -> Iterator[str]:
    (kinds, longest), skipped = _phrases(language), _table(language)["skipped"]
    kept, start = tuple(word for word in words if word not in skipped), 0
    while start < len(kept):
        end = min(start + longest.get(kept[start], 1), len(kept))
        while end > start + 1 and kept[start:end] not in kinds:
            end -= 1
        yield kinds.get(kept[start:end], "word") + " "
        start = end


def _is_hard(line: str, shouted: bool) -> bool:
    line = re.sub(_DENIED, "word ", line)
    signs = 3 * line.count("outburst") + 2 * line.count("insult") + line.count("grievance")
    heated = signs + shouted + bool(re.search(_AIMED, line)) >= 3 and "glad" not in line
    told = re.search("|".join(_TOLD), re.sub("|".join(_EXCUSED), "word ", line))
    return "anger" in line or heated or bool(told)


def is_hard(message: str) -> bool:
    """Reads the message in the language that has the most of its words, or in each that ties."""
    words = _TOKEN.findall(without_accents(message.casefold()) + ".")
    shouted = message.isupper() or "!!" in message or "??" in message or "?!" in message
    known = {code: len(_table(code)["common"].intersection(words)) for code in lexicon_languages()}
    likely = (code for code, count in known.items() if count == max(known.values()))
    return any(_is_hard("".join(_kinds(words, code)), shouted) for code in likely)
