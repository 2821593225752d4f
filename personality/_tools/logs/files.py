"""A log's file as records: the values of JSON, or the rows of a table."""

import codecs
import csv
import gzip
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import IO, Any, NamedTuple

from ..._core.errors import ConfigError, problem, quoted
from ..._core.translation import tr
from .. import sheets
from ..sheets import Header
from . import names
from .names import plain_name

MAX_RECORD = 16 << 20  # Characters.
# A packed file is refused once it has grown past both. Logs of real text grow 5 to 100 times.
MAX_UNZIPPED = 64 << 20
_MAX_GROWTH = 200
_PIECE = 1 << 16
# What `surrogateescape` makes of bytes that are not UTF-8.
_UNDECODED = re.compile("[\udc80-\udcff]")


class Record(NamedTuple):
    line: int
    value: Any
    array: int | None = None  # Which JSON array it is an item of. One of messages is a chat.


class Unread(NamedTuple):
    line: int
    error: ConfigError
    lines: int = 1  # How many are lost, from that one on.


def _too_large() -> ConfigError:
    return problem("too-large", tr("the line is over the limit of 16 MiB"))


def _not_utf8() -> ConfigError:
    fix = tr("save the log as UTF-8, which a spreadsheet calls CSV UTF-8")
    return problem("not-utf8", tr("the line is not UTF-8 text"), fix)


def not_json() -> ConfigError:
    return problem("invalid-log", tr("the line is not JSON, or is cut short"))


def is_utf8(text: str) -> bool:
    return text.isascii() or not _UNDECODED.search(text)


def unreadable(line: str) -> ConfigError | None:
    if len(line) > MAX_RECORD:
        return _too_large()
    return None if is_utf8(line) else _not_utf8()


class LogText:
    """Text whose `head` can be looked at before any of it is read."""

    def __init__(self, stream: IO[str]) -> None:
        # Up to a line's end, so that it does not stop between CR and LF.
        self.head = stream.read(_PIECE) + stream.readline(_PIECE)
        stream.seek(0)
        self._stream = stream
        self.taken = 0  # Characters.

    def read(self, size: int) -> str:
        piece = self._stream.read(size)
        self.taken += len(piece)
        return piece

    def lines(self) -> Iterator[str]:
        """Each line. Of one past the limit only the start is held, which is enough to refuse it."""
        while line := self._stream.readline(MAX_RECORD + 1):
            rest = line
            while len(rest) > MAX_RECORD and not rest.endswith(("\n", "\r")):
                rest = self._stream.readline(MAX_RECORD + 1)
            self.taken += len(line)
            yield line


def _chat_in(archive: zipfile.ZipFile) -> str:
    """WhatsApp zips the chat with the files that were sent in it, which may be text too."""
    texts = [one for one in archive.namelist() if re.fullmatch(r"(?!__MACOSX).*\.txt", one)]
    chats = [one for one in texts if re.search(r"(?i)(_chat|whatsapp[^/]*)\.txt", one)] or texts
    if len(chats) != 1:
        message = tr("the log is a zip file that is not one WhatsApp chat")
        raise problem("invalid-log", message, tr("unzip it; a workbook's name must end in .xlsx"))
    return chats[0]


def _unpacked(source: IO[bytes], stack: ExitStack) -> Any:
    """Unzipping alone is quick, so a bad file is refused before any reply is checked."""
    limit, size = max(MAX_UNZIPPED, _MAX_GROWTH * source.seek(0, io.SEEK_END)), 0
    source.seek(0)
    start = source.read(4)
    source.seek(0)
    stream: Any
    try:
        if start.startswith(b"\x1f\x8b"):
            stream = stack.enter_context(gzip.GzipFile(fileobj=source, mode="rb"))
        elif start == b"PK\x03\x04":
            archive = stack.enter_context(zipfile.ZipFile(source))
            stream = stack.enter_context(archive.open(_chat_in(archive)))
        else:
            return source
        while piece := stream.read(1 << 20):
            if (size := size + len(piece)) > limit:
                message = tr("the file unzips to over 64 MiB, and to over 200 times its size")
                raise problem("too-large", message, tr("if you trust it, unzip it"))
    except (EOFError, OSError, RuntimeError, zipfile.BadZipFile, zlib.error):
        message = tr("the zipped file is damaged, is cut short or has a password")
        raise problem("invalid-log", message) from None
    stream.seek(0)
    return stream


