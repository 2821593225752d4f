"""Any YAML file as a document, read and saved."""

import os
import stat
from contextlib import suppress
from functools import partial
from pathlib import Path

from ..errors import ConfigError, expect, problem
from ..translation import tr
from ..yaml.editing.document import Document
from ..yaml.parser import Parsed
from .files import StrPath, expect_path, file_error, locked, read_bytes
from .personas import Opener, parse_file


def as_document(parsed: Parsed) -> Document:
    """A document that knows what its file held."""
    text = parsed.source.as_saved
    return Document(parsed, {parsed.identity: text} if parsed.identity else None)


def load_document(path: StrPath, *, within: StrPath | None = None) -> Document:
    """Read any YAML file, to check or edit it.

    `within` sets the boundary of the file and of what it extends, as in `load_personality`.

    Returns its `Document`. Raises `ConfigError` if it cannot be read or is not valid YAML.
    """
    return as_document(parse_file(path, within=within))


def save_over(path: StrPath, old: str | None, new: str) -> None:
    """Write a file, unless it no longer holds the `old` text that the new one was made from."""
    try:
        real = os.path.realpath(path)
        with locked(os.path.dirname(real)):
            if (
                old is not None
                and os.path.isfile(real)
                and read_bytes(real) not in (old.encode(), new.encode())
            ):
                message = tr("the file has changed since it was read, and saving would undo that")
                fix = tr("read it again, and repeat the edit")
                raise problem("file-changed", message, fix, file=os.fspath(path))
            replace_file(path, new.encode())
    except ConfigError:
        raise
    except (OSError, ValueError) as error:
        raise file_error(tr("cannot save the file"), path, error) from error


def save_document(document: Document, path: StrPath) -> None:
    """Write a document whole or not at all. The file keeps its mode, and a symlink is followed.

    Returns nothing. Raises `ConfigError` if the file cannot be written, or if the document came
    from it and someone else has changed it since.
    """
    expect(document, Document, "document")
    expect_path(path)
    real = Opener().confine(path)
    save_over(path, document._on_disk.get(real), document.text)
    if real in document._on_disk:
        document._on_disk[real] = document.text


def replace_file(path: StrPath, data: bytes) -> None:
    target = Path(os.path.realpath(path))
    old = target.stat() if os.path.lexists(target) else None
    # Renaming over a file would get around its protection, or take a device's place.
    if old and not (stat.S_ISREG(old.st_mode) and os.access(target, os.W_OK)):
        raise PermissionError(tr("it is read-only, or not a regular file"))
    builder = target.with_name(f".personality-{os.urandom(6).hex()}.tmp")
    try:
        # Private until it has the old file's mode, since a config holds secrets.
        with open(builder, "xb", opener=partial(os.open, mode=0o600 if old else 0o666)) as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if old:
            # Apart, as any member may keep the group but only root the owner. Windows has neither.
            for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
                with suppress(AttributeError, OSError):
                    os.chown(builder, owner, group)
            builder.chmod(stat.S_IMODE(old.st_mode))
        os.replace(builder, target)
    finally:
        builder.unlink(missing_ok=True)
