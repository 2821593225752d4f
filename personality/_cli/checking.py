"""`check`."""

import os
import sys
from argparse import Namespace

from .._check.run import all_findings
from .._check.subject import read_subject
from .._errors import ConfigError, Diagnostic, in_file_order, problem
from . import inputs
from .output import Reporter, as_annotation, as_json, counted, note
from .parsers import Commands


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
    counts = f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}"
    others = f" ({counted(skipped, 'unrelated YAML file')} skipped)" if skipped else ""
    note(f"checked {counted(len(files), 'file')}: {counts}{others}")
    return 1 if errors or (args.strict and findings) else 0


def register(commands: Commands) -> None:
    add = commands.add("check", check, "find mistakes in personas and agent configs")
    add("paths", metavar="PATH", nargs="+", help="a file, or a folder to search for YAML files")
    add("--strict", action="store_true", help="fail on warnings too")
    add("--format", choices=("text", "json", "github"), default="text", help="default: text")
