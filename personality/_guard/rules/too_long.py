"""How much a reply says: its length and its questions, and whether it is empty or cut short."""

import math
from collections.abc import Iterator

from ..._core.model.limits import has_ceiling, is_plain, max_characters, max_words
from ..._core.model.persona import Personality
from ..._core.model.traits import Action, ResponseStyle, RuleId, Verbosity
from ..._core.render.instructions import counted_wording
from ..._core.translation import tr
from .context import ReplyContext
from .rule import Checked, ReminderContext, Rule, Violation, check_wording

_SHARE_OF_THE_LIMIT = 0.6
_SHARE_ON_RETRY = 0.4
_WORDS_IN_A_BULLET = 12
_CHARACTERS_IN_A_WORD = 6
_MOST_COUNTED = 5  # Sentences or bullets. words.json spells out the numbers up to here.


def _words_to_ask_for(reminder: ReminderContext) -> int | None:
    """Less than the limit: told the limit itself, a model writes up to it and often past it."""
    characters = reminder.persona.communication.max_characters
    is_stressed = reminder.broke(TooLong) or reminder.broke(CutShort)
    if is_stressed:  # WhatsApp's limit is too far off to be worth a word before that.
        characters = max_characters(reminder.persona)
    limits = [max_words(reminder.persona), characters and characters // _CHARACTERS_IN_A_WORD + 1]
    if not (limit := min(filter(None, limits), default=None)):
        return None
    aim = limit * (_SHARE_ON_RETRY if is_stressed else _SHARE_OF_THE_LIMIT)
    return 5 * int(aim / 5) or math.ceil(aim)


def bullets_to_ask_for(reminder: ReminderContext) -> int:
    aim = _words_to_ask_for(reminder)
    count = min(aim // _WORDS_IN_A_BULLET, _MOST_COUNTED) if aim else _MOST_COUNTED
    return max(min(count, reminder.persona.communication.max_sentences or count), 2)


def _shape(reminder: ReminderContext, aim: int | None) -> str:
    """A length in bullets, or in the sentences that the author stated."""
    persona, say = reminder.persona, reminder.wording
    most = persona.communication.max_sentences
    if persona.communication.response_style is ResponseStyle.BULLET_POINTS and most != 1:
        shape = say["lines" if is_plain(persona) else "bullets"]
        return str(shape).format(count=say["numbers"][str(bullets_to_ask_for(reminder))])
    count = most - reminder.broke(TooLong) if most else None  # A greeting is a sentence too.
    if persona.verbosity is Verbosity.MINIMAL or count in (0, 1):
        return str(say["one_sentence"])
    if not count:
        return str(say["at_length"]) if persona.verbosity is Verbosity.VERBOSE and not aim else ""
    if count > _MOST_COUNTED:
        return str(say["max_sentences"]).format(count=count)
    return str(say["sentences"]).format(count=say["numbers"][str(count)])


class TooLong(Rule):
    id = RuleId.TOO_LONG
    summary = (
        "It is over `max_words`, `max_characters` or `max_sentences`; without those, over the 20, "
        "80 or 250 words of `minimal`, `concise` or `detailed`; or over WhatsApp's 4,096 "
        "characters."
    )
    action = Action.REPORT  # A shorter answer says less.
    applies_to_author = True

    def clause(self, reminder: ReminderContext) -> str:
        aim = _words_to_ask_for(reminder)
        parts = [_shape(reminder, aim), reminder.wording["about"].format(count=aim) if aim else ""]
        return ", ".join(filter(None, parts))

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        say, style = check_wording(locale), persona.communication
        if (most := max_words(persona)) and not style.max_words:
            text = counted_wording(say["max_words"], most)
            yield Checked(text, (("verbosity",),), persona.verbosity is not Verbosity.CONCISE)
        for key, most in (
            ("max_words", style.max_words),
            ("max_sentences", style.max_sentences),
            ("max_characters", max_characters(persona)),
        ):
            if most:
                yield Checked(counted_wording(say[key], most), (("communication", key),))

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        persona, reply, style = context.persona, context.reply, context.persona.communication
        if (most := max_words(persona)) and (count := reply.word_count) > most:
            message = tr(
                "the reply has {count} words, and the limit is {most}", count=count, most=most
            )
            path = ("communication", "max_words") if has_ceiling(persona) else ("verbosity",)
            yield Violation(message, path)
        elif (most := max_characters(persona)) and (count := reply.character_count) > most:
            message = tr(
                "the reply has {count} characters, and the limit is {most}", count=count, most=most
            )
            key = "max_characters" if most == style.max_characters else "markup"
            yield Violation(message, ("communication", key))
        elif (most := style.max_sentences) and (count := len(reply.sentences)) > most:
            message = tr(
                "the reply has {count} sentences, and the limit is {most}", count=count, most=most
            )
            start = reply.sentences[most].start
            yield Violation(message, ("communication", "max_sentences"), start)


class TooManyQuestions(Rule):
    id = RuleId.TOO_MANY_QUESTIONS
    summary = (
        "It asks the user more than `max_questions`. Quoted questions and headings do not count."
    )
    applies_to_author = True

    def clause(self, reminder: ReminderContext) -> str:
        most = reminder.persona.communication.max_questions
        return "" if most is None else counted_wording(reminder.wording["max_questions"], most)

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        if (most := persona.communication.max_questions) is not None:
            text = counted_wording(check_wording(locale)["max_questions"], most)
            yield Checked(text, (("communication", "max_questions"),))

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        most = context.persona.communication.max_questions
        if most is not None and len(questions := context.reply.questions) > most:
            message = tr(
                "the limit on questions is {most}, and the reply has {count}",
                most=most,
                count=len(questions),
            )
            yield Violation(message, ("communication", "max_questions"), questions[most])


class EmptyReply(Rule):
    id = RuleId.EMPTY_REPLY
    summary = "There is nothing but blank space, and it does not follow a tool's result."
    retry_wording = "not_empty"
    action = Action.BLOCK

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        may_end = context.conversation.chat.follows_a_tool and not context.is_cut
        if not may_end and not context.reply.text.strip().strip("\u200b\ufeff"):
            yield Violation(tr("the reply is empty"), is_absence=True)


class CutShort(Rule):
    id = RuleId.CUT_SHORT
    summary = "The model stopped at its token limit. Only a `Turn` can tell, from `cut=True`."
    retry_wording = "briefly"

    def checks(self, persona: Personality, locale: str) -> list[Checked]:
        return []  # It is about the call, and not about anything that a reply says.

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        if context.is_cut:
            yield Violation(tr("the reply was cut off by the model's token limit"))
