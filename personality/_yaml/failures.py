"""Why text could not be read as YAML, as data. `syntax` turns it into words for the author."""

from enum import Enum, auto
from typing import NamedTuple


class Cause(Enum):
    UNPRINTABLE = auto()
    ODD_SPACE = auto()  # A no-break space where layout was meant.
    UNDEFINED_ALIAS = auto()
    BAD_ESCAPE = auto()
    OUT_OF_PLACE = auto()  # Sound in itself, but nothing above it can hold it.
    OTHER = auto()


class Unfinished(Enum):
    """What the parser was in the middle of."""

    KEY = auto()
    QUOTE_OR_BRACKET = auto()


class Failure(NamedTuple):
    """A `cause` met at `offset`, perhaps inside something `unfinished` that `began` earlier.

    `summary` is shown when there is nothing better to say. No decision depends on it.
    """

    cause: Cause
    offset: int
    summary: str
    unfinished: Unfinished | None = None
    began: int | None = None


class UnreadableError(Exception):
    """A failure that we find ourselves, in text that ruamel let through."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.summary)
        self.failure = failure
