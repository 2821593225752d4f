"""Arguments, exit codes and standard streams."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from ... import __version__
from ..._core.disk.files import cause_of
from ..._core.errors import ConfigError, quoted
from ..._core.translation import ENGLISH, LANGUAGES, VARIABLE, known_language, tr, using_language
from . import auditing, checking, comparing, converting, editing, previewing, starting, trying
from .models import INTERRUPTED
from .output import Reporter, refuse_unless_our_page
from .parsers import Parser

_FLAG = "--lang"


def _take_language(argv: Sequence[str]) -> tuple[str | None, list[str]]:
    """The flag's value, and the other arguments. It may stand anywhere before a `--`."""
    flag, others, remaining = None, list[str](), iter(argv)
    for argument in remaining:
        if argument == "--":
            others += [argument, *remaining]
        elif argument == _FLAG:
            flag = next(remaining, "")
        elif argument.startswith(f"{_FLAG}=") and " " not in argument:  # With a space, it is text.
            flag = argument.partition("=")[2]
        else:
            others.append(argument)
    return flag, others


def _unknown_language(source: str, typed: str) -> str:
    choices = ", ".join(LANGUAGES)
    if not typed:
        return tr("{source} needs a language. Choices: {choices}", source=source, choices=choices)
    return tr(
        "{source}: there are no messages in {language}. Choices: {choices}",
        source=source,
        language=quoted(typed),
        choices=choices,
    )


def _epilog() -> str:
    examples = [
        tr("personality init my-bot.yaml --language en"),
        tr("personality list"),
        tr("personality preview devops"),
        tr("personality check --strict my-bot.yaml"),
        tr("personality test my-bot.yaml cases.yaml"),
        tr("personality chat my-bot.yaml --model llama3.2 --base-url http://localhost:11434/v1"),
        tr("personality set my-bot.yaml humor subtle"),
        tr("personality new ops --extends devops house-rules.yaml"),
        tr("personality compare agents"),
        tr("personality audit my-bot.yaml --reply 'Sure, we will refund you!'"),
        tr("personality audit agents replies.jsonl"),
    ]
    lines = [
        tr("examples:"),
        *(f"  {example}" for example in examples),
        "",
        tr("A file named `-` is standard input."),
        tr("Exit status: 0 for success, 1 for a problem in the input, 2 for wrong usage."),
        tr("Mensajes en español: add `--lang es` to any command, or set PERSONALITY_LANG=es."),
    ]
    return "\n".join(lines)


def _parser() -> Parser:
    parser = Parser(
        prog="personality",
        description=tr("Turn a persona written in YAML into a stable system prompt."),
        epilog=_epilog(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    version, summary = f"%(prog)s {__version__}", tr("show program's version number and exit")
    parser.options.add_argument("--version", action="version", version=version, help=summary)
    for module in (
        starting,
        previewing,
        comparing,
        checking,
        trying,
        editing,
        auditing,
        converting,
    ):
        module.register(parser)
    return parser


def _run(argv: Sequence[str], source: str, language: str) -> int:
    """`source` is the flag or the variable that chose the language."""
    parser, reporter = _parser(), Reporter()
    try:
        if not known_language(language):
            parser.error(_unknown_language(source, language))
        args = parser.parse_args(argv)
        if page := getattr(args, "html", None):  # Before the command's work, which may be long.
            refuse_unless_our_page(page)
        return int(args.run(args, reporter))
    except ConfigError as error:
        reporter.text(error.diagnostics)
        return 1
    finally:
        sys.stdout.flush()


def main(argv: Sequence[str] | None = None) -> int:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # Closed by the shell.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    flag, arguments = _take_language(sys.argv[1:] if argv is None else argv)
    variable = os.environ.get(VARIABLE) or ENGLISH
    source, language = (VARIABLE, variable) if flag is None else (_FLAG, flag)
    with using_language(known_language(language) or known_language(variable) or ENGLISH):
        try:
            return _run(arguments, source, language)
        except KeyboardInterrupt:
            return INTERRUPTED
        except OSError as error:
            # Python flushes again on exit, which would fail again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if not isinstance(error, BrokenPipeError):
                print(f"personality: {cause_of(error)}", file=sys.stderr)
            return 1
