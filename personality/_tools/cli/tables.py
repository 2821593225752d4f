"""Arguments that name cases or logs, either of which may be a workbook."""

import io
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from ..._core.disk.files import file_error, prose
from ..._core.errors import problem, quoted
from ..._core.translation import tr
from .. import workbooks
from ..cases import Case, read_cases, sheet_header
from ..logs.files import is_a_log
from ..logs.reading import Log
from .inputs import read_input
from .output import STDIN, Reporter, note

_TEXT_LOGS = (".txt", ".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".log", ".zip", ".gz")
_MAY_BE_LOGS = (*_TEXT_LOGS, *workbooks.SUFFIXES)


@contextmanager
def _open(file: str) -> Iterator[IO[bytes]]:
    """A log is read twice, so what comes through a pipe is first copied to a temporary file."""
    with ExitStack() as stack:
        try:
            source = sys.stdin.buffer if file == "-" else stack.enter_context(open(file, "rb"))
        except (OSError, ValueError) as error:
            raise file_error(tr("cannot read the file"), file, error) from None
        if not source.seekable():
            pipe, source = source, stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(pipe, source)
        yield source


def sheets_of(file: str, is_wanted: Callable[[str], object]) -> dict[str, str] | None:
    """A workbook's wanted sheets as CSV, or else its first, by name. None for any other file."""
    if not file.lower().endswith(workbooks.SUFFIXES):
        return None
    with _open(file) as source:
        sheets = workbooks.read_workbook(source, file) or {"": ""}
    wanted = [title for title in sheets if is_wanted(sheets[title])] or [*sheets][:1]
    for title in (title for title in sheets if title not in wanted):
        note(tr("{file}: the sheet {title} was passed over", file=file, title=quoted(title)))
    return {f"{file} [{title}]" if wanted[1:] else file: sheets[title] for title in wanted}


def open_cases(argument: str, reporter: Reporter) -> list[Case]:
    if not (sheets := sheets_of(argument, sheet_header)):
        content, name = read_input(argument)
    cases = []
    for source, text in (sheets or {name: prose(content, name)}).items():
        own, warnings = read_cases(text, source, is_a_sheet=bool(sheets))
        reporter.text(warnings)
        cases += own
    return cases


def _logs_in(folder: str) -> list[str]:
    """Excel keeps a `~$` file beside each open workbook."""
    paths = (path for path in sorted(Path(folder).rglob("*")) if path.is_file())
    shown = [
        str(path)
        for path in paths
        if not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    ]
    if not (logs := [name for name in shown if name.lower().endswith(_MAY_BE_LOGS)]):
        fix = tr("a log's name ends in one of: {endings}", endings=", ".join(_MAY_BE_LOGS))
        raise problem("no-files", tr("found no log in this folder"), fix, file=folder)
    if count := len(shown) - len(logs):
        note(
            tr("{folder}: files that are not logs passed over: {count}", folder=folder, count=count)
        )
    return logs


def log_files(arguments: list[str]) -> list[str]:
    """Each file that is named, or is in or below a folder that is, once."""
    files = (file for one in arguments for file in (_logs_in(one) if os.path.isdir(one) else [one]))
    return list({os.path.realpath(file): file for file in files}.values())


def open_logs(file: str, bot_names: list[str], *, is_stated: bool) -> Iterator[Log]:
    """A file's log, or one for each sheet. It can be read until the next is asked for."""
    if sheets := sheets_of(file, is_a_log):
        for name, text in sheets.items():
            source = io.BytesIO(text.encode(errors="replace"))
            yield Log(source, name, bot_names, is_stated=is_stated, is_a_sheet=True)
    else:
        with _open(file) as stream:
            yield Log(stream, STDIN if file == "-" else file, bot_names, is_stated=is_stated)
