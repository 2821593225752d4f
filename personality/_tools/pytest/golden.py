"""Golden files: where one goes, how it differs from its prompt, and writing it."""

import difflib
import hashlib
import os
import re
import unicodedata
from pathlib import Path

from ..._core.disk.documents import replace_file
from ..._core.disk.files import locked
from ..._core.errors import visible
from ..._core.model.persona import Personality
from ..._core.render.prompt import build_personality_prompt
from ..fleet.agents import Agent
from ..overview import Overview, as_text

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
    """Under a name that Windows and macOS can check out too."""
    path, room = folder / "golden", _MAX_PATH
    for part in parts[:-1]:
        path /= _entry(path, part, "", _MAX_PATH // 2)
        room -= len(path.name) + 1
    return path / _entry(path, parts[-1], ".md", max(room, 45))


_ACCEPT = "Run pytest with --update-prompts, and read the file before you commit it."


def prompt_of(context: object, *, with_everything: bool = False) -> str:
    """With everything, it is what `personality preview --all` prints."""
    if isinstance(context, Personality):
        persona, prompt = context, build_personality_prompt(context)
    elif isinstance(context, Agent):
        persona, prompt = context.config.personality, context.system_prompt
    elif with_everything:
        raise TypeError(f"`all` takes a Personality or an Agent, not {type(context).__name__}")
    elif isinstance(context, str):
        prompt = context
    else:
        raise TypeError(f"expected a Personality, an Agent or text, not {type(context).__name__}")
    text = as_text(Overview(persona, prompt)) if with_everything else prompt
    # A checkout may change the file's line ends, so they cannot count.
    return re.sub(r"\r\n?", "\n", text) + "\n"


def difference(path: Path, prompt: str) -> str | None:
    if not path.exists():
        return f"the golden file {path} is missing.\n{_ACCEPT}"
    golden = path.read_text(encoding="utf-8-sig", errors="replace")
    if prompt in (golden, golden + "\n"):
        return None
    old, new = (text.removesuffix("\n").split("\n") for text in (golden, prompt))
    diff = difflib.unified_diff(old, new, str(path), "prompt", lineterm="")
    return "\n".join(["the prompt differs from its golden file:", *map(visible, diff), _ACCEPT])


def save(folder: Path, parts: list[str], prompt: str) -> Path:
    with locked(folder):  # Under xdist, another worker may be choosing a name too.
        path = file_for(folder, parts)
        if difference(path, prompt):
            path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(path, prompt.encode())
    return path
