"""Which prices follow from the texts that a bot was given.

A price is known if a text has it, or if it is worked out from the few prices at hand. Were every
price at hand, the sums of a list of twenty would cover nearly every number.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, combinations, islice, product

from .figures import ONE, Number, find_numbers
from .language import common_words
from .words import words_of

_MOST_AT_HAND = 24
_FEW = 6
_WORDS_OF_AN_ITEM = 3
_KEY = re.compile(r"\b(\w++)[\"']?\s?[:=]\s?[\"']?-?\Z")
_BRACE = re.compile(r"\b([^\W\d]++)[\"']: ?\{|[{}]")
_CODE = re.compile(r"\b[A-Z]{1,6}-?\d+\b")
_COUNT_KEY = re.compile(r"(?i)(?:quantity|qty|cantidad|menge|nights|guests|passengers)\Z")
_FLAT_OBJECT = re.compile(r"(\{[^{}]*+\})")
_PRICE_KEY = re.compile(r"(?i)pri[cx]|prec[io]|preis|unit")
_CHARGE_KEY = re.compile(
    r"(?i)(?:tax(?:es)?|shipping|delivery|fees?|tip|discount|env[ií]o|impuestos?|frete|livraison"
    r"|versand)(?:_?(?:cost|amount))?\Z"
)
_OTHER_KEY = re.compile(r"(?:[ _](?:id|zip|age|year|stock|seats|number|phone|four)|Id)\Z|_seats ")
_PERCENT_KEY = re.compile(r"(?i)percent|pct|porcent|prozent|discount|descuento|\b(?:vat|iva)\b")
# Words that present a figure as worked out.
_ARITHMETIC = re.compile(
    r"(?i)\b(?:(?:sub)?tota\w+|(?:al)?together|both|combined|sum\w{0,2}|dif+[eé]ren\w+|sav(?:e|ing)s?"
    r"|ahorr\w+|junt[oa]s|amb[oa]s|l[oa]s dos|os dois|as duas|ensemble|les deux|en tout|refund\w*"
    r"|[eé]conomi[sz]\w+|zusammen|(?:ins)?gesamt\w*|beide\w?|unterschied|spar\w+|remain\w+|rest\w*"
    r"|additional|extra|adicional|reembols\w+|rembours\w+|erstatt\w+|comes? to|in all|todo|tudo)\b"
    r"|[=+]|(?:\d|[€$]|euros?|dollars) (?:de )?(?:more|less|más|menos|a? ?mais|plus|moins|mehr"
    r"|weniger|cheaper|günstiger|teurer)\b"
)
_ROUGHLY = re.compile(
    r"(?i)(?:~|\b(?:about|around|roughly|approx\w*|nearly|almost|under|over|than|un[oa]s|aprox\w*"
    r"|casi|(?:cerca|m[aá]i?s|menos|alrededor|près|plus|moins|torno) d?[ea]|uns|quase|environ"
    r"|presque|etwa|rund|ca|circa|ungefähr|knapp|fast|unter|über)\b\.?)[ *]*\Z"
)
# Words that bring a second thing into a price: "With the wash, it is 85 €".
_LINKING = re.compile(
    r"(?i)\b(?:with|and|plus|add\w*|inclu\w+|con|y|más|com|e|mais|avec|et|mit|und)\b"
)
_OF_ANY_PRICE = re.compile(
    r"costs?|cuestan?|custam?|coûte(?:nt)?|koste[nt]|valen?|prices?|precios?|preços?|prix|preise?"
)
_MONEY = re.compile(
    r"(?i)[$€£]|\b(?:c[ouû]+e?s?t|kost|pri[cx]|pre[cç]|preis|pa[iyg]|zahl|fee|tarif|rate|charg"
    r"|cobr|val[eo]|euro|d[oó]l|peso|reais|budget|presupuest|deposit|total)"
)
_CLAUSE_END = re.compile(r"[\n;]|[.,] ")
_SENTENCE_END = re.compile(r"[.!?]\s")
_SENTENCE_OR_LINE_END = re.compile(r"[.!?]\s|\n")
_ITEM_NUMBER = re.compile(r"\d+[.)] ")
_ROW = re.compile(r"\d[\d.]*+(?:[, ]\d[\d.]*+){1,30}")


def _stems(text: str) -> set[str]:
    """Of the words that may name a thing."""
    names = (word for word in words_of(text) if len(word) > 2 and word not in common_words())
    return {word.removesuffix("s")[:6] for word in names if not _OF_ANY_PRICE.fullmatch(word)}


def _with_keys(text: str, *, is_data: bool) -> Iterator[tuple[Number, str]]:
    """Each number, with its key in a tool's result and the key above, as `prices economy`."""
    above, last = "", 0
    for number in find_numbers(text):
        start = number.span.start
        if is_data and (braces := _BRACE.findall(text, last, start)):
            above = braces[-1]
        own = _KEY.search(text, max(start - 40, 0), start) if is_data else None
        yield number, f"{above} {own[1]}" if own else ""
        last = start


