"""Words that a reply should not have: phrases to avoid, a copied sample, a blank left unfilled."""

import re
from collections.abc import Iterator
from functools import cache

from ..._core.errors import quoted
from ..._core.model.persona import Personality
from ..._core.model.texts import per_persona, placeholder_values
from ..._core.model.traits import RuleId
from ..._core.model.variables import fill, likely_placeholders
from ..._core.text.words import as_line, in_any_language, words_of
from ..._core.translation import tr
from ..reply.phrases import Phrases, Tokens
from .context import ReplyContext
from .rule import Checked, ReminderContext, Rule, Violation, check_wording

_PATH = ("communication", "avoid_phrases")
# A retry names a phrase only if it is within both.
_MOST_WORDS = 8
_MOST_CHARACTERS = 200
_MOST_NAMED = 4


@per_persona
def _phrases(persona: Personality) -> Phrases:
    values = placeholder_values(persona)
    return Phrases(fill(phrase, values) for phrase in persona.communication.avoid_phrases)


class AvoidedPhrase(Rule):
    id = RuleId.AVOIDED_PHRASE
    summary = "It has one of `avoid_phrases`. In quotes too, unless the user wrote it."
    applies_to_author = True

    def clause(self, reminder: ReminderContext) -> str:
        # A phrase is named only once it has been used, since naming it invites it.
        used = (" ".join(phrase.split()) for phrase in reminder.broken.get(self.id, ()))
        short = [p for p in used if len(p.split()) <= _MOST_WORDS and len(p) <= _MOST_CHARACTERS]
        named = ", ".join(f'"{phrase}"' for phrase in short[:_MOST_NAMED])
        return str(reminder.wording["without_phrases"]).format(phrases=named) if named else ""

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        if phrases := _phrases(persona).written:
            say = check_wording(locale)
            yield Checked(say[self.id], (_PATH,), lists=((say["phrases"], phrases),))

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        matcher, reply = _phrases(context.persona), context.reply
        if not matcher or not (found := matcher.found_in(reply.shown_tokens)):
            return
        users = matcher.found_in(context.conversation.message_tokens)
        unquoted = matcher.found_in(Tokens(reply.prose)) if users else {}
        for index, place in found.items():
            if span := unquoted.get(index) if index in users else place:
                written, phrase = reply.text[slice(*span)], matcher.written[index]
                # A model would not know what `*` and `...` stand for.
                value = written if "*" in phrase or "..." in phrase else phrase
                message = tr("{text} is a phrase to avoid", text=quoted(written))
                yield Violation(message, (*_PATH, index), span.start, value)

    def reach(self, persona: Personality) -> int:
        return _phrases(persona).reach


_SHORTEST_COPY = 6  # Words. Anyone may say "You're welcome".


@per_persona
def _samples(persona: Personality) -> list[tuple[list[str], list[str]]]:
    values = placeholder_values(persona)
    return [
        (words_of(fill(sample.user or "", values)), words_of(fill(sample.reply, values)))
        for sample in persona.sample_exchanges
    ]


class CopiedSample(Rule):
    id = RuleId.COPIED_SAMPLE
    summary = "It repeats a sample of six words or more, and the message was not that sample's."
    retry_wording = "own_words"

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        if any(len(reply) >= _SHORTEST_COPY for _, reply in _samples(persona)):
            yield Checked(check_wording(locale)[self.id])

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        if not (samples := _samples(context.persona)):
            return
        said, asked = context.reply.prose_line, words_of(context.message)
        for index, (user, reply) in enumerate(samples):
            is_its_question = user and user == asked
            if len(reply) >= _SHORTEST_COPY and as_line(reply) in said and not is_its_question:
                message = tr("the reply repeats a sample word for word")
                yield Violation(message, ("sample_exchanges", index))
                return


_HTML = ("address", "link", "time", "data")


@cache
def _blank() -> re.Pattern[str]:
    """`[ORDER_ID]`, or brackets with one of the lexicons' `blanks` that are no link's label."""
    starts = "|".join(sorted(in_any_language("blanks")))
    return re.compile(
        rf"(?<![\w\]])\[(?:(?:[a-z]++[ _])?(?:{starts})(?![^\W_])[^\[\]\n]{{0,40}}+"
        r"|(?!TOOL_|SYSTEM_)(?-i:[A-Z]++(?:_[A-Z]++)++))\](?![(\[:])"
        rf"|(?<!\w)<(?:{starts})(?![^\W_])[^<>=\n]{{0,40}}+>",
        re.IGNORECASE,
    )


def _blanks(context: ReplyContext) -> Iterator[re.Match[str]]:
    prose = context.reply.prose
    for blank in _blank().finditer(prose) if "[" in prose or "<" in prose else ():
        # `before_a_key` has verbs such as "press": `Press [Insert]` names a key.
        before = words_of(prose[max(blank.start() - 30, 0) : blank.start()])[-3:]
        is_a_key = not in_any_language("before_a_key").isdisjoint(before)
        is_a_tag = blank[0][0] == "<" and (blank[0][1:-1] in _HTML or "</" in prose)
        if not is_a_key and not is_a_tag:
            yield blank


class UnfilledPlaceholder(Rule):
    id = RuleId.UNFILLED_PLACEHOLDER
    summary = "It has something like `{name}`, `[Your name]` or `<empresa>`."
    retry_wording = "no_placeholders"

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        for match in (*likely_placeholders(context.reply.prose), *_blanks(context)):
            if match[0] not in context.message:
                message = tr("{text} was left unfilled", text=quoted(match[0]))
                yield Violation(message, offset=match.start())
                return
