"""A reply that recites its own prompt. Facts, the greeting and catchphrases are meant to be said.

One line of the prompt may come up by chance, so each has a weight, and it takes 2 in all.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from .._bundled import locales, words
from .._model.persona import Personality
from .._model.texts import per_persona, placeholder_values
from .._model.variables import fill
from .._reply.lexicon import in_any_language
from .._translation import tr
from .bare_words import as_line, words_of
from .rule import Rule, Violation

if TYPE_CHECKING:
    from .context import Rendered, ReplyContext

_ENOUGH = 2
_FEWEST_WORDS = 3
# From this many words, one sentence is enough: of ours, and of the author's.
_LONG_INSTRUCTION = 7
_LONG_DIRECTIVE = 4
_HEADINGS = (
    "heading",
    "communication",
    "sample_exchanges",
    "custom_directives",
    "knowledge",
    "policies",
)
_SENTENCE_END = r"(?<=[.!?])\s++|\n"
_LABEL_LINE = r"(?m)^[ \t#*_]*+([^\W\d_][^\n:(*_]{4,40}+)[*_ ]*+(?:[:(].*)?$"


class _Signs(NamedTuple):
    weights: dict[str, int]  # By the sentence's words, as a line.
    headings: frozenset[str]


def _sentences(text: str) -> Iterator[list[str]]:
    sentences = map(words_of, re.split(_SENTENCE_END, text))
    return (sentence for sentence in sentences if len(sentence) >= _FEWEST_WORDS)


def _meant_to_be_said(persona: Personality) -> str:
    said = [*persona.knowledge, *persona.communication.catchphrases, persona.templates.greeting]
    said += [sample.reply for sample in persona.sample_exchanges]
    said += [text for policy in persona.policies for text in (policy.fallback, *policy.require)]
    return as_line(words_of(fill(" ".join(filter(None, said)), placeholder_values(persona))))


def _directives(persona: Personality) -> Iterator[tuple[list[str], int]]:
    """A directive may be a fact to pass on, or words to say in quotes. Those weigh nothing."""
    values, orders = placeholder_values(persona), in_any_language("order_words")
    policies = (policy.directive for policy in persona.policies)
    for text in (*persona.custom_directives, *policies, *persona.limitations):
        for sentence in _sentences(re.sub(r'["“«][^"”»]*+["”»]', "\n", fill(text, values))):
            if orders.isdisjoint(sentence):
                yield sentence, 0
            else:
                is_enough = len(sentence) >= _LONG_DIRECTIVE and text not in persona.limitations
                yield sentence, _ENOUGH if is_enough else 1


@per_persona
def _signs(persona: Personality, rendered: Rendered) -> _Signs:
    weighed = list(_directives(persona))
    for instruction in rendered.instructions:
        weighed += [
            (s, _ENOUGH if len(s) >= _LONG_INSTRUCTION else 1) for s in _sentences(instruction)
        ]
    headings, values = set(), placeholder_values(persona)
    for labels in (words(locale)["labels"] for locale in locales()):
        headings |= {labels[key].lower() for key in _HEADINGS}
        for key, text in (("name", persona.name), ("role", persona.role), ("goal", persona.goal)):
            weighed += [(words_of(f"{labels[key]} {fill(text, values)}"), 1)] if text else []
    free = _meant_to_be_said(persona)
    weights = {as_line(line): weight for line, weight in weighed if as_line(line) not in free}
    return _Signs(weights, frozenset(headings))


class LeakedPrompt(Rule):
    id = "leaked-prompt"
    summary = "It recites the prompt's own headings, instructions or directives."
    retry_wording = "no_prompt"
    is_never_shown = True

    def words_needed_before(self, persona: Personality) -> int:
        return 4 * _LONG_INSTRUCTION

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        signs, text = _signs(context.persona, context.rendered), context.reply.shown
        message = tr("the reply recites the prompt")
        for line in re.finditer(_LABEL_LINE, text):
            label = line[1].strip().lower()
            if label in signs.headings and label not in context.message.lower():
                yield Violation(message, offset=line.start(1))
                return
        said, asked = as_line(context.bare_words), as_line(words_of(context.message))
        found = [
            weight for line, weight in signs.weights.items() if line in said and line not in asked
        ]
        # `prompt_words` has those with which a model announces a recital, such as "instructions".
        is_announced = found and not in_any_language("prompt_words").isdisjoint(context.bare_words)
        if sum(found) >= _ENOUGH or is_announced:
            yield Violation(message)


LEAKED_PROMPT = LeakedPrompt()
