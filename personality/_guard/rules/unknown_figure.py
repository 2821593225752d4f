"""Prices and phone numbers that nobody told the bot: `only_known`."""

from collections.abc import Iterator

from ..._core.bundled import words
from ..._core.errors import quoted
from ..._core.model.persona import Personality
from ..._core.model.traits import Action, Figure, RuleId
from ..._core.render.instructions import figures_wording
from ..._core.translation import tr
from ..reply.spans import Span
from .context import ReplyContext
from .rule import Checked, ReminderContext, Rule, Violation

ONLY_KNOWN = ("only_known",)
_WORDS_OF_A_BILL = 150  # A streamed total is read with this much of what came before it.


def _unknown_prices(context: ReplyContext) -> Iterator[Span]:
    from ..reply.figures import find_numbers  # Slow to import, and few personas need it.

    numbers = find_numbers(text := context.reply.figure_text)
    if any(number.currency for number in numbers):
        yield from context.conversation.prices.unknown_in(text, numbers)


def _unknown_phones(context: ReplyContext) -> Iterator[Span]:
    from ..reply.phones import find_phones

    for phone in find_phones(context.reply.figure_text):
        if phone.digits not in context.conversation.phones:
            yield phone.span


class UnknownFigure(Rule):
    id = RuleId.UNKNOWN_FIGURE
    summary = (
        "With `only_known`, it gives a phone number that the bot was not told, or a price that it "
        "was not told and does not work out."
    )
    action = Action.BLOCK

    def clause(self, reminder: ReminderContext) -> str:
        is_due = reminder.broke(self) and reminder.persona.only_known
        return figures_wording("clause", reminder.persona, reminder.locale) if is_due else ""

    def hints(self, reminder: ReminderContext) -> Iterator[str]:
        # The wrong figure is not named, since a model would copy it.
        if reminder.broke(self):
            yield words(reminder.locale)["figures"]["hint"]
            if Figure.PRICES in reminder.persona.only_known:
                yield words(reminder.locale)["figures"]["working"]

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        if persona.only_known:
            yield Checked(figures_wording("check", persona, locale), (ONLY_KNOWN,), is_partial=True)

    def reach(self, persona: Personality) -> int:
        return _WORDS_OF_A_BILL if persona.only_known else 0

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        kinds, reply = context.persona.only_known, context.reply
        if Figure.PRICES in kinds and (span := next(_unknown_prices(context), None)):
            figure, start = reply.figure_text[slice(*span)], reply.unmarked.as_written(span).start
            message = tr("{text} is not a price that the bot was given", text=quoted(figure))
            yield Violation(message, ONLY_KNOWN, start, figure, needs_the_end=True)
        if Figure.PHONES in kinds and (span := next(_unknown_phones(context), None)):
            figure, start = reply.figure_text[slice(*span)], reply.unmarked.as_written(span).start
            message = tr("{text} is not a phone number that the bot was given", text=quoted(figure))
            yield Violation(message, ONLY_KNOWN, start, figure)
