"""What was worked out from a conversation's texts, so that its next call need not do it again."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from threading import Lock
from typing import Any, TypeVar

T = TypeVar("T")
_MOST_CHARACTERS = 8 << 20
_AN_ENTRY = 200  # What one counts for, besides its result.
_entries: OrderedDict[int, tuple[Any, int]] = OrderedDict()
_lock, _size = Lock(), 0


def recall_each(function: Callable[..., T], items: Sequence[Hashable], *fixed: Hashable) -> list[T]:
    """`function(*fixed, item)` for each item. Only their hash is kept, as they may be large."""
    base = hash((function, fixed))
    keys = [hash((base, item)) for item in items]
    with _lock:
        found = [*map(_entries.get, keys)]
        for key in filter(_entries.__contains__, keys):
            _entries.move_to_end(key)
    return [
        entry[0] if entry else _kept(key, function(*fixed, item))
        for key, item, entry in zip(keys, items, found, strict=True)
    ]


def _kept(key: int, result: T) -> T:
    global _size
    entry = result, _AN_ENTRY + len(str(result))
    with _lock:
        _size += entry[1] if _entries.setdefault(key, entry) is entry else 0
        while _size > _MOST_CHARACTERS:
            _size -= _entries.popitem(last=False)[1][1]
    return result
