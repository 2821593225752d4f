"""Language codes, their names, and which bundled wording serves them."""

import re

from ..bundled import locales, words
from ..errors import problem, quoted
from ..translation import tr
from .persona import Personality
from .spelling import LANGUAGE_CODE, codes_by_name, unaccented
from .texts import per_persona
from .variables import ByLanguage

DEFAULT_LOCALE = "es"
FALLBACK_LOCALE = "en"
AUTO = "auto"
_REGIONS = {"brasil": "br", "brazil": "br", "portugal": "pt"}


def _base(language: str, in_locales: tuple[str, ...]) -> str:
    typed = language.strip().lower()
    if code := LANGUAGE_CODE.fullmatch(typed):
        return code["base"]
    return codes_by_name(*in_locales).get(unaccented(typed.split("(")[0].strip()), typed)


def base_language(language: str) -> str:
    """`es` for `es`, `ES`, `es-MX`, `Spanish`, `espanol` and `Español (México)`."""
    return _base(language, locales())


def region(language: str) -> str | None:
    """`br` for `pt-BR` and `Português (Brasil)`."""
    if code := LANGUAGE_CODE.fullmatch(language.strip().lower()):
        return next((part for part in re.split("[-_]", code["tag"])[1:] if len(part) == 2), None)
    return _REGIONS.get(unaccented(language.partition("(")[2]).strip(" )"))


def is_known(language: str) -> bool:
    return base_language(language) in (*words(FALLBACK_LOCALE)["languages"], *locales())


def is_auto(language: str | None) -> bool:
    return language is not None and language.strip().lower() == AUTO


def language_name(language: str, locale: str) -> str:
    """How a prompt in `locale` refers to a language."""
    typed = language.strip()
    code = LANGUAGE_CODE.fullmatch(typed)
    # A name from any other locale stays as typed, so adding a locale changes no prompt in this one.
    base = code["base"].lower() if code else _base(typed, (DEFAULT_LOCALE, FALLBACK_LOCALE, locale))
    name: str | None = words(locale)["languages"].get(base)
    if name is None:
        return f"{words(locale)['other_language']} {typed}" if code else typed
    if code:
        return name if code["tag"] == code["base"] else f"{name} ({code['tag']})"
    place = typed.partition("(")[2].removesuffix(")")
    return f"{name} ({place})" if place else name


def language_names(persona: Personality, locale: str) -> tuple[str, list[str]]:
    """The names of the reply language, empty unless it is a fixed one, and of those supported."""
    language = None if is_auto(persona.language) else persona.language
    supported = [language_name(tag, locale) for tag in persona.languages_supported]
    return language_name(language, locale) if language else "", supported


def any_of(names: list[str], locale: str) -> str:
    """Language names as `a, b or c`. French repeats its `en`, and Spanish has `u` before an o."""
    say, (*others, last) = words(locale)["language"], names
    by_start = say.get("or_before", {}).items()
    word = next((word for start, word in by_start if unaccented(last).startswith(start)), say["or"])
    return f"{say.get('comma', ', ').join(others)} {word} {last}" if others else last


def reply_languages(persona: Personality) -> tuple[str, ...]:
    """The languages that a persona names, as typed, with its main one first."""
    tags = (persona.language, *persona.languages_supported)
    return tuple(dict.fromkeys(tag for tag in tags if tag and not is_auto(tag)))


def main_language(persona: Personality) -> str | None:
    return next(iter(reply_languages(persona)), None)


@per_persona
def own_language(persona: Personality) -> str | None:
    """The language of a persona's own text if that is clear, else one that it supports."""
    from .own_language import possible_languages  # Most personas state their language.

    possible = possible_languages(persona)
    if len(possible) == 1 and possible[0] in locales():
        return possible[0]
    supported = [base_language(tag) for tag in persona.languages_supported if not is_auto(tag)]
    return min(supported, key=lambda code: code not in possible, default=None)


def is_language_unknown(persona: Personality) -> bool:
    """Whether it neither states a language nor shows one, so that its prompt is in Spanish."""
    return persona.language is None and own_language(persona) is None


def choose_locale(persona: Personality, locale: str | None = None) -> str:
    if locale is not None:
        if not isinstance(locale, str) or (chosen := base_language(locale)) not in locales():
            message = tr("there is no wording for the locale {locale}", locale=quoted(locale))
            raise problem(
                "unknown-locale", message, tr("Choices: {choices}", choices=", ".join(locales()))
            )
        return chosen
    if persona.language is None:
        main = own_language(persona) or DEFAULT_LOCALE
    else:
        main = base_language(main_language(persona) or FALLBACK_LOCALE)
    return main if main in locales() else FALLBACK_LOCALE


def in_language(
    persona: Personality, value: str | ByLanguage | None, language: str | None
) -> str | None:
    """A text as it is. Of several: the one in `language`, the persona's own, or the first."""
    if not isinstance(value, ByLanguage):
        return value
    main = main_language(persona) or own_language(persona)
    for wanted in filter(None, (language, main)):
        tags = [tag for tag in value if base_language(tag) == base_language(wanted)]
        place = region(wanted) or region(main or "")
        if tags:  # The same region is best, and then none.
            return value[min(tags, key=lambda tag: (region(tag) != place, bool(region(tag))))]
    return next(iter(value.values()))
