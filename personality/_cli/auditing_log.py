"""`audit TARGET LOG`: reading the log, and the report."""

import json
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, BinaryIO

import attrs

from .._disk.files import file_error
from .._errors import problem, visible
from .._holding.audit import Audit, PassedOver, Tally
from .._logs.csv_records import csv_records, find_header
from .._logs.json_records import json_records
from .._logs.records import Record, Unread
from .._logs.text import LogText, is_utf8, open_text
from .._translation import tr
from . import inputs
from .output import Reporter, note

_LINES_A_TICK = 200
_MOST_UNREAD_NAMED = 20
_CLEAR_LINE = "\r\x1b[K"


def _known_shapes() -> str:
    return tr(
        'a JSON record is {"message": ..., "reply": ...}, {"messages": [...]}, '
        '{"role": ..., "content": ...} or the response of a model\'s API; '
        "a CSV file has a `reply` column, or `role` and `text`"
    )


def _passed_over_notes(counts: Counter[PassedOver]) -> Iterator[str]:
    """A tool call has no text that a reader could expect to be judged, so it gets no note."""
    if count := counts[PassedOver.OTHER_AGENTS]:
        yield tr("replies of other agents passed over: {count}", count=count)
    if count := counts[PassedOver.STAFF]:
        yield tr("replies of staff passed over: {count}", count=count)
    if count := counts[PassedOver.HISTORY]:
        yield tr("earlier replies inside a request, read only as history: {count}", count=count)
    if count := counts[PassedOver.UNANSWERED]:
        yield tr("conversations that end with no reply: {count}", count=count)
    if count := counts[PassedOver.TITLE_LINES]:
        yield tr("lines above the header passed over: {count}", count=count)


def _open(log: str) -> AbstractContextManager[BinaryIO]:
    try:
        return nullcontext(sys.stdin.buffer) if log == "-" else open(log, "rb")
    except (OSError, ValueError) as error:
        raise file_error(tr("cannot read the file"), log, error) from None


def _records(text: LogText, name: str, audit: Audit) -> Iterator[Record | Unread]:
    if header := find_header(text.head):
        audit.passed_over[PassedOver.TITLE_LINES] += header.line - 1
        return csv_records(text, header, name)
    is_a_table = name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))
    if not is_a_table or text.head.lstrip()[:1] in ("", "{", "["):
        return json_records(text)
    if not is_utf8(text.head):
        raise problem(
            "not-utf8", tr("the log is not UTF-8 text"), tr("save it as CSV UTF-8"), file=name
        )
    raise problem(
        "invalid-log", tr("no column is known to hold the replies"), _known_shapes(), file=name
    )


class _Reader:
    """Feeds a log to an audit, and keeps count of what could not be read."""

    def __init__(self, audit: Audit, name: str, *, lists_all: bool) -> None:
        self._audit, self._name, self._lists_all = audit, name, lists_all
        self._clear = _CLEAR_LINE if sys.stderr.isatty() else ""
        self.bad_lines = 0
        self.named: list[dict[str, Any]] = []
        self.has_unnamed = False

    def _count(self, unread: Unread) -> None:
        self.bad_lines += unread.lines
        if len(self.named) >= _MOST_UNREAD_NAMED and not self._lists_all:
            self.has_unnamed = True
            return
        found = attrs.evolve(
            unread.error.diagnostics[0], severity="warning", file=self._name, line=unread.line
        )
        self.named.append({"rule": found.rule, "line": found.line, "message": found.message})
        print(f"{self._clear}{found}", file=sys.stderr)

    def read(self, stream: BinaryIO) -> None:
        with open_text(stream, self._name) as text:
            for count, record in enumerate(_records(text, self._name, self._audit), 1):
                for unread in self._audit.add(record) if isinstance(record, Record) else [record]:
                    self._count(unread)
                if self._clear and count % _LINES_A_TICK == 0:
                    progress = self._clear + tr("read {count:,} lines", count=record.line)
                    print(progress, end="", file=sys.stderr, flush=True)
        print(self._clear, end="", file=sys.stderr, flush=True)


def _as_text(name: str, tally: Tally) -> Iterator[str]:
    if tally.rate is None:
        yield tr("{name}: no replies", name=name)
        return
    percent = tally.clean * 100 // tally.replies  # Down, so that 100% means every one.
    yield tr(
        "{name}: {clean} of {replies} clean ({percent}%)",
        name=name,
        clean=tally.clean,
        replies=tally.replies,
        percent=percent,
    )
    for rule, count in sorted(tally.rules.items(), key=lambda item: (-item[1], item[0])):
        yield f"  {rule}: {count}"
        for example in tally.examples:
            if example["rule"] == rule:
                yield "    " + tr(
                    "line {number}: {text}", number=example["line"], text=example["message"]
                )
                yield from [f"      | {example['excerpt']}"] if example["excerpt"] else []


def _as_json(audit: Audit, reader: _Reader) -> str:
    bots = [
        {
            "name": name,
            "replies": tally.replies,
            "clean": tally.clean,
            "rate": tally.rate,
            "rules": tally.rules,
            "examples": tally.examples,
        }
        for name, tally in audit.tallies.items()
    ]
    report = {
        "bots": bots,
        "bad_lines": reader.bad_lines,
        "unread": reader.named,
        "passed_over": {kind: audit.passed_over[kind] for kind in PassedOver},
    }
    return json.dumps(report, indent=2)


def _note_what_was_not_judged(audit: Audit, reader: _Reader) -> None:
    if reader.bad_lines == 1:
        note(tr("1 line could not be used"))
    elif reader.bad_lines:
        note(tr("{count} lines could not be used", count=reader.bad_lines))
    if reader.has_unnamed:
        note(tr("only the first are named; --all names each one"))
    for text in _passed_over_notes(audit.passed_over):
        note(text)


def run(args: Namespace, reporter: Reporter) -> int:
    personas, has_ids, is_folder = inputs.open_target(args.target, reporter)
    audit = Audit(personas, has_ids=has_ids, is_folder=is_folder, lists_all=args.all)
    name = inputs.STDIN if args.log == "-" else args.log
    reader = _Reader(audit, name, lists_all=args.all)
    with _open(args.log) as stream:
        reader.read(stream)
    if args.format == "json":
        print(_as_json(audit, reader))
    else:
        for bot, tally in audit.tallies.items():
            print(*map(visible, _as_text(bot, tally)), sep="\n")
    _note_what_was_not_judged(audit, reader)
    rates = [tally.rate for tally in audit.tallies.values() if tally.rate is not None]
    if reader.bad_lines and not rates:
        raise problem("invalid-log", tr("no reply could be read"), _known_shapes(), file=name)
    if args.min_rate is None:
        return 0
    if reader.bad_lines:
        note(tr("--min-rate fails, because part of the log was not read"))
    # A log with no reply in it has not shown that any rate is reached.
    return 1 if reader.bad_lines or not rates or min(rates) < args.min_rate else 0
