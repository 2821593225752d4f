"""A bot that opens, closes or pads its replies with the same words, turn after turn."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from .._errors import quoted
from .._model.persona import Personality
from .._model.texts import per_persona, placeholder_values
from .._model.variables import fill
from .._reply.lexicon import in_any_language
from .._reply.spans import WHOLE, Position, masked
from .._translation import tr
from .bare_words import runs_of, words_of
from .policy import policies_of
from .rule import ReminderContext, Rule, Violation

if TYPE_CHECKING:
    from .context import ReplyContext

_TIMES_BEFORE = 2
# In words.
_OPENER, _CLOSER, _RUN = 2, 3, 4
_SHORT_ANSWER = 4
_LONGEST_NAMED, _MOST_NAMED = 8, 14  # Of one phrase in a reminder, and of all.


def _opener(said: Sequence[str]) -> tuple[str, ...]:
    """Two words; or three if the second is an article or the like, as in "For the…"."""
    is_unfinished = not in_any_language("before_a_noun").isdisjoint(said[_OPENER - 1 : _OPENER])
    return tuple(said[: _OPENER + is_unfinished])


@per_persona
def _words_of_facts(persona: Personality) -> frozenset[str]:
    texts = [*persona.knowledge, *(policy.fallback or "" for policy in persona.policies)]
    return frozenset(words_of(fill(" ".join(texts), placeholder_values(persona))))


def _free_words(persona: Personality, text: str) -> list[str]:
    """A reply's words, with a figure in place of each sentence that a policy requires."""
    if not (policies := [policy for policy in policies_of(persona) if policy.require]):
        return words_of(text)
    from .._reply.reply import Reply

    reply = Reply(text)
    found = [span for policy in policies for span in policy.require.found_in(reply.tokens).values()]
    required = [s for s in reply.sentences if any(s.start <= span.start < s.end for span in found)]
    return words_of(masked(text, required, "0"))


class _Habits:
    """What two of a bot's recent replies had in common, but for facts and the user's subject."""

    def __init__(self, persona: Personality, message: str, history: Sequence[str]) -> None:
        from .._reply.phrases import Tokens, has_listed_phrase

        tokens = Tokens(message)
        is_asked_again = has_listed_phrase(tokens, "again_words")
        self.earlier = [] if is_asked_again else [_free_words(persona, text) for text in history]
        self._subject = _words_of_facts(persona) | set(words_of(message))
        self._openers = Counter(map(_opener, self.earlier))
        self._closers = Counter(tuple(said[-_CLOSER:]) for said in self.earlier)
        # A summary says things again, though it need not open or close as before.
        with_runs = [] if has_listed_phrase(tokens, "summary_words") else self.earlier
        self._runs = Counter(run for said in with_runs for run in set(runs_of(said, _RUN)))

    def _is_stock(self, run: tuple[str, ...], counts: Counter[tuple[str, ...]]) -> bool:
        if counts[run] < _TIMES_BEFORE or any(map(str.isdigit, "".join(run))):
            return False
        return not set(run) - in_any_language("before_a_noun") <= self._subject

    def found_in(self, said: list[str], position: Position = WHOLE) -> Iterator[str]:
        """The stock phrases among a reply's words. Runs that overlap are one phrase."""
        if position == WHOLE and len(said) <= _SHORT_ANSWER:
            return
        if position.is_first and self._is_stock(_opener(said), self._openers):
            yield " ".join(_opener(said))
        runs = enumerate(runs_of(said, _RUN))
        for is_stock, group in groupby(runs, lambda run: self._is_stock(run[1], self._runs)):
            if is_stock:
                starts = [start for start, _ in group]
                yield " ".join(said[starts[0] : starts[-1] + _RUN][:_LONGEST_NAMED])
        if position.is_last and self._is_stock(tuple(said[-_CLOSER:]), self._closers):
            yield " ".join(said[-_CLOSER:])


class Repeated(Rule):
    id = "repeated"
    summary = (
        "Its first two words, its last three or a run of four were also in two of the bot's last "
        "four replies. Short answers, figures, `knowledge`, required phrases and what the user "
        "asked to hear again do not count."
    )
    retry_wording = "new_words"

    def notes(self, persona: Personality, message: str, history: Sequence[str]) -> list[str]:
        """The phrases that would be repetition next time, the newest first."""
        if len(history) < _TIMES_BEFORE:
            return []
        habits, named = _Habits(persona, message, history), list[str]()
        for phrase in (p for said in reversed(habits.earlier) for p in habits.found_in(said)):
            is_new = not any(phrase in other or other in phrase for other in named)
            if is_new and len(" ".join([*named, phrase]).split()) <= _MOST_NAMED:
                named.append(phrase)
        return named

    def hints(self, reminder: ReminderContext) -> Iterator[str]:
        # Asking for new words in general did not help a small model. Naming the old ones did.
        if phrases := reminder.notes_of(self):
            named = ", ".join(f'"{phrase}"' for phrase in phrases)
            yield reminder.wording["not_again"].format(phrases=named)

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        if len(context.history) < _TIMES_BEFORE:
            return
        persona, reply = context.persona, context.reply
        habits = _Habits(persona, context.message, context.history)
        if phrase := next(habits.found_in(_free_words(persona, reply.shown), reply.position), None):
            place = re.search(r"(?i)\b" + phrase.replace(" ", r"[\W_]++"), reply.shown)
            message = tr("{phrase} was also in two of the last four replies", phrase=quoted(phrase))
            yield Violation(message, offset=place.start() if place else None, value=phrase)


REPEATED = Repeated()
