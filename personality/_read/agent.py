"""An agent's config from YAML. Pure."""

from collections.abc import Mapping
from typing import Any, TypeVar

import attrs

from .._errors import Diagnostic, quoted, raise_errors
from .._model.agent import AgentConfig, Llm, Memory, Tool, Tools
from .._model.fields import file_fields, plain_type
from .keys import AGENT_KEYS, warn_if_misspelt
from .persona import PersonaReader, persona_place
from .place import Place
from .sources import parsed_from
from .structure import structure

_Section = TypeVar("_Section")
SECTIONS = [name for name in file_fields(AgentConfig) if name != "personality"]


def is_agent_config(top: Place) -> bool:
    """It has one of an agent's sections, and is not a bare persona."""
    return persona_place(top) is not top and any(top.find(name) for name in SECTIONS)


def _hosts_own(place: Place, cls: type[_Section]) -> _Section:
    """Read a section whose shape is the runtime's to choose: what does not fit only warns."""
    findings: list[Diagnostic] = []
    value = structure(Place(place.source, findings, place.node, place.path, place.key), cls)
    for found in findings:
        if found.severity == "error":  # Its message could repeat a secret.
            message = (
                f"{quoted('.'.join(map(str, found.path)))} has a form that `!info` cannot read"
            )
            fix = "the agent template shows the usual form"
            found = attrs.evolve(
                found, rule="unread-value", severity="warning", message=message, help=fix
            )
        place.findings.append(found)
    return value or cls()


def _tools(place: Place) -> Tools:
    if not place.keys:
        return _hosts_own(place, Tools)
    # A key with no `enabled` of its own is a setting of the host's, not a tool.
    tools, shared = structure(place, Tools) or Tools(), place.find("shared_knowledge")
    enabled = [
        str(tool.path[-1])
        for tool in place.children
        if tool.find("enabled")
        and (tools.shared_knowledge if tool is shared else _hosts_own(tool, Tool)).enabled
    ]
    return attrs.evolve(tools, enabled=enabled)


def _section(name: str, place: Place) -> Any:
    kind = plain_type(file_fields(AgentConfig)[name].type)
    if kind is Tools:
        return _tools(place)
    return _hosts_own(place, kind) if kind in (Llm, Memory) else structure(place, kind)


def read_sections(reader: PersonaReader) -> AgentConfig:
    """The config around the reader's persona. Problems go to the reader's findings."""
    top = reader.top
    values = {name: _section(name, place) for name in SECTIONS if (place := top.find(name))}
    for child in top.keys.values():
        if child.path[-1] not in AGENT_KEYS:
            warn_if_misspelt(top, child, SECTIONS)
    return AgentConfig(**values, personality=reader.persona, data=top.node.data())


def parse_agent_config(source: str | Mapping[str, Any]) -> AgentConfig:
    """Read an agent's config from YAML text or a mapping. The host's keys are never an error."""
    reader = PersonaReader(parsed_from(source), agent=True)
    config = read_sections(reader)
    raise_errors(reader.findings)
    return config
