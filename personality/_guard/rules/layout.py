"""Whether a reply is a list or sentences: `response_style`."""

import re
from collections.abc import Iterator

from ..._core.model.limits import is_plain, needs_emoji
from ..._core.model.persona import Personality
from ..._core.model.traits import ResponseStyle, RuleId
from ..._core.translation import tr
from .context import ReplyContext
from .markup import PROSE_STYLES
from .rule import Checked, ReminderContext, Rule, Violation, check_wording
from .too_long import TooLong, bullets_to_ask_for

_PATH = ("communication", "response_style")
# A reply this short, such as the answer to a greeting, needs no list.
_WORDS_WITHOUT_A_LIST = 25
_WORDS_IN_ONE_SENTENCE = 40
_SIGN_AS_BULLET = r"(?m)^[ \t]*+[\u2013\u2014\u2190-\U0001faff]{1,3}+ \S"


def _wants_list(persona: Personality) -> bool:
    return persona.communication.response_style is ResponseStyle.BULLET_POINTS


def _lacks_list(context: ReplyContext) -> bool:
    reply = context.reply
    has_code = any(not code.is_prose for code in reply.blocks.code)
    if reply.list_items or has_code or len(re.findall(_SIGN_AS_BULLET, reply.shown)) > 1:
        return False
    if is_plain(context.persona) and "\n" in reply.text.strip():
        return False  # In plain text, a list is a line for each idea.
    is_one_sentence = len(reply.sentences) < 2
    return reply.word_count > (_WORDS_IN_ONE_SENTENCE if is_one_sentence else _WORDS_WITHOUT_A_LIST)


class Layout(Rule):
    id = RuleId.LAYOUT
    summary = (
        "It has a list under `narrative` or `conversational`, or a heading under the latter; or, "
        "under `bullet_points`, it has over 25 words (40 in one sentence) and no list."
    )
    applies_to_author = True

    def clause(self, reminder: ReminderContext) -> str:
        persona = reminder.persona
        if _wants_list(persona):  # The clause on length already asks for so many bullets.
            return TooLong().clause(reminder) if reminder.broke(self) else ""
        wants_prose = persona.communication.response_style in PROSE_STYLES or is_plain(persona)
        return str(reminder.wording["prose"]) if wants_prose else ""

    def hints(self, reminder: ReminderContext) -> Iterator[str]:
        persona, say = reminder.persona, reminder.wording
        # This hint and the one on emoji both say how to start, so there is room for only one.
        starts_with_emoji = needs_emoji(persona) and reminder.turn is not None
        has_bullets = _wants_list(persona) and not is_plain(persona)
        if reminder.broken and has_bullets and not starts_with_emoji:
            last = say["ordinals"][str(bullets_to_ask_for(reminder))]
            yield say["bullets_hint"].format(last=last)

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        style = persona.communication.response_style
        if style and (_wants_list(persona) or style in PROSE_STYLES):
            yield Checked(check_wording(locale)[self.id][style], (_PATH,), is_partial=True)

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        style, blocks = context.persona.communication.response_style, context.reply.blocks
        items = context.reply.list_items if style else []
        if _wants_list(context.persona) and _lacks_list(context):
            message = tr("the reply has no list, and `{style}` asks for one", style=style)
            yield Violation(message, _PATH, is_absence=True)
        # One dash may be speech or a signature. One numbered line is a list that was cut short.
        elif style in PROSE_STYLES and items and (len(items) > 1 or blocks.numbers):
            message = tr("the reply has a list, and `{style}` asks for sentences", style=style)
            yield Violation(message, _PATH, min(items))
        elif style is ResponseStyle.CONVERSATIONAL and blocks.headings:
            message = tr("the reply has a heading, and `{style}` asks for none", style=style)
            yield Violation(message, _PATH, blocks.headings[0].start)
