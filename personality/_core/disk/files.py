"""Users' files as bytes and text."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import BinaryIO

from ..errors import ConfigError, Diagnostic, expect, problem
from ..translation import tr
from ..yaml.nodes import MAX_BYTES

StrPath = str | os.PathLike[str]


def expect_path(path: object, name: str = "path") -> None:
    if not isinstance(path, bytes | os.PathLike):
        expect(path, str, name)


def cause_of(error: OSError | ValueError) -> str:
    """The system's own words. The catalogue has the common ones."""
    return tr(getattr(error, "strerror", None) or str(error))


def file_error(failure: str, path: StrPath, error: OSError | ValueError) -> ConfigError:
    return problem("file-error", f"{failure}: {cause_of(error)}", file=os.fspath(path))


def read_stream(stream: BinaryIO, name: str, limit: int = MAX_BYTES) -> bytes:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise problem(
            "too-large", tr("the file is over the limit of {most} MiB", most=limit >> 20), file=name
        )
    return data


def read_bytes(path: StrPath, limit: int = MAX_BYTES) -> bytes:
    expect_path(path)
    try:
        with open(path, "rb") as stream:
            return read_stream(stream, os.fspath(path), limit)
    except ConfigError:
        raise
    except (OSError, ValueError) as error:
        raise file_error(tr("cannot read the file"), path, error) from None


def decode(data: bytes, name: str) -> str:
    """UTF-8, with any byte-order mark and the line ends left as they are."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        lines = data[: error.start].decode("utf-8").split("\n")
    found = Diagnostic(
        rule="not-utf8",
        message=tr("the file is not UTF-8 text"),
        help=tr("use Save As and choose the encoding UTF-8, or in a spreadsheet CSV UTF-8"),
        file=name,
        line=len(lines),
        column=len(lines[-1]) + 1,
    )
    raise ConfigError([found])


def read_text(path: StrPath) -> str:
    return decode(read_bytes(path), os.fspath(path))


def prose(data: bytes, name: str) -> str:
    """Text for a prompt, the same whichever system saved it."""
    return decode(data, name).removeprefix("\ufeff").replace("\r\n", "\n")


def read_prose(path: StrPath) -> str:
    return prose(read_bytes(path), os.fspath(path))


def create_file(path: str, text: str) -> None:
    """Write a new file as UTF-8. One that exists is never overwritten."""
    try:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        with open(path, "x", encoding="utf-8", newline="\n") as stream:
            stream.write(text)
    except (OSError, ValueError) as error:
        if os.path.lexists(path):
            fix = tr("pick another name")
            raise problem("already-exists", tr("this already exists"), fix, file=path) from None
        raise file_error(tr("cannot create the file"), path, error) from None


@contextmanager
def locked(folder: StrPath) -> Iterator[None]:
    """Keep our other writers out of a folder, on systems and disks that can lock one."""
    with ExitStack() as held:
        with suppress(ImportError, OSError):
            import fcntl

            descriptor = os.open(folder, os.O_RDONLY)
            held.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
