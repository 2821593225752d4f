"""The language of a reply."""

from collections.abc import Iterator
from itertools import islice

from ..._core.bundled import locales
from ..._core.errors import quoted
from ..._core.model.languages import (
    any_of,
    base_language,
    is_auto,
    is_known,
    language_name,
    reply_languages,
)
from ..._core.model.limits import fixed_language
from ..._core.model.persona import Personality
from ..._core.model.texts import texts
from ..._core.model.traits import RuleId
from ..._core.text.language import letters_of
from ..._core.translation import message_language, tr
from ..reply.foreign_parts import foreign_parts
from ..reply.other_language import is_in_other_language
from ..reply.spans import Span
from .context import Conversation, ReplyContext
from .rule import Checked, ReminderContext, Rule, Violation, check_wording

_MOST_PARTS = 20
_LONGEST_NAME = 6  # Words. A language that we do not know is named as typed, perhaps in a sentence.


def allowed_languages(conversation: Conversation) -> list[str]:
    """Those that the prompt allows for this message; none if it leaves the choice open."""
    persona = conversation.persona
    named = list(dict.fromkeys(map(base_language, reply_languages(persona))))
    if fixed_language(persona):
        return named
    # A message in a language with no lexicon, such as Galician, may pass for one of ours.
    asked_in = conversation.asked_in if set(named) <= set(locales()) else ()
    follows_any = is_auto(persona.language) and not named
    allowed = [code for code in asked_in if follows_any or code in named]
    if not allowed and (not persona.language or is_auto(persona.language)):
        return []
    allowed = allowed or (named[:1] if asked_in else named)
    asked_for = (code for code in conversation.asked_for if follows_any or code in named)
    return list(dict.fromkeys([*allowed, *asked_for]))


def _foreign_part(context: ReplyContext, allowed: list[str]) -> Span | None:
    """A stray word or sentence that is not the user's, the persona's, or a translation."""
    persona = context.persona
    # A bot of several languages may add a line in another of them.
    languages = list(dict.fromkeys([*allowed, *map(base_language, reply_languages(persona))]))
    parts = list(islice(foreign_parts(context.reply, languages), _MOST_PARTS))
    if not parts or context.mentions("language_words"):
        return None
    own = [*(text for _, text in texts(persona)), *persona.variables.values()]
    known = " ".join([context.message, *own]).lower()
    written = ((span, context.reply.text[slice(*span)].lower().rstrip(".!?:")) for span in parts)
    return next((span for span, text in written if text not in known), None)


def _named(codes: list[str]) -> str:
    return f" {tr('or')} ".join(language_name(code, message_language()) for code in codes)


class WrongLanguage(Rule):
    id = RuleId.WRONG_LANGUAGE
    summary = (
        "It is clearly in another language or script than the prompt asks for; or one word is in "
        "another script, or one sentence in another language, and is not a name, a quotation or "
        "something that the user asked about."
    )
    applies_to_author = True

    def clause(self, reminder: ReminderContext) -> str:
        persona, say = reminder.persona, reminder.wording
        if not (tag := next(iter(reminder.broken.get(self.id, ())), fixed_language(persona))):
            # With no language stated, a Spanish reminder would draw a Spanish answer.
            is_open = persona.language or persona.languages_supported or reminder.turn is not None
            return str(say["same_language"]) if is_open else ""
        name = language_name(base_language(tag) if is_known(tag) else tag, reminder.locale)
        is_a_name = len(name.split()) <= _LONGEST_NAME
        return str(say["language"]).format(language=name) if is_a_name else ""

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        say, keys = check_wording(locale), (("language",), ("languages_supported",))
        named = list(dict.fromkeys(map(base_language, reply_languages(persona))))
        is_open = not persona.language or is_auto(persona.language)
        has_lexicons = set(named) <= set(locales())
        if is_open and (named or persona.language) and has_lexicons:
            yield Checked(say["users_language"], keys, is_partial=True, needs_message=True)
        elif not is_open and all(map(letters_of, named)):
            names = any_of([language_name(code, locale) for code in named], locale)
            yield Checked(say[self.id].format(languages=names), keys, not has_lexicons)

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        if not (allowed := allowed_languages(context.conversation)):
            return
        only = allowed[0] if len(allowed) == 1 else None
        path = ("language", only) if only else ("language",)
        if is_in_other_language(context.reply.prose, allowed):
            message = tr("the reply is not in {languages}", languages=_named(allowed))
            yield Violation(message, path, value=only)
        elif part := _foreign_part(context, allowed):
            text = quoted(context.reply.text[slice(*part)])
            message = tr("{text} is not in {languages}", text=text, languages=_named(allowed))
            yield Violation(message, path, part.start, only)
