"""A key typed on a command line, as a path in a file.

The library's keys are found in any spelling. A variable's name or a runtime's key is the user's
own, and is matched letter for letter: `username` is not `user_name`.
"""

from typing import Any, NamedTuple

import attrs

from .._check.context import FileContext
from .._errors import KeyPath, problem, quoted
from .._model.agent import AgentConfig, Tool, Tools
from .._model.fields import file_fields, item_type, key_in, plain_type, split
from .._model.persona import Personality
from .._model.spelling import certain, closest, squash
from .._model.variables import Variables
from .._read.keys import AGENT_KEYS, EXTENDS, TYPO, UNSET, full_key, home_of, persona_homes
from .._read.outline import Place, replacement
from .._translation import tr
from .._yaml.nodes import Mapping


class Location(NamedTuple):
    path: KeyPath  # As the file spells it.
    kind: Any  # None for a key that is the runtime's.
    place: Place | None  # None if the file lacks the key.
    notes: list[str]  # About other keys that may have been meant.


def _exactly(place: Place, step: str | int) -> Place | None:
    key = key_in(place.node.entries if isinstance(place.node, Mapping) else place.children, step)
    return next((child for child in place.children if child.path[-1] == key), None)


def _dotted(path: KeyPath) -> str:
    return quoted(".".join(map(str, path)))


def _in_persona(context: FileContext, steps: KeyPath) -> KeyPath:
    """A key that only one field has needs no section in front."""
    name = next((name for name in persona_homes() if squash(name) == squash(steps[0])), None)
    if name is None or context.place.find(name):
        return (*context.place.path, *steps)
    return (*context.place.path, *full_key(name), *steps[1:])


def _refuse_if_a_slip(key: str) -> None:
    """A new top-level key of an agent's config is the runtime's, unless it is nearly ours."""
    names = [*persona_homes(), *sorted(AGENT_KEYS)]
    meant = (
        f"agent.{key}"
        if key in ("enabled", "template")
        else certain(key, names) or closest(key, names, TYPO)
    )
    if meant and key not in AGENT_KEYS:
        fix = tr(
            "did you mean `{meant}`? If the key is your runtime's, add it to the file by hand",
            meant=meant,
        )
        raise problem("unknown-key", tr("unknown key {key}", key=quoted(key)), fix)


def _full_path(context: FileContext, key: str) -> KeyPath:
    """A persona's key may leave out `personality.`, whether or not the file has that level."""
    steps, is_bare = split(key), context.place is context.top
    if not steps or not all(steps):
        raise problem(
            "unknown-key",
            tr("{key} is not a key", key=quoted(key)),
            tr("write one like `agent.name`"),
        )
    first = str(steps[0])
    if squash(first) == "personality":
        return _in_persona(context, steps[1:]) if steps[1:] else context.place.path or steps
    if squash(first) in file_fields(AgentConfig):
        if is_bare:
            message = tr(
                "{first} is an agent's section, and this file is a bare persona",
                first=quoted(first),
            )
            raise problem(
                "unknown-key", message, tr("make an agent with `personality new ID --from FILE`")
            )
        return steps
    if not is_bare and _exactly(context.top, first):
        return steps
    if context.is_agent and not home_of(first):
        _refuse_if_a_slip(first)
        return steps
    return _in_persona(context, steps)


def _below(kind: Any, step: str | int) -> tuple[str | None, Any]:
    """The library's name for a step, if it has one, and the type that the step leads to."""
    fields = file_fields(kind) if attrs.has(kind) else {}
    if name := next((name for name in fields if squash(name) == squash(step)), None):
        return name, plain_type(fields[name].type)
    if kind is Personality and squash(step) in (EXTENDS, UNSET):
        return squash(step), tuple[str, ...]
    return None, str if kind is Variables else Tool if kind is Tools else item_type(kind)


def locate(context: FileContext, key: str) -> Location:
    kind: Any = Personality if context.place is context.top else AgentConfig
    place: Place | None = context.top
    path: KeyPath = ()
    notes = []
    for step in _full_path(context, key):
        name, kind = _below(kind, step)
        parent, place = place, place and (place.find(name) if name else _exactly(place, step))
        if parent and not place and (similar := parent.find(str(step))):
            notes.append(
                tr(
                    "{key} is a new key; {similar} is unchanged",
                    key=quoted(step),
                    similar=_dotted(similar.path),
                )
            )
        if place and item_type(kind):
            place = replacement(place) or place
        path = place.path if place else (*path, name or step)
    is_beside = context.place is not context.top and squash(path[0]) != "personality"
    if is_beside and home_of(path[0]):
        own = _dotted(("personality", *path))
        notes.append(
            tr(
                "{key} is outside the persona; the persona's own is {own}",
                key=_dotted(path),
                own=own,
            )
        )
    return Location(path, kind, place, notes)
