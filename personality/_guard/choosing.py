"""Which attempt of a turn is sent. The answer outranks the manner."""

from collections.abc import Sequence

from .._core.model.traits import RuleId
from .draft import Verdict
from .reply.reply import Reply

# A retry may be shorter by a third, or by a word or two.
_SHARE_TO_KEEP = 2 / 3
_FEW_CHARACTERS = 10


def _contents(text: str) -> set[object]:
    """Its markers, links and figures, however each is spelt."""
    from .reply.figures import find_numbers  # Slow to import, and most turns have one attempt.

    reply = Reply(text)
    return {
        *(text[slice(*span)] for span in reply.markers),
        *((link.mailbox, link.address) for link in reply.links),
        *(number.value for number in find_numbers(reply.figure_text) if number.kind != "item"),
    }


def _flaws(verdict: Verdict) -> tuple[bool, bool, int]:
    """From the worst: that it is cut off, that it is in another language, and how many it has."""
    faults = verdict.faults
    is_cut = any(found.rule == RuleId.CUT_SHORT for found in faults)
    is_foreign = any(found.rule == RuleId.WRONG_LANGUAGE and found.line is None for found in faults)
    return is_cut, is_foreign, len(faults)


def _keeps_the_answer(retry: Verdict, first: Verdict) -> bool:
    is_cut, is_foreign, _ = _flaws(first)
    # It was asked to be shorter, or to leave out a line that it wrote for someone by name.
    must_shrink = any(
        found.rule == RuleId.TOO_LONG or (found.rule == RuleId.SPEAKS_AS_USER and found.value)
        for found in first.faults
    )
    least = min(len(first.rest) * _SHARE_TO_KEEP, len(first.rest) - _FEW_CHARACTERS)
    is_long_enough = is_cut or is_foreign or must_shrink or len(retry.rest) >= least
    return bool(retry.rest) and is_long_enough and _contents(first.rest) <= _contents(retry.rest)


def best_attempt(verdicts: Sequence[Verdict]) -> int:
    """A retry is another answer, so it wins only if it keeps what the first sendable one had."""
    sendable = [index for index, one in enumerate(verdicts) if not one.blocks]
    if not sendable:  # A policy's fallback says more than the general one.
        broke_a_policy = [any(f.rule == RuleId.POLICY for f in one.blocks) for one in verdicts]
        return broke_a_policy.index(True) if any(broke_a_policy) else 0
    first, *retries = sendable
    rivals = (index for index in retries if _keeps_the_answer(verdicts[index], verdicts[first]))
    return min([first, *rivals], key=lambda index: _flaws(verdicts[index]))
