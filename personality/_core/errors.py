"""Findings as data, and the exceptions that carry them."""

import re
from collections.abc import Iterable
from typing import Any, Literal

import attrs

from .translation import tr

KeyPath = tuple[str | int, ...]

# Control codes, line separators and direction overrides: what a terminal acts on, not shows.
_INVISIBLE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def visible(text: str) -> str:
    """Spell out, as escapes, the characters that could move a cursor or start a new line."""
    return re.sub(_INVISIBLE, lambda match: ascii(match[0])[1:-1], text)


def quoted(value: object) -> str:
    """A user's word for use in a message: in backticks, on one line, and short."""
    text = str(value)
    return f"`{visible(text[:60])}{'…' if len(text) > 60 else ''}`"


@attrs.frozen(kw_only=True)
class Diagnostic:
    """One finding: `message` states the problem, `help` the fix. Lines and columns start at 1.

    `value` is what a retry names for a reply's finding, such as the phrase. `==` leaves it out.
    """

    rule: str
    severity: Literal["error", "warning"] = "error"
    message: str
    help: str | None = None
    path: KeyPath = ()
    file: str | None = None
    line: int | None = None
    column: int | None = None
    value: str | None = attrs.field(default=None, eq=False, repr=False)

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        place = place or ".".join(map(str, self.path))
        text = visible(f"{place}{': ' if place else ''}{label_of(self)} {self.message}")
        return f"{text}\n  {help_line(visible(self.help))}" if self.help else text


def label_of(found: Diagnostic) -> str:
    """Such as `warning[too-long]`. A host's own diagnostic may have any severity."""
    names = {"error": tr("error"), "warning": tr("warning")}
    return f"{names.get(found.severity, found.severity)}[{found.rule}]"


def help_line(text: str) -> str:
    return tr("help: {text}", text=text)


class PersonalityError(Exception):
    """Base of every error that this library raises."""


class ConfigError(PersonalityError, ValueError):
    """A file or value cannot be used. `diagnostics` holds every problem that was found."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def problem(
    rule: str, message: str, help: str | None = None, *, file: str | None = None
) -> ConfigError:
    """An error with one finding that has no line."""
    return ConfigError([Diagnostic(rule=rule, message=message, help=help, file=file)])


def in_file_order(findings: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Sort by place, and drop repeats."""
    unique = dict.fromkeys(findings)
    return tuple(sorted(unique, key=lambda d: (d.file or "", d.line or 0, d.column or 0)))


def raise_errors(findings: Iterable[Diagnostic]) -> None:
    """Raise one `ConfigError` with all the errors among the findings, if there are any."""
    if errors := in_file_order(d for d in findings if d.severity == "error"):
        raise ConfigError(errors)


def log_warnings(findings: Iterable[Diagnostic]) -> None:
    for found in findings:
        import logging  # Slow to import, and a clean file needs none.

        logging.getLogger("personality").warning("%s", found)


def expect(value: object, kind: Any, name: str) -> None:
    """Refuse a public function's argument of the wrong type, before it fails somewhere deeper."""
    if not isinstance(value, kind):
        message = tr(
            "`{name}` must be {expected}, not {found}",
            name=name,
            expected=kind.__name__,
            found=type(value).__name__,
        )
        raise problem("wrong-type", message)
