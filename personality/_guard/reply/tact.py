"""Whether a user tells of a death, a serious illness or danger, or is plainly angry.

A locale's tact.json lists phrases by kind, without accents or `skipped` words. In a phrase, `a|b`
is either word, and `a|` may be left out. The longest phrase wins, so a plain `word` such as "dying
to" hides the hard word in it. The rules read a message as its kinds: "my person died stop ".
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product

from ..._core.bundled import bundled_json
from ..._core.text.words import lexicon, lexicon_languages, without_accents

_SIGNS = {".!?\n": "stop", ",;:()": "pause", "😡🤬😠🖕": "insult", "😂🤣😅": "laugh"}
_TOKEN = re.compile(rf"\w+|[{''.join(_SIGNS)}]")
_DENIED = r"not (has )*(crisis|died|harm|anger|outburst|insult|glad) "
_EXCUSED = (  # What is supposed, a joke, a story, a product, or someone's gadget.
    r"if (me )?((?!stop|pause|me |if )\w+ ){0,6}|(died|harm) (\w+ ){0,6}laugh ",
    r"fiction ((?!my |me )\w+ ){0,25}|(crisis|died|harm) of (word )?fiction ",
    r"(ask ((?!stop|pause|person)\w+ ){0,5}|trade (of )?)harm (?!of my )|(?<!owner )harm trade ",
    r"(thing (word ){0,3}(of )?my person |(my|owner) (word ){1,2})(has |word )?died ",
)
_TOLD = (  # A `crisis` needs no subject, `died` and `lost` a person, and `harm` a person or me.
    r"crisis |person ((?!thing|says|me )\w+ ){0,10}(me )?died (?!thing)",
    r"(?<!thing )(?<!thing word )died (word )?(my )?person ",
    r"lost (my )?(word )?person (?!owner|thing|trade)",
    r"me (has |word ){1,3}my person (of |word ){0,4}lost ",  # the verb comes last in German
    r"(my |(me|has) (word |of ){0,3}|person ((?!stop|thing)\w+ ){0,9})harm |harm (of )?my person ",
)
_AIMED = r"you (has |word ){0,2}insult |insult (of |word )?you "


@cache
def _common_words(language: str) -> frozenset[str]:
    return frozenset(without_accents(" ".join(lexicon(language)["language"]["words"])).split())


@cache
def _table(language: str) -> tuple[set[str], dict[tuple[str, ...], str], dict[str, int]]:
    """The skipped words, each phrase's kind, and the length of the longest that a word starts."""
    table = bundled_json("templates", "prompt", language, "tact.json")
    kinds: dict[tuple[str, ...], str] = {(s,): kind for row, kind in _SIGNS.items() for s in row}
    for kind, rows in table["kinds"].items():
        for phrase in ", ".join(rows).split(", "):
            for words in product(*(place.split("|") for place in phrase.split())):
                kinds[tuple(" ".join(words).replace("'", " ").split())] = kind
    longest = {words[0]: len(words) for words in sorted(kinds, key=len)}
    return set(" ".join(table["skipped"]).split()), kinds, longest


def _kinds(words: list[str], language: str) -> Iterator[str]:
    skipped, kinds, longest = _table(language)
    kept, start = tuple(word for word in words if word not in skipped), 0
    while start < len(kept):
        end = min(start + longest.get(kept[start], 1), len(kept))
        while end > start + 1 and kept[start:end] not in kinds:
            end -= 1
        yield kinds.get(kept[start:end], "word") + " "
        start = end


def _is_angry(line: str, message: str) -> bool:
    """`anger` is enough. Lesser signs add up, and a long message needs more of them."""
    count = line.count
    signs = 3 * count("outburst") + 2 * count("insult") + count("grievance")
    signs += bool(re.search(_AIMED, line)) + bool(re.search(r"[A-Z]{4}|[!?]{2}", message))
    is_glad = count("glad") + count("laugh") > count("grievance")
    return "anger" in line or (signs >= 3 + count(" ") // 40 and not is_glad)


def is_hard(message: str) -> bool:
    words = _TOKEN.findall(without_accents(message.casefold()) + ".")
    known = {code: len(_common_words(code).intersection(words)) for code in lexicon_languages()}
    # Of the languages that have the most of its common words, the one that knows most others.
    lines = ("".join(_kinds(words, code)) for code in known if known[code] == max(known.values()))
    line = re.sub(_DENIED, "word ", min(lines, key=lambda line: line.count("word")))
    told = re.search("|".join(_TOLD), re.sub("|".join(_EXCUSED), "word ", line))
    return bool(told) or _is_angry(line, message)
