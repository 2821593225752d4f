"""Keys that are no field of their section: what they may be, and where they belong."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any

import attrs

from ..errors import ConfigError, Diagnostic, quoted
from ..model.conversion import convert
from ..model.fields import (
    Closed,
    entry_type,
    field_at,
    file_fields,
    is_choice,
    item_type,
    leaves,
    plain_type,
)
from ..model.overlay import FieldPath, path_in
from ..model.persona import Personality, Replies
from ..model.spelling import FLAGS, certain, closest, did_you_mean, guess, same_or_certain, squash
from ..translation import tr
from ..yaml.nodes import Given, Mapping, Scalar, Sequence
from .outline import Part, Place, as_typed, outline


def _dotted(kind: type, steps: list[str]) -> FieldPath | None:
    path = path_in(kind, steps, same_or_certain)
    return None if path and "variables" in path and not path[-1].isidentifier() else path


def persona_path(key: object) -> FieldPath | None:
    """The fields that a dotted key names, from the persona. It may start with `personality.`."""
    first, *rest = steps = str(key).split(".")
    if not rest:
        return None
    return _dotted(Personality, rest if same_or_certain(first, ["personality"]) else steps)


def agent_path(key: object) -> FieldPath | None:
    """The fields that a dotted key names, from the top of an agent's config."""
    from ..model.agent import AgentConfig  # Slow to import, and a persona file needs none.

    return _dotted(AgentConfig, str(key).split(".")) if "." in str(key) else None


def nesting_help(path: FieldPath) -> str:
    nested = ": {".join(path) + ": …" + "}" * (len(path) - 1)
    if path[1:]:
        return tr(
            "a dot does not nest keys; write `{nested}`, "
            "or with each key indented on a line of its own",
            nested=nested,
        )
    return tr("a dot does not nest keys; write `{nested}`", nested=nested)


def certain_value(part: Part) -> str | bool | None:
    """The choice or flag that a wrong one surely stands for."""
    if is_choice(part.kind):
        return certain(part.data(), [choice.value for choice in part.kind])
    meant = certain(part.data(), ["true", "false"]) if part.kind is bool else None
    return meant == "true" if meant else None


def names_several(place: Place) -> bool:
    """Whether a value is a list, or text such as `es, en`."""
    return isinstance(place.node, Sequence) or bool(re.search("[,;/]", str(as_typed(place))))


def reads_as_setting(place: Place, field: "attrs.Attribute[Any]") -> bool:
    """Whether a value is a setting where words go: `false`, `3`, or `log` for a message."""
    node, kind = place.node, plain_type(field.type)
    if not isinstance(node, Scalar) or kind in (bool, int):
        return False
    if isinstance(node.data(), int | float) or node.text.lower() in FLAGS:
        return not (is_choice(kind) and certain_value(outline(place, kind)))  # `humor: no`
    return field.name in file_fields(Replies) and bool(re.fullmatch(r"[a-z0-9_./-]+", node.text))


def _has_a_key_of_ours(place: Place, kind: Any) -> bool:
    names = [*file_fields(kind), *(step for path in leaves(Personality) for step in path)]
    keys = (child.path[-1] for child in place.children if child.key)
    return any(same_or_certain(key, dict.fromkeys(names)) for key in keys)


def _is_valid(part: Part) -> bool:
    """A section's own mistakes do not count: each is reported once the section has its name."""
    place, kind = part.place, part.kind
    if place.is_empty:
        return True
    if attrs.has(kind):
        return _has_a_key_of_ours(place, kind)
    if item := item_type(kind):
        if place.keys and not part.parts:
            return attrs.has(item) and _has_a_key_of_ours(place, item)
        return all(map(_is_valid, part.parts.values()))
    if entry_type(kind):
        return isinstance(place.node, Mapping) and all(map(_is_valid, part.parts.values()))
    if kind is str:
        return place.is_tagged or as_typed(place) is not None
    try:
        return convert(part.data(), kind) is not None
    except ConfigError:
        return certain_value(part) is not None


def suits(place: Place, field: "attrs.Attribute[Any]", *, is_in_its_section: bool = False) -> bool:
    """Whether the field would take the value, as it is or after a certain fix."""
    part = outline(place, field.type)
    if not _is_valid(part) or (not is_in_its_section and reads_as_setting(place, field)):
        return False
    if field.name.startswith("language") and not isinstance(place.node, Sequence):
        return not names_several(place)
    if part.kind is int and field.validator:
        try:
            field.validator(None, field, convert(part.data(), int))
        except ConfigError:
            return False
    return True


