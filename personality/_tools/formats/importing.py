"""The formats that can be imported, and importing a file."""

import os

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
_DOCUMENTS = (".docx", ".doc", ".odt", ".rtf", ".pdf", ".pages", ".pptx")


def _convert(file: InputFile, builder: PersonaBuilder) -> Imported:
    for title, (recognises, read) in FORMATS.items():
        if recognises(file):
            if not cards.is_packed(file):
                builder.lines = SourceLines(file.text)
            read(file, builder)
            return builder.finish(title, file.notes)
    message = tr("there is no persona here in a format that can be imported")
    fix = tr("the formats are: {titles} (.md, .txt)", titles=", ".join(map(tr, FORMATS)))
    if file.suffix in _DOCUMENTS:
        fix = f"{tr('save the document as plain text (.txt), in UTF-8')}; {fix}"
    raise problem("unknown-format", message, fix, file=file.name)


def refuse_unless_it_loads(imported: Imported, name: str) -> None:
    """A character may be too long for a persona file, and is refused before it is saved as one."""
    text = dump_personality(imported.personality)
    Document.parse(text, name=tr("{name} (as a persona)", name=name))


def import_bytes(
    content: bytes, name: str, key: str | None = None, language: str | None = None
) -> Imported:
    try:
        imported = _convert(InputFile(content, name), PersonaBuilder(name, key, language))
    except RecursionError:
        raise problem(*too_deep(), file=name) from None
    refuse_unless_it_loads(imported, name)
    return imported


def import_text(text: str, name: str, language: str | None) -> Imported:
    """For text that came out of a sheet or a log, and is in no format."""
    builder = PersonaBuilder(name, language=language)
    builder.add("backstory", text)
    return builder.finish(tr("a sheet or a log"), ())


def import_personality(path: StrPath, *, key: str | None = None) -> Imported:
    """Convert another tool's file, a hand-written one or a prompt. `key` picks one of several.

    Returns an `Imported`: the persona, and what was left out. Raises `ConfigError` if the file
    cannot be read, or holds no persona in a known format.
    """
    if key is not None:
        expect(key, str, "key")
    content = read_bytes(path, MAX_IMPORT_BYTES)
    return import_bytes(content, os.fspath(path), key)
