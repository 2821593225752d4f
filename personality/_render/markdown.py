"""Users' text as Markdown that shows it as it was typed."""

import re

from .._errors import visible

# Markdown's inline syntax, and what chat clients turn into a link or a mention by themselves.
_MARKUP = re.compile(r"[\\`*\[\]~|@]|(?<![^\W_])[_#]|_(?![^\W_])|:(?=/)|(?<=www)\.", re.I)
_STARTS_A_BLOCK = re.compile(r"^(\d*+)((?<=\d)[.)](?=\s|$)|(?<!\d)[-+=](?=[-=\s]|$))")


def as_typed(value: object) -> str:
    """Like `str`, which for a member of a text enum would give the member's name."""
    return str.__str__(value) if isinstance(value, str) else str(value)


def one_line(value: object) -> str:
    return visible(" ".join(as_typed(value).split()))


def as_text(value: object) -> str:
    """A value on one line, to follow other text."""
    escaped = _MARKUP.sub(r"\\\g<0>", one_line(value))
    escaped = re.sub(r"&(?=\\?#?\w+;)", "&amp;", escaped)
    return escaped.replace("<", "&lt;").replace(">", "&gt;")


def as_lines(value: object) -> str:
    """A value that keeps its lines, and may start one."""
    lines = map(as_text, str(value).splitlines())
    return "\n".join(_STARTS_A_BLOCK.sub(r"\1\\\2", line) for line in lines)
