"""How a command joins the command line."""

import argparse
import os
from collections.abc import Callable

from ..._core.bundled import locales
from ..._core.errors import quoted
from ..._core.translation import tr
from .output import Reporter

Run = Callable[[argparse.Namespace, Reporter], int]
AddArgument = Callable[..., argparse.Action]


def locale_help() -> str:
    choices = ", ".join(locales())
    return tr("the wording: {choices} (default: follow the persona's `language`)", choices=choices)


def _folder(text: str) -> str:
    if not os.path.isdir(text):
        raise argparse.ArgumentTypeError(tr("{name} is not a folder", name=quoted(text)))
    return text


def add_within(add: AddArgument) -> None:
    """For every command that loads a persona."""
    summary = tr("the folder that a persona and all that it extends must be in")
    add("--within", metavar=tr("DIR"), type=_folder, help=summary)


class Commands:
    def __init__(self, parser: argparse.ArgumentParser) -> None:
        self._parsers = parser.add_subparsers(
            title=tr("commands"), metavar=tr("COMMAND"), required=True
        )

    def add(
        self, name: str, run: Run, summary: str, more: str = "", usage: str | None = None
    ) -> AddArgument:
        description = f"{summary[0].upper()}{summary[1:]}. {more}"
        # No abbreviations: a later flag could make one ambiguous and break a script.
        parser = self._parsers.add_parser(
            name, help=summary, description=description, usage=usage, allow_abbrev=False
        )
        parser.set_defaults(run=run, usage_error=parser.error)
        return parser.add_argument
