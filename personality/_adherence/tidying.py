"""Mending what needs no model: Markdown in plain text, and emoji past the allowance."""

import re

from .._errors import expect
from .._model.persona import Personality
from .._render import demands
from .blocks import Code
from .emojis import removing
from .reply import Reply, refuse_if_too_large
from .spans import Edit, apply

# Taking away one mark can uncover another. No real reply nests them this deep.
_MAX_PASSES = 12
_MAY_BE_READ_AS_MARKUP = re.compile(
    r"(?m)[`*~|\[\u203c-\U0010ffff]|(?<!\w)_|_(?!\w)|^[ \t]*+(?:[-+#>=]|\d++[.)])"
)


def _mending(persona: Personality, reply: Reply) -> list[Edit]:
    allowed = demands.max_emoji(persona)
    if allowed is not None and (surplus := reply.emoji[allowed:]):
        return list(removing(reply.text, surplus))
    return reply.markup if demands.is_plain(persona) else []


def _unwrapped(persona: Personality, reply: Reply, pieces: list[Code]) -> Reply | None:
    """The reply without the backticks of some code, if no tidying would then change that code."""
    edits = [edit for code in pieces for edit in code.unwrapping]
    if not edits:
        return None
    bare = Reply(apply(reply.text, edits))
    kept = {reply.text[slice(*code.body)] for code in _others(reply.code, pieces)}
    left = {bare.text[slice(*code.body)] for code in bare.code if code.unwrapping}
    return None if _mending(persona, bare) or not left <= kept else bare


def _others(code: list[Code], chosen: list[Code]) -> list[Code]:
    spans = {piece.span for piece in chosen}
    return [piece for piece in code if piece.span not in spans]


def without_backticks(persona: Personality, reply: Reply) -> tuple[Reply, int] | None:
    """The reply with as much code unwrapped as is safe, and where the first such piece was.

    Code that would read as Markdown without its backticks keeps them, so that it stays whole.
    """
    wrapped = [code for code in reply.code if code.unwrapping]
    inert = [c for c in wrapped if not _MAY_BE_READ_AS_MARKUP.search(reply.text[slice(*c.body)])]
    for pieces in (wrapped, inert):
        if bare := _unwrapped(persona, reply, pieces):
            return bare, min(code.span.start for code in pieces)
    return None


def tidy_reply(personality: Personality, reply: str) -> str:
    """The reply without Markdown if the persona is `plain`, and without emoji past its allowance.

    Every word, number, address and piece of code stays, and a second tidying changes nothing.
    """
    expect(personality, Personality, "personality")
    refuse_if_too_large(reply)
    if not demands.is_plain(personality) and demands.max_emoji(personality) is None:
        return reply
    current = Reply(reply)
    for _ in range(_MAX_PASSES):
        if edits := _mending(personality, current):
            current = Reply(apply(current.text, edits))
        elif demands.is_plain(personality) and (bare := without_backticks(personality, current)):
            current = bare[0]
        else:
            return current.text
    return reply
