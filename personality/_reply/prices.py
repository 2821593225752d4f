"""Which prices follow from the texts that a bot was given.

A price is known if a text has it, or if it is worked out from the few prices at hand. Were every
price at hand, the sums of a list of twenty would cover nearly every number.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, combinations

from .figures import ONE, Number, find_numbers
from .words import words_of

_MOST_AT_HAND = 24
_FEW = 6
_PRICE_KEY = re.compile(
    r"(?i)(?:pri[cx]|pre[cçi]|amount|total|cost|fee|fare|tarif|import|mont|valor|betrag|balance"
    r"|saldo|tax|shipping|discount)\w*+\W{1,5}\Z|\A\s*-?\Z"
)
_ARITHMETIC = re.compile(
    r"(?i)\b(?:tota\w+|(?:al)?together|both|combined|sum\w?|dif+[eé]ren\w+|sav(?:e|ing)s?|ahorr\w+"
    r"|junt[oa]s|amb[oa]s|l[oa]s dos|os dois|as duas|ensemble|les deux|en tout|[eé]conomi[sz]\w+"
    r"|zusammen|(?:ins)?gesamt\w*|beide\w?|summe|unterschied|spar\w+|more|less|más|menos|mais"
    r"|plus|moins|mehr|weniger|cheaper|günstiger|teurer)\b"
)
_CLAUSE_END = re.compile(r"[\n;]|[.,] ")


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:6] for word in words_of(text) if len(word) > 2}


def _runs(prices: Sequence[int]) -> set[int]:
    """The sums of neighbours, as of the lines of a bill."""
    return {total for start in range(len(prices)) for total in accumulate(prices[start:])}


def _pairs(some: Iterable[int], others: Iterable[int]) -> set[int]:
    others = set(others)
    return {total for a in some for b in others if a != b for total in (a + b, abs(a - b))}


class KnownPrices:
    def __init__(self, texts: Iterable[str], results: Iterable[str], asked: str) -> None:
        """`texts` are a person's words, `results` are tools', and `asked` is the user's last."""
        self._stated = {0}
        self._percents: set[int] = set()
        self._listed: set[int] = set()
        self._by_name: dict[str, set[int]] = defaultdict(set)
        self._results: list[list[int]] = []
        self._recalled: list[int] = []
        self._asked = asked
        for text in texts:
            self._listed.update(self._read(text))
        for text in results:
            if prices := self._read(text, is_data=True):
                self._results.append(prices)

    def _read(self, text: str, *, is_data: bool = False) -> list[int]:
        prices, last = [], 0
        for number in find_numbers(text):
            (start, end), value = number.span, number.value
            if number.kind == "percent":
                self._percents.add(value)
            if number.kind not in ("price", "bare"):
                continue
            self._stated.add(value)
            if is_data:  # It may be in cents, or have three decimals.
                self._stated.update((value // 100, round(value / 1000)))
            before = text[max(start - 80, last) : start]
            if number.kind == "price" or _PRICE_KEY.search(before[-30:]):
                prices.append(value)
                last = end
                name = before.rpartition("\n")[2] + _CLAUSE_END.split(text[end : end + 20])[0]
                for stem in _stems(name):
                    self._by_name[stem].add(value)
        return prices

    def recall(self, reply: str) -> None:
        """Have at hand those prices of an earlier reply that were known."""
        unknown = {number.value for number in self.unknown_in(reply)}
        prices = [n.value for n in find_numbers(reply) if n.kind == "price"]
        if known := [value for value in prices if value not in unknown]:
            self._stated.update(known)
            self._recalled = known[-_MOST_AT_HAND:]

    def unknown_in(self, reply: str) -> list[Number]:
        numbers = find_numbers(reply)
        prices = [number for number in numbers if number.kind == "price"]
        unknown = {price.value for price in prices} - self._stated
        for _ in range(_FEW):  # One sum may be a part of the next.
            known = [price.value for price in prices if price.value not in unknown]
            found = unknown and unknown.intersection(self._worked_out(reply, numbers, known))
            if not found:
                break
            unknown -= found
        return [price for price in prices if price.value in unknown]

    def _named(self, text: str) -> set[int]:
        """The prices of the things that a text names. A word that many share names none."""
        groups = (self._by_name.get(stem, set()) for stem in sorted(_stems(text)))
        return {price for group in groups if len(group) <= 2 for price in group}

    def _worked_out(self, reply: str, numbers: list[Number], shown: list[int]) -> Iterator[int]:
        asked = find_numbers(self._asked)
        counts = {
            n.value // ONE
            for n in (*asked, *numbers)
            if n.kind == "bare" and n.value % ONE == 0 and 1 < n.value // ONE <= 100
        }
        counts = set(sorted(counts)[:_FEW])
        shown = shown[-2 * _MOST_AT_HAND :]
        hand = {*shown, *(n.value for n in asked if n.kind == "price")}
        hand |= self._named(f"{self._asked} {reply}")
        is_a_sum = bool(_ARITHMETIC.search(reply))
        if is_a_sum:
            hand |= set(self._recalled)
        if (is_a_sum and len(hand) < 2) or (counts and not hand):
            hand |= self._listed
        bills = [prices for prices in self._results[-_FEW:] if len(prices) <= _FEW * 2]
        sums = _runs(shown).union(*map(_runs, bills))
        hand = {*shown, *sorted(hand)[:_MOST_AT_HAND]}
        if bills:
            counts |= {2, 3}
        multiples = {price * count for price in hand | sums for count in counts}
        yield from sums | multiples | _pairs(hand, hand)
        yield from (round(price / count) for price in hand for count in counts)
        if len(hand) <= _FEW:
            parts = [[0, price, *(price * count for count in counts)] for price in hand]
            yield from (a + b for one, other in combinations(parts, 2) for a in one for b in other)
            yield from (
                sum(some) for size in range(3, _FEW + 1) for some in combinations(hand, size)
            )
        for percent in sorted(self._percents)[:_FEW]:
            for price in hand | sums:
                share = round(price * percent / 100 / ONE)
                yield from (share, price - share, price + share)
