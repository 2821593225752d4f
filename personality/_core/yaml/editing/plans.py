"""Which entries of a list or section stay as they are written when it gets a new value."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable
from itertools import takewhile
from operator import eq
from typing import Any, NamedTuple

from ..nodes import Mapping, Sequence, is_merge

# The value of a step that leaves its entry as it is written.
KEEP: Any = object()


class Step(NamedTuple):
    """An entry of the result. `old` is its position before the edit, or None if it is new."""

    old: int | None
    key: Any = None
    value: Any = KEEP


def fingerprint(value: Any) -> Hashable:
    """Equal for the same data. Unlike `==`, it tells 1 from true, and NaN matches itself."""
    if isinstance(value, dict):
        return frozenset((repr(key), fingerprint(item)) for key, item in value.items())
    return tuple(map(fingerprint, value)) if isinstance(value, list) else repr(value)


def plan_section(node: Mapping, value: dict[Any, Any]) -> list[Step]:
    """Keys stay in the file's order, and new ones go last."""
    names = {key: name for name, (key, _) in node.entries.items()}
    plan, own = [], set()
    for old, (key, _) in enumerate(node.pairs):
        if is_merge(key):
            plan.append(Step(old))
        elif names[key] in value:
            plan.append(Step(old, names[key], value[names[key]]))
            own.add(names[key])
    for name, item in value.items():
        if name in own:
            continue
        merged = node.entries.get(name)
        if not merged or fingerprint(merged[1].data()) != fingerprint(item):
            plan.append(Step(None, name, item))
    return plan


def _shared_start(one: Iterable[Hashable], other: Iterable[Hashable]) -> int:
    """How many items are equal before the first that differs."""
    return len(list(takewhile(bool, map(eq, one, other))))


def plan_list(node: Sequence, value: list[Any]) -> list[Step]:
    """An unchanged item keeps its text wherever it moves; another takes the line it replaces."""
    before, after = [fingerprint(item.data()) for item in node.items], [*map(fingerprint, value)]
    # The unchanged ends are matched first, so that equal items do not trade comments.
    head = _shared_start(before, after)
    tail = _shared_start(reversed(before[head:]), reversed(after[head:]))
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for position in range(head, len(before) - tail):
        waiting[before[position]].append(position)
    middle = range(head, len(after) - tail)
    found = {new: waiting[after[new]].popleft() for new in middle if waiting[after[new]]}
    free = {position for positions in waiting.values() for position in positions}
    plan, previous = [Step(old) for old in range(head)], head - 1
    for new in middle:
        if new in found:
            previous = found[new]
            plan.append(Step(previous))
        elif previous + 1 in free:
            previous += 1
            free.remove(previous)
            plan.append(Step(previous, value=value[new]))
        else:
            plan.append(Step(None, value=value[new]))
    return plan + [Step(old) for old in range(len(before) - tail, len(before))]
