"""Making a new agent's folder from the template."""

import os
import re
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import attrs

from ..._core.bundled import bundled_text, words
from ..._core.disk.files import StrPath, expect_path, file_error
from ..._core.disk.personas import Opener
from ..._core.errors import expect, problem, quoted, raise_errors
from ..._core.model.agent import Identity
from ..._core.model.conversion import stated
from ..._core.model.fields import file_fields, plain_type
from ..._core.model.languages import DEFAULT_LOCALE, choose_locale, is_auto, own_language
from ..._core.model.overlay import overlay_all
from ..._core.model.persona import Communication, Personality
from ..._core.model.texts import display_name, placeholder_values
from ..._core.model.variables import fill
from ..._core.read.keys import EXTENDS, UNSET
from ..._core.read.locks import is_locked
from ..._core.read.persona import read_persona
from ..._core.read.sources import parse_personality, read_lent_personality
from ..._core.translation import tr
from ..._core.yaml.editing.document import Document
from ..._core.yaml.parser import Parsed
from .agents import Agent, load_agent
from .folders import BASE_PROMPT, CONFIG, open_persona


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


def _role_and_language(persona: Personality) -> Personality:
    """Those of the two that the persona lacks."""
    language = persona.language or next(iter(persona.languages_supported), None)
    language = language or own_language(persona) or DEFAULT_LOCALE
    role = words(choose_locale(attrs.evolve(persona, language=language)))["default_role"]
    return Personality(
        role=None if persona.role else role, language=None if persona.language else language
    )


def _copy_of(persona: Personality, defaults: Personality) -> dict[str, Any]:
    """The persona as it is, with defaults only where the conventions want a key stated."""
    data = _every_key(attrs.evolve(persona, name=None))  # The name goes in `agent.name` alone.
    data |= stated(_role_and_language(persona))
    if not is_auto(data["language"]):
        data["languages_supported"] = data["languages_supported"] or [data["language"]]
    style = data["communication"]
    for key in ("formality", "personality"):
        style[key] = style[key] or getattr(defaults.communication, key)
    data["behavior"] = stated(defaults.behavior) | stated(persona.behavior)
    return data


def _extending(inherited: Personality, defaults: Personality) -> dict[str, Any]:
    """Blanks, so that what a parent states now or later reaches the agent."""
    data = _every_key(Personality())
    for key, value in stated(_role_and_language(inherited)).items():
        if not is_locked(inherited, (key,)):
            data[key] = value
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
        section = _extending(persona, defaults) | {EXTENDS: parents}
        text = _with_line(text, EXTENDS)
        if name and own_name:
            section, text = section | {UNSET: ["name"]}, _with_line(text, UNSET)
    config = Document.parse(text, name=CONFIG).with_value("personality", section)
    persona = attrs.evolve(persona, **stated(_role_and_language(persona)))
    identity = config.get("agent") | {
        "id": agent_id,
        "name": name or ("" if parents and own_name else display_name(persona) or agent_id),
        "version": "0.1.0",
        "template": False,
        "description": fill(persona.role or "", placeholder_values(persona)).strip(),
        "tags": ["bot"],
    }
    locale = choose_locale(persona)
    prompt = BASE_PROMPT if locale == DEFAULT_LOCALE else f"prompts/system.{locale}.md"
    return {
        CONFIG: config.with_value("agent", identity).text,
        BASE_PROMPT: _template(prompt),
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
    try:
        os.makedirs(root, exist_ok=True)
        # Built out of discovery's sight, then moved into place in one step.
        with tempfile.TemporaryDirectory(dir=root, prefix=".new-") as scratch:
            staged = Path(scratch, agent_id)
            for relative, text in files.items():
                (staged / relative).parent.mkdir(parents=True, exist_ok=True)
                (staged / relative).write_bytes(text.encode())
            staged.rename(target)
    except (OSError, ValueError) as error:
        raise file_error(tr("cannot create the agent"), target, error) from error
    return load_agent(target, within=within)
