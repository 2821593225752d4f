"""Which tool wrote a file, judged by its content."""

import json
import os
from typing import Any

import attrs

from .._disk.files import StrPath, decode, read_bytes
from .._errors import ConfigError, problem, raise_errors
from .._model.persona import Personality
from .._read.misread import cut_text
from .._read.place import Place
from .._read.sources import dump_personality
from .._read.text import as_typed, is_text_in_disguise
from .._yaml.editing.document import Document
from .._yaml.limits import TOO_DEEP
from .._yaml.parsed import Parsed
from .._yaml.source import Source
from . import png
from .cards import is_card, may_be_card, read_card
from .crewai import crew_agents, read_crew
from .eliza import is_eliza, read_eliza
from .foreign import Imported

MAX_IMPORT_BYTES = 32 << 20
_FORMATS = "the formats are Character Card (JSON or PNG), ElizaOS JSON and CrewAI's agents.yaml"


def _yaml_data(parsed: Parsed) -> Any:
    """Plain data, with `role: {topic}` as typed. Text that YAML would cut is an error."""
    findings = list(parsed.errors)

    def data(place: Place) -> Any:
        if place.path[-1:] in (("role",), ("goal",), ("backstory",)):
            findings.extend(cut_text(place))
            if is_text_in_disguise(place):
                return as_typed(place)
        return (
            {child.path[-1]: data(child) for child in place.children}
            if place.keys
            else place.node.data()
        )

    result = data(Place(parsed.source, parsed.root))
    raise_errors(attrs.evolve(found, severity="error") for found in findings)
    return result


def _data(content: bytes, name: str) -> Any:
    is_image = content.startswith(png.SIGNATURE)
    source = Source(png.embedded_card(content, name) if is_image else decode(content, name), name)
    if not is_image and not source.text.lstrip().startswith(("{", "[", "//", "/*")):
        return _yaml_data(Parsed.of(source.text, name))
    try:
        # Not strict: cards edited by hand have raw line breaks in their strings.
        return json.loads(source.text, strict=False, parse_int=str)
    except json.JSONDecodeError as error:
        message = f"the JSON is truncated or broken: {error.msg.removesuffix(' at')}"
        fix = "export the file again; JSON allows no comments, and no comma after a last item"
        raise ConfigError([source.finding(error.pos, "invalid-import", message, fix)]) from None


def _convert(data: Any, name: str, key: str | None) -> Imported:
    data = data if isinstance(data, dict) else {}
    formats = ((is_card, read_card), (is_eliza, read_eliza), (may_be_card, read_card))
    if read := next((read for matches, read in formats if matches(data)), None):
        if key is not None:
            message = "this file has one character, so there is no key to pick"
            raise problem("unknown-key", message, "leave the key out", file=name)
        return read(data)
    if crew_agents(data):
        return read_crew(data, key, name)
    raise problem("unknown-format", "this is no format that can be imported", _FORMATS, file=name)


def import_bytes(content: bytes, name: str, key: str | None) -> Imported:
    try:
        imported = _convert(_data(content, name), name, key)
    except RecursionError:
        raise problem(*TOO_DEEP, file=name) from None
    if imported.personality == Personality():
        raise problem("invalid-import", "the character has no name and no text", file=name)
    # Refuses a character too long for a persona file, before anyone saves it as one.
    Document.parse(dump_personality(imported.personality), name=f"{name} (as a persona)")
    return imported


def import_personality(path: StrPath, *, key: str | None = None) -> Imported:
    """Convert a Character Card, an ElizaOS character or a CrewAI agent, picked by `key`.

    The result has `.personality`, and `.dropped`: the names of the fields that were left out.
    """
    return import_bytes(read_bytes(path, MAX_IMPORT_BYTES), os.fspath(path), key)
