"""The `Turn`s that `hold` makes: for prose, and for structured output."""

import re
from collections.abc import Iterable
from typing import Any

from ..._core.errors import PersonalityError
from ..._core.translation import tr
from ..checking import context_of, rules_of, run_rules
from ..draft import Draft, Verdict
from ..rules.context import without_escapes
from ..rules.registry import FOREIGN_LINK, POLICY, UNKNOWN_FIGURE
from ..turn import Turn

_JSON_STRING = re.compile(r'"((?:[^"\\]|\\.)*+)"?(\s*+:)?')


class BlockedError(PersonalityError):
    """Structured output has what must never be said. `rules` has the ids of those that it broke."""

    def __init__(self, rules: Iterable[str]) -> None:
        self.rules = tuple(dict.fromkeys(rules))
        super().__init__(self.rules)

    def __str__(self) -> str:
        return tr("blocked a reply: {rules}", rules=", ".join(self.rules))


class HeldTurn(Turn):
    """Claude accepts its signed thinking again only after the messages that it was made for.

    So a turn that is bound sends just what later turns will derive, and corrects nothing.
    """

    def to_send(self, *, is_bound: bool, text_part: str) -> list[Any] | None:
        """The messages for the next attempt, or None to send the host's request as it is."""
        self._is_bound, self._host.text_part = is_bound, text_part
        return self._request()

    @property
    def has_signed_thinking(self) -> bool:
        return self._host.has_signed_thinking

    def is_lasting(self) -> bool:
        """Whether later requests will start with this attempt's."""
        return self._is_bound or not (
            self._to_correct
            or self._reminders(self._moments) != self._reminders(self._lasting_moments)
        )


def _strings(data: str) -> str:
    """Each value as a sentence, and no key. The JSON may be cut off, or be no JSON at all."""
    if data.lstrip().startswith(("{", "[", '"')):
        data = _JSON_STRING.sub(lambda string: "" if string[2] else f"\n\n{string[1]}.\n\n", data)
    return without_escapes(data)


class _DataDraft(Draft):
    """It is judged whole, on what its strings must never say, and is never changed."""

    def feed(self, text: str) -> str:
        self.inflow.written.append(text)
        return ""

    def catch_up(self) -> str:
        return ""

    def finish(self, text: str, *, cut: bool, tool_call: bool) -> Verdict:
        self.feed(text)
        data, on = "".join(self.inflow.written), rules_of(self._conversation.persona)
        rules = [rule for rule in (POLICY, FOREIGN_LINK, UNKNOWN_FIGURE) if rule in on]
        findings = run_rules(context_of(self._conversation, _strings(data)), rules)
        findings = [one for one in findings if not one.violation.is_absence]
        verdict = Verdict(data, "", findings, [])
        return verdict._replace(rest="", withheld=data) if verdict.blocks else verdict


class StructuredTurn(HeldTurn):
    def to_send(self, *, is_bound: bool, text_part: str) -> list[Any] | None:
        self._is_bound, self._host.text_part = is_bound, text_part
        if is_bound:
            return self._request()
        return self._host.rewritten([self.reminder]) if self._to_correct else None

    def is_lasting(self) -> bool:
        return self._is_bound

    def _new_draft(self) -> Draft:
        return _DataDraft(self._conversation, (), can_retry=False, has_a_rival=False)

    def _end(self, chosen: int, *, tool_call: bool = False) -> str:
        super()._end(chosen, tool_call=tool_call)
        self._ending = self._verdicts[chosen].rest  # No fallback fits a schema.
        return self._ending
