"""Finding the personas and agents under a folder, and every finding of them."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..._core.disk.files import StrPath
from ..._core.disk.personas import Opener, parse_file
from ..._core.errors import ConfigError, Diagnostic
from ..._core.model.spelling import guess
from ..._core.read.keys import is_only_ours, persona_homes
from ..._core.read.persona import read_persona
from ..._core.yaml.nodes import MAX_BYTES
from ..check.context import FileContext, read_context
from ..check.rules import PERSONA_WARNINGS, all_findings
from .agents import inspect_agent
from .folders import CONFIG, list_fleet

_YAML = (".yaml", ".yml")
_NOT_SEARCHED = ("node_modules", "site-packages")


def walk(root: str) -> Iterator[tuple[str, list[str]]]:
    """Each folder with its YAML files, except for hidden folders and installed packages."""
    for folder, below, names in os.walk(root):
        below[:] = sorted(name for name in below if name[0] != "." and name not in _NOT_SEARCHED)
        # macOS leaves a `._name` beside each file on other systems' disks.
        files = (n for n in names if n.lower().endswith(_YAML) and not n.startswith("._"))
        yield folder, [os.path.normpath(os.path.join(folder, name)) for name in sorted(files)]


def _start_of(path: str | Path) -> str:
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, encoding="utf-8-sig", errors="replace") as stream:
                return stream.read(MAX_BYTES)
    return ""


def _top_keys(path: str | Path) -> set[str]:
    """The file need not be valid YAML."""
    return set(re.findall(r"(?m)^([\w-]++):", _start_of(path)))


def is_unrelated(path: str) -> bool:
    """Whether a file that was not asked for by name looks like another tool's."""
    keys = _top_keys(path)
    is_among_personas = "personas" in Path(path).parts[-3:-1]
    if not keys or is_among_personas or "agent" in keys or any(map(is_only_ours, keys)):
        return False
    meant = [guess(key, persona_homes()) for key in islice(sorted(keys), 50)]
    if len(keys) == 1 and not keys <= {"persona"} and meant[0] == "personality":
        return False
    # Any one of these is a common word, so it takes most of the keys.
    known = [name for name in meant if name]
    is_named_only = set(known) <= {"name", "backstory", "variables"}
    return is_named_only or 2 * len(known) <= len(meant)


def _is_agent(config: Path) -> bool:
    """Whether a file is an agent's config, judged by its name, its place and its keys."""
    if config.name.lower() not in (CONFIG, "config.yml"):
        return False
    folder = config.absolute().parent
    has_the_layout = folder.parent.name == "agents" or os.path.exists(folder / "agent.py")
    return has_the_layout or not _top_keys(config).isdisjoint(("agent", "personality"))


def fleet_in(folder: str) -> tuple[list[Path], list[Diagnostic]]:
    """What discovery would see in a folder, or nothing if it is no folder of agents."""
    try:
        configs, missed = list_fleet(folder)
    except ConfigError:  # If it matters, the folder above has reported it.
        return [], []
    candidates = [*configs, *(Path(str(found.file)) for found in missed)]
    is_fleet = Path(folder).absolute().name == "agents" or any(map(_is_agent, candidates))
    return (configs, missed) if is_fleet else ([], [])


def _near(folder: Path) -> dict[Path, str]:
    """The YAML files in a folder and in the one above it, and the configs in their `agents`."""
    files = list[Path]()
    for base in (folder, folder.parent):
        files += map(Path, next(walk(str(base)), ("", []))[1])
        files += base.glob(f"agents/*/{CONFIG}")
    return {file: _start_of(file) for file in files}


_ASKED_OF_CHILDREN = {rule.name for rule in PERSONA_WARNINGS if rule.absence}


class CheckedFile(NamedTuple):
    name: str
    context: FileContext | None  # None if the file could not be parsed.
    findings: tuple[Diagnostic, ...]
    in_a_fleet: bool = False


class FileSearch:
    def __init__(self, paths: Iterable[str], *, within: StrPath | None = None) -> None:
        self._within = within
        self.skipped: list[str] = []
        self.of_folders: list[Diagnostic] = []
        self._files: dict[str, str] = {}  # Names, by absolute path.
        self._configs: set[str] = set()
        self._ids: dict[Path, dict[str, Path]] = defaultdict(dict)  # Those taken, in each fleet.
        self._near = lru_cache(maxsize=16)(_near)
        for path in paths:
            if os.path.isdir(path):
                self._search(path)
            else:
                self._add(path)

    def _add(self, name: str, *, in_a_fleet: bool = False) -> None:
        self._files.setdefault(os.path.abspath(name), name)
        if in_a_fleet or (os.path.basename(name) == CONFIG and _is_agent(Path(name))):
            self._configs.add(os.path.abspath(name))

    def _search(self, root: str) -> None:
        for folder, files in walk(root):
            configs, missed = fleet_in(folder)
            self.of_folders += missed
            for config in configs:
                self._add(os.path.normpath(config), in_a_fleet=True)
            for file in files:
                if os.path.isfile(file) and not is_unrelated(file):
                    self._add(file)
                elif os.path.abspath(file) not in self._files:
                    self.skipped.append(file)

    def _check(self, name: str) -> CheckedFile:
        absolute = os.path.abspath(name)
        try:
            if in_a_fleet := absolute in self._configs:
                name, ids = str(Path(name)), self._ids[Path(absolute).parent.parent]
                context = inspect_agent(Path(name), Opener(self._within), ids)
            else:
                context = read_context(parse_file(name, within=self._within))
        except ConfigError as error:
            return CheckedFile(name, None, error.diagnostics, in_a_fleet)
        return CheckedFile(name, context, all_findings(context), in_a_fleet)

    def _is_extended(self, path: str) -> bool:
        """Whether a file near this one extends it. A pre-commit hook names only changed files."""
        real, name = os.path.realpath(path), Path(path).name
        for file, text in self._near(Path(real).parent).items():
            if name in text:
                with suppress(ConfigError):
                    if real in read_persona(parse_file(file, within=self._within)).ancestors:
                        return True
        return False

    def check_files(self) -> list[CheckedFile]:
        # In order, since an id belongs to the first agent that has it.
        files = [self._check(name) for name in sorted(self._files.values(), key=Path)]
        parents = {parent for file in files if file.context for parent in file.context.ancestors}
        for index, (name, context, findings, _) in enumerate(files):
            if context and not context.is_agent:
                is_partial = any(found.rule in _ASKED_OF_CHILDREN for found in findings)
                if is_partial and (os.path.realpath(name) in parents or self._is_extended(name)):
                    files[index] = CheckedFile(name, context, all_findings(context, is_parent=True))
        return files
