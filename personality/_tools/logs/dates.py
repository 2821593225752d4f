"""The dates of a log, and the order that they put it in.

Nothing in `01/02/2025` says which is the month, so a date is kept in both of its readings.
"""

import re
from collections import Counter, OrderedDict
from collections.abc import Hashable, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..._core.errors import problem, quoted
from ..._core.model.spelling import unaccented
from ..._core.translation import tr

MOST_CONVERSATIONS = 10_000  # That are remembered at a time.
_DAY = 86_400
_SPREADSHEET_DAYS_TO_1970 = 25_569
_MONTHS = (  # How they start, in five languages.
    *("jan|ene", "fe[bv]", "mar", "a[pbv]r", "ma[yi]", "jun|juin"),
    *("jul|juil", "aug|ago|aou", "se[pt]", "o[cku]t", "nov", "d[ei][cz]"),
)
_TIME = re.compile(r"(\d{1,2}) ?[:h] ?(\d\d)(?:(?::| min )(\d\d(?:\.\d+)?))?(.*)")
_AFTERNOON = re.compile(r" ?(?:p\.? ?m|nachm|abends|d\w ?(?:la )?(?:tarde|noche|noite))")
_MORNING = re.compile(r" ?(?:a\.? ?m|nachts|d\w ?(?:la )?madrugada)")


class LogDate(NamedTuple):
    text: str
    seconds: tuple[float | None, float | None]  # With the day first, and with the month first.


def _midnight(year: int, month: int, day: int) -> float | None:
    try:
        return datetime(year + 2000 * (year < 100), month, day, tzinfo=UTC).timestamp()
    except ValueError:
        return None


def _midnights(text: str) -> list[float | None]:
    if digits := re.search(r"(\d{1,4})[./-] ?(\d{1,2})[./-] ?(\d{1,4})", text):
        first, second, third = map(int, digits.groups())
        if first > 31:
            return [_midnight(first, second, third)] * 2
        return [_midnight(third, second, first), _midnight(third, first, second)]
    # The last name, since `mar` is also Tuesday.
    words, numbers = re.findall("[a-z]+", text), [*map(int, re.findall(r"\d+", text))]
    months = [n for word in words for n, name in enumerate(_MONTHS, 1) if re.match(name, word)]
    if months and len(numbers) == 2:
        return [_midnight(numbers[1], months[-1], numbers[0])] * 2
    return [None if text.strip() else 0] * 2


def _written_out(text: str) -> list[float | None]:
    if not (time := _TIME.search(text)):
        return _midnights(text)
    hour, period = int(time[1]), time[4]
    if _AFTERNOON.match(period) or _MORNING.match(period):
        hour = hour % 12 + 12 * bool(_AFTERNOON.match(period))
    seconds = hour * 3600 + int(time[2]) * 60 + float(time[3] or 0)
    days = _midnights(text[: time.start()] or period.partition(",")[2])
    return [None if day is None else day + seconds for day in days]


@lru_cache(maxsize=64)
def read_date(text: str) -> LogDate | None:
    """A date, a time or both; Unix time in any unit; or the number that a spreadsheet keeps."""
    if re.fullmatch(r"(?:\d{5}|\d{10,19})(?:[.,]\d+)?", text):
        number = float(text.replace(",", "."))
        seconds = (number - _SPREADSHEET_DAYS_TO_1970) * _DAY if number < 1e5 else number
        while seconds > 1e11:
            seconds /= 1000
        return LogDate(text, (seconds, seconds))
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        day_first, month_first = _written_out(unaccented(text[:80]))
        is_read = text and (day_first, month_first) != (None, None)
        return LogDate(text, (day_first, month_first)) if is_read else None
    seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return LogDate(text, (seconds, seconds))


def is_long_after(date: LogDate | None, other: LogDate | None, seconds: float) -> bool:
    """Whether it is later by over that many seconds, however the two are read."""
    pairs = zip(date.seconds, other.seconds, strict=True) if date and other else ()
    gaps = [one - two for one, two in pairs if one is not None and two is not None]
    return bool(gaps) and min(gaps) > seconds


class Dated(NamedTuple):
    """What the order needs to know of a record or a message."""

    conversation: Hashable
    date: LogDate | None
    is_from_user: bool


class DateOrder:
    """Learns from a log's dates, one at a time, whether its conversations are in order."""

    def __init__(self) -> None:
        self._readings = {0, 1}  # Those that every date so far allows.
        self._last: OrderedDict[Hashable, LogDate] = OrderedDict()
        self._steps_back: Counter[int] = Counter()
        self._steps_forward: Counter[int] = Counter()
        self._has_ties = self._ever_goes_back = False
        self.ambiguous: LogDate | None = None  # The first date that is out of order in one reading.

    def add(self, conversation: Hashable, date: LogDate) -> None:
        self._readings -= {n for n, seconds in enumerate(date.seconds) if seconds is None}
        previous = next(reversed(self._last.values()), None)
        self._ever_goes_back |= is_long_after(previous, date, 0)
        if last := self._last.pop(conversation, None):
            steps = {n: (date.seconds[n] or 0) - (last.seconds[n] or 0) for n in self._readings}
            self._steps_back.update(n for n, step in steps.items() if step < 0)
            self._steps_forward.update(n for n, step in steps.items() if step > 0)
            self._has_ties |= last == date
            if len({step < 0 for step in steps.values()}) > 1:
                self.ambiguous = self.ambiguous or date
        if len(self._readings) < 2:
            self.ambiguous = None
        self._last[conversation] = date
        if len(self._last) > MOST_CONVERSATIONS:
            self._last.popitem(last=False)

    @property
    def is_in_order(self) -> bool:
        if not self._steps_forward and self._has_ties and self._ever_goes_back:
            return False  # Days with no time: it may be newest first within each day too.
        return any(not self._steps_back[n] for n in self._readings)

    def _sorted(self, items: Sequence[Dated], reading: int) -> list[int]:
        times = [0.0]
        for item in items:  # One with no date stays beside the one above it.
            times.append((item.date and item.date.seconds[reading]) or times[-1])
        group = {item.conversation: index for index, item in enumerate(items)}

        def place(index: int) -> tuple[int, float]:
            return group[items[index].conversation], times[index + 1]

        def answers(order: list[int]) -> int:
            pairs = pairwise(items[index] for index in order)
            return sum(
                a.conversation == b.conversation and a.is_from_user > b.is_from_user
                for a, b in pairs
            )

        # Rows of the same date may stand either way round. The right way has more answers.
        step = -1 if self._steps_back[reading] > self._steps_forward[reading] else 1
        ways = (range(len(items))[::way] for way in (step, -step))
        return max((sorted(way, key=place) for way in ways), key=answers)

    def order(self, items: Sequence[Dated]) -> list[int]:
        """The items' indexes, a conversation at a time. Raises if the dates leave that open."""
        if not self._readings:
            message = tr("some dates have the day first, and others the month")
        else:
            first, *others = (self._sorted(items, reading) for reading in self._readings)
            if all(other == first for other in others):
                return first
            date = self.ambiguous or next(item.date for item in items if item.date)
            message = tr(
                "the log is not in order, and {date} could have the day or the month first",
                date=quoted(date.text),
            )
        raise problem("invalid-log", message, tr("write the dates year first, as 2025-01-31"))
