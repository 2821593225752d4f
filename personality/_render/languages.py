"""Language codes, their names, and which bundled wording serves them."""

import re
import unicodedata
from functools import lru_cache

from .._bundled import locales, words
from .._errors import problem, quoted

DEFAULT_LOCALE = "es"
FALLBACK_LOCALE = "en"
_CODE = r"([a-zA-Z]{2,3})([-_][a-zA-Z0-9]{2,8})*"


def _unaccented(text: str) -> str:
    return unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore").decode()


@lru_cache(maxsize=256)
def base_language(language: str) -> str:
    """`es` for `es`, `ES`, `es-MX`, `Spanish`, `espanol` and `Español (México)`."""
    typed = language.strip().lower()
    if code := re.fullmatch(_CODE, typed):
        return code[1]
    name = _unaccented(typed.split("(")[0].strip())
    known = [item for locale in locales() for item in words(locale)["languages"].items()]
    known.append(("es", "castellano"))
    return next((code for code, other in known if name and _unaccented(other) == name), typed)


def is_known(language: str) -> bool:
    return base_language(language) in (*words(FALLBACK_LOCALE)["languages"], *locales())


@lru_cache(maxsize=256)
def language_name(language: str, locale: str) -> str:
    """How a prompt in `locale` refers to a language."""
    typed = language.strip()
    code = re.fullmatch(_CODE, typed)
    name: str | None = words(locale)["languages"].get(base_language(typed))
    if name is None:
        return f"{words(locale)['other_language']} {typed}" if code else typed
    region = typed if code and code[2] else typed.partition("(")[2].removesuffix(")")
    return f"{name} ({region})" if region else name


@lru_cache(maxsize=256)
def choose_locale(language: str | None, locale: str | None = None) -> str:
    if locale is not None:
        if (chosen := base_language(locale)) not in locales():
            message = f"there is no wording for the locale {quoted(locale)}"
            raise problem("unknown-locale", message, f"Choices: {', '.join(locales())}")
        return chosen
    if language is None:
        return DEFAULT_LOCALE
    return chosen if (chosen := base_language(language)) in locales() else FALLBACK_LOCALE
