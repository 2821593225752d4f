"""The value that a typed text stands for, going by the type of its key."""

import re
from typing import Any

import attrs

from ..._core.errors import Diagnostic, KeyPath, problem, quoted, raise_errors
from ..._core.model.conversion import convert, stated
from ..._core.model.fields import entry_type, item_type
from ..._core.model.spelling import FLAGS
from ..._core.model.variables import ByLanguage
from ..._core.read.misread import misread_text
from ..._core.read.outline import Place, is_section, outline
from ..._core.read.structure import structure
from ..._core.translation import tr
from ..._core.yaml.nodes import Scalar
from ..._core.yaml.parser import Parsed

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
