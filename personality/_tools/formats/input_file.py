"""A file to import, as text and as the plain data of its JSON or YAML."""

import json
import os
import re
import tomllib
from collections import Counter
from functools import cached_property
from typing import Any

import attrs

from ..._core.disk.files import decode
from ..._core.errors import ConfigError, Diagnostic, problem, quoted, raise_errors
from ..._core.read.misread import cut_text
from ..._core.read.outline import Place, as_typed, is_text_in_disguise
from ..._core.translation import tr
from ..._core.yaml.nodes import Mapping, Sequence
from ..._core.yaml.parser import Parsed
from .fields import RawScalar, Tagged, field_of, is_persona_field
from .source_lines import on_line

MAX_IMPORT_BYTES = 32 << 20
_MAX_JSON_VALUES = 1_000_000
# The parser that takes comments is hundreds of times slower than the strict one.
_MAX_COMMENTED_JSON = 128 << 10

MARKDOWN = (".md", ".markdown", ".mdx", ".mdc")
PLAIN_TEXT = (".txt", ".text", ".prompt")
_JSON = (".json", ".jsonc", ".json5")
_YAML = (".yaml", ".yml")
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
# Not `{{char}} is…` or `[Character: …]`, with which prompts start too.
_JSON_START = re.compile(r"""\s*+(?:\{\s*+(?:["'}]|/[/*])|\[\s*+(?:["{\[\]]|/[/*])|/[/*])""")
_YAML_START = re.compile(r"""(?:\s++|#.*+|---|%YAML.*+)*+(?:- )?["']?([^\W\d][\w.-]*+)["']? ?:\s""")
FRONT_MATTER = re.compile(
    r"\s*+(?:(?P<toml>\+\+\+|---toml)|---(?:yaml|json)?)[ \t]*+\n(?P<keys>.*?\n)"
    r"(?(toml)(?:\+\+\+|---)|(?:---|\.\.\.))[ \t]*+(?:\n|\Z)",
    re.S,
)
_KEY = re.compile(r"(?m)^[ \t-]*+([\w-]{1,40}):")


class InputFile:
    """Each view of the file is made when a format first asks for it."""

    def __init__(self, content: bytes, name: str) -> None:
        self.content = content
        self.name = name
        self.suffix = os.path.splitext(name)[1].lower()
        # What parsing dropped, by the syntax's own rules.
        self.notes: list[str] = []

    @cached_property
    def text(self) -> str:
        """Empty for a file that is not text at all."""
        is_binary = b"\0" in self.content or self.content.startswith(b"%PDF")
        if is_binary and not self.content.startswith(_UTF16_MARKS):
            if self.suffix in (*MARKDOWN, *PLAIN_TEXT, *_JSON, *_YAML):
                message = tr("the file is not UTF-8 text: it has a NUL character or binary data")
                fix = tr("save it again as UTF-8 text")
                raise problem("not-utf8", message, fix, file=self.name)
            return ""
        text = decode(self.content, self.name).removeprefix("\ufeff")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def is_json(self) -> bool:
        if self.suffix in _JSON:
            return self.text.lstrip().startswith(("{", "[", "/"))
        return self.suffix not in MARKDOWN and bool(_JSON_START.match(self.text))

    @cached_property
    def data(self) -> Any:
        """The file as JSON or YAML; None if it is neither."""
        if self.is_json:
            return self.parse_json(self.text)
        start = _YAML_START.match(self.text)
        # `Name: Ada` and `Note: …` start prompts more often than they start YAML.
        seems_yaml = start and not start[1][0].isupper() and self.suffix not in MARKDOWN
        if self.suffix not in _YAML and (not seems_yaml or FRONT_MATTER.match(self.text)):
            return None
        try:
            return self.parse_yaml(self.text)
        except ConfigError:
            # Advice on syntax helps only with a file that would import once it is mended.
            keys = _KEY.findall(self.text)
            if self.suffix not in PLAIN_TEXT and any(map(is_persona_field, keys)):
                raise
            return None

    @property
    def mapping(self) -> dict[str, Any]:
        return self.data if isinstance(self.data, dict) else {}

    def parse_json(self, text: str) -> Any:
        if sum(map(text.count, "[{,")) > _MAX_JSON_VALUES:
            message = tr("the JSON is over the limit of {most:,} values", most=_MAX_JSON_VALUES)
            raise problem("too-large", message, file=self.name)
        # Not strict: cards edited by hand have raw line breaks in their strings.
        options: dict[str, Any] = {
            "strict": False,
            "parse_int": lambda digits, base=10: RawScalar(digits),
            "parse_float": RawScalar,
            "object_pairs_hook": self._json_object,
        }
        try:
            return json.loads(text, **options)
        except json.JSONDecodeError as error:
            line, column = error.lineno, error.colno
        fix = tr("mend it at this place, or export the file again")
        if len(text) > _MAX_COMMENTED_JSON:
            limit = tr("over 128 KiB, JSON can have no comments and no comma after a last item")
            fix += f"; {limit}"
        else:
            import json5

            try:
                return json5.loads(text, **options)
            except ValueError as error:
                # The strict parser stopped at the first comment, which is no fault.
                if place := re.search(r":(\d+) .* column (\d+)", str(error), re.S):
                    line, column = map(int, place.groups())
        message = tr("the JSON is truncated or broken")
        found = Diagnostic(rule="invalid-import", message=message, help=fix, file=self.name)
        raise ConfigError([attrs.evolve(found, line=line, column=column)])

    def _json_object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(result := dict(pairs)) < len(pairs):
            repeated = (key for key, n in Counter(key for key, _ in pairs).items() if n > 1)
            for key in repeated:
                self.notes.append(tr("{key} is written twice; the last is used", key=quoted(key)))
        return result

    def parse_yaml(self, text: str) -> Any:
        """Plain data with every text as typed, `role: {topic}` and `role: 007` included."""
        parsed = Parsed.of(text, self.name)
        cuts: list[Diagnostic] = []
        data = _plain(Place(parsed.source, parsed.root), cuts)
        grave = [cut for cut in cuts if cut.path[-1:] in (("role",), ("goal",), ("backstory",))]
        raise_errors([*parsed.errors, *(attrs.evolve(cut, severity="error") for cut in grave)])
        self.notes += (on_line(cut.line, cut.message) for cut in cuts)
        return data


def parse_toml(text: str) -> Any:
    """Plain data as `parse_yaml` gives it. Raises `tomllib.TOMLDecodeError`."""
    return _as_plain(tomllib.loads(text, parse_float=RawScalar))


def _as_plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_plain(item) for item in value]
    return value if isinstance(value, str | bool) else RawScalar(value)


def _is_text_with_colon(place: Place) -> bool:
    """Whether a list item is `Rule: be kind`, rather than a section such as `reply: Hello`."""
    if not is_text_in_disguise(place):
        return False
    child = place.children[0]
    return child.is_empty or " " in (key := str(child.path[-1])) or key.istitle()


def _plain(place: Place, cuts: list[Diagnostic]) -> Any:
    if isinstance(place.node, Sequence):
        return [_plain(item, cuts) for item in place.children]
    if isinstance(place.node, Mapping) and not _is_text_with_colon(place):
        return {str(child.path[-1]): _plain(child, cuts) for child in place.children}
    if place.is_tagged:
        return Tagged()
    typed = as_typed(place)
    if isinstance(place.node.data(), int | float):
        return RawScalar(typed)
    if " " in str(typed) or any(field_of(str(key)) for key in place.path[-1:]):
        cuts += cut_text(place)
    return typed
