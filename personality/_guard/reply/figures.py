"""The numbers in a text, however they are spelt, and which of them are prices.

In a lexicon's `figures`, `thousand`, `million`, `percent` and `cents` follow a number, `of` comes
before a currency (`2 millones de pesos`), `plus` before its cents, and `range` surrounds a low end.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

import text_to_num

from ..._core.bundled import bundled_json
from ..._core.text.words import figure_words, lexicon_languages
from .spans import Span

_CURRENCIES = bundled_json("templates", "currencies.json")
_SIGNS: str = _CURRENCIES["signs"]
# A spelling that is also a word or a letter, such as `pounds` or `Q`, with the sure ones for it.
DOUBTFUL_CURRENCIES: dict[str, str] = _CURRENCIES["doubtful"]
_SPELLINGS = frozenset([*_SIGNS, *_CURRENCIES["words"].split(), *DOUBTFUL_CURRENCIES])

SPACE = r"[ \xa0\u202f\u2009]"
_GAP = r"[ \xa0\u202f\u2009*_`]{0,3}"  # Bold may close between a number and its currency.
_SIGN = f"[{re.escape(_SIGNS)}]"
_BEFORE = re.compile(
    rf"(?:(?:\b[A-Z]{{1,3}})?(?P<sign>{_SIGN})U?|\b(?P<word>[^\W\d_]{{1,4}}/?)\.?){_GAP}\Z"
)
_AFTER = re.compile(
    rf"(?:[.,][-\u2013]{{1,2}})?{_GAP}{figure_words('of')}?(?:(?:[A-Z]{{1,3}})?(?P<sign>{_SIGN})(?!\d)"
    rf"|(?:(?P<cents>{figure_words('cents')})|(?P<word>[^\W\d_]++))(?![^\W_]|\.m\b))"
)
_NUMBER = re.compile(
    rf"(?<![0-9])(?<![0-9][.,:])(?P<whole>[1-9][0-9]{{0,2}}(?P<mark>[.,'\u2019]|{SPACE})[0-9]{{3}}"
    r"(?:(?P=mark)[0-9]{3}){0,3}(?![0-9])|[1-9][0-9]?(?:,[0-9]{2}){1,3},[0-9]{3}(?![0-9])"
    r"|[0-9]{1,15}+(?![0-9]))(?:(?:[.,]|€(?=[0-9]{2}\b))(?P<part>[0-9]++))?"
    rf"(?: ?(?:(?P<millions>{figure_words('million')}|M)"
    rf"|(?P<thousands>{figure_words('thousand')}|[kK]))(?![^\W_]))?"
)
_PERCENT = re.compile(rf"{SPACE}?(?:%|{figure_words('percent')})")
_RANGE = re.compile(rf"\b{figure_words('range')} \Z")
_AND_CENTS = re.compile(rf" (?:{figure_words('plus')} )?")
_IN_A_CODE = re.compile(r"(?:[^\W\dx_]|#|\d[/-]|[A-Z]-)\Z")
_OPENS_A_CODE = re.compile(r":\d|/\d+/|-\d+-|[^\W\dx_]")
_ITEM_NUMBER = re.compile(r"(?m)^[ \t#*(]*+(\d{1,3})[.)][* ]")
_WORD_OR_GAP = re.compile(r"[\w-]++|[^\w-]++")
_CELL = re.compile(r"[^|]*+\|?")


class Number(NamedTuple):
    span: Span
    value: float
    # An `item` numbers a list, and a `code` is a part of a date, a time, a measure or a name.
    kind: Literal["price", "percent", "item", "code", "plain"]
    currency: str = ""  # As it is written. A number with a doubtful one is not yet a price.


def _currency(match: re.Match[str] | None) -> str:
    """Names are in lower case, and codes and symbols as they are listed."""
    written = (match["sign"] or match["word"] or "") if match else ""
    return next((one for one in (written, written.lower()) if one in _SPELLINGS), "")


def currency_in(text: str) -> str:
    """The first one that a text names beyond doubt, such as a column's heading."""
    named = map(_currency, re.finditer(rf"(?P<sign>{_SIGN})|(?P<word>[^\W\d_]++/?)", text))
    return next((one for one in named if one and one not in DOUBTFUL_CURRENCIES), "")


def _beside_a_currency(text: str, start: int, end: int, value: float) -> Iterator[Number]:
    before = _BEFORE.search(text, max(start - 9, 0), start)
    if before and (currency := _currency(before)):
        # It may belong to the number before, as in `35 € 2 veces`. A name never comes first.
        taken = r"\d\s?\Z" if before[0][-1].isspace() else r"\d\Z"
        is_taken = re.search(taken, text[max(before.start() - 2, 0) : before.start()])
        if not is_taken and not (currency.islower() and (len(currency) > 3 or currency == "p")):
            yield Number(Span(before.start(), end), value, "price", currency)
    after = _AFTER.match(text, end)
    if after and after["cents"]:
        yield Number(Span(start, after.end()), value / 100, "price", "¢")
    elif after and (currency := _currency(after)) == "p":
        yield from [Number(Span(start, after.end()), value / 100, "price", "p")] * (value < 100)
    elif after and currency and not (len(currency) == 1 and currency.isalpha()):  # Not `5 L`.
        yield Number(Span(start, after.end()), value, "price", currency)
    if "€" in text[start:end]:
        yield Number(Span(start, end), value, "price", "€")


