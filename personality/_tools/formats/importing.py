"""The formats that can be imported, and importing a file."""

import os

import attrs

from ..._core.disk.files import StrPath, read_bytes
from ..._core.errors import expect, problem
from ..._core.read.sources import dump_personality
from ..._core.translation import tr
from ..._core.yaml.editing.document import Document
from ..._core.yaml.nodes import too_deep
from . import cards, crewai, eliza, handwritten, modelfile, prose
from .builder import Imported, PersonaBuilder
from .input_file import MAX_IMPORT_BYTES, InputFile
from .source_lines import SourceLines

# By title: whether a file is of the format, and how to read it.
# The first that recognises a file reads it, so the least particular come last.
FORMATS = {
    "Character Card": (cards.recognises, cards.read),
    "ElizaOS character": (eliza.recognises, eliza.read),
    "CrewAI agent": (crewai.recognises, crewai.read),
    "Pygmalion character": (cards.is_pygmalion, cards.read_webui),
    "text-generation-webui character": (cards.is_webui, cards.read_webui),
    "Ollama Modelfile": (modelfile.recognises, modelfile.read),
    "hand-written YAML or JSON": (handwritten.recognises, handwritten.read),
    "Markdown or plain-text prompt": (prose.recognises, prose.read),
}


def _convert(file: InputFile, builder: PersonaBuilder) -> Imported:
    for title, (recognises, read) in FORMATS.items():
        if recognises(file):
            if not cards.is_packed(file):
                builder.lines = SourceLines(file.text)
            read(file, builder)
            return builder.finish(title, file.notes)
    message = tr("there is no persona here in a format that can be imported")
    fix = tr("the formats are: {titles} (.md, .txt)", titles=", ".join(map(tr, FORMATS)))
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
        imported = _convert(InputFile(content, name), builder)
    except RecursionError:
        raise problem(*too_deep(), file=name) from None
    if find_rules:
        imported = _with_rules(imported, builder.lines)
    # Refuses a character too long for a persona file, before anyone saves it as one.
    text = dump_personality(imported.personality)
    Document.parse(text, name=tr("{name} (as a persona)", name=name))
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
