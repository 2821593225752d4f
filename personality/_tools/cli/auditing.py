"""`audit`: the command, and its report on logs."""

import json
import sys
from argparse import ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Iterator
from typing import Any

import attrs

from ..._core.bundled import words
from ..._core.errors import ConfigError, problem, visible
from ..._core.model.texts import display_name
from ..._core.model.traits import RuleId
from ..._core.translation import message_language, tr
from ..._guard.rules.registry import RULES_BY_ID
from ..audit import Audit, Tally
from ..logs.files import Unread
from ..logs.reading import Log, PassedOver, known_shapes
from ..overview import unless_shared
from . import auditing_reply, inputs, tables
from .output import Reporter, note, save_page
from .parsers import USAGE, Parser, refuse_two_stdins, refuse_without

_LINES_A_TICK = 200
_MOST_NAMED = 20  # Of the unread lines, and of the assumptions.
_CLEAR_LINE = "\r\x1b[K"


@attrs.define
class _Report:
    audit: Audit
    lists_all: bool
    logs: list[str] = attrs.Factory(list)  # The names of those that were read.
    failed: list[str] = attrs.Factory(list)  # And of those that could not be.
    unread: list[dict[str, Any]] = attrs.Factory(list)  # The lines that were named.
    assumptions: list[tuple[str, str]] = attrs.Factory(list)  # Each after its log's name.
    has_unnamed: bool = False

    def read(self, log: Log) -> None:
        """Run the audit on one more log, with its progress."""
        clear = _CLEAR_LINE if sys.stderr.isatty() else ""
        for count, entry in enumerate(self.audit.run(log), 1):
            if isinstance(entry, Unread) and len(self.unread) >= _MOST_NAMED and not self.lists_all:
                self.has_unnamed = True
            elif isinstance(entry, Unread):
                error = entry.error.diagnostics[0]
                found = attrs.evolve(error, severity="warning", file=log.name, line=entry.line)
                keys = ("rule", "file", "line", "message")
                self.unread.append({key: getattr(found, key) for key in keys})
                print(f"{clear}{found}", file=sys.stderr)
            if clear and count % _LINES_A_TICK == 0:
                progress = clear + tr("read {count:,} lines", count=count)
                print(progress, end="", file=sys.stderr, flush=True)
        print(clear, end="", file=sys.stderr, flush=True)
        self.logs.append(log.name)
        self.assumptions += ((log.name, text) for text in log.assumptions())

    def about(self, log: str, text: str) -> str:
        """Only one of several logs needs naming."""
        return f"{log}, {text}" if len(self.logs + self.failed) > 1 else text

    def place_and_cause(self, example: dict[str, Any]) -> str:
        text = tr("line {number}: {text}", number=example["line"], text=example["message"])
        return self.about(example["file"], text)

    def left_out(self, tally: Tally) -> Iterator[str]:
        if self.failed:
            yield tr("unread files left out: {count}", count=len(self.failed))
        if self.audit.lines_lost:
            yield tr("unread lines left out: {count}", count=self.audit.lines_lost)
        if tally.unsure:
            yield tr("unsure replies left out: {count}", count=tally.unsure)


def _by_rule(tally: Tally, *, are_unsure: bool) -> Iterator[tuple[str, int, list[dict[str, Any]]]]:
    """Each rule that was broken, the commonest first, with its count and examples."""
    counts = tally.unsure_rules if are_unsure else tally.rules
    for rule, count in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        own = [one for one in tally.examples if (one["rule"], one["unsure"]) == (rule, are_unsure)]
        yield rule, count, own


def _share(name: str, tally: Tally) -> str:
    if not (judged := tally.replies - tally.unsure):
        return name if tally.replies else tr("{name}: no replies", name=name)
    return tr(
        "{name}: {clean} of {replies} clean ({percent}%)",
        name=name,
        clean=tally.clean,
        replies=judged,
        percent=tally.clean * 100 // judged,  # Down, so that 100% means every one.
    )


def _why_unsure() -> str:
    return tr("Unsure, because the log does not show all that the bot was given:")


def _as_text(report: _Report) -> Iterator[str]:
    for name, tally in report.audit.tallies.items():
        yield "; ".join([_share(name, tally), *report.left_out(tally)])
        for are_unsure in (False, True):
            yield from [_why_unsure()] if are_unsure and tally.unsure_rules else []
            for rule, count, examples in _by_rule(tally, are_unsure=are_unsure):
                yield f"  {rule}: {count}"
                for one in examples:
                    yield f"    {report.place_and_cause(one)}"
                    yield from [f"      | {one['excerpt']}"] if one["excerpt"] else []


def _save_page(path: str, report: _Report) -> None:
    locale = message_language()

    def asked(rule: str, tally: Tally) -> list[str]:
        """What a rule asks of a reply, in a client's words."""
        if rule == RuleId.POLICY:
            return [words(locale)["page"]["fields"]["policies"]]
        return [one.text for one in RULES_BY_ID[rule].checks(tally.persona, locale)] or [rule]

    wording = {
        "title": tr("Review of the chats"),
        "method": tr("Each reply was checked against its bot's rules."),
        "unsure": _why_unsure(),
        "count": tr("Replies that fail it"),
    }
    names = unless_shared({k: display_name(one.persona) for k, one in report.audit.tallies.items()})
    helpers = {"share": _share, "by_rule": _by_rule, "asked": asked}
    save_page(path, "audit", locale, report=report, names=names, wording=wording, **helpers)


