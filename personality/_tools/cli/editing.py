"""`set`, and `schema` for those who edit by hand.

The library's keys are found in any spelling. A variable's name or a runtime's key is the user's
own, and is matched letter for letter: `username` is not `user_name`.
"""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import Any, NamedTuple

import attrs

from ..._core.disk.documents import as_document, save_document
from ..._core.disk.folders import config_path
from ..._core.disk.personas import parse_file
from ..._core.errors import (
    ConfigError,
    Diagnostic,
    KeyPath,
    in_file_order,
    problem,
    quoted,
    raise_errors,
)
from ..._core.model.agent import AgentConfig, Tool, Tools
from ..._core.model.conversion import convert, stated
from ..._core.model.fields import (
    entry_type,
    file_fields,
    item_type,
    key_in,
    may_be_by_language,
    plain_type,
    split,
)
from ..._core.model.persona import Personality
from ..._core.model.spelling import FLAGS, certain, closest, squash
from ..._core.model.traits import RULE_IDS, Action
from ..._core.model.variables import ByLanguage, Enforcement
from ..._core.read.keys import AGENT_KEYS, EXTENDS, TYPO, UNSET, full_key, home_of, persona_homes
from ..._core.read.misread import holds_several, misread_text
from ..._core.read.outline import (
    REPLACE,
    Place,
    as_typed,
    is_section,
    is_text_in_disguise,
    outline,
    replacement,
)
from ..._core.read.structure import structure
from ..._core.translation import tr
from ..._core.yaml.editing.document import Document
from ..._core.yaml.nodes import Mapping, Scalar, Sequence
from ..._core.yaml.parser import Parsed
from ..check.context import FileContext, read_context
from ..check.fixes import template_config
from ..check.rules import all_findings
from ..schema import json_schema
from . import inputs
from .output import Reporter, note
from .parsers import Commands, add_within


class Location(NamedTuple):
    path: KeyPath  # As the file spells it.
    kind: Any  # None for a key that is the runtime's.
    place: Place | None  # None if the file lacks the key.
    notes: list[str]  # About other keys that may have been meant.


def _exactly(place: Place, step: str | int) -> Place | None:
    key = key_in(place.node.entries if isinstance(place.node, Mapping) else place.children, step)
    return next((child for child in place.children if child.path[-1] == key), None)


def _dotted(path: KeyPath) -> str:
    return quoted(".".join(map(str, path)))


def _in_persona(context: FileContext, steps: KeyPath) -> KeyPath:
    """A key that only one field has needs no section in front."""
    name = next((name for name in persona_homes() if squash(name) == squash(steps[0])), None)
    if name is None or context.place.find(name):
        return (*context.place.path, *steps)
    return (*context.place.path, *full_key(name), *steps[1:])


def _refuse_if_a_slip(key: str) -> None:
    """A new top-level key of an agent's config is the runtime's, unless it is nearly ours."""
    names = [*persona_homes(), *sorted(AGENT_KEYS)]
    meant = (
        f"agent.{key}"
        if key in ("enabled", "template")
        else certain(key, names) or closest(key, names, TYPO)
    )
    if meant and key not in AGENT_KEYS:
        fix = tr(
            "did you mean `{meant}`? If the key is your runtime's, add it to the file by hand",
            meant=meant,
        )
        raise problem("unknown-key", tr("unknown key {key}", key=quoted(key)), fix)


def _full_path(context: FileContext, key: str) -> KeyPath:
    """A persona's key may leave out `personality.`, whether or not the file has that level."""
    steps, is_bare = split(key), context.place is context.top
    if not steps or not all(steps):
        raise problem(
            "unknown-key",
            tr("{key} is not a key", key=quoted(key)),
            tr("write one like `agent.name`"),
        )
    first = str(steps[0])
    if squash(first) == "personality":
        return _in_persona(context, steps[1:]) if steps[1:] else context.place.path or steps
    if squash(first) in file_fields(AgentConfig):
        if is_bare:
            message = tr(
                "{first} is an agent's section, and this file is a bare persona",
                first=quoted(first),
            )
            raise problem(
                "unknown-key", message, tr("make an agent with `personality new ID --from FILE`")
            )
        return steps
    if not is_bare and _exactly(context.top, first):
        return steps
    if context.is_agent and not home_of(first):
        _refuse_if_a_slip(first)
        return steps
    return _in_persona(context, steps)