EXTENDS = "extends"
UNSET = "unset"
# The sections of the agent template. Any of them makes a file with no persona fields a config.
AGENT_KEYS = frozenset(
    {"agent", "llm", "tools", "skills", "memory", "schedules", "matrix", "agents", "ssh"}
    | {"security", "observability", "resilience", "storage"}
)
# Persona keys that a host may have had for its own since before they were ours. At the top of a
# file they never make it a persona, and beside `personality` they are never an error.
SHARED_KEYS = frozenset(
    {"name", "goal", "audience", "knowledge", "variables", "traits", "address", "markup", UNSET}
    | {"max_words", "max_characters", "avoid_phrases", "max_sentences", "max_questions"}
    | {"max_emoji", "allowed_links", "gender", "policies", "locked"}
    | {"enforce", "only_known", "disclose_ai", "fallback", "tact", "serious_when", "say_instead"}
)
_OF_AN_AGENT = ("id", "version", "enabled", "template", "tags", "description")
# Those that keep a bot safe.
_GUARDS = ("policies", "locked", "allowed_links", "only_known", "disclose_ai")
# How alike a key of the host's must be to one of ours before it is called a typo.
TYPO = 0.85


@cache
def persona_homes() -> dict[str, str]:
    """Every key of a persona, and the key that it goes under."""
    nested = {path[1]: path[0] for path in leaves(Personality) if len(path) > 1}
    return nested | dict.fromkeys([*file_fields(Personality), EXTENDS, UNSET], "personality")


@cache
def _squashed_homes() -> dict[str, str]:
    return {squash(name): home for name, home in persona_homes().items()}


def home_of(key: object) -> str | None:
    return _squashed_homes().get(squash(key))


def is_only_ours(key: object) -> bool:
    return bool(home_of(key)) and squash(key) not in map(squash, SHARED_KEYS)


def is_modelled(key: str) -> bool:
    """Whether a word is one of a persona's keys, or one of `agent`'s."""
    return bool(home_of(key)) or key in _OF_AN_AGENT


def full_key(name: str) -> FieldPath:
    """The path of a persona's key, from the persona."""
    home = persona_homes()[name]
    return (name,) if home == "personality" else (home, name)


def by_its_value(name: str | None, section: Place, child: Place) -> str | None:
    """`languages` is one letter from `language`, but with several it is `languages_supported`."""
    if name != "language":
        return name
    is_a_second = squash(child.path[-1]) == "languages" and section.find("language")
    return "languages_supported" if is_a_second or names_several(child) else name


def _where_content_goes() -> str:
    return tr(
        "rules go in `custom_directives` or, with phrases to check, in `policies`; facts in "
        "`knowledge`, and character in `communication.traits`; a key that starts with `x-` keeps "
        "a note"
    )


def _misfit(child: Place, name: str | None) -> Any:
    """The type of the persona's field of that name, if it would not take the value."""
    field = field_at(Personality, full_key(name)) if name and name in persona_homes() else None
    return plain_type(field.type) if field and not suits(child, field) else None


def _help_for_unknown(section: Place, child: Place, names: Collection[str]) -> str:
    key = child.path[-1]
    if path := persona_path(key):
        return nesting_help(path)
    if meant := by_its_value(guess(key, names), section, child):
        if not is_choice(kind := _misfit(child, meant)):
            return did_you_mean(meant)
        return f"{did_you_mean(meant)} " + tr("It takes only {choices}", choices=", ".join(kind))
    if meant := by_its_value(guess(key, persona_homes()), section, child):
        return tr("did you mean `{meant}`, under `{home}`?", meant=meant, home=home_of(meant))
    return f"{_where_content_goes()}. " + tr("Choices here: {choices}", choices=", ".join(names))


def _help_for_misplaced(child: Place, dotted: str) -> str:
    if not (kind := _misfit(child, same_or_certain(child.path[-1], persona_homes()))):
        return tr("move it there; its full key is {key}", key=quoted(dotted))
    if is_choice(kind):
        misfit = tr("but {key} takes only {choices}", key=quoted(dotted), choices=", ".join(kind))
    else:
        misfit = tr("but {key} is not for a value like this", key=quoted(dotted))
    return f"{misfit}; {_where_content_goes()}"


def possible_typo(section: Place, child: Place, names: Collection[str]) -> Iterator[Diagnostic]:
    key = str(child.path[-1])
    absent = [name for name in names if abs(len(name) - len(key)) < 2 and not section.find(name)]
    # `models` and `mode` are words of their own, not slips for `model`.
    absent = [name for name in absent if key not in (f"{name}s", "mode")]
    if absent and (meant := closest(key, absent, TYPO)):
        message = tr(
            "{key} is left to the runtime, but it looks like `{meant}`",
            key=child.label,
            meant=meant,
        )
        yield child.warning("possible-typo", message, did_you_mean(meant), at_key=True)


def duplicate_key(later: Place, earlier: Place) -> Diagnostic:
    message = tr(
        "duplicate key {key}: it is the same as {earlier} above",
        key=later.label,
        earlier=earlier.label,
    )
    return later.error("duplicate-key", message, tr("keep one of the two"), at_key=True)


