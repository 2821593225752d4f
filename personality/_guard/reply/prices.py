"""A price is given, or its working is shown.

It is shown if it is one step from the known prices next to it in the reply, or from those that the
reply has worked out. A step adds or subtracts prices, each perhaps so many times, and may then
multiply, divide or apply a percentage. The numbers for that come from the reply or from the user's
message, and so does a rate. In a lexicon's `figures`, `two` has words such as "half" and "both".
"""

import re
from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, combinations, product
from typing import NamedTuple

from ..._core.text.words import figure_words
from .figures import DOUBTFUL_CURRENCIES, Number, find_numbers
from .given_prices import GivenPrices
from .spans import Span

_TWO = re.compile(rf"\b{figure_words('two')}\b")
# With more than these in reach, nearly any figure would follow from them.
_NEAR = 3  # On each side: prices, results, or other numbers.
_LONGEST_ROW = 250
_LONGEST_LINE = 200  # Characters, for a line of a list.
_PASSES = 6  # A step may use one that comes after it.


class _Figure(NamedTuple):
    place: int
    value: float
    unit: str = ""  # A currency, or `%`.
    counts: tuple[float, ...] = ()  # For a price, the numbers beside it on its line.
    line: int = 0  # Where that line starts.
    label: str = ""  # What it says before the price.


def _sides(figures: Sequence[_Figure], place: int, most: int) -> list[Sequence[_Figure]]:
    """Those before a place and those after it, the nearest first."""
    middle = bisect_left(figures, (place,))
    return [figures[max(middle - most, 0) : middle][::-1], figures[middle : middle + most]]


def _near(figures: Sequence[_Figure], place: int, most: int = _NEAR) -> list[_Figure]:
    return [figure for side in _sides(figures, place, most) for figure in side]


def _short_sums(row: Sequence[_Figure]) -> Iterator[float]:
    """Of the first few prices of a row, with the first or the last of them perhaps taken away."""
    for size in range(1, min(len(row), _NEAR) + 1):
        for parts in product(*([p.value * n for n in (1, *p.counts)] for p in row[:size])):
            total = sum(parts)
            yield from (total, abs(total - 2 * parts[0]), abs(total - 2 * parts[-1]))


def _long_sums(row: Sequence[_Figure]) -> Iterator[float]:
    yield from accumulate(price.value for price in row)
    yield from accumulate(price.value * (*price.counts, 1)[0] for price in row)
    last = {price.line: price.value for price in sorted(row)}  # A line may end in its subtotal.
    yield from accumulate(last[line] for line in dict.fromkeys(price.line for price in row))
    by_label: dict[str, float] = {}  # As the same fare on each leg of a journey.
    for price in (price for price in row if price.label):
        by_label[price.label] = total = by_label.get(price.label, 0) + price.value
        yield total


def _scaled(value: float, numbers: Sequence[_Figure]) -> Iterator[float]:
    factors = [one.value for one in numbers if one.unit != "%"]
    multiples = [value, *(value * factor for factor in factors)]
    multiples += [value * one * other for one, other in combinations(factors, 2)]
    multiples += [value / factor for factor in factors]
    yield from multiples
    for share in {one.value / 100 for one in numbers if one.unit == "%"}:
        yield from (one * change for one in multiples for change in (share, 1 + share, 1 - share))
        yield from (value / (1 + share), value - value / (1 + share))


def _factors(text: str, numbers: Iterable[Number]) -> list[_Figure]:
    found = [_Figure(word.start(), 2) for word in _TWO.finditer(text)]
    for one in (one for one in numbers if one.kind in ("plain", "percent") and one.value):
        unit = "%" if one.kind == "percent" else ""
        found.append(_Figure(one.span.start, one.value, unit))
        if one.value > 1000 and re.fullmatch(r"\d[.,]\d{3}", text[slice(*one.span)]):
            found.append(_Figure(one.span.start, one.value / 1000, unit))  # A rate, as `1.085`.
    return sorted(found)