def _below(kind: Any, step: str | int) -> tuple[str | None, Any]:
    """The library's name for a step, if it has one, and the type that the step leads to."""
    fields = file_fields(kind) if attrs.has(kind) else {}
    if name := next((name for name in fields if squash(name) == squash(step)), None):
        annotation = fields[name].type
        return name, ByLanguage if may_be_by_language(annotation) else plain_type(annotation)
    if kind is Personality and squash(step) in (EXTENDS, UNSET):
        return squash(step), tuple[str, ...]
    if kind is Enforcement:
        return next((name for name in RULE_IDS if squash(name) == squash(step)), None), Action
    return None, Tool if kind is Tools else entry_type(kind) or item_type(kind)


def locate(context: FileContext, key: str) -> Location:
    kind: Any = Personality if context.place is context.top else AgentConfig
    place: Place | None = context.top
    path: KeyPath = ()
    notes = []
    for step in _full_path(context, key):
        name, kind = _below(kind, step)
        parent, place = place, place and (place.find(name) if name else _exactly(place, step))
        if parent and not place and (similar := parent.find(str(step))):
            notes.append(
                tr(
                    "{key} is a new key; {similar} is unchanged",
                    key=quoted(step),
                    similar=_dotted(similar.path),
                )
            )
        if place and item_type(kind):
            place = replacement(place) or place
        path = place.path if place else (*path, name or step)
    is_beside = context.place is not context.top and squash(path[0]) != "personality"
    if is_beside and home_of(path[0]):
        own = _dotted(("personality", *path))
        notes.append(
            tr(
                "{key} is outside the persona; the persona's own is {own}",
                key=_dotted(path),
                own=own,
            )
        )
    return Location(path, kind, place, notes)


_BY_LANGUAGE = r"""\s*\{\s*["']?[\w-]+["']?\s*:"""  # Not a text that starts with `{name}`.
_NUMBER = re.compile(r"[-+]?(?:0|[1-9][0-9]*)?(?:\.[0-9]+)?(?<=[0-9])(?:[eE][-+]?[0-9]+)?")


def _is_bracketed(text: str, pairs: tuple[str, ...] = ("[]", "{}")) -> bool:
    return text.strip()[0] + text.strip()[-1] in pairs


def _refuse(findings: list[Diagnostic]) -> None:
    """What would be a warning in a file is an error here: the edit would save the wrong value."""
    raise_errors(attrs.evolve(found, severity="error") for found in findings)


def _misread(place: Place) -> list[Diagnostic]:
    if not place.children:
        return list(misread_text(outline(place, str)))
    own = misread_text(outline(place, str if place.keys else tuple[str, ...]))
    return [*own, *(found for child in place.children for found in _misread(child))]


def _as_yaml(text: str, kind: Any) -> Any:
    parsed = Parsed.of(text, "<value>")
    place = Place(parsed.source, parsed.root)
    _refuse([*parsed.errors, *_misread(place)])
    if item_type(kind) is not str and not entry_type(kind):
        return parsed.root.data()
    value, findings = structure(outline(place, kind))
    _refuse(findings)
    return stated(value)


def field_value(text: str, kind: Any) -> Any:
    if kind is str or (kind is ByLanguage and not re.match(_BY_LANGUAGE, text)):
        return text
    if not text.strip():
        return [] if item_type(kind) else None
    if not is_section(kind) and not item_type(kind):
        return stated(convert(text, kind))
    if (item := item_type(kind)) and not attrs.has(item) and not _is_bracketed(text, ("[]",)):
        return [text]
    return _as_yaml(text, kind)


