"""`set`, and `schema` for those who edit by hand."""

import json
import sys
from argparse import Namespace

from .._disk.documents import save_document
from .._disk.folders import config_path
from .._disk.opener import parse_file
from .._errors import ConfigError, Diagnostic, in_file_order
from .._read.schema import json_schema
from .._yaml.editing.document import Document
from . import inputs
from .output import Reporter
from .parsers import Commands
from .setting import set_field

_ATTEMPTS = 20


def _edit_and_save(file: str, key: str, value: str) -> tuple[Document, list[Diagnostic]]:
    """If another edit is saved first, this one is made again on top of it."""
    for attempts_left in reversed(range(_ATTEMPTS)):
        edited, warnings = set_field(parse_file(file), key, value)
        try:
            save_document(edited, file)
            break
        except ConfigError as error:
            if error.diagnostics[0].rule != "file-changed" or not attempts_left:
                raise
    return edited, warnings


def set_value(args: Namespace, reporter: Reporter) -> int:
    if args.file == "-":
        edited, warnings = set_field(inputs.parse_argument("-", reporter), args.key, args.value)
        sys.stdout.write(edited.text)
    else:
        edited, warnings = _edit_and_save(str(config_path(args.file)), args.key, args.value)
    reporter.texts[inputs.STDIN] = edited.text
    reporter.text(in_file_order(warnings), sys.stderr)
    return 0


def schema(args: Namespace, reporter: Reporter) -> int:
    print(json.dumps(json_schema(), indent=2))
    return 0


def register(commands: Commands) -> None:
    more = "Comments and layout stay. An edit that would bring in an error is not saved."
    add = commands.add("set", set_value, "change one value in a file", more)
    add("file", metavar="FILE", help="a YAML file or an agent's folder; `-` edits stdin to stdout")
    add("key", metavar="KEY", help="such as tone, humor, expertise.0 or agent.name")
    add("value", metavar="VALUE", help="text, a choice, yes or no, or a list: '[linux, bash]'")

    commands.add("schema", schema, "print the JSON Schema for editors")
