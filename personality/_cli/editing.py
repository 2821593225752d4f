"""`set`, and `schema` for those who edit by hand."""

import json
import sys
from argparse import Namespace

from .._disk.documents import save_document
from .._disk.folders import config_path
from .._disk.personas import parse_file
from .._errors import ConfigError, in_file_order
from .._read.schema import json_schema
from .._translation import tr
from . import inputs
from .output import Reporter, note
from .parsers import Commands
from .setting import Edit, set_field

_ATTEMPTS = 20


def _edit_and_save(file: str, args: Namespace) -> Edit:
    """If another edit is saved first, this one is made again on top of it."""
    for attempts_left in reversed(range(_ATTEMPTS)):
        edit = set_field(parse_file(file), args.key, args.value, args.append)
        try:
            save_document(edit.document, file)
            break
        except ConfigError as error:
            if error.diagnostics[0].rule != "file-changed" or not attempts_left:
                raise
    return edit


def set_value(args: Namespace, reporter: Reporter) -> int:
    if args.file == "-":
        edit = set_field(inputs.parse_argument("-", reporter), args.key, args.value, args.append)
        sys.stdout.write(edit.document.text)
    else:
        edit = _edit_and_save(str(config_path(args.file)), args)
    for line in edit.notes:
        note(line)
    reporter.texts[inputs.STDIN] = edit.document.text
    reporter.text(in_file_order(edit.warnings), sys.stderr)
    return 0


def schema(args: Namespace, reporter: Reporter) -> int:
    print(json.dumps(json_schema(), indent=2))
    return 0


def register(commands: Commands) -> None:
    more = tr("Comments and layout stay. An edit that would bring in an error is not saved.")
    add = commands.add("set", set_value, tr("change one value in a file"), more)
    add(
        "file",
        metavar=tr("FILE"),
        help=tr("a YAML file or an agent's folder; `-` edits stdin to stdout"),
    )
    add("key", metavar=tr("KEY"), help=tr("such as tone, humor, expertise.0 or agent.name"))
    add(
        "value",
        metavar=tr("VALUE"),
        help=tr("text, a choice, yes or no, or a list: '[linux, bash]'"),
    )
    add("--append", action="store_true", help=tr("add to a list, and keep the items that it has"))

    commands.add("schema", schema, tr("print the JSON Schema for editors"))