def host_value(text: str, path: KeyPath, old: object) -> Any:
    """A value for a key that is the runtime's. `old` is what is there, or what usually is."""
    word = text.strip().lower()
    if not word:
        return None
    if _is_bracketed(text):
        return _as_yaml(text, None)
    value = Scalar(text, "").data()
    if value is None or text.startswith("$"):  # The runtime may expand a variable.
        return value
    if isinstance(old, bool) or (old is None and path[-1] == "enabled"):
        return convert(text, bool)
    if isinstance(old, str) and old.lower() in FLAGS and word in FLAGS:
        return FLAGS[word]
    if isinstance(old, int | float) and _NUMBER.fullmatch(word):
        return Scalar(word, "").data()
    if isinstance(old, int | float) and re.fullmatch(r"[-+]?[0-9]+(,[0-9]+)+", word):
        fix = tr("write decimals with a point, and thousands with no separator")
        raise problem("wrong-type", tr("{text} is not a number", text=quoted(text)), fix)
    # `1.10` and `007` would come back as other text.
    value = value if str(value).lower() == word and not (old and isinstance(old, str)) else text
    return [value] if isinstance(old, list) else value


class FieldChange(NamedTuple):
    document: Document
    warnings: list[Diagnostic]  # Those that the edit brings.
    notes: list[str]  # What it did that the user may not expect.


def _usual_value(document: Document, at: Location) -> Any:
    """What a runtime's key holds, or else what the template has there."""
    old = document.get(at.path)
    return template_config().get(at.path) if old is None else old


def _value(document: Document, at: Location, text: str) -> Any:
    if at.kind is not None:
        return field_value(text, at.kind)
    return host_value(text, at.path, _usual_value(document, at))


def _item(place: Place, kind: Any) -> Any:
    """The library's texts keep their spelling, so `1.10` is not `1.1`."""
    return (as_typed(place) if item_type(kind) is str else None) or place.node.data()


def _items(place: Place | None, kind: Any) -> list[Any]:
    items = (replacement(place) or place).items if place else []
    return [_item(item, kind) for item in items if not item.is_empty]


def _assigned(document: Document, at: Location, text: str) -> Document:
    if str(at.path[-1]).isdecimal() and isinstance(single := document.get(at.path[:-1]), str):
        document = document.with_value(at.path[:-1], [single])  # `expertise: linux` is a list too.
    return document.with_value(at.path, _value(document, at, text))


def _appended(document: Document, at: Location, text: str) -> Document:
    if not (item_type(at.kind) if at.kind else isinstance(_usual_value(document, at), list | None)):
        message = tr("{key} is not a list", key=quoted(at.path[-1]))
        raise problem("wrong-type", message, tr("leave out --append to replace its value"))
    given = _value(document, at, text)
    if given in (None, []):
        raise problem(
            "wrong-type", tr("there is nothing to append"), tr("give an item, or a list of them")
        )
    items = _items(at.place, at.kind)
    for item in given if isinstance(given, list) else [given]:
        if item in items:
            continue
        items.append(item)
        if isinstance(written := document.get(at.path), list):
            document = document.with_value((*at.path, len(written)), item)
        else:
            document = document.with_value(at.path, items)
    return document


def _dropped(old: Place, new: Place | None, kind: Any) -> Iterator[Place]:
    """The items and keys that are at or below `old`, and that `new` lacks."""
    if item_type(kind) or isinstance(old.node, Sequence):
        kept = _items(new, kind)
        items = (replacement(old) or old).items
        yield from (item for item in items if item.states() and _item(item, kind) not in kept)
    elif isinstance(old.node, Mapping) and not is_text_in_disguise(old):
        for child in (child for child in old.children if child.states()):
            name, below = _below(kind, child.path[-1])
            same = new and (new.find(name) if name else _exactly(new, child.path[-1]))
            yield from _dropped(child, same, below) if same and same.states() else [child]
    elif old.key is None and old.states() and not (new and new.states()):
        yield old  # An item that was set to nothing.


