"""`test` and `chat`: a persona tried on an author's cases, or in a conversation."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ..._core.errors import ConfigError, Diagnostic, quoted, visible
from ..._core.model.persona import Personality
from ..._core.model.texts import display_name
from ..._core.model.traits import Action, RuleId
from ..._core.translation import message_language, tr
from ..._guard.checking import context_of, conversation_of, run_rules
from ..._guard.reply.phrases import Phrases
from ..._guard.reply.reply import Reply
from ..._guard.rules.context import Chat
from ..._guard.turn import Turn
from ..cases import Case
from . import inputs, models, tables
from .inputs import Bot
from .models import ModelChat
from .output import Reporter, note, remark, save_page
from .parsers import Parser, refuse_two_stdins, refuse_without

_UNKNOWN_REPLY = "…"  # Stands for the earlier replies of a chat, when there is no model.


class Trial(NamedTuple):
    """One reply of a case, from the author or from the model, and what became of it."""

    kind: Literal["good", "bad", "model"]
    turn: Turn
    breaks_a_rule: bool = False  # One that asks again, as the model's reply was sent.
    message: str = ""  # What the model was answering, in a chat.
    missing: tuple[str, ...] = ()
    unwanted: tuple[str, ...] = ()

    @property
    def written(self) -> str:
        return self.turn.attempts[0].text

    @property
    def is_edited(self) -> bool:
        return self.written.split() != self.turn.reply.split()

    @property
    def passed(self) -> bool:
        if self.kind == "good":
            return not self.turn.findings
        if self.kind == "bad":
            return bool(self.turn.findings) or self.is_edited
        is_blocked = self.turn.outcome == "blocked"
        return not (is_blocked or self.breaks_a_rule or self.missing or self.unwanted)


class ReportLine(NamedTuple):
    """A line of a report: our own words, or a reply, which the terminal and the page set apart."""

    text: str
    kind: Literal["ours", "reply", "unsent"] = "ours"
    findings: Sequence[Diagnostic] = ()  # The terminal adds their rules' ids.


_Results = list[tuple[Case, list[Trial]]]


def _judge_written(case: Case, bot: Bot) -> Iterator[Trial]:
    messages = bot.system_messages()
    for text in case.messages:
        messages.append({"role": "user", "content": text})
        messages.append({"role": "assistant", "content": _UNKNOWN_REPLY})

    def finished(reply: str) -> Turn:
        turn = Turn(bot.persona, messages[:-1], retries=0)
        turn.finish(reply)
        return turn

    yield from (Trial("good", finished(reply)) for reply in case.good)
    yield from (Trial("bad", finished(reply)) for reply in case.bad)


def _still_breaks_a_rule(persona: Personality, turn: Turn, asked: Sequence[str]) -> bool:
    """A turn also lists what it mended or only reports, so the text that it sent is read again."""
    rules = {found.rule for found in turn.findings}
    conversation = conversation_of(persona, Chat(asked[-1], asked_before="\n".join(asked[:-1])))
    context = context_of(conversation, turn.reply, is_cut=RuleId.CUT_SHORT in rules)
    left = {one.rule.id for one in run_rules(context) if one.action is not Action.REPORT}
    # `repeated` needs the history, and is never mended.
    left |= {RuleId.REPEATED} if persona.enforce.get(RuleId.REPEATED) is Action.RETRY else set()
    return not rules.isdisjoint(left)


def _ask(case: Case, persona: Personality, conversation: ModelChat) -> Iterator[Trial]:
    for count, text in enumerate(case.messages, 1):
        turn = conversation.say(text)
        breaks_a_rule = _still_breaks_a_rule(persona, turn, case.messages[:count])
        trial = Trial("model", turn, breaks_a_rule, text if case.messages[1:] else "")
        if count < len(case.messages):
            yield trial
    tokens = Reply(turn.reply).tokens
    expected, banned = Phrases(case.expect).found_in(tokens), Phrases(case.never).found_in(tokens)
    missing = tuple(phrase for index, phrase in enumerate(case.expect) if index not in expected)
    yield trial._replace(missing=missing, unwanted=tuple(case.never[index] for index in banned))


def _attempts(turn: Turn) -> Iterator[ReportLine]:
    """Why a model was asked again, and why its reply was blocked or has findings."""
    for index, attempt in enumerate(turn.attempts):
        findings = attempt.findings
        reasons = "; ".join(found.message for found in findings)
        if index + 1 < len(turn.attempts):
            yield ReportLine(tr("asked again: {reasons}", reasons=reasons), findings=findings)
        elif turn.outcome == "blocked":
            yield ReportLine(tr("blocked: {reasons}", reasons=reasons), findings=findings)
        elif index != turn.chosen:
            yield ReportLine(tr("the first reply was kept, as the second was no better:"))
        elif reasons:
            yield ReportLine(tr("sent, although {reasons}", reasons=reasons), findings=findings)
        if index != turn.chosen or turn.outcome == "blocked":
            yield ReportLine(attempt.text, "unsent")


def _verdict(trial: Trial) -> str:
    if trial.kind == "model" and trial.turn.outcome == "blocked":
        return tr("the model's reply is blocked")
    if trial.kind == "model" and trial.breaks_a_rule:
        return tr("the model's reply breaks a rule")
    if trial.kind == "model":
        return tr("the model's reply")
    if trial.kind == "good" and trial.passed:
        return tr("the good reply goes out whole")
    if trial.kind == "good":
        return tr("the good reply breaks a rule")
    if not trial.passed:
        return tr("nothing catches the bad reply")
    if trial.turn.outcome == "blocked":
        return tr("the bad reply is blocked")
    if trial.turn.findings:
        return tr("the bad reply is caught, but goes out if the model insists")
    return tr("the bad reply is mended")


def _details(trial: Trial) -> Iterator[ReportLine]:
    turn = trial.turn
    if trial.kind == "model":
        if trial.message:
            yield ReportLine(tr("in answer to {message}", message=quoted(trial.message)))
        yield ReportLine(turn.reply, "reply")
        for phrase in trial.missing:
            yield ReportLine(tr("it lacks {phrase}", phrase=quoted(phrase)))
        for phrase in trial.unwanted:
            yield ReportLine(tr("it must not say {phrase}", phrase=quoted(phrase)))
        yield from _attempts(turn)
        return
    yield ReportLine(trial.written, "unsent" if trial.is_edited else "reply")
    yield from (ReportLine(found.message, findings=[found]) for found in turn.findings)
    if trial.is_edited:
        yield from (ReportLine(tr("this is sent in its place:")), ReportLine(turn.reply, "reply"))


def _lines(parts: Iterable[ReportLine], indent: str) -> Iterator[str]:
    """Each line of a reply has a margin, so that none can pass for ours or for a CI command."""
    for text, kind, findings in parts:
        rules = ", ".join(dict.fromkeys(found.rule for found in findings))
        ours = f"{text} ({rules})" if rules else text
        lines = [ours] if kind == "ours" else [f"| {line}" for line in text.split("\n")]
        yield from (indent + visible(line).rstrip() for line in lines)


def _print_case(case: Case, trials: list[Trial]) -> None:
    message = " ".join(" → ".join(case.messages).split())
    print(visible(tr("line {number}: {message}", number=case.line, message=message)))
    for trial in trials:
        print(f"  {tr('ok') if trial.passed else tr('FAILED')}: {_verdict(trial)}")
        print(*_lines(_details(trial), "    "), sep="\n")
    print(flush=True)


def _all_passed(trials: list[Trial]) -> bool | None:
    return all(trial.passed for trial in trials) if trials else None


def _counts(cases: list[Case], results: _Results, *, has_model: bool) -> dict[str, int]:
    passes = [_all_passed(trials) for _, trials in results]
    return {
        "cases": len(cases),
        "passed": passes.count(True),
        "failed": passes.count(False),
        "need_model": 0 if has_model else sum(case.needs_model for case in cases),
        "unfinished": len(cases) - len(results),
    }


def _summary(counts: dict[str, int]) -> Iterator[str]:
    passed, failed = counts["passed"], counts["failed"]
    yield tr("Cases passed: {passed}. Failed: {failed}.", passed=passed, failed=failed)
    if count := counts["need_model"]:
        yield tr("Cases that need a model (--model) to be tested in full: {count}.", count=count)
    if count := counts["unfinished"]:
        yield tr("The run was stopped. Cases left untested: {count}.", count=count)


def _as_json(results: _Results, counts: dict[str, int], error: ConfigError | None) -> str:
    def listed(findings: Iterable[Diagnostic]) -> list[dict[str, str]]:
        return [{"rule": found.rule, "message": found.message} for found in findings]

    def reply(trial: Trial) -> dict[str, Any]:
        turn = trial.turn
        return {
            "kind": trial.kind,
            "passed": trial.passed,
            "outcome": turn.outcome,
            "sent": turn.reply,
            "findings": listed(turn.findings),
            "attempts": [{"text": a.text, "findings": listed(a.findings)} for a in turn.attempts],
            "missing": trial.missing,
            "unwanted": trial.unwanted,
        }

    cases = [
        {
            "line": case.line,
            "message": case.messages if case.messages[1:] else case.messages[0],
            "passed": _all_passed(trials),
            "replies": [*map(reply, trials)],
        }
        for case, trials in results
    ]
    cause = error.diagnostics[0].message if error else None
    return json.dumps({"summary": counts, "error": cause, "cases": cases}, indent=2)


def _save_page(args: Namespace, name: str, results: _Results, counts: dict[str, int]) -> None:
    cards = [
        (_all_passed(trials), case.messages, [(t.passed, _verdict(t), _details(t)) for t in trials])
        for case, trials in results
        if trials
    ]
    asked = tr(
        "The model {model} was also asked each message. Another run may give other replies.",
        model=args.model,
    )
    wording = {
        "title": tr("Tests of {name}", name=name),
        "method": tr(
            "Each case is something that a user might write. The good and bad replies are"
            " examples: a good one must go out whole, and a bad one must be caught."
        ),
        "model": asked if args.model else "",
        "ok": tr("ok"),
        "failed": tr("FAILED"),
    }
    summary = _summary(counts)
    save_page(args.html, "test", message_language(), cards=cards, summary=summary, wording=wording)


def test(args: Namespace, reporter: Reporter) -> int:
    refuse_without(args, "--model", "--base-url")
    refuse_two_stdins(args, args.target, args.cases)
    bot = inputs.open_bot(args.target, reporter, args.within)
    cases = tables.open_cases(args.cases, reporter)
    model = models.open_model(args) if args.model else None
    results: _Results = []
    failure, status = None, 0
    try:
        for number, case in enumerate(cases, 1):
            trials = [*_judge_written(case, bot)]
            if model:
                note(tr("asking the model: {number} of {count}", number=number, count=len(cases)))
                trials += _ask(case, bot.persona, ModelChat(bot, model))
            results.append((case, trials))
            if trials and args.format == "text":
                _print_case(case, trials)
    except KeyboardInterrupt:
        status = models.INTERRUPTED
    except ConfigError as error:
        reporter.text(error.diagnostics)
        failure, status = error, 1
    counts = _counts(cases, results, has_model=model is not None)
    lines = [_as_json(results, counts, failure)] if args.format == "json" else _summary(counts)
    print(*lines, sep="\n")
    has_run = any(trials for _, trials in results)
    if args.html and has_run:  # Or a server that is down would wipe the last run's page.
        _save_page(args, display_name(bot.persona) or Path(args.target).stem, results, counts)
    if not has_run and not status:
        remark(tr("nothing was tested; add `good` or `bad` replies, or use --model"))
    return status or int(counts["failed"] > 0 or not has_run)


def _typed_messages() -> Iterator[str]:
    while sys.stdin:
        if sys.stdin.isatty():
            print("> ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.buffer.readline()):
            return
        if message := line.decode("utf-8-sig", errors="replace").strip():
            yield message


def _show_piece(text: str) -> None:
    lines = text.replace("\r", "").replace("\t", " ").split("\n")
    print("\n| ".join(map(visible, lines)), end="", flush=True)


def chat(args: Namespace, reporter: Reporter) -> int:
    if args.target == "-":
        args.usage_error(tr("standard input is for your messages, so name a file"))
    bot = inputs.open_bot(args.target, reporter, args.within)
    conversation = ModelChat(bot, models.open_model(args))
    note(tr("Write a message and press Enter. To leave, press Ctrl-C."))
    status = 0
    for text in _typed_messages():
        print("| ", end="", flush=True)
        try:
            turn = conversation.say(text, _show_piece)
        except ConfigError as error:  # The conversation is kept, so the message can be sent again.
            print(flush=True)
            reporter.text(error.diagnostics)
            status = 1
            continue
        print()
        for line in _lines(_attempts(turn), "    "):
            note(line)
    return status


def _add_bot_and_model(command: Parser, *, needs_model: bool) -> None:
    command.add("target", tr("TARGET"), tr("a YAML file, an agent's folder or a bundled name"))
    models.add_options(command, tr("the model to ask"), required=needs_model)
    command.add_within()


def register(parser: Parser) -> None:
    more = tr("With no --model, nothing is sent anywhere.")
    summary = tr("try a persona on your examples of good and bad replies")
    command = parser.add_command("test", test, summary, more)
    _add_bot_and_model(command, needs_model=False)
    command.add(
        "cases", tr("CASES"), tr("YAML, CSV or .xlsx, with message, good, bad, expect and never")
    )
    command.add_html()
    command.add_format("json")

    more = tr("It says why a reply was asked for again, or was blocked.")
    command = parser.add_command("chat", chat, tr("talk with a persona, through a model"), more)
    _add_bot_and_model(command, needs_model=True)