def _as_json(report: _Report) -> str:
    audit = report.audit
    keys = ("replies", "clean", "unsure", "rate", "rules", "unsure_rules", "examples")
    data = {
        "bots": [
            {"name": name} | {key: getattr(tally, key) for key in keys}
            for name, tally in audit.tallies.items()
        ],
        "bad_files": report.failed,
        "bad_lines": audit.lines_lost,
        "unread": report.unread,
        "passed_over": {kind: audit.passed_over[kind] for kind in PassedOver},
        "assumptions": [report.about(*one) for one in report.assumptions],
    }
    return json.dumps(data, indent=2)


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


def _exit_code(report: _Report, min_rate: float | None) -> int:
    audit = report.audit
    replies = sum(tally.replies for tally in audit.tallies.values())
    if audit.lines_lost == 1:
        note(tr("1 line could not be used"))
    elif audit.lines_lost:
        note(tr("{count} lines could not be used", count=audit.lines_lost))
    if audit.lines_lost and not replies:
        file = report.unread[0]["file"]
        raise problem("invalid-log", tr("no reply could be read"), known_shapes(), file=file)
    if audit.lines_lost > min(replies, audit.lines_read):
        note(tr("too much of the log was not read for the rate to be trusted"))
        return 1
    if min_rate is None:
        return int(bool(report.failed))
    if is_partial := bool(audit.lines_lost or report.failed):
        note(tr("--min-rate fails, because part of the log was not read"))
    if any(tally.unsure for tally in audit.tallies.values()):
        note(tr("--min-rate does not count an unsure reply as clean"))
    # A log with no reply in it has not shown that any rate is reached.
    rates = [tally.clean / tally.replies for tally in audit.tallies.values() if tally.replies]
    return 1 if is_partial or not rates or min(rates) < min_rate else 0


def _audit_logs(args: Namespace, reporter: Reporter) -> int:
    target = inputs.open_target(args.target, reporter, args.within)
    personas, has_ids = {name: bot.persona for name, bot in target.bots.items()}, target.has_ids
    own_names = [*map(display_name, personas.values()), *(personas if has_ids else ())]
    audit = Audit(personas, has_ids=has_ids, is_folder=target.is_folder, lists_all=args.all)
    report = _Report(audit, args.all)
    for file in tables.log_files(args.logs):
        try:
            for log in tables.open_logs(file, args.bot or own_names, is_stated=bool(args.bot)):
                report.read(log)
        except ConfigError as error:
            reporter.text(error.diagnostics)
            report.failed.append(file)
    if not report.logs:
        return 1
    lines = [_as_json(report)] if args.format == "json" else map(visible, _as_text(report))
    print(*lines, sep="\n")
    assumptions = report.assumptions[: None if args.all else _MOST_NAMED]
    for log_name, text in assumptions:
        note(report.about(log_name, text))
    if report.has_unnamed or assumptions != report.assumptions:
        note(tr("only the first are named; --all names each one"))
    for text in _passed_over_notes(audit.passed_over):
        note(text)
    status = _exit_code(report, args.min_rate)
    if args.html:
        _save_page(args.html, report)
    return status


def _rate(text: str) -> float:
    try:
        rate = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        rate = -1
    if not 0 <= rate <= 1:
        raise ArgumentTypeError(tr("write a share from 0 to 1, such as 0.9, or 90%"))
    return rate


def run(args: Namespace, reporter: Reporter) -> int:
    if (args.logs is None) == (args.reply is None):
        args.usage_error(tr("give either a log or --reply"))
    refuse_two_stdins(args, args.target, *(args.logs or [args.reply]))
    refuse_without(args, "--reply", "--message")
    if args.reply is None:
        return _audit_logs(args, reporter)
    for_a_log = {"--min-rate": args.min_rate, "--bot": args.bot, "--html": args.html}
    for option, value in for_a_log.items():
        if value is not None:
            args.usage_error(tr("{option} goes with a log", option=option))
    return auditing_reply.run(args, reporter)


def register(parser: Parser) -> None:
    summary = tr("check one reply, or a log of them, against a persona")
    more = tr('A record of a log is {"reply": ...}, {"messages": [...]} or a provider\'s response.')
    command = parser.add_command("audit", run, summary, more)
    forms = [
        tr("%(prog)s TARGET LOG... [--bot NAME] [--html FILE] [options]"),
        tr("%(prog)s TARGET --reply TEXT [--message TEXT] [options]"),
    ]
    command.usage = f"\n{' ' * len(USAGE)}".join(forms)
    command.add("target", tr("TARGET"), tr("a persona, an agent, or a folder of either"))
    # With `nargs="*"`, argparse would refuse a log that comes after a flag.
    summary = tr("a WhatsApp export, CSV, .xlsx, JSON or JSON Lines, or a folder of them")
    command.add("logs", tr("LOG"), summary, nargs="+").required = False
    summary = tr("what the log calls the bot, if that is not the persona's `name`")
    command.add("--bot", tr("NAME"), summary, action="append")
    command.add("--reply", tr("TEXT"), tr("check this one reply; `-` reads it from standard input"))
    command.add("--message", tr("TEXT"), tr("what the user wrote before that reply"))
    command.add_flag("--all", tr("list every failing line, not only examples"))
    command.add_html()
    command.add_format("json")
    summary = tr("fail if a bot's share of clean replies is lower, or if a line could not be read")
    command.add("--min-rate", tr("R"), summary, type=_rate)
    command.add_within()
