"""A file's text, and places in it."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import Literal

from ..errors import Diagnostic, KeyPath

BOM = "\ufeff"
LINE_BREAK = re.compile(r"\r\n|\r|\n")
# The blanks and comments between two tokens, and the dash or colon that comes after them.
GAP = r"(?:\s|#[^\r\n]*+)*+"
INDICATOR = re.compile(GAP + "[-:]")


class Source:
    """Offsets count from after the byte-order mark, which `text` leaves out."""

    def __init__(self, text: str, name: str | None) -> None:
        self.bom = BOM if text.startswith(BOM) else ""
        self.text = text.removeprefix(BOM)
        self.name = name

    @property
    def as_saved(self) -> str:
        return self.bom + self.text

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in LINE_BREAK.finditer(self.text))]

    def line_number(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def start_of_line(self, number: int) -> int:
        return self._line_starts[number - 1]

    def line_start(self, offset: int) -> int:
        return self._line_starts[self.line_number(offset) - 1]

    def line_end(self, offset: int) -> int:
        match = LINE_BREAK.search(self.text, offset)
        return match.start() if match else len(self.text)

    def line_span(self, offset: int) -> tuple[int, int]:
        return self.line_start(offset), self.line_end(offset)

    def next_line(self, offset: int) -> int:
        match = LINE_BREAK.search(self.text, offset)
        return match.end() if match else len(self.text)

    def column(self, offset: int) -> int:
        """From 0, like an indentation."""
        return offset - self.line_start(offset)

    def finding(
        self,
        offset: int,
        rule: str,
        message: str,
        help: str | None = None,
        path: KeyPath = (),
        severity: Literal["error", "warning"] = "error",
    ) -> Diagnostic:
        has_lines = self.name is not None  # A Python mapping has none.
        return Diagnostic(
            rule=rule,
            severity=severity,
            message=message,
            help=help,
            path=path,
            file=self.name,
            line=self.line_number(offset) if has_lines else None,
            column=self.column(offset) + 1 if has_lines else None,
        )
