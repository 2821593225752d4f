"""The phrases of `avoid_phrases`. The prompt lists them in its `communication` fragment."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .._errors import KeyPath, quoted
from .._model.persona import Personality
from .._model.texts import per_persona, placeholder_values
from .._model.variables import fill
from .._translation import tr
from .rule import Checked, ReminderContext, Rule, Violation, check_wording

if TYPE_CHECKING:
    from .._reply.phrases import Phrases
    from .context import ReplyContext

_PATH = ("communication", "avoid_phrases")
# A retry names a phrase only if it is within both.
_MOST_WORDS = 8
_MOST_CHARACTERS = 200
_MOST_NAMED = 4


@per_persona
def _phrases(persona: Personality) -> list[str]:
    values = placeholder_values(persona)
    return [fill(phrase, values) for phrase in persona.communication.avoid_phrases]


@per_persona
def _matcher(persona: Personality) -> Phrases:
    from .._reply.phrases import Phrases

    return Phrases(_phrases(persona))


class AvoidedPhrase(Rule):
    id = "avoided-phrase"
    summary = "It has one of `avoid_phrases`. In quotes too, unless the user wrote it."
    applies_to_author = True

    def clause(self, reminder: ReminderContext) -> str:
        # A phrase is named only once it has been used, since naming it invites it.
        used = (" ".join(phrase.split()) for phrase in reminder.values_of(self))
        short = [p for p in used if len(p.split()) <= _MOST_WORDS and len(p) <= _MOST_CHARACTERS]
        named = ", ".join(f'"{phrase}"' for phrase in short[:_MOST_NAMED])
        return str(reminder.wording["without_phrases"]).format(phrases=named) if named else ""

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        if phrases := _phrases(persona):
            say = check_wording(locale)
            yield Checked(say[self.id], (_PATH,), lists=((say["phrases"], phrases),))

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        persona, reply = context.persona, context.reply
        if not persona.communication.avoid_phrases:
            return
        matcher = _matcher(persona)
        if not (found := matcher.found_in(reply.shown_tokens)):
            return
        users = matcher.found_in(context.conversation.message_tokens)
        unquoted = matcher.found_in(reply.prose_tokens) if users else {}
        for index, place in found.items():
            if span := unquoted.get(index) if index in users else place:
                written, phrase = reply.text[slice(*span)], _phrases(persona)[index]
                # A model would not know what `*` and `...` stand for.
                value = written if "*" in phrase or "..." in phrase else phrase
                message = tr("{text} is a phrase to avoid", text=quoted(written))
                yield Violation(message, (*_PATH, index), span.start, value)

    def value_from_path(self, persona: Personality, path: KeyPath) -> str | None:
        phrases = enumerate(_phrases(persona))
        return next((phrase for index, phrase in phrases if path[-1:] == (index,)), None)


AVOIDED_PHRASE = AvoidedPhrase()
