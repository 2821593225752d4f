"""From a persona to its block of the system prompt. Pure: same value, same bytes."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any

import attrs

from ..bundled import words
from ..errors import expect
from ..model.conversion import at_least_one
from ..model.fields import model_fields, plain_type
from ..model.languages import choose_locale, is_language_unknown, language_names
from ..model.limits import has_tact, shows_markdown
from ..model.persona import Exchange, Personality, Policy
from ..model.texts import display_name, per_persona, placeholder_values
from ..model.variables import fill
from .fragments import SECTIONS, render, vet
from .instructions import form, manner


def _as_variable(value: Any, placeholders: Mapping[str, str]) -> Any:
    """A field's value as a fragment gets it: text is filled, and a policy is its directive."""
    if isinstance(value, tuple):
        return tuple(filter(None, (_as_variable(item, placeholders) for item in value)))
    if isinstance(value, Exchange):
        sides = attrs.asdict(value).items()
        return {side: _as_variable(text or "", placeholders) for side, text in sides}
    if isinstance(value, Policy):
        value = value.directive
    return fill(value, placeholders).strip() if type(value) is str else value


def _unstated(field: "attrs.Attribute[Any]") -> object:
    """What a fragment gets for a field that is left out. It is 0 only where 0 cannot be stated."""
    if field.validator is at_least_one:
        return 0
    return False if plain_type(field.type) is bool else ""


_FIELDS = [
    (path[-1], attrgetter(".".join(path)), _unstated(field))
    for path, field in model_fields(Personality).items()
]
# What the section on communication shows. Rules and traits have their sentences in the first two.
_COMMUNICATION = (
    "manner",
    "form",
    "traits",
    "quirks",
    "avoid_topics",
    "avoid_phrases",
    "catchphrases",
)


def variables(persona: Personality, locale: str) -> dict[str, Any]:
    """What a fragment can use: each field by its name, and a few more. The names are public."""
    placeholders = placeholder_values(persona)
    values: dict[str, Any] = {
        name: unstated if (value := read(persona)) is None else _as_variable(value, placeholders)
        for name, read, unstated in _FIELDS
    }
    values["language"], values["languages_supported"] = language_names(persona, locale)
    values |= {
        "name": display_name(persona),
        "tact": has_tact(persona),
        "manner": manner(persona, locale),
        "form": form(persona, locale),
        "labels": words(locale)["labels"],
        "dash": "- " if shows_markdown(persona) else "",
    }
    if any(map(values.get, (*_COMMUNICATION, *SECTIONS))) and is_language_unknown(persona):
        values["form"].append(words(locale)["language"]["any"])
    return values | {"communication": any(map(values.get, _COMMUNICATION))}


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

    `locale` picks the wording, which otherwise follows the persona's `language`, or else the
    language of its text. `fragments` maps section names to Jinja2 source that replaces the bundled
    wording of those sections.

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
