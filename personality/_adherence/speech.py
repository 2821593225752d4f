"""Rules on a reply's language, and on how it addresses the user."""

from collections.abc import Iterator

from .._bundled import locales, words
from .._errors import quoted
from .._render import demands
from .._render.languages import base_language, is_auto, language_name, region, reply_languages
from .address import wrong_address as first_wrong_word
from .case import Breach, Case
from .language import is_in_other_language, language_of


def _allowed_languages(case: Case) -> list[str]:
    """Those that the prompt allows for this message; none if it leaves the choice open."""
    persona = case.persona
    named = list(dict.fromkeys(map(base_language, reply_languages(persona))))
    has_fallback = persona.language and not is_auto(persona.language)
    if has_fallback and len(named) == 1:
        return named
    # A message in a language with no marks, such as Galician, may pass for one of ours.
    asked_in = case.asked_in if set(named) <= set(locales()) else None
    if asked_in and (asked_in in named or (is_auto(persona.language) and not named)):
        return [asked_in]
    if not has_fallback:
        return []
    return named[:1] if asked_in else named


def wrong_language(case: Case) -> Iterator[Breach]:
    allowed = _allowed_languages(case)
    if allowed and is_in_other_language(case.reply.prose, allowed):
        names = " or ".join(language_name(code, "en") for code in allowed)
        # The reminder names the language that it finds in the path.
        path = ("language", allowed[0]) if len(allowed) == 1 else ("language",)
        yield Breach(f"the reply is not in {names}", path)


def _reply_language(case: Case, main: str | None) -> str | None:
    if found := language_of(case.reply.prose):
        return found
    allowed = _allowed_languages(case)
    likely = allowed[0] if len(allowed) == 1 else main
    # Too short to tell. Where English is allowed, only an accent rules it out.
    may_be_english = "en" in allowed and case.reply.prose.isascii()
    if likely is None or may_be_english or is_in_other_language(case.reply.prose, [likely]):
        return None
    return likely


def wrong_address(case: Case) -> Iterator[Breach]:
    stated, forms = case.persona.communication.address, demands.addresses(case.persona)
    if not forms and not stated:
        return
    tags = {base_language(tag): tag for tag in forms}
    language = _reply_language(case, next(iter(tags), None))
    if language in tags:
        tag, form = tags[language], forms[tags[language]]
    elif stated and not forms and language in locales() and stated in words(language)["pronouns"]:
        tag, form = language, stated
    else:
        return
    if span := first_wrong_word(case.reply.prose, language, form, region=region(tag)):
        word, pronoun = case.reply.text[slice(*span)], words(language)["pronouns"][form]
        path = ("communication", "address" if stated else "formality")
        yield Breach(f"{quoted(word)} does not address the user as {pronoun}", path, span[0])
