"""Arguments, exit codes and standard streams."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NamedTuple

from ... import __version__
from ..._core.disk.files import cause_of
from ..._core.errors import ConfigError, quoted
from ..._core.translation import ENGLISH, LANGUAGES, VARIABLE, known_language, tr, using_language
from . import auditing, checking, converting, editing, previewing, starting, trying
from .output import Reporter
from .parsers import Commands

_FLAG = "--lang"


class LanguageChoice(NamedTuple):
    flag: str | None
    variable: str

    @property
    def typed(self) -> str:
        return self.variable if self.flag is None else self.flag

    @property
    def language(self) -> str:
        """If the choice is unknown, this is the language in which to say so."""
        return known_language(self.typed) or known_language(self.variable) or ENGLISH

    def usage_error(self) -> str | None:
        if known_language(self.typed):
            return None
        source, choices = VARIABLE if self.flag is None else _FLAG, ", ".join(LANGUAGES)
        if not self.typed:
            return tr(
                "{source} needs a language. Choices: {choices}", source=source, choices=choices
            )
        return tr(
            "{source}: there are no messages in {language}. Choices: {choices}",
            source=source,
            language=quoted(self.typed),
            choices=choices,
        )


def take_language(argv: Sequence[str]) -> tuple[LanguageChoice, list[str]]:
    """The choice and the other arguments. The flag may stand anywhere before a `--`."""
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
    return LanguageChoice(flag, os.environ.get(VARIABLE) or ENGLISH), others


def translate_argparse() -> None:
    """argparse passes its own words, such as "usage: ", through its `_`, and has no other hook."""
    vars(argparse)["_"] = tr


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


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="personality",
        description=tr("Turn a persona written in YAML into a stable system prompt."),
        epilog=_epilog(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    version, summary = f"%(prog)s {__version__}", tr("show program's version number and exit")
    parser.add_argument("--version", action="version", version=version, help=summary)
    commands = Commands(parser)
    modules = (starting, previewing, checking, trying, editing, auditing, converting)
    for module in modules:
        module.register(commands)
    return parser


def _run(argv: Sequence[str], choice: LanguageChoice) -> int:
    if choice.language != ENGLISH:
        translate_argparse()
    parser = build_parser()
    if mistake := choice.usage_error():
        parser.error(mistake)
    args, reporter = parser.parse_args(argv), Reporter()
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
    choice, arguments = take_language(sys.argv[1:] if argv is None else argv)
    with using_language(choice.language):
        return _exit_status(arguments, choice)


def _exit_status(argv: Sequence[str], choice: LanguageChoice) -> int:
    try:
        try:
            return _run(argv, choice)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Python flushes again on exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            print(f"personality: {cause_of(error)}", file=sys.stderr)
        return 1
