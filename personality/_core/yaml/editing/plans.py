"""What an edit is to change and where, and the check that it changed exactly that.

A path names keys; a route counts entries. In `{a: 1, b: [x, y]}`, `b.0` has the route `[1, 0]`.
"""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from ...errors import ConfigError, KeyPath, quoted
from ...model.fields import holds, key_in
from ...translation import tr
from ..nodes import Alias, Mapping, Node, Scalar, Sequence, is_merge, walk
from ..parser import Parsed
from .edited_text import EditedText, Slot, Splice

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


def keep_all(node: Node) -> list[Step]:
    assert isinstance(node, Mapping | Sequence)
    return [
        Step(old) for old in range(len(node.pairs if isinstance(node, Mapping) else node.items))
    ]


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
    count = 0
    for left, right in zip(one, other, strict=False):
        if left != right:
            break
        count += 1
    return count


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


class WrittenEntry(NamedTuple):
    """A key or item as written: `route` leads to its `parent`, whose data is `siblings`."""

    route: list[int]
    parent: Node
    position: int
    siblings: Any
    key: Any


def refusal(parsed: Parsed, node: Node, path: KeyPath, reason: str, fix: str) -> ConfigError:
    message = tr("cannot edit {key}: {reason}", key=quoted(".".join(map(str, path))), reason=reason)
    return ConfigError([parsed.source.finding(node.start, "edit-refused", message, fix, path)])


def descend(parsed: Parsed, data: Any, path: KeyPath) -> tuple[list[int], Node, Any, KeyPath]:
    """Follow all but a path's last step as far as it exists.

    Gives the positions taken, the node reached, its part of `data`, and the steps left.
    """
    route: list[int] = []
    node, rest = parsed.root, path
    while True:
        if isinstance(node, Alias):
            reason = tr("the path goes through an alias, which other keys share")
            raise refusal(parsed, node, path, reason, tr("edit the anchor, or replace the alias"))
        key = key_in(data, rest[0])
        if len(rest) == 1 or not holds(data, key):
            return route, node, data, (key, *rest[1:])
        if (position := position_of(node, key)) is None:
            reason = tr("{key} is merged in from an alias by `<<`", key=quoted(key))
            raise refusal(parsed, node, path, reason, tr("edit the anchor, or set the whole key"))
        route.append(position)
        node, data, rest = values_of(node)[position], data[key], rest[1:]


def find_entry(parsed: Parsed, data: Any, path: KeyPath) -> WrittenEntry:
    """The entry at a path, which must exist. Its `siblings` are a part of `data`, not a copy."""
    if not path:
        raise refusal(parsed, parsed.root, path, tr("the path is empty"), tr("name a key"))
    route, parent, siblings, (key, *_) = descend(parsed, data, path)
    if not holds(siblings, key):
        raise refusal(
            parsed, parent, path, tr("there is no {key}", key=quoted(key)), tr("check the path")
        )
    if (position := position_of(parent, key)) is None:
        reason = tr("the key is merged in from an alias by `<<`")
        raise refusal(parsed, parent, path, reason, tr("remove it at the anchor"))
    return WrittenEntry(route, parent, position, siblings, key)


def values_of(node: Node) -> list[Node]:
    if isinstance(node, Mapping):
        return [value for _, value in node.pairs]
    return node.items if isinstance(node, Sequence) else []


def position_of(node: Node, key: Any) -> int | None:
    """Where a key that the node has is written; None if it comes from a merge."""
    if isinstance(node, Mapping):
        return node.pairs.index(entry) if (entry := node.entries[key]) in node.pairs else None
    return int(key)


Change = Callable[[EditedText, Slot], Splice]


def apply(parsed: Parsed, path: KeyPath, route: list[int], expected: Any, change: Change) -> Parsed:
    """The file after `change` is made to the value at `route`. A refusal names `path`."""
    wanted = fingerprint(expected)
    for text in _candidates(parsed, route, change):
        try:
            edited = _with_text(parsed, text)
        except ConfigError as error:
            if error.diagnostics[0].rule in ("too-large", "too-deep"):
                raise
            continue
        if not edited.errors and fingerprint(edited.root.data()) == wanted:
            return edited
    node = parsed.root
    for position in route:
        node = values_of(node)[position]
    reason = tr("other values would change with it")
    if any(node.is_aliased for node in walk(parsed.root)):
        reason = tr("other values would change with it, as when an alias or `<<` shares it")
    raise refusal(parsed, node, path, reason, tr("make this change by hand"))


def _candidates(parsed: Parsed, route: list[int], change: Change) -> Iterator[str]:
    """Ways to write an edit, from the neatest to the safest."""
    for start in starting_points(parsed):
        for cautious in (False, True):
            editing = EditedText(start, cautious=cautious)
            edited = change(editing, editing.slot_at(route)).within(
                editing.text, 0, len(editing.text)
            )
            if editing.text != start.source.text:  # The file had no final newline.
                yield edited.removesuffix(editing.newline)
            yield edited


def starting_points(parsed: Parsed) -> Iterator[Parsed]:
    """The file, then the same with `|-` for a `|` block that ends it with no final newline.

    The text of such a block would gain a newline if lines came to follow it.
    """
    yield parsed
    last, text = parsed.root, parsed.source.text
    while values_of(last):
        last = values_of(last)[-1]
    if isinstance(last, Scalar) and last.style in ("|", ">") and last.end == len(text):
        stripping = re.sub(r"^(.\d?)\+?", r"\1-", text[last.body :])
        with suppress(ConfigError):
            stripped = _with_text(parsed, text[: last.body] + stripping)
            if fingerprint(stripped.root.data()) == fingerprint(parsed.root.data()):
                yield stripped


def _with_text(parsed: Parsed, text: str) -> Parsed:
    new = Parsed.of(parsed.source.bom + text, parsed.source.name or "")
    return parsed._replace(source=new.source, root=new.root, errors=new.errors)
