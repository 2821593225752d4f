"""Where an HTML page may be written."""

import os
import re

from .._disk.files import file_error
from .._errors import problem
from .._translation import tr

_START_OF_A_PAGE = re.compile(rb"(?i)(?:\xef\xbb\xbf)?\s*+(?:<!doctype html|<html|\Z)")


def refuse_unless_a_page(path: str) -> None:
    """`--html *.yaml` makes the first persona the page's name, so only a page is replaced."""
    if not os.path.isfile(path):
        return
    try:
        with open(path, "rb") as stream:
            start = stream.read(1 << 16)
    except OSError as error:
        raise file_error(tr("cannot read the file"), path, error) from None
    if not _START_OF_A_PAGE.match(start):
        message = tr("this file is not an HTML page, so it was not overwritten")
        raise problem("already-exists", message, tr("write a new name after --html"), file=path)
