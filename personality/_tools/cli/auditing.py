"""`audit`: the command, and its report on a log."""

import json
import shutil
import sys
import tempfile
from argparse import ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any

import attrs

from ..._core.disk.files import file_error
from ..._core.errors import problem, visible
from ..._core.model.texts import display_name
from ..._core.translation import tr
from ..audit import Audit, Tally
from ..logs.files import Unread
from ..logs.reading import Log, PassedOver, known_shapes
from . import auditing_reply, inputs
from .output import STDIN, Reporter, note
from .parsers import USAGE, Parser

_LINES_A_TICK = 200
_MOST_UNREAD_NAMED = 20
_CLEAR_LINE = "\r\x1b[K"


@contextmanager
def _open(log: str) -> Iterator[IO[bytes]]:
    """A log is read twice, so what comes through a pipe is first copied to a temporary file."""
    with ExitStack() as stack:
        try:
            source = sys.stdin.buffer if log == "-" else stack.enter_context(open(log, "rb"))
        except (OSError, ValueError) as error:
            raise file_error(tr("cannot read the file"), log, error) from None
        if not source.seekable():
            pipe, source = source, stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(pipe, source)
        yield source


def _read(audit: Audit, name: str, *, lists_all: bool) -> list[dict[str, Any]]:
    """Run the audit, with its progress. Returns the unread lines that it named."""
    clear = _CLEAR_LINE if sys.stderr.isatty() else ""
    named: list[dict[str, Any]] = []
    has_unnamed = False
    for count, entry in enumerate(audit.run(), 1):
        if isinstance(entry, Unread) and len(named) >= _MOST_UNREAD_NAMED and not lists_all:
            has_unnamed = True
        elif isinstance(entry, Unread):
            error = entry.error.diagnostics[0]
            found = attrs.evolve(error, severity="warning", file=name, line=entry.line)
            named.append({"rule": found.rule, "line": found.line, "message": found.message})
            print(f"{clear}{found}", file=sys.stderr)
        if clear and count % _LINES_A_TICK == 0:
            progress = clear + tr("read {count:,} lines", count=count)
            print(progress, end="", file=sys.stderr, flush=True)
    print(clear, end="", file=sys.stderr, flush=True)
    if has_unnamed:
        note(tr("only the first are named; --all names each one"))
    return named


def _rules_as_text(tally: Tally, *, are_unsure: bool) -> Iterator[str]:
    counts = tally.unsure_rules if are_unsure else tally.rules
    for rule, count in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        yield f"  {rule}: {count}"
        for one in tally.examples:
            if (one["rule"], one["unsure"]) == (rule, are_unsure):
                yield "    " + tr("line {number}: {text}", number=one["line"], text=one["message"])
                yield from [f"      | {one['excerpt']}"] if one["excerpt"] else []


def _as_text(name: str, tally: Tally, lines_lost: int) -> Iterator[str]:
    if judged := tally.replies - tally.unsure:
        share = tr(
            "{name}: {clean} of {replies} clean ({percent}%)",
            name=name,
            clean=tally.clean,
            replies=judged,
            percent=tally.clean * 100 // judged,  # Down, so that 100% means every one.
        )
    else:
        share = name if tally.replies else tr("{name}: no replies", name=name)
    left_out = [tr("unread lines left out: {count}", count=lines_lost)] if lines_lost else []
    if tally.unsure:
        left_out.append(tr("unsure replies left out: {count}", count=tally.unsure))
    yield "; ".join([share, *left_out])
    yield from _rules_as_text(tally, are_unsure=False)
    if tally.unsure_rules:
        yield tr("Unsure, because the log does not show all that the bot was given:")
        yield from _rules_as_text(tally, are_unsure=True)


def _as_json(audit: Audit, unread: list[dict[str, Any]], assumptions: list[str]) -> str:
    keys = ("replies", "clean", "unsure", "rate", "rules", "unsure_rules", "examples")
    report = {
        "bots": [
            {"name": name} | {key: getattr(tally, key) for key in keys}
            for name, tally in audit.tallies.items()
        ],
        "bad_lines": audit.lines_lost,
        "unread": unread,
        "passed_over": {kind: audit.passed_over[kind] for kind in PassedOver},
        "assumptions": assumptions,
    }
    return json.dumps(report, indent=2)


