"""`compare`: personas side by side."""

import shutil
import textwrap
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from .._bundled import joined_by
from .._check.likeness import Alike, Row, sounding_alike, table
from .._disk.documents import save_over
from .._errors import help_line, problem, visible
from .._model.languages import choose_locale
from .._model.persona import Personality
from .._render.overview import render_page
from .._render.prompt import build_personality_prompt
from .._translation import tr
from . import inputs
from .output import Reporter, note
from .pages import refuse_unless_a_page
from .parsers import Commands

_COLUMN = 22
_LINES_IN_A_CELL = 3


def _personas(arguments: list[str], reporter: Reporter) -> dict[str, Personality]:
    personas: dict[str, Personality] = {}
    targets = (
        one for argument in arguments for one in inputs.persona_files(argument) or [argument]
    )
    for target in dict.fromkeys(targets):
        for name, persona in inputs.open_target(target, reporter).personas.items():
            personas[visible(f"{name} ({target})" if name in personas else name)] = persona
    if len(personas) < 2:
        raise problem(
            "no-files", tr("comparing takes two personas or more"), tr("name another, or a folder")
        )
    return personas


def _lines(rows: list[Row]) -> Iterator[str]:
    """The table in as many parts as the terminal's width calls for."""
    margin = max(len(row.key) for row in rows) + 2
    across = max((shutil.get_terminal_size((100, 0)).columns - margin) // (_COLUMN + 2), 1)
    for start in range(0, len(rows[0].cells), across):
        for row in rows:
            texts = (visible(" · ".join(cell)) or "-" for cell in row.cells[start : start + across])
            cells = [
                textwrap.wrap(text, _COLUMN, max_lines=_LINES_IN_A_CELL, placeholder="…")
                for text in texts
            ]
            for key, *parts in zip_longest([row.key], *cells, fillvalue=""):
                yield (
                    key.ljust(margin) + "  ".join(part.ljust(_COLUMN) for part in parts)
                ).rstrip()
        yield ""


def _verdict(group: Alike) -> str:
    names, trait = joined_by(group.names, tr("and")), group.differs_in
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


def _page(personas: dict[str, Personality], alike: list[Alike], locale: str | None) -> str:
    locales = Counter(choose_locale(persona, locale) for persona in personas.values())
    commonest = locales.most_common(1)[0][0]
    prompts = {name: build_personality_prompt(persona) for name, persona in personas.items()}
    rows = table(personas, commonest)
    return render_page("compare", commonest, rows=rows, alike=alike, prompts=prompts)


def run(args: Namespace, reporter: Reporter) -> int:
    if args.html:
        refuse_unless_a_page(args.html)
    personas = _personas(args.targets, reporter)
    alike = list(sounding_alike(personas))
    if differing := [row for row in table(personas) if row.differs]:
        print(*_lines([Row("", [(name,) for name in personas]), *differing]), sep="\n")
    print(*map(_verdict, alike) if alike else [tr("Each has a voice of its own.")], sep="\n")
    if args.html:
        save_over(args.html, None, _page(personas, alike, args.locale))
        note(tr("wrote {file}", file=args.html))
    return 0


def register(commands: Commands) -> None:
    add = commands.add("compare", run, tr("show where personas differ, and which sound alike"))
    add(
        "targets",
        metavar=tr("TARGET"),
        nargs="+",
        help=tr("a persona, an agent, or a folder of either"),
    )
    add(
        "--html", metavar=tr("FILE"), help=tr("also write one page with the traits and the prompts")
    )
    add(
        "--locale",
        metavar=tr("L"),
        help=tr("the page's language (default: that of most of the personas)"),
    )
