"""An agent's config from YAML. Pure."""

from collections.abc import Mapping
from typing import Any

import attrs

from .._errors import raise_errors
from .._fields import file_fields, plain_type
from .._parsing import parsed_from
from .._reading.keys import warn_if_misspelt
from .._reading.persona import PersonaReader, persona_place
from .._reading.place import Place
from .._reading.structure import structure
from .config import AgentConfig, Tool, Tools

SECTIONS = [name for name in file_fields(AgentConfig) if name != "personality"]


def is_agent_config(top: Place) -> bool:
    """It has `agent`, or another of an agent's sections next to `personality`."""
    return persona_place(top) is not top and any(top.find(name) for name in SECTIONS)


def _enabled_tools(tools: Place | None) -> list[str]:
    # A key under `tools` with no `enabled` of its own is a setting of the host's.
    switched = [tool for tool in tools.children if tool.find("enabled")] if tools else []
    return [str(tool.path[-1]) for tool in switched if (structure(tool, Tool) or Tool()).enabled]


def read_sections(reader: PersonaReader) -> AgentConfig:
    """The config around the reader's persona. Problems go to the reader's findings."""
    top, fields = reader.top, file_fields(AgentConfig)
    values = {
        name: structure(place, plain_type(fields[name].type))
        for name in SECTIONS
        if (place := top.find(name))
    }
    for child in top.keys.values():
        warn_if_misspelt(top, child, SECTIONS)
    values["tools"] = attrs.evolve(
        values.get("tools") or Tools(), enabled=_enabled_tools(top.find("tools"))
    )
    return AgentConfig(**values, personality=reader.persona, data=top.node.data())


def parse_agent_config(source: str | Mapping[str, Any]) -> AgentConfig:
    """Read an agent's config from YAML text or a mapping. The host's keys are never an error."""
    reader = PersonaReader(parsed_from(source), agent=True)
    config = read_sections(reader)
    raise_errors(reader.findings)
    return config
