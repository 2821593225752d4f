"""Any YAML file as a document, read and saved."""

import os
import stat
from contextlib import suppress
from functools import partial
from pathlib import Path

from .._yaml.editing.document import Document
from .files import StrPath, file_error, parse_file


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
