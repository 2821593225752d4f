"""The line of an imported file that a note is about."""

import json

from ..._core.translation import tr
from ..._core.yaml.source import Source

# Each search reads the whole file, so their number is bounded.
_MOST_SEARCHES = 200


class SourceLines:
    """Finds text again in its file, where it may be indented, folded or escaped."""

    def __init__(self, text: str) -> None:
        self._source = Source(f"\n{text}\n", None)  # So that every line is between two breaks.
        self._searches = 0
        self._resume_at: dict[tuple[str, int], int] = {}

    def number(self, text: str, start: int, end: int) -> int | None:
        """The line of `text[start:end]`. Asked about an equal line again, it gives the next one."""
        self._searches += 1
        if self._searches > _MOST_SEARCHES:
            return None
        first = text.rfind("\n", 0, start) + 1
        line, piece = text[first:].partition("\n")[0], text[start:end]
        candidates = [
            (f"\n{line}\n", 1),
            (line, 0),
            (json.dumps(line, ensure_ascii=False)[1:-1], 0),
            (json.dumps(line)[1:-1], 0),
            (piece, 0),
            (" ".join(piece.split()[:2]), 0),
        ]
        key = (line, start - first)
        for begin in dict.fromkeys([self._resume_at.get(key, 0), 0]):
            for sought, offset in dict.fromkeys(candidates):
                if (found := self._source.text.find(sought, begin)) >= 0:
                    self._resume_at[key] = found + offset + len(sought.strip("\n"))
                    return self._source.line_number(found + offset) - 1
        return None


def on_line(number: int | None, note: str) -> str:
    return tr("line {number}: {text}", number=number, text=note) if number else note
