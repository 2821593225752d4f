"""`import`: personas from other tools' files."""

import sys
from argparse import Namespace

import attrs

from .._formats.recognise import MAX_IMPORT_BYTES, import_bytes, import_personality
from .._read.sources import dump_personality
from . import inputs
from .output import Reporter, note, write
from .parsers import Commands


def import_file(args: Namespace, reporter: Reporter) -> int:
    if args.file == "-":
        imported = import_bytes(inputs.read_stdin(MAX_IMPORT_BYTES), inputs.STDIN, args.key)
    else:
        imported = import_personality(args.file, key=args.key)
    persona = attrs.evolve(imported.personality, language=args.language)
    write(sys.stdout, dump_personality(persona).removesuffix("\n"))
    if imported.dropped:
        note(f"left out, in whole or in part: {', '.join(imported.dropped)}")
    if not persona.language:
        note("note: no language is set, so the prompt's frame is Spanish; try `--language en`")
    return 0


def register(commands: Commands) -> None:
    more = "It prints YAML, and names on stderr what was left out."
    add = commands.add("import", import_file, "convert a persona from another tool", more)
    add("file", metavar="FILE", help="a Character Card, an ElizaOS character or CrewAI agents")
    add("--key", metavar="K", help="which agent of a CrewAI file")
    add("--language", metavar="CODE", help="set the persona's language, such as en")
