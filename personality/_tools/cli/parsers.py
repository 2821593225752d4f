"""How a command joins the command line, and argparse's own words in the reader's language."""

import argparse
import os
import re
from collections.abc import Callable
from functools import cached_property
from typing import Any, NoReturn

from ..._core.bundled import locales
from ..._core.errors import quoted
from ..._core.translation import tr
from .output import Reporter

USAGE = "usage: "
# argparse has no hook for these but `error`, which gets them filled in. Any other stays in English.
ARGPARSE_ERRORS = (
    "argument {name}: {cause}",
    "the following arguments are required: {names}",
    "unrecognized arguments: {names}",
    "invalid choice: {value} (choose from {choices})",
    "expected one argument",
    "expected at least one argument",
    "ignored explicit argument {value}",
    "ambiguous option: {option} could match {matches}",
)


def _translated_error(message: str) -> str:
    for english in ARGPARSE_ERRORS:
        pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>.*?)", re.escape(english))
        if found := re.fullmatch(pattern, message, re.S):
            values = found.groupdict()
            if "cause" in values:
                values["cause"] = _translated_error(values["cause"])
            return tr(english).format(**values)
    return message


def _translated_usage(text: str) -> str:
    """The usage is the first paragraph, and its lines align after its first word."""
    usage, gap, rest = text.replace(USAGE, tr(USAGE), 1).partition("\n\n")
    return usage.replace("\n" + " " * len(USAGE), "\n" + " " * len(tr(USAGE))) + gap + rest


def refuse_without(args: argparse.Namespace, needed: str, *options: str) -> None:
    """These options mean something only beside the one that is `needed`."""
    given = {"--" + key.replace("_", "-") for key, value in vars(args).items() if value is not None}
    for option in options:
        if option in given and needed not in given:
            args.usage_error(tr("{option} goes with {needed}", option=option, needed=needed))


def refuse_two_stdins(args: argparse.Namespace, *files: str | None) -> None:
    if files.count("-") > 1:
        args.usage_error(tr("only one argument can be standard input"))


def _folder(text: str) -> str:
    if not os.path.isdir(text):
        raise argparse.ArgumentTypeError(tr("{name} is not a folder", name=quoted(text)))
    return text


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(add_help=False, **settings)
        self.arguments = self.add_argument_group(tr("positional arguments"))
        self.options = self.add_argument_group(tr("options"))
        summary = tr("show this help message and exit")
        self.options.add_argument("-h", "--help", action="help", help=summary)

    def format_usage(self) -> str:
        return _translated_usage(super().format_usage())

    def format_help(self) -> str:
        return _translated_usage(super().format_help())

    def error(self, message: str) -> NoReturn:
        super().error(_translated_error(message))

    @cached_property
    def _commands(self) -> Any:
        return self.add_subparsers(title=tr("commands"), metavar=tr("COMMAND"), required=True)

    def add_command(
        self,
        name: str,
        run: Callable[[argparse.Namespace, Reporter], int],
        summary: str,
        more: str = "",
    ) -> "Parser":
        description = f"{summary[0].upper()}{summary[1:]}. {more}"
        # No abbreviations: a later flag could make one ambiguous and break a script.
        command: Parser = self._commands.add_parser(
            name, help=summary, description=description, allow_abbrev=False
        )
        command.set_defaults(run=run, usage_error=command.error)
        return command

    def add(self, name: str, metavar: str | None, summary: str, **more: Any) -> argparse.Action:
        group = self.options if name.startswith("-") else self.arguments
        return group.add_argument(name, metavar=metavar, help=summary, **more)

    def add_flag(self, name: str, summary: str) -> None:
        self.options.add_argument(name, action="store_true", help=summary)

    def add_format(self, *others: str) -> None:
        self.add("--format", None, tr("default: text"), choices=("text", *others), default="text")

    def add_html(self) -> None:
        self.add("--html", tr("FILE"), tr("also write the results as one page"))

    def add_locale(self) -> None:
        summary = tr(
            "the wording: {choices} (default: follow the persona's `language`)",
            choices=", ".join(locales()),
        )
        self.add("--locale", tr("L"), summary)

    def add_within(self) -> None:
        """For every command that loads a persona."""
        summary = tr("the folder that a persona and all that it extends must be in")
        self.add("--within", tr("DIR"), summary, type=_folder)
