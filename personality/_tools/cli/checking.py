"""`check`, and its fixes."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from difflib import unified_diff

from ..._core.disk.documents import save_over
from ..._core.disk.personas import Opener
from ..._core.errors import ConfigError, Diagnostic, in_file_order
from ..._core.translation import tr
from ..._core.yaml.parser import Parsed
from ..._core.yaml.source import Source
from ..cases import looks_like_cases, read_cases
from ..check.context import read_context
from ..check.fixes import fixed_text, is_fixable
from ..check.rules import all_findings
from ..fleet.searching import CheckedFile, FileSearch
from .inputs import parse_stdin
from .output import STDIN, Reporter, as_annotation, as_json, note, write
from .parsers import Parser


def _check_files(args: Namespace, reporter: Reporter) -> tuple[FileSearch, list[CheckedFile]]:
    search = FileSearch((path for path in args.paths if path != "-"), within=args.within)
    files = search.check_files()
    if "-" in args.paths:
        try:
            context = read_context(parse_stdin(reporter))
            files.append(CheckedFile(STDIN, context, all_findings(context)))
        except ConfigError as error:
            files.append(CheckedFile(STDIN, None, error.diagnostics))
    return search, [_as_cases(file, reporter) or file for file in files]


def _as_cases(file: CheckedFile, reporter: Reporter) -> CheckedFile | None:
    """A file for `personality test` often lies beside its persona, and is checked as what it is."""
    if not looks_like_cases(text := _source(file, reporter).text):
        return None
    try:
        return CheckedFile(file.name, None, tuple(read_cases(text, file.name)[1]))
    except ConfigError as error:
        return CheckedFile(file.name, None, error.diagnostics)


def _source(file: CheckedFile, reporter: Reporter) -> Source:
    if file.context:
        return file.context.top.source
    return Source(reporter.source(file.name), file.name)


def _fixable(file: CheckedFile, reporter: Reporter) -> set[Diagnostic]:
    source = _source(file, reporter)
    if not source.text or looks_like_cases(source.text):
        return set()
    return {found for found in file.findings if is_fixable(found, source, file.context)}


def _fixed(file: CheckedFile, old: str, within: str | None) -> str:
    def parse(text: str) -> Parsed:
        if file.name == STDIN:
            return Parsed.of(text, STDIN)
        return Opener(within).parsed(text.encode(), file.name, os.path.realpath(file.name))

    return fixed_text(old, file.name, parse, agent=file.in_a_fleet)


def _changes(
    files: list[CheckedFile], reporter: Reporter, within: str | None
) -> Iterator[tuple[str, str, str]]:
    """The name, the text and the fixed text of each file that has something to fix."""
    for file in files:
        old = _source(file, reporter).as_saved
        if _fixable(file, reporter) and (new := _fixed(file, old, within)) != old:
            yield file.name, old, new


def _show_diffs(files: list[CheckedFile], reporter: Reporter, within: str | None) -> int:
    changes = list(_changes(files, reporter, within))
    for name, old, new in changes:
        # No lines of context, as the line beside a change may hold a password.
        lines = unified_diff(old.splitlines(), new.splitlines(), name, name, n=0, lineterm="")
        write(sys.stdout, "\n".join(lines))
    count = len(changes)
    note(tr("would fix 1 file") if count == 1 else tr("would fix {count} files", count=count))
    has_errors = any(found.severity == "error" for file in files for found in file.findings)
    return 1 if changes or has_errors else 0


def _fix(files: list[CheckedFile], reporter: Reporter, within: str | None) -> list[Diagnostic]:
    """Gives the failures to save."""
    failures: list[Diagnostic] = []
    for name, old, new in _changes(files, reporter, within):
        try:
            if name == STDIN:
                reporter.stdin = new
            else:
                save_over(name, old, new)
                note(tr("fixed {name}", name=name))
        except ConfigError as error:
            failures += error.diagnostics
    return failures


def _summary(files: int, findings: tuple[Diagnostic, ...], fixable: int, skipped: int) -> str:
    errors = [found.severity for found in findings].count("error")
    warnings = len(findings) - errors
    checked = tr("checked 1 file") if files == 1 else tr("checked {count} files", count=files)
    counts = [
        tr("1 error") if errors == 1 else tr("{count} errors", count=errors),
        tr("1 warning") if warnings == 1 else tr("{count} warnings", count=warnings),
    ]
    text = f"{checked}: {', '.join(counts)}"
    if fixable:
        text += "; " + tr("{count} fixable with --fix", count=fixable)
    if skipped == 1:
        return f"{text} {tr('(1 unrelated YAML file skipped)')}"
    if skipped:
        return f"{text} {tr('({count} unrelated YAML files skipped)', count=skipped)}"
    return text


def check(args: Namespace, reporter: Reporter) -> int:
    search, files = _check_files(args, reporter)
    if args.diff and files:
        return _show_diffs(files, reporter, args.within)
    others, stream = [], sys.stdout
    if args.fix:
        others = _fix(files, reporter, args.within)
        search, files = _check_files(args, reporter)
        if "-" in args.paths:
            sys.stdout.write(reporter.source(STDIN))
            stream = sys.stderr
    if not files:
        fix = tr("name a persona file, or a folder that has .yaml files")
        message = tr("found no persona or agent config to check")
        others.append(Diagnostic(rule="no-files", message=message, help=fix))
    of_files = (found for file in files for found in file.findings)
    findings = in_file_order([*others, *search.of_folders, *of_files])
    fixable = {found for file in files for found in _fixable(file, reporter)}
    if args.format == "json":
        print(as_json(findings, fixable), file=stream)
    elif args.format == "github":
        stream.writelines(as_annotation(found) + "\n" for found in findings)
    else:
        reporter.text(findings, stream)
    for name in search.skipped:
        note(tr("skipped {name}: it does not look like a persona; name it to check it", name=name))
    note(_summary(len(files), findings, len(fixable), len(search.skipped)))
    has_errors = any(found.severity == "error" for found in findings)
    return 1 if has_errors or (args.strict and findings) else 0


def register(parser: Parser) -> None:
    command = parser.add_command("check", check, tr("find mistakes in personas and agents"))
    command.add("paths", tr("PATH"), tr("a file, or a folder to search for YAML files"), nargs="+")
    command.add_flag("--strict", tr("fail on warnings too"))
    command.add_flag("--fix", tr("apply the fixes that are certain, keeping comments"))
    command.add_flag("--diff", tr("show what --fix would change, and write nothing"))
    command.add_format("json", "github")
    command.add_within()
