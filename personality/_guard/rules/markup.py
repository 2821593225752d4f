"""Which marks the channel can show: `markup`.

WhatsApp has `*bold*`, `_italic_`, `~struck~`, backticks, lists and `>` quotations. It has no
headings, tables or labelled links, and shows the label of a fence as text.
"""

import re
from collections.abc import Iterator, Sequence

from ..._core.errors import quoted
from ..._core.model.limits import is_plain, shows_markdown
from ..._core.model.persona import Personality
from ..._core.model.traits import Action, Markup, ResponseStyle, RuleId
from ..._core.text.words import in_any_language, words_of
from ..._core.translation import tr
from ..reply.reply import Reply
from ..reply.spans import Edit, Mark
from .context import ReplyContext
from .emoji import Emoji
from .rule import Checked, ReminderContext, Rule, Violation, check_wording

_ASIDE = r"(?<![\w*\]])(\*\*?|_|\(|\[)([^\W\d_][^\n*_()\[\]]{1,100}+)(?:\1|[)\]])(?![\w*(])"
# What is on each side of an aside that stands apart from the sentences.
_BEFORE = r"(?:\A|[\n.!?…\u2190-\U0001faff])[ \t]*+\Z"
_AFTER = r"[ \t.]*+(?:\Z|[\r\n¿¡\"“«\u2190-\U0001faff]|[A-ZÁÉÍÓÚÀÄÖÜ])"
_VERB_AND_MORE = r"[a-zà-ü]*(?:[saet]|ing|ndo) [^:]*[^\W\d_]"


def _is_gesture(action: str) -> bool:
    """`gestures` has the starts of verbs such as "smiles", to be found in the first three words."""
    stems = tuple(in_any_language("gestures"))
    return any(f"{word} ".startswith(stems) for word in words_of(action)[:3])


def _directions(persona: Personality, reply: Reply) -> Iterator[re.Match[str]]:
    if shows_markdown(persona) or not any(mark in reply.text for mark in "*_(["):
        return
    text = reply.shown
    for aside in re.finditer(_ASIDE, text):
        (start, end), (mark, action) = aside.span(), aside.groups()
        opens = re.search(_BEFORE, text[max(start - 8, 0) : start])
        closes = re.match(_AFTER, text[end : end + 8])
        if _is_gesture(action) and (opens or mark == "*"):
            has_a_comma = text.startswith(",", end) or text.endswith(", ", 0, start)
            is_no_name = action[0].islower() or mark == "*" or " " not in action
            is_a_direction = bool(closes or has_a_comma) and is_no_name
        else:  # Italics that open like a verb, outside any sentence. On WhatsApp that is bold.
            is_like_one = mark == "*" and re.fullmatch(_VERB_AND_MORE, action)
            is_a_direction = bool(is_like_one and opens and closes) and is_plain(persona)
        if is_a_direction:
            yield aside


class StageDirection(Rule):
    """Without its stars, `*sonríe*` would be a word that the bot says."""

    id = RuleId.STAGE_DIRECTION
    summary = "It acts something out, as in `*sonríe*`, under `plain`, `whatsapp` or `speech`."
    retry_wording = "no_actions"
    applies_to_author = True

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        if not shows_markdown(persona):
            yield Checked(check_wording(locale)[self.id])

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        if aside := next(_directions(context.persona, context.reply), None):
            message = tr("{text} is a stage direction", text=quoted(aside[0]))
            yield Violation(message, ("communication", "markup"), aside.start())


PROSE_STYLES = (ResponseStyle.CONVERSATIONAL, ResponseStyle.NARRATIVE)
_PATH = ("communication", "markup")
_WITHOUT_MARKDOWN = (Markup.PLAIN, Markup.WHATSAPP, Markup.SPEECH)
_MAY_HAVE_MARKS = r"[-+*_~`#>|=<\[]|\d[.)]\s"
_MAY_BE_READ_AS_MARKUP = (
    r"(?m)[`*~|\[\u203c-\U0010ffff]|(?<!\w)_|_(?!\w)|^[ \t]*+(?:[-+#>=]|\d++[.)])"
)


def _prose_marks(reply: Reply) -> list[Mark]:
    blocks = reply.blocks
    return [*blocks.bullets, *blocks.numbers, *blocks.others, *reply.inline_marks]


