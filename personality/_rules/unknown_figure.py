"""Prices and phone numbers that nobody told the bot: `only_known`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from .._bundled import joined_by, words
from .._errors import quoted
from .._model.persona import Personality
from .._model.texts import placeholder_values, texts
from .._model.traits import Action, Figure
from .._model.variables import fill
from .._translation import tr
from .rule import Checked, ReminderContext, Rule, Violation

if TYPE_CHECKING:
    from .._reply.prices import KnownPrices
    from .._reply.spans import Span
    from .context import Conversation, ReplyContext

ONLY_KNOWN = ("only_known",)
_WORDS_OF_A_BILL = 150  # A streamed total is read with this much of what came before it.
_NEVER_TOLD = frozenset({"forbid", "avoid_phrases"})
_prices: WeakKeyDictionary[Conversation, KnownPrices] = WeakKeyDictionary()
_phones: WeakKeyDictionary[Conversation, frozenset[str]] = WeakKeyDictionary()


def _given(conversation: Conversation) -> list[str]:
    """The texts that people wrote: the author, the host and the user."""
    persona, values = conversation.persona, placeholder_values(conversation.persona)
    own = [fill(text, values) for path, text in texts(persona) if _NEVER_TOLD.isdisjoint(path)]
    return [*own, conversation.message]


def _unknown_prices(context: ReplyContext) -> Iterator[Span]:
    from .._reply.figures import find_numbers  # Rendering a prompt loads no parser.
    from .._reply.prices import KnownPrices
    from .context import Said

    conversation, chat, text = context.conversation, context.conversation.chat, context.reply.shown
    if not any(number.kind == "price" for number in find_numbers(text)):
        return
    if conversation not in _prices:
        said = [*_given(conversation), *(one for one in chat.context if isinstance(one, Said))]
        results = (one for one in chat.context if not isinstance(one, Said))
        known = KnownPrices(said, results, conversation.message)
        for reply in (*chat.history, chat.said):
            known.recall(reply)
        _prices[conversation] = known
    yield from (price.span for price in _prices[conversation].unknown_in(text))


def _unknown_phones(context: ReplyContext) -> Iterator[Span]:
    from .._reply.figures import find_phones, phone_endings

    conversation = context.conversation
    for phone in find_phones(context.reply.without_code):
        if conversation not in _phones:
            given = (*_given(conversation), *conversation.chat.context)
            _phones[conversation] = frozenset(end for text in given for end in phone_endings(text))
        if phone.digits not in _phones[conversation]:
            yield phone.span


def _worded(key: str, persona: Personality, locale: str) -> str:
    say = words(locale, "reminder")["figures"]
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
            yield reminder.wording["figures"]["hint"]

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        if persona.only_known:
            yield Checked(_worded("check", persona, locale), (ONLY_KNOWN,))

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
