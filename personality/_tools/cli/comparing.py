"""`compare`: personas side by side, by their settings and, with a model, by their replies."""

import os
import shutil
import sys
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
from ..._core.model.traits import RuleId
from ..._core.render.prompt import build_personality_prompt
from ..._core.translation import tr
from ..._guard.turn import Turn
from ..check.hearing import alike_groups, loop_of, verdicts
from ..check.likeness import Alike, Row, shared_or_missing, sounding_alike, table
from ..overview import bot_names, render_page
from . import inputs, models, tables
from .output import Reporter, display_width, note, refuse_unless_our_page, save_page
from .parsers import Parser

_NARROWEST = 22  # Of a column.
_LINES_IN_A_CELL = 12
_MARGIN = "| "  # So that no line of a reply can pass for ours, or for a CI command.


class _Round(NamedTuple):
    """A message, and the turn of each bot that has answered it."""

    message: str
    turns: dict[str, Turn]


class _Heard(NamedTuple):
    rounds: list[_Round]
    is_whole: bool
    can_tell: bool  # Whether every two bots have replies to compare.
    alike: list[tuple[list[str], list[str]]]  # Each group, with the fields to change.
    loops: dict[str, str]


def _bots(args: Namespace, reporter: Reporter) -> tuple[dict[str, Personality], dict[str, str]]:
    """The personas and their base prompts. Two clients' `bot.yaml` go by their folders."""
    targets = {one: inputs.open_target(one, reporter, args.within) for one in args.targets}
    uses = Counter(name for target in targets.values() for name in target.personas)
    personas, base_prompts = dict[str, Personality](), {}
    for argument, target in targets.items():
        for name, persona in target.personas.items():
            shown, folder = name, Path(os.path.abspath(argument)).parent.name
            if uses[name] > 1:
                is_free = os.path.isfile(argument) and folder not in (*personas, *uses)
                shown = folder if is_free else f"{name} ({argument})"
            personas[shown], base_prompts[shown] = persona, target.base_prompts.get(name, "")
    if len(personas) < 2:
        message = tr("comparing takes two personas or more")
        raise problem("no-files", message, tr("name another, or a folder"))
    return personas, base_prompts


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


def _verdict(group: Alike) -> str:
    names, trait = joined_by(group.names, tr("and")), group.differs_in
    if group.has_own_prose:
        return tr(
            "{names}: the settings cannot tell, as each one's voice may be in its own text",
            names=names,
        )
    if trait == "length":  # Several keys state it, so it is not named as one.
        verdict = tr("{names} sound alike: their voices differ only in length", names=names)
    elif trait:
        verdict = tr(
            "{names} sound alike: their voices differ only in {trait}", names=names, trait=trait
        )
    elif group.has_a_voice:
        verdict = tr("{names} sound alike: every trait of their voice is the same", names=names)
    else:
        verdict = tr("{names} sound alike: they state no voice at all", names=names)
    first, second, third = group.free_traits
    remedy = tr(
        "give them a different {first}, {second} or {third}, and quirks of their own",
        first=first,
        second=second,
        third=third,
    )
    return f"{verdict}\n  {help_line(remedy)}"


def _print_round(names: Sequence[str], one: _Round) -> None:
    def cell(turn: Turn | None) -> tuple[str, ...]:
        if turn and turn.outcome == "blocked":
            return tr("(blocked, so this fixed text is sent)"), turn.reply
        return (turn.reply,) if turn else ()

    print(visible(f"> {' '.join(one.message.split())}"))
    rows = [Row("", [(name,) for name in names]), Row("", [cell(one.turns.get(n)) for n in names])]
    print(*_side_by_side(rows, _MARGIN), sep="\n", flush=True)


def _ask(
    args: Namespace,
    personas: dict[str, Personality],
    base_prompts: dict[str, str],
    chats: list[tuple[str, ...]],
    rounds: list[_Round],
) -> None:
    """Each message goes to every bot before the next, so that a stopped run still compares them."""
    model, count = models.open_model(args), sum(map(len, chats))
    for chat in chats:
        histories = {n: inputs.system_messages(personas[n], base_prompts[n]) for n in personas}
        for message in chat:
            rounds.append(_Round(message, turns := {}))
            n = len(rounds)
            try:
                for name, history in histories.items():
                    note(tr("asking {name}: {number} of {count}", name=name, number=n, count=count))
                    history.append({"role": "user", "content": message})
                    turns[name] = model.ask(personas[name], history)
                    history.append({"role": "assistant", "content": turns[name].reply})
            finally:
                if turns:
                    _print_round(list(personas), rounds[-1])


