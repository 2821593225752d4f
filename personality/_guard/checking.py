"""A reply against a persona: the check, and the tidying of what needs no model.

When unsure, the check says nothing and tidying leaves the text.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .._core.bundled import locales
from .._core.errors import Diagnostic, expect
from .._core.model.persona import Personality
from .._core.model.texts import per_persona
from .._core.model.traits import Action
from .reminder import rule_sentences, texts_of
from .replacing import replacing
from .reply.reply import MAX_REPLY, Reply, refuse_if_too_large
from .reply.spans import WHOLE, Position
from .rules.context import Chat, Conversation, ReplyContext, Said
from .rules.registry import RULES
from .rules.rule import RECENT_REPLIES, ReminderContext, Rule, Violation
from .tact import calls_for_tact

# Taking away one mark can uncover another. No real reply nests them this deep.
_MAX_PASSES = 12
_JSON_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|([nrt])|(.))")


class Finding(NamedTuple):
    """What a host sees, and what a turn does about it. A host's own check has only those two."""

    diagnostic: Diagnostic
    action: Action
    rule: Rule = Rule()
    violation: Violation = Violation("")


@per_persona
def rules_of(persona: Personality) -> tuple[Rule, ...]:
    """Those that `enforce` does not turn off."""
    return tuple(rule for rule in RULES if rule.action_for(persona) is not Action.OFF)


@per_persona
def blocking_rules(persona: Personality) -> tuple[Rule, ...]:
    return tuple(rule for rule in RULES if rule.action_for(persona) is Action.BLOCK)


@per_persona
def _reminders(persona: Personality) -> tuple[str, ...]:
    return tuple(rule_sentences(ReminderContext(persona, code, {}))[0] for code in locales())


def conversation_of(persona: Personality, chat: Chat) -> Conversation:
    recent = [reply[:MAX_REPLY] for reply in chat.history[-RECENT_REPLIES:]]
    context = [*chat.context, *map(Said, chat.history[:-RECENT_REPLIES])]
    if chat.is_serious is None:
        chat = chat._replace(is_serious=calls_for_tact(persona, chat.message))
    chat = chat._replace(history=recent, context=context)
    return Conversation(persona, chat, _reminders(persona))


def context_of(
    conversation: Conversation, text: str, position: Position = WHOLE, *, is_cut: bool = False
) -> ReplyContext:
    reply = Reply(text, conversation.persona.name, position)
    return ReplyContext(conversation, reply, is_cut=is_cut)


def _finding(rule: Rule, violation: Violation, context: ReplyContext) -> Finding:
    offset = violation.offset
    lines = None if offset is None else re.split(r"\r\n|\r|\n", context.reply.text[:offset])
    diagnostic = Diagnostic(
        rule=rule.id.value,
        severity="warning",
        message=violation.message,
        help=violation.help,
        path=violation.path,
        line=len(lines) if lines else None,
        column=len(lines[-1]) + 1 if lines else None,
        value=violation.value,
    )
    action = min(rule.action_for(context.persona), violation.at_most, key=list(Action).index)
    return Finding(diagnostic, action, rule, violation)


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else " " if escape[2] else escape[3]


def run_rules(context: ReplyContext, rules: Sequence[Rule] | None = None) -> list[Finding]:
    """The findings of some rules, or of all that are on. Text for the host has no manner."""
    persona, reply = context.persona, context.reply
    rules = rules_of(persona) if rules is None else rules
    if reply.is_json or reply.is_only_markers:
        rules = [r for r in rules if r.action is r.action_for(persona) is Action.BLOCK]
    if reply.is_json:  # A phrase or a link counts as the host will decode it.
        context = context_of(context.conversation, _JSON_ESCAPE.sub(_unescaped, reply.text))
    return [
        _finding(rule, violation, context)
        for rule in rules
        for violation in rule.violations(context)
        if not (violation.is_absence and reply.is_only_markers)
    ]


def context_texts(context: Iterable[str]) -> list[str]:
    return [context] if isinstance(context, str) else texts_of(context, "context")


def check_reply(
    personality: Personality,
    reply: str,
    *,
    message: str | None = None,
    history: Iterable[str] = (),
    context: Iterable[str] = (),
) -> tuple[Diagnostic, ...]:
    """Check a model's reply against those of its persona's rules that code can judge.

    `message` is what the user wrote, without the reminder: it tells which language was asked in,
    and which policies apply. `history` is the bot's earlier replies, oldest first, for `repeated`.
    `context` is the texts that the bot was given, such as tools' results: their figures count for
    `only_known`, and their links for `allowed_links: [tools]`.

    Returns a warning for each violation, or `()` for a clean reply.
    Raises `ConfigError` for a reply of over 200,000 characters.
    """
    expect(personality, Personality, "personality")
    expect(message or "", str, "message")
    refuse_if_too_large(reply)
    chat = Chat(message or "", texts_of(history, "history"), context_texts(context))
    findings = run_rules(context_of(conversation_of(personality, chat), reply))
    return tuple(found.diagnostic for found in findings)


def check_author_text(
    persona: Personality,
    text: str,
    message: str | None = None,
    *,
    is_a_reply: bool = False,
    rules: Sequence[Rule] | None = None,
) -> list[Diagnostic]:
    """What an author's text has that the persona forbids.

    That it lacks something is no fault, unless it stands for a reply that could not be sent so.
    """
    asked = [r for r in rules_of(persona) if (r in rules if rules else r.applies_to_author)]
    conversation = conversation_of(persona, Chat(message or ""))
    return [
        found.diagnostic
        for found in run_rules(context_of(conversation, text[:MAX_REPLY]), asked)
        if not found.violation.is_absence or (is_a_reply and found.rule in blocking_rules(persona))
    ]


@per_persona
def _mending_rules(persona: Personality) -> list[Rule]:
    return [rule for rule in rules_of(persona) if type(rule).mend is not Rule.mend]


def tidying_steps(persona: Personality, reply: Reply) -> list[Reply]:
    """The reply as it was, and after each pass."""
    steps, rules = [reply], [] if reply.is_json else _mending_rules(persona)
    for _ in range(_MAX_PASSES):
        if not (edits := next(filter(None, (r.mend(persona, steps[-1]) for r in rules)), None)):
            break
        steps.append(steps[-1].edited(edits))
    else:
        steps = [reply]
    if persona.communication.say_instead and not reply.is_json:
        steps.append(steps[-1].edited(list(replacing(persona, steps[-1]))))
    return steps


def tidy_reply(personality: Personality, reply: str) -> str:
    """Take out of a reply the Markdown that its channel cannot show, emoji past the allowance, and
    a model's citation marks. Then apply `say_instead`.

    A mark goes only when it is surely decoration. Any other stays, and `check_reply` reports it.

    Returns the tidied text. Every other word, number, sign, address and piece of code stays.
    Raises `ConfigError` for a reply of over 200,000 characters.
    """
    expect(personality, Personality, "personality")
    refuse_if_too_large(reply)
    return tidying_steps(personality, Reply(reply))[-1].text