@contextmanager
def open_text(source: IO[bytes]) -> Iterator[LogText]:
    """The text of a seekable file from its start, unzipped if need be."""
    with ExitStack() as stack:
        stream = _unpacked(source, stack)
        if stream.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
            raise problem("not-utf8", tr("the log is UTF-16"), tr("save it as UTF-8"))
        stream.seek(0)
        text = io.TextIOWrapper(stream, "utf-8-sig", errors="surrogateescape", newline="")
        stack.callback(text.detach)
        yield LogText(text)


# JSON Lines, and JSON that is spread over lines.

_DECODER = json.JSONDecoder(strict=False)
# An array of records, or an object with a key to a line.
_SPREAD = re.compile(r'\s*+(?:\[\s*+\{|\[\s++\[|\{[ \t]*+[\r\n]\s*+")')
_BETWEEN_RECORDS = re.compile(r"[\s,\ufeff]*+")


def _line_by_line(text: LogText) -> Iterator[Record | Unread]:
    for number, line in enumerate(text.lines(), 1):
        if error := unreadable(line):
            yield Unread(number, error)
        elif line := line.removeprefix("\ufeff").strip():  # Joined files have a mark each.
            try:
                value = _DECODER.decode(line.removesuffix(","))
            except (ValueError, RecursionError):
                yield Unread(number, not_json())
                continue
            if value and isinstance(value, list):
                yield from (Record(number, item, array=number) for item in value)
            else:
                yield Record(number, value)


class _JsonScanner:
    """Reads one JSON value at a time, so that a long array is never held whole."""

    def __init__(self, text: LogText) -> None:
        self._text, self._held, self._at = text, "", 0
        self.line = 1

    def _read_more(self) -> bool:
        rest = self._held[self._at :]
        more = self._text.read(max(len(rest), _PIECE))
        self._held, self._at = rest + more, 0
        return bool(more)

    def take(self, count: int) -> str:
        taken = self._held[self._at : self._at + count]
        self._at += count
        self.line += taken.count("\n")
        return taken

    def next_character(self) -> str:
        """The start of the next record, or `""` at the end of the text."""
        while True:
            gap = _BETWEEN_RECORDS.match(self._held, self._at)
            self.take(len(gap[0]) if gap else 0)
            if self._at < len(self._held) or not self._read_more():
                return self._held[self._at : self._at + 1]

    def record(self, array: int | None) -> Record | Unread:
        line = self.line
        while True:
            try:
                value, end = _DECODER.raw_decode(self._held, self._at)
            except (ValueError, RecursionError):
                if len(self._held) - self._at > MAX_RECORD or not self._read_more():
                    return self._give_up()
            else:
                is_text = is_utf8(self.take(end - self._at))
                return Record(line, value, array) if is_text else Unread(line, _not_utf8())

    def _give_up(self) -> Unread:
        lines, last = self._held.count("\n", self._at), self._held[-1:]
        while piece := self._text.read(_PIECE):
            lines, last = lines + piece.count("\n"), piece[-1]
        self._held, self._at = "", 0
        message = tr(
            "the record is not JSON, is cut short or is over 16 MiB, so the rest is not read"
        )
        return Unread(self.line, problem("invalid-log", message), lines + (last != "\n"))


def _value_by_value(text: LogText) -> Iterator[Record | Unread]:
    scanner, arrays, is_in_array, was_read = _JsonScanner(text), 0, False, True
    while character := scanner.next_character():
        if character == ("]" if is_in_array else "["):
            scanner.take(1)
            arrays, is_in_array = arrays + 1, not is_in_array
        else:
            yield (record := scanner.record(arrays if is_in_array else None))
            was_read = isinstance(record, Record)
    if is_in_array and was_read:
        message = tr("the file ends before its array does")
        yield Unread(scanner.line, problem("invalid-log", message))


def json_records(text: LogText) -> Iterator[Record | Unread]:
    return _value_by_value(text) if _SPREAD.match(text.head) else _line_by_line(text)


# A table, as a spreadsheet or a help desk saves it.

