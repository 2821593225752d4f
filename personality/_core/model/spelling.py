"""Which word an author meant.

In a locale's hints.json, `translations` are words that can mean only one of our keys or choices, so
a fix may apply them. `related` words likely mean it, and only the author can be sure.
"""

import re
from collections.abc import Collection
from functools import cache

from ..bundled import hints, words
from ..text.words import without_accents
from ..translation import tr

FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
OTHER_SPELLINGS = {"colloquial": "coloquial"}
# A tag such as `es-MX`, or a system's locale such as `es_MX.UTF-8`.
LANGUAGE_CODE = re.compile(
    r"(?P<tag>(?P<base>[a-zA-Z]{2,3})(?:[-_][a-zA-Z0-9]{1,8})*+)(?:\.(?i:utf|iso|cp)[\w-]+)?(?:@\w+)?"
)
# A word that starts like this is near another in letters, and its opposite in meaning.
_NEGATING = ("min_", "no_", "non", "not_", "un", "in", "im")


def squash(word: object) -> str:
    """Reduce a key or choice to what tells it from the others: no case, spaces, `-` or `_`."""
    text = "".join(str(word).lower().split()).replace("-", "").replace("_", "")
    return OTHER_SPELLINGS.get(text, text)


def same(word: object, names: Collection[str]) -> str | None:
    """The name that a word is another spelling of."""
    typed = squash(word)
    return next((name for name in names if squash(name) == typed), None)


def unaccented(text: str) -> str:
    """To match an ASCII name: without accents, and without curly quotes, emoji and the like."""
    return without_accents(text).encode("ascii", "ignore").decode()


@cache
def codes_by_name(*in_locales: str) -> dict[str, str]:
    tables = (words(locale)["languages"] for locale in in_locales)
    names = {unaccented(name): code for table in tables for code, name in table.items()}
    return names | {"castellano": "es"}


def _as_key(word: object) -> str:
    return "_".join(unaccented(str(word)[:60]).replace("-", " ").split())


def _look_up(word: object, names: Collection[str], table: str) -> str | None:
    key = _as_key(word)
    return next((name for name in names if key in hints(table, name)), None)


def _is_one_slip(typed: str, name: str) -> bool:
    """Whether one letter is missing, added, changed, or swapped with the next."""
    at = next((n for n, (a, b) in enumerate(zip(typed, name, strict=False)) if a != b), None)
    if at is None:
        return abs(len(typed) - len(name)) <= 1
    a, b = typed[at:], name[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1:2] + b[0] + b[2:]


def closest(word: object, names: Collection[str], cutoff: float) -> str | None:
    """The name that a word translates to, or else the most alike one, from 0 to 1."""
    import difflib  # Only mistakes need it.

    alike = difflib.get_close_matches(str(word)[:60].strip().lower(), names, 1, cutoff)
    return _look_up(word, names, "translations") or next(iter(alike), None)


def certain(word: object, names: Collection[str]) -> str | None:
    """The name that was surely meant: a translation, or the only one that is a slip away."""
    if translation := _look_up(word, names, "translations"):
        return translation
    typed = _as_key(word)
    slips = [name for name in names if _is_one_slip(typed, name) and typed[:1] == name[:1]]
    # Short words differ by one letter all the time: `rule` is no slip for `role`.
    sure = [name for name in slips if len(name) > 5 or sorted(name) == sorted(typed)]
    return sure[0] if len(slips) == len(sure) == 1 else None


def same_or_certain(word: object, names: Collection[str]) -> str | None:
    return same(word, names) or certain(word, names)


def guess(word: object, names: Collection[str]) -> str | None:
    """The name that was likely meant. No guess is better than a wrong one."""
    if known := certain(word, names) or _look_up(word, names, "related"):
        return known
    near, typed = closest(word, names, 0.8), _as_key(word)
    is_opposite = near and any(typed.startswith(p) and not near.startswith(p) for p in _NEGATING)
    return None if is_opposite else near


def did_you_mean(meant: str) -> str:
    return tr("did you mean `{meant}`?", meant=meant)


def suggest(word: object, names: Collection[str]) -> str:
    """The help line for a word that is not one of `names`."""
    choices = tr("Choices: {choices}", choices=", ".join(names))
    return f"{did_you_mean(meant)} {choices}" if (meant := guess(word, names)) else choices
