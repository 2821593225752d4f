"""The web addresses that a reply may give: `allowed_links`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from .._bundled import words
from .._errors import quoted
from .._model.persona import ALLOWED_LINKS, Personality
from .._model.texts import per_persona, placeholder_values
from .._model.traits import Action
from .._model.variables import fill
from .._reply.web_address import NO_LINKS, covers
from .._translation import tr
from .rule import Checked, ReminderContext, Rule, Violation, check_wording

if TYPE_CHECKING:
    from .context import ReplyContext

_MOST_NAMED = 3  # In a retry.


@per_persona
def _allowed(persona: Personality) -> list[str]:
    values = placeholder_values(persona)
    entries = (
        " ".join(fill(entry, values).split()) for entry in persona.communication.allowed_links
    )
    return [entry for entry in entries if entry and entry.lower() != NO_LINKS]


class ForeignLink(Rule):
    id = "foreign-link"
    summary = "It gives a web address that `allowed_links` does not cover, even in quotes or code."
    applies_to_author = True
    action = Action.BLOCK

    def instructions(self, persona: Personality, locale: str) -> Iterator[str]:
        if persona.communication.allowed_links:
            say, allowed = words(locale)["links"], _allowed(persona)
            yield say["only"].format(links=", ".join(allowed)) if allowed else say["none"]

    def clause(self, reminder: ReminderContext) -> str:
        if not reminder.persona.communication.allowed_links:
            return ""
        say, allowed = reminder.wording["links"], _allowed(reminder.persona)
        if allowed and not reminder.broke(self):  # Naming a link in every turn would invite it.
            return str(say["real"])
        is_named = 0 < len(allowed) <= _MOST_NAMED
        return str(say["only"].format(links=", ".join(allowed)) if is_named else say["none"])

    def hints(
        self, reminder: ReminderContext, message: str, history: Sequence[str]
    ) -> Iterator[str]:
        # Asked for a site and told only "no links", a model names it again, and nothing can go out.
        if reminder.broke(self) and not _allowed(reminder.persona):
            yield reminder.wording["links"]["decline"]

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        if persona.communication.allowed_links:
            say, allowed = check_wording(locale), _allowed(persona)
            lists = ((say["links"], allowed),) if allowed else ()
            yield Checked(say[self.id if allowed else "no_links"], (ALLOWED_LINKS,), lists=lists)

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        if not context.persona.communication.allowed_links:
            return
        allowed = _allowed(context.persona)
        for link in context.reply.links:
            if not any(covers(entry, link.address) for entry in allowed):
                written = context.reply.text[slice(*link.span)]
                message = tr("{text} is not among the allowed links", text=quoted(written))
                yield Violation(message, ALLOWED_LINKS, link.span.start, written)
                return


FOREIGN_LINK = ForeignLink()
