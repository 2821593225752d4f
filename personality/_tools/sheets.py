"""CSV as spreadsheets save it: with any of several separators, and perhaps a title on top."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from .._core.translation import tr

_MOST_TITLE_LINES = 20
_LONGEST_HEADER = 1 << 17  # `csv` refuses a longer cell.


class Header(NamedTuple):
    line: int
    delimiter: str
    columns: list[str]

    def reader(self, lines: Iterable[str]) -> Any:
        return csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True)


def possible_headers(text: str) -> Iterator[tuple[str, Header]]:
    """Each of the first lines, as each separator would split it. The commonest is tried first."""
    for number, line in enumerate(islice(io.StringIO(text, newline=""), _MOST_TITLE_LINES), 1):
        for delimiter in sorted(",;\t|", key=line.count, reverse=True):
            rows = csv.reader([line[:_LONGEST_HEADER]], delimiter=delimiter, skipinitialspace=True)
            yield line, Header(number, delimiter, next(rows))


def bad_quote() -> tuple[str, str]:
    message = tr("the row has a double quote that is not closed, or text after one that is")
    return message, tr("write a double quote inside a cell as two")


def too_many_cells() -> tuple[str, str]:
    fix = tr("put a cell in double quotes if it has the separator in it")
    return tr("the row has more cells than the header"), fix
