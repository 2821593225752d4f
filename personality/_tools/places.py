"""Every place where one reply breaks a rule, for an author to see.

Most rules stop at their first violation, which is all that a retry needs. To find the next, that
one is covered up and the rule is asked again.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .._core.errors import Diagnostic
from .._core.model.persona import Personality
from .._guard.checking import Finding, context_of, conversation_of, run_rules
from .._guard.reply.reply import refuse_if_too_large
from .._guard.reply.spans import Span, masked
from .._guard.rules.context import Chat, Conversation

_MOST_PLACES = 20  # For each finding.
_WORD = re.compile(r"\S*")


class Broken(NamedTuple):
    finding: Diagnostic
    offsets: list[int]  # Empty if it is about the reply as a whole.


def _offsets(conversation: Conversation, reply: str, first: Finding) -> Iterator[int]:
    offset, covered = first.violation.offset, 0
    for _ in range(_MOST_PLACES):
        if offset is None or offset < covered or not (word := _WORD.match(reply, offset)):
            return
        yield offset
        covered = max(word.end(), offset + 1)
        # Digits keep the words on each side apart, and are in no language.
        reply = masked(reply, [Span(offset, covered)], "0")
        again = (
            found.violation for found in run_rules(context_of(conversation, reply), [first.rule])
        )
        offset = next((one.offset for one in again if one.path == first.violation.path), None)


def broken_places(persona: Personality, reply: str, message: str) -> list[Broken]:
    """The findings of `check_reply`, in the order of the reply."""
    refuse_if_too_large(reply)
    conversation = conversation_of(persona, Chat(message))
    broken = [
        Broken(found.diagnostic, list(_offsets(conversation, reply, found)))
        for found in run_rules(context_of(conversation, reply))
    ]
    return sorted(broken, key=lambda one: one.offsets[:1] or [len(reply)])
