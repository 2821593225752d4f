"""How many emoji a reply has: `emoji_style` and `max_emoji`."""

from collections.abc import Iterator

from ..._core.errors import KeyPath
from ..._core.model.limits import emoji_style_of, max_emoji, needs_emoji, stated_max_emoji
from ..._core.model.persona import Personality
from ..._core.model.traits import Action, EmojiStyle, Markup, RuleId
from ..._core.render.instructions import counted_wording, emoji_ceiling_wording
from ..._core.translation import tr
from ..reply.reply import Reply
from ..reply.spans import Edit
from .context import ReplyContext
from .rule import Checked, ReminderContext, Rule, Violation, check_wording

_EXAMPLES = "😊🙌✨🙂💪"  # Several, since a model may echo the one that it is shown.
_CLAUSES = {
    EmojiStyle.NONE: "no_emoji",
    EmojiStyle.MINIMAL: "one_emoji",
    EmojiStyle.MODERATE: "some_emoji",
    EmojiStyle.HEAVY: "many_emoji",
}


def asks_for_closing_emoji(reminder: ReminderContext) -> bool:
    """Small models forget emoji unless they are given a place, and are asked for last."""
    return emoji_style_of(reminder.persona) is EmojiStyle.MODERATE and reminder.turn is None


class Emoji(Rule):
    id = RuleId.EMOJI
    summary = (
        "It has more than `max_emoji`, or else than the 0, 1 or 2 of `none`, `minimal` or "
        "`moderate`; any under `markup: speech`; or none under `moderate` or `heavy`, which is "
        "only reported."
    )
    applies_to_author = True

    def clause(self, reminder: ReminderContext) -> str:
        persona, say = reminder.persona, reminder.wording
        if most := stated_max_emoji(persona):
            return emoji_ceiling_wording(persona, say, most)
        if not (style := emoji_style_of(persona)):
            return ""
        return str(say["closing_emoji" if asks_for_closing_emoji(reminder) else _CLAUSES[style]])

    def hints(self, reminder: ReminderContext) -> Iterator[str]:
        # A reply that lacks one is never asked for again, so show one.
        if needs_emoji(reminder.persona) and reminder.turn is not None:
            example = _EXAMPLES[reminder.turn % len(_EXAMPLES)]
            yield reminder.wording["emoji_example"].format(emoji=example)

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        say, keys = check_wording(locale), (("emoji_style",), ("communication", "max_emoji"))
        if needs_emoji(persona):
            is_partial = persona.emoji_style is EmojiStyle.HEAVY
            yield Checked(say["some_emoji"], keys[:1], is_partial=is_partial)
        if (most := max_emoji(persona)) is not None:
            yield Checked(counted_wording(say["max_emoji"], most), keys)

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        persona, allowed = context.persona, max_emoji(context.persona)
        if allowed is not None and len(found := context.reply.emoji) > allowed:
            setting: object = persona.emoji_style
            path: KeyPath = ("emoji_style",)
            if persona.communication.markup is Markup.SPEECH:
                setting, path = Markup.SPEECH, ("communication", "markup")
            elif persona.communication.max_emoji is not None:
                setting, path = "max_emoji", ("communication", "max_emoji")
            count = len(found)
            if allowed:
                message = tr(
                    "the reply has {count} emoji, and `{setting}` allows {allowed}",
                    count=count,
                    setting=setting,
                    allowed=allowed,
                )
            elif count == 1:
                message = tr("the reply has 1 emoji, and `{setting}` allows none", setting=setting)
            else:
                message = tr(
                    "the reply has {count} emoji, and `{setting}` allows none",
                    count=count,
                    setting=setting,
                )
            yield Violation(message, path, found[allowed].start)
        elif needs_emoji(persona) and not context.reply.emoji and context.reply.word_count:
            message = tr(
                "the reply has no emoji, and `{style}` asks for some", style=persona.emoji_style
            )
            yield Violation(message, ("emoji_style",), is_absence=True, at_most=Action.REPORT)

    def mend(self, persona: Personality, reply: Reply) -> list[Edit]:
        allowed = max_emoji(persona)
        return [] if allowed is None else reply.removing_emoji(allowed)
