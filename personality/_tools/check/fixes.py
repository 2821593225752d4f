"""The findings whose fix is certain, and applying those fixes to a file's text."""

import re
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple

import attrs

from ..._core.bundled import bundled_text, hints
from ..._core.errors import ConfigError, Diagnostic, KeyPath
from ..._core.model.agent import AgentConfig
from ..._core.model.fields import field_at, file_fields, is_choice
from ..._core.model.persona import Personality
from ..._core.model.spelling import certain, same_or_certain, squash, unaccented
from ..._core.read.keys import (
    AGENT_KEYS,
    EXTENDS,
    UNSET,
    agent_path,
    by_its_value,
    certain_value,
    full_key,
    is_modelled,
    persona_homes,
    persona_path,
    suits,
)
from ..._core.read.locks import locked_path
from ..._core.read.misread import reads_as_the_rest
from ..._core.read.outline import Part, Place, as_typed
from ..._core.yaml.editing.document import Document, assign
from ..._core.yaml.nodes import Mapping
from ..._core.yaml.parser import Parsed
from ..._core.yaml.source import Source
from ..._core.yaml.writing import inline
from ..._guard.reply import spans
from .agent import CONVENTIONS, SWITCHES
from .context import FileContext, read_context
from .moves import move, rename
from .rules import all_findings

_BEFORE_A_VALUE = re.compile(r" *+(?:- ++)*+(?:[\w.-]++: ++)?")
_COMMENT = re.compile(r"(?<! )(?: ++#(?= |$)| {2,}+#)")
_NEXT_LINE = re.compile(r"(?:[ \t]*+(?:#[^\r\n]*+)?(?:\r\n|\r|\n))*+( *+)")
# It may be a list, an alias, a block or a pair of quotes that went wrong, and not text at all.
_MAY_BE_SYNTAX = re.compile(r"""\[.*|\*[\w-]+|[|>].*|-.*|(["']).*\1|\{.*:.*""")


def _quoting(found: Diagnostic, source: Source) -> spans.Edit | None:
    """The edit that puts a value in quotes, if the value is surely that text."""
    if found.rule != "needs-quotes" or not found.line or not found.column:
        return None
    line_start = source.start_of_line(found.line)
    start, end = line_start + found.column - 1, source.line_end(line_start)
    before, value = source.text[line_start:start], source.text[start:end]
    if comment := _COMMENT.search(value):
        value, after = value[: comment.start()], value[comment.start() :]
        if reads_as_the_rest(value, after):
            return None
    value = value.rstrip()
    below = _NEXT_LINE.match(source.text, source.next_line(end))
    margin = len(before) - len(before.lstrip(" -" if ":" in before else " "))
    goes_on_below = below and len(below[1]) > margin and below.end() < len(source.text)
    has_another_key = any(map(is_modelled, re.findall(r"(?<!\S)(\w++):(?!\S)", value)))
    is_doubtful = (
        goes_on_below or has_another_key or " #" in value or _MAY_BE_SYNTAX.fullmatch(value)
    )
    if is_doubtful or not before.strip() or not _BEFORE_A_VALUE.fullmatch(before):
        return None
    return spans.Edit(start, start + len(value), inline(value, "'"))


# A version, tags, a server and encryption are facts about the bot, which no default can supply.
_DEFAULTED = (
    "missing-tool-use",
    "missing-memory-tool",
    "missing-knowledge-tool",
    "missing-log-level",
)
# Beside `personality`, only these keys are moved into it. A runtime could be reading any other,
# such as `greeting`, `verbosity` or `extends`. A trait is known by its value, in any language.
_TRAITS = ("tone", "emoji_style", "error_style", "formality", "humor", "response_style")
_ONLY_IN_PERSONAS = (
    "backstory",
    "expertise",
    "communication",
    "quirks",
    "avoid_topics",
    "catchphrases",
    "sample_exchanges",
    "custom_directives",
)


class Stage(IntEnum):
    """The order of fixes. A key moves to a section that has its right name by then, and a default
    is written last, so that it never takes the place of the author's own value."""

    IN_PLACE = 1
    MOVE = 2
    DEFAULT = 3


class Fix(NamedTuple):
    apply: Callable[[Parsed], Parsed]
    stage: Stage = Stage.IN_PLACE


