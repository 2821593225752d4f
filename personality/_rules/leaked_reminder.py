"""The reminder is for the model, and the user never saw it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from .._bundled import locales, words
from .._model.persona import Personality
from .._model.texts import display_name, per_persona, placeholder_values
from .._model.variables import fill
from .._translation import tr
from .bare_words import runs_of, words_of
from .rule import Rule, Violation

if TYPE_CHECKING:
    from .context import Rendered, ReplyContext

_SHORTEST_LEAK = 6  # Words.


def _runs(text: str) -> Iterator[tuple[str, ...]]:
    return runs_of(words_of(text), _SHORTEST_LEAK)


@per_persona
def _signs(
    persona: Personality, rendered: Rendered
) -> tuple[set[tuple[str, ...]], re.Pattern[str]]:
    """Runs of the reminder's own words, and how it opens, in any locale."""
    openings = []
    for locale in locales():
        say = words(locale, "reminder")
        who = display_name(persona) or fill(persona.role or "", placeholder_values(persona))
        if who := " ".join(who.split()[:3]).rstrip("."):
            opening = say["you_are" if persona.name else "you_work_as"]
            openings.append(opening.format(who=who).rstrip("."))
        openings.append(say["reply_with_rules"].partition("{")[0])
    runs = {run for sentence in rendered.reminder_rules for run in _runs(sentence)}
    return runs, re.compile(rf"\((?:{'|'.join(map(re.escape, openings))})")


class LeakedReminder(Rule):
    id = "leaked-reminder"
    summary = "It repeats the bundled reminder."
    retry_wording = "no_leak"
    is_never_shown = True

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        runs, opening = _signs(context.persona, context.rendered)
        text, message = context.reply.shown, tr("the reply repeats the reminder")
        if match := opening.search(text):
            yield Violation(message, offset=match.start())
        elif (
            shared := runs.intersection(runs_of(context.bare_words, _SHORTEST_LEAK))
        ) and shared.difference(_runs(context.message)):
            yield Violation(message)


LEAKED_REMINDER = LeakedReminder()
