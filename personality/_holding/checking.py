"""A model's reply against a persona. When unsure it says nothing: a false alarm costs a call."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .._bundled import locales
from .._errors import Diagnostic, expect
from .._model.persona import Personality
from .._model.texts import per_persona
from .._render.prompt import form, manner
from .._render.reminder import earlier_replies, rule_sentences
from .._reply.reply import MAX_REPLY, Reply, refuse_if_too_large
from .._reply.spans import WHOLE, Position
from .._rules.context import Conversation, Rendered, ReplyContext
from .._rules.registry import RULES
from .._rules.rule import RECENT_REPLIES, ReminderContext, Rule, Violation

_FOR_AUTHORS = tuple(rule for rule in RULES if rule.applies_to_author)


class Finding(NamedTuple):
    """A violation with its rule, and as the diagnostic that a host sees."""

    rule: Rule
    violation: Violation
    diagnostic: Diagnostic


@per_persona
def _rendered(persona: Personality) -> Rendered:
    instructions = [
        line for code in locales() for line in manner(persona, code) + form(persona, code)
    ]
    reminders = [rule_sentences(ReminderContext(persona, code, {}))[0] for code in locales()]
    return Rendered(tuple(instructions), tuple(reminders))


def conversation_of(
    persona: Personality, message: str | None = None, history: Sequence[str] = ()
) -> Conversation:
    recent = [reply[:MAX_REPLY] for reply in history[-RECENT_REPLIES:]]
    return Conversation(persona, _rendered(persona), message or "", recent)


def context_of(conversation: Conversation, text: str, position: Position = WHOLE) -> ReplyContext:
    return ReplyContext(conversation, Reply(text, conversation.persona.name, position))


def _diagnostic(rule: Rule, violation: Violation, reply: str) -> Diagnostic:
    offset = violation.offset
    lines = None if offset is None else re.split(r"\r\n|\r|\n", reply[:offset])
    return Diagnostic(
        rule=rule.id,
        severity="warning",
        message=violation.message,
        help=violation.help,
        path=violation.path,
        line=len(lines) if lines else None,
        column=len(lines[-1]) + 1 if lines else None,
        value=violation.value,
    )


def run_rules(context: ReplyContext, rules: Iterable[Rule] = RULES) -> list[Finding]:
    return [
        Finding(rule, violation, _diagnostic(rule, violation, context.reply.text))
        for rule in rules
        for violation in rule.violations(context)
    ]


def check_reply(
    personality: Personality, reply: str, *, message: str | None = None, history: Iterable[str] = ()
) -> tuple[Diagnostic, ...]:
    """Check a model's reply against those of its persona's rules that code can judge.

    `message` is what the user wrote, without the reminder: it tells which language was asked in,
    and which policies apply. `history` is the bot's earlier replies, oldest first, for `repeated`.

    Returns a warning for each violation, or `()` for a clean reply.
    Raises `ConfigError` for a reply of over 200,000 characters.
    """
    expect(personality, Personality, "personality")
    expect(message or "", str, "message")
    refuse_if_too_large(reply)
    conversation = conversation_of(personality, message, earlier_replies(history))
    return tuple(found.diagnostic for found in run_rules(context_of(conversation, reply)))


def check_author_text(
    persona: Personality,
    text: str,
    message: str | None = None,
    *,
    is_a_reply: bool = False,
    rules: Iterable[Rule] = _FOR_AUTHORS,
) -> list[Diagnostic]:
    """What an author's text has that the persona forbids.

    That it lacks something is no fault, unless it stands for a reply that could not be sent so.
    """
    findings = run_rules(context_of(conversation_of(persona, message), text[:MAX_REPLY]), rules)
    return [
        found.diagnostic
        for found in findings
        if not found.violation.is_absence or (is_a_reply and found.rule.is_never_shown)
    ]
