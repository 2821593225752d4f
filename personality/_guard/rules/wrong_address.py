"""How a reply addresses the user: tú, usted, vos and the like."""

from collections.abc import Iterator

from ..._core.bundled import locales, words
from ..._core.errors import quoted
from ..._core.model.languages import base_language, language_name, region
from ..._core.model.limits import addresses
from ..._core.model.persona import Personality
from ..._core.model.traits import Address, RuleId
from ..._core.render.instructions import address_wording
from ..._core.translation import tr
from ..reply.address import wrong_address
from ..reply.other_language import is_in_other_language
from .context import ReplyContext
from .rule import Checked, ReminderContext, Rule, Violation, check_wording
from .wrong_language import allowed_languages


def _reply_language(context: ReplyContext, main: str | None) -> str | None:
    reply = context.reply
    if reply.language:
        return reply.language
    allowed = allowed_languages(context.conversation)
    likely = allowed[0] if len(allowed) == 1 else main
    # Too short to tell. Where English is allowed, only an accent rules it out.
    may_be_english = "en" in allowed and reply.prose.isascii()
    if likely is None or may_be_english or is_in_other_language(reply.prose, [likely]):
        return None
    return likely


class WrongAddress(Rule):
    id = RuleId.WRONG_ADDRESS
    summary = (
        "A pronoun or verb addresses the user otherwise than `address`, or else `formality`, says."
    )
    applies_to_author = True

    def clause(self, reminder: ReminderContext) -> str:
        say = reminder.wording["address"]
        return "".join(address_wording(reminder.persona, reminder.locale, say))

    def hints(self, reminder: ReminderContext) -> Iterator[str]:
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
            key = "communication", "address" if stated else "formality"
            yield Checked(text, (key,), is_partial)

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        stated, forms = context.persona.communication.address, addresses(context.persona)
        if not forms and not stated:
            return
        tags = {base_language(tag): tag for tag in forms}
        language = _reply_language(context, next(iter(tags), None))
        if language not in locales():
            return
        tag = tags.get(language, language)
        # With no language of its own, a persona's `address` holds in any that has that form.
        form = forms.get(tag) if forms else stated
        if not form or form not in (pronouns := words(language)["pronouns"]):
            return
        if span := wrong_address(context.reply.prose, language, form, region=region(tag)):
            word, pronoun = quoted(context.reply.text[slice(*span)]), pronouns[form]
            message = tr(
                "{word} does not address the user as {pronoun}", word=word, pronoun=pronoun
            )
            path = ("communication", "address" if stated else "formality")
            yield Violation(message, path, span[0])
