"""What a command's arguments name: files, folders, bundled personas or standard input."""

import os
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..._core.bundled import example_names
from ..._core.disk.files import decode, file_error, read_bytes, read_prose, read_stream
from ..._core.disk.personas import parse_file
from ..._core.errors import in_file_order, problem, raise_errors
from ..._core.model.persona import Personality
from ..._core.model.variables import fill
from ..._core.read.agent import is_agent_config
from ..._core.read.persona import Reading, read_persona
from ..._core.translation import tr
from ..._core.yaml.nodes import MAX_BYTES
from ..._core.yaml.parser import Parsed
from ..cases import looks_like_cases
from ..fleet.agents import discover_agents, load_agent
from ..fleet.folders import CONFIG, config_path, open_persona
from ..fleet.searching import fleet_in, is_unrelated, walk
from ..overview import unless_shared
from .output import STDIN, Reporter, note

_SAYS_NOTHING = ("bot", "persona", "personality", "personalidad")  # As the name of a bot's file.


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


def loaded(reading: Reading, reporter: Reporter) -> Personality:
    """Errors are raised, and warnings are printed."""
    raise_errors(reading.findings)
    reporter.text(in_file_order(reading.findings))
    return reading.persona


class Bot(NamedTuple):
    persona: Personality
    base_prompt: str = ""  # An agent's.

    def system_messages(self) -> list[dict[str, str]]:
        """What its chats start with."""
        text = fill(self.base_prompt, self.persona.variables)
        return [{"role": "system", "content": text}] if text.strip() else []


class Target(NamedTuple):
    bots: dict[str, Bot]  # By agent id, or else by the name of their file or folder.
    has_ids: bool
    is_folder: bool = False


def _yaml_files(folder: str) -> Iterator[str]:
    for file in (name for _, names in walk(folder) for name in names if os.path.isfile(name)):
        if is_unrelated(file):
            note(tr("skipped {name}: it does not look like a persona", name=file))
        elif not looks_like_cases(read_prose(file)):
            yield file


def _clients(argument: str, within: str | None) -> dict[str, Reading]:
    """The bots in and below a folder that has no agents, by their file's or their folder's name.

    A file that others extend is no bot, unless it has a `name` and they are all beside it.
    """
    if not os.path.isdir(argument) or Path(argument, CONFIG).exists() or fleet_in(argument)[0]:
        return {}
    readings = {Path(f): read_persona(parse_file(f, within=within)) for f in _yaml_files(argument)}

    def is_a_bot(file: Path) -> bool:
        real = os.path.realpath(file)
        folders = {child.parent for child, one in readings.items() if real in one.ancestors}
        return not folders or (folders == {file.parent} and bool(readings[file].persona.name))

    files = [file for file in readings if file.name != CONFIG and is_a_bot(file)]
    in_folder = Counter(file.parent for file in files)

    def short_name(file: Path) -> str:
        is_below = file.parent != Path(argument)
        is_a_clients = in_folder[file.parent] == 1 and (is_below or file.stem in _SAYS_NOTHING)
        return Path(os.path.abspath(file)).parent.name if is_a_clients else file.stem

    paths = {file.relative_to(argument).as_posix(): file for file in files}
    names = unless_shared({path: short_name(file) for path, file in paths.items()})
    return {names[path]: readings[file] for path, file in paths.items()}


def open_target(argument: str, reporter: Reporter, within: str | None) -> Target:
    """A persona, an agent, or a folder of either."""
    if clients := _clients(argument, within):
        bots = {name: Bot(loaded(reading, reporter)) for name, reading in clients.items()}
        return Target(bots, has_ids=True, is_folder=len(bots) > 1)
    if not os.path.isdir(argument):
        reading = read_persona(parse_persona(argument, reporter, within))
        if argument == "-" or not is_agent_config(reading.top):
            return Target({Path(argument).stem: Bot(loaded(reading, reporter))}, has_ids=False)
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
    bots = {str(a.config.agent.id): Bot(a.config.personality, a.base_prompt) for a in agents}
    return Target(bots, has_ids=True, is_folder=is_folder)


def clients_file(argument: str, within: str | None) -> str:
    """The file that a client's folder stands for. Any other argument stays as it is."""
    if len(clients := _clients(argument, within)) > 1:
        message = tr("this folder has several bots: {names}", names=", ".join(clients))
        raise problem("wrong-type", message, tr("name that bot's file or folder"), file=argument)
    return next((str(one.top.source.name) for one in clients.values()), argument)


def one_bot(argument: str, within: str | None) -> str:
    """The same, where a bundled name wins over a folder."""
    return argument if argument in example_names() else clients_file(argument, within)


def names_an_agent(argument: str) -> bool:
    is_folder = argument not in example_names() and os.path.isdir(argument)
    return is_folder or os.path.basename(argument) == CONFIG


def open_bot(argument: str, reporter: Reporter, within: str | None) -> Bot:
    if names_an_agent(argument := one_bot(argument, within)):
        agent = load_agent(argument, within=within)
        return Bot(agent.config.personality, agent.base_prompt)
    return Bot(loaded(read_persona(parse_persona(argument, reporter, within)), reporter))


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
