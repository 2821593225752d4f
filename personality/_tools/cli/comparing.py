"""`compare`: personas side by side, by their settings and, with a model, by their replies."""

import os
import shutil
import textwrap
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from ..._core.bundled import joined_by, words
from ..._core.errors import ConfigError, help_line, problem, quoted, visible
from ..._core.model.languages import choose_locale
from ..._core.model.persona import Personality
from ..._core.model.texts import display_name
from ..._core.model.traits import RuleId
from ..._core.render.prompt import build_personality_prompt
from ..._core.translation import tr
from ..._guard.turn import Turn
from ..check.hearing import alike_groups, loop_of, verdicts
from ..check.likeness import Alike, Row, shared_or_missing, sounding_alike, table
from ..overview import unless_shared
from . import inputs, models, tables
from .inputs import Bot
from .models import ModelChat
from .output import Reporter, display_width, note, save_page
from .parsers import Parser, refuse_two_stdins, refuse_without

_NARROWEST = 22  # Of a column.
_LINES_IN_A_CELL = 12
_MARGIN = "| "  # So that no line of a reply can pass for ours, or for a CI command.


class _Round(NamedTuple):
    """A message, and the turn of each bot that has answered it."""

    message: str
    turns: dict[str, Turn]


def _bots(args: Namespace, reporter: Reporter) -> dict[str, Bot]:
    """Two clients' `bot.yaml` go by their folders."""
    targets = {one: inputs.open_target(one, reporter, args.within).bots for one in args.targets}
    uses, bots = Counter(name for own in targets.values() for name in own), dict[str, Bot]()
    for argument, own in targets.items():
        folder = Path(os.path.abspath(argument)).parent.name
        is_free = os.path.isfile(argument) and folder not in (*bots, *uses)
        for name, bot in own.items():
            longer = folder if is_free else f"{name} ({argument})"
            bots[name if uses[name] == 1 else longer] = bot
    if len(bots) < 2:
        message = tr("comparing takes two personas or more")
        raise problem("no-files", message, tr("name another, or a folder"))
    names = unless_shared({key: display_name(bot.persona) for key, bot in bots.items()})
    return {names[key] if args.model else key: bot for key, bot in bots.items()}


