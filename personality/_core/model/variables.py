"""`{placeholders}` in an author's text, and the values that fill them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NoReturn

from ..errors import problem
from ..translation import tr
from .traits import Action

MAX_TEXT = 4 << 20
# `{word}`, but not inside `{{word}}`.
PLACEHOLDER = re.compile(r"(?<!\{)\{(\w++)\}|\{(\w++)\}(?!\})")
# Not after what makes it part of a path, a shell variable, a regular expression or an f-string.
_LIKELY_PLACEHOLDER = (
    r"""(?<![\w/$\\=#%@{'\]])(?<!\bf")(?:\{\{ *+([^\W\d]\w++) *+\}\}|\{([^\W\d]\w++)\})"""
)
# Unicode's other line ends. They come with pasted text, and most editors do not show them.
HIDDEN_LINE_ENDS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_AS_SPACES = dict.fromkeys(map(ord, HIDDEN_LINE_ENDS), " ")
_JSON = r"""\{\s*+["']"""


class FrozenDict(dict[str, str]):
    """A dict that cannot change, so that a persona stays frozen and hashable."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)

    def _refuse(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise TypeError(tr("a persona cannot change; use `extend_personality`"))

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


class ByLanguage(FrozenDict):
    """One message in several languages. Under `extends` it is replaced whole, as a text is."""


class Variables(FrozenDict):
    """Values by name. Under `extends` they merge by name."""


class Replacements(Variables):
    """What to say, by the word or phrase that it replaces."""


class Enforcement(Variables):
    """An `Action` by rule id."""

    if TYPE_CHECKING:

        def get(self, rule_id: str) -> Action | None: ...  # type: ignore[override]


def refuse_growth(texts: Iterable[str], values: Mapping[str, str]) -> None:
    """Raise if filling would take the texts past the limit. It counts, and expands nothing."""
    size = growth = 0
    for text in texts:
        size += len(text)
        for match in PLACEHOLDER.finditer(text):
            growth += len(values.get(match[1] or match[2], match[0])) - len(match[0])
    if growth > 0 and size + growth > MAX_TEXT:
        message = tr("the text is over the limit of 4 MiB once its variables are filled")
        raise problem("too-large", message, tr("shorten the values, or use them fewer times"))


def fill(text: str, values: Mapping[str, str]) -> str:
    """Each known `{name}` replaced, once. A hidden line end in a value becomes a space."""
    if not values or "{" not in text:
        return text
    refuse_growth([text], values)

    def value_of(match: re.Match[str]) -> str:
        return values.get(match[1] or match[2], match[0]).translate(_AS_SPACES)

    return PLACEHOLDER.sub(value_of, text)


def likely_placeholders(prose: str) -> Iterator[re.Match[str]]:
    """Each `{word}` (group 2) or `{{word}}` (group 1) that is no part of JSON or of code."""
    for line in re.finditer(r"[^\n]++", prose) if "{" in prose else ():
        if not re.search(_JSON, line[0]):
            yield from re.compile(_LIKELY_PLACEHOLDER).finditer(prose, *line.span())
