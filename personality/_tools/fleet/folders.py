"""How an agent's folder is laid out, and what is nearly so and would otherwise go unnoticed."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from ..._core.bundled import example_names
from ..._core.disk.files import StrPath, cause_of, expect_path, file_error
from ..._core.disk.personas import parse_file
from ..._core.errors import Diagnostic, problem, quoted
from ..._core.model.spelling import suggest
from ..._core.read.persona import bundled_persona, is_path
from ..._core.translation import tr
from ..._core.yaml.parser import Parsed

CONFIG = "config.yaml"
BASE_PROMPT = "prompts/system.md"
# Another case, another ending, or a second ending that the file manager hides.
_LIKE_CONFIG = r"(?i)config\.ya?ml(\.txt|\.ya?ml)?"
_LIKE_BASE_PROMPT = r"(?i)system(\.md|\.markdown|\.txt){1,2}"
_LIKE_PROMPTS = r"(?i)prompts?"


def config_path(path: StrPath) -> Path:
    expect_path(path)
    return Path(path, CONFIG) if os.path.isdir(path) else Path(path)


def open_persona(reference: StrPath, *, within: StrPath | None = None) -> Parsed:
    """A file or an agent's folder. A bare word is a bundled persona's name, if there is one."""
    if isinstance(reference, str) and not is_path(reference):
        if reference in example_names():
            return bundled_persona(reference)
        if not os.path.exists(reference):
            name = quoted(reference)
            message = tr("{reference} is neither a file nor a bundled persona", reference=name)
            raise problem("unknown-persona", message, suggest(reference, example_names()))
    return parse_file(config_path(reference), within=within)


def _skipped(rule: str, path: Path, message: str, fix: str) -> Diagnostic:
    return Diagnostic(rule=rule, severity="warning", message=message, help=fix, file=str(path))


def _near_misses(folder: Path, like: str, rule: str, right: str) -> Iterator[Diagnostic]:
    try:
        names = sorted(os.listdir(folder))
    except NotADirectoryError:
        return
    except OSError as error:
        message = tr(
            "this folder is passed over, as it cannot be read: {cause}", cause=cause_of(error)
        )
        yield _skipped(rule, folder, message, tr("check its permissions, or where it links to"))
        return
    for name in filter(re.compile(like).fullmatch, names):
        message = tr("this file is passed over, because only {name} is read", name=quoted(right))
        yield _skipped(rule, folder / name, message, tr("rename it"))


def missed_base_prompts(directory: Path) -> Iterator[Diagnostic]:
    """For an agent that has no base prompt."""
    rule = "skipped-base-prompt"
    yield from _near_misses(directory, _LIKE_BASE_PROMPT, rule, BASE_PROMPT)
    names = os.listdir(directory) if os.access(directory, os.R_OK) else []
    for name in sorted(filter(re.compile(_LIKE_PROMPTS).fullmatch, names)):
        yield from _near_misses(directory / name, _LIKE_BASE_PROMPT, rule, BASE_PROMPT)


def list_fleet(root: StrPath) -> tuple[list[Path], list[Diagnostic]]:
    """Each `root/*/config.yaml` by folder name, and warnings for folders that nearly have one."""
    expect_path(root, "root")
    try:
        folders = [Path(root, name) for name in sorted(os.listdir(root)) if name[0] != "."]
    except (OSError, ValueError) as error:
        raise file_error(tr("cannot read the folder"), root, error) from None
    configs: list[Path] = []
    missed: list[Diagnostic] = []
    for folder in folders:
        if os.path.lexists(folder / CONFIG):
            configs.append(folder / CONFIG)
        else:
            missed += _near_misses(folder, _LIKE_CONFIG, "skipped-agent", CONFIG)
    return configs, missed
