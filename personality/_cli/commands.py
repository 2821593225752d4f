"""What each command does. Results go to standard output, and all else to standard error."""

import json
import os
import shlex
import sys
from argparse import Namespace
from pathlib import Path

import attrs

from .._bundled import example_names, example_summary
from .._check.run import all_findings
from .._check.subject import read_subject
from .._disk.agents import BASE_PROMPT, base_prompt, config_path, load_agent
from .._disk.documents import save_document
from .._disk.files import parse_file
from .._disk.scaffold import create_agent
from .._errors import ConfigError, Diagnostic, in_file_order, problem, raise_errors, visible
from .._formats.recognise import MAX_IMPORT_BYTES, import_bytes, import_personality
from .._read.agent import read_agent_config
from .._read.persona import read_persona
from .._read.schema import json_schema
from .._read.sources import dump_personality, load_example, read_personality
from .._render.info import build_info
from .._render.prompt import build_sections, build_system_prompt
from . import inputs
from .output import Reporter, as_annotation, as_json, write
from .setting import set_field

AGENTS_FOLDER = "agents"


def _note(text: str) -> None:
    print(visible(text), file=sys.stderr)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def preview(args: Namespace, reporter: Reporter) -> int:
    source, base = args.persona, ""
    if source not in example_names() and os.path.isdir(source):
        source, base = str(config_path(source)), base_prompt(Path(source))
    reading = read_persona(inputs.parse_persona_argument(source, reporter))
    raise_errors(reading.findings)
    persona = reading.persona
    fragments = inputs.read_fragments(args.fragments) if args.fragments else None
    prompt = build_system_prompt(base, persona, locale=args.locale, fragments=fragments)
    reporter.text(in_file_order(reading.findings), sys.stderr)
    if not prompt:
        _note("note: this persona states nothing for the model, so its prompt is empty")
        return 0
    if not persona.language and not args.locale:
        _note("note: `language` is not set, so the Spanish default was used")
    write(sys.stdout, prompt)
    if args.stats:
        sys.stdout.flush()
        sections = {BASE_PROMPT: base} | build_sections(persona, args.locale, fragments)
        _note("")
        _note(f"{'section':<18}{'words':>7}{'characters':>12}")
        for name, text in (sections | {"total": prompt}).items():
            if text:
                _note(f"{name:<18}{len(text.split()):>7}{len(text):>12}")
    return 0


def list_examples(args: Namespace, reporter: Reporter) -> int:
    width = max(map(len, example_names()))
    for name in example_names():
        print(f"{name:<{width}}  {load_example(name).language}  {example_summary(name)}")
    return 0


def _files_to_check(arguments: list[str]) -> tuple[list[str], int]:
    files, skipped = [], 0
    for argument in arguments:
        if not os.path.isdir(argument):
            files.append(argument)
            continue
        for path in inputs.yaml_files(argument):
            if inputs.is_unrelated(path):
                skipped += 1
            else:
                files.append(path)
    return list(dict.fromkeys(files)), skipped


def check(args: Namespace, reporter: Reporter) -> int:
    files, skipped = _files_to_check(args.paths)
    collected: list[Diagnostic] = []
    subjects = {}
    for file in files:
        try:
            subjects[file] = read_subject(inputs.parse_argument(file, reporter))
        except ConfigError as error:
            collected += error.diagnostics
    parents = {parent for subject in subjects.values() for parent in subject.ancestors}
    for file, subject in subjects.items():
        collected += all_findings(subject, is_parent=os.path.realpath(file) in parents)
    if not files:
        fix = "name a persona file, or a folder that has .yaml files"
        collected += problem(
            "no-files", "found no persona or agent config to check", fix
        ).diagnostics
    findings = in_file_order(collected)
    if args.format == "json":
        print(as_json(findings))
    elif args.format == "github":
        sys.stdout.writelines(as_annotation(found) + "\n" for found in findings)
    else:
        reporter.text(findings, sys.stdout)
    errors = [found.severity for found in findings].count("error")
    counts = f"{_counted(errors, 'error')}, {_counted(len(findings) - errors, 'warning')}"
    others = f" ({_counted(skipped, 'unrelated YAML file')} skipped)" if skipped else ""
    sys.stdout.flush()
    _note(f"checked {_counted(len(files), 'file')}: {counts}{others}")
    return 1 if errors or (args.strict and findings) else 0


def set_value(args: Namespace, reporter: Reporter) -> int:
    file = args.file if args.file == "-" else str(config_path(args.file))
    edited, warnings = set_field(inputs.parse_argument(file, reporter), args.key, args.value)
    if file == "-":
        sys.stdout.write(edited.text)
    else:
        save_document(edited, file)
    reporter.texts[inputs.STDIN] = edited.text
    reporter.text(in_file_order(warnings), sys.stderr)
    return 0


def schema(args: Namespace, reporter: Reporter) -> int:
    print(json.dumps(json_schema(), indent=2))
    return 0


def new(args: Namespace, reporter: Reporter) -> int:
    persona = None
    if args.persona is not None:
        persona = read_personality(inputs.parse_persona_argument(args.persona, reporter))
    folder = create_agent(args.root, args.id, persona=persona, name=args.name).directory
    reporter.text(all_findings(read_subject(parse_file(config_path(folder)))), sys.stderr)
    print(visible(str(folder)), flush=True)
    _note(
        f"created; edit its config.yaml, then run: personality preview {shlex.quote(str(folder))}"
    )
    return 0


def info(args: Namespace, reporter: Reporter) -> int:
    if args.agent == "-":
        config = read_agent_config(inputs.parse_argument("-", reporter))
    else:
        by_id = os.path.join(AGENTS_FOLDER, args.agent)
        is_id = not os.path.exists(args.agent) and os.path.isdir(by_id)
        config = load_agent(by_id if is_id else args.agent).config
    write(sys.stdout, build_info(config, locale=args.locale))
    return 0


def import_file(args: Namespace, reporter: Reporter) -> int:
    if args.file == "-":
        imported = import_bytes(inputs.read_stdin(MAX_IMPORT_BYTES), inputs.STDIN, args.key)
    else:
        imported = import_personality(args.file, key=args.key)
    persona = attrs.evolve(imported.personality, language=args.language)
    write(sys.stdout, dump_personality(persona).removesuffix("\n"))
    sys.stdout.flush()
    if imported.dropped:
        _note(f"left out, in whole or in part: {', '.join(imported.dropped)}")
    if not persona.language:
        _note("note: no language is set, so the prompt's frame is Spanish; try `--language en`")
    return 0
