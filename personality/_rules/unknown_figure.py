"""Prices and phone numbers that nobody told the bot: `only_known`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from .._bundled import joined_by, words
from .._errors import quoted
from .._model.persona import Personality
from .._model.traits import Action, Figure
from .._translation import tr
from .rule import Checked, ReminderContext, Rule, Violation

if TYPE_CHECKING:
    from .._reply.spans import Span
    from .context import ReplyContext

ONLY_KNOWN = ("only_known",)
_WORDS_OF_A_BILL = 150  # A streamed total is read with this much of what came before it.


def _unknown_prices(context: ReplyContext) -> Iterator[Span]:
    from .._reply.figures import find_numbers  # Rendering a prompt loads no parser.

    numbers = find_numbers(text := context.reply.figure_text)
    if any(number.currency for number in numbers):
        yield from context.conversation.prices.unknown_in(text, numbers)


def _unknown_phones(context: ReplyContext) -> Iterator[Span]:
    from .._reply.phones import find_phones

    for phone in find_phones(context.reply.figure_text):
        if phone.digits not in context.conversation.phones:
            yield phone.span


def _worded(key: str, persona: Personality, locale: str) -> str:
    say = words(locale)["figures"]
    kinds = [say[kind] for kind in Figure if kind in persona.only_known]
    return str(say[key]).format(figures=joined_by(kinds, say["or"]))


class UnknownFigure(Rule):
    id = "unknown-figure"
    summary = (
        "With `only_known`, it gives a phone number that the bot was not told, or a price that it "
        "was not told and does not work out."
    )
    action = Action.BLOCK

    def instructions(self, persona: Personality, locale: str) -> Iterator[str]:
        if persona.only_known:
            yield _worded("prompt", persona, locale)
        if Figure.PRICES in persona.only_known:
            yield words(locale)["figures"]["working"]

    def clause(self, reminder: ReminderContext) -> str:
        is_due = reminder.broke(self) and reminder.persona.only_known
        return _worded("clause", reminder.persona, reminder.locale) if is_due else ""

    def hints(
        self, reminder: ReminderContext, message: str, history: Sequence[str]
    ) -> Iterator[str]:
        # The wrong figure is not named, since a model would copy it.
        if reminder.broke(self):
            yield words(reminder.locale)["figures"]["hint"]
            if Figure.PRICES in reminder.persona.only_known:
                yield words(reminder.locale)["figures"]["working"]

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        if persona.only_known:
            yield Checked(_worded("check", persona, locale), (ONLY_KNOWN,), is_partial=True)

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


UNKNOWN_FIGURE = UnknownFigure()
