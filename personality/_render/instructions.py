"""Each trait as one concrete instruction, in a locale's words."""

from collections.abc import Iterator
from typing import Any

from .._bundled import locales, words
from .._model.persona import Personality
from .._model.traits import Address
from . import demands
from .languages import base_language, is_auto, language_name


def joined_by(items: list[str], word: str) -> str:
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def _trait(locale: str, name: str, value: str | None) -> Iterator[str]:
    if value:
        yield words(locale)["traits"][name][value]


def _named_pronouns(forms: dict[str, Address], locale: str) -> str:
    """Such as `"usted" in Spanish, "vous" in French`."""
    named = []
    for tag, form in forms.items():
        language = base_language(tag)
        pronoun, name = words(language)["pronouns"][form], language_name(language, locale)
        named.append(words(locale)["address"]["pronoun_in"].format(pronoun=pronoun, language=name))
    return ", ".join(named)


def address(persona: Personality, locale: str, say: dict[str, Any]) -> Iterator[str]:
    """The form of address, in the prompt's or the reminder's wording."""
    stated, forms = persona.communication.address, demands.addresses(persona)
    if stated and not forms:
        if stated in say["unnamed"]:
            yield say["unnamed"][stated]
            return
        forms = {code: stated for code in locales() if stated in words(code)["pronouns"]}
    if [*map(base_language, forms)] == [locale]:
        yield from (say["own"][form] for form in forms.values())
    elif forms:
        yield say["named"].format(pronouns=_named_pronouns(forms, locale))


def _register(persona: Personality, locale: str) -> Iterator[str]:
    say, style = words(locale), persona.communication
    if style.formality and not style.address and "formality_with_pronoun" in say:
        yield say["formality_with_pronoun"][style.formality]
        return
    yield from _trait(locale, "formality", style.formality)
    if style.address or say["pronouns"]:
        yield from address(persona, locale, say["address"])


def _layout(persona: Personality, locale: str) -> Iterator[str]:
    style, in_plain_text = persona.communication, words(locale)["response_style_in_plain_text"]
    if demands.is_plain(persona) and style.response_style in in_plain_text:
        yield in_plain_text[style.response_style]
    else:
        yield from _trait(locale, "response_style", style.response_style)
    yield from _trait(locale, "markup", style.markup)


def _length(persona: Personality, locale: str) -> Iterator[str]:
    say, verbosity = words(locale), persona.verbosity
    limits = {
        "words": demands.max_words(persona),
        "characters": persona.communication.max_characters,
    }
    if not demands.has_ceiling(persona):
        yield from (line.format(**limits) for line in _trait(locale, "verbosity", verbosity))
        return
    units = [unit for unit, limit in limits.items() if limit]
    ceiling = say["ceiling"]["both" if len(units) > 1 else units[0]].format(**limits)
    yield f"{say['verbosity_under_a_ceiling'][verbosity]} {ceiling}" if verbosity else ceiling


def language_names(persona: Personality, locale: str) -> tuple[str, list[str]]:
    """The names of the reply language, empty unless it is a fixed one, and of those supported."""
    language = None if is_auto(persona.language) else persona.language
    supported = [language_name(tag, locale) for tag in persona.languages_supported]
    return language_name(language, locale) if language else "", supported


def _language(persona: Personality, locale: str) -> Iterator[str]:
    say = words(locale)["language"]
    language, supported = language_names(persona, locale)
    if supported and supported != [language]:
        sentence = say["listed_or_else" if language else "listed"]
        yield sentence.format(languages=joined_by(supported, say["or"]), language=language)
    elif language:
        yield say["only"].format(language=language)
    elif is_auto(persona.language):
        yield say["any"]


def manner(persona: Personality, locale: str) -> list[str]:
    """How the bot carries itself."""
    style, switches = persona.communication, words(locale)["traits"]["behavior"]
    return [
        *_trait(locale, "tone", persona.tone),
        *_register(persona, locale),
        *_trait(locale, "personality", style.personality),
        *_trait(locale, "humor", style.humor),
        *_trait(locale, "error_style", persona.error_style),
        *(line for switch, line in switches.items() if getattr(persona.behavior, switch)),
    ]


def form(persona: Personality, locale: str) -> list[str]:
    """What a reply looks like. These come last, where a model heeds them most."""
    return [
        *_layout(persona, locale),
        *_length(persona, locale),
        *_trait(locale, "emoji_style", persona.emoji_style),
        *_language(persona, locale),
    ]
