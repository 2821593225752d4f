"""A sample shows the voice, and is no answer to another question."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .._model.persona import Personality
from .._model.texts import per_persona, placeholder_values
from .._model.variables import fill
from .._translation import tr
from .bare_words import as_line, words_of
from .rule import Checked, Rule, Violation, check_wording

if TYPE_CHECKING:
    from .context import ReplyContext

_SHORTEST_COPY = 6  # Words. Anyone may say "You're welcome".


@per_persona
def _samples(persona: Personality) -> list[tuple[list[str], list[str]]]:
    values = placeholder_values(persona)
    return [
        (words_of(fill(sample.user or "", values)), words_of(fill(sample.reply, values)))
        for sample in persona.sample_exchanges
    ]


class CopiedSample(Rule):
    id = "copied-sample"
    summary = "It repeats a sample of six words or more, and the message was not that sample's."
    retry_wording = "own_words"

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        if any(len(reply) >= _SHORTEST_COPY for _, reply in _samples(persona)):
            yield Checked(check_wording(locale)[self.id])

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        if not (samples := _samples(context.persona)):
            return
        said, asked = as_line(words_of(context.reply.prose)), words_of(context.message)
        for index, (user, reply) in enumerate(samples):
            is_its_question = user and user == asked
            if len(reply) >= _SHORTEST_COPY and as_line(reply) in said and not is_its_question:
                message = tr("the reply repeats a sample word for word")
                yield Violation(message, ("sample_exchanges", index))
                return


COPIED_SAMPLE = CopiedSample()
