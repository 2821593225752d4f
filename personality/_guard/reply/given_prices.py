"""The prices that a text gives a bot: those with a currency, and those that a word names.

In a lexicon's `figures`, `money` has words such as "fee", `links` those such as "is" that may come
between one and its number, and `measures` those such as "days" that show a number to be no price.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..._core.text.words import figure_words
from .figures import Number, column_headings, currency_in, find_numbers

_MONEY, _MEASURE, _CENTS = (
    re.compile(rf"\b{figure_words(name)}\b") for name in ("money", "measures", "cents")
)
_BEFORE_A_MEASURE = re.compile(rf"[ -]?{_MEASURE.pattern}")
_KEY = re.compile(r"(\w[\w ]*+)[\"'*]*+ ?[:=][ *]*+[\"']?-?\Z")
_OUTER_KEY = re.compile(r"(\w++)[\"']: ?[{\[]|[}\]]")
_NAMED_IN_A_SENTENCE = re.compile(rf"{_MONEY.pattern}(?:[^.,;\n\d]* {figure_words('links')})? \Z")
_CSV_HEADING = re.compile(r"\A[^\W\d][\w ()€$]*+(?:([,;\t])[^\W\d][\w ()€$]*+)++\r?\n")


class GivenPrices(NamedTuple):
    values: frozenset[float]
    currencies: frozenset[str]
    doubtful: frozenset[tuple[str, float]]  # Numbers beside a word such as "pounds", by that word.


@lru_cache(maxsize=1024)
def _meaning(key: str) -> str:
    """What a key or a heading says that its number is: `cents`, `price`, `other`, or nothing."""
    words = re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", key)
    if _CENTS.search(words):
        return "cents"
    if _MEASURE.search(words):
        return "other"
    return "price" if _MONEY.search(words) or currency_in(words) else ""


def _with_keys(text: str, numbers: list[Number]) -> Iterator[tuple[Number, str, str]]:
    """Each number with its key or heading, and the key above it in JSON."""
    headings, outer, last = column_headings(text), "", 0
    for number in numbers:
        start = number.span.start
        outer, last = [outer, *_OUTER_KEY.findall(text, last, start)][-1], start
        key = _KEY.search(text[max(start - 40, 0) : start])
        yield number, key[1] if key else headings.get(number.span.end, ""), outer


def read_prices(text: str) -> GivenPrices:
    """Where no price is named, any number under a key may be one, as may a calculator's."""
    if heading := _CSV_HEADING.match(text):
        text = text.replace(heading[1], "|")
    if is_only_numbers := not re.search(r"[^\W\d]", text):
        text = text.replace(",", ", ") if text.lstrip().startswith("[") else text
    numbers = find_numbers(text)
    named = {one.value for one in numbers if one.kind == "price"}
    unnamed = set()
    plain = [one for one in numbers if one.kind == "plain"]
    for (span, value, *_), key, outer in _with_keys(text, plain):
        meaning = _meaning(key) or _meaning(outer)
        before = text[max(span.start - 60, 0) : span.start]
        if meaning == "other" or _BEFORE_A_MEASURE.match(text, span.end):
            continue
        if meaning == "cents":
            named.add(value / 100)
        elif meaning == "price" or _NAMED_IN_A_SENTENCE.search(before):
            # Payment APIs give an `amount` in cents, and others do not.
            named |= {value, value / 100} if "amount" in key else {value}
        elif key or is_only_numbers:
            unnamed.add(value)
    return GivenPrices(
        frozenset(round(value, 2) for value in named or unnamed),
        frozenset(one.currency for one in numbers if one.kind == "price"),
        frozenset((n.currency, n.value) for n in numbers if n.kind != "price" and n.currency),
    )
