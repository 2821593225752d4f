"""An edit given as words on a command line: typed by its field, and checked before it counts."""

from typing import Any

import attrs

from .._check.run import all_findings
from .._check.subject import Subject, read_subject
from .._errors import ConfigError, Diagnostic, KeyPath, problem, quoted, raise_errors
from .._model.agent import AgentConfig, Tool, Tools
from .._model.conversion import convert, stated
from .._model.fields import file_fields, item_type, plain_type
from .._model.paths import key_in, split
from .._model.persona import Personality
from .._model.spelling import squash
from .._model.variables import Variables
from .._read.keys import EXTENDS, UNSET, home_of
from .._read.outline import is_section, outline, replacement
from .._read.place import Place
from .._read.structure import structure
from .._yaml.editing.document import Document
from .._yaml.nodes import Scalar, Sequence
from .._yaml.parsed import Parsed


def _full_path(subject: Subject, key: str) -> KeyPath:
    """A persona's key may leave out `personality.`, whether or not the file has that level."""
    steps = split(key)
    if not steps or not all(steps):
        raise problem("unknown-key", f"{quoted(key)} is not a key", "write one like `agent.name`")
    if subject.place is subject.top and steps[:-1] == () and squash(steps[0]) == "personality":
        return steps
    if squash(steps[0]) == "personality":
        return (*subject.place.path, *steps[1:])
    is_hosts = subject.top.find(str(steps[0])) or (subject.is_agent and not home_of(steps[0]))
    is_agents = squash(steps[0]) in file_fields(AgentConfig)
    if is_agents and subject.place is subject.top:
        message = f"{quoted(steps[0])} is an agent's section, and this file is a bare persona"
        raise problem("unknown-key", message, "make an agent with `personality new ID --from FILE`")
    return steps if is_hosts or is_agents else (*subject.place.path, *steps)


def _locate(subject: Subject, steps: KeyPath) -> tuple[KeyPath, Any]:
    """The path as the file spells it, and the type there; None for a key we do not model."""
    kind: Any = Personality if subject.place is subject.top else AgentConfig
    place: Place | None = subject.top
    path: list[str | int] = []
    for step in steps:
        fields = file_fields(kind) if attrs.has(kind) else {}
        name = next((name for name in fields if squash(name) == squash(step)), None)
        if name:
            kind, step = plain_type(fields[name].type), name
        elif kind is Personality and step in (EXTENDS, UNSET):
            kind = tuple[str, ...]
        elif kind is Variables:
            kind = str
        else:
            kind = Tool if kind is Tools else item_type(kind)
        if place and isinstance(place.node, Sequence):
            index = key_in(place.children, step)
            place = next((item for item in place.children if item.path[-1] == index), None)
        else:
            place = place and place.find(str(step))
        if place and item_type(kind):
            place = replacement(place) or place
        path = list(place.path) if place else [*path, step]
    return tuple(path), kind


def _typed(text: str, kind: Any) -> Any:
    if kind is str:
        return text
    if not text.strip():
        return [] if item_type(kind) else None
    if kind is not None and not is_section(kind) and not item_type(kind):
        return stated(convert(text, kind))
    ends = text.strip()[0] + text.strip()[-1]
    is_list, is_mapping = ends == "[]", ends == "{}"
    if item_type(kind) is str and not is_list:
        return [text]
    if kind is None and not (is_list or is_mapping):
        value = Scalar(text, "").data()
        # `1.10` and `007` would come back as other text.
        return value if str(value).lower() == text.lower() or value is None else text
    parsed = Parsed.of(text, "<value>")
    raise_errors(parsed.errors)
    if item_type(kind) is not str:
        return parsed.root.data()
    items, findings = structure(outline(Place(parsed.source, parsed.root), kind))
    raise_errors(findings)
    return stated(items)


def set_field(parsed: Parsed, key: str, text: str) -> tuple[Document, list[Diagnostic]]:
    """The edited document, and the warnings that the edit brings. New errors raise."""
    document, before = Document(parsed), read_subject(parsed)
    path, kind = _locate(before, _full_path(before, key))
    if str(path[-1]).isdecimal() and isinstance(single := document.get(path[:-1]), str):
        document = document.with_value(path[:-1], [single])  # `expertise: linux` is a list too.
    edited = document.with_value(path, _typed(text, kind))
    # Old errors may stay, so that a file can be mended one key at a time.
    old = {(found.rule, found.path, found.message) for found in all_findings(before)}
    new = [
        found
        for found in all_findings(read_subject(edited._parsed))
        if (found.rule, found.path, found.message) not in old
    ]
    # The lines are those of a text that was never saved.
    errors = [attrs.evolve(f, line=None, column=None) for f in new if f.severity == "error"]
    if errors:
        raise ConfigError(errors)
    return edited, new
