"""A model's reply against a persona. When unsure it says nothing: a false alarm costs a call."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from .._errors import Diagnostic, expect
from .._model.persona import Personality
from . import form, speech, wording
from .case import Breach, Case
from .reply import MAX_REPLY, refuse_if_too_large


class ReplyRule(NamedTuple):
    find: Callable[[Case], Iterable[Breach]]
    summary: str


REPLY_RULES = {
    "empty-reply": ReplyRule(form.empty_reply, "There is nothing but blank space."),
    "too-long": ReplyRule(
        form.too_long,
        "It is over `max_words` or `max_characters`; without those, over the 20, 80 or 250 words "
        "of `minimal`, `concise` or `detailed`.",
    ),
    "emoji": ReplyRule(
        form.emoji,
        "It has more than the 0, 1 or 2 of `none`, `minimal` or `moderate`; or none under "
        "`moderate` or `heavy`.",
    ),
    "markup": ReplyRule(form.markup, "It has Markdown under `markup: plain`."),
    "layout": ReplyRule(
        form.layout,
        "It has a list under `narrative` or `conversational`, or a heading under the latter; or, "
        "under `bullet_points`, it is more than a remark and has no list.",
    ),
    "wrong-language": ReplyRule(
        speech.wrong_language,
        "It is clearly in another language or script than the prompt asks for.",
    ),
    "wrong-address": ReplyRule(
        speech.wrong_address,
        "A pronoun or verb addresses the user otherwise than `address`, or else `formality`, says.",
    ),
    "avoided-phrase": ReplyRule(
        wording.avoided_phrase, "It has one of `avoid_phrases`, in any case."
    ),
    "copied-sample": ReplyRule(
        wording.copied_sample,
        "It repeats a sample of six words or more, and the message was not that sample's.",
    ),
    "unfilled-placeholder": ReplyRule(
        wording.unfilled_placeholder, "It has something like `{name}` or `[Your name]`."
    ),
    "leaked-reminder": ReplyRule(wording.leaked_reminder, "It repeats the bundled reminder."),
}


def _diagnostic(rule: str, breach: Breach, reply: str) -> Diagnostic:
    lines = None if breach.offset is None else re.split(r"\r\n|\r|\n", reply[: breach.offset])
    return Diagnostic(
        rule=rule,
        severity="warning",
        message=breach.message,
        path=breach.path,
        line=len(lines) if lines else None,
        column=len(lines[-1]) + 1 if lines else None,
    )


def check_reply(
    personality: Personality, reply: str, *, message: str | None = None
) -> tuple[Diagnostic, ...]:
    """The persona's rules that a reply breaks, of those that code can tell.

    `message` is what the user wrote, without the reminder. It tells which language was asked in.
    """
    expect(personality, Personality, "personality")
    expect(message or "", str, "message")
    refuse_if_too_large(reply)
    case = Case(personality, reply, message)
    return tuple(
        _diagnostic(name, breach, reply)
        for name, rule in REPLY_RULES.items()
        for breach in rule.find(case)
    )


def broken_limits(persona: Personality, sample: str) -> list[Diagnostic]:
    """What a sample reply has that the persona forbids. That it lacks something is no fault."""
    case = Case(persona, sample[:MAX_REPLY], None)
    return [
        _diagnostic(name, breach, sample)
        for name in ("too-long", "markup", "emoji", "avoided-phrase")
        for breach in REPLY_RULES[name].find(case)
        if name != "emoji" or case.reply.emoji
    ]
