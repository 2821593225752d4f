"""Reading and saving users' files."""

import os
from functools import partial
from typing import BinaryIO

import attrs

from .._errors import ConfigError, Diagnostic, problem
from .._yaml.limits import MAX_BYTES
from .._yaml.parsed import Opened, Parsed

StrPath = str | os.PathLike[str]


def file_error(action: str, path: StrPath, error: OSError | ValueError) -> ConfigError:
    cause = getattr(error, "strerror", None) or str(error)
    return problem("file-error", f"cannot {action}: {cause}", file=os.fspath(path))


def read_stream(stream: BinaryIO, name: str, limit: int = MAX_BYTES) -> bytes:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise problem("too-large", f"the file is over the limit of {limit >> 20} MiB", file=name)
    return data


def read_bytes(path: StrPath, limit: int = MAX_BYTES) -> bytes:
    try:
        with open(path, "rb") as stream:
            return read_stream(stream, os.fspath(path), limit)
    except ConfigError:
        raise
    except (OSError, ValueError) as error:
        raise file_error("read the file", path, error) from None


def decode(data: bytes, name: str) -> str:
    """UTF-8, with any byte-order mark and the line ends left as they are."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        lines = data[: error.start].decode("utf-8").split("\n")
    found = Diagnostic(
        rule="not-utf8",
        message="the file is not UTF-8 text",
        help="in your editor, use Save As and choose the encoding UTF-8",
        file=name,
        line=len(lines),
        column=len(lines[-1]) + 1,
    )
    raise ConfigError([found])


def read_text(path: StrPath) -> str:
    return decode(read_bytes(path), os.fspath(path))


def read_prose(path: StrPath) -> str:
    """Text for a prompt, the same whichever system saved it."""
    return read_text(path).removeprefix("\ufeff").replace("\r\n", "\n")


def _neighbour(folder: str, absolute: bool, reference: str, opened: Opened) -> Parsed | None:
    path = os.path.join(folder, reference.replace("\\", "/"))
    if not os.path.isfile(path):
        return None
    real = os.path.realpath(path)
    if real not in opened:
        # Findings name a parent the way the caller named the child.
        opened[real] = parse_file(real if absolute else os.path.relpath(real))
    return opened[real]


def parse_file(path: StrPath) -> Parsed:
    parsed = Parsed.of(read_text(path), os.fspath(path))
    real = os.path.realpath(path)
    neighbour = partial(_neighbour, os.path.dirname(real), os.path.isabs(path))
    return attrs.evolve(parsed, identity=real, neighbour=neighbour)
