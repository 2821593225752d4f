"""The list of formats, and importing and exporting through it."""

import os

import attrs

from ..._core.disk.files import StrPath, read_bytes
from ..._core.errors import expect, problem, quoted
from ..._core.model.conversion import stated
from ..._core.model.persona import Personality
from ..._core.model.spelling import suggest
from ..._core.read.sources import dump_personality
from ..._core.translation import tr
from ..._core.yaml.editing.document import Document
from ..._core.yaml.nodes import too_deep
from . import cards, crewai, eliza, handwritten, modelfile
from .builder import Imported, PersonaBuilder
from .foreign import MAX_IMPORT_BYTES, Foreign, SourceLines
from .format import Exported, Outgoing, Writer

# The first that recognises a file reads it, so the least particular come last.
FORMATS = (
    cards.FORMAT,
    eliza.FORMAT,
    crewai.FORMAT,
    cards.PYGMALION,
    cards.WEBUI,
    modelfile.FORMAT,
    handwritten.FORMAT,
    handwritten.PROSE,
)
WRITERS = {found.writer.name: found.writer for found in FORMATS if found.writer}


def _convert(file: Foreign, builder: PersonaBuilder) -> Imported:
    for candidate in FORMATS:
        if candidate.recognises(file):
            if not cards.is_packed(file):
                builder.lines = SourceLines(file.text)
            candidate.read(file, builder)
            return builder.finish(candidate.title, file.notes)
    message = tr("there is no persona here in a format that can be imported")
    titles = ", ".join(tr(known.title) for known in FORMATS)
    fix = tr("the formats are: {titles} (.md, .txt)", titles=titles)
    raise problem("unknown-format", message, fix, file=file.name)


def _with_rules(imported: Imported, lines: SourceLines) -> Imported:
    from .prose_rules import with_rules  # Its patterns take a while to compile.

    persona, notes = with_rules(imported.personality, lines.afresh())
    return attrs.evolve(imported, personality=persona, notes=(*imported.notes, *notes))


def import_bytes(
    content: bytes,
    name: str,
    key: str | None = None,
    language: str | None = None,
    find_rules: bool = False,
) -> Imported:
    builder = PersonaBuilder(name, key, language)
    try:
        imported = _convert(Foreign(content, name), builder)
    except RecursionError:
        raise problem(*too_deep(), file=name) from None
    if find_rules:
        imported = _with_rules(imported, builder.lines)
    # Refuses a character too long for a persona file, before anyone saves it as one.
    Document.parse(
        dump_personality(imported.personality), name=tr("{name} (as a persona)", name=name)
    )
    return imported


def import_personality(
    path: StrPath, *, key: str | None = None, find_rules: bool = False
) -> Imported:
    """Convert another tool's file, a hand-written one or a prompt. `key` picks one of several.

    With `find_rules`, the countable rules in its prose, such as `no emoji`, also set their fields.

    Returns an `Imported`: the persona, and what was left out. Raises `ConfigError` if the file
    cannot be read, or holds no persona in a known format.
    """
    if key is not None:
        expect(key, str, "key")
    expect(find_rules, bool, "find_rules")
    content = read_bytes(path, MAX_IMPORT_BYTES)
    return import_bytes(content, os.fspath(path), key, find_rules=find_rules)


_FOR_THE_RUNTIME = ("thread_replies", "typing_indicator", "acknowledge_receipt")


def _left_behind(persona: Personality, writer: Writer) -> list[str]:
    """The stated fields that no prompt says, and that the other tool has no use for."""
    data = stated(persona)
    names = [f"templates.{kind}" for kind in data.get("templates", ())]
    names += [f"behavior.{key}" for key in data.get("behavior", ()) if key in _FOR_THE_RUNTIME]
    checks = (key for policy in data.get("policies", ()) for key in policy if key != "directive")
    names += [f"policies.{key}" for key in dict.fromkeys(checks)]
    names += [key for key in ("prefix", "locked", "enforce") if key in data]
    return [name for name in names if not (writer.takes_greeting and name == "templates.greeting")]


def export(outgoing: Outgoing, to: str) -> Exported:
    if to not in WRITERS:
        message = tr("{to} is not a format that can be exported", to=quoted(to))
        raise problem("unknown-format", message, suggest(to, WRITERS))
    if not outgoing.prompt.strip():
        message = tr("this persona states nothing for the model, so there is nothing to export")
        raise problem("invalid-export", message)
    writer, persona = WRITERS[to], outgoing.persona
    written = writer.write(outgoing)
    notes = list(written.notes)
    if behind := _left_behind(persona, writer):
        notes.insert(0, tr("the other tool has no place for: {names}", names=", ".join(behind)))
    guards = {
        "only_known": persona.only_known,
        "behavior.disclose_ai": persona.behavior.disclose_ai,
    }
    if asked := ", ".join(name for name, value in guards.items() if value):
        notes.append(
            tr(
                "the prompt asks for these, but the other tool will not check them: {names}",
                names=asked,
            )
        )
    if outgoing.model and not writer.takes_model:
        notes.append(tr("this format does not name a model, so the one given was not used"))
    return Exported(written.text, tuple(notes))


def export_personality(personality: Personality, to: str, *, model: str | None = None) -> str:
    """Convert a persona for another tool. `to` is `card`, `eliza`, `crewai` or `modelfile`.

    `model` names the model: a Modelfile needs one, and CrewAI takes one.

    Returns the file's text. Raises `ConfigError` for an unknown format, an empty persona, or text
    that the other tool would interpret.
    """
    expect(personality, Personality, "personality")
    expect(to, str, "to")
    if model is not None:
        expect(model, str, "model")
    return export(Outgoing(personality, model=model), to).text
