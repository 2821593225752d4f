"""Ollama's Modelfile."""

import re
import unicodedata
from collections.abc import Iterator

from ..._core.errors import ConfigError, problem, quoted
from ..._core.translation import tr
from ..._core.yaml.source import Source
from .builder import PersonaBuilder, listed
from .input_file import InputFile
from .macros import PROSE_MACROS
from .outgoing import Exported, Outgoing
from .samples import OTHER, SampleTurn, add_turns, role_of

_NAMES = "FROM|SYSTEM|MESSAGE|PARAMETER|TEMPLATE|ADAPTER|LICENSE|REQUIRES|RENDERER|PARSER|DRAFT"
_GAP = re.compile(r"(?:\s++|#.*+)*+")
_INSTRUCTION = re.compile(
    rf"(?:MESSAGE[ \t]++(?P<role>\w++)|PARAMETER[ \t]++\w++|(?:{_NAMES}))[ \t]++", re.I
)
# As in Ollama, quotes close only at the end of a line, and nothing is an escape.
_VALUE = re.compile(r'"""((?s:.*?))"""[ \t]*+$|"(?!"")((?s:.*?))"[ \t]*+$|(?!")(.*+)', re.M)
# Prose starts with `From now on` and `SYSTEM PROMPT` too, and a Dockerfile with `FROM`.
_BASE = re.compile(r"(?im)^[ \t]*+FROM[ \t]++\S++[ \t]*+(?:#.*+)?$")
_NOT_DOCKER = re.compile(r"(?im)^[ \t]*+(?:SYSTEM|MESSAGE|PARAMETER|TEMPLATE)[ \t]++\S")
_QUOTED_SYSTEM = re.compile(r'(?m)^SYSTEM[ \t]++"')


def _skip_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def recognises(file: InputFile) -> bool:
    text = file.text
    if not _INSTRUCTION.match(text, _skip_gap(text, 0)):
        return False
    if "modelfile" in file.name.lower() or _QUOTED_SYSTEM.search(text):
        return True
    return bool(_BASE.search(text) and _NOT_DOCKER.search(text))


def _instructions(file: InputFile) -> Iterator[tuple[str, str, str]]:
    """Each one's name, its role if it is a message, and its value."""
    text, position = file.text, 0
    while (position := _skip_gap(text, position)) < len(text):
        head = _INSTRUCTION.match(text, position)
        value = head and _VALUE.match(text, head.end())
        if not head or not value:
            message = tr("these quotes are never closed") if head else tr("this is no instruction")
            fix = tr('in a Modelfile, long text goes between `"""` and a `"""` that ends its line')
            found = Source(text, file.name).finding(position, "invalid-import", message, fix)
            raise ConfigError([found])
        position = value.end()
        yield head[0].split()[0].upper(), head["role"] or "", value[1] or value[2] or value[3] or ""


def read(file: InputFile, builder: PersonaBuilder) -> None:
    builder.check_size(len(file.text))
    builder.macros = PROSE_MACROS
    systems, turns = [], []
    for name, role, value in _instructions(file):
        if name == "SYSTEM":
            systems.append(value)
        elif role.lower() == "system":
            builder.add("custom_directives", value)
        elif name == "MESSAGE":
            turns.append(SampleTurn(role.lower(), role_of(role) if role else OTHER, value))
        else:
            builder.add_omitted(name)
    builder.add("backstory", *systems[-1:])
    if len(set(systems)) > 1:  # Ollama takes the last.
        builder.add_lost("SYSTEM")
    add_turns(builder, turns, "MESSAGE")
    if not systems and not turns and not builder.has("custom_directives"):
        message = tr("the Modelfile has no `SYSTEM` and no `MESSAGE`, so there is no persona in it")
        raise problem("invalid-import", message, file=file.name)


def _as_ollama_reads(character: str) -> str:
    """Ollama's parser skips what Go cannot print. A no-break space is better off a plain one."""
    category = unicodedata.category(character)
    if character in "\n\r\t" or category == "Cn":  # It may know characters that Python does not.
        return character
    return " " if category[0] == "Z" else "" if category[0] == "C" else character


def write(outgoing: Outgoing) -> Exported:
    if not outgoing.model:
        fix = tr("name it with `--model` (`model=` in Python), such as `llama3.2`")
        raise problem("invalid-export", tr("a Modelfile needs the model that it is built on"), fix)
    if not re.fullmatch(r'[^\s"][^"]*+', outgoing.model) or not outgoing.model.isprintable():
        message = tr("{model} is not a model's name", model=quoted(outgoing.model))
        raise problem("invalid-export", message)
    changes = {c: read for c in sorted(set(outgoing.prompt)) if (read := _as_ollama_reads(c)) != c}
    prompt = outgoing.prompt.translate(str.maketrans(changes))
    if re.search(r'"""[ \t]*+[\r\n]', prompt):
        fix = tr("reword the text, so that no line ends in three quotes")
        message = tr(
            'Ollama would take `"""` for the end of the prompt, and has no way to escape it'
        )
        raise problem("invalid-export", message, fix)
    codes = [f"U+{ord(character):04X}" for character in changes]
    note = tr(
        "Ollama cannot read {codes}: spaces are now plain ones, and the rest left out",
        codes=listed(codes),
    )
    # `SYSTEM` is a value for the model's template, never a template, so `{{ }}` in it is text.
    return Exported(f'FROM {outgoing.model}\nSYSTEM """{prompt}"""\n', (note,) if codes else ())
