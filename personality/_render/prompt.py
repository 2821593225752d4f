"""From a persona to its block of the system prompt. Pure: same value, same bytes."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from .._model.persona import Personality
from .fragments import render_bundled, render_sections
from .languages import choose_locale, language_name


def _trimmed(items: tuple[str, ...]) -> tuple[str, ...]:
    return items and tuple(map(str.strip, items))


def variables(persona: Personality, locale: str) -> dict[str, Any]:
    """What a fragment can use. The names are public; flat, because the sandbox taxes attributes."""
    style, behavior = persona.communication, persona.behavior
    values: dict[str, Any] = {
        "tone": persona.tone or "",
        "verbosity": persona.verbosity or "",
        "emoji_style": persona.emoji_style or "",
        "error_style": persona.error_style or "",
        "language": language_name(persona.language, locale) if persona.language else "",
        "languages_supported": [language_name(tag, locale) for tag in persona.languages_supported],
        "formality": style.formality or "",
        "humor": style.humor or "",
        "personality": style.personality or "",
        "response_style": style.response_style or "",
        "quirks": _trimmed(style.quirks),
        "avoid_topics": _trimmed(style.avoid_topics),
        "catchphrases": _trimmed(style.catchphrases),
        "proactive": behavior.proactive is True,
        "ask_confirmation": behavior.ask_confirmation is True,
        "show_reasoning": behavior.show_reasoning is True,
    }
    values["communication"] = any(values.values())
    values["backstory"] = (persona.backstory or "").strip()
    values["role"] = (persona.role or "").strip()
    values["expertise"] = _trimmed(persona.expertise)
    values["limitations"] = _trimmed(persona.limitations)
    values["custom_directives"] = _trimmed(persona.custom_directives)
    values["sample_exchanges"] = persona.sample_exchanges and [
        {"user": sample.user.strip(), "reply": sample.reply.strip()}
        for sample in persona.sample_exchanges
    ]
    return values


def build_sections(
    persona: Personality, locale: str | None, fragments: Mapping[str, str] | None
) -> dict[str, str]:
    locale = choose_locale(persona.language, locale)
    return render_sections(locale, variables(persona, locale), fragments or {})


@lru_cache(maxsize=256)
def _bundled_prompt(persona: Personality, locale: str | None) -> str:
    locale = choose_locale(persona.language, locale)
    values = variables(persona, locale)
    return render_bundled(locale, values) if any(values.values()) else ""


def build_personality_prompt(
    personality: Personality,
    *,
    locale: str | None = None,
    fragments: Mapping[str, str] | None = None,
) -> str:
    """Render a persona as a Markdown block; `""` when it states nothing for the model.

    `locale` picks the wording, which otherwise follows the persona's `language`. `fragments` maps
    section names to Jinja2 source that replaces the bundled wording of those sections.
    """
    if not fragments:
        return _bundled_prompt(personality, locale)
    return "\n\n".join(build_sections(personality, locale, fragments).values())


def build_system_prompt(
    base: str,
    personality: Personality,
    *,
    locale: str | None = None,
    fragments: Mapping[str, str] | None = None,
) -> str:
    """`base`, one blank line, then the persona's block. With an empty block, `base` unchanged."""
    block = build_personality_prompt(personality, locale=locale, fragments=fragments)
    if not block:
        return base
    return f"{base.rstrip()}\n\n{block}" if base.strip() else block