_SAID = {*names.ANSWER, *names.TEXT, *names.CONVERSATION, *names.BOT_COLUMN}
_KNOWN = {*_SAID, *names.QUESTION, *names.ROLE, *names.CONVERSATION_ID, names.AGENT}


def holds_replies(columns: list[str]) -> bool:
    def has(*lists: tuple[str, ...]) -> bool:
        return any(column.rstrip("0123456789") in one for one in lists for column in columns)

    return (
        has(names.ANSWER, (names.MESSAGES,))
        or (has(names.ROLE, names.MAYBE_ROLE, tuple(names.ROLE_FLAGS)) and has(names.TEXT))
        or (has(names.USER_COLUMN) and has(names.BOT_COLUMN))
    )


def find_header(head: str) -> Header | None:
    """The first row that names a column of replies, or else that is full. Titles stand above it."""
    title, rows = None, []
    for line, row in sheets.possible_headers(head):
        if line.lstrip().startswith(("{", "[")):
            return title
        header = row._replace(columns=[*map(plain_name, row.columns)])
        if holds_replies(header.columns):
            if title is None and not any(header.columns[1:]):
                title = header  # A lone "Answer" may be a title, if a wider header follows.
            elif title is None or len(_KNOWN.intersection(header.columns)) > 1:
                return header
        if sum(column[:1].isalpha() for column in header.columns) > max(len(row.columns) / 2, 1):
            rows.append(header)
    return title or next(iter(rows), None)


def is_a_log(text: str) -> bool:
    """Whether a table has the columns of one."""
    header = find_header(text[:_PIECE])
    return header is not None and holds_replies(header.columns)


def _bounded(lines: Iterator[str], row: list[str]) -> Iterator[str]:
    """The lines, each also added to `row`, which the caller empties after each row."""
    size = 0
    for line in lines:
        size = size + len(line) if row else len(line)
        if size > MAX_RECORD:
            raise _too_large()
        row.append(line)
        yield line


def _fault(cells: list[str], header: Header) -> ConfigError | None:
    if not all(map(is_utf8, cells)):
        return _not_utf8()
    if any(cell.strip() for cell in cells[len(header.columns) :]):
        return problem("invalid-log", *sheets.too_many_cells())
    if not _SAID.isdisjoint(header.columns[len(cells) :]):
        fix = tr("put a cell in double quotes if it has a line break in it")
        return problem("invalid-log", tr("the row has fewer cells than the header"), fix)
    return None


def table_rows(
    lines: Iterable[str], header: Header, *, counts_rows: bool
) -> Iterator[Record | Unread]:
    """The cells of each row below the header, but for blank rows and totals.

    With `counts_rows`, a row is one line whatever its cells have, as a spreadsheet shows it.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD))
    lines, number, row = islice(lines, header.line, None), header.line + 1, list[str]()
    reader = csv.reader(
        _bounded(lines, row), delimiter=header.delimiter, skipinitialspace=True, strict=True
    )
    while True:
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            message = tr("the row has a double quote that is not closed, or text after one that is")
            fix = tr("write a double quote inside a cell as two")
            yield Unread(number, problem("invalid-log", message, fix), len(row))
        except ConfigError as error:  # Where its cell ends is not known, so nor is the next row.
            yield Unread(number, error, len(row) + 1 + sum(1 for _ in lines))
        else:
            if any(map(str.strip, cells)) and not sheets.is_total(cells):
                yield Record(number, cells)
        number += 1 if counts_rows else len(row)
        row.clear()


def csv_records(text: LogText, header: Header, *, counts_rows: bool) -> Iterator[Record | Unread]:
    for column in header.columns:
        if column in _KNOWN and header.columns.count(column) > 1:
            message = tr("two columns are called {column}", column=quoted(column))
            raise problem("invalid-log", message, tr("rename the one to leave out"))
    for row in table_rows(text.lines(), header, counts_rows=counts_rows):
        if isinstance(row, Unread):
            yield row
        elif [*map(plain_name, row.value)] != header.columns:  # Joined exports have it again.
            fault, values = _fault(row.value, header), zip(header.columns, row.value, strict=False)
            yield Unread(row.line, fault) if fault else Record(row.line, dict(values))