def _passed_over_notes(counts: Counter[PassedOver]) -> Iterator[str]:
    """A tool call has no text that a reader could expect to be judged, so it gets no note."""
    if count := counts[PassedOver.OTHER_AGENTS]:
        yield tr("replies of other agents passed over: {count}", count=count)
    if count := counts[PassedOver.STAFF]:
        yield tr("replies of staff passed over: {count}", count=count)
    if count := counts[PassedOver.ATTACHMENTS]:
        yield tr("files, calls and deleted messages of the bot passed over: {count}", count=count)
    if count := counts[PassedOver.TRACE_STEPS]:
        yield tr("inner steps of traces passed over: {count}", count=count)
    if count := counts[PassedOver.HISTORY]:
        yield tr("earlier replies inside a request, read only as history: {count}", count=count)
    if count := counts[PassedOver.UNANSWERED]:
        yield tr("conversations that end with no reply: {count}", count=count)
    if count := counts[PassedOver.TITLE_LINES]:
        yield tr("lines above the header passed over: {count}", count=count)


def _exit_code(audit: Audit, name: str, min_rate: float | None) -> int:
    replies = sum(tally.replies for tally in audit.tallies.values())
    if audit.lines_lost == 1:
        note(tr("1 line could not be used"))
    elif audit.lines_lost:
        note(tr("{count} lines could not be used", count=audit.lines_lost))
    if audit.lines_lost and not replies:
        raise problem("invalid-log", tr("no reply could be read"), known_shapes(), file=name)
    if audit.lines_lost > min(replies, audit.lines_read):
        note(tr("too much of the log was not read for the rate to be trusted"))
        return 1
    if min_rate is None:
        return 0
    if audit.lines_lost:
        note(tr("--min-rate fails, because part of the log was not read"))
    # A log with no reply in it has not shown that any rate is reached.
    rates = [tally.rate for tally in audit.tallies.values() if tally.rate is not None]
    return 1 if audit.lines_lost or not rates or min(rates) < min_rate else 0


def _audit_log(args: Namespace, reporter: Reporter) -> int:
    personas, has_ids, is_folder = inputs.open_target(args.target, reporter, args.within)
    name = STDIN if args.log == "-" else args.log
    own_names = [*map(display_name, personas.values()), *(personas if has_ids else ())]
    with _open(args.log) as source:
        log = Log(source, name, args.bot or own_names, is_stated=bool(args.bot))
        audit = Audit(personas, log, has_ids=has_ids, is_folder=is_folder, lists_all=args.all)
        unread = _read(audit, name, lists_all=args.all)
    assumptions = list(log.assumptions())
    if args.format == "json":
        print(_as_json(audit, unread, assumptions))
    else:
        for bot, tally in audit.tallies.items():
            print(*map(visible, _as_text(bot, tally, audit.lines_lost)), sep="\n")
    for text in (*assumptions, *_passed_over_notes(audit.passed_over)):
        note(text)
    return _exit_code(audit, name, args.min_rate)


def _rate(text: str) -> float:
    try:
        rate = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        rate = -1
    if not 0 <= rate <= 1:
        raise ArgumentTypeError(tr("write a share from 0 to 1, such as 0.9, or 90%"))
    return rate


def run(args: Namespace, reporter: Reporter) -> int:
    if (args.log is None) == (args.reply is None):
        args.usage_error(tr("give either a log or --reply"))
    if args.target == "-" and "-" in (args.log, args.reply):
        args.usage_error(tr("only one argument can be standard input"))
    if args.reply is None:
        if args.message is not None:
            args.usage_error(tr("--message goes with --reply"))
        return _audit_log(args, reporter)
    if args.min_rate is not None:
        args.usage_error(tr("--min-rate goes with a log"))
    if args.bot:
        args.usage_error(tr("--bot goes with a log"))
    return auditing_reply.run(args, reporter)


def register(parser: Parser) -> None:
    summary = tr("check one reply, or a log of them, against a persona")
    more = tr('A record of a log is {"reply": ...}, {"messages": [...]} or a provider\'s response.')
    command = parser.add_command("audit", run, summary, more)
    forms = [
        tr("%(prog)s TARGET LOG [--bot NAME] [--all] [--min-rate R] [options]"),
        tr("%(prog)s TARGET --reply TEXT [--message TEXT] [options]"),
    ]
    command.usage = f"\n{' ' * len(USAGE)}".join(forms)
    command.add("target", tr("TARGET"), tr("a persona, an agent, or a folder of either"))
    # With `nargs="?"`, argparse would refuse a log that comes after a flag.
    log = command.add("log", tr("LOG"), tr("a WhatsApp export, CSV, JSON or JSON Lines"))
    log.required = False
    summary = tr("what the log calls the bot, if that is not the persona's `name`")
    command.add("--bot", tr("NAME"), summary, action="append")
    command.add("--reply", tr("TEXT"), tr("check this one reply; `-` reads it from standard input"))
    command.add("--message", tr("TEXT"), tr("what the user wrote before that reply"))
    command.add_flag("--all", tr("list every failing line, not only examples"))
    command.add_format("json")
    summary = tr("fail if a bot's share of clean replies is lower, or if a line could not be read")
    command.add("--min-rate", tr("R"), summary, type=_rate)
    command.add_within()
