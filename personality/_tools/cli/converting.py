"""`import` and `export`: personas from and to other tools' files."""

import shlex
import sys
from argparse import Namespace

from ..._core.disk.files import create_file
from ..._core.model.languages import is_language_unknown, own_language
from ..._core.read.sources import dump_bare, dump_personality
from ..._core.translation import tr
from ..formats.exporting import WRITERS, export
from ..formats.importing import import_bytes
from ..formats.input_file import MAX_IMPORT_BYTES
from ..formats.outgoing import Outgoing
from . import inputs, models
from .output import Reporter, note, remark, write
from .parsers import Parser, refuse_without


def import_file(args: Namespace, reporter: Reporter) -> int:
    refuse_without(args, "--model", "--base-url", "--bot")
    if args.model:
        from .drafting import draft  # Reading figures is slow to import.

        imported = draft(args)
    else:
        content, name = inputs.read_input(args.file, MAX_IMPORT_BYTES)
        imported = import_bytes(content, name, args.key, args.language)
    if args.output == "-":
        write(sys.stdout, dump_personality(imported.personality).removesuffix("\n"))
    else:
        # Like a starter, so that an author can add a key without indenting it.
        create_file(args.output, dump_bare(imported.personality))
    note(tr("format: {title}", title=tr(imported.format)))
    if imported.lost:
        note(tr("lost content, in whole or in part: {names}", names=", ".join(imported.lost)))
    if others := imported.dropped[len(imported.lost) :]:
        note(tr("metadata, settings and numbers left out: {names}", names=", ".join(others)))
    for text in imported.notes:
        remark(text)
    if not imported.personality.language:
        code = own_language(imported.personality) or "en"
        remark(tr("no language is set; to set one, add `--language {code}`", code=code))
    if args.model:
        remark(tr("this is a model's draft, so read it beside your file"))
    if args.output != "-":
        command = f"personality check {shlex.quote(args.output)}"
        note(tr("wrote {file}; next, run: {command}", file=args.output, command=command))
    return 0


def export_file(args: Namespace, reporter: Reporter) -> int:
    source = inputs.one_bot(args.persona, args.within)
    outgoing = Outgoing(*inputs.open_bot(source, reporter, args.within), args.model)
    exported = export(outgoing, args.to)
    write(sys.stdout, exported.text.removesuffix("\n"))
    for text in exported.notes:
        remark(text)
    if inputs.names_an_agent(source):
        remark(tr("the agent's model, tools, schedules and other settings stay behind"))
    if is_language_unknown(outgoing.persona):
        remark(tr("`language` is not set, so the Spanish default was used"))
    return 0


def register(parser: Parser) -> None:
    more = tr("It prints YAML, and names on stderr what was left out.")
    summary = tr("make a persona of a prompt, a brand guide or another tool's file")
    command = parser.add_command("import", import_file, summary, more)
    command.add("file", tr("FILE"), tr("another tool's file, your own YAML or JSON, or a prompt"))
    command.add("--key", tr("K"), tr("which one, in a file of several"))
    command.add("--language", tr("CODE"), tr("set the persona's language, such as en"))
    models.add_options(
        command, tr("have this model turn a prompt, a guide or messages into fields")
    )
    command.add("--bot", tr("NAME"), tr("who wrote the messages that the bot is to sound like"))
    # Windows PowerShell's `>` saves UTF-16, and garbles the accents on the way.
    summary = tr("save it in this new file, and print only the notes")
    command.add("--output", tr("FILE"), summary, default="-")

    more = tr("It prints the file, and names on stderr what cannot travel.")
    summary = tr("convert a persona for another tool")
    command = parser.add_command("export", export_file, summary, more)
    command.add("persona", tr("FILE|NAME"), tr("a YAML file, an agent's folder or a bundled name"))
    command.add("--to", None, tr("the format"), required=True, choices=WRITERS)
    command.add("--model", tr("M"), tr("the model; a Modelfile needs one, and CrewAI takes one"))
    command.add_within()
