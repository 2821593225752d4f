"""The answer to `!info`. It reads only the fields named here, so no secret can reach it."""

import re
from collections.abc import Iterable
from datetime import timedelta

from .._bundled import words
from .._errors import problem, visible
from .._model.agent import AgentConfig, without_location
from .languages import choose_locale

# Markdown's inline syntax, and what chat clients turn into a link or a mention by themselves.
_MARKUP = re.compile(r"[\\`*\[\]~|@]|(?<![^\W_])[_#]|_(?![^\W_])|:(?=/)|(?<=www)\.", re.I)


def as_text(value: object) -> str:
    """Markdown that shows a value as it was typed, on one line."""
    escaped = _MARKUP.sub(r"\\\g<0>", visible(" ".join(str(value).split())))
    escaped = re.sub(r"&(?=\\?#?\w+;)", "&amp;", escaped)
    return escaped.replace("<", "&lt;").replace(">", "&gt;")


def _duration(uptime: timedelta) -> str:
    if uptime < timedelta():
        raise problem("wrong-type", "`uptime` is negative", "pass the time now minus the start")
    minutes, seconds = divmod(uptime.seconds, 60)
    parts = zip((uptime.days, *divmod(minutes, 60), seconds), "dhms", strict=True)
    return " ".join(f"{count}{unit}" for count, unit in parts if count) or "0s"


def build_info(
    config: AgentConfig,
    *,
    uptime: timedelta | None = None,
    tools: Iterable[str] | None = None,
    skill_count: int | None = None,
    locale: str | None = None,
) -> str:
    """An agent's description as Markdown.

    The runtime passes what only it knows: `uptime`, how many skills it loaded, and `tools` if its
    list differs from the config's.
    """
    agent, persona, style = config.agent, config.personality, config.personality.communication
    say: dict[str, str] = words(choose_locale(persona.language, locale))["info"]

    def switch(enabled: bool, **details: object) -> str:
        known = [f"{say[key]}: {value}" for key, value in details.items() if value is not None]
        if not enabled:
            return say["no"]
        return f"{say['yes']} ({'; '.join(known)})" if known else say["yes"]

    names = config.tools.enabled if tools is None else [tools] if isinstance(tools, str) else tools
    categories = ", ".join(config.skills.categories) or say["all"]
    sections: dict[str, dict[str, object]] = {
        f"## {as_text(agent.name or agent.id or say['agent'])}": {
            "id": agent.id,
            "version": agent.version,
            "description": agent.description,
        },
        f"### {say['personality']}": {
            "role": persona.role,
            "tone": persona.tone,
            "formality": style.formality,
            "type": style.personality,
            "humor": style.humor,
        },
        f"### {say['llm']}": {
            "provider": without_location(config.llm.provider),
            "model": without_location(config.llm.model),
        },
        f"### {say['capabilities']}": {
            "tools": ", ".join(names) or say["none"],
            "skills": switch(config.skills.enabled, categories=categories, count=skill_count),
            "private_knowledge": switch("knowledge" in config.tools.enabled),
            "shared_knowledge": switch(config.tools.shared_knowledge.enabled),
            "memory": switch(config.memory.enabled, window=config.memory.window_size),
            "schedules": len(config.schedules),
        },
        f"### {say['status']}": {"uptime": say["unknown"] if uptime is None else _duration(uptime)},
    }
    blocks = []
    for heading, items in sections.items():
        shown = {
            key: say["unset"] if item is None else as_text(item) for key, item in items.items()
        }
        blocks += [heading, "\n".join(f"- **{say[key]}**: {item}" for key, item in shown.items())]
    return "\n\n".join(blocks)
