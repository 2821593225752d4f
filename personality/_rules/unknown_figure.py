"""Prices and phone numbers that nobody told the bot: `only_known`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from .._bundled import joined_by, words
from .._errors import quoted
from .._model.persona import Personality
from .._model.traits import Action, Figure
from .._translation import tr
from .rule import Checked, ReminderContext, Rule, Violation

if TYPE_CHECKING:
    from .._reply.prices import KnownPrices
    from .._reply.spans import Span
    from .context import Conversation, ReplyContext

ONLY_KNOWN = ("only_known",)
_WORDS_OF_A_BILL = 150  # A streamed total is read with this much of what came before it.
_ASKED_LATELY = 200  # Characters of the user's earlier messages.
_prices: WeakKeyDictionary[Conversation, KnownPrices] = WeakKeyDictionary()
_phones: WeakKeyDictionary[Conversation, frozenset[str]] = WeakKeyDictionary()


def _unknown_prices(context: ReplyContext) -> Iterator[Span]:
    from .._reply.figures import find_numbers  # Rendering a prompt loads no parser.
    from .._reply.prices import KnownPrices

    conversation, chat, text = context.conversation, context.conversation.chat, context.reply.shown
    if not any(number.kind == "price" for number in find_numbers(text)):
        return
    if conversation not in _prices:
        asked = f"{chat.asked_before[-_ASKED_LATELY:]}\n{conversation.message}"
        known = KnownPrices(conversation.written_by_people, conversation.tool_results, asked)
        for reply in (*chat.history, chat.said):
            known.recall(reply)
        _prices[conversation] = known
    yield from (price.span for price in _prices[conversation].unknown_in(text))


def _unknown_phones(context: ReplyContext) -> Iterator[Span]:
    from .._reply.figures import find_phones, phone_endings

    conversation = context.conversation
    for phone in find_phones(context.reply.without_code):
        if conversation not in _phones:
            given = (*conversation.written_by_people, *conversation.tool_results)
            _phones[conversation] = frozenset(end for text in given for end in phone_endings(text))
        if phone.digits not in _phones[conversation]:
            yield phone.span


def _worded(key: str, persona: Personality, locale: str) -> str:
    say = words(locale)["figures"]
    kinds = [say[kind] for kind in Figure if kind in persona.only_known]
    return str(say[key]).format(figures=joined_by(kinds, say["or"]))


class UnknownFigure(Rule):
    id = "unknown-figure"
    summary = "With `only_known`, it gives a price or a phone number that the bot was not told."
    action = Action.BLOCK

    def instructions(self, persona: Personality, locale: str) -> Iterator[str]:
        if persona.only_known:
            yield _worded("prompt", persona, locale)

    def clause(self, reminder: ReminderContext) -> str:
        is_due = reminder.broke(self) and reminder.persona.only_known
        return _worded("clause", reminder.persona, reminder.locale) if is_due else ""

    def hints(
        self, reminder: ReminderContext, message: str, history: Sequence[str]
    ) -> Iterator[str]:
        # The wrong figure is not named, since a model would copy it.
        if reminder.broke(self):
            yield words(reminder.locale)["figures"]["hint"]

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        if persona.only_known:
            yield Checked(_worded("check", persona, locale), (ONLY_KNOWN,), is_partial=True)

    def reach(self, persona: Personality) -> int:
        return _WORDS_OF_A_BILL if persona.only_known else 0

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        kinds, text = context.persona.only_known, context.reply.text
        if Figure.PRICES in kinds and (span := next(_unknown_prices(context), None)):
            figure = text[slice(*span)]
            message = tr("{text} is not a price that the bot was given", text=quoted(figure))
            yield Violation(message, ONLY_KNOWN, span.start, figure)
        if Figure.PHONES in kinds and (span := next(_unknown_phones(context), None)):
            figure = text[slice(*span)]
            message = tr("{text} is not a phone number that the bot was given", text=quoted(figure))
            yield Violation(message, ONLY_KNOWN, span.start, figure)


UNKNOWN_FIGURE = UnknownFigure()
