"""Agents' folders: loading them, as `check` does too, and making a new one from the template."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import attrs

from ..._core.bundled import bundled_text, words
from ..._core.disk.files import StrPath, expect_path, file_error, prose
from ..._core.disk.folders import BASE_PROMPT, CONFIG, config_path, list_fleet, missed_base_prompts
from ..._core.disk.personas import Opener, Stamp, open_persona
from ..._core.errors import (
    ConfigError,
    Diagnostic,
    expect,
    log_warnings,
    problem,
    quoted,
    raise_errors,
)
from ..._core.model.agent import AgentConfig, Identity
from ..._core.model.conversion import stated
from ..._core.model.fields import file_fields, plain_type
from ..._core.model.languages import DEFAULT_LOCALE, choose_locale, is_auto, own_language
from ..._core.model.overlay import overlay_all
from ..._core.model.persona import Communication, Personality
from ..._core.model.texts import display_name, placeholder_values
from ..._core.model.variables import fill, refuse_growth
from ..._core.read.keys import EXTENDS, UNSET
from ..._core.read.locks import is_locked
from ..._core.read.persona import read_persona
from ..._core.read.sources import parse_personality, read_lent_personality
from ..._core.render.prompt import build_system_prompt
from ..._core.translation import tr
from ..._core.yaml.editing.document import Document
from ..._core.yaml.parser import Parsed
from ..._core.yaml.source import Source
from ..check.context import FileContext, read_context
from ..check.rules import findings_to_log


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


def _template(name: str) -> str:
    return bundled_text("templates", "agent", *name.split("/"))


def _every_key(value: Any) -> dict[str, Any]:
    """All the fields, the unstated ones as blanks, so that each keeps its line and comment."""
    data: dict[str, Any] = {}
    for name, field in file_fields(value.__class__).items():
        if attrs.has(kind := plain_type(field.type)):
            data[name] = _every_key(getattr(value, name))
        elif (written := stated(getattr(value, name))) is not None:
            data[name] = written
        else:
            data[name] = "" if kind is str else None
    return data


def _essentials(persona: Personality) -> Personality:
    """A role and a language, where the persona lacks them."""
    language = persona.language or next(iter(persona.languages_supported), None)
    language = language or own_language(persona) or DEFAULT_LOCALE
    role = words(choose_locale(attrs.evolve(persona, language=language)))["default_role"]
    return Personality(
        role=None if persona.role else role, language=None if persona.language else language
    )


def _copy_of(persona: Personality, defaults: Personality) -> dict[str, Any]:
    """The persona as it is, with defaults only where the conventions want a key stated."""
    data = _every_key(attrs.evolve(persona, name=None))  # The name goes in `agent.name` alone.
    data |= stated(_essentials(persona))
    if not is_auto(data["language"]):
        data["languages_supported"] = data["languages_supported"] or [data["language"]]
    for key in ("formality", "personality"):
        data["communication"][key] = data["communication"][key] or getattr(
            defaults.communication, key
        )
    data["behavior"] = stated(defaults.behavior) | stated(persona.behavior)
    return data


def _link_to(inherited: Personality, defaults: Personality) -> dict[str, Any]:
    """Blanks, so that what a parent states now or later reaches the agent."""
    essentials = stated(_essentials(inherited)).items()
    data = _every_key(Personality()) | {
        k: v for k, v in essentials if not is_locked(inherited, (k,))
    }
    is_free = not is_locked(inherited, ("communication", "personality"))
    if is_free and inherited.communication == Communication():
        data["communication"]["personality"] = defaults.communication.personality
    return data


def _with_line(text: str, key: str) -> str:
    """The template with a key made real, under the comment that shows it."""
    end = text.index("\n", text.index(f"  # {key}: "))
    return f"{text[:end]}\n  {key}: []{text[end:]}"


def _agent_files(
    agent_id: str, name: str | None, persona: Personality | None, parents: list[str]
) -> dict[str, str]:
    """The text of each file. With `parents`, `persona` is what they give."""
    text = _template(CONFIG)
    defaults = attrs.evolve(parse_personality(text), name=None)  # The name is the template's own.
    own_name = persona.name if persona else None
    if persona is None:
        persona, section = defaults, Document.parse(text).get("personality")
    elif not parents:
        section = _copy_of(persona, defaults)
    else:
        section, text = _link_to(persona, defaults) | {EXTENDS: parents}, _with_line(text, EXTENDS)
        if name and own_name:
            section, text = section | {UNSET: ["name"]}, _with_line(text, UNSET)
    config = Document.parse(text, name=CONFIG).with_value("personality", section)
    persona = attrs.evolve(persona, **stated(_essentials(persona)))
    identity = config.get("agent") | {
        "id": agent_id,
        "name": name or ("" if parents and own_name else display_name(persona) or agent_id),
        "version": "0.1.0",
        "template": False,
        "description": fill(persona.role or "", placeholder_values(persona)).strip(),
        "tags": ["bot"],
    }
    locale = choose_locale(persona)
    return {
        CONFIG: config.with_value("agent", identity).text,
        BASE_PROMPT: _template(
            BASE_PROMPT if locale == DEFAULT_LOCALE else f"prompts/system.{locale}.md"
        ),
        "agent.py": _template("agent.py"),
    }


_ID = re.compile(r"[^\W_][\w-]{0,63}")


def _as_seen_from(folder: Path, reference: StrPath, parent: Parsed) -> str:
    """How a config in `folder` names a parent."""
    if parent.neighbour is None:  # A bundled persona.
        return str(reference)
    named = Path(str(parent.source.name))
    path = named.parent.resolve() / named.name
    with suppress(ValueError):  # On Windows, no relative path leads to another drive.
        path = Path(os.path.relpath(path, folder.resolve()))
    return path.as_posix()


def _refuse_unloadable(config: str, folder: Path, opener: Opener) -> None:
    """Read the config as if it were in place, so that a refusal leaves nothing on disk."""
    name = str(folder / CONFIG)
    reading = read_persona(opener.parsed(config.encode(), name, opener.confine(name)), agent=True)
    unwritten = partial(attrs.evolve, file=str(folder), line=None, column=None)
    raise_errors(unwritten(found) if found.file == name else found for found in reading.findings)


def create_agent(
    root: StrPath,
    agent_id: str,
    *,
    persona: Personality | StrPath | None = None,
    name: str | None = None,
    extends: StrPath | Iterable[StrPath] | None = None,
    within: StrPath | None = None,
) -> Agent:
    """Make the folder `root/agent_id` from the template, whole or not at all.

    The agent follows the bundled personas or files in `extends`. Or it gets a copy of `persona`,
    which is one of those or a `Personality`. `name` is the name that people see. `within` sets
    the boundary, as in `load_personality`; the agent will need the same one whenever it is loaded.

    Returns the loaded `Agent`. Raises `ConfigError` if the id is invalid or taken, a persona cannot
    be read or is out of the agent's reach, or the folder cannot be written.
    """
    expect_path(root, "root")
    expect(agent_id, str, "agent_id")
    if not _ID.fullmatch(agent_id):
        fix = tr("use up to 64 letters, digits, `-` and `_`, starting with a letter or digit")
        message = tr("{agent_id} cannot be an agent's id", agent_id=quoted(agent_id))
        raise problem("invalid-id", message, fix)
    target = Path(root, agent_id)
    if os.path.lexists(target):
        fix = tr("pick another id")
        raise problem("already-exists", tr("this already exists"), fix, file=str(target))
    references = [extends] if isinstance(extends, str | os.PathLike) else extends or []
    expect(references, Iterable, "extends")
    parents = [(reference, open_persona(reference, within=within)) for reference in references]
    if parents and persona is not None:
        raise problem("wrong-type", tr("an agent copies a persona or extends some, not both"))
    if parents:
        persona = overlay_all([read_lent_personality(parent) for _, parent in parents])
    elif persona is not None and not isinstance(persona, Personality):
        persona = read_lent_personality(open_persona(persona, within=within))
    links = [_as_seen_from(target, reference, parent) for reference, parent in parents]
    files = _agent_files(agent_id, Identity(name=name).name, persona, links)
    _refuse_unloadable(files[CONFIG], target, Opener(within))
    import tempfile  # Slow to import, and loading an agent needs none.

    try:
        os.makedirs(root, exist_ok=True)
        # Built out of discovery's sight, then moved into place in one step.
        with tempfile.TemporaryDirectory(dir=root, prefix=".new-") as scratch:
            builder = Path(scratch, agent_id)
            for relative, text in files.items():
                (builder / relative).parent.mkdir(parents=True, exist_ok=True)
                (builder / relative).write_bytes(text.encode())
            builder.rename(target)
    except (OSError, ValueError) as error:
        raise file_error(tr("cannot create the agent"), target, error) from error
    return load_agent(target, within=within)
