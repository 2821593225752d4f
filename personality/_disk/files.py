"""Reading and saving users' files."""

import os
import stat
from collections.abc import Container, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

import attrs

from .._errors import ConfigError, Diagnostic, problem, raise_errors
from .._model.persona import Personality
from .._read.persona import PersonaReader
from .._yaml.editing.document import Document
from .._yaml.limits import MAX_BYTES
from .._yaml.parsed import Opened, Parsed

StrPath = str | os.PathLike[str]
# Warnings that text is not reaching the prompt as meant. Loading logs them.
LOSSES = frozenset({"text-cut", "run-on-list", "stray-key"})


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


def log_warnings(findings: Iterable[Diagnostic], rules: Container[str]) -> None:
    for found in findings:
        if found.rule in rules:
            import logging  # Slow to import, and a clean file needs none.

            logging.getLogger("personality").warning("%s", found)


def load_personality(path: StrPath) -> Personality:
    """Read the persona of a persona file or an agent's config, with all that it extends."""
    reader = PersonaReader(parse_file(path))
    raise_errors(reader.findings)
    log_warnings(reader.findings, LOSSES)
    return reader.persona


def load_document(path: StrPath) -> Document:
    """Read any YAML file, to check or edit it."""
    return Document(parse_file(path))


def save_document(document: Document, path: StrPath) -> None:
    """Write a document whole or not at all. The file keeps its mode, and a symlink is followed."""
    try:
        replace_file(path, document.text.encode("utf-8"))
    except (OSError, ValueError) as error:
        raise file_error("save the file", path, error) from error


def replace_file(path: StrPath, data: bytes) -> None:
    target = Path(os.path.realpath(path))
    old = target.stat() if os.path.lexists(target) else None
    # Renaming over a file would get around its protection, or take a device's place.
    if old and not (stat.S_ISREG(old.st_mode) and os.access(target, os.W_OK)):
        raise PermissionError("it is read-only, or not a regular file")
    draft = target.with_name(f".personality-{os.urandom(6).hex()}.tmp")
    try:
        # Private until it has the old file's mode, since a config holds secrets.
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if old else 0o666)) as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if old:
            with suppress(AttributeError, OSError):  # Only root may, and not on Windows.
                os.chown(draft, old.st_uid, old.st_gid)
            draft.chmod(stat.S_IMODE(old.st_mode))
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)