def _fixes(markup: Markup | None, reply: Reply) -> Iterator[tuple[int, Sequence[Edit]]]:
    """Where each mark is that the channel cannot show, and its edits; none if it has to stay."""
    if markup is Markup.WHATSAPP:
        for mark in _prose_marks(reply):
            if mark.to_whatsapp is not None:
                yield mark.span.start, mark.to_whatsapp
        for code in reply.code:
            if code.unlabelling:
                yield code.span.start, [code.unlabelling]
        return
    # To the ear, `(1)` is as much a list as `1.` is.
    left = {mark.span for mark in reply.blocks.numbers} if markup is Markup.SPEECH else set()
    for mark in _prose_marks(reply):
        yield mark.span.start, [] if mark.span in left else mark.to_plain
    yield from ((code.span.start, []) for code in reply.code if code.unwrapping)


def _removing_backticks(persona: Personality, reply: Reply) -> list[Edit]:
    """Code that would read as Markdown or emoji without its backticks keeps them, to stay whole."""
    wrapped = [code for code in reply.code if code.unwrapping]
    if persona.communication.markup is Markup.SPEECH:  # A block of code cannot be said either way.
        blocks = {code.span for code in reply.blocks.code if not code.is_prose}
        wrapped = [code for code in wrapped if code.span not in blocks]
    bodies = [(code, reply.text[slice(*code.body)]) for code in wrapped]
    inert = [code for code, body in bodies if not re.search(_MAY_BE_READ_AS_MARKUP, body)]
    for pieces in filter(None, (wrapped, inert)):
        edits = [edit for code in pieces for edit in code.unwrapping]
        bare, unwrapped = reply.edited(edits), {code.span for code in pieces}
        kept = {reply.text[slice(*code.body)] for code in reply.code if code.span not in unwrapped}
        makes_code = any(
            code.unwrapping and bare.text[slice(*code.body)] not in kept for code in bare.code
        )
        changes_marks = len(_prose_marks(bare)) != len(_prose_marks(reply))
        if not (makes_code or changes_marks or Emoji().mend(persona, bare)):
            return edits
    return []


def _kept_marks(persona: Personality, reply: Reply) -> Iterator[int]:
    """The offsets of marks whose removal would hide another violation without mending it."""
    if StageDirection.action_for(persona) is not Action.OFF:
        yield from (aside.start() for aside in _directions(persona, reply))
    # Without its marks a list is still a list, and a heading a heading, but we could not tell.
    style = persona.communication.response_style
    if style in PROSE_STYLES and persona.enforce.get("layout") is not Action.OFF:
        yield from reply.list_items
        if style is ResponseStyle.CONVERSATIONAL:
            yield from (heading.start for heading in reply.blocks.headings)


def _message(markup: Markup) -> str:
    if markup is Markup.WHATSAPP:
        return tr("the reply has Markdown that WhatsApp does not show")
    if markup is Markup.SPEECH:
        return tr("the reply has marks, a list, code or a web address, and it will be read aloud")
    return tr("the reply has Markdown, and the channel shows plain text")


class ChannelMarkup(Rule):
    id = RuleId.MARKUP
    summary = (
        "It has Markdown under `markup: plain`; Markdown that WhatsApp does not show, under "
        "`whatsapp`; or Markdown, a list or `https://…` under `speech`."
    )
    applies_to_author = True

    def clause(self, reminder: ReminderContext) -> str:
        markup = reminder.persona.communication.markup
        return str(reminder.wording[markup]) if markup and markup in _WITHOUT_MARKDOWN else ""

    def checks(self, persona: Personality, locale: str) -> Iterator[Checked]:
        if (markup := persona.communication.markup) and markup in _WITHOUT_MARKDOWN:
            yield Checked(check_wording(locale)[self.id][markup], (_PATH,))

    def violations(self, context: ReplyContext) -> Iterator[Violation]:
        markup, reply = context.persona.communication.markup, context.reply
        if markup is None or markup not in _WITHOUT_MARKDOWN:
            return
        offsets = [offset for offset, _ in _fixes(markup, reply)]
        if markup is Markup.SPEECH:
            offsets += [link.span.start for link in reply.links if link.has_scheme]
            offsets += reply.list_items if len(reply.list_items) > 1 else []
        if offsets:
            yield Violation(_message(markup), _PATH, min(offsets))

    def mend(self, persona: Personality, reply: Reply) -> list[Edit]:
        if shows_markdown(persona) or not re.search(_MAY_HAVE_MARKS, reply.text):
            return []
        fixes, kept = _fixes(persona.communication.markup, reply), set(_kept_marks(persona, reply))
        edits = [edit for offset, own in fixes if own and offset not in kept for edit in own]
        return edits or (_removing_backticks(persona, reply) if is_plain(persona) else [])
