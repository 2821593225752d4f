"""The lists and labels of an imported text, made to fit in our prompt."""

import re
from functools import cache

from ..._core.bundled import locales, words
from ..._core.model.persona import Personality
from ..._core.render.prompt import build_sections
from ..._core.yaml.syntax import BULLET, LIST_NUMBER

MARK = "§"
# A word processor's list, as text: a bullet or a number, and then a tab.
_PASTED_BULLET = re.compile(
    rf"(?m)^(?P<indent>[ \t]*+)(?:{BULLET}|[-*]|(?P<nested>[o§])) *+\t[ \t]*+"
)
_PASTED_NUMBER = re.compile(rf"(?m)^([ \t]*+{LIST_NUMBER}) *+\t[ \t]*+")


def as_markdown_lists(text: str) -> str:
    """A list that was pasted from a word processor, with `- ` or `1. ` before each item."""

    def dashed(item: re.Match[str]) -> str:
        return (item["indent"].expandtabs(2) or ("  " if item["nested"] else "")) + "- "

    return _PASTED_NUMBER.sub(r"\1 ", _PASTED_BULLET.sub(dashed, text)) if "\t" in text else text


def opening_role(text: str) -> re.Match[str] | None:
    """A first line such as `Rol: recepcionista`, if a blank line or a heading closes it."""
    names = "|".join(re.escape(words(locale)["labels"]["role"]) for locale in locales())
    label = rf"(?:{names}) ?:|\*\*(?:{names})(?::\*\*|\*\*:)"
    return re.match(rf"(?i)\s*+(?:{label})[ \t]*+(?P<role>.++)(?<!:)\n(?=[ \t]*+\n|#)", text)


@cache
def _is_nested(label: str, locale: str) -> bool:
    return build_sections(Personality(backstory=label), locale, None)["backstory"] != label


def set_apart(backstory: str, locale: str) -> tuple[str, list[tuple[int, int]]]:
    """The backstory with a mark before each of our labels, such as `Rol:`, and where they were.

    Left bare, such a line makes the backstory one list item, which buries its sections and lists.
    """
    names = "|".join(map(re.escape, words(locale)["labels"].values()))
    spans = []

    def marked(line: re.Match[str]) -> str:
        if not _is_nested(line["label"].lower(), locale):
            return line[0]
        spans.append(line.span("label"))
        return f"{line['before']}{MARK} {line['label']}"

    pattern = rf"(?im)^(?P<before>[-*+#>_ \t]*+)(?P<label>{names})(?=[*_ \t]*+(?:[:(]|$))"
    return re.sub(pattern, marked, backstory), spans
