"""`preview` and `list`."""

import os
import sys
from argparse import ArgumentTypeError, Namespace
from pathlib import Path

from .._bundled import example_names, example_summary
from .._check.persona import unread_variety
from .._disk.agents import read_base_prompt
from .._disk.documents import save_over
from .._disk.folders import BASE_PROMPT, config_path
from .._disk.personas import Opener
from .._errors import in_file_order, raise_errors
from .._model.variables import fill
from .._read.persona import read_persona
from .._read.sources import extend_personality, load_example
from .._render.overview import as_text, overview_of, render_page
from .._render.prompt import build_sections, build_system_prompt
from .._translation import tr
from . import inputs
from .output import Reporter, note, remark, write
from .pages import refuse_unless_a_page
from .parsers import Commands, locale_help


def _variable(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(tr("write a name, `=` and a value, such as company=Acme"))
    return name, value


def preview(args: Namespace, reporter: Reporter) -> int:
    if args.html:
        refuse_unless_a_page(args.html)
    source, base = args.persona, ""
    if source not in example_names() and os.path.isdir(source):
        found = read_base_prompt(Path(source), Opener())
        source, base = str(config_path(source)), found.text if found else ""
    reading = read_persona(inputs.parse_persona_argument(source, reporter))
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
    if not persona.language and not args.locale:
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

    commands.add("list", list_examples, tr("list the bundled personas"))