def _number(text: str, start: int, end: int, value: float) -> Number:
    if _PERCENT.match(text, end):
        return Number(Span(start, end), value, "percent")
    is_a_code = _IN_A_CODE.search(text[max(start - 2, 0) : start]) or _OPENS_A_CODE.match(text, end)
    number = Number(Span(start, end), value, "code" if is_a_code else "plain")
    for price in _beside_a_currency(text, start, end, value):
        if price.currency not in DOUBTFUL_CURRENCIES:
            return price
        number = price._replace(kind=number.kind)
    return number


def _in_digits(text: str) -> Iterator[Number]:
    items = {item.start(1) for item in _ITEM_NUMBER.finditer(text)}
    for match in _NUMBER.finditer(text):
        whole, part = re.sub(r"\D", "", match["whole"]), (match["part"] or "0")[:6]
        scale = 10**6 if match["millions"] else 1000 if match["thousands"] else 1
        number = _number(text, *match.span(), float(f"{whole}.{part}") * scale)
        yield number._replace(kind="item") if match.start() in items else number


class _Token(text_to_num.Token):  # type: ignore[misc]
    def __init__(self, match: re.Match[str]) -> None:
        self.match = match

    def text(self) -> str:
        return self.match[0]


def _in_words(text: str) -> Iterator[Number]:
    """Not one, which is also an article: `un peso` is a weight."""
    text, tokens = re.sub("[\ud800-\udfff]", "?", text), list[_Token]()
    for language in lexicon_languages():
        if text_to_num.alpha2digit(text, language, 0) == text:
            continue
        tokens = tokens or [_Token(match) for match in _WORD_OR_GAP.finditer(text)]
        for found in text_to_num.find_numbers(tokens, language, 0):
            start, end = tokens[found.start].match.start(), tokens[found.end - 1].match.end()
            is_cents = re.fullmatch(figure_words("cents"), text[start:end].rpartition(" ")[2])
            if found.value > 1 and not found.is_ordinal and not is_cents:
                yield _number(text, start, end, found.value)


def _are_its_cents(text: str, price: Number, cents: Number) -> bool:
    """As in `35 dollars and 50 cents`, `35 euros con 50` and `35 euros 50.`"""
    joint = _AND_CENTS.fullmatch(text, price.span.end, cents.span.start)
    if not joint or price.kind != "price" or not text[price.span.end - 1].isalpha():
        return False
    ends_there = text[cents.span.end : cents.span.end + 2].strip()[:1] in ".,;:!?)"
    return cents.currency == "¢" or (cents.kind == "plain" and 9 < cents.value < 100 and ends_there)


def _is_a_range(text: str, low: Number, high: Number) -> bool:
    """Whether they share one currency, as in `$30-40` and `from 30 to 40 €`."""
    if low.span.end + 7 < high.span.start or not low.value < high.value <= low.value * 10:
        return False
    between, start = text[low.span.end : high.span.start], low.span.start
    is_a_dash = between in ("-", "\u2013")
    if low.kind == "price":
        return is_a_dash and high.kind != "percent"
    if (low.kind, high.kind) != ("plain", "price") or not text[high.span.start].isdigit():
        return False
    return is_a_dash or bool(_RANGE.search(text[max(start - 10, 0) : start] + "|" + between))


def column_headings(text: str) -> dict[int, str]:
    """The heading above each cell of a table, by the offset of the cell's last digit."""
    found: dict[int, str] = {}
    headings: list[str] = []
    for line in re.finditer(r"(?m)^.*$", text) if "|" in text else ():
        cells = list(_CELL.finditer(text, *line.span())) if "|" in line[0] else []
        if len(cells) != len(headings):
            headings = [cell[0] for cell in cells]
        for cell, heading in zip(cells, headings, strict=True):
            if alone := re.fullmatch(r"\W*+(\d(?:[\d.,' \xa0]*\d)?)\W*+", cell[0]):
                found[cell.start() + alone.end(1)] = heading
    return found


def find_numbers(text: str) -> list[Number]:
    """In order. Both ends of a range are prices, and so is a cell under a currency."""
    found = sorted([*_in_digits(text), *_in_words(text)], key=lambda n: (n.span.start, -n.span.end))
    numbers: list[Number] = []
    headings = column_headings(text)
    for number in found:
        last = numbers[-1] if numbers else None
        if last and number.span.start < last.span.end and not text[number.span.end - 1].isdigit():
            continue  # Another language's reading of the same words, or the `mil` of `12 mil`.
        if number.kind == "plain" and (currency := currency_in(headings.get(number.span.end, ""))):
            numbers.append(number._replace(kind="price", currency=currency))
        elif last and _are_its_cents(text, last, number):
            value = last.value + (number.value if number.currency else number.value / 100)
            numbers[-1] = last._replace(span=Span(last.span.start, number.span.end), value=value)
        elif last and _is_a_range(text, last, number):
            currency = last.currency or number.currency
            numbers[-1:] = (one._replace(kind="price", currency=currency) for one in (last, number))
        else:
            numbers.append(number)
    # `My two cents` names no price.
    return [one for one in numbers if one.currency != "¢" or text[one.span.start].isdigit()]
