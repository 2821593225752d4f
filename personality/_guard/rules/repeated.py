"""A bot that opens, closes or pads its replies with the same stock phrase, turn after turn."""

from collections.abc import Iterator

from ..._core.errors import quoted
from ..._core.model.traits import Action, RuleId
from ..._core.text.words import as_line, words_of
from ..._core.translation import tr
from ..reply.clauses import clauses_in
from ..tics import own_words, stock_clauses
from .context import ReplyContext
from .rule import Rule, Violation

_TIMES_BEFORE = 2
_SHORT_ANSWER = 4  # Words.


def _repeats(context: ReplyContext) -> Iterator[tuple[str, int | None]]:
    history = context.conversation.chat.history
    earlier = [{clause.words for clause in clauses_in(text)} for text in history]
    for clause in stock_clauses(context.persona, context.reply.text, context.message):
        if sum(clause.words in clauses for clauses in earlier) >= _TIMES_BEFORE:
            yield clause.words, clause.span.start
    for phrase in own_words(context.persona).catchphrases:
        uses = (phrase in as_line(words_of(text)) for text in history)
        if phrase in context.reply.prose_line and sum(uses) >= _TIMES_BEFORE:
            yield phrase, None


class Repeated(Rule):
    id = RuleId.REPEATED
    summary = (
        "It has a catchphrase or a stock phrase that two of the bot's last four replies also had: "
        "an opener, a sign-off or a filler. Facts, figures and requests to confirm do not count."
    )
    action = Action.REPORT
    retry_wording = "new_words"

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        history, size = context.conversation.chat.history, len(context.reply.words)
        if len(history) < _TIMES_BEFORE or size <= _SHORT_ANSWER:
            return
        if (found := next(_repeats(context), None)) and not context.asks_for("again_words"):
            phrase, offset = found[0].strip(), found[1]
            message = tr("{phrase} was also in two of the last four replies", phrase=quoted(phrase))
            yield Violation(message, offset=offset, value=phrase)
