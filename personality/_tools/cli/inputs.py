"""What a command's arguments name: files, folders, bundled personas or standard input."""

import os
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..._core.bundled import example_names
from ..._core.disk.files import (
    decode,
    file_error,
    prose,
    read_bytes,
    read_prose,
    read_stream,
    read_text,
)
from ..._core.disk.folders import CONFIG, config_path
from ..._core.disk.personas import open_persona, parse_file
from ..._core.errors import in_file_order, problem, raise_errors
from ..._core.model.persona import Personality
from ..._core.read.agent import is_agent_config
from ..._core.read.outline import Place
from ..._core.read.persona import read_persona
from ..._core.read.sources import read_personality
from ..._core.translation import tr
from ..._core.yaml.nodes import MAX_BYTES
from ..._core.yaml.parser import Parsed
from ..cases import Case, looks_like_cases, read_cases
from ..fleet.agents import discover_agents, load_agent
from ..fleet.searching import fleet_in, is_unrelated, walk
from .output import STDIN, Reporter


def read_input(argument: str, limit: int = MAX_BYTES) -> tuple[bytes, str]:
    """The content and the name of a file, or of `-`."""
    if argument != "-":
        return read_bytes(argument, limit), argument
    return read_stream(sys.stdin.buffer, STDIN, limit) if sys.stdin else b"", STDIN


def parse_stdin(reporter: Reporter) -> Parsed:
    if reporter.stdin is None:
        reporter.stdin = decode(*read_input("-"))
    return Parsed.of(reporter.stdin, STDIN)


def parse_persona(argument: str, reporter: Reporter, within: str | None) -> Parsed:
    """A file, `-`, or a bundled name; a file of that name wins."""
    if argument == "-":
        return parse_stdin(reporter)
    return (parse_file if os.path.isfile(argument) else open_persona)(argument, within=within)


class Target(NamedTuple):
    """Personas by agent id, or else by file name."""

    personas: dict[str, Personality]
    has_ids: bool
    is_folder: bool = False


def persona_files(argument: str, within: str | None) -> list[str]:
    """The persona files of a folder with no agents, less those that are only there to extend."""
    if not os.path.isdir(argument) or Path(argument, CONFIG).exists() or fleet_in(argument)[0]:
        return []
    _, names = next(walk(argument), ("", []))
    files = [name for name in names if os.path.isfile(name) and not is_unrelated(name)]
    files = [file for file in files if not looks_like_cases(read_text(file))]
    readings = {file: read_persona(parse_file(file, within=within)) for file in files}
    parents = {parent for reading in readings.values() for parent in reading.ancestors}
    return [f for f in files if readings[f].persona.role or os.path.realpath(f) not in parents]


def _by_file_name(files: list[str], within: str | None) -> Iterator[tuple[str, Personality]]:
    stems = Counter(Path(file).stem for file in files)
    for path in map(Path, files):
        name = path.stem if stems[path.stem] == 1 else path.name
        yield name, read_personality(parse_file(path, within=within))


def open_target(argument: str, reporter: Reporter, within: str | None) -> Target:
    """A persona, an agent, or a folder of either."""
    if files := persona_files(argument, within):
        return Target(dict(_by_file_name(files, within)), has_ids=True, is_folder=True)
    if not os.path.isdir(argument):
        parsed = parse_persona(argument, reporter, within)
        if argument == "-" or not is_agent_config(Place(parsed.source, parsed.root)):
            return Target({Path(argument).stem: read_personality(parsed)}, has_ids=False)
    if is_folder := not os.path.lexists(config_path(argument)):
        agents = discover_agents(argument, within=within)
    else:
        agents = (load_agent(argument, within=within),)
    if not agents:
        message = tr("found no agent or persona in this folder")
        fix = tr(
            "name a persona, a folder of them, or one whose subfolders each have a config.yaml"
        )
        raise problem("no-files", message, fix, file=argument)
    personas = {str(agent.config.agent.id): agent.config.personality for agent in agents}
    return Target(personas, has_ids=True, is_folder=is_folder)


def names_an_agent(argument: str) -> bool:
    is_folder = argument not in example_names() and os.path.isdir(argument)
    return is_folder or os.path.basename(argument) == CONFIG


def open_bot(argument: str, reporter: Reporter, within: str | None) -> tuple[Personality, str]:
    """One persona, and its base prompt if it is an agent's. Warnings are printed."""
    if names_an_agent(argument):
        agent = load_agent(argument, within=within)
        return agent.config.personality, agent.base_prompt
    reading = read_persona(parse_persona(argument, reporter, within))
    raise_errors(reading.findings)
    reporter.text(in_file_order(reading.findings), sys.stderr)
    return reading.persona, ""


def open_cases(argument: str, reporter: Reporter) -> list[Case]:
    if argument.lower().endswith((".xlsx", ".xls", ".ods", ".numbers")):
        message, fix = tr("a workbook cannot be read"), tr("save the sheet as CSV UTF-8")
        raise problem("invalid-cases", message, fix, file=argument)
    content, name = read_input(argument)
    cases, warnings = read_cases(prose(content, name), name)
    reporter.text(warnings, sys.stderr)
    return cases


def read_fragments(folder: str) -> dict[str, str]:
    """Each `NAME.j2` of a folder, by name."""
    try:
        files = sorted(path for path in Path(folder).iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise file_error(tr("cannot read the folder"), folder, error) from None
    templates = [path for path in files if path.suffix in (".j2", ".jinja", ".jinja2")]
    if not templates:
        fix = tr("name each file after its section, such as `role.j2`")
        raise problem("invalid-fragment", tr("the folder has no fragments"), fix, file=folder)
    return {path.name.split(".")[0]: read_prose(path) for path in templates}
