"""Another tool's file: as text, as plain data, or as the card that an image or a zip holds."""

import base64
import io
import json
import os
import re
import tomllib
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable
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
from ..._core.yaml.source import Source
from .fields import Bare, Tagged, field_of, says_persona

# Each search reads the whole file, so their number is bounded.
_MOST_SEARCHES = 200


class SourceLines:
    """Finds text again in its file, where it may be indented, folded or escaped."""

    def __init__(self, text: str) -> None:
        self._source = Source(f"\n{text}\n", None)  # So that every line is between two breaks.
        self._searches = 0
        self._resume_at: dict[tuple[str, int], int] = {}

    def afresh(self) -> "SourceLines":
        """For another pass over the same file."""
        return SourceLines(self._source.text[1:-1])

    def number(self, text: str, start: int, end: int) -> int | None:
        """The line of `text[start:end]`. Asked about an equal line again, it gives the next one."""
        self._searches += 1
        if self._searches > _MOST_SEARCHES:
            return None
        first = text.rfind("\n", 0, start) + 1
        line, piece = text[first:].partition("\n")[0], text[start:end]
        candidates = [
            (f"\n{line}\n", 1),
            (line, 0),
            (json.dumps(line, ensure_ascii=False)[1:-1], 0),
            (json.dumps(line)[1:-1], 0),
            (piece, 0),
            (" ".join(piece.split()[:2]), 0),
        ]
        key = (line, start - first)
        for begin in dict.fromkeys([self._resume_at.get(key, 0), 0]):
            for sought, offset in dict.fromkeys(candidates):
                if (found := self._source.text.find(sought, begin)) >= 0:
                    self._resume_at[key] = found + offset + len(sought.strip("\n"))
                    return self._source.line_number(found + offset) - 1
        return None


def on_line(number: int | None, note: str) -> str:
    return tr("line {number}: {text}", number=number, text=note) if number else note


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


class Foreign:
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
            if self.suffix not in PLAIN_TEXT and any(map(says_persona, _KEY.findall(self.text))):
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
            "parse_int": lambda digits, base=10: Bare(digits),
            "parse_float": Bare,
            "object_pairs_hook": self._json_object,
        }
        try:
            return json.loads(text, **options)
        except json.JSONDecodeError as error:
            line, column = error.lineno, error.colno
        fix = tr("mend it at this place, or export the file again")
        if len(text) > _MAX_COMMENTED_JSON:
            fix += "; " + tr(
                "over 128 KiB, JSON can have no comments and no comma after a last item"
            )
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

    def _json_object(self, pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
        listed = list(pairs)
        if len(result := dict(listed)) < len(listed):
            repeated = (key for key, n in Counter(key for key, _ in listed).items() if n > 1)
            self.notes += (
                tr("{key} is written twice; the last is used", key=quoted(key)) for key in repeated
            )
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
    return _as_plain(tomllib.loads(text, parse_float=Bare))


def _as_plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_plain(item) for item in value]
    return value if isinstance(value, str | bool) else Bare(value)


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
        return Bare(typed)
    if " " in str(typed) or any(field_of(str(key)) for key in place.path[-1:]):
        cuts += cut_text(place)
    return typed


PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PNG_KEYWORDS = (b"ccv3\0", b"chara\0")


def embedded_card(image: bytes, name: str) -> str:
    """The JSON of the card inside a PNG image."""
    try:
        from PIL import PngImagePlugin
    except ImportError:
        fix = tr("install this package with its `cards` extra, or run `pip install Pillow`")
        raise problem(
            "missing-extra", tr("reading a PNG card needs Pillow"), fix, file=name
        ) from None
    # Chunk by chunk, because a card may follow the pixels, and decoding those can take gigabytes.
    stream = io.BytesIO(image)
    stream.seek(len(PNG_SIGNATURE))
    chunks = PngImagePlugin.PngStream(stream)
    # Only the first chunk of each keyword is unpacked, as it is the one that SillyTavern reads.
    wanted = list(_PNG_KEYWORDS)
    try:
        while (header := chunks.read())[0] != b"IEND":
            kind, position, length = header
            keyword = b"".join(image[position : position + 6].lower().partition(b"\0")[:2])
            if kind in (b"tEXt", b"zTXt", b"iTXt") and keyword in wanted:
                wanted.remove(keyword)
                chunks.crc(kind, chunks.call(kind, position, length))
            stream.seek(position + length + 4)
        texts = {key.lower(): text for key, text in chunks.im_text.items()}
        card = texts.get("ccv3") or texts.get("chara")
        decoded = card and base64.b64decode(card + "==").decode("utf-8-sig")
    except Exception as error:  # Pillow raises OSError, SyntaxError, ValueError and struct.error.
        if "too large" in str(error).lower():
            message = tr("the compressed card in the PNG is over the limit of 1 MiB")
            raise problem("too-large", message, tr("export it as JSON"), file=name) from None
        message = tr("the PNG, or the card in it, is truncated or damaged")
        raise problem("invalid-import", message, tr("download it again"), file=name) from None
    if not decoded:
        message = tr("this PNG has no character card in it (no `ccv3` or `chara` text)")
        fix = tr("use the original file; editors and chat apps strip the card")
        raise problem("unknown-format", message, fix, file=name)
    return decoded


_CARD = "card.json"
# RisuAI also writes the zip behind a JPEG picture.
_ZIP_STARTS = (b"PK\x03\x04", b"\xff\xd8\xff")
# zipfile unpacks the other methods whole, whatever size is asked for.
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ZIP_FAILURES = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    RuntimeError,
    ValueError,
    OSError,
)


def is_charx(content: bytes) -> bool:
    # By the name alone, so that a truncated file is told that it is.
    return content.startswith(_ZIP_STARTS) and _CARD.encode() in content


def unzipped_card(content: bytes, name: str) -> tuple[str, list[str]]:
    """The card's JSON, and the names of the other files and folders, which are never unpacked."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            others = [path.split("/")[0] for path in archive.namelist() if path != _CARD]
            if archive.getinfo(_CARD).compress_type not in _ZIP_METHODS:
                raise zipfile.BadZipFile
            with archive.open(_CARD) as stream:
                card = stream.read(MAX_IMPORT_BYTES + 1)
    except _ZIP_FAILURES:
        message = tr("the CHARX file is truncated, damaged, encrypted or packed in an unusual way")
        fix = tr("export it again; it must be a plain zip with `{card}` at its top", card=_CARD)
        raise problem("invalid-import", message, fix, file=name) from None
    if len(card) > MAX_IMPORT_BYTES:
        message = tr(
            "`{card}` is over the limit of {most} MiB once it is unzipped",
            card=_CARD,
            most=MAX_IMPORT_BYTES >> 20,
        )
        raise problem("too-large", message, file=name)
    return decode(card, name).removeprefix("\ufeff"), others
