"""`init`, `new` and `info`: a first persona file or agent, and what an agent says of itself."""

import os
import re
import shlex
import sys
from argparse import Namespace

from ..._core.bundled import bundled_text, locales
from ..._core.disk.files import create_file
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
from ..check.context import read_context
from ..check.rules import all_findings
from ..fleet.agents import load_agent
from ..fleet.folders import CONFIG, config_path
from ..fleet.scaffold import create_agent
from . import inputs
from .output import Reporter, note, remark, write
from .parsers import Parser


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
        file = shlex.quote(args.file)
        command = f"personality preview {file} --all"
        done = tr("wrote {file}; edit it, then run: {command}", file=args.file, command=command)
        print(visible(done))
        note(tr("to try it on examples: personality test {file} CASES", file=file))
        note(tr("to talk with it: personality chat {file} --model NAME", file=file))
    # `--lang` is easily taken for `--language`.
    if args.language is None and (code := message_language()) != ENGLISH:
        hint = tr(
            "the file is in English; for one in your language, add `--language {code}`", code=code
        )
        remark(hint)
    return 0


AGENTS_FOLDER = "agents"


def new(args: Namespace, reporter: Reporter) -> int:
    persona = None
    if args.persona is not None:
        source = inputs.one_bot(args.persona, args.within)
        persona = read_lent_personality(inputs.parse_persona(source, reporter, args.within))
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
    reporter.text(all_findings(read_context(config)))
    print(visible(str(folder)), flush=True)
    typed = shlex.join([str(folder), *(["--within", args.within] if args.within else [])])
    note(tr("created; edit its config.yaml, then run: personality preview {folder}", folder=typed))
    return 0


def _config(argument: str, reporter: Reporter, within: str | None) -> AgentConfig:
    by_id = os.path.join(AGENTS_FOLDER, argument)
    path = by_id if not os.path.exists(argument) and os.path.isdir(by_id) else argument
    path = inputs.one_bot(path, within)
    if not os.path.isdir(path) and os.path.basename(path) != CONFIG:
        parsed = inputs.parse_persona(path, reporter, within)
        top = Place(parsed.source, parsed.root)
        if persona_place(top) is top:  # A bare persona is as an agent that has nothing else.
            config, typed = AgentConfig(personality=read_personality(parsed)), shlex.quote(path)
            remark(tr("this is a persona; `personality preview {path}` has its prompt", path=typed))
            return config
        if not os.path.isfile(path):
            return read_agent_config(parsed)
    return load_agent(path, within=within).config


def info(args: Namespace, reporter: Reporter) -> int:
    write(sys.stdout, build_info(_config(args.agent, reporter, args.within), locale=args.locale))
    return 0


def register(parser: Parser) -> None:
    more = tr("It never overwrites one.")
    command = parser.add_command("init", init, tr("write a first persona file"), more)
    command.add("file", tr("FILE"), tr("its name, such as my-bot.yaml"))
    choices = tr(
        "of the bot and the comments: {choices} (default: {default})",
        choices=", ".join(locales()),
        default=FALLBACK_LOCALE,
    )
    command.add("--language", tr("CODE"), choices)

    more = tr("A persona is a bundled name, a file or an agent's folder.")
    command = parser.add_command("new", new, tr("create an agent from the template"), more)
    command.add("id", tr("ID"), tr("the agent's id, and its folder's name"))
    follows = tr("follow these personas, so that a change to them reaches the agent")
    command.add("--extends", tr("PERSONA"), follows, nargs="+", action="extend")
    command.add("--from", tr("PERSONA"), tr("copy this persona instead"), dest="persona")
    summary = tr("the name that people see (default: the persona's, or the id)")
    command.add("--name", tr("N"), summary)
    command.add("--root", tr("DIR"), tr("where (default: agents)"), default=AGENTS_FOLDER)
    command.add_within()

    command = parser.add_command("info", info, tr("print an agent's answer to !info"))
    summary = tr("its folder, config.yaml or id under agents/; or a persona")
    command.add("agent", tr("AGENT"), summary)
    command.add_locale()
    command.add_within()
