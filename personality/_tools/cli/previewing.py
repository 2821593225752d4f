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
from .output import Reporter, note, refuse_unless_our_page, remark, save_page, write
from .parsers import Parser


def _variable(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(tr("write a name, `=` and a value, such as company=Acme"))
    return name, value


def _print_sizes(sections: dict[str, str]) -> None:
    rows = [(name, len(text.split()), len(text)) for name, text in sections.items() if text]
    width = max(len(tr("words")), 7)
    note("")
    for name, words, characters in [(tr("section"), tr("words"), tr("characters")), *rows]:
        note(f"{name:<18}{words:>{width}}{characters:>12}")


def preview(args: Namespace, reporter: Reporter) -> int:
    refuse_unless_our_page(args.html)
    source, base = inputs.one_bot(args.persona, args.within), ""
    if source not in example_names() and os.path.isdir(source):
        found = read_base_prompt(Path(source), Opener(args.within))
        source, base = str(config_path(source)), found.text if found else ""
    reading = read_persona(inputs.parse_persona(source, reporter, args.within))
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
        code = variety.code
        remark(tr("`language` was not recognised, so English was used; write `{code}`", code=code))
    if args.all or args.html:
        overview = overview_of(persona, prompt, args.locale, fragments)
        if args.all:
            write(sys.stdout, as_text(overview))
        if args.html:
            save_page(args.html, render_page("preview", overview.locale, overview=overview))
    else:
        write(sys.stdout, prompt)
    if args.stats:
        sections = build_sections(persona, args.locale, fragments)
        _print_sizes({BASE_PROMPT: fill(base, persona.variables), **sections, tr("total"): prompt})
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
    found = []
    for target in dict.fromkeys(arguments):
        for name, persona in inputs.open_target(target, reporter, within).personas.items():
            found.append((name, target, persona))
    uses = Counter(name for name, _, _ in found)
    for name, target, persona in found:
        # Two clients' `bot.yaml` go by their folders.
        folder = Path(os.path.abspath(target)).parent.name if os.path.isfile(target) else target
        name = (
            name if uses[name] == 1 else folder if os.path.isfile(target) else f"{name} ({target})"
        )
        personas[visible(f"{name} ({target})" if name in personas else name)] = persona
    if len(personas) < 2:
        message = tr("comparing takes two personas or more")
        raise problem("no-files", message, tr("name another, or a folder"))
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
                line = key.ljust(margin) + "  ".join(part.ljust(_COLUMN) for part in parts)
                yield line.rstrip()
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
    refuse_unless_our_page(args.html)
    personas = _personas(args.targets, reporter, args.within)
    alike = list(sounding_alike(personas))
    if differing := [row for row in table(personas) if row.differs]:
        print(*_table_lines([Row("", [(name,) for name in personas]), *differing]), sep="\n")
    print(*map(_verdict, alike) if alike else [tr("Each has a voice of its own.")], sep="\n")
    if args.html:
        save_page(args.html, _comparison_page(personas, alike, args.locale))
    return 0


def register(parser: Parser) -> None:
    more = tr("For an agent's folder, it prints the whole system prompt.")
    command = parser.add_command("preview", preview, tr("print a persona's prompt"), more)
    command.add("persona", tr("FILE|NAME"), tr("a YAML file, an agent's folder or a bundled name"))
    command.add_flag("--all", tr("add the reminder, fixed messages and what is checked"))
    command.add("--html", tr("FILE"), tr("write all of that as one page, to hand to a client"))
    command.add_locale()
    command.add("--var", tr("NAME=VALUE"), tr("set a variable"), type=_variable, action="append")
    command.add_flag("--stats", tr("also give the size of each section, on stderr"))
    command.add("--fragments", tr("DIR"), tr("a folder of your own wording, such as role.j2"))
    command.add_within()

    parser.add_command("list", list_examples, tr("list the bundled personas"))

    summary = tr("show where personas differ, and which sound alike")
    command = parser.add_command("compare", compare, summary)
    summary = tr("a persona, an agent, or a folder of either")
    command.add("targets", tr("TARGET"), summary, nargs="+")
    command.add("--html", tr("FILE"), tr("also write one page with the traits and the prompts"))
    summary = tr("the page's language (default: that of most of the personas)")
    command.add("--locale", tr("L"), summary)
    command.add_within()
