"""Where a golden file goes: under a name that Windows and macOS can check out too."""

import hashlib
import os
import re
import unicodedata
from pathlib import Path

_DEVICE = re.compile(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)")
# Below `golden`. Windows allows 260 characters for the whole path.
_MAX_PATH = 110


def _with_digest(name: str, size: int) -> str:
    """The digest keeps apart two names that lose their difference."""
    safe = re.sub(r"[^\w.\[\]-]+|^\.+", "_", name).encode()[:size].decode(errors="ignore")
    return f"{safe}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"


def _usual(name: str) -> str:
    digested = _with_digest(name, 120)
    return name if name and digested.rpartition("-")[0] == name else digested


def _portable(name: str, size: int) -> str:
    return f"_{_with_digest(name, size)}" if _DEVICE.match(name) else _with_digest(name, size)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _entry(folder: Path, name: str, ending: str, room: int) -> str:
    """A name that is there already stays. A new one is changed only if it would not be safe."""
    present = os.listdir(folder) if folder.is_dir() else []
    usual, portable = _usual(name) + ending, _portable(name, 32) + ending
    if usual in present or portable in present:
        return usual if usual in present else portable
    has_a_twin = _folded(usual) in map(_folded, present)
    is_unsafe = _DEVICE.match(usual) or usual.endswith(".") or len(usual) > room or has_a_twin
    return portable if is_unsafe else usual


def file_for(folder: Path, parts: list[str]) -> Path:
    path, room = folder / "golden", _MAX_PATH
    for part in parts[:-1]:
        path /= _entry(path, part, "", _MAX_PATH // 2)
        room -= len(path.name) + 1
    return path / _entry(path, parts[-1], ".md", max(room, 45))
