"""A text as a reader sees it once its HTML and its Markdown escapes are rendered."""

import re
from bisect import bisect_right

from .spans import Span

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


class Unmarked:
    def __init__(self, written: str) -> None:
        self._places, self._removed = [0], [0]  # How much was removed before each place.

        def replace(mark: re.Match[str]) -> str:
            rendered = _rendered(mark)
            self._removed.append(self._removed[-1] + len(mark[0]) - len(rendered))
            self._places.append(mark.end() - self._removed[-1])
            return rendered

        self.text = _MARK.sub(replace, written)

    def as_written(self, span: Span) -> Span:
        """Where a stretch of `text` is in the text that was written."""
        start, last = (
            place + self._removed[bisect_right(self._places, place) - 1]
            for place in (span.start, span.end - 1)
        )
        return Span(start, last + 1)
