"""How a reply addresses the user: tú, usted, vos and the like."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from .._bundled import locales, words
from .._errors import quoted
from .._model.languages import (
    base_language,
    choose_locale,
    language_name,
    region,
    reply_languages,
)
from .._model.persona import Personality
from .._model.traits import Address
from .._translation import tr
from .rule import Checked, ReminderContext, Rule, Violation, check_wording
from .wrong_language import allowed_languages

if TYPE_CHECKING:
    from .context import ReplyContext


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


def _named_pronouns(forms: dict[str, Address], locale: str) -> str:
    """Such as `"usted" in Spanish, "vous" in French`."""
    named = []
    for tag, form in forms.items():
        language = base_language(tag)
        pronoun, name = words(language)["pronouns"][form], language_name(language, locale)
        named.append(words(locale)["address"]["pronoun_in"].format(pronoun=pronoun, language=name))
    return ", ".join(named)


def _worded(persona: Personality, locale: str, say: dict[str, Any]) -> Iterator[str]:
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


def _reply_language(context: ReplyContext, main: str | None) -> str | None:
    reply = context.reply
    if reply.language:
        return reply.language
    allowed = allowed_languages(context.conversation)
    likely = allowed[0] if len(allowed) == 1 else main
    # Too short to tell. Where English is allowed, only an accent rules it out.
    may_be_english = "en" in allowed and reply.prose.isascii()
    if likely is None or may_be_english or reply.is_in_other_language([likely]):
        return None
    return likely


class WrongAddress(Rule):
    id = "wrong-address"
    summary = (
        "A pronoun or verb addresses the user otherwise than `address`, or else `formality`, says."
    )
    is_manner = True
    applies_to_author = True

    def instructions(self, persona: Personality, locale: str) -> Iterator[str]:
        say, style = words(locale), persona.communication
        if style.formality and not style.address and "formality_with_pronoun" in say:
            yield say["formality_with_pronoun"][style.formality]
            return
        if style.formality:
            yield say["traits"]["formality"][style.formality]
        if style.address or say["pronouns"]:
            yield from _worded(persona, locale, say["address"])

    def clause(self, reminder: ReminderContext) -> str:
        return "".join(_worded(reminder.persona, reminder.locale, reminder.wording["address"]))

    def hints(
        self, reminder: ReminderContext, message: str, history: Sequence[str]
    ) -> Iterator[str]:
        # Models echo these words in nearly every reply, so only a retry shows them.
        say = reminder.wording["address"]
        for form, clause in say["own"].items():
            if reminder.broke(self) and clause == self.clause(reminder):
                yield say["hints"][form]

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        stated, forms = persona.communication.address, addresses(persona)
        for tag, form in forms.items():
            language = base_language(tag)
            text = check_wording(locale)[self.id].format(
                pronoun=words(language)["pronouns"][form], language=language_name(language, locale)
            )
            # Polite address under a familiar persona mostly reads as the third person.
            is_partial = not stated or form is not Address.POLITE
            yield Checked(
                text, (("communication", "address" if stated else "formality"),), is_partial
            )

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        stated, forms = context.persona.communication.address, addresses(context.persona)
        if not forms and not stated:
            return
        tags = {base_language(tag): tag for tag in forms}
        language = _reply_language(context, next(iter(tags), None))
        if language in tags:
            tag, form = tags[language], forms[tags[language]]
        elif (
            stated and not forms and language in locales() and stated in words(language)["pronouns"]
        ):
            tag, form = language, stated
        else:
            return
        if span := context.reply.wrong_address(language, form, region(tag)):
            word, pronoun = context.reply.text[slice(*span)], words(language)["pronouns"][form]
            path = ("communication", "address" if stated else "formality")
            yield Violation(
                tr(
                    "{word} does not address the user as {pronoun}",
                    word=quoted(word),
                    pronoun=pronoun,
                ),
                path,
                span[0],
            )


WRONG_ADDRESS = WrongAddress()
