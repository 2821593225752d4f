"""The prompt's own sentences: what each choice and limit tells the model."""

from collections.abc import Iterator
from typing import Any

from ..bundled import joined_by, locales, words
from ..model.languages import any_of, base_language, is_auto, language_name, language_names
from ..model.limits import (
    addresses,
    allowed_sites,
    allows_links_from_tools,
    emoji_style_of,
    has_ceiling,
    has_tact,
    is_plain,
    is_playful,
    max_words,
    needs_emoji,
    replacements,
    stated_max_emoji,
)
from ..model.persona import Personality
from ..model.traits import Address, Figure, Verbosity


def counted_wording(wording: dict[str, str], count: int) -> str:
    """The form for a count that reads differently, `0` or `1`, or else the form `n`."""
    return wording.get(str(count), wording["n"]).format(count=count)


def emoji_ceiling_wording(persona: Personality, say: dict[str, Any], most: int) -> str:
    return counted_wording(say["emoji_up_to" if needs_emoji(persona) else "max_emoji"], most)


def _named_pronouns(forms: dict[str, Address], locale: str) -> str:
    """Such as `"usted" in Spanish, "vous" in French`."""
    named = []
    for tag, form in forms.items():
        language = base_language(tag)
        pronoun, name = words(language)["pronouns"][form], language_name(language, locale)
        named.append(words(locale)["address"]["pronoun_in"].format(pronoun=pronoun, language=name))
    return ", ".join(named)


def address_wording(persona: Personality, locale: str, say: dict[str, Any]) -> Iterator[str]:
    """The form of address, in the prompt's or the reminder's wording."""
    stated, forms = persona.communication.address, addresses(persona)
    if stated and not forms:
        if stated in say["unnamed"]:
            yield say["unnamed"][stated]
            return
        forms = {code: stated for code in locales() if stated in words(code)["pronouns"]}
    if [*map(base_language, forms)] == [locale]:
        yield from (say["own"][form] for form in forms.values())
    elif forms:
        yield say["named"].format(pronouns=_named_pronouns(forms, locale))


def figures_wording(key: str, persona: Personality, locale: str) -> str:
    say = words(locale)["figures"]
    kinds = [say[kind] for kind in Figure if kind in persona.only_known]
    return str(say[key]).format(figures=joined_by(kinds, say["or"]))


def _address(persona: Personality, locale: str) -> Iterator[str]:
    say, style = words(locale), persona.communication
    if style.formality and not style.address and "formality_with_pronoun" in say:
        yield say["formality_with_pronoun"][style.formality]
        return
    if style.formality:
        yield say["traits"]["formality"][style.formality]
    if style.address or say["pronouns"]:
        yield from address_wording(persona, locale, say["address"])


def _length(persona: Personality, locale: str) -> Iterator[str]:
    say, verbosity = words(locale), persona.verbosity
    limits = {"words": max_words(persona), "characters": persona.communication.max_characters}
    if not has_ceiling(persona):
        if verbosity:
            yield say["traits"]["verbosity"][verbosity].format(**limits)
        return
    units = [unit for unit, limit in limits.items() if limit]
    if sentences := persona.communication.max_sentences:
        wording = say["ceiling_with_sentences"]
        amounts = [
            counted_wording(wording["sentences"], sentences),
            *(wording[unit] for unit in units),
        ]
        ceiling = wording["all"].format(limits=joined_by(amounts, wording["and"]).format(**limits))
        # The wording of `minimal` is a number of sentences too.
        verbosity = Verbosity.CONCISE if verbosity is Verbosity.MINIMAL else verbosity
    else:
        ceiling = say["ceiling"]["both" if len(units) > 1 else units[0]].format(**limits)
    yield f"{say['verbosity_under_a_ceiling'][verbosity]} {ceiling}" if verbosity else ceiling


def _questions(persona: Personality, locale: str) -> Iterator[str]:
    if (most := persona.communication.max_questions) is not None:
        yield counted_wording(words(locale)["max_questions"], most)


def _links(persona: Personality, locale: str) -> Iterator[str]:
    if not persona.communication.allowed_links:
        return
    say, allowed = words(locale)["links"], allowed_sites(persona)
    if allowed:
        yield say["only"].format(links=", ".join(allowed))
    if allows_links_from_tools(persona):
        yield words(locale)["tool_links"]["also" if allowed else "only"]
    elif not allowed:
        yield say["none"]


def _figures(persona: Personality, locale: str) -> Iterator[str]:
    if persona.only_known:
        yield figures_wording("prompt", persona, locale)
    if Figure.PRICES in persona.only_known:
        yield words(locale)["figures"]["working"]


def _layout(persona: Personality, locale: str) -> Iterator[str]:
    say, style = words(locale), persona.communication.response_style
    if is_plain(persona) and style in say["response_style_in_plain_text"]:
        yield say["response_style_in_plain_text"][style]
    elif style:
        yield say["traits"]["response_style"][style]


def _markup(persona: Personality, locale: str) -> Iterator[str]:
    if markup := persona.communication.markup:
        yield words(locale)["traits"]["markup"][markup]


def _emoji(persona: Personality, locale: str) -> Iterator[str]:
    if most := stated_max_emoji(persona):
        yield emoji_ceiling_wording(persona, words(locale), most)
    elif style := emoji_style_of(persona):
        yield words(locale)["traits"]["emoji_style"][style]


def _language(persona: Personality, locale: str) -> Iterator[str]:
    say = words(locale)["language"]
    language, supported = language_names(persona, locale)
    if supported and supported != [language]:
        sentence = say["listed_or_else" if language else "listed"]
        yield sentence.format(languages=any_of(supported, locale), language=language)
    elif language:
        yield say["only"].format(language=language)
    elif is_auto(persona.language):
        yield say["any"]


def _wording(persona: Personality, locale: str) -> Iterator[str]:
    """Only the words to use, because naming the others invites them."""
    wanted = (new for new in replacements(persona).values() if any(map(str.isalpha, new)))
    if named := dict.fromkeys(f'"{" ".join(new.split())}"' for new in wanted):
        yield words(locale)["say_instead"].format(words=", ".join(named))


def _trait(locale: str, name: str, value: str | None) -> Iterator[str]:
    if value:
        yield words(locale)["traits"][name][value]


def manner(persona: Personality, locale: str) -> list[str]:
    """How the bot carries itself."""
    style, switches = persona.communication, words(locale)["traits"]["behavior"]
    return [
        *_trait(locale, "gender", persona.gender),
        *_trait(locale, "tone", persona.tone),
        *_address(persona, locale),
        *_trait(locale, "personality", style.personality),
        *_trait(locale, "humor", style.humor),
        *_trait(locale, "error_style", persona.error_style),
        *(line for switch, line in switches.items() if getattr(persona.behavior, switch)),
        *([words(locale)["tact"]] if has_tact(persona) and is_playful(persona) else []),
    ]


def form(persona: Personality, locale: str) -> list[str]:
    """What a reply looks like. These come last, where a model heeds them most."""
    parts = (_wording, _questions, _links, _figures, _layout, _markup, _length, _emoji, _language)
    return [line for part in parts for line in part(persona, locale)]