def _unknown_key(section: Place, child: Place, names: list[str]) -> Iterator[Diagnostic]:
    key = str(child.path[-1])
    if key.lower().startswith("x-") or (key == "$schema" and not section.path):
        return
    if home := home_of(key):
        is_bare = home == "personality" and squash(child.path[0]) != home
        if is_bare:
            message = tr("{key} belongs at the top of the file", key=quoted(key))
        else:
            message = tr("{key} belongs under `{home}`", key=quoted(key), home=home)
        dotted = key if home == "personality" else f"{home}.{key}"
        fix = _help_for_misplaced(child, dotted)
        yield child.error("misplaced-key", message, fix, at_key=True)
    else:
        # At the top of a file, the key may be a misspelt `personality`.
        fix = _help_for_unknown(section, child, names if section.path else [*names, "personality"])
        yield child.error("unknown-key", tr("unknown key {key}", key=quoted(key)), fix, at_key=True)


def key_findings(section: Place, cls: type) -> Iterator[Diagnostic]:
    """The keys of a section that are unknown, or that are there twice in different spellings."""
    assert isinstance(section.node, Mapping)
    names = [*file_fields(cls), EXTENDS, UNSET] if cls is Personality else [*file_fields(cls)]
    known = {squash(name) for name in names}
    for key, child in section.keys.items():
        if key not in known:
            find = _unknown_key if issubclass(cls, Closed) else possible_typo
            yield from find(section, child, names)
    own = {key for key, _ in section.node.pairs}
    for child in section.children:
        key = squash(child.path[-1])
        if key in known and child.key in own and section.keys[key] is not child:
            yield duplicate_key(section.keys[key], child)


def persona_place(top: Place, *, agent: bool = False) -> Place:
    """Where the persona's fields are: under `personality`, or bare at the top."""
    section = top.find("personality")
    has_fields = any(map(is_only_ours, top.keys))
    agent = agent or (not has_fields and not AGENT_KEYS.isdisjoint(top.keys))
    if agent or top.find("agent") or not top.keys or (section and len(top.keys) == 1):
        return section or Place(top.source, Given(None), ("personality",))
    # With a single word among other fields, the key is `communication.personality` out of place.
    return section if section and (section.is_empty or isinstance(section.node, Mapping)) else top


def _may_be_the_hosts(name: str, child: Place, top: Place, persona: Place) -> bool:
    """Whether a runtime is likely to have a key of its own that is like one of the persona's."""
    if name in SHARED_KEYS:
        # A policy that is silently ignored costs more than a needless warning.
        is_meant = squash(child.path[-1]) == squash(name) or name in _GUARDS
        return not is_meant or not AGENT_KEYS.isdisjoint(top.keys)
    holds_ours = any(home_of(key) == name for key in child.keys)
    is_generic = name in ("language", "prefix", "templates", "behavior", "error", "success")
    return name == "personality" or (is_generic and bool(persona.find(name)) and not holds_ours)


def _is_the_hosts_setting(name: str, child: Place, top: Place) -> bool:
    """Such as `verbosity: 3` or `error: log`, in a file that has a runtime's sections."""
    field = field_at(Personality, full_key(name))
    return bool(field and reads_as_setting(child, field) and not AGENT_KEYS.isdisjoint(top.keys))


def _dotted_path(key: object) -> FieldPath | None:
    in_persona = persona_path(key)
    return ("personality", *in_persona) if in_persona else agent_path(key)


def _beside_the_persona(top: Place, persona: Place, child: Place) -> Iterator[Diagnostic]:
    """Such a key is the host's, unless the agent would lose something by that."""
    key = child.path[-1]
    if squash(key) == "personality":
        yield duplicate_key(persona, child)
    elif path := _dotted_path(key):
        message = tr(
            "{key} is read as one key, so it does not set `{name}`", key=child.label, name=path[-1]
        )
        yield child.warning("stray-key", message, nesting_help(path), at_key=True)
    elif not top.find("personality") and closest(key, ["personality"], TYPO):
        fix = did_you_mean("personality")
        yield child.error("unknown-key", tr("unknown key {key}", key=child.label), fix, at_key=True)
    elif squash(key) in ("enabled", "template") and str(child.node.data()).lower() in FLAGS:
        message = tr("{key} is outside `agent`, so it has no effect", key=child.label)
        yield child.warning("stray-key", message, tr("move it under `agent`"), at_key=True)
    elif key not in AGENT_KEYS and (name := closest(key, persona_homes(), TYPO)):
        if _is_the_hosts_setting(name, child, top):
            return
        message = tr(
            "{key} is outside the persona, so it does not reach the prompt", key=child.label
        )
        fix = tr("`{name}` belongs under `{home}`", name=name, home=home_of(name))
        if not top.find("agent") and is_only_ours(key):
            yield child.error("misplaced-key", message, fix, at_key=True)
        elif not _may_be_the_hosts(name, child, top, persona):
            yield child.warning("stray-key", message, fix, at_key=True)


def top_findings(top: Place, persona: Place) -> Iterator[Diagnostic]:
    if top.is_empty:
        fix = tr("start with `role: …`, or copy an example")
        yield top.error("empty-file", tr("the file is empty"), fix)
    elif not isinstance(top.node, Mapping):
        fix = tr("write `key: value` lines, such as `role: tutor`, with a space after each colon")
        yield top.error("wrong-type", tr("the file has no keys"), fix)
    elif persona is not top:
        for child in top.children:
            if child is not persona:
                yield from _beside_the_persona(top, persona, child)