def _side_by_side(
    rows: list[Row], margin: str = "", most_lines: int | None = None
) -> Iterator[str]:
    """Each row's key and cells, in as many parts as the terminal's width calls for."""
    indent, count = max(len(row.key) + 2 * bool(row.key) for row in rows), len(rows[0].cells)
    room = shutil.get_terminal_size((100, 0)).columns - indent
    across = min(max(room // (_NARROWEST + 2), 1), count)
    width = max(room // across - 2, _NARROWEST)

    def wrapped(cell: tuple[str, ...]) -> list[str]:
        size = width - len(margin)
        texts = map(visible, " · ".join(cell).split("\n"))
        lines = [line for text in texts for line in textwrap.wrap(text, size)] or ["-"]
        lines = [*lines[:most_lines], "…"] if lines[most_lines:] and most_lines else lines
        return [margin + line for line in lines]

    for start in range(0, count, across):
        for row in rows:
            cells = map(wrapped, row.cells[start : start + across])
            for key, *parts in zip_longest([row.key], *cells, fillvalue=""):
                padded = (part + " " * (width - display_width(part)) for part in parts)
                yield (key.ljust(indent) + "  ".join(padded)).rstrip()
        yield ""


def _verdict(group: Alike) -> Iterator[str]:
    names, trait = joined_by(group.names, tr("and")), group.differs_in
    if group.has_own_prose:
        yield tr(
            "{names}: the settings cannot tell, as each one's voice may be in its own text",
            names=names,
        )
        return
    if trait == "length":  # Several keys state it, so it is not named as one.
        yield tr("{names} sound alike: their voices differ only in length", names=names)
    elif trait:
        yield tr(
            "{names} sound alike: their voices differ only in {trait}", names=names, trait=trait
        )
    elif group.has_a_voice:
        yield tr("{names} sound alike: every trait of their voice is the same", names=names)
    else:
        yield tr("{names} sound alike: they state no voice at all", names=names)
    first, second, third = group.free_traits
    remedy = tr(
        "give them a different {first}, {second} or {third}, and quirks of their own",
        first=first,
        second=second,
        third=third,
    )
    yield f"  {help_line(remedy)}"


def _print_round(names: Sequence[str], one: _Round) -> None:
    def cell(turn: Turn | None) -> tuple[str, ...]:
        if turn and turn.outcome == "blocked":
            return tr("(blocked, so this fixed text is sent)"), turn.reply
        return (turn.reply,) if turn else ()

    print(visible(f"> {' '.join(one.message.split())}"))
    rows = [Row("", [(name,) for name in names]), Row("", [cell(one.turns.get(n)) for n in names])]
    print(*_side_by_side(rows, _MARGIN), sep="\n", flush=True)
    for name, turn in one.turns.items():
        if turn.outcome == "blocked":
            reasons = "; ".join(found.message for found in turn.attempts[-1].findings)
            print(visible(f"{name}: {tr('blocked: {reasons}', reasons=reasons)}"), flush=True)
        elif turn.findings:
            reasons = "; ".join(found.message for found in turn.findings)
            print(visible(f"{name}: {reasons}"), flush=True)


def _ask(
    args: Namespace, bots: dict[str, Bot], chats: list[tuple[str, ...]], rounds: list[_Round]
) -> None:
    """Each message goes to every bot before the next, so that a stopped run still compares them."""
    model, count = models.open_model(args), sum(map(len, chats))
    for messages in chats:
        conversations = {name: ModelChat(bot, model) for name, bot in bots.items()}
        for message in messages:
            n, turns = len(rounds) + 1, {}
            try:
                for name, conversation in conversations.items():
                    note(tr("asking {name}: {number} of {count}", name=name, number=n, count=count))
                    turns[name] = conversation.say(message)
            finally:
                if turns:
                    rounds.append(_Round(message, turns))
                    _print_round(list(bots), rounds[-1])


def _voiced(turn: Turn | None) -> str:
    """A fixed text is not the model's, and at a hard moment every bot is sober."""
    return turn.reply if turn and turn.outcome != "blocked" and not turn.serious else ""


class _Heard:
    def __init__(self, personas: dict[str, Personality], rounds: list[_Round], is_whole: bool):
        self.rounds, self.is_whole = rounds, is_whole
        replies = {name: [_voiced(one.turns.get(name)) for one in rounds] for name in personas}
        are_alike = verdicts(personas, replies)
        self.can_tell = None not in are_alike.values()  # Every two bots have replies to compare.
        groups = alike_groups(are_alike)
        # Each group, with the fields to change.
        self.alike = [(one, shared_or_missing([personas[name] for name in one])) for one in groups]
        self.loops: dict[str, str] = {}
        for name, persona in personas.items():
            findings = (f for one in rounds if name in one.turns for f in one.turns[name].findings)
            repeated = (found.value for found in findings if found.rule == RuleId.REPEATED)
            if phrase := loop_of(persona, replies[name]) or next(repeated, None):
                self.loops[name] = phrase


def _conclusions(heard: _Heard) -> Iterator[str]:
    if not heard.is_whole:
        yield tr("The run was stopped, so this is only part of the chat.")
    for names, fields in heard.alike:
        yield tr(
            "{names} sound alike: their replies are much the same",
            names=joined_by(names, tr("and")),
        )
        own = tr("give each its own {fields}", fields=joined_by([*map(quoted, fields)], tr("and")))
        bolder = tr(
            "give their `sample_exchanges` and `quirks` words that only one of them would use"
        )
        yield f"  {help_line(own if fields else bolder)}"
    if not heard.can_tell:
        yield tr("There are too few replies to tell whether they all differ.")
    elif not heard.alike:
        yield tr("Each has a voice of its own.")
    for name, phrase in heard.loops.items():
        yield tr("{name} keeps repeating {phrase}", name=name, phrase=quoted(phrase))
        yield "  " + help_line(
            tr("vary its `sample_exchanges`, and give it several `quirks`, which it takes in turn")
        )


def compare(args: Namespace, reporter: Reporter) -> int:
    refuse_without(args, "--model", "--base-url", "--cases")
    refuse_two_stdins(args, *args.targets, args.cases)
    bots = _bots(args, reporter)
    personas = {name: bot.persona for name, bot in bots.items()}
    locales = Counter(choose_locale(persona, args.locale) for persona in personas.values())
    locale = locales.most_common(1)[0][0]
    chats = [tuple(words(locale)["page"]["compare"]["chat"].values())]
    if args.cases:
        chats = [case.messages for case in tables.open_cases(args.cases, reporter)]
    if differing := [row for row in table(personas) if row.differs]:
        rows = [Row("", [(name,) for name in personas]), *differing]
        print(*_side_by_side(rows, most_lines=_LINES_IN_A_CELL), sep="\n")
    alike, heard, status = list[Alike](), None, 0
    if args.model:
        rounds: list[_Round] = []
        try:
            _ask(args, bots, chats, rounds)
        except KeyboardInterrupt:
            status = models.INTERRUPTED
        except ConfigError as error:
            reporter.text(error.diagnostics)
            status = 1
        if not rounds:  # Or a server that is down would wipe the last run's page.
            return status
        lines = list(_conclusions(heard := _Heard(personas, rounds, is_whole=not status)))
    else:
        alike += sounding_alike(personas, {name: bot.base_prompt for name, bot in bots.items()})
        lines = [line for group in alike for line in _verdict(group)]
        lines = lines or [tr("Their settings give each a different voice.")]
        lines.append(tr("Only the settings were compared. To hear the bots, add --model."))
    print(*map(visible, lines), sep="\n")
    if args.html:
        prompts = {name: build_personality_prompt(persona) for name, persona in personas.items()}
        values = {"rows": table(personas, locale), "prompts": prompts, "model": args.model}
        save_page(args.html, "compare", locale, alike=alike, heard=heard, **values)
    return status


def register(parser: Parser) -> None:
    summary = tr("show where personas differ, and which sound alike")
    more = tr("With no --model, nothing is sent anywhere.")
    command = parser.add_command("compare", compare, summary, more)
    summary = tr("a persona, an agent, or a folder of either")
    command.add("targets", tr("TARGET"), summary, nargs="+")
    models.add_options(command, tr("have the same chat with each bot, through this model"))
    command.add("--cases", tr("FILE"), tr("your own messages for that, as `test` takes them"))
    command.add_html()
    summary = tr("the language of the page and of our chat (default: that of most of the personas)")
    command.add("--locale", tr("L"), summary)
    command.add_within()
