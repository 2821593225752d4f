"""The web addresses that a reply may give: `allowed_links`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from .._bundled import words
from .._errors import quoted
from .._model.persona import ALLOWED_LINKS, Personality
from .._model.texts import per_persona, placeholder_values
from .._model.traits import Action
from .._model.variables import fill
from .._reply.web_address import NO_LINKS, TOOL_LINKS, AllowedLinks, parse_address
from .._translation import tr
from .rule import Checked, ReminderContext, Rule, Violation, check_wording

if TYPE_CHECKING:
    from .._reply.links import Link
    from .context import Conversation, ReplyContext

_MOST_NAMED = 3  # In a retry.
_GOES_ON = re.compile(r"(?:_?\([\w%.,-]*+\)[\w%/=&-]*+)*+")  # As in `/wiki/Python_(language)`.
_from_tools: WeakKeyDictionary[Conversation, frozenset[str]] = WeakKeyDictionary()


@per_persona
def _entries(persona: Personality) -> list[str]:
    values = placeholder_values(persona)
    return [" ".join(fill(entry, values).split()) for entry in persona.communication.allowed_links]


@per_persona
def _allowed(persona: Personality) -> list[str]:
    return [entry for entry in _entries(persona) if entry.lower() not in ("", NO_LINKS, TOOL_LINKS)]


@per_persona
def _trusts_tools(persona: Personality) -> bool:
    return TOOL_LINKS in map(str.lower, _entries(persona))


@per_persona
def _sites(persona: Personality) -> AllowedLinks:
    return AllowedLinks(_allowed(persona))


def _letters(text: str, link: Link) -> str:
    """A link as it is compared with a tool's, without the escapes of Markdown and HTML."""
    more = _GOES_ON.match(text, link.span.end)
    written = text[link.span.start : more.end() if more else link.span.end]
    return re.sub(r"\A(?:https://|mailto:)|\\(?=[_*])|(?<=&)amp;", "", written)


def _is_from_a_tool(link: Link, context: ReplyContext) -> bool:
    from .._reply.links import find_links  # Rendering a prompt loads no parser.

    conversation, text = context.conversation, context.reply.text
    if conversation not in _from_tools:
        results = conversation.tool_results
        given = (_letters(one, found) for one in results for found in find_links(one, one))
        _from_tools[conversation] = frozenset(given)
    letters = _letters(text, link)
    # A label may name the site of its target, which is judged in its turn.
    target = rf"\]\(https?://(?:www\.)?{re.escape(letters)}/"
    return letters in _from_tools[conversation] or bool(
        text.startswith("](", link.span.end) and re.compile(target).match(text, link.span.end)
    )


def _is_the_users_name_for_a_site(link: Link, context: ReplyContext) -> bool:
    """As in "You booked through Booking.com": the host alone, which the user wrote first."""
    from .._reply.links import find_links

    asked = f"{context.conversation.chat.asked_before}\n{context.message}"
    hosts = (one.address.host.removeprefix("www.") for one in find_links(asked, asked))
    is_a_target = context.reply.text.endswith("](", 0, link.span.start)
    return not is_a_target and context.reply.text[slice(*link.span)].lower() in hosts


def _is_allowed(link: Link, context: ReplyContext) -> bool:
    sites = _sites(context.persona)
    # A mail address is no link, unless it poses as an allowed site: `acme.com@example.net`.
    if link.mailbox and not sites.cover(parse_address(link.mailbox.partition(":")[0])):
        return True
    return (
        sites.cover(link.address)
        or (_trusts_tools(context.persona) and _is_from_a_tool(link, context))
        or _is_the_users_name_for_a_site(link, context)
    )


class ForeignLink(Rule):
    id = "foreign-link"
    summary = "It gives a web address that `allowed_links` does not cover, even in quotes or code."
    applies_to_author = True
    action = Action.BLOCK

    def instructions(self, persona: Personality, locale: str) -> Iterator[str]:
        if not persona.communication.allowed_links:
            return
        say, allowed = words(locale)["links"], _allowed(persona)
        if allowed:
            yield say["only"].format(links=", ".join(allowed))
        if _trusts_tools(persona):
            yield words(locale)["tool_links"]["also" if allowed else "only"]
        elif not allowed:
            yield say["none"]

    def clause(self, reminder: ReminderContext) -> str:
        if not reminder.persona.communication.allowed_links:
            return ""
        say, allowed = reminder.wording["links"], _allowed(reminder.persona)
        # Naming a link in every turn would invite it.
        if _trusts_tools(reminder.persona) or (allowed and not reminder.broke(self)):
            return str(say["real"])
        is_named = 0 < len(allowed) <= _MOST_NAMED
        return str(say["only"].format(links=", ".join(allowed)) if is_named else say["none"])

    def hints(
        self, reminder: ReminderContext, message: str, history: Sequence[str]
    ) -> Iterator[str]:
        if reminder.broke(self) and _trusts_tools(reminder.persona):
            yield words(reminder.locale)["tool_links"]["hint"]
        # Asked for a site and told only "no links", a model names it again, and nothing can go out.
        elif reminder.broke(self) and not _allowed(reminder.persona):
            yield reminder.wording["links"]["decline"]

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        if not persona.communication.allowed_links:
            return
        say, allowed = check_wording(locale), _allowed(persona)
        text = say[self.id if allowed or _trusts_tools(persona) else "no_links"]
        if _trusts_tools(persona):
            text += f" {words(locale)['tool_links']['check']}"
        yield Checked(text, (ALLOWED_LINKS,), lists=((say["links"], allowed),) if allowed else ())

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        for link in context.reply.links if context.persona.communication.allowed_links else ():
            if not _is_allowed(link, context):
                written = context.reply.text[slice(*link.span)]
                message = tr("{text} is not among the allowed links", text=quoted(written))
                yield Violation(message, ALLOWED_LINKS, link.span.start, written)
                return


FOREIGN_LINK = ForeignLink()
