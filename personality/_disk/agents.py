"""Agents from their folders."""

import os
from collections.abc import Callable
from pathlib import Path

import attrs

from .._check.agent import missing_skills_path, schedules
from .._check.persona import missing_communication, missing_role
from .._errors import ConfigError, Diagnostic, in_file_order, quoted, raise_errors
from .._model.agent import AgentConfig
from .._read.agent import read_sections
from .._read.persona import PersonaReader
from .._render.prompt import build_system_prompt
from .files import LOSSES, StrPath, file_error, log_warnings, parse_file, read_prose

CONFIG = "config.yaml"
BASE_PROMPT = "prompts/system.md"
_LOGGED = {
    "missing-role",
    "missing-communication",
    "missing-skills-path",
    "missing-schedule-name",
    *LOSSES,
}


@attrs.frozen(kw_only=True)
class Agent:
    """A loaded agent. `system_prompt` is its prompts/system.md, then its personality block."""

    config: AgentConfig
    directory: Path = attrs.field(converter=Path)
    system_prompt: str = attrs.field(repr=False)


def config_path(path: StrPath) -> Path:
    return Path(path, CONFIG) if os.path.isdir(path) else Path(path)


def base_prompt(directory: Path) -> str:
    path = directory / BASE_PROMPT
    return read_prose(path) if os.path.lexists(path) else ""


def _read(path: Path) -> tuple[AgentConfig, PersonaReader]:
    reader = PersonaReader(parse_file(path), agent=True)
    config = read_sections(reader)
    agent_id = config.agent.id or os.path.basename(os.path.abspath(path.parent))
    identity = attrs.evolve(config.agent, id=agent_id, name=config.agent.name or agent_id)
    return attrs.evolve(config, agent=identity), reader


def _assemble(config: AgentConfig, reader: PersonaReader, directory: Path) -> Agent:
    try:
        base = base_prompt(directory)
    except ConfigError as error:
        reader.findings += error.diagnostics
    raise_errors(reader.findings)
    missing_role(config.personality, reader.place)
    missing_communication(config.personality, reader.place)
    missing_skills_path(config, reader.top)
    schedules(config, reader.top)
    log_warnings(in_file_order(reader.findings), _LOGGED)
    prompt = build_system_prompt(base, config.personality)
    return Agent(config=config, directory=directory, system_prompt=prompt)


def load_agent(path: StrPath) -> Agent:
    """Load an agent from its folder or config.yaml. Warnings go to the `personality` logger."""
    file = config_path(path)
    return _assemble(*_read(file), file.parent)


def discover_agents(
    root: StrPath, *, on_error: Callable[[ConfigError], object] | None = None
) -> tuple[Agent, ...]:
    """Load every `*/config.yaml` under `root`, by folder name, except templates and disabled ones.

    Broken configs raise one `ConfigError` with all their findings. With `on_error`, each one's
    error is passed to it instead, and the other agents still load.
    """
    try:
        folders = sorted(os.listdir(root))
    except (OSError, ValueError) as error:
        raise file_error("read the folder", root, error) from None
    agents: list[Agent] = []
    first_use: dict[str | None, Path] = {}
    findings: list[Diagnostic] = []
    for path in (Path(root, folder, CONFIG) for folder in folders if not folder.startswith(".")):
        if not os.path.lexists(path):
            continue
        try:
            config, reader = _read(path)
            if config.agent.template or not config.agent.enabled:
                continue
            if (first := first_use.setdefault(config.agent.id, path)) != path:
                message = f"the id {quoted(config.agent.id)} is already used by {first}"
                reader.top.nearest("agent", "id").report("duplicate-id", message, "change one")
            agents.append(_assemble(config, reader, path.parent))
        except ConfigError as error:
            if on_error is None:
                findings += error.diagnostics
            else:
                on_error(error)
    raise_errors(findings)
    return tuple(agents)
