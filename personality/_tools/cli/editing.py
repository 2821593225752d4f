"""`set`, and `schema` for those who edit by hand."""

import json
import sys
from argparse import Namespace

from ..._core.disk.documents import save_document
from ..._core.disk.personas import parse_file
from ..._core.errors import ConfigError, in_file_order
from ..._core.translation import tr
from ..._core.yaml.parser import Parsed
from ..editing.changes import FieldChange, set_field
from ..fleet.folders import config_path
from ..schema import json_schema
from . import inputs
from .output import Reporter, note
from .parsers import Parser

_ATTEMPTS = 20


def _edit(parsed: Parsed, args: Namespace) -> FieldChange:
    return set_field(parsed, args.key, args.value, args.append, args.replace)


def _edit_and_save(file: str, args: Namespace) -> FieldChange:
    """If another edit is saved first, this one is made again on top of it."""
    for attempts_left in reversed(range(_ATTEMPTS)):
        edit = _edit(parse_file(file, within=args.within), args)
        try:
            save_document(edit.document, file)
            break
        except ConfigError as error:
            if error.diagnostics[0].rule != "file-changed" or not attempts_left:
                raise
    return edit


def set_value(args: Namespace, reporter: Reporter) -> int:
    if args.append and args.replace:
        args.usage_error(tr("give either --append or --replace"))
    if args.file == "-":
        edit = _edit(inputs.parse_stdin(reporter), args)
        reporter.stdin = edit.document.text
        sys.stdout.write(edit.document.text)
    else:
        edit = _edit_and_save(str(config_path(inputs.clients_file(args.file, args.within))), args)
    for line in edit.notes:
        note(line)
    reporter.text(in_file_order(edit.warnings))
    return 0


def schema(args: Namespace, reporter: Reporter) -> int:
    print(json.dumps(json_schema(), indent=2))
    return 0


def register(parser: Parser) -> None:
    more = tr("Comments and layout stay. An edit that would bring in an error is not saved.")
    command = parser.add_command("set", set_value, tr("change one value in a file"), more)
    summary = tr("a YAML file or an agent's folder; `-` edits stdin to stdout")
    command.add("file", tr("FILE"), summary)
    command.add("key", tr("KEY"), tr("such as tone, humor, expertise.0 or agent.name"))
    command.add("value", tr("VALUE"), tr("text, a choice, yes or no, or a list: '[linux, bash]'"))
    command.add_flag("--append", tr("add to a list, and keep the items that it has"))
    command.add_flag("--replace", tr("let a list or a section lose what it has"))
    command.add_within()

    parser.add_command("schema", schema, tr("print the JSON Schema for editors"))