class _Working:
    def __init__(self, text: str, numbers: list[Number], asked: list[_Figure]) -> None:
        self._text, self._factors, self._asked = text, _factors(text, numbers), asked
        self._prices: list[_Figure] = []
        self._results: list[_Figure] = []

    def add(self, price: Number, *, is_result: bool) -> None:
        place = price.span.start
        start = self._text.rfind("\n", max(place - _LONGEST_LINE, 0), place) + 1
        counts = tuple(
            one.value
            for one in _near(self._factors, place, 1)
            if not one.unit and "\n" not in self._text[slice(*sorted((place, one.place)))]
        )
        label = self._text[start:place].strip() if start else ""
        figure = _Figure(place, price.value, price.currency, counts, start or place, label)
        insort(self._prices, figure)
        if is_result:
            insort(self._results, figure)

    def _candidates(self, price: Number) -> Iterator[float]:
        place = price.span.start
        near, results = _near(self._prices, place), _near(self._results, place, 2 * _NEAR)
        sums = {total for row in _sides(self._prices, place, _NEAR) for total in _short_sums(row)}
        sums |= {*_short_sums(_near(self._prices, place, 1))}
        yield from sums
        for figures in (self._prices, self._results):
            for row in _sides(figures, place, _LONGEST_ROW):
                yield from _long_sums(row)
        others = {one.value for one in (*_near(self._prices, place, 2 * _NEAR), *results)}
        for result in (one.value for one in results):
            yield from (abs(result + sign * other) for other in others for sign in (1, -1))
            yield from (result + a.value + b.value for a, b in combinations({*near, *results}, 2))
        numbers = [*_near(self._factors, place), *(one for one in self._asked if one.unit in "%")]
        if any(one.unit != price.currency for one in near):  # A price may then be a rate.
            numbers += [one for one in (*near, *self._asked) if one.unit not in "%" and one.value]
        for base in sums | (others if results else {one.value for one in near}):
            yield from _scaled(base, numbers)

    def shows(self, price: Number) -> bool:
        """To the cent, or to the unit for a price that has no cents."""
        margin = 0.011 if price.value % 1 else 0.51
        low, high = price.value - margin, price.value + margin
        return bool(price.value) and any(low < value < high for value in self._candidates(price))


class KnownPrices:
    def __init__(self, given: Iterable[GivenPrices], message: str) -> None:
        given, numbers = list(given), find_numbers(message)
        used = {currency for one in given for currency in one.currencies}
        doubtful = {pair for one in given for pair in one.doubtful}
        # `pounds` is money to a bot whose prices are in £, or that has prices in nothing else.
        self._currencies = {
            spelling for spelling, sure in DOUBTFUL_CURRENCIES.items() if used & {*sure.split()}
        } | {spelling for spelling, _ in doubtful if not used}
        self._given = [one.values for one in given if one.values]
        self._given.append(frozenset(n for spelling, n in doubtful if spelling in self._currencies))
        rates = [_Figure(0, one.value, one.currency) for one in numbers if one.kind == "price"]
        self._asked = [*_factors(message, numbers)[-2 * _NEAR :], *rates[-_NEAR:]]

    def unknown_in(self, text: str, numbers: list[Number]) -> list[Span]:
        """Those prices of a reply, which has these numbers, that are neither given nor shown."""
        prices = [n for n in numbers if n.kind == "price" or n.currency in self._currencies]
        values = {one.value for one in numbers}
        known = {value for value in values if any(round(value, 2) in own for own in self._given)}
        if len({one.currency for one in prices}) > 1:  # As in `1 € = 20 pesos`, the user's rate.
            known |= {1, *(one.value for one in self._asked)}
        if not (unknown := [one for one in prices if one.value not in known]):
            return []
        plain = [n for n in numbers if n.kind != "price" and n.currency not in self._currencies]
        working = _Working(text, plain, self._asked)
        # A sentence may leave out the currency of a price that it works with.
        for one in (*prices, *(n for n in plain if n.kind == "plain")):
            if one.value in known:
                working.add(one, is_result=False)
        for _ in range(_PASSES):
            count = len(known)
            for price in unknown:
                if price.value in known or working.shows(price):
                    known.add(price.value)
                    working.add(price, is_result=True)
            if len(known) == count:
                break
            unknown = [one for one in unknown if one.value not in known]
        return [one.span for one in unknown]
