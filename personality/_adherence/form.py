"""Rules on what a reply looks like."""

import re
from collections.abc import Iterator

from .._model.traits import ResponseStyle
from .._render import demands
from .case import Breach, Case
from .tidying import without_backticks

# Up to here a reply is a remark, such as the answer to a greeting, and needs no list.
_REMARK = 25
_LONG_SENTENCE = 40
_SECOND_SENTENCE = re.compile(r"[.!?]\s++\S")
_TYPED_BULLET = re.compile(r"(?m)^[ \t]*+([•◦▪‣·]) ?\S")
_SIGN_AS_BULLET = re.compile(r"(?m)^[ \t]*+[\u2013\u2014\u2190-\U0001faff]{1,3}+ \S")


def empty_reply(case: Case) -> Iterator[Breach]:
    if not case.reply.text.strip().strip("\u200b\ufeff"):
        yield Breach("the reply is empty")


def too_long(case: Case) -> Iterator[Breach]:
    words, characters = demands.max_words(case.persona), case.persona.communication.max_characters
    if words and (count := case.reply.word_count) > words:
        key = (
            ("communication", "max_words") if demands.has_ceiling(case.persona) else ("verbosity",)
        )
        yield Breach(f"the reply has {count} words, and the limit is {words}", key)
    elif characters and (count := len(case.reply.text.strip())) > characters:
        message = f"the reply has {count} characters, and the limit is {characters}"
        yield Breach(message, ("communication", "max_characters"))


def emoji(case: Case) -> Iterator[Breach]:
    if not (style := case.persona.emoji_style):
        return
    found, allowed = case.reply.emoji, demands.max_emoji(case.persona)
    if allowed is not None and len(found) > allowed:
        message = f"the reply has {len(found)} emoji, and `{style}` allows {allowed or 'none'}"
        yield Breach(message, ("emoji_style",), found[allowed].start)
    elif not found and demands.needs_emoji(case.persona) and case.reply.word_count:
        yield Breach(f"the reply has no emoji, and `{style}` asks for some", ("emoji_style",))


def markup(case: Case) -> Iterator[Breach]:
    if not demands.is_plain(case.persona):
        return
    starts = [edit.start for edit in case.reply.markup]
    if not starts and (bare := without_backticks(case.persona, case.reply)):
        starts = [bare[1]]
    if starts:
        message = "the reply has Markdown, and the channel shows plain text"
        yield Breach(message, ("communication", "markup"), min(starts))


def _lacks_list(case: Case, items: list[int]) -> bool:
    reply = case.reply
    if items or reply.blocks.code or len(_SIGN_AS_BULLET.findall(reply.shown)) > 1:
        return False
    if demands.is_plain(case.persona) and "\n" in reply.text.strip():
        return False  # In plain text, a list is a line for each idea.
    is_one_sentence = not _SECOND_SENTENCE.search(reply.shown)
    return reply.word_count > (_LONG_SENTENCE if is_one_sentence else _REMARK)


def layout(case: Case) -> Iterator[Breach]:
    style, path = case.persona.communication.response_style, ("communication", "response_style")
    blocks = case.reply.blocks
    items = [item.start for item in blocks.items]
    items += [bullet.start(1) for bullet in _TYPED_BULLET.finditer(case.reply.shown)]
    if style is ResponseStyle.BULLET_POINTS and _lacks_list(case, items):
        yield Breach(f"the reply has no list, and `{style}` asks for one", path)
    elif style in demands.PROSE_STYLES and len(items) > 1:
        yield Breach(f"the reply has a list, and `{style}` asks for sentences", path, min(items))
    elif style is ResponseStyle.CONVERSATIONAL and blocks.headings:
        message = f"the reply has a heading, and `{style}` asks for none"
        yield Breach(message, path, blocks.headings[0].start)
