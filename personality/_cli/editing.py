"""`set`, and `schema` for those who edit by hand."""

import json
import sys
from argparse import Namespace

from .._disk.documents import save_document
from .._disk.folders import config_path
from .._errors import in_file_order
from .._read.schema import json_schema
from . import inputs
from .output import Reporter
from .parsers import Commands
from .setting import set_field


def set_value(args: Namespace, reporter: Reporter) -> int:
    file = args.file if args.file == "-" else str(config_path(args.file))
    edited, warnings = set_field(inputs.parse_argument(file, reporter), args.key, args.value)
    if file == "-":
        sys.stdout.write(edited.text)
    else:
        save_document(edited, file)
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
    add("key", metavar="KEY", help="such as tone, communication.humor, expertise.0 or agent.name")
    add("value", metavar="VALUE", help="text, a choice, yes or no, or a list: '[linux, bash]'")

    commands.add("schema", schema, "print the JSON Schema for editors")
