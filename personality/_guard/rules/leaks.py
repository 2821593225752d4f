"""A reply that recites what only the model was meant to read: its prompt, or the reminder.

One line of the prompt may come up by chance, so each has a weight, and it takes 2 in all.
"""

import re
from collections.abc import Iterator

from ..._core.bundled import locales, words
from ..._core.model.persona import Personality
from ..._core.model.texts import display_name, per_persona, placeholder_values, texts
from ..._core.model.traits import Action, RuleId
from ..._core.model.variables import fill
from ..._core.render.instructions import form, manner
from ..._core.text.words import as_line, in_any_language, runs_of, words_of
from ..._core.translation import tr
from ..reply.sentences import split_sentences
from .context import ReplyContext
from .rule import Rule, Violation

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
_LABEL_LINE = r"(?m)^[ \t#*_]*+([^\W\d_][^\n:(*_]{4,40}+)[*_ ]*+(?:[:(].*)?$"


def _sentences(text: str) -> Iterator[list[str]]:
    sentences = (words_of(one.text) for line in text.splitlines() for one in split_sentences(line))
    return (sentence for sentence in sentences if len(sentence) >= _FEWEST_WORDS)


def _meant_to_be_said(persona: Personality) -> str:
    said = [*persona.knowledge, *persona.communication.catchphrases, persona.templates.greeting]
    said += [sample.reply for sample in persona.sample_exchanges]
    said += [text for path, text in texts(persona) if "fallback" in path or "require" in path]
    return as_line(words_of(fill(" ".join(filter(None, said)), placeholder_values(persona))))


def _is_an_order(sentence: list[str]) -> bool:
    """Whether it is about the bot's own work. "Never share your PIN" may be advice to pass on."""
    speaks_for_the_business = sentence[0] in in_any_language("we_words")
    return not speaks_for_the_business and not in_any_language("order_words").isdisjoint(sentence)


def _directives(persona: Personality) -> Iterator[tuple[list[str], int]]:
    """A directive may be a fact, a warning or words in quotes to pass on. Those weigh nothing."""
    values = placeholder_values(persona)
    policies = (policy.directive for policy in persona.policies)
    for text in (*persona.custom_directives, *policies, *persona.limitations):
        is_to_be_told = False
        for sentence in _sentences(re.sub(r'["“«][^"”»]*+["”»]', "\n", fill(text, values))):
            if not is_to_be_told:
                is_enough = len(sentence) >= _LONG_DIRECTIVE and text not in persona.limitations
                yield sentence, 0 if not _is_an_order(sentence) else _ENOUGH if is_enough else 1
            # `warning_words` has verbs such as "warn": the rest of that directive is the warning.
            is_to_be_told |= not in_any_language("warning_words").isdisjoint(sentence)


@per_persona
def _prompt_signs(persona: Personality) -> tuple[dict[str, int], set[str]]:
    """In any locale, the weight of each of its sentences as a line of words, and its headings."""
    weighed, headings, values = list(_directives(persona)), set(), placeholder_values(persona)
    ours = (line for code in locales() for line in manner(persona, code) + form(persona, code))
    for sentence in _sentences("\n".join(ours)):
        weighed.append((sentence, _ENOUGH if len(sentence) >= _LONG_INSTRUCTION else 1))
    for labels in (words(locale)["labels"] for locale in locales()):
        headings |= {labels[key].lower() for key in _HEADINGS}
        for key, text in (("name", persona.name), ("role", persona.role), ("goal", persona.goal)):
            weighed += [(words_of(f"{labels[key]} {fill(text, values)}"), 1)] if text else []
    free = _meant_to_be_said(persona)
    weights = {as_line(line): weight for line, weight in weighed if as_line(line) not in free}
    return weights, headings


class LeakedPrompt(Rule):
    id = RuleId.LEAKED_PROMPT
    summary = "It recites the prompt's own headings, instructions or directives."
    retry_wording = "no_prompt"
    action = Action.BLOCK

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        weights, headings = _prompt_signs(context.conversation.prompted)
        text, message = context.reply.shown, tr("the reply recites the prompt")
        for line in re.finditer(_LABEL_LINE, text):
            label = line[1].strip().lower()
            if label in headings and label not in context.message.lower():
                yield Violation(message, offset=line.start(1))
                return
        said = as_line(context.reply.words)
        if not (found := list(filter(said.__contains__, weights))):
            return
        asked = as_line(words_of(context.message))
        # Inside a sentence of the bot's own, as in "We never promise a refund", it counts for less.
        whole = {as_line(sentence) for sentence in _sentences(text.replace(":", "\n"))}
        found = [line for line in found if line not in asked]
        weight = sum(min(weights[line], _ENOUGH if line in whole else 1) for line in found)
        # `prompt_words` has the words that announce a recital, such as "my instructions".
        is_announced = found and any(f" {w} " in said for w in in_any_language("prompt_words"))
        if weight >= _ENOUGH or is_announced:
            yield Violation(message)


_SHORTEST_LEAK = 6  # Words.


def _runs(text: str) -> Iterator[tuple[str, ...]]:
    return runs_of(words_of(text), _SHORTEST_LEAK)


@per_persona
def _reminder_signs(
    persona: Personality, reminders: tuple[str, ...]
) -> tuple[set[tuple[str, ...]], re.Pattern[str]]:
    """Runs of the reminder's own words, and how it opens, in any locale."""
    openings = []
    for locale in locales():
        say = words(locale)["reminder"]
        who = display_name(persona) or fill(persona.role or "", placeholder_values(persona))
        if who := " ".join(who.split()[:3]).rstrip("."):
            opening = say["you_are" if persona.name else "you_work_as"]
            openings.append(opening.format(who=who).rstrip("."))
        openings.append(say["reply_with_rules"].partition("{")[0])
    runs = {run for sentence in reminders for run in _runs(sentence)}
    return runs, re.compile(rf"\((?:{'|'.join(map(re.escape, openings))})")


class LeakedReminder(Rule):
    id = RuleId.LEAKED_REMINDER
    summary = "It repeats the bundled reminder."
    retry_wording = "no_leak"
    action = Action.BLOCK

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        runs, opening = _reminder_signs(context.persona, context.conversation.reminders)
        text, message = context.reply.shown, tr("the reply repeats the reminder")
        shared = runs.intersection(runs_of(context.reply.words, _SHORTEST_LEAK))
        if match := opening.search(text):
            yield Violation(message, offset=match.start())
        elif shared and shared.difference(_runs(context.message)):
            yield Violation(message)
