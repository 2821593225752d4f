"""From a persona to its block of the system prompt. Pure: same value, same bytes."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from .._bundled import words
from .._errors import expect
from .._model.languages import choose_locale, language_names
from .._model.persona import Personality
from .._model.texts import display_name, per_persona, placeholder_values
from .._model.variables import fill
from .._rules.in_prompt import IN_PROMPT_ORDER
from .._rules.markup import shows_markdown
from .fragments import SECTIONS, render, vet


def _trait(locale: str, name: str, value: str | None) -> Iterator[str]:
    if value:
        yield words(locale)["traits"][name][value]


def _of_rules(persona: Personality, locale: str, *, is_manner: bool) -> list[str]:
    rules = (rule for rule in IN_PROMPT_ORDER if rule.is_manner == is_manner)
    return [line for rule in rules for line in rule.instructions(persona, locale)]


def manner(persona: Personality, locale: str) -> list[str]:
    """How the bot carries itself."""
    style, switches = persona.communication, words(locale)["traits"]["behavior"]
    return [
        *_trait(locale, "gender", persona.gender),
        *_trait(locale, "tone", persona.tone),
        *_of_rules(persona, locale, is_manner=True),
        *_trait(locale, "personality", style.personality),
        *_trait(locale, "humor", style.humor),
        *_trait(locale, "error_style", persona.error_style),
        *(line for switch, line in switches.items() if getattr(persona.behavior, switch)),
    ]


def form(persona: Personality, locale: str) -> list[str]:
    """What a reply looks like. These come last, where a model heeds them most."""
    return _of_rules(persona, locale, is_manner=False)


def variables(persona: Personality, locale: str) -> dict[str, Any]:
    """What a fragment can use. The names are public."""
    style, behavior = persona.communication, persona.behavior
    placeholders = placeholder_values(persona)

    def text(value: str | None) -> str:
        return fill(value or "", placeholders).strip()

    def texts(items: Iterable[str]) -> tuple[str, ...]:
        return tuple(filter(None, map(text, items)))

    language, languages_supported = language_names(persona, locale)
    communication = {
        "tone": persona.tone or "",
        "verbosity": persona.verbosity or "",
        "emoji_style": persona.emoji_style or "",
        "error_style": persona.error_style or "",
        "language": language,
        "languages_supported": languages_supported,
        "gender": persona.gender or "",
        "traits": texts(style.traits),
        "formality": style.formality or "",
        "address": style.address or "",
        "humor": style.humor or "",
        "personality": style.personality or "",
        "response_style": style.response_style or "",
        "markup": style.markup or "",
        "max_words": style.max_words or 0,
        "max_characters": style.max_characters or 0,
        "quirks": texts(style.quirks),
        "avoid_topics": texts(style.avoid_topics),
        "avoid_phrases": texts(style.avoid_phrases),
        "catchphrases": texts(style.catchphrases),
        "proactive": behavior.proactive is True,
        "ask_confirmation": behavior.ask_confirmation is True,
        "show_reasoning": behavior.show_reasoning is True,
        "manner": manner(persona, locale),
        "form": form(persona, locale),
    }
    return communication | {
        "communication": any(communication.values()),
        "name": display_name(persona),
        "backstory": text(persona.backstory),
        "role": text(persona.role),
        "goal": text(persona.goal),
        "audience": text(persona.audience),
        "expertise": texts(persona.expertise),
        "knowledge": texts(persona.knowledge),
        "limitations": texts(persona.limitations),
        "custom_directives": texts(persona.custom_directives),
        "policies": texts(policy.directive for policy in persona.policies),
        "sample_exchanges": [
            {"user": text(sample.user), "reply": text(sample.reply)}
            for sample in persona.sample_exchanges
        ],
        "labels": words(locale)["labels"],
        "dash": "- " if shows_markdown(persona) else "",
    }


def build_sections(
    persona: Personality, locale: str | None, fragments: Mapping[str, str] | None
) -> dict[str, str]:
    """The text of each section that has something to say."""
    values, fragments = variables(persona, choose_locale(persona, locale)), fragments or {}
    vet(fragments, SECTIONS, values)
    heading, *others = SECTIONS
    stated = [name for name in others if values[name]]
    names = [heading, *stated] if stated else []
    return {name: text for name in names if (text := render(name, values, fragments))}


def _prompt(
    persona: Personality, locale: str | None, fragments: Mapping[str, str] | None = None
) -> str:
    return "\n\n".join(build_sections(persona, locale, fragments).values())


_bundled_prompt = per_persona(_prompt)


def build_personality_prompt(
    personality: Personality,
    *,
    locale: str | None = None,
    fragments: Mapping[str, str] | None = None,
) -> str:
    """Render a persona as a block of the system prompt.

    `locale` picks the wording, which otherwise follows the persona's `language`. `fragments` maps
    section names to Jinja2 source that replaces the bundled wording of those sections.

    Returns the block, or `""` when the persona states nothing for the model. Raises `ConfigError`
    for an unknown locale or a broken fragment.
    """
    expect(personality, Personality, "personality")
    if fragments:
        return _prompt(personality, locale, fragments)
    return _bundled_prompt(personality, locale)


def build_system_prompt(
    base: str,
    personality: Personality,
    *,
    locale: str | None = None,
    fragments: Mapping[str, str] | None = None,
) -> str:
    """Join your own `base` prompt and a persona's block.

    `locale` and `fragments` are as in `build_personality_prompt`.

    Returns `base` with the persona's variables filled, one blank line, then the block. Raises
    `ConfigError` for an unknown locale or a broken fragment.
    """
    expect(base, str, "base")
    block = build_personality_prompt(personality, locale=locale, fragments=fragments)
    base = fill(base, personality.variables)
    if not block:
        return base
    return f"{base.rstrip()}\n\n{block}" if base.strip() else block
