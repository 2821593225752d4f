"""Agents from their folders. Loading and `check` look at an agent with the same code."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import attrs

from .._check.context import FileContext, read_context
from .._check.rules import findings_to_log
from .._errors import ConfigError, Diagnostic, expect, quoted, raise_errors
from .._model.agent import AgentConfig
from .._model.texts import display_name
from .._model.variables import refuse_growth
from .._render.prompt import build_system_prompt
from .._translation import tr
from .._yaml.source import Source
from .files import StrPath, prose
from .folders import BASE_PROMPT, CONFIG, config_path, list_fleet, missed_base_prompts
from .personas import Opener, Stamp, log_warnings


class _Origin(NamedTuple):
    """What is needed to tell whether an agent has changed, and to load it again."""

    config: Path
    within: Path | None
    stamps: tuple[Stamp, ...]


@attrs.frozen(kw_only=True)
class Agent:
    """A loaded agent. `system_prompt` is `base_prompt`, filled, and then its personality block."""

    config: AgentConfig
    directory: Path = attrs.field(converter=Path)
    system_prompt: str = attrs.field(repr=False)
    # These are left out of `==`, so an Agent that is made without them can equal a loaded one.
    base_prompt: str = attrs.field(default="", repr=False, eq=False)
    _origin: _Origin | None = attrs.field(default=None, repr=False, eq=False)

    @property
    def sources(self) -> tuple[Path, ...]:
        """The files that it came from: its config, those that it extends, and its base prompt."""
        stamps = self._origin.stamps if self._origin else ()
        return tuple(dict.fromkeys(Path(s.real) for s in stamps if s.content is not None))


def read_base_prompt(directory: Path, opener: Opener) -> Source | None:
    path = directory / BASE_PROMPT
    opener.confine(path, [os.path.realpath(directory)])
    if not os.path.lexists(path):
        opener.note_absent(path)
        return None
    return Source(prose(opener.read(path, regular=True), str(path)), str(path))


def _with_base_prompt(context: FileContext, directory: Path, opener: Opener) -> FileContext:
    base, findings = None, []
    try:
        if base := read_base_prompt(directory, opener):
            refuse_growth([base.text], context.persona.variables)
        else:
            findings = list(missed_base_prompts(directory))
    except ConfigError as error:
        findings = [attrs.evolve(d, file=str(directory / BASE_PROMPT)) for d in error.diagnostics]
    return attrs.evolve(context, base_prompt=base, findings=(*context.findings, *findings))


def inspect_agent(path: Path, opener: Opener) -> FileContext:
    """A config with its defaults and its base prompt. It raises only if nothing can be read."""
    context = read_context(opener.parse(path, regular=path.name == CONFIG), agent=True)
    stated = context.config.agent
    agent_id = stated.id or os.path.basename(os.path.abspath(path.parent))
    name = (
        stated.name or ("" if context.is_too_large else display_name(context.persona)) or agent_id
    )
    config = attrs.evolve(context.config, agent=attrs.evolve(stated, id=agent_id, name=name))
    return _with_base_prompt(attrs.evolve(context, config=config), path.parent, opener)


def is_launched(context: FileContext) -> bool:
    return context.config.agent.enabled and not context.config.agent.template


def inspect_fleet(
    configs: Iterable[Path], within: StrPath | None = None
) -> Iterator[tuple[Path, Opener, FileContext | ConfigError]]:
    """Each agent of one folder, with a finding if an earlier one has its id."""
    first_use: dict[str | None, Path] = {}
    for path in configs:
        opener = Opener(within)
        try:
            context = inspect_agent(path, opener)
        except ConfigError as error:
            yield path, opener, error
            continue
        agent_id = context.config.agent.id
        if is_launched(context) and (first := first_use.setdefault(agent_id, path)) != path:
            message = tr(
                "the id {agent_id} is already used by {first}",
                agent_id=quoted(agent_id),
                first=first,
            )
            clash = context.top.nearest("agent", "id").error(
                "duplicate-id", message, tr("change one")
            )
            context = attrs.evolve(context, findings=(*context.findings, clash))
        yield path, opener, context


def _assemble(context: FileContext, path: Path, opener: Opener) -> Agent:
    raise_errors(context.findings)
    log_warnings(findings_to_log(context))
    base = context.base_prompt.text if context.base_prompt else ""
    return Agent(
        config=context.config,
        directory=path.parent,
        system_prompt=build_system_prompt(base, context.persona),
        base_prompt=base,
        origin=_Origin(path.absolute(), opener.within, tuple(opener.stamps.values())),
    )


def load_agent(path: StrPath, *, within: StrPath | None = None) -> Agent:
    """Load an agent from its folder or config.yaml. Warnings go to the `personality` logger.

    `extends` and a linked prompts/system.md are confined as in `load_personality`, and `within`
    sets the boundary in the same way.

    Returns the `Agent`. Raises `ConfigError` with every error in its files.
    """
    file, opener = config_path(path), Opener(within)
    return _assemble(inspect_agent(file, opener), file, opener)


def reload_agent(agent: Agent) -> Agent:
    """Pick up any edit to an agent's files. It is cheap enough to call for every message.

    Returns the same object if no file has changed, and else a fresh load. Raises `ConfigError` if
    the files are now broken; the agent that was passed stays usable.
    """
    expect(agent, Agent, "agent")
    if (origin := agent._origin) is None:
        return load_agent(agent.directory)
    if all(stamp.is_current() for stamp in origin.stamps):
        return agent
    return attrs.evolve(load_agent(origin.config, within=origin.within), directory=agent.directory)


def discover_agents(
    root: StrPath,
    *,
    on_error: Callable[[ConfigError], object] | None = None,
    within: StrPath | None = None,
) -> tuple[Agent, ...]:
    """Load every `*/config.yaml` under `root`, except templates and disabled agents.

    `on_error` is called with each broken agent's error, and the others still load.
    `within` sets the boundary, as in `load_personality`.

    Returns the agents, by folder name. Raises `ConfigError` if `root` cannot be read and, without
    `on_error`, with the errors of all the broken agents.
    """
    Opener(within).confine(root)
    configs, missed = list_fleet(root)
    log_warnings(missed)
    agents: list[Agent] = []
    findings: list[Diagnostic] = []
    for path, opener, context in inspect_fleet(configs, within):
        try:
            if isinstance(context, ConfigError):
                raise context
            if is_launched(context):
                agents.append(_assemble(context, path, opener))
        except ConfigError as error:
            if on_error is None:
                findings += error.diagnostics
            else:
                on_error(error)
    raise_errors(findings)
    return tuple(agents)