def _judged(personas: dict[str, Personality], rounds: list[_Round], is_whole: bool) -> _Heard:
    def voiced(turn: Turn | None) -> str:
        """A fixed text is not the model's, and at a hard moment every bot is sober."""
        return turn.reply if turn and turn.outcome != "blocked" and not turn.serious else ""

    rounds = [one for one in rounds if one.turns]
    replies = {name: [voiced(one.turns.get(name)) for one in rounds] for name in personas}
    are_alike = verdicts(personas, replies)
    groups = alike_groups(are_alike)
    alike = [(group, shared_or_missing([personas[name] for name in group])) for group in groups]
    loops = {}
    for name, persona in personas.items():
        findings = (f for one in rounds if name in one.turns for f in one.turns[name].findings)
        repeated = (found.value for found in findings if found.rule == RuleId.REPEATED)
        if phrase := loop_of(persona, replies[name]) or next(repeated, None):
            loops[name] = phrase
    return _Heard(rounds, is_whole, None not in are_alike.values(), alike, loops)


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
    models.refuse_without_model(args, "--cases")
    refuse_unless_our_page(args.html)
    personas, base_prompts = _bots(args, reporter)
    if args.model:
        names = bot_names(personas)
        personas = {names[key]: persona for key, persona in personas.items()}
        base_prompts = {names[key]: text for key, text in base_prompts.items()}
    locales = Counter(choose_locale(persona, args.locale) for persona in personas.values())
    locale = locales.most_common(1)[0][0]
    chats = [tuple(words(locale)["page"]["compare"]["chat"].values())]
    if args.cases:
        chats = [case.messages for case in tables.open_cases(args.cases, reporter)]
    if differing := [row for row in table(personas) if row.differs]:
        rows = [Row("", [(name,) for name in personas]), *differing]
        print(*_side_by_side(rows, most_lines=_LINES_IN_A_CELL), sep="\n")
    alike, heard, status = list(sounding_alike(personas, base_prompts)), None, 0
    if args.model:
        rounds: list[_Round] = []
        try:
            _ask(args, personas, base_prompts, chats, rounds)
        except KeyboardInterrupt:
            status = models.INTERRUPTED
        except ConfigError as error:
            reporter.text(error.diagnostics, sys.stderr)
            status = 1
        heard = _judged(personas, rounds, is_whole=not status)
        if not heard.rounds:  # Or a server that is down would wipe the last run's page.
            return status
        lines = list(_conclusions(heard))
    else:
        lines = [line for group in alike for line in _verdict(group).split("\n")]
        lines = lines or [tr("Their settings give each a different voice.")]
        lines.append(tr("Only the settings were compared. To hear the bots, add --model."))
    print(*map(visible, lines), sep="\n")
    if args.html:
        prompts = {name: build_personality_prompt(persona) for name, persona in personas.items()}
        values = {"rows": table(personas, locale), "prompts": prompts, "model": args.model}
        save_page(args.html, render_page("compare", locale, alike=alike, heard=heard, **values))
    return status


def register(parser: Parser) -> None:
    summary = tr("show where personas differ, and which sound alike")
    more = tr("With no --model, nothing is sent anywhere.")
    command = parser.add_command("compare", compare, summary, more)
    summary = tr("a persona, an agent, or a folder of either")
    command.add("targets", tr("TARGET"), summary, nargs="+")
    models.add_options(command, tr("have the same chat with each bot, through this model"))
    command.add("--cases", tr("FILE"), tr("your own messages for that, as `test` takes them"))
    command.add("--html", tr("FILE"), tr("also write the results as one page"))
    summary = tr("the language of the page and of our chat (default: that of most of the personas)")
    command.add("--locale", tr("L"), summary)
    command.add_within()