def _losses(old: Location, new: Location, *, may_replace: bool) -> list[str]:
    """Notes on what an edit removes. Without `may_replace`, removing anything is an error."""
    if not old.place or not (lost := list(_dropped(old.place, new.place, old.kind))):
        return []
    if item_type(old.kind) or not isinstance(old.place.node, Mapping):
        what = tr("1 item") if len(lost) == 1 else tr("{count} items", count=len(lost))
        fix = tr("use --append to add to the list, or --replace to remove what it has")
    else:
        what = ", ".join(_dotted(place.path[len(old.path) :]) for place in lost)
        fix = tr("set one of its keys, with --append if that is a list; or use --replace")
    key = quoted(next(s for s in reversed(old.path) if s != REPLACE and isinstance(s, str)))
    if not may_replace:
        message = tr("this would remove {what} from {key}", what=what, key=key)
        raise problem("already-exists", message, fix)
    # In full, so that they can be put back. A runtime's values may be secrets.
    values = [
        f"  - {as_typed(place) or place.node.data()}" for place in lost if item_type(old.kind)
    ]
    return [tr("removed {what} from {key}", what=what, key=key), *values]


def _new_warnings(before: FileContext, after: FileContext) -> list[Diagnostic]:
    """New errors raise. Old ones may stay, so that a file can be mended one key at a time."""
    old = {(found.rule, found.path, found.message) for found in all_findings(before)}
    new = [f for f in all_findings(after) if (f.rule, f.path, f.message) not in old]
    # The lines are those of a text that was never saved.
    errors = [attrs.evolve(f, line=None, column=None) for f in new if f.severity == "error"]
    if errors:
        raise ConfigError(errors)
    return new


def set_field(parsed: Parsed, key: str, text: str, append: bool, replace: bool) -> FieldChange:
    document, before = as_document(parsed), read_context(parsed)
    at = locate(before, key)
    edited = (_appended if append else _assigned)(document, at, text)
    after = read_context(edited._parsed)
    warnings = _new_warnings(before, after)
    if append:
        notes = (
            [tr("{key} has that already", key=quoted(at.path[-1]))] if edited == document else []
        )
    else:
        notes = _losses(at, locate(after, key), may_replace=replace)
    is_one_item = item_type(at.kind) and not text.lstrip().startswith("[")
    if is_one_item and not warnings and holds_several(at.path, text, is_set_apart=False):
        notes.append(
            tr("{text} is saved as one item; for several, write '[a, b]'", text=quoted(text))
        )
    return FieldChange(edited, warnings, at.notes + notes)


_ATTEMPTS = 20


def _edit_and_save(file: str, args: Namespace) -> FieldChange:
    """If another edit is saved first, this one is made again on top of it."""
    for attempts_left in reversed(range(_ATTEMPTS)):
        edit = set_field(
            parse_file(file, within=args.within), args.key, args.value, args.append, args.replace
        )
        try:
            save_document(edit.document, file)
            break
        except ConfigError as error:
            if error.diagnostics[0].rule != "file-changed" or not attempts_left:
                raise
    return edit


def set_value(args: Namespace, reporter: Reporter) -> int:
    if args.append and args.replace:
        args.usage_error(tr("give either --append or --replace"))
    if args.file == "-":
        parsed = inputs.parse_argument("-", reporter, None)
        edit = set_field(parsed, args.key, args.value, args.append, args.replace)
        sys.stdout.write(edit.document.text)
    else:
        edit = _edit_and_save(str(config_path(args.file)), args)
    for line in edit.notes:
        note(line)
    reporter.texts[inputs.STDIN] = edit.document.text
    reporter.text(in_file_order(edit.warnings), sys.stderr)
    return 0


def schema(args: Namespace, reporter: Reporter) -> int:
    print(json.dumps(json_schema(), indent=2))
    return 0


def register(commands: Commands) -> None:
    more = tr("Comments and layout stay. An edit that would bring in an error is not saved.")
    add = commands.add("set", set_value, tr("change one value in a file"), more)
    add(
        "file",
        metavar=tr("FILE"),
        help=tr("a YAML file or an agent's folder; `-` edits stdin to stdout"),
    )
    add("key", metavar=tr("KEY"), help=tr("such as tone, humor, expertise.0 or agent.name"))
    add(
        "value",
        metavar=tr("VALUE"),
        help=tr("text, a choice, yes or no, or a list: '[linux, bash]'"),
    )
    add("--append", action="store_true", help=tr("add to a list, and keep the items that it has"))
    add("--replace", action="store_true", help=tr("let a list or a section lose what it has"))
    add_within(add)

    commands.add("schema", schema, tr("print the JSON Schema for editors"))
