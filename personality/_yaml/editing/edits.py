"""Edits by path. Each one is spliced into the text, parsed again, and kept only if it is exact.

ruamel's own dump is no use here: it reflows most files and drops comments next to a changed list.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import attrs

from ..._errors import ConfigError, KeyPath, quoted
from ..._model.paths import holds, key_in, starts_list
from ..nodes import Alias, Mapping, Node, Scalar, Sequence, from_python
from ..parsed import Parsed
from ..source import LINE_BREAK
from .plans import Step, fingerprint, keep_all
from .splicing import Slot, Splice, Splicer


def _refusal(parsed: Parsed, node: Node, path: KeyPath, reason: str, fix: str) -> ConfigError:
    message = f"cannot edit {quoted('.'.join(map(str, path)))}: {reason}"
    return ConfigError([parsed.source.finding(node.start, "edit-refused", message, fix, path)])


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {_plain(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, str):
        return str.__str__(value)
    if value is None or type(value) in (bool, int, float):
        return value
    raise TypeError(type(value).__name__)


def _descend(parsed: Parsed, data: Any, path: KeyPath) -> tuple[list[int], Node, Any, KeyPath]:
    """Follow all but a path's last step as far as it exists.

    Gives the positions taken, the node reached, its part of `data`, and the steps left.
    """
    route: list[int] = []
    node, rest = parsed.root, path
    while True:
        if isinstance(node, Alias):
            reason = "the path goes through an alias, which other keys share"
            raise _refusal(parsed, node, path, reason, "edit the anchor, or replace the alias")
        key = key_in(data, rest[0])
        if len(rest) == 1 or not holds(data, key):
            return route, node, data, (key, *rest[1:])
        if (position := _position(node, key)) is None:
            reason = f"{quoted(key)} is merged in from an alias by `<<`"
            raise _refusal(parsed, node, path, reason, "edit the anchor, or set the whole key")
        route.append(position)
        node, data, rest = _values(node)[position], data[key], rest[1:]


def _values(node: Node) -> list[Node]:
    if isinstance(node, Mapping):
        return [value for _, value in node.pairs]
    return node.items if isinstance(node, Sequence) else []


def _position(node: Node, key: Any) -> int | None:
    """Where a key that the node has is written; None if it comes from a merge."""
    if isinstance(node, Mapping):
        return node.pairs.index(entry) if (entry := node.entries[key]) in node.pairs else None
    return int(key)


def _nest(steps: KeyPath, value: Any) -> Any:
    for step in reversed(steps):
        if isinstance(step, int) and step != 0:
            raise IndexError
        value = [value] if starts_list(step) else {step: value}
    return value


def assign(parsed: Parsed, path: KeyPath, value: object) -> Parsed:
    try:
        new = _plain(from_python(value).data())
    except TypeError as error:
        fix = "pass text, a number, a flag, None, a list or a dict"
        raise _refusal(parsed, parsed.root, path, f"{error} is not plain data", fix) from None
    if not path:
        return _apply(parsed, path, [], new, lambda splicer, slot: splicer.replace(slot, new))
    expected = parsed.root.data()
    route, node, data, (key, *below) = _descend(parsed, expected, path)
    try:
        new = _nest((key, *below) if data is None else tuple(below), new)
    except IndexError:
        raise _refusal(parsed, node, path, "a new list has no such item", "start at 0") from None
    if data is None:
        return assign(parsed, path[: len(route)], new)
    if isinstance(data, list) and not (holds(data, key) or key == len(data)):
        fix = f"use an index from 0 to {len(data)}; the last one appends"
        raise _refusal(parsed, node, path, f"the list has no item {quoted(key)}", fix)
    if not isinstance(data, dict | list):
        reason = f"{quoted(key)} would go under a single value"
        raise _refusal(parsed, node, path, reason, "replace or remove that value first")
    plan = keep_all(node)
    position = _position(node, key) if holds(data, key) else None
    if position is None:
        plan.append(Step(None, key, new))
    else:
        plan[position] = Step(position, key, new)
    if isinstance(data, list) and position is None:
        data.append(new)
    else:
        data[key] = new  # type: ignore[index]
    return _apply(parsed, path, route, expected, lambda to, slot: to.rebuild(slot, plan, data))


def remove(parsed: Parsed, path: KeyPath) -> Parsed:
    if not path:
        raise _refusal(parsed, parsed.root, path, "the path is empty", "name a key")
    expected = parsed.root.data()
    route, node, data, (key, *_) = _descend(parsed, expected, path)
    if not holds(data, key):
        raise _refusal(parsed, node, path, f"there is no {quoted(key)}", "check the path")
    if (position := _position(node, key)) is None:
        reason = "the key is merged in from an alias by `<<`"
        raise _refusal(parsed, node, path, reason, "remove it at the anchor")
    plan = keep_all(node)
    del plan[position], data[key]
    return _apply(parsed, path, route, expected, lambda to, slot: to.rebuild(slot, plan, data))


def _starting_points(parsed: Parsed) -> Iterator[Parsed]:
    yield parsed
    # A `|` block that ends a file with no final newline would gain one if lines followed it.
    last, text = parsed.root, parsed.source.text
    while _values(last):
        last = _values(last)[-1]
    if isinstance(last, Scalar) and last.style in ("|", ">") and last.end == len(text):
        stripping = re.sub(r"^(.\d?)\+?", r"\1-", text[last.body :])
        with suppress(ConfigError):
            yield Parsed.of(text[: last.body] + stripping, "")


def _candidates(
    parsed: Parsed, route: list[int], change: Callable[[Splicer, Slot], Splice]
) -> Iterator[str]:
    """Ways to write an edit, from the neatest to the safest."""
    for start in _starting_points(parsed):
        for cautious in (False, True):
            splicer = Splicer(start, cautious=cautious)
            slot = splicer.root
            for position in route:
                slot = splicer.slots(slot.node)[position]
            edited = change(splicer, slot).within(splicer.text, 0, len(splicer.text))
            if start.source.text and not LINE_BREAK.match(start.source.text[-1]):
                yield edited.removesuffix(splicer.newline)
            yield edited


def _apply(
    parsed: Parsed,
    path: KeyPath,
    route: list[int],
    expected: Any,
    change: Callable[[Splicer, Slot], Splice],
) -> Parsed:
    wanted = fingerprint(expected)
    if wanted == fingerprint(parsed.root.data()):
        return parsed
    for text in _candidates(parsed, route, change):
        try:
            edited = Parsed.of(parsed.source.bom + text, parsed.source.name or "")
        except ConfigError as error:
            if error.diagnostics[0].rule in ("too-large", "too-deep"):
                raise
            continue
        if not edited.errors and fingerprint(edited.root.data()) == wanted:
            return attrs.evolve(parsed, source=edited.source, root=edited.root)
    node = parsed.root
    for position in route:
        node = _values(node)[position]
    reason = "other values would change with it"
    if _is_shared(parsed.root):
        reason += ", as when an alias or `<<` shares it"
    raise _refusal(parsed, node, path, reason, "make this change by hand")


def _is_shared(node: Node) -> bool:
    return node.is_aliased or any(map(_is_shared, _values(node)))
