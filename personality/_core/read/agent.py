"""An agent's config from YAML. Pure."""

from collections.abc import Mapping
from typing import Any

import attrs

from ..errors import Diagnostic, quoted, raise_errors
from ..model.agent import AgentConfig, Tool, Tools
from ..model.fields import HostShaped, file_fields
from ..translation import tr
from ..yaml.parser import Parsed
from .keys import AGENT_KEYS, persona_place, possible_typo
from .outline import Place, outline
from .persona import Reading, read_persona
from .sources import parsed_from
from .structure import structure

SECTIONS = [name for name in file_fields(AgentConfig) if name != "personality"]


def is_agent_config(top: Place) -> bool:
    """It has one of an agent's sections, and is not a bare persona."""
    return persona_place(top) is not top and any(top.find(name) for name in SECTIONS)


def _as_unread(found: Diagnostic) -> Diagnostic:
    """An error in a section whose shape is the runtime's. Its message could repeat a secret."""
    if found.severity != "error":
        return found
    message = tr(
        "{key} has a form that `!info` cannot read", key=quoted(".".join(map(str, found.path)))
    )
    fix = tr("the agent template shows the usual form")
    return attrs.evolve(found, rule="unread-value", severity="warning", message=message, help=fix)


def _tools(place: Place) -> tuple[Tools, list[Diagnostic]]:
    tools, findings = structure(outline(place, Tools))
    enabled, shared = [], place.find("shared_knowledge")
    # A key with no `enabled` of its own is a setting of the host's, not a tool.
    for child in (child for child in place.children if child.find("enabled")):
        tool, found = (tools.shared_knowledge, []) if child is shared else _section(child, Tool)
        findings += found
        if tool.enabled:
            enabled.append(str(child.path[-1]))
    return attrs.evolve(tools, enabled=tuple(enabled)), findings


def _section(place: Place, kind: Any) -> tuple[Any, list[Diagnostic]]:
    if kind is Tools and place.keys:
        return _tools(place)
    value, findings = structure(outline(place, kind))
    if attrs.has(kind) and issubclass(kind, HostShaped):
        return value, [*map(_as_unread, findings)]
    return value, findings


def read_sections(reading: Reading) -> tuple[AgentConfig, list[Diagnostic]]:
    """The config around a persona that has been read, and the findings outside that persona."""
    top, values, findings = reading.top, {}, []
    for name in SECTIONS:
        if place := top.find(name):
            values[name], found = _section(place, file_fields(AgentConfig)[name].type)
            findings += found
    for child in top.keys.values():
        if child.path[-1] not in AGENT_KEYS:
            findings += possible_typo(top, child, SECTIONS)
    return AgentConfig(**values, personality=reading.persona, data=top.node.data()), findings


def read_agent_config(parsed: Parsed) -> AgentConfig:
    reading = read_persona(parsed, agent=True)
    config, findings = read_sections(reading)
    raise_errors([*reading.findings, *findings])
    return config


def parse_agent_config(source: str | Mapping[str, Any]) -> AgentConfig:
    """Read an agent's config from YAML text or a mapping. The host's keys are never an error.

    Returns the `AgentConfig`. Raises `ConfigError` with every error in it.
    """
    return read_agent_config(parsed_from(source))
