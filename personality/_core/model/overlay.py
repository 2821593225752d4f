"""One persona laid over another: the rules of `extends` and `unset`, and their dotted keys."""

from collections.abc import Callable, Collection
from itertools import chain
from typing import Any

import attrs

from ..errors import KeyPath
from ..text.web_address import allows_none
from .fields import file_fields, plain_type
from .persona import ALLOWED_LINKS, Personality
from .spelling import same
from .traits import RULE_IDS
from .variables import Enforcement, Variables

FieldPath = tuple[str, ...]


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


def without(value: Any, path: FieldPath) -> Any:
    """A copy in which a field, a section or a variable is not stated."""
    name, below = path[0], path[1:]
    if isinstance(value, Variables):
        return {key: text for key, text in value.items() if key != name}
    return attrs.evolve(value, **{name: without(getattr(value, name), below) if below else None})


def path_in(kind: Any, steps: list[str], meant: Callable[..., str | None]) -> FieldPath | None:
    """The names that steps below a class stand for. `meant` picks one from those that it has."""
    path = []
    for step in steps:
        fields = file_fields(kind) if attrs.has(kind) else {}
        names = RULE_IDS if kind is Enforcement else fields
        if not (name := step if kind is Variables else meant(step, names)):
            return None
        path.append(name)
        kind = plain_type(fields[name].type) if fields else str
    return tuple(path)


def field_path(dotted: str) -> FieldPath | None:
    """The standard spelling of a dotted key, if it names a field, a section or an entry."""
    return path_in(Personality, dotted.strip().removeprefix("personality.").split("."), same)
