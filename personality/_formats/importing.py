"""A persona from another tool's file."""

import os

import attrs

from .._disk.files import StrPath, read_bytes
from .._errors import expect, problem
from .._read.sources import dump_personality
from .._translation import tr
from .._yaml.editing.document import Document
from .._yaml.nodes import too_deep
from .builder import Imported, PersonaBuilder
from .cards import is_packed
from .foreign import MAX_IMPORT_BYTES, Foreign
from .lines import SourceLines
from .registry import FORMATS


def _convert(file: Foreign, builder: PersonaBuilder) -> Imported:
    for candidate in FORMATS:
        if candidate.recognises(file):
            if not is_packed(file):
                builder.lines = SourceLines(file.text)
            candidate.read(file, builder)
            return builder.finish(candidate.title, file.notes)
    message = tr("there is no persona here in a format that can be imported")
    titles = ", ".join(tr(known.title) for known in FORMATS)
    fix = tr("the formats are: {titles} (.md, .txt)", titles=titles)
    raise problem("unknown-format", message, fix, file=file.name)


def _with_rules(imported: Imported, lines: SourceLines) -> Imported:
    from .prose_rules.lifting import with_rules  # Its patterns take a while to compile.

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
    if not isinstance(path, os.PathLike):
        expect(path, str, "path")
    if key is not None:
        expect(key, str, "key")
    expect(find_rules, bool, "find_rules")
    content = read_bytes(path, MAX_IMPORT_BYTES)
    return import_bytes(content, os.fspath(path), key, find_rules=find_rules)
