"""An Excel workbook's sheets as CSV text, so that they are read as any other table is."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from typing import IO, Any

from .._core.errors import ConfigError, problem
from .._core.translation import tr

_READ = (".xlsx", ".xlsm")
SUFFIXES = (*_READ, ".xls", ".xlsb", ".ods", ".numbers")
_MAX_UNZIPPED = 32 << 20
_MAX_CELLS = 2_000_000  # Empty ones too, since they take no room in the file.
_MAX_CHARACTERS = 32 << 20  # A text is stored once, however many cells have it.


def _too_large(name: str) -> ConfigError:
    message = tr("the workbook is over the limit of 32 MiB unzipped, or of 2 million cells")
    return problem("too-large", message, tr("save the sheet as CSV UTF-8"), file=name)


def _as_text(value: Any) -> str:
    from openpyxl.utils.escape import unescape

    if isinstance(value, datetime) and value.time() == time.min:  # A date with no time.
        value = value.date()
    return str(unescape(str(value))).replace("\r\n", "\n")


def _sheets(source: IO[bytes], name: str) -> Iterator[tuple[str, str]]:
    import openpyxl

    if sum(part.file_size for part in zipfile.ZipFile(source).infolist()) > _MAX_UNZIPPED:
        raise _too_large(name)
    book = openpyxl.load_workbook(source, read_only=True, data_only=True, keep_links=False)
    cells = characters = 0
    for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
        sheet.reset_dimensions()  # Many programs state a wrong size.
        rows = []
        for values in sheet.values:
            rows.append(["" if value is None else _as_text(value) for value in values])
            while rows[-1] and not rows[-1][-1]:  # A row may be coloured up to its last column.
                rows[-1].pop()
            cells += len(values) or 1
            characters += sum(map(len, rows[-1]))
            if cells > _MAX_CELLS or characters > _MAX_CHARACTERS:
                raise _too_large(name)
        width, text = max(map(len, rows), default=0), io.StringIO()
        if width * len(rows) > _MAX_CHARACTERS:
            raise _too_large(name)
        csv.writer(text).writerows(row + [""] * (width - len(row)) for row in rows)
        if width:
            yield sheet.title, text.getvalue()


def read_workbook(source: IO[bytes], name: str) -> dict[str, str]:
    """Each sheet that is shown and has something in it, by its title."""
    if not name.lower().endswith(_READ):
        fix = tr("save it as .xlsx, or as CSV UTF-8")
        raise problem("unknown-format", tr("this kind of workbook cannot be read"), fix, file=name)
    try:
        with warnings.catch_warnings(action="ignore"):  # Of styles and the like, which we skip.
            return dict(_sheets(source, name))
    except ImportError:
        message = tr("a workbook needs the `openpyxl` package, which is not installed")
        fix = tr("install this program with its extra `sheets`, or save the sheet as CSV UTF-8")
        raise problem("missing-extra", message, fix, file=name) from None
    except ConfigError:
        raise
    except Exception:  # openpyxl has no one error for a damaged file.
        message = tr("the workbook is damaged, has a password or is not an .xlsx file")
        raise problem("file-error", message, tr("save it again"), file=name) from None
