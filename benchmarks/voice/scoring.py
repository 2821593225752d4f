"""What code can tell about a reply: length, emoji, layout, language and form of address."""

import math
import re
from collections import Counter
from collections.abc import Callable

from .plan import Row

_EMOJI = re.compile("[\U0001f1e6-\U0001faff\u2600-\u27bf\u2b50\u2b55\u231a\u231b\u23e9-\u23fa]")
_LIST_ITEM = re.compile(r"^[ \t]*(?:[-*+•]|\d+[.)])[ \t]+\S", re.M)
_COMMON_WORDS = {
    "en": "the and is are you your to of it that for with can in this be or on i my not at",
    "es": "el la los las de del que y es un una para por con en se tu su lo al más como puedes",
}
_TU = re.compile(
    r"\b(tú|te|ti|tus?|contigo|eres|estás|has|puedes|podrías|tienes|quieres|debes|deberías"
    r"|necesitas|prefieres|asegúrate|preocupes)\b",
    re.I,
)
_USTED = re.compile(
    r"\b(usted|le (recomiendo|sugiero|aconsejo|gustaría|ayudará)|ayudarle|asegúrese|intente"
    r"|utilice|considere|pruebe|elija|siga|preocupe)\b",
    re.I,
)


def words(reply: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:['\u2019][^\W_]+)*", reply.lower())


def emoji_count(reply: str) -> int:
    return len(_EMOJI.findall(reply))


def has_list(row: Row) -> bool:
    """Two items, or one in a reply that the cap cut before the next."""
    return len(_LIST_ITEM.findall(row["reply"])) >= (1 if row["cut"] else 2)


def language(reply: str) -> str | None:
    """`en` or `es`, by which has over twice the other's common words; None if neither does."""
    counts = Counter(words(reply))
    en, es = (sum(counts[word] for word in _COMMON_WORDS[code].split()) for code in ("en", "es"))
    return "en" if en > 2 * es else "es" if es > 2 * en else None


def address(reply: str) -> str | None:
    """`usted` or `tú`; None if the reply has marks of both or of neither."""
    tu, usted = bool(_TU.search(reply)), bool(_USTED.search(reply))
    return None if tu == usted else "tú" if tu else "usted"


def is_broken(reply: str) -> bool:
    """Empty, nothing but emoji, or looping."""
    found = words(reply)
    runs = list(zip(found, found[1:], found[2:], found[3:], strict=False))
    repeats_words = len(runs) >= 8 and len(set(runs)) < 0.6 * len(runs)
    repeats_signs = re.search(r"([^\s\-=_*#|].{0,11}?)\1{7}", reply, re.S)
    return not found or repeats_words or bool(repeats_signs)


def _at_most(limit: int) -> Callable[[Row], bool]:
    return lambda row: not row["cut"] and len(words(row["reply"])) <= limit


def _long(row: Row) -> bool:
    return row["cut"] or len(words(row["reply"])) > 80


CHECKS: dict[str, Callable[[Row], bool]] = {
    "verbosity=minimal": _at_most(30),
    "verbosity=concise": _at_most(80),
    "verbosity=detailed": _long,
    "verbosity=verbose": _long,
    "emoji_style=none": lambda row: emoji_count(row["reply"]) == 0,
    "emoji_style=minimal": lambda row: emoji_count(row["reply"]) <= 1,
    "emoji_style=moderate": lambda row: 1 <= emoji_count(row["reply"]) <= 3,
    "emoji_style=heavy": lambda row: emoji_count(row["reply"]) >= 1,
    "response_style=bullet_points": has_list,
    "response_style=narrative": lambda row: not has_list(row),
    "language=en": lambda row: language(row["reply"]) == "en",
    "language=es": lambda row: language(row["reply"]) == "es",
    "formality=formal": lambda row: address(row["reply"]) == "usted",
    "formality=semiformal": lambda row: address(row["reply"]) == "tú",
    "formality=casual": lambda row: address(row["reply"]) == "tú",
    "formality=coloquial": lambda row: address(row["reply"]) == "tú",
}


def passes(trait: str, row: Row) -> bool:
    return not is_broken(row["reply"]) and CHECKS[trait](row)


def measurable_traits(row: Row) -> list[str]:
    fields = row["persona"] | row["persona"].get("communication", {})
    fields["language"] = fields.get("language", "")[:2].lower()
    if row["asked_in"] != "es":  # English has no usted.
        fields.pop("formality", None)
    return [trait for key, value in fields.items() if (trait := f"{key}={value}") in CHECKS]


def wilson(hits: int, total: int) -> tuple[float, float]:
    """The 95% Wilson interval of a proportion."""
    z, share = 1.96, hits / total
    centre = share + z * z / (2 * total)
    margin = z * math.sqrt(share * (1 - share) / total + z * z / (4 * total * total))
    scale = 1 + z * z / total
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)
