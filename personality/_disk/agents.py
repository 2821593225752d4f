"""Agents from their folders."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

import attrs

from .._check.run import findings_to_log
from .._check.subject import Subject, read_subject
from .._errors import ConfigError, Diagnostic, quoted, raise_errors
from .._model.agent import AgentConfig
from .._model.texts import display_name
from .._render.prompt import build_system_prompt
from .files import StrPath, file_error, parse_file, read_prose
from .personas import log_warnings

CONFIG = "config.yaml"
BASE_PROMPT = "prompts/system.md"


@attrs.frozen(kw_only=True)
class Agent:
    """A loaded agent. `system_prompt` is its prompts/system.md, then its personality block."""

    config: AgentConfig
    directory: Path = attrs.field(converter=Path)
    system_prompt: str = attrs.field(repr=False)
    # As typed, with no variable filled. Left out of `==`, so an Agent made without it is equal.
    base_prompt: str = attrs.field(default="", repr=False, eq=False)


def config_path(path: StrPath) -> Path:
    return Path(path, CONFIG) if os.path.isdir(path) else Path(path)


def base_prompt(directory: Path) -> str:
    path = directory / BASE_PROMPT
    return read_prose(path) if os.path.lexists(path) else ""


def _read(path: Path) -> Subject:
    subject = read_subject(parse_file(path), agent=True)
    stated = subject.config.agent
    agent_id = stated.id or os.path.basename(os.path.abspath(path.parent))
    identity = attrs.evolve(
        stated, id=agent_id, name=stated.name or display_name(subject.persona) or agent_id
    )
    return attrs.evolve(subject, config=attrs.evolve(subject.config, agent=identity))


def _assemble(subject: Subject, directory: Path, others: Iterable[Diagnostic] = ()) -> Agent:
    findings = [*subject.findings, *others]
    try:
        base = base_prompt(directory)
    except ConfigError as error:
        findings += error.diagnostics
    raise_errors(findings)
    log_warnings(findings_to_log(subject))
    prompt = build_system_prompt(base, subject.persona)
    return Agent(config=subject.config, directory=directory, system_prompt=prompt, base_prompt=base)


def load_agent(path: StrPath) -> Agent:
    """Load an agent from its folder or config.yaml. Warnings go to the `personality` logger."""
    file = config_path(path)
    return _assemble(_read(file), file.parent)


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
            subject = _read(path)
            config, clashes = subject.config, []
            if config.agent.template or not config.agent.enabled:
                continue
            if (first := first_use.setdefault(config.agent.id, path)) != path:
                message = f"the id {quoted(config.agent.id)} is already used by {first}"
                clashes = [
                    subject.top.nearest("agent", "id").error("duplicate-id", message, "change one")
                ]
            agents.append(_assemble(subject, path.parent, clashes))
        except ConfigError as error:
            if on_error is None:
                findings += error.diagnostics
            else:
                on_error(error)
    raise_errors(findings)
    return tuple(agents)
