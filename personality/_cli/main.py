"""Arguments, exit codes and standard streams."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence

from .. import __version__
from .._errors import ConfigError
from . import commands
from .output import Reporter

_EXAMPLES = """\
examples:
  personality list
  personality preview devops
  personality check --strict my-bot.yaml
  personality set my-bot.yaml communication.humor subtle
  personality new ops --from devops

A file named `-` is standard input.
Exit status: 0 for success, 1 for a problem in the input, 2 for wrong usage."""


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="personality",
        description="Turn a persona written in YAML into a stable system prompt.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(
        name: str, run: Callable[[argparse.Namespace, Reporter], int], summary: str, more: str = ""
    ) -> Callable[..., object]:
        description = f"{summary[0].upper()}{summary[1:]}. {more}"
        # No abbreviations: a later flag could make one ambiguous and break a script.
        sub = subparsers.add_parser(name, help=summary, description=description, allow_abbrev=False)
        sub.set_defaults(run=run)
        return sub.add_argument

    locale_help = "the wording to use, es or en (default: follow the persona's `language`)"

    more = "For an agent's folder, it prints the whole system prompt."
    add = command("preview", commands.preview, "print a persona's prompt", more)
    add("persona", metavar="FILE|NAME", help="a YAML file, an agent's folder or a bundled name")
    add("--locale", metavar="L", help=locale_help)
    add("--stats", action="store_true", help="also give the size of each section, on stderr")
    add("--fragments", metavar="DIR", help="a folder of your own wording, such as role.j2")

    command("list", commands.list_examples, "list the bundled personas")

    add = command("check", commands.check, "find mistakes in personas and agent configs")
    add("paths", metavar="PATH", nargs="+", help="a file, or a folder to search for YAML files")
    add("--strict", action="store_true", help="fail on warnings too")
    add("--format", choices=("text", "json", "github"), default="text", help="default: text")

    more = "Comments and layout stay. An edit that would bring in an error is not saved."
    add = command("set", commands.set_value, "change one value in a file", more)
    add("file", metavar="FILE", help="a YAML file or an agent's folder; `-` edits stdin to stdout")
    add("key", metavar="KEY", help="such as tone, communication.humor, expertise.0 or agent.name")
    add("value", metavar="VALUE", help="text, a choice, yes or no, or a list: '[linux, bash]'")

    command("schema", commands.schema, "print the JSON Schema for editors")

    add = command("new", commands.new, "create an agent from the template")
    add("id", metavar="ID", help="the agent's id, and its folder's name")
    add("--from", dest="persona", metavar="PERSONA", help="a bundled name or a persona file")
    add("--name", metavar="N", help="the name that people see (default: the id)")
    add("--root", metavar="DIR", default=commands.AGENTS_FOLDER, help="where (default: agents)")

    add = command("info", commands.info, "print an agent's answer to !info")
    add("agent", metavar="AGENT", help="its folder, its config.yaml, or its id under agents/")
    add("--locale", metavar="L", help=locale_help)

    more = "It prints YAML, and names on stderr what was left out."
    add = command("import", commands.import_file, "convert a persona from another tool", more)
    add("file", metavar="FILE", help="a Character Card, an ElizaOS character or CrewAI agents")
    add("--key", metavar="K", help="which agent of a CrewAI file")
    add("--language", metavar="CODE", help="set the persona's language, such as en")
    return parser


def _run(argv: Sequence[str] | None) -> int:
    args, reporter = build_parser().parse_args(argv), Reporter()
    try:
        status: int = args.run(args, reporter)
    except ConfigError as error:
        reporter.text(error.diagnostics, sys.stderr)
        return 1
    return status


def main(argv: Sequence[str] | None = None) -> int:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # Closed by the shell.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        try:
            return _run(argv)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Python flushes again on exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            print(f"personality: {error.strerror or error}", file=sys.stderr)
        return 1
