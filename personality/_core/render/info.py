"""The answer to `!info`. It reads only the fields named here, so no secret can reach it."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import NamedTuple

from ..bundled import words
from ..errors import expect, problem
from ..model.agent import AgentConfig, without_location
from ..model.languages import choose_locale
from ..model.limits import shows_markdown
from ..model.texts import display_name, placeholder_values
from ..model.variables import fill
from ..translation import tr
from .replies import as_text, one_line


class _Look(NamedTuple):
    title: str
    heading: str
    label: str
    escape: Callable[[object], str]


_MARKDOWN = _Look("## {}", "### {}", "- **{}**", as_text)
_PLAIN = _Look("{}", "{}", "{}", one_line)


def _duration(uptime: timedelta) -> str:
    expect(uptime, timedelta, "uptime")
    if uptime < timedelta():
        raise problem(
            "wrong-type", tr("`uptime` is negative"), tr("pass the time now minus the start")
        )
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
    """Describe an agent, for its `!info` command.

    The runtime passes what only it knows: `uptime`, `skill_count` (the skills that it loaded), and
    `tools` if its list differs from the config's. `locale` picks the wording.

    Returns Markdown, or plain text if the persona's channel shows none. Raises `ConfigError` for
    an unknown locale or an argument of the wrong type.
    """
    expect(config, AgentConfig, "config")
    agent, persona, style = config.agent, config.personality, config.personality.communication
    wording = words(choose_locale(persona, locale))
    say: dict[str, str] = wording["info"]

    def trait(name: str, value: str | None) -> str | None:
        return wording["info_values"][name][value] if value else None

    def switch(enabled: bool, **details: object) -> str:
        known = [f"{say[key]}: {value}" for key, value in details.items() if value is not None]
        if not enabled:
            return say["no"]
        return f"{say['yes']} ({'; '.join(known)})" if known else say["yes"]

    names = config.tools.enabled if tools is None else [tools] if isinstance(tools, str) else tools
    categories = ", ".join(config.skills.categories) or say["all"]
    identity: dict[str, object] = {
        "id": agent.id,
        "version": agent.version,
        "description": agent.description,
    }
    sections: dict[str, dict[str, object]] = {
        "personality": {
            "role": persona.role and fill(persona.role, placeholder_values(persona)),
            "tone": trait("tone", persona.tone),
            "formality": trait("formality", style.formality),
            "type": trait("personality", style.personality),
            "humor": trait("humor", style.humor),
        },
        "llm": {
            "provider": without_location(config.llm.provider),
            "model": without_location(config.llm.model),
        },
        "capabilities": {
            "tools": ", ".join(map(one_line, names)) or say["none"],
            "skills": switch(config.skills.enabled, categories=categories, count=skill_count),
            "private_knowledge": switch("knowledge" in config.tools.enabled),
            "shared_knowledge": switch(config.tools.shared_knowledge.enabled),
            "memory": switch(config.memory.enabled, window=config.memory.window_size),
            "schedules": len(config.schedules),
        },
        "status": {"uptime": say["unknown"] if uptime is None else _duration(uptime)},
    }
    look, colon = _MARKDOWN if shows_markdown(persona) else _PLAIN, wording["labels"]["colon"]

    def lines(items: dict[str, object]) -> str:
        shown = {
            key: say["unset"] if item is None else look.escape(item) for key, item in items.items()
        }
        return "\n".join(
            f"{look.label.format(say[key])}{colon} {text}" for key, text in shown.items()
        )

    title = agent.name or display_name(persona) or agent.id or say["agent"]
    blocks = [look.title.format(look.escape(title)), lines(identity)]
    for key, items in sections.items():
        blocks += [look.heading.format(say[key]), lines(items)]
    return "\n\n".join(blocks)
