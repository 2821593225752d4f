"""What a rule looks at, and what it gives back."""

from typing import NamedTuple

import attrs

from .._errors import Diagnostic
from .._model.agent import AgentConfig
from .._model.persona import Personality
from .._read.agent import is_agent_config, read_sections
from .._read.outline import Part
from .._read.persona import read_persona
from .._read.place import Place
from .._yaml.parsed import Parsed


@attrs.frozen(kw_only=True, repr=False)
class Subject:
    """A file that has been read. `persona` is its value after `extends`."""

    top: Place
    written: Part
    persona: Personality
    config: AgentConfig  # With nothing but the persona, unless `is_agent`.
    is_agent: bool
    findings: tuple[Diagnostic, ...]  # Those of reading it.
    ancestors: frozenset[str | None]

    @property
    def place(self) -> Place:
        """Where the persona is in the file."""
        return self.written.place


class Doubt(NamedTuple):
    """What a rule found. The list of rules gives it its name."""

    place: Place
    message: str
    help: str
    at_key: bool = False


def read_subject(parsed: Parsed, *, agent: bool = False) -> Subject:
    reading = read_persona(parsed, agent=agent)
    is_agent = agent or is_agent_config(reading.top)
    config, findings = (
        read_sections(reading) if is_agent else (AgentConfig(personality=reading.persona), [])
    )
    return Subject(
        top=reading.top,
        written=reading.written,
        persona=config.personality,
        config=config,
        is_agent=is_agent,
        findings=(*reading.findings, *findings),
        ancestors=reading.ancestors,
    )
