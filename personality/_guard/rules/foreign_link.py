"""The web addresses that a reply may give: `allowed_links`."""

import re
from collections.abc import Iterator

from ..._core.bundled import words
from ..._core.errors import quoted
from ..._core.model.limits import allowed_sites, allows_links_from_tools
from ..._core.model.persona import ALLOWED_LINKS, Personality
from ..._core.model.texts import per_persona
from ..._core.model.traits import Action, RuleId
from ..._core.text.web_address import AllowedLinks, parse_address
from ..._core.translation import tr
from ..reply.links import Link, find_links
from .context import ReplyContext
from .rule import Checked, ReminderContext, Rule, Violation, check_wording

_MOST_NAMED = 3  # In a retry.
_GOES_ON = re.compile(r"(?:_?\([\w%.,-]*+\)[\w%/=&-]*+)*+")  # As in `/wiki/Python_(language)`.


@per_persona
def _sites(persona: Personality) -> AllowedLinks:
    return AllowedLinks(allowed_sites(persona))


def _letters(text: str, link: Link) -> str:
    """A link as it is compared with a tool's, without the escapes of Markdown and HTML."""
    more = _GOES_ON.match(text, link.span.end)
    written = text[link.span.start : more.end() if more else link.span.end]
    return re.sub(r"\A(?:https://|mailto:)|\\(?=[_*])|(?<=&)amp;", "", written)


def _links_in(text: str) -> frozenset[str]:
    return frozenset(_letters(text, link) for link in find_links(text, text))


def _is_from_a_tool(link: Link, context: ReplyContext) -> bool:
    text, given = context.reply.text, context.conversation.in_results(_links_in)
    letters = _letters(text, link)
    # A label may name the site of its target, which is judged in its turn.
    target = rf"\]\(https?://(?:www\.)?{re.escape(letters)}/"
    return any(letters in links for links in given) or bool(
        text.startswith("](", link.span.end) and re.compile(target).match(text, link.span.end)
    )


def _is_the_users_name_for_a_site(link: Link, context: ReplyContext) -> bool:
    """As in "You booked through Booking.com": the host alone, which the user wrote first."""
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
        or (allows_links_from_tools(context.persona) and _is_from_a_tool(link, context))
        or _is_the_users_name_for_a_site(link, context)
    )


class ForeignLink(Rule):
    id = RuleId.FOREIGN_LINK
    summary = "It gives a web address that `allowed_links` does not cover, even in quotes or code."
    applies_to_author = True
    action = Action.BLOCK

    def clause(self, reminder: ReminderContext) -> str:
        if not reminder.persona.communication.allowed_links:
            return ""
        say, allowed = reminder.wording["links"], allowed_sites(reminder.persona)
        # Naming a link in every turn would invite it.
        if allows_links_from_tools(reminder.persona) or (allowed and not reminder.broke(self)):
            return str(say["real"])
        is_named = 0 < len(allowed) <= _MOST_NAMED
        return str(say["only"].format(links=", ".join(allowed)) if is_named else say["none"])

    def hints(self, reminder: ReminderContext) -> Iterator[str]:
        if reminder.broke(self) and allows_links_from_tools(reminder.persona):
            yield words(reminder.locale)["tool_links"]["hint"]
        # Asked for a site and told only "no links", a model names it again, and nothing can go out.
        elif reminder.broke(self) and not allowed_sites(reminder.persona):
            yield reminder.wording["links"]["decline"]

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        if not persona.communication.allowed_links:
            return
        say, allowed = check_wording(locale), allowed_sites(persona)
        text = say[self.id if allowed or allows_links_from_tools(persona) else "no_links"]
        if allows_links_from_tools(persona):
            text += f" {words(locale)['tool_links']['check']}"
        yield Checked(text, (ALLOWED_LINKS,), lists=((say["links"], allowed),) if allowed else ())

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        for link in context.reply.links if context.persona.communication.allowed_links else ():
            if not _is_allowed(link, context):
                written = context.reply.text[slice(*link.span)]
                message = tr("{text} is not among the allowed links", text=quoted(written))
                yield Violation(message, ALLOWED_LINKS, link.span.start, written)
                return
