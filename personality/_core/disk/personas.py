"""Personas from their files, and the boundary that keeps one client out of another's files."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..errors import ConfigError, problem
from ..model.persona import Personality
from ..read.sources import read_personality
from ..translation import tr
from ..yaml.parser import Opened, Parsed
from .files import StrPath, decode, expect_path, read_bytes


class Stamp(NamedTuple):
    """A file as it was. The content is compared, since an edit may keep the size and the time."""

    path: str
    real: str
    content: bytes | None  # None for a file that was looked for, and was not there.

    def is_current(self) -> bool:
        if self.content is None:
            return not os.path.lexists(self.path)
        try:
            is_same_file = os.path.realpath(self.path) == self.real and os.path.isfile(self.real)
            return is_same_file and read_bytes(self.real) == self.content
        except ConfigError:
            return False


def _as_the_child_was_named(real: str, *, absolute: bool) -> str:
    try:
        return real if absolute else os.path.relpath(real)
    except ValueError:  # On Windows, no relative path leads to another drive.
        return real


def _is_near(real: Path, folder: str) -> bool:
    """The default boundary: in the folder or below it, or directly in a folder above it."""
    is_hidden = real.name.startswith(".")  # Such as `.env` or `.secrets.yml`.
    return not is_hidden and (
        real.is_relative_to(folder) or Path(folder).is_relative_to(real.parent)
    )


class Opener:
    """Opens the files of one persona or agent inside the boundary, and notes what they held."""

    def __init__(self, within: StrPath | None = None) -> None:
        if within is not None:
            expect_path(within, "within")
        # As it was named, for a reload: the folder may be a link, such as `current`, that moves on.
        self.within = None if within is None else Path(within).absolute()
        self._real_within = None if within is None else os.path.realpath(within)
        self._contents: dict[str, bytes] = {}
        self.stamps: dict[str, Stamp] = {}

    def confine(self, path: StrPath, folders: Iterable[str] = ()) -> str:
        """The real path. One outside the boundary is refused, with no hint of whether it exists.

        `folders` are the real folders of the files that led to this one. Without `within`, it must
        be near each of them, so that a parent above cannot pass on another client's file.
        """
        expect_path(path)
        real = os.fspath(path) if "\0" in str(path) else os.path.realpath(path)
        if self._real_within is None:
            if all(_is_near(Path(real), folder) for folder in folders):
                return real
            fix = tr(
                "keep the file in the bot's own folder, below it, or directly in a folder above "
                "it; or name a folder that holds both with `--within` (in Python, `within=`)"
            )
            if Path(real).name.startswith("."):
                fix = tr(
                    "a hidden file may hold secrets: rename it, or "
                    "allow it with `--within` (in Python, `within=`)"
                )
        elif Path(real).is_relative_to(self._real_within):
            return real
        else:
            fix = tr("move the file into it, or widen `--within` (in Python, `within=`)")
        message = tr("this leads outside the folder that loading is confined to")
        raise problem("outside-folder", message, fix, file=os.fspath(path))

    def _note(self, path: StrPath, real: str, content: bytes | None) -> None:
        # Not `abspath`, which would take `link/..` for the folder that holds the link.
        absolute = os.fspath(Path(path).absolute())
        self.stamps[absolute] = Stamp(absolute, real, content)

    def note_absent(self, path: StrPath) -> None:
        self._note(path, "", None)

    def read(self, path: StrPath, *, regular: bool = False) -> bytes:
        """With `regular`, a pipe or a device is refused: reading one could wait for ever."""
        real = self.confine(path)
        if (regular or self.within) and os.path.exists(real) and not os.path.isfile(real):
            message = tr("cannot read the file: it is not a regular file")
            raise problem("file-error", message, file=os.fspath(path))
        content = self._contents[real] = read_bytes(path)
        self._note(path, real, content)
        return content

    def parse(self, path: StrPath, *, regular: bool = False) -> Parsed:
        content = self.read(path, regular=regular)
        return self.parsed(content, os.fspath(path), self.confine(path))

    def parsed(
        self, content: bytes, name: str, real: str, children: tuple[str, ...] = ()
    ) -> Parsed:
        """`children` are the real folders of the files that extend this one."""
        folders = (*children, os.path.dirname(real))
        neighbour = partial(self._neighbour, folders, os.path.isabs(name))
        return Parsed.of(decode(content, name), name)._replace(identity=real, neighbour=neighbour)

    def _neighbour(
        self, folders: tuple[str, ...], absolute: bool, reference: str, opened: Opened
    ) -> Parsed | None:
        path = os.path.join(folders[-1], reference.replace("\\", "/"))
        real = self.confine(path, folders)
        if not os.path.isfile(real):
            return None
        if real not in opened:
            name = _as_the_child_was_named(real, absolute=absolute)
            try:
                content = self._contents[real] = read_bytes(name)
                opened[real] = self.parsed(content, name, real, folders)
            except ConfigError as error:
                opened[real] = Parsed.broken(name, real, error.diagnostics)
        if real in self._contents:
            self._note(path, real, self._contents[real])  # A link may be pointed elsewhere.
        return opened[real]


def parse_file(path: StrPath, *, within: StrPath | None = None) -> Parsed:
    return Opener(within).parse(path)


def load_personality(path: StrPath, *, within: StrPath | None = None) -> Personality:
    """Read the persona of a persona file or an agent's config, with all that it extends.

    `extends` reaches bundled personas, the file's folder and those below it, and files directly in
    a folder above it. `within` names a folder to use instead: every file must be inside it.

    Returns the `Personality`. Raises `ConfigError` with every error in the files.
    """
    return read_personality(parse_file(path, within=within))
