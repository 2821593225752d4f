"""A rule on files, with what it takes and gives: a file that has been read, and warnings."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

import attrs

from ..._core.errors import Diagnostic, KeyPath
from ..._core.model.agent import AgentConfig, Identity
from ..._core.model.persona import Personality
from ..._core.model.texts import placeholder_values
from ..._core.model.variables import fill
from ..._core.read.agent import is_agent_config, read_sections
from ..._core.read.keys import EXTENDS
from ..._core.read.outline import Part, Place, outline
from ..._core.read.persona import read_persona
from ..._core.yaml.parser import Parsed
from ..._core.yaml.source import Source


def _keys(path: KeyPath) -> KeyPath:
    """A path without its indexes, which shift when a list inherits items."""
    return tuple(step for step in path if isinstance(step, str))


@attrs.frozen(kw_only=True, repr=False)
class FileContext:
    """A file that has been read. `persona` is its value after `extends`."""

    top: Place
    written: Part
    persona: Personality
    config: AgentConfig  # With nothing but the persona, unless `is_agent`.
    is_agent: bool
    findings: tuple[Diagnostic, ...]  # Those of reading it.
    ancestors: frozenset[str | None]
    base_prompt: Source | None = None  # Of an agent that was read from its folder.

    @cached_property
    def parts(self) -> dict[KeyPath, Part]:
        """The persona's parts, and those of `agent`, by their path as the file spells it."""
        identity = self.top.find("agent") if self.is_agent else None
        roots = [self.written, outline(identity, Identity)] if identity else [self.written]
        return {part.place.path: part for root in roots for _, part in root.walk()}

    @cached_property
    def _written_texts(self) -> dict[tuple[KeyPath, str], Place]:
        parts = ((path, part) for path, part in self.written.walk() if part.kind is str)
        return {(_keys(path), str(part.data())): part.place for path, part in parts}

    def place_of(self, path: KeyPath, text: str) -> Place:
        """Where one of the persona's texts is written, or the `extends` that brings it."""
        return self._written_texts.get((_keys(path), text)) or self.place.nearest(EXTENDS)

    @cached_property
    def placeholders(self) -> dict[str, str]:
        return placeholder_values(self.persona)

    def filled(self, text: str) -> str:
        return fill(text, self.placeholders)

    @property
    def is_too_large(self) -> bool:
        return any(found.rule == "too-large" for found in self.findings)

    @property
    def place(self) -> Place:
        """Where the persona is in the file."""
        return self.written.place


class FileWarning(NamedTuple):
    """What a rule found. It is reported under the rule's name."""

    place: Place
    message: str
    help: str
    at_key: bool = False


Find = Callable[[FileContext], Iterable[FileWarning]]


class FileRule(NamedTuple):
    name: str
    summary: str
    find: Find | None = None  # None for one that is reported on the way, while a file is read.
    # It says that something is absent, which cannot be known of a file that was read only in part.
    absence: bool = False
    logged: bool = False  # Loading logs it, besides `check` reporting it.
    fills: bool = False  # It fills the persona's texts, so it skips a persona that is too large.


class FileRules(list[FileRule]):
    def add(self, **flags: bool) -> Callable[[Find], Find]:
        """Make a function a rule. Its name is the rule's, and its docstring is in the docs."""

        def register(find: Find) -> Find:
            name, summary = find.__name__.replace("_", "-"), " ".join((find.__doc__ or "").split())
            self.append(FileRule(name, summary, find, **flags))
            return find

        return register


def read_context(parsed: Parsed, *, agent: bool = False) -> FileContext:
    reading = read_persona(parsed, agent=agent)
    is_agent = agent or is_agent_config(reading.top)
    config, findings = (
        read_sections(reading) if is_agent else (AgentConfig(personality=reading.persona), [])
    )
    return FileContext(
        top=reading.top,
        written=reading.written,
        persona=config.personality,
        config=config,
        is_agent=is_agent,
        findings=(*reading.findings, *findings),
        ancestors=reading.ancestors,
    )
