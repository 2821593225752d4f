"""What a persona's fields come to together. The prompt asks for it, and the guard checks it."""

from ..bundled import locales, words
from ..text.web_address import NO_LINKS, TOOL_LINKS
from .languages import base_language, choose_locale, is_auto, region, reply_languages
from .persona import Personality
from .texts import per_persona, placeholder_values
from .traits import Address, EmojiStyle, Humor, Markup, Verbosity
from .variables import fill

_WORDS_BY_VERBOSITY = {Verbosity.MINIMAL: 20, Verbosity.CONCISE: 80, Verbosity.DETAILED: 250}
WHATSAPP_CHARACTERS = 4096
_EMOJI_BY_STYLE = {EmojiStyle.NONE: 0, EmojiStyle.MINIMAL: 1, EmojiStyle.MODERATE: 2}


def has_ceiling(persona: Personality) -> bool:
    style = persona.communication
    return bool(style.max_words or style.max_characters or style.max_sentences)


def max_characters(persona: Personality) -> int | None:
    stated = persona.communication.max_characters
    if persona.communication.markup is Markup.WHATSAPP:
        return min(stated or WHATSAPP_CHARACTERS, WHATSAPP_CHARACTERS)
    return stated


def max_words(persona: Personality) -> int | None:
    """A stated ceiling, of any kind, replaces the number that goes with `verbosity`."""
    if has_ceiling(persona) or persona.verbosity is None:
        return persona.communication.max_words
    return _WORDS_BY_VERBOSITY.get(persona.verbosity)


def emoji_style_of(persona: Personality) -> EmojiStyle | None:
    is_spoken = persona.communication.markup is Markup.SPEECH
    return (
        EmojiStyle.NONE
        if is_spoken or persona.communication.max_emoji == 0
        else persona.emoji_style
    )


def stated_max_emoji(persona: Personality) -> int | None:
    """`max_emoji`, where it allows some and so needs wording of its own."""
    return (
        None
        if persona.communication.markup is Markup.SPEECH
        else persona.communication.max_emoji or None
    )


def max_emoji(persona: Personality) -> int | None:
    style = emoji_style_of(persona)
    return stated_max_emoji(persona) or (_EMOJI_BY_STYLE.get(style) if style else None)


def needs_emoji(persona: Personality) -> bool:
    return emoji_style_of(persona) in (EmojiStyle.MODERATE, EmojiStyle.HEAVY)


def replacements(persona: Personality) -> dict[str, str]:
    """`say_instead`, with its variables filled."""
    values, pairs = placeholder_values(persona), persona.communication.say_instead.items()
    return {fill(old, values): fill(new, values) for old, new in pairs}


def has_tact(persona: Personality) -> bool:
    return persona.behavior.tact is not False


def is_playful(persona: Personality) -> bool:
    style = persona.communication
    jokes = style.humor not in (None, Humor.NONE)
    return bool(jokes or style.quirks or style.catchphrases or needs_emoji(persona))


def is_plain(persona: Personality) -> bool:
    """Whether the channel shows no marks at all."""
    return persona.communication.markup in (Markup.PLAIN, Markup.SPEECH)


def shows_markdown(persona: Personality) -> bool:
    return persona.communication.markup in (None, Markup.MARKDOWN)


@per_persona
def _link_entries(persona: Personality) -> list[str]:
    values = placeholder_values(persona)
    return [" ".join(fill(entry, values).split()) for entry in persona.communication.allowed_links]


@per_persona
def allowed_sites(persona: Personality) -> list[str]:
    return [
        entry for entry in _link_entries(persona) if entry.lower() not in ("", NO_LINKS, TOOL_LINKS)
    ]


@per_persona
def allows_links_from_tools(persona: Personality) -> bool:
    return TOOL_LINKS in map(str.lower, _link_entries(persona))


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


def fixed_language(persona: Personality) -> str | None:
    """The tag of the one language that every reply is in, if there is just one."""
    tags = reply_languages(persona)
    is_fixed = persona.language and not is_auto(persona.language)
    return tags[0] if is_fixed and len(set(map(base_language, tags))) == 1 else None
