"""What was worked out from a conversation's texts, so that its next call need not do it again."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from math import inf
from threading import Lock
from typing import Any, TypeVar

T = TypeVar("T")
_AN_ENTRY = 200  # The characters that one counts for, besides its result.


class Latest:
    """The values that were used last, each with its size in characters. Threads may share it."""

    def __init__(self, most_characters: int, most_entries: float = inf) -> None:
        self.most_characters, self._most_entries = most_characters, most_entries
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._lock, self._size = Lock(), 0

    def get_each(self, keys: Sequence[Hashable]) -> list[tuple[Any, int] | None]:
        with self._lock:
            for key in filter(self._entries.__contains__, keys):
                self._entries.move_to_end(key)
            return [*map(self._entries.get, keys)]

    def put(self, key: Hashable, value: T, size: int) -> T:
        with self._lock:
            self._size += size - self._entries.pop(key, (None, 0))[1]
            self._entries[key] = value, size
            while self._size > self.most_characters or len(self._entries) > self._most_entries:
                self._size -= self._entries.popitem(last=False)[1][1]
        return value


_RESULTS = Latest(8 << 20)


def recall_each(function: Callable[..., T], items: Sequence[Hashable], *fixed: Hashable) -> list[T]:
    """`function(*fixed, item)` for each item. Only their hash is kept, as they may be large."""
    base = hash((function, fixed))
    keys = [hash((base, item)) for item in items]
    return [
        entry[0] if entry else _kept(key, function(*fixed, item))
        for key, item, entry in zip(keys, items, _RESULTS.get_each(keys), strict=True)
    ]


def _kept(key: int, result: T) -> T:
    return _RESULTS.put(key, result, _AN_ENTRY + len(str(result)))
