"""A prompt in Markdown or plain text, such as SOUL.md. It is kept as it was written."""

import re
import tomllib
from typing import Any

from ..._core.errors import ConfigError
from ..._core.translation import tr
from .builder import PersonaBuilder
from .handwritten import read_mapping
from .input_file import FRONT_MATTER, MARKDOWN, PLAIN_TEXT, InputFile, parse_toml
from .layout import opening_role
from .macros import PROSE_MACROS

# In its front matter, these keys describe the document, or tell a tool when to use it.
_ABOUT_THE_FILE = ("title", "summary")
_CODE = re.compile(
    r"#!|<[?!]|\[[\w.-]++\]$|(?:export )?[\w.-]++ ?[:+?]?=|.*(?:[{;]|\):?)$|[})\]]"
    r"|(?:import|def|class|package|#include|FROM|RUN|COPY|CMD) |[a-z_][\w.-]*+:(?: \S*+)?$"
    r"|(?:[^,\t;]{0,40}+[,\t;](?! )){2}"
)


def _reads_as_prose(text: str) -> bool:
    lines = [line.strip()[:200] for line in text[:10_000].splitlines() if line.strip()]
    plain = [line for line in lines if not _CODE.match(line)]
    has_sentence = any(len(line.split()) > 1 or not line.isascii() for line in plain)
    return has_sentence and 3 * len(plain) > 2 * len(lines)


def recognises(file: InputFile) -> bool:
    if file.is_json or not file.text.strip():
        return False
    if file.suffix:
        return file.suffix in MARKDOWN + PLAIN_TEXT
    block = FRONT_MATTER.match(file.text)
    return _reads_as_prose(file.text[block.end() :] if block else file.text)


def _front_matter(file: InputFile) -> tuple[dict[str, Any], str]:
    """The YAML between `---` or TOML between `+++`, and the text. What is neither stays text."""
    if block := FRONT_MATTER.match(file.text):
        # Blank lines in place of what comes before, so that notes have the file's line numbers.
        keys = "\n" * file.text.count("\n", 0, block.start("keys")) + block["keys"]
        try:
            data = parse_toml(keys) if block["toml"] else file.parse_yaml(keys)
        except (ConfigError, tomllib.TOMLDecodeError):
            data = None
        if isinstance(data, dict):
            return data, file.text[block.end() :]
        fence, syntax = (block["toml"][:3], "TOML") if block["toml"] else ("---", "YAML")
        note = tr(
            "the lines between `{fence}` at the top are not {syntax}, and are kept as text",
            fence=fence,
            syntax=syntax,
        )
        file.notes.append(note)
    return {}, file.text


def read(file: InputFile, builder: PersonaBuilder) -> None:
    builder.check_size(len(file.text))
    keys, text = _front_matter(file)
    for key in _ABOUT_THE_FILE:
        if keys.pop(key, None):
            builder.add_omitted(key)
    read_mapping(keys, builder)
    builder.macros = PROSE_MACROS
    if not builder.has("role") and (opening := opening_role(text)):
        builder.add("role", opening["role"])
        text = text[opening.end() :]
    builder.add("backstory", text)
