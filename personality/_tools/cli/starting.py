"""`init`, `new` and `info`: a first persona file or agent, and what an agent says of itself."""

import os
import re
import shlex
import sys
from argparse import Namespace

from ..._core.bundled import bundled_text, locales
from ..._core.disk.files import create_file
from ..._core.disk.folders import CONFIG, config_path
from ..._core.disk.personas import parse_file
from ..._core.errors import visible
from ..._core.model.agent import AgentConfig
from ..._core.model.languages import FALLBACK_LOCALE, choose_locale, region
from ..._core.model.persona import Personality
from ..._core.read.agent import read_agent_config
from ..._core.read.keys import persona_place
from ..._core.read.outline import Place
from ..._core.read.sources import read_lent_personality, read_personality
from ..._core.render.info import build_info
from ..._core.translation import ENGLISH, message_language, tr
from ..._core.yaml.parser import Parsed
from ..check.context import read_context
from ..check.rules import all_findings
from ..fleet.agents import create_agent, load_agent
from . import inputs
from .output import Reporter, note, remark, write
from .parsers import Commands, add_within, locale_help


def _starter(language: str) -> str:
    locale, place = choose_locale(Personality(), language), region(language)
    code = f"{locale}-{place.upper()}" if place else locale
    text = bundled_text("templates", "prompt", locale, "starter.yaml")
    return re.sub(r"(?m)^language: \w+", f"language: {code}", text)


def init(args: Namespace, reporter: Reporter) -> int:
    text = _starter(FALLBACK_LOCALE if args.language is None else args.language)
    if args.file == "-":
        write(sys.stdout, text.removesuffix("\n"))
    else:
        create_file(args.file, text)
        command = f"personality preview {shlex.quote(args.file)} --all"
        done = tr("wrote {file}; edit it, then run: {command}", file=args.file, command=command)
        print(visible(done))
        file = shlex.quote(args.file)
        note(tr("to try it on examples: personality test {file} CASES", file=file))
        note(tr("to talk with it: personality chat {file} --model NAME", file=file))
    # `--lang` is easily taken for `--language`.
    if args.language is None and (code := message_language()) != ENGLISH:
        remark(
            tr(
                "the file is in English; for one in your language, add `--language {code}`",
                code=code,
            )
        )
    return 0


AGENTS_FOLDER = "agents"


def new(args: Namespace, reporter: Reporter) -> int:
    persona = None
    if args.persona is not None:
        persona = read_lent_personality(
            inputs.parse_persona_argument(args.persona, reporter, args.within)
        )
    agent = create_agent(
        args.root,
        args.id,
        persona=persona,
        name=args.name,
        extends=args.extends,
        within=args.within,
    )
    folder = agent.directory
    config = parse_file(config_path(folder), within=args.within)
    reporter.text(all_findings(read_context(config)), sys.stderr)
    print(visible(str(folder)), flush=True)
    note(
        tr(
            "created; edit its config.yaml, then run: personality preview {folder}",
            folder=shlex.join([str(folder), *(["--within", args.within] if args.within else [])]),
        )
    )
    return 0


def _persona_in(parsed: Parsed) -> AgentConfig | None:
    """A file with a persona's fields at its top, as an agent that has nothing else."""
    top = Place(parsed.source, parsed.root)
    return AgentConfig(personality=read_personality(parsed)) if persona_place(top) is top else None


def _config(argument: str, reporter: Reporter, within: str | None) -> AgentConfig:
    by_id = os.path.join(AGENTS_FOLDER, argument)
    path = by_id if not os.path.exists(argument) and os.path.isdir(by_id) else argument
    if os.path.isdir(path) or os.path.basename(path) == CONFIG:
        return load_agent(path, within=within).config
    parsed = inputs.parse_persona_argument(path, reporter, within)
    if config := _persona_in(parsed):
        remark(
            tr(
                "this is a persona; `personality preview {path}` has its prompt",
                path=shlex.quote(path),
            )
        )
        return config
    return (
        load_agent(path, within=within).config
        if os.path.isfile(path)
        else read_agent_config(parsed)
    )


def info(args: Namespace, reporter: Reporter) -> int:
    write(sys.stdout, build_info(_config(args.agent, reporter, args.within), locale=args.locale))
    return 0


def register(commands: Commands) -> None:
    add = commands.add(
        "init", init, tr("write a first persona file"), tr("It never overwrites one.")
    )
    add("file", metavar=tr("FILE"), help=tr("its name, such as my-bot.yaml"))
    choices = tr(
        "of the bot and the comments: {choices} (default: {default})",
        choices=", ".join(locales()),
        default=FALLBACK_LOCALE,
    )
    add("--language", metavar=tr("CODE"), help=choices)

    add = commands.add(
        "new",
        new,
        tr("create an agent from the template"),
        tr("A persona is a bundled name, a file or an agent's folder."),
    )
    add("id", metavar=tr("ID"), help=tr("the agent's id, and its folder's name"))
    follows = tr("follow these personas, so that a change to them reaches the agent")
    add("--extends", metavar=tr("PERSONA"), nargs="+", action="extend", help=follows)
    add("--from", dest="persona", metavar=tr("PERSONA"), help=tr("copy this persona instead"))
    add(
        "--name",
        metavar=tr("N"),
        help=tr("the name that people see (default: the persona's, or the id)"),
    )
    add("--root", metavar=tr("DIR"), default=AGENTS_FOLDER, help=tr("where (default: agents)"))
    add_within(add)

    add = commands.add("info", info, tr("print an agent's answer to !info"))
    add(
        "agent",
        metavar=tr("AGENT"),
        help=tr("its folder, config.yaml or id under agents/; or a persona"),
    )
    add("--locale", metavar=tr("L"), help=locale_help())
    add_within(add)
