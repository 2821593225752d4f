"""A new agent from the bundled template."""

import os
import re
import tempfile
from pathlib import Path
from typing import Any

import attrs

from .._bundled import bundled_text, words
from .._errors import problem, quoted
from .._model.agent import Identity
from .._model.conversion import stated
from .._model.fields import file_fields, plain_type
from .._model.persona import Personality
from .._read.sources import parse_personality, read_personality
from .._render.languages import DEFAULT_LOCALE, choose_locale
from .._yaml.editing.document import Document
from .agents import Agent, load_agent
from .files import StrPath, file_error
from .folders import BASE_PROMPT, CONFIG
from .personas import open_persona

_ID = re.compile(r"[^\W_][\w-]{0,63}")


def _template(name: str) -> str:
    return bundled_text("templates", "agent", *name.split("/"))


def _chosen(persona: Personality | StrPath) -> Personality:
    if isinstance(persona, Personality):
        return persona
    return read_personality(open_persona(persona))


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


def _persona_section(persona: Personality, defaults: Personality) -> dict[str, Any]:
    """The persona as it is, with defaults only where the conventions want a key stated."""
    data = _every_key(attrs.evolve(persona, name=None))  # It goes in `agent.name` alone.
    data["role"] = persona.role or words(choose_locale(persona))["default_role"]
    data["language"] = persona.language or next(iter(persona.languages_supported), DEFAULT_LOCALE)
    data["languages_supported"] = data["languages_supported"] or [data["language"]]
    for key in ("formality", "personality"):
        data["communication"][key] = data["communication"][key] or getattr(
            defaults.communication, key
        )
    data["behavior"] = stated(defaults.behavior) | stated(persona.behavior)
    return data


def _files(agent_id: str, name: str, persona: Personality | None) -> dict[str, str]:
    config = Document.parse(_template(CONFIG), name=CONFIG)
    if persona is not None:
        section = _persona_section(persona, parse_personality(config.text))
        config = config.with_value("personality", section)
    identity = config.get("agent") | {
        "id": agent_id,
        "name": name,
        "version": "0.1.0",
        "template": False,
        "description": config.get("personality.role").strip(),
        "tags": ["bot"],
    }
    locale = choose_locale(parse_personality(config.text))
    return {
        CONFIG: config.with_value("agent", identity).text,
        BASE_PROMPT: _template(
            BASE_PROMPT if locale == DEFAULT_LOCALE else f"prompts/system.{locale}.md"
        ),
        "agent.py": _template("agent.py"),
    }


def create_agent(
    root: StrPath,
    agent_id: str,
    *,
    persona: Personality | StrPath | None = None,
    name: str | None = None,
) -> Agent:
    """Make the folder `root/agent_id` from the template, whole or not at all, and load it.

    `persona` is a `Personality`, a bundled persona's name or a persona file's path.
    """
    if not _ID.fullmatch(agent_id):
        fix = "use up to 64 letters, digits, `-` and `_`, starting with a letter or digit"
        raise problem("invalid-id", f"{quoted(agent_id)} cannot be an agent's id", fix)
    target = Path(root, agent_id)
    if os.path.lexists(target):
        raise problem("already-exists", "this already exists", "pick another id", file=str(target))
    chosen = None if persona is None else _chosen(persona)
    name = Identity(name=name).name or (chosen and chosen.name) or agent_id
    files = _files(agent_id, name, chosen)
    try:
        os.makedirs(root, exist_ok=True)
        # Built out of discovery's sight, then moved into place in one step.
        with tempfile.TemporaryDirectory(dir=root, prefix=".new-") as scratch:
            draft = Path(scratch, agent_id)
            for relative, text in files.items():
                (draft / relative).parent.mkdir(parents=True, exist_ok=True)
                (draft / relative).write_bytes(text.encode())
            draft.rename(target)
    except (OSError, ValueError) as error:
        raise file_error("create the agent", target, error) from error
    return load_agent(target)