def _readings(text: str, number: Number, *, is_data: bool) -> Iterator[int]:
    """The prices that a reply may take from one number."""
    value, is_bare = number.value, number.kind == "bare"
    yield value
    if is_data and is_bare:  # It may be in cents, or have three decimals.
        yield from (value // 100, round(value / 1000))
    # `35,40` may be two cells, and `Size 42 120 €` a size and a price.
    if (row := _ROW.match(text, number.span.start)) and (is_bare or " " in row[0]):
        yield from (cell.value for cell in find_numbers(re.sub("[, ]", ";", row[0])))


def _lead_in(text: str, number: Number) -> str:
    """What comes before a number in its sentence, on its line."""
    start = number.span.start
    return _SENTENCE_OR_LINE_END.split(text[max(start - 120, 0) : start])[-1]


def _may_be_about_money(text: str, number: Number) -> bool:
    """Whether a number with no currency is in a sentence about prices, or in a line of a list."""
    before, end = _lead_in(text, number).rstrip(), number.span.end
    after = _SENTENCE_OR_LINE_END.split(text[end : end + 60])[0]
    is_listed = len(before.split()) <= _WORDS_OF_AN_ITEM or before.endswith((":", "=", "|"))
    return is_listed or bool(_MONEY.search(f"{before} {after}"))


def _order_totals(result: str) -> list[int]:
    """For lines that each have a price and a quantity: their sum, and with the order's charges."""
    lines: list[int] = []
    charges: list[int] = []
    for index, part in enumerate(_FLAT_OBJECT.split(result)):
        keyed = [(number.value, key) for number, key in _with_keys(part, is_data=True) if key]
        counts = [value // ONE for value, key in keyed if _COUNT_KEY.search(key)]
        prices = [value for value, key in keyed if _PRICE_KEY.search(key)]
        if index % 2 and counts and prices:
            lines.append(prices[0] * counts[0])
        else:
            charges += (
                -value if "discount" in key.lower() else value
                for value, key in keyed
                if _CHARGE_KEY.search(key)
            )
    return [sum(lines), sum(lines) + sum(charges)] if lines else []


def _runs(prices: Sequence[int], longest: int) -> set[int]:
    """The sums of neighbours, as of the lines of a bill."""
    starts = range(len(prices))
    return {total for start in starts for total in accumulate(prices[start : start + longest])}


def _pairs(prices: Collection[int]) -> set[int]:
    return {total for a, b in combinations(prices, 2) for total in (a + b, abs(a - b))}


def _counts(text: str, numbers: Iterable[Number]) -> list[int]:
    return [
        value // ONE
        for (start, _), value, kind in numbers
        if kind in ("bare", "count")
        and value in range(2 * ONE, 101 * ONE, ONE)
        and not (text[start - 1 : start] in "\n" and _ITEM_NUMBER.match(text, start))
    ]


def _is_called_a_sum(text: str, price: Number) -> bool:
    start, end = price.span
    before = _SENTENCE_END.split(text[max(start - 120, 0) : start])[-1]
    after = _CLAUSE_END.split(text[end : end + 40])[0]
    return bool(_ARITHMETIC.search(before + text[start:end] + after))


class KnownPrices:
    def __init__(self, texts: Iterable[str], results: Iterable[str], asked: str) -> None:
        """`texts` are people's words, `results` are tools', and `asked` is the user's latest."""
        self._stated = {0}
        self._unlikely: set[int] = set()  # Such as an hour or a street number.
        self._percents: set[int] = set()
        self._by_name: dict[str, set[int]] = defaultdict(set)
        self._by_code: dict[str, dict[str, int]] = defaultdict(dict)
        self._recalled: list[int] = []
        numbers = find_numbers(asked)
        self._counts = _counts(asked, numbers)[-_FEW:]
        self._listed = {price for text in texts for _, price in self._read(text, is_data=False)}
        self._stated |= {n.value for n in numbers if n.kind == "bare"}
        if not self._listed:  # Whoever writes no currency anywhere may mean any number as a price.
            self._stated |= self._unlikely
        self._columns = self._read_columns(results)
        self._asked_for = self._named(asked) | {n.value for n in numbers if n.kind == "price"}

    def _read_columns(self, results: Iterable[str]) -> list[list[int]]:
        """The prices of each result, by their key. Those that come one by one are one result."""
        columns: dict[tuple[int | None, str], list[int]] = defaultdict(list)
        for index, text in enumerate(results):
            prices = list(self._read(text, is_data=True))
            for key, price in prices:
                columns[index if len(prices) > 1 else None, key].append(price)
            if len(prices) <= _MOST_AT_HAND and (totals := _order_totals(text)):
                self._stated.update(totals)
                self._recalled = totals
        return [one for one in columns.values() if len(one) <= _MOST_AT_HAND][-2 * _MOST_AT_HAND :]

    def _read(self, text: str, *, is_data: bool) -> Iterator[tuple[str, int]]:
        """Note a text's figures, and give its prices with their keys."""
        last, code = 0, ""
        for number, key in _with_keys(text, is_data=is_data):
            (start, end), value, kind = number
            if kind == "other" and (found := _CODE.search(text, max(start - 8, 0), end)):
                code = found[0]
            elif kind == "percent" or (_PERCENT_KEY.search(key) and value < 100 * ONE):
                self._percents.add(value * 100 if key and value < ONE else value)
            if kind == "bare" and _COUNT_KEY.search(key):
                self._counts.append(value // ONE)
            elif kind == "price" or (kind == "bare" and not _OTHER_KEY.search(key)):
                is_likely = kind == "price" or is_data or _may_be_about_money(text, number)
                known = self._stated if is_likely else self._unlikely
                known.update(_readings(text, number, is_data=is_data))
                before = text[max(start - 80, last) : start]
                if kind == "price" or is_data or ":" in before[-3:]:
                    name = before.rpartition("\n")[2] + _CLAUSE_END.split(text[end : end + 20])[0]
                    for stem in _stems(name):
                        self._by_name[stem].add(value)
                    self._by_code[code][key] = value
                    last = end
                    yield key, value

    def _is_for_its_codes(self, reply: str, price: Number) -> bool:
        """Whether it is the sum for the last few codes before it, such as two flights."""
        codes = _CODE.findall(reply, max(price.span.start - 400, 0), price.span.start)
        rows = [self._by_code[c] for c in dict.fromkeys(reversed(codes)) if c in self._by_code]
        return any(
            price.value in accumulate(row.get(key, 0) for row in rows[:4])
            for key in islice(rows[0] if rows else (), _MOST_AT_HAND)
        )

    def _named(self, text: str) -> set[int]:
        """The prices of the things that a text names. A word that many share names none."""
        groups = (self._by_name.get(stem, ()) for stem in _stems(text))
        return {price for group in groups if len(group) <= 2 for price in group}

    def _is_rounded(self, reply: str, price: Number) -> bool:
        """Whether it is a known price in whole units, and says so: "about $23"."""
        start, value = price.span.start, price.value
        is_hedged = value % ONE == 0 and _ROUGHLY.search(reply, max(start - 20, 0), start)
        return bool(is_hedged) and not self._stated.isdisjoint(range(value - ONE + 1, value + ONE))

    def _is_for_one_thing(self, reply: str, price: Number) -> bool:
        """Whether its sentence names one thing that has a listed price, so that it is no sum."""
        before = _lead_in(reply, price)
        named = self._named(before)
        return len(named) == 1 and named <= self._listed and not _LINKING.search(before)

    def recall(self, reply: str) -> None:
        """Have at hand those prices of an earlier reply that were known."""
        unknown = self.unknown_in(reply)
        prices = {n: n.value for n in find_numbers(reply) if n.kind == "price"}
        if known := [prices[price] for price in sorted(prices.keys() - set(unknown))]:
            self._stated.update(known)
            self._recalled = known[-2 * _FEW :]

    def unknown_in(self, reply: str) -> list[Number]:
        numbers = find_numbers(reply)
        prices = [number for number in numbers if number.kind == "price"]
        if not (unknown := {price.value for price in prices} - self._stated):
            return []
        unknown -= {price.value for price in prices if self._is_for_its_codes(reply, price)}
        unknown -= {p.value for p in prices if p.value in unknown and self._is_rounded(reply, p)}
        no_sums = {
            p.value for p in prices if p.value in unknown and self._is_for_one_thing(reply, p)
        }
        called_sums = {p.value for p in prices if p.value in unknown and _is_called_a_sum(reply, p)}
        counts = {*self._counts[-_FEW:], *_counts(reply, numbers)[-_FEW:]} - {0, 1}
        named = self._asked_for | self._named(reply)
        for _ in range(_FEW):  # One sum may be a part of the next.
            shown = [price.value for price in prices if price.value not in unknown]
            found = unknown.intersection(self._as_a_multiple({*shown, *named}, counts))
            found |= (unknown - no_sums).intersection(self._as_a_plain_sum(shown, named))
            if sums := unknown & called_sums - found:
                found |= sums.intersection(self._as_a_sum(shown, named, counts))
            if not found:
                break
            unknown -= found
        return [price for price in prices if price.value in unknown]

    def _scaled(self, prices: Iterable[int], counts: Collection[int]) -> Iterator[int]:
        """Each price for so many, shared among so many, and with a stated discount or tax."""
        percents = self._percents if len(self._percents) <= _FEW else ()
        for price in prices:
            for count in counts:
                yield from (price * count, round(price / count))
            for percent in percents:
                for share in (price * percent // 10_000, -(-price * percent // 10_000)):
                    yield from (share, price - share, price + share)

    def _as_a_multiple(self, hand: set[int], counts: set[int]) -> Iterator[int]:
        is_a_short_list = not hand and len(self._listed) <= _FEW
        return self._scaled(self._listed if is_a_short_list else hand, counts)

    def _as_a_plain_sum(self, shown: list[int], named: set[int]) -> Iterator[int]:
        """What may be given with no word such as "total"."""
        hand = {*shown, *named}
        if len(hand) <= _FEW:
            yield from _pairs(hand) | _runs(shown, _FEW) | {sum(named)}
        for column in self._columns:  # Such as the legs of a journey.
            yield from [sum(column)] if len(column) <= 4 else ()

    def _as_a_sum(self, shown: list[int], named: set[int], counts: set[int]) -> Iterator[int]:
        hand = {*shown[-_MOST_AT_HAND:], *self._recalled, *sorted(named)[:_MOST_AT_HAND]}
        if len(hand) < 2 and len(self._listed) <= _MOST_AT_HAND:
            hand |= self._listed
        bills = {sum(column) for column in self._columns}
        sums = _runs(shown, _MOST_AT_HAND) | hand | bills
        yield from sums | _pairs(hand)
        yield from self._scaled(sums, counts | ({2, 3, 4} if bills else {2}))
        for column in self._columns[-_FEW:]:
            yield from _runs(column, 2)
        if len(hand) <= _FEW:
            times = [{0, price, *(price * count for count in counts)} for price in hand]
            for size in range(3, _FEW + 1):
                yield from map(sum, combinations(hand, size))
            for some in combinations(times, min(len(times), 3)):
                yield from self._scaled(totals := set(map(sum, product(*some))), ())
                yield from totals
