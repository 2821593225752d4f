"""A bot that opens, closes or pads its replies with the same stock phrase, turn after turn.

Saying an order, a place or a warning again is the job, so a phrase is stock only on evidence: it is
all words of courtesy, or the persona's own catchphrase, or a short sentence that opens or ends a
reply and is a cry or plays on one of its quirks.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..._core.errors import quoted
from ..._core.model.persona import Personality
from ..._core.model.texts import per_persona, placeholder_values, texts
from ..._core.model.traits import Action, RuleId
from ..._core.model.variables import fill
from ..._core.text.language import common_words
from ..._core.text.words import as_line, in_any_language, words_of
from ..._core.translation import tr
from ..reply.phrases import Tokens, has_listed_phrase
from ..reply.reply import Reply
from .context import ReplyContext
from .rule import RECENT_REPLIES, ReminderContext, Rule, Violation

_TIMES_BEFORE = 2
_CLAUSE = re.compile(r"[^,;:—\u2013\n]++")
# In words.
_SHORTEST, _LONGEST_CRY, _LONGEST_FLOURISH, _SHORTEST_ASIDE = 2, 4, 6, 3
_SHORT_ANSWER = 4
_LONGEST_NAMED, _MOST_NAMED = 8, 14  # Of one phrase in a reminder, and of all.


class _Phrase(NamedTuple):
    words: str
    offset: int
    is_courtesy: bool
    is_cry: bool  # As `Ahoy there!`, at either end of the reply.
    is_aside: bool  # Between commas. It may be an instruction, so a reminder never names it.
    is_flourish: bool = False  # A short sentence at either end, with no figure or request.


def _is_courtesy(words: list[str]) -> bool:
    """`courtesy` has words such as "glad", and `courtesy_links` the small ones between them."""
    courtesy, links = in_any_language("courtesy"), in_any_language("courtesy_links")
    return not courtesy.isdisjoint(words) and all(w in courtesy or w in links for w in words)


def _may_be_a_fact(written: str, words: list[str]) -> bool:
    """`working_words` has those of requests, conditions and warnings, such as "confirm"."""
    has_a_name = any(word[0].isupper() and len(word) > 1 for word in written.split()[1:])
    return (
        has_a_name
        or any(map(str.isdigit, written))
        or words[0] in in_any_language("before_a_noun")
        or not in_any_language("working_words").isdisjoint(words)
    )


@lru_cache(maxsize=2 * RECENT_REPLIES)  # Each is read again for the next few messages' reminders.
def _phrases(text: str) -> list[_Phrase]:
    """A reply's sentences and clauses."""
    reply, found = Reply(text), []
    for sentence in reply.sentences:
        whole = reply.shown[slice(*sentence)]
        is_at_an_end = sentence in (reply.sentences[0], reply.sentences[-1])
        is_cry = is_at_an_end and "!" in whole and len(whole.split()) <= _LONGEST_CRY
        if is_at_an_end and _SHORTEST <= len(words := words_of(whole)) <= _LONGEST_FLOURISH:
            is_flourish = not _may_be_a_fact(whole.lower(), words)
            found.append(_Phrase(" ".join(words), sentence.start, False, False, False, is_flourish))
        clauses = [(m.start(), m[0]) for m in _CLAUSE.finditer(reply.shown, *sentence)]
        for index, (offset, written) in enumerate([(sentence.start, whole)] if is_cry else clauses):
            if len(words := words_of(written)) >= _SHORTEST:
                is_free = not _may_be_a_fact(written, words)
                is_aside = 0 < index < len(clauses) - 1 and len(words) >= _SHORTEST_ASIDE
                start = offset + len(written) - len(written.lstrip())
                kinds = _is_courtesy(words), is_cry and is_free, is_aside and is_free
                found.append(_Phrase(" ".join(words), start, *kinds))
    return found


@per_persona
def _own_words(persona: Personality) -> tuple[frozenset[str], str, str]:
    """The words of its facts, what it must say, and its catchphrases."""
    values = placeholder_values(persona)

    def under(*keys: str) -> list[str]:
        own = (text for path, text in texts(persona) if any(key in path for key in keys))
        return words_of(fill(" ".join(own), values))

    required, habits = under("require", "fallback"), under("catchphrases", "quirks")
    return frozenset(under("knowledge")), as_line(required), as_line(habits)


def _stock_phrases(persona: Personality, message: str, history: Sequence[str]) -> dict[str, bool]:
    """Those in two of the replies, the newest first, with whether a reminder may name each."""
    if len(history) < _TIMES_BEFORE:
        return {}
    counts = Counter(words for text in history for words in {p.words for p in _phrases(text)})
    facts, required, catchphrases = _own_words(persona)
    subject = (facts | set(words_of(message))) - in_any_language("courtesy_links")
    habit_words = set(catchphrases.split()) - common_words()
    stock: dict[str, bool] = {}
    for phrase in (phrase for text in reversed(history) for phrase in _phrases(text)):
        line = f" {phrase.words} "
        if counts[phrase.words] < _TIMES_BEFORE or line in required:
            continue
        is_free = subject.isdisjoint(phrase.words.split())
        is_a_habit = line in catchphrases or (
            phrase.is_flourish and not habit_words.isdisjoint(phrase.words.split())
        )
        if phrase.is_courtesy or (is_free and (phrase.is_cry or is_a_habit)):
            stock[phrase.words] = True
        elif is_free and phrase.is_aside:
            stock.setdefault(phrase.words, False)
    return {} if stock and _is_asked_again(message) else stock


def _is_asked_again(message: str) -> bool:
    return has_listed_phrase(Tokens(message), "again_words")


class Repeated(Rule):
    id = RuleId.REPEATED
    summary = (
        "It has a stock phrase that two of the bot's last four replies also had: an opener, a "
        "sign-off or a filler. Facts, names, figures and requests to confirm do not count."
    )
    action = Action.REPORT
    retry_wording = "new_words"

    def hints(
        self, reminder: ReminderContext, message: str, history: Sequence[str]
    ) -> Iterator[str]:
        # Asking for new words in general did not help a small model. Naming the old ones did.
        if self.action_for(reminder.persona) is Action.OFF:
            return
        named: list[str] = []
        for phrase, may_be_named in _stock_phrases(reminder.persona, message, history).items():
            fits = len(" ".join([*named, phrase]).split()) <= _MOST_NAMED
            if may_be_named and fits and len(phrase.split()) <= _LONGEST_NAMED:
                named.append(phrase)
        if named:
            phrases = ", ".join(f'"{phrase}"' for phrase in named)
            yield reminder.wording["not_again"].format(phrases=phrases)

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        reply = context.reply
        stock = _stock_phrases(context.persona, context.message, context.conversation.chat.history)
        if not stock or len(reply.words) <= _SHORT_ANSWER:
            return
        if found := next((one for one in _phrases(reply.text) if one.words in stock), None):
            message = tr(
                "{phrase} was also in two of the last four replies", phrase=quoted(found.words)
            )
            yield Violation(message, offset=found.offset, value=found.words)


REPEATED = Repeated()