@cache
def template_config() -> Document:
    """The agent template's config, whose values are the usual ones."""
    return Document.parse(bundled_text("templates", "agent", "config.yaml"))


def _as_written(place: Place, names: tuple[str, ...]) -> KeyPath | None:
    """A path in the file's own spelling; None if a single value stands in its way."""
    nearest = place.nearest(*names)
    rest = names[len(nearest.path) - len(place.path) :]
    is_open = not rest or nearest.is_empty or isinstance(nearest.node, Mapping)
    return (*nearest.path, *rest) if is_open else None


def _assigning(place: Place, values: dict[tuple[str, ...], Any]) -> Fix | None:
    paths = {path: value for names, value in values.items() if (path := _as_written(place, names))}

    def apply(parsed: Parsed) -> Parsed:
        for path, value in paths.items():
            parsed = assign(parsed, path, value)
        return parsed

    return Fix(apply, Stage.DEFAULT) if paths else None


def _convention(rule: str, context: FileContext) -> Fix | None:
    persona, top = context.persona, context.top
    # Under `extends`, a blank leaves the key to the parents, where a default would hide theirs.
    follows = context.place.states(EXTENDS)
    values: dict[tuple[str, ...], Any] = {}
    if rule in _DEFAULTED:
        paths = [tuple(key.split(".")) for key in CONVENTIONS[rule]]
        values = {path: template_config().get(path) for path in paths if not top.states(*path)}
    elif rule == "missing-skills-path":
        values = {("skills", "path"): context.config.skills.path}
    elif rule == "incomplete-behavior":
        absent = [key for key in SWITCHES if getattr(persona.behavior, key) is None]
        paths = [("personality", "behavior", key) for key in absent]
        values = {
            path: None if follows else template_config().get(path)
            for path in paths
            if not top.states(*path)
        }
    elif rule == "missing-languages-supported" and persona.language:
        values = {("personality", "languages_supported"): [] if follows else [persona.language]}
    return _assigning(top, values)


def _value(part: Part) -> Fix | None:
    value = certain_value(part)
    word = unaccented(str(part.data())).strip()
    # For a key, a related word is only a hint. For a choice, it names it, as `cálido` does; but
    # what is `normal` depends on who says it.
    if value is None and is_choice(part.kind) and word != "normal":
        value = next((one.value for one in part.kind if word in hints("related", one)), None)
    return None if value is None else Fix(lambda parsed: assign(parsed, part.place.path, value))


def _lock(part: Part) -> Fix | None:
    name = certain(str(part.data()).rpartition(".")[2], persona_homes())
    if not name or not locked_path(key := ".".join(full_key(name))) or "variables." in part.data():
        return None
    return Fix(lambda parsed: assign(parsed, part.place.path, key))


def _renaming(section: Place, child: Place, name: str) -> Fix | None:
    """With both `rol` and `cargo`, only the author knows which is the `role`."""
    others = (other.path[-1] for other in section.children if other is not child)
    if any(same_or_certain(key, [name]) for key in others):
        return None
    return Fix(lambda parsed: rename(parsed, child.path, name))


def _moving(child: Place, root: Place, kind: type, names: tuple[str, ...]) -> Fix | None:
    """Move an entry to a path below `root`, if that is free and its field takes the value."""
    if names[0] == "variables" and names[1:]:
        # The name is the author's own, so it is compared letter for letter.
        variables = root.find("variables")
        is_taken = variables and any(at.path[-1] == names[1] for at in variables.children)
        is_open = not variables or variables.is_empty or isinstance(variables.node, Mapping)
        parent = _as_written(root, names[:1])
        is_valid = is_open and not is_taken and as_typed(child) is not None
        target = (*parent, names[1]) if parent and is_valid else None
    else:
        field = field_at(kind, names)
        is_valid = not root.find(*names) and (not field or suits(child, field))
        target = _as_written(root, names) if is_valid else None
    return Fix(lambda parsed: move(parsed, child.path, target), Stage.MOVE) if target else None


def _cannot_be_the_hosts(key: object, name: str) -> bool:
    """Whether a key beside `personality`, whose value suits `name`, is surely the persona's."""
    return name in _TRAITS or (name in _ONLY_IN_PERSONAS and squash(key) == squash(name))


