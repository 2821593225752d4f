"""Where results go: the terminal, JSON, GitHub annotations or a page."""

import json
import os
import re
import sys
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, TextIO

import attrs

from ..._core.disk.documents import save_over
from ..._core.disk.files import file_error, read_text
from ..._core.errors import ConfigError, Diagnostic, help_line, label_of, problem, visible
from ..._core.read.keys import home_of
from ..._core.translation import tr
from ..._core.yaml.source import BOM, LINE_BREAK
from ..overview import render_page

STDIN = "<stdin>"
_KEY = re.compile(r"""\s*+(?:- ++)*+["']?([\w.-]{1,40}+)["']?:(?=\s|$)""")
_SECRET = re.compile(r"(?i)(token|key|secret|pass|pwd|credential|auth)[\w-]{0,40}+[\"']?\s*+[:=]")
# Outside the persona, only these keys' values are shown.
_PUBLIC = {"id", "version", "template", "cron", "kind"}


def _safe_lines(text: str) -> list[str]:
    """The file's lines, with everything hidden that is not known to be public."""
    lines = LINE_BREAK.split(text.removeprefix(BOM))
    tops = [key[1] if line[:1].strip() and (key := _KEY.match(line)) else "" for line in lines]
    # In a file with no `personality`, the persona's own fields are at the top.
    is_bare = not {"agent", "personality"} & {top.lower() for top in tops}
    safe, in_persona, secret_depth = [], False, None
    for line, top in zip(lines, tops, strict=True):
        if top and not line.startswith("-"):
            in_persona = top.lower() == "personality" or (is_bare and bool(home_of(top)))
        key, secret = _KEY.match(line), _SECRET.search(line)
        depth = len(line) - len(line.lstrip())
        if secret_depth is not None and (depth > secret_depth or not line.strip()):
            safe.append("")  # The secret goes on below its key.
            continue
        secret_depth = depth if secret else None
        if in_persona or (key and key[1] in _PUBLIC):
            shown = secret.end() if secret else len(line)
            shown = shown if in_persona else min(shown, len(line.split(" #")[0]))
        else:
            shown = key.end() if key else 0
        is_cut = shown and line[shown:].strip()
        safe.append(f"{line[:shown]} …" if is_cut else line[:shown])
    return safe


_OUR_MARK = b'<meta name="generator" content="personality">'


def refuse_unless_our_page(path: str) -> None:
    """The name after `--html` may be a site's own page or, with `--html *.yaml`, a persona."""
    if not os.path.isfile(path):
        return
    try:
        with open(path, "rb") as stream:
            start = stream.read(1024)
    except OSError as error:
        raise file_error(tr("cannot read the file"), path, error) from None
    if start and not (start.startswith(b"<!doctype html>") and _OUR_MARK in start):
        message = tr("this file lacks the mark of a page that we wrote, so it was not overwritten")
        fix = tr("write a new name after --html; or, if it is an old page of ours, delete it")
        raise problem("already-exists", message, fix, file=path)


def save_page(path: str, template: str, locale: str, **values: Any) -> None:
    page = render_page(template, locale, **values)
    # A reply that was cut inside an emoji has half of a character, which no file can hold.
    save_over(path, None, page.encode(errors="replace").decode())
    note(tr("wrote {file}", file=path))


_WIDTH = 100  # Of an excerpt.


def write(stream: TextIO, text: str) -> None:
    """Print exactly, except that a terminal is shown control codes and does not get to run them."""
    if stream.isatty():
        text = re.sub(r"[^\n\t]+", lambda part: visible(part[0]), text.replace("\r\n", "\n"))
    print(text, file=stream)


def note(text: str) -> None:
    """A line for the person, after whatever result has been printed."""
    sys.stdout.flush()
    print(visible(text), file=sys.stderr)


def remark(text: str) -> None:
    note(tr("note: {text}", text=text))


def display_width(text: str) -> int:
    """How many columns of a terminal a text takes."""
    printing = (char for char in text if not unicodedata.combining(char))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in printing)


class Reporter:
    """Prints findings. It keeps what came from standard input, which cannot be read again."""

    def __init__(self) -> None:
        self.stdin: str | None = None
        self._lines: dict[str, list[str]] = {}

    def text(self, findings: Iterable[Diagnostic], stream: TextIO | None = None) -> None:
        stream = stream or sys.stderr
        for found in findings:
            print(self._for_terminal(found) if stream.isatty() else found, file=stream)

    def source(self, name: str) -> str:
        """A file's text. It is empty if the file cannot be read, and a finding then says why."""
        if name == STDIN:
            return self.stdin or ""
        with suppress(ConfigError):
            return read_text(name) if os.path.isfile(name) else ""
        return ""

    def _source_line(self, found: Diagnostic) -> str:
        if not found.file or not found.line:
            return ""
        if found.file not in self._lines:
            self._lines[found.file] = _safe_lines(self.source(found.file))
        return "".join(self._lines[found.file][found.line - 1 : found.line])

    def _for_terminal(self, found: Diagnostic) -> str:
        def paint(text: str) -> str:
            code = "31" if found.severity == "error" else "33"
            return text if os.environ.get("NO_COLOR") else f"\x1b[1;{code}m{text}\x1b[0m"

        label = label_of(found)
        first, *rest = str(found).replace(label, paint(label), 1).split("\n")
        if not (line := self._source_line(found)).strip():
            return "\n".join([first, *rest])
        column = min((found.column or 1) - 1, len(line))
        start = max(0, column - _WIDTH + 30)
        gutter = f"  {found.line} | "
        caret = " " * display_width(visible(line[start:column])) + paint("^")
        shown = gutter + visible(line[start : start + _WIDTH])
        return "\n".join([first, shown, "| ".rjust(len(gutter)) + caret, *rest])


def as_json(findings: Iterable[Diagnostic], fixable: set[Diagnostic]) -> str:
    of_files = attrs.filters.exclude("value")  # Only a reply's findings have one.
    entries = [attrs.asdict(f, filter=of_files) | {"fixable": f in fixable} for f in findings]
    return json.dumps(entries, indent=2)


def as_annotation(found: Diagnostic) -> str:
    def escaped(text: object, special: str) -> str:
        return re.sub(f"[{special}]", lambda char: f"%{ord(char[0]):02X}", visible(str(text)))

    place = {"file": found.file, "line": found.line, "col": found.column, "title": found.rule}
    properties = ",".join(f"{key}={escaped(value, '%:,')}" for key, value in place.items() if value)
    lines = [found.message, *([help_line(found.help)] if found.help else [])]
    return f"::{found.severity} {properties}::{'%0A'.join(escaped(line, '%') for line in lines)}"
