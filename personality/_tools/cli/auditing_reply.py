"""`audit TARGET --reply`: one pasted reply, with what it breaks and what was never checked."""

import json
import re
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator

import attrs

from ..._core.disk.files import prose
from ..._core.errors import problem, visible
from ..._core.model.persona import Personality
from ..._core.model.traits import Action
from ..._core.translation import message_language, tr
from ..._guard.rules.registry import RULES_BY_ID
from ..._guard.turn import Turn
from ..overview import Line, lines_of
from ..places import Broken, broken_places
from . import inputs
from .output import Reporter, display_width

_MARGIN = "  | "
# A row of the reply ends at a space where it can, and before a terminal would wrap it.
_ROW = re.compile(r"[^\n]{0,72}(?:\n|\Z)|[^\n]{1,72} |[^\n]{72}")
_LONGEST_VALUE = 70
_MEND = "mend"


class _Review:
    def __init__(self, persona: Personality, reply: str, message: str) -> None:
        self.reply, self.broken = reply, broken_places(persona, reply, message)
        self.turn = Turn(persona, [{"role": "user", "content": message}], retries=0)
        self.turn.finish(reply)
        left = {found.rule for found in self.turn.findings}
        self.actions = [  # What a guard does about each of `broken`.
            RULES_BY_ID[found.rule].action_for(persona) if found.rule in left else _MEND
            for found, _ in self.broken
        ]
        self.lines: dict[str, list[Line]] = defaultdict(list)  # By how far they were checked.
        for line in lines_of(persona, message_language(), as_in_the_file=True):
            if not message and any(check.needs_message for check in line.checks):
                self.lines["needs_message"].append(line._replace(checks=[]))
            else:
                self.lines[line.coverage].append(line)


def _pointers(row: str, marks: list[tuple[int, int]]) -> Iterator[str]:
    """`^1` under each mark's offset. Marks that would touch go on separate lines."""
    lines: list[str] = []
    for offset, number in sorted(marks):
        column = display_width(visible(row[:offset]))
        index = next((i for i, line in enumerate(lines) if len(line) < column), len(lines))
        lines += [""] * (index == len(lines))
        lines[index] = f"{lines[index].ljust(column)}^{number}"
    return (_MARGIN + line for line in lines)


def _marked(text: str, broken: list[Broken]) -> Iterator[str]:
    marks = [(offset, number) for number, one in enumerate(broken, 1) for offset in one.offsets]
    for row in _ROW.finditer(text.replace("\t", " ")):
        if row[0]:
            yield (_MARGIN + row[0]).rstrip()
            start, end = row.span()
            yield from _pointers(row[0], [(at - start, n) for at, n in marks if start <= at < end])


def _key(line: Line) -> str:
    return ".".join(map(str, line.key))


def _listed(heading: str, lines: list[Line]) -> Iterator[str]:
    yield from ["", heading] if lines else []
    for line in lines:
        for text in line.texts:
            shown = text if len(text) <= _LONGEST_VALUE else text[: _LONGEST_VALUE - 1] + "…"
            yield f"  {_key(line)}: {shown}"
        for check in line.checks:
            part = tr("only this: {text}", text=check.text)
            yield "    " + (tr("only its phrases") if check.lists else part)


def _what_a_guard_does(action: str) -> str:
    return {
        _MEND: tr("This is corrected automatically before the reply is sent."),
        Action.REPORT: tr("The guard only reports this."),
        Action.RETRY: tr("The guard asks the model again, and sends the reply if it is no better."),
        Action.BLOCK: tr("The guard asks the model again, and never sends this."),
    }[action]


def _as_text(review: _Review) -> Iterator[str]:
    if review.broken:
        yield tr("The reply breaks these rules:")
        yield from _marked(review.reply, review.broken)
    else:
        yield tr("The reply breaks no rule that code can check.")
    for number, (found, _) in enumerate(review.broken, 1):
        yield f"  {number}. {found.rule}: {found.message}"
        yield from [f"     {found.help}"] if found.help else []
        yield f"     {_what_a_guard_does(review.actions[number - 1])}"
    yield ""
    turn = review.turn
    if turn.outcome == "blocked":
        yield tr("With no retry, it would be blocked, and this would be sent in its place:")
        yield from _marked(turn.reply, [])
    elif turn.reply == review.reply.strip():
        yield tr("With no retry, it would be sent as it is.")
    else:
        yield tr("With no retry, this would be sent:")
        yield from _marked(turn.reply, [])
        if left := ", ".join(dict.fromkeys(found.rule for found in turn.findings)):
            yield "  " + tr("That still breaks: {rules}", rules=left)
    lines = review.lines
    yield from _listed(tr("Not checked, because they depend on --message:"), lines["needs_message"])
    yield from _listed(tr("Checked only in part:"), lines["partly_checked"])
    yield from _listed(tr("No code checks these, so read the reply for them:"), lines["unchecked"])


def _as_json(review: _Review) -> str:
    turn = review.turn
    report = {
        "clean": not review.broken,
        "findings": [
            attrs.asdict(found) | {"offsets": at, "action": action}
            for (found, at), action in zip(review.broken, review.actions, strict=True)
        ],
        "outcome": turn.outcome,
        "sent": turn.reply,
        "still_broken": [found.rule for found in turn.findings if turn.outcome != "blocked"],
    }
    for kind in ("needs_message", "partly_checked", "unchecked"):
        report[kind] = [*map(_key, review.lines[kind])]
    return json.dumps(report, indent=2)


def run(args: Namespace, reporter: Reporter) -> int:
    bot, *others = inputs.open_target(args.target, reporter, args.within).bots.values()
    if others:
        message = tr("this folder has several bots, and a reply is from one")
        raise problem("wrong-type", message, tr("name that bot's file or folder"), file=args.target)
    reply = args.reply.replace("\r\n", "\n")
    if reply == "-":
        reply = prose(*inputs.read_input("-")).removesuffix("\n")
    review = _Review(bot.persona, reply, args.message or "")
    lines = [_as_json(review)] if args.format == "json" else map(visible, _as_text(review))
    print(*lines, sep="\n")
    return 1 if review.broken else 0
