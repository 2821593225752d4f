"""What every reply rule can answer. A rule's module overrides the parts that it has."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..._core.bundled import words
from ..._core.errors import KeyPath
from ..._core.model.persona import Personality
from ..._core.model.traits import Action, RuleId
from ..reply.reply import Reply
from ..reply.spans import Edit
from .context import ReplyContext

RECENT_REPLIES = 4  # How much of the history the rules are given.


class Violation(NamedTuple):
    """One way in which a reply breaks a rule."""

    message: str
    path: KeyPath = ()  # The persona's key that was not kept.
    offset: int | None = None  # The place in the reply.
    value: str | None = None  # What a retry names: the phrase, or the language's code.
    is_absence: bool = False  # The reply lacks something, as opposed to having too much.
    help: str | None = None  # What a retry is told, in the author's words.
    at_most: Action = Action.BLOCK  # Milder for what an ordinary answer could have.
    needs_the_end: bool = False  # What follows it in a stream may clear it.


class Checked(NamedTuple):
    """One thing that a rule checks for a persona, in words for its author or a client."""

    text: str
    keys: tuple[KeyPath, ...] = ()  # The persona's keys that ask for it; none if it always holds.
    is_partial: bool = False  # Those keys ask for more than this.
    needs_message: bool = False  # It is skipped when the user's message is not known.
    lists: tuple[tuple[str, Sequence[str]], ...] = ()  # The author's phrases, under their labels.


def check_wording(locale: str) -> Any:
    return words(locale)["page"]["checks"]


class ReminderContext(NamedTuple):
    """All that a reminder depends on."""

    persona: Personality
    locale: str
    # By rule id, the values of an earlier attempt's findings.
    broken: Mapping[str, Sequence[str]]
    # A number that moves on with each reply, or None if neither a message nor a history is known.
    turn: int | None = None
    is_serious: bool = False
    directives: tuple[str, ...] = ()  # An author's or a host's own sentences, never left out.

    @property
    def wording(self) -> Any:
        return words(self.locale)["reminder"]

    def broke(self, rule: "Rule | type[Rule]") -> bool:
        return rule.id in self.broken


class Rule:
    """A rule must have an `id`, a `summary` and `violations`. The rest has defaults."""

    id: RuleId
    summary: str  # Its line in the docs: when a reply breaks it.
    action = Action.RETRY  # What a turn does about a finding, unless `enforce` says otherwise.
    # The key in the locale's wording of a clause that only a retry's reminder has.
    retry_wording: str | None = None
    # Whether `personality check` holds the author's greeting, samples and catchphrases to it.
    applies_to_author = False

    @classmethod
    def action_for(cls, persona: Personality) -> Action:
        return persona.enforce.get(cls.id) or cls.action

    @classmethod
    def may_remove(cls, persona: Personality) -> bool:
        """Whether a turn takes out what surely breaks it. Under `report`, every word goes out."""
        return cls.action_for(persona) in (Action.RETRY, Action.BLOCK)

    def violations(self, context: ReplyContext) -> Iterable[Violation]:
        raise NotImplementedError

    def checks(self, persona: Personality, locale: str) -> Iterable[Checked]:
        """What it checks for this persona, and for which keys. By default, the same for all."""
        return [Checked(check_wording(locale)[self.id])]

    def clause(self, reminder: ReminderContext) -> str:
        """What it adds to "Answer me…" in a reminder, such as "in plain text"."""
        if self.retry_wording and reminder.broke(self):
            return str(reminder.wording[self.retry_wording])
        return ""

    def hints(self, reminder: ReminderContext) -> Iterable[str]:
        """Whole sentences to follow the clauses, such as words for a retry to copy."""
        return ()

    def mend(self, persona: Personality, reply: Reply) -> list[Edit]:
        """The edits that bring a reply closer to the rule, with no word lost."""
        return []

    def reach(self, persona: Personality) -> int | None:
        """For a stream that it may block: the most words that a phrase which it bans can span.

        0 if the persona bans no wording by it. None if it can only judge a whole reply, as by
        default a rule of manner: a stream that such a rule may block is held to its end.
        """
        return 0 if self.action is Action.BLOCK else None
