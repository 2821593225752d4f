"""How many emoji a reply has: `emoji_style` and `max_emoji`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from .._bundled import words
from .._errors import KeyPath
from .._model.persona import Personality
from .._model.traits import Action, EmojiStyle, Markup
from .._translation import tr
from .rule import Checked, ReminderContext, Rule, Violation, check_wording, counted_wording

if TYPE_CHECKING:
    from .._reply.reply import Reply
    from .._reply.spans import Edit
    from .context import ReplyContext

_CEILINGS = {EmojiStyle.NONE: 0, EmojiStyle.MINIMAL: 1, EmojiStyle.MODERATE: 2}
_EXAMPLES = "😊🙌✨🙂💪"  # Several, since a model may echo the one that it is shown.
_CLAUSES = {
    EmojiStyle.NONE: "no_emoji",
    EmojiStyle.MINIMAL: "one_emoji",
    EmojiStyle.MODERATE: "some_emoji",
    EmojiStyle.HEAVY: "many_emoji",
}


def _style(persona: Personality) -> EmojiStyle | None:
    is_spoken = persona.communication.markup is Markup.SPEECH
    return (
        EmojiStyle.NONE
        if is_spoken or persona.communication.max_emoji == 0
        else persona.emoji_style
    )


def _stated_ceiling(persona: Personality) -> int | None:
    """`max_emoji`, where it allows some and so needs wording of its own."""
    return (
        None
        if persona.communication.markup is Markup.SPEECH
        else persona.communication.max_emoji or None
    )


def max_emoji(persona: Personality) -> int | None:
    style = _style(persona)
    return _stated_ceiling(persona) or (_CEILINGS.get(style) if style else None)


def needs_emoji(persona: Personality) -> bool:
    return _style(persona) in (EmojiStyle.MODERATE, EmojiStyle.HEAVY)


def _ceiling_wording(persona: Personality, say: dict[str, Any], most: int) -> str:
    return counted_wording(say["emoji_up_to" if needs_emoji(persona) else "max_emoji"], most)


def asks_for_closing_emoji(reminder: ReminderContext) -> bool:
    """Small models forget emoji unless they are given a place, and are asked for last."""
    has_a_place = reminder.broke(EMOJI) or reminder.is_in_a_chat
    return _style(reminder.persona) is EmojiStyle.MODERATE and not has_a_place


class Emoji(Rule):
    id = "emoji"
    summary = (
        "It has more than `max_emoji`, or else than the 0, 1 or 2 of `none`, `minimal` or "
        "`moderate`; any under `markup: speech`; or none under `moderate` or `heavy`, which is "
        "only reported."
    )
    applies_to_author = True

    def instructions(self, persona: Personality, locale: str) -> Iterator[str]:
        if most := _stated_ceiling(persona):
            yield _ceiling_wording(persona, words(locale), most)
        elif style := _style(persona):
            yield words(locale)["traits"]["emoji_style"][style]

    def clause(self, reminder: ReminderContext) -> str:
        persona, say = reminder.persona, reminder.wording
        if most := _stated_ceiling(persona):
            return _ceiling_wording(persona, say, most)
        if not (style := _style(persona)):
            return ""
        return str(say["closing_emoji" if asks_for_closing_emoji(reminder) else _CLAUSES[style]])

    def hints(
        self, reminder: ReminderContext, message: str, history: Sequence[str]
    ) -> Iterator[str]:
        if not needs_emoji(reminder.persona):
            return
        if reminder.broke(self):
            yield reminder.wording["emoji_hint"]
        elif reminder.is_in_a_chat:  # A stream that lacks one at its end cannot be retried for it.
            example = _EXAMPLES[(len(message) + len(history)) % len(_EXAMPLES)]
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


EMOJI = Emoji()
