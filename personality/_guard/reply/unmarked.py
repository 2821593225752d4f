"""A text as a reader sees it once its HTML and its Markdown escapes are rendered."""

import re

from .spans import Edit, Edited

_MARK = re.compile(
    r"</?(?P<tag>[a-zA-Z][a-zA-Z0-9-]{0,20}+)(?:\s[^<>]{0,500}+)?/?>|<!--[^<>]{0,500}+>"
    r"|(?P<entity>&#?\w{1,20}+;)|\\(?=[^\w\s]|_)"
)
_IN_PLACE_OF = {"td": "|", "th": "|"} | dict.fromkeys(("br", "p", "div", "li", "tr"), "\n")


def _rendered(mark: re.Match[str]) -> str:
    if mark["entity"]:
        from html import unescape  # Slow to import, and few replies have an entity.

        return unescape(mark[0])
    return _IN_PLACE_OF.get((mark["tag"] or "").lower(), "")


def unmarked(text: str) -> Edited:
    return Edited(text, [Edit(*mark.span(), _rendered(mark)) for mark in _MARK.finditer(text)])
