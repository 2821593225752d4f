"""One persona laid over another: the rules of `extends` and `locked`."""

from collections.abc import Collection, Iterator
from itertools import chain
from typing import Any, NamedTuple

import attrs

from .._errors import KeyPath, quoted
from .._reply.web_address import allows_none
from .._translation import tr
from .fields import file_fields, leaves, plain_type
from .persona import ALLOWED_LINKS, Personality, Policy
from .spelling import squash
from .texts import texts
from .variables import PLACEHOLDER, Variables


def _merged(layers: list[Any], replaced: Collection[KeyPath], path: KeyPath) -> Any:
    top = layers[-1]
    if attrs.has(type(top)):
        fields = {
            name: _merged([getattr(layer, name) for layer in layers], replaced, (*path, name))
            for name in file_fields(top.__class__)
        }
        if isinstance(top, Personality):  # The first file to lock a key is the one to name.
            fields["locked_in"] = Variables(
                _merged([layer._locked_in for layer in layers[::-1]], (), ())
            )
        return type(top)(**fields)
    if path == ALLOWED_LINKS and path not in replaced:
        # `none` cannot share a list: it clears what is below it, and gives way to what is above.
        last_none = max((n for n, layer in enumerate(layers) if allows_none(layer)), default=-1)
        layers = layers[last_none + 1 :] if any(layers[last_none + 1 :]) else [layers[last_none]]
    if isinstance(top, Variables):
        return {name: text for layer in layers for name, text in layer.items()}
    if isinstance(top, tuple):
        return top if path in replaced else tuple(dict.fromkeys(chain.from_iterable(layers)))
    return next((layer for layer in reversed(layers) if layer is not None), None)


def overlay(
    below: Personality, above: Personality, replaced: Collection[KeyPath] = ()
) -> Personality:
    """A stated value wins, sections merge by key, and lists append unless they are replaced."""
    merged: Personality = _merged([below, above], replaced, ())
    return merged


def overlay_all(layers: list[Personality]) -> Personality:
    """Each over those before it, in time that grows with the different ones alone."""
    # A repeated layer can matter only where it first comes (list order) and last comes (values).
    first = list(dict.fromkeys(layers))
    last = list(dict.fromkeys(reversed(layers)))[::-1]
    merged: Personality = _merged(first if first == last else first + last, (), ())
    return merged


def without(value: Any, path: tuple[str, ...]) -> Any:
    """A copy in which a field, a section or a variable is not stated."""
    name, below = path[0], path[1:]
    if isinstance(value, Variables):
        return {key: text for key, text in value.items() if key != name}
    return attrs.evolve(value, **{name: without(getattr(value, name), below) if below else None})


_LOCKED = ("locked",)


class BrokenLock(NamedTuple):
    path: tuple[str, ...]  # Of the key that would change.
    message: str
    help: str


def field_path(dotted: str) -> tuple[str, ...] | None:
    """The standard spelling of a dotted key, if it names a field, a section or a variable."""
    kind: Any = Personality
    path = []
    for step in dotted.strip().removeprefix("personality.").split("."):
        fields = file_fields(kind) if attrs.has(kind) else {}
        if kind is Variables:
            name, kind = step, str
        elif name := next((name for name in fields if squash(name) == squash(step)), ""):
            kind = plain_type(fields[name].type)
        else:
            return None
        path.append(name)
    return tuple(path)


def _value(persona: Personality, path: tuple[str, ...]) -> Any:
    value: Any = persona
    for step in path:
        value = value.get(step) if isinstance(value, Variables) else getattr(value, step)
    return value


def _paths_under(key: str, persona: Personality) -> Iterator[tuple[str, ...]]:
    """What a locked key holds: its fields, and the variables that their text is filled with."""
    if (path := field_path(key)) is None:
        return
    for leaf in [leaf for leaf in leaves(Personality) if leaf[: len(path)] == path] or [path]:
        yield leaf
        for _, text in texts(_value(persona, leaf)):
            names = (match[1] or match[2] for match in PLACEHOLDER.finditer(text))
            yield from (("variables", name) for name in names if name in persona.variables)


def _may_grow(path: tuple[str, ...], value: Any) -> bool:
    is_texts = isinstance(value, tuple) and all(isinstance(item, str | Policy) for item in value)
    return is_texts and path not in (ALLOWED_LINKS, ("sample_exchanges",))


def _is_kept(path: tuple[str, ...], old: Any, new: Any) -> bool:
    if _may_grow(path, old):
        return set(old) <= set(new)
    return set(old) == set(new) if isinstance(old, tuple) else bool(old == new)


def _why_not(key: str, lock: str, file: str | None) -> str:
    if file:
        return tr(
            "{key} cannot be changed, because {file} locks {lock}", key=key, file=file, lock=lock
        )
    return tr("{key} cannot be changed, because the persona locks {lock}", key=key, lock=lock)


def broken_locks(
    parent: Personality, child: Personality, *, stated_only: bool = False
) -> Iterator[BrokenLock]:
    """Each key that `parent` locks and `child` changes.

    With `stated_only`, a key that the parent locks but does not state may have any value.
    """
    seen = set()
    for key in parent.locked:
        for path in (*_paths_under(key, parent), _LOCKED):
            old, new = _value(parent, path), _value(child, path)
            if path in seen or (stated_only and old in (None, ())) or _is_kept(path, old, new):
                continue
            seen.add(path)
            message = _why_not(quoted(".".join(path)), quoted(key), parent._locked_in.get(key))
            if _may_grow(path, old):
                fix = tr("you may only add to it, or take it out of `locked` there")
            else:
                fix = tr("leave it as it is inherited, or take it out of `locked` there")
            yield BrokenLock(path, message, fix)
