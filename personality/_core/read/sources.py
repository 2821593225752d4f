"""Personas from and to YAML text. Pure."""

from collections.abc import Mapping
from typing import Any

import attrs

from ..errors import Diagnostic, expect, log_warnings, problem, raise_errors
from ..model.conversion import stated
from ..model.overlay import overlay_all
from ..model.persona import Personality
from ..translation import tr
from ..yaml.nodes import from_python
from ..yaml.parser import Parsed
from ..yaml.source import Source
from .persona import bundled_persona, read_persona


def parsed_from(source: str | Mapping[str, Any]) -> Parsed:
    if isinstance(source, str):
        return Parsed.of(source, "<string>")
    if isinstance(source, Mapping):
        return Parsed(Source("", None), from_python(source))
    message = tr("expected YAML text or a mapping, found {found}", found=type(source).__name__)
    fix = tr("to read a file, use `load_personality` or `load_agent`")
    raise problem("wrong-type", message, fix)


def read_personality(parsed: Parsed, base: Personality | None = None) -> Personality:
    reading = read_persona(parsed, base=base)
    raise_errors(reading.findings)
    log_warnings(reading.findings)
    return reading.persona


def read_lent_personality(parsed: Parsed) -> Personality:
    """A file's persona for another agent to take. An agent's own name stays behind."""
    reading = read_persona(parsed)
    raise_errors(reading.findings)
    return (
        attrs.evolve(reading.persona, name=None) if reading.is_named_by_agent else reading.persona
    )


def parse_personality(source: str | Mapping[str, Any]) -> Personality:
    """Read a persona from YAML text or a mapping, with its fields bare or under `personality`.

    Returns the `Personality`. Raises `ConfigError` with every error in it.
    """
    return read_personality(parsed_from(source))


def _laid_over(below: Personality, above: Personality) -> Personality:
    """As if a file extended the two, in that order."""
    parents = [below, above]
    result = overlay_all(parents)
    if not result.locked:
        return result
    from .locks import broken_locks, unknown_locks, with_locked_policies_first

    found = {"unknown-lock": [*unknown_locks(result)], "locked-key": broken_locks(parents, result)}
    raise_errors(
        Diagnostic(rule=rule, message=lock.message, help=lock.help, path=lock.path)
        for rule, locks in found.items()
        for lock in locks
    )
    return with_locked_policies_first(parents, result)


def extend_personality(
    personality: Personality, overlay: Personality | str | Mapping[str, Any]
) -> Personality:
    """Lay `overlay` over a persona by the rules of `extends`.

    It is a `Personality`, or else YAML text or a mapping, which may also `replace` and `unset`.

    Returns the new `Personality`. Raises `ConfigError` with every error in the overlay, such as a
    change to a `locked` key.
    """
    expect(personality, Personality, "personality")
    if isinstance(overlay, Personality):
        return _laid_over(personality, overlay)
    return read_personality(parsed_from(overlay), personality)


def load_example(name: str) -> Personality:
    """Returns a bundled persona. Raises `ConfigError` for a name not in `example_names()`."""
    expect(name, str, "name")
    return read_personality(bundled_persona(name))


def dump_personality(personality: Personality) -> str:
    """Write a persona as YAML, with the stated fields only.

    Returns text that `parse_personality` reads back as equal. Raises `ConfigError` only for an
    argument of the wrong type.
    """
    expect(personality, Personality, "personality")
    return dump_data({"personality": stated(personality)})


def dump_bare(persona: Personality) -> str:
    """The same, with the fields at the top of the file and not under `personality`."""
    return dump_data(stated(persona))


def dump_data(data: dict[str, Any]) -> str:
    from ..yaml.writing import Indentation, entries

    return "".join(f"{line}\n" for line in entries(data, 0, Indentation()))
