"""`preview`, `list` and `compare`: what personas say, alone or side by side."""

import os
import shutil
import sys
import textwrap
from argparse import ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from ..._core.bundled import example_names, example_summary, joined_by
from ..._core.disk.documents import save_over
from ..._core.disk.folders import BASE_PROMPT, config_path
from ..._core.disk.personas import Opener
from ..._core.errors import help_line, in_file_order, problem, raise_errors, visible
from ..._core.model.languages import choose_locale, is_language_unknown
from ..._core.model.persona import Personality
from ..._core.model.variables import fill
from ..._core.read.persona import read_persona
from ..._core.read.sources import extend_personality, load_example
from ..._core.render.prompt import build_personality_prompt, build_sections, build_system_prompt
from ..._core.translation import tr
from ..check.likeness import Alike, Row, sounding_alike, table
from ..check.persona import unread_variety
from ..fleet.agents import read_base_prompt
from ..overview import as_text, overview_of, render_page
from . import inputs
from .output import Reporter, note, refuse_unless_our_page, remark, write
from .parsers import Commands, add_within, locale_help


def _variable(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(tr("write a name, `=` and a value, such as company=Acme"))
    return name, value


def preview(args: Namespace, reporter: Reporter) -> int:
    if args.html:
        refuse_unless_our_page(args.html)
    source, base = args.persona, ""
    if source not in example_names() and os.path.isdir(source):
        found = read_base_prompt(Path(source), Opener(args.within))
        source, base = str(config_path(source)), found.text if found else ""
    reading = read_persona(inputs.parse_persona_argument(source, reporter, args.within))
    raise_errors(reading.findings)
    persona = reading.persona
    if args.var:
        persona = extend_personality(persona, {"variables": dict(args.var)})
    fragments = inputs.read_fragments(args.fragments) if args.fragments else None
    prompt = build_system_prompt(base, persona, locale=args.locale, fragments=fragments)
    reporter.text(in_file_order(reading.findings), sys.stderr)
    if not prompt and not args.all and not args.html:
        remark(tr("this persona states nothing for the model, so its prompt is empty"))
        return 0
    if is_language_unknown(persona) and not args.locale:
        remark(tr("`language` is not set, so the Spanish default was used"))
    elif not args.locale and (variety := unread_variety(persona.language or "")):
        remark(
            tr(
                "`language` was not recognised, so English was used; write `{code}`",
                code=variety.code,
            )
        )
    if args.all or args.html:
        overview = overview_of(persona, prompt, args.locale, fragments)
        if args.all:
            write(sys.stdout, as_text(overview))
        if args.html:
            save_over(args.html, None, render_page("preview", overview.locale, overview=overview))
            note(tr("wrote {file}", file=args.html))
    else:
        write(sys.stdout, prompt)
    if args.stats:
        sections = {BASE_PROMPT: fill(base, persona.variables)} | build_sections(
            persona, args.locale, fragments
        )
        note("")
        headings = tr("section"), tr("words"), tr("characters")
        width = max(len(headings[1]), 7)
        note(f"{headings[0]:<18}{headings[1]:>{width}}{headings[2]:>12}")
        for name, text in (sections | {tr("total"): prompt}).items():
            if text:
                note(f"{name:<18}{len(text.split()):>{width}}{len(text):>12}")
    return 0


def list_examples(args: Namespace, reporter: Reporter) -> int:
    width = max(map(len, example_names()))
    for name in example_names():
        print(f"{name:<{width}}  {load_example(name).language}  {tr(example_summary(name))}")
    return 0


_COLUMN = 22
_LINES_IN_A_CELL = 3


def _personas(
    arguments: list[str], reporter: Reporter, within: str | None
) -> dict[str, Personality]:
    personas: dict[str, Personality] = {}
    targets = (
        one
        for argument in arguments
        for one in inputs.persona_files(argument, within) or [argument]
    )
    for target in dict.fromkeys(targets):
        for name, persona in inputs.open_target(target, reporter, within).personas.items():
            personas[visible(f"{name} ({target})" if name in personas else name)] = persona
    if len(personas) < 2:
        raise problem(
            "no-files", tr("comparing takes two personas or more"), tr("name another, or a folder")
        )
    return personas


def _table_lines(rows: list[Row]) -> Iterator[str]:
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


def _comparison_page(
    personas: dict[str, Personality], alike: list[Alike], locale: str | None
) -> str:
    locales = Counter(choose_locale(persona, locale) for persona in personas.values())
    commonest = locales.most_common(1)[0][0]
    prompts = {name: build_personality_prompt(persona) for name, persona in personas.items()}
    rows = table(personas, commonest)
    return render_page("compare", commonest, rows=rows, alike=alike, prompts=prompts)


def compare(args: Namespace, reporter: Reporter) -> int:
    if args.html:
        refuse_unless_our_page(args.html)
    personas = _personas(args.targets, reporter, args.within)
    alike = list(sounding_alike(personas))
    if differing := [row for row in table(personas) if row.differs]:
        print(*_table_lines([Row("", [(name,) for name in personas]), *differing]), sep="\n")
    print(*map(_verdict, alike) if alike else [tr("Each has a voice of its own.")], sep="\n")
    if args.html:
        save_over(args.html, None, _comparison_page(personas, alike, args.locale))
        note(tr("wrote {file}", file=args.html))
    return 0


def register(commands: Commands) -> None:
    more = tr("For an agent's folder, it prints the whole system prompt.")
    add = commands.add("preview", preview, tr("print a persona's prompt"), more)
    add(
        "persona",
        metavar=tr("FILE|NAME"),
        help=tr("a YAML file, an agent's folder or a bundled name"),
    )
    add(
        "--all",
        action="store_true",
        help=tr("add the reminder, fixed messages and what is checked"),
    )
    add("--html", metavar=tr("FILE"), help=tr("write all of that as one page, to hand to a client"))
    add("--locale", metavar=tr("L"), help=locale_help())
    add(
        "--var",
        metavar=tr("NAME=VALUE"),
        type=_variable,
        action="append",
        help=tr("set a variable"),
    )
    add("--stats", action="store_true", help=tr("also give the size of each section, on stderr"))
    add("--fragments", metavar=tr("DIR"), help=tr("a folder of your own wording, such as role.j2"))
    add_within(add)

    commands.add("list", list_examples, tr("list the bundled personas"))

    add = commands.add("compare", compare, tr("show where personas differ, and which sound alike"))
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
    add_within(add)