def _dotted_key(child: Place, context: FileContext, *, is_beside: bool) -> Fix | None:
    if names := persona_path(key := child.path[-1]):
        is_spelt_out = str(key).count(".") == len(names)  # It starts with `personality.`.
        is_ours = not is_beside or is_spelt_out or names[0] in _ONLY_IN_PERSONAS
        return _moving(child, context.place, Personality, names) if is_ours else None
    # A runtime may read `llm.model` just as it is typed, but `agent` is the library's section.
    if is_beside and (names := agent_path(key)) and names[0] == "agent":
        return _moving(child, context.top, AgentConfig, names)
    return None


def _key(found: Diagnostic, context: FileContext) -> Fix | None:
    section = context.parts.get(found.path[:-1])
    parent = section.place if section else context.top
    if not (child := parent.find(str(found.path[-1]))) or child.path != found.path:
        return None
    if section and not attrs.has(section.kind):  # Its keys are not fields, as in `enforce`.
        return None
    key, fields = found.path[-1], file_fields(section.kind) if section else {}
    own = [*fields, EXTENDS, UNSET] if section and section.kind is Personality else [*fields]
    if name := by_its_value(certain(key, own), parent, child):
        is_nested = parent is not context.place
        is_valid = name not in fields or suits(child, fields[name], is_in_its_section=is_nested)
        return _renaming(parent, child, name) if is_valid else None
    if any(isinstance(step, int) for step in found.path):  # In a sample.
        return None
    is_beside = not section and (
        found.rule == "stray-key" or not AGENT_KEYS.isdisjoint(context.top.keys)
    )
    if "." in str(key):
        return _dotted_key(child, context, is_beside=is_beside)
    name = by_its_value(same_or_certain(key, persona_homes()), context.place, child)
    if name == "personality" and parent is context.top and child.keys:
        return _renaming(parent, child, name)
    if not name or (is_beside and not _cannot_be_the_hosts(key, name)):
        return None
    return _moving(child, context.place, Personality, full_key(name))


def _fix_for(found: Diagnostic, context: FileContext) -> Fix | None:
    """The fix of one of a file's own findings."""
    part = context.parts.get(found.path)
    if found.rule in ("invalid-choice", "invalid-flag"):
        return part and _value(part)
    if found.rule == "unknown-lock":
        return part and _lock(part)
    if found.rule in ("unknown-key", "misplaced-key", "stray-key"):
        return _key(found, context)
    return _convention(found.rule, context)


# Each fix parses the file again. Past this many characters in all, the rest wait for another run.
_BUDGET = 2_000_000


def is_fixable(found: Diagnostic, source: Source, context: FileContext | None) -> bool:
    if found.file != source.name:
        return False
    return bool(_quoting(found, source) or (context and _fix_for(found, context)))


def _with_quotes(source: Source, findings: tuple[Diagnostic, ...]) -> str | None:
    own = (found for found in findings if found.file == source.name)
    edits = {edit for found in own if (edit := _quoting(found, source))}
    return source.bom + spans.apply(source.text, edits) if edits else None


def _one_step(source: Source, parse: Callable[[str], Parsed], *, agent: bool) -> str | None:
    try:
        parsed = parse(source.as_saved)
    except ConfigError as error:
        return _with_quotes(source, error.diagnostics)
    context = read_context(parsed, agent=agent)
    findings = all_findings(context)
    if text := _with_quotes(source, findings):
        return text
    fixes = (_fix_for(found, context) for found in findings if found.file == source.name)
    for fix in sorted(filter(None, fixes), key=lambda fix: fix.stage):
        with suppress(ConfigError):  # The editor refuses what it cannot do exactly.
            if (edited := fix.apply(parsed).source).text != source.text:
                return edited.as_saved
    return None


def fixed_text(text: str, name: str, parse: Callable[[str], Parsed], *, agent: bool) -> str:
    """One fix can uncover another, as a renamed key does its value, so it goes on to the end."""
    for _ in range(1 + _BUDGET // max(len(text), 1000)):
        if (better := _one_step(Source(text, name), parse, agent=agent)) is None:
            break
        text = better
    return text
