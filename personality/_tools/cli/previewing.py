"""`preview` and `list`: what a persona says."""

import os
import sys
from argparse import ArgumentTypeError, Namespace
from pathlib import Path

from ..._core.bundled import example_names, example_summary
from ..._core.disk.personas import Opener
from ..._core.model.languages import is_language_unknown
from ..._core.model.variables import fill
from ..._core.read.persona import read_persona
from ..._core.read.sources import extend_personality, load_example
from ..._core.render.prompt import build_sections, build_system_prompt
from ..._core.translation import tr
from ..check.persona import unread_variety
from ..fleet.agents import read_base_prompt
from ..fleet.folders import BASE_PROMPT, config_path
from ..overview import Overview, as_text
from . import inputs
from .output import Reporter, note, remark, save_page, write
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
    source, base = inputs.one_bot(args.persona, args.within), ""
    if source not in example_names() and os.path.isdir(source):
        found = read_base_prompt(Path(source), Opener(args.within))
        source, base = str(config_path(source)), found.text if found else ""
    reading = read_persona(inputs.parse_persona(source, reporter, args.within))
    persona = inputs.loaded(reading, reporter)
    if args.var:
        persona = extend_personality(persona, {"variables": dict(args.var)})
    fragments = inputs.read_fragments(args.fragments) if args.fragments else None
    prompt = build_system_prompt(base, persona, locale=args.locale, fragments=fragments)
    if not prompt and not args.all and not args.html:
        remark(tr("this persona states nothing for the model, so its prompt is empty"))
        return 0
    if is_language_unknown(persona) and not args.locale:
        remark(tr("`language` is not set, so the Spanish default was used"))
    elif not args.locale and (variety := unread_variety(persona.language or "")):
        code = variety.code
        remark(tr("`language` was not recognised, so English was used; write `{code}`", code=code))
    if args.all or args.html:
        overview = Overview(persona, prompt, args.locale, fragments)
        if args.all:
            write(sys.stdout, as_text(overview))
        if args.html:
            save_page(args.html, "preview", overview.locale, overview=overview)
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
