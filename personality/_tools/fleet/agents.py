"""Loading agents from their folders, as `check` does too."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import attrs

from ..._core.disk.files import StrPath, prose
from ..._core.disk.personas import Opener, Stamp
from ..._core.errors import ConfigError, Diagnostic, expect, log_warnings, quoted, raise_errors
from ..._core.model.agent import AgentConfig
from ..._core.model.texts import display_name
from ..._core.model.variables import refuse_growth
from ..._core.render.prompt import build_system_prompt
from ..._core.translation import tr
from ..._core.yaml.source import Source
from ..check.context import FileContext, read_context
from ..check.rules import findings_to_log
from .folders import BASE_PROMPT, CONFIG, config_path, list_fleet, missed_base_prompts


class _Origin(NamedTuple):
    """What is needed to tell whether an agent has changed, and to load it again."""

    config: Path
    within: Path | None
    stamps: tuple[Stamp, ...]


@attrs.frozen(kw_only=True)
class Agent:
    """A loaded agent. `system_prompt` is `base_prompt`, filled, and then its personality block."""

    config: AgentConfig
    directory: Path
    system_prompt: str = attrs.field(repr=False)
    base_prompt: str = attrs.field(repr=False)
    _origin: _Origin = attrs.field(repr=False, eq=False)

    @property
    def sources(self) -> tuple[Path, ...]:
        """The files that it came from: its config, those that it extends, and its base prompt."""
        stamps = self._origin.stamps
        return tuple(dict.fromkeys(Path(s.real) for s in stamps if s.content is not None))


def read_base_prompt(directory: Path, opener: Opener) -> Source | None:
    path = directory / BASE_PROMPT
    opener.confine(path, [os.path.realpath(directory)])
    if not os.path.lexists(path):
        opener.note_absent(path)
        return None
    return Source(prose(opener.read(path, regular=True), str(path)), str(path))


def _base_prompt(
    context: FileContext, directory: Path, opener: Opener
) -> tuple[Source | None, list[Diagnostic]]:
    base, findings = None, []
    try:
        if base := read_base_prompt(directory, opener):
            refuse_growth([base.text], context.persona.variables)
        else:
            findings = list(missed_base_prompts(directory))
    except ConfigError as error:
        findings = [attrs.evolve(d, file=str(directory / BASE_PROMPT)) for d in error.diagnostics]
    return base, findings


def _is_launched(context: FileContext) -> bool:
    return context.config.agent.enabled and not context.config.agent.template


def inspect_agent(path: Path, opener: Opener, ids: dict[str, Path]) -> FileContext:
    """A config with its defaults and its base prompt. It raises only if nothing can be read.

    `ids` has those of the agents before it in its fleet, and gains this one's.
    """
    context = read_context(opener.parse(path, regular=path.name == CONFIG), agent=True)
    stated = context.config.agent
    agent_id = stated.id or os.path.basename(os.path.abspath(path.parent))
    name = stated.name or ("" if context.is_too_large else display_name(context.persona))
    identity = attrs.evolve(stated, id=agent_id, name=name or agent_id)
    base, findings = _base_prompt(context, path.parent, opener)
    if _is_launched(context) and (first := ids.setdefault(agent_id, path)) != path:
        message = tr(
            "the id {agent_id} is already used by {first}", agent_id=quoted(agent_id), first=first
        )
        place = context.top.nearest("agent", "id")
        findings.append(place.error("duplicate-id", message, tr("change one")))
    config, findings = attrs.evolve(context.config, agent=identity), [*context.findings, *findings]
    return attrs.evolve(context, config=config, base_prompt=base, findings=tuple(findings))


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
    return _assemble(inspect_agent(file, opener, {}), file, opener)


def reload_agent(agent: Agent) -> Agent:
    """Pick up any edit to an agent's files. It is cheap enough to call for every message.

    Returns the same object if no file has changed, and else a fresh load. Raises `ConfigError` if
    the files are now broken; the agent that was passed stays usable.
    """
    expect(agent, Agent, "agent")
    origin = agent._origin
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
    ids: dict[str, Path] = {}
    for path in configs:
        opener = Opener(within)
        try:
            if _is_launched(context := inspect_agent(path, opener, ids)):
                agents.append(_assemble(context, path, opener))
        except ConfigError as error:
            if on_error is None:
                findings += error.diagnostics
            else:
                on_error(error)
    raise_errors(findings)
    return tuple(agents)
