"""What a persona demands of a reply. The prompt, the reminder and the check all read it here."""

from .._bundled import locales, words
from .._model.persona import Personality
from .._model.traits import Address, EmojiStyle, Markup, ResponseStyle, Verbosity
from .languages import base_language, choose_locale, region, reply_languages

PROSE_STYLES = (ResponseStyle.CONVERSATIONAL, ResponseStyle.NARRATIVE)
_WORDS = {Verbosity.MINIMAL: 20, Verbosity.CONCISE: 80, Verbosity.DETAILED: 250}
_MOST_EMOJI = {EmojiStyle.NONE: 0, EmojiStyle.MINIMAL: 1, EmojiStyle.MODERATE: 2}


def has_ceiling(persona: Personality) -> bool:
    return bool(persona.communication.max_words or persona.communication.max_characters)


def max_words(persona: Personality) -> int | None:
    """A stated ceiling, of either kind, replaces the number that goes with `verbosity`."""
    if has_ceiling(persona) or persona.verbosity is None:
        return persona.communication.max_words
    return _WORDS.get(persona.verbosity)


def max_emoji(persona: Personality) -> int | None:
    return _MOST_EMOJI.get(persona.emoji_style) if persona.emoji_style else None


def needs_emoji(persona: Personality) -> bool:
    return persona.emoji_style in (EmojiStyle.MODERATE, EmojiStyle.HEAVY)


def is_plain(persona: Personality) -> bool:
    return persona.communication.markup is Markup.PLAIN


def addresses(persona: Personality) -> dict[str, Address]:
    """The form of address in each reply language that has pronouns to choose from, by its tag."""
    stated, formality = persona.communication.address, persona.communication.formality
    frame = choose_locale(persona)
    tags = reply_languages(persona) if persona.language else (frame, *reply_languages(persona))
    by_language = {base_language(tag): tag for tag in reversed(tags)}
    forms = {}
    for language in dict.fromkeys(map(base_language, tags)):
        if language not in locales() or not (pronouns := words(language)["pronouns"]):
            continue
        tag = by_language[language]
        if stated:  # `vos` and `voce` are each one language's way of being familiar.
            forms[tag] = stated if stated in pronouns else Address.FAMILIAR
        elif formality and language == frame:
            regions = words(language)["address_by_formality"]
            forms[tag] = Address(regions.get(region(tag), regions["default"])[formality])
    return forms
