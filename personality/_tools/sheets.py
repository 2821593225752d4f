"""CSV as spreadsheets save it: with any of several separators, and perhaps a title on top."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from .._core.translation import tr

_MOST_TITLE_LINES = 20
_LONGEST_HEADER = 1 << 17  # `csv` refuses a longer cell.
_TOTAL = re.compile(
    r"(?i)(?:grand |sub)?(?:total(?:es|s)?|totais|totaux|suma?|soma|summe|gesamt\w*)"
    r"(?: general| g[ée]n[ée]ral| geral| de \w+| cases| casos)?[ :]*+(?:=?\d.{0,15})?"
)
_FIGURE = re.compile(r"(?:[=$€]?\d.{0,15})?")


class Header(NamedTuple):
    line: int
    delimiter: str
    columns: list[str]


def possible_headers(text: str) -> Iterator[tuple[str, Header]]:
    """Each of the first lines, as each separator would split it. The commonest is tried first."""
    for number, line in enumerate(islice(io.StringIO(text, newline=""), _MOST_TITLE_LINES), 1):
        for delimiter in sorted(",;\t|", key=line.count, reverse=True):
            rows = csv.reader([line[:_LONGEST_HEADER]], delimiter=delimiter, skipinitialspace=True)
            yield line, Header(number, delimiter, next(rows))


def is_total(cells: list[str]) -> bool:
    """Whether a row is the sheet's own sum: a word such as `Total`, and only figures beside it."""
    others = [cell for cell in map(str.strip, cells) if not _FIGURE.fullmatch(cell)]
    return len(others) == 1 and bool(_TOTAL.fullmatch(others[0]))


def too_many_cells() -> tuple[str, str]:
    fix = tr("put a cell in double quotes if it has the separator in it")
    return tr("the row has more cells than the header"), fix
