"""Where in a file a typed key leads.

The library's keys are found in any spelling. A variable's name or a runtime's key is the user's
own, and is matched letter for letter: `username` is not `user_name`.
"""

from typing import Any, NamedTuple

import attrs

from ..._core.errors import KeyPath, problem, quoted
from ..._core.model.agent import AgentConfig, Tool, Tools
from ..._core.model.fields import (
    entry_type,
    file_fields,
    item_type,
    key_in,
    may_be_by_language,
    plain_type,
    split,
)
from ..._core.model.persona import Personality
from ..._core.model.spelling import certain, closest, same, squash
from ..._core.model.traits import RULE_IDS, Action
from ..._core.model.variables import ByLanguage, Enforcement, Replacements
from ..._core.read.keys import AGENT_KEYS, EXTENDS, TYPO, UNSET, full_key, home_of, persona_homes
from ..._core.read.outline import Place, replacement
from ..._core.translation import tr
from ..._core.yaml.nodes import Mapping
from ..check.context import FileContext


class Location(NamedTuple):
    path: KeyPath  # As the file spells it.
    kind: Any  # None for a key that is the runtime's.
    place: Place | None  # None if the file lacks the key.
    notes: list[str]  # About other keys that may have been meant.


def child_named(place: Place, step: str | int) -> Place | None:
    key = key_in(place.node.entries if isinstance(place.node, Mapping) else place.children, step)
    return next((child for child in place.children if child.path[-1] == key), None)


def dotted(path: KeyPath) -> str:
    return quoted(".".join(map(str, path)))


def _in_persona(context: FileContext, steps: KeyPath) -> KeyPath:
    """A key that only one field has needs no section in front."""
    name = same(steps[0], persona_homes())
    if name is None or context.place.find(name):
        return (*context.place.path, *steps)
    return (*context.place.path, *full_key(name), *steps[1:])


def _refuse_if_misspelt(key: str) -> None:
    """A new top-level key of an agent's config is the runtime's, unless it is nearly ours."""
    names = [*persona_homes(), *sorted(AGENT_KEYS)]
    meant = certain(key, names) or closest(key, names, TYPO)
    if key in ("enabled", "template"):
        meant = f"agent.{key}"
    if meant and key not in AGENT_KEYS:
        fix = tr(
            "did you mean `{meant}`? If the key is your runtime's, add it to the file by hand",
            meant=meant,
        )
        raise problem("unknown-key", tr("unknown key {key}", key=quoted(key)), fix)


def _full_path(context: FileContext, key: str) -> KeyPath:
    """A persona's key may leave out `personality.`, whether or not the file has that level."""
    steps, is_bare = split(key), context.place is context.top
    at = next((n for n, step in enumerate(steps[:-1], 1) if same(step, ["say_instead"])), 0)
    if at:
        steps = (*steps[:at], ".".join(map(str, steps[at:])))  # A word to replace may have a dot.
    if not steps or not all(steps):
        message = tr("{key} is not a key", key=quoted(key))
        raise problem("unknown-key", message, tr("write one like `agent.name`"))
    first = str(steps[0])
    if squash(first) == "personality":
        return _in_persona(context, steps[1:]) if steps[1:] else context.place.path or steps
    if squash(first) in file_fields(AgentConfig):
        if is_bare:
            message = tr(
                "{first} is an agent's section, and this file is a bare persona",
                first=quoted(first),
            )
            fix = tr("make an agent with `personality new ID --from FILE`")
            raise problem("unknown-key", message, fix)
        return steps
    if not is_bare and child_named(context.top, first):
        return steps
    if context.is_agent and not home_of(first):
        _refuse_if_misspelt(first)
        return steps
    return _in_persona(context, steps)


def step_down(kind: Any, step: str | int) -> tuple[str | None, Any]:
    """The library's name for a step, if it has one, and the type that the step leads to."""
    fields = file_fields(kind) if attrs.has(kind) else {}
    if name := same(step, fields):
        annotation = fields[name].type
        return name, ByLanguage if may_be_by_language(annotation) else plain_type(annotation)
    if kind is Personality and squash(step) in (EXTENDS, UNSET):
        return squash(step), tuple[str, ...]
    if kind is Enforcement:
        return same(step, RULE_IDS), Action
    return None, Tool if kind is Tools else entry_type(kind) or item_type(kind)


def locate(context: FileContext, key: str) -> Location:
    kind: Any = Personality if context.place is context.top else AgentConfig
    place: Place | None = context.top
    path: KeyPath = ()
    notes = []
    for step in _full_path(context, key):
        if kind is Replacements and place:  # Capitals don't count in a word to replace.
            olds = (child.path[-1] for child in place.children)
            step = next((old for old in olds if str(old).lower() == str(step).lower()), step)
        name, kind = step_down(kind, step)
        parent, place = place, place and (place.find(name) if name else child_named(place, step))
        if parent and not place and (similar := parent.find(str(step))):
            new, old = quoted(step), dotted(similar.path)
            notes.append(tr("{key} is a new key; {similar} is unchanged", key=new, similar=old))
        if place and item_type(kind):
            place = replacement(place) or place
        path = place.path if place else (*path, name or step)
    is_beside = context.place is not context.top and squash(path[0]) != "personality"
    if is_beside and home_of(path[0]):
        key, own = dotted(path), dotted(("personality", *path))
        note = tr("{key} is outside the persona; the persona's own is {own}", key=key, own=own)
        notes.append(note)
    return Location(path, kind, place, notes)
