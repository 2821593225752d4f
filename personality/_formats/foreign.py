"""Reading another tool's data while keeping track of what was left out."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any

import attrs

from .._model.persona import Exchange, Personality

# What stands in for `{{user}}`. A name, since cards use it in greetings as well as in prose.
USER = "User"


@attrs.frozen(kw_only=True)
class Imported:
    """A persona from another tool's file. `dropped` names each non-empty field left out of it."""

    personality: Personality
    dropped: tuple[str, ...]


def has_content(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(has_content, value.values() if isinstance(value, dict) else value))
    return value is not None and bool(str(value).strip())


def tidy(text: str) -> str:
    # JSON can hold half of a character, which no file can.
    text = re.sub("[\ud800-\udfff]", "\ufffd", text)
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


class Fields:
    """A mapping from which fields are taken; those that remain are the dropped ones."""

    def __init__(self, data: dict[Any, Any], prefix: str = "") -> None:
        self.remaining = dict(data)
        self.prefix = prefix

    def texts(self, key: str) -> list[str]:
        """A text or list of texts. Anything of another shape in it stays behind."""
        value = self.remaining.get(key)
        items = value if isinstance(value, list) else [value]
        self.remaining[key] = [item for item in items if type(item) not in (str, int, float)]
        texts = (tidy(str(item)) for item in items if type(item) in (str, int, float))
        return [text for text in texts if text]

    def text(self, key: str) -> str:
        return "\n".join(self.texts(key))

    def dropped(self) -> list[str]:
        return [
            f"{self.prefix}{key}" for key, value in self.remaining.items() if has_content(value)
        ]


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, map(str.strip, texts)))


def pair_turns(turns: Iterable[tuple[bool, str]]) -> tuple[list[Exchange], list[str]]:
    """The exchanges in turns of (is the character's, text), and the texts left unpaired."""
    exchanges, unpaired, question = [], [], ""
    spoken = [(is_own, text.strip()) for is_own, text in turns if text.strip()]
    for is_own, run in groupby(spoken, key=lambda turn: turn[0]):
        text = "\n".join(text for _, text in run)
        if not is_own:
            question = text
        elif question:
            exchanges.append(Exchange(user=question, reply=text))
            question = ""
        else:
            unpaired.append(text)
    return exchanges, [*unpaired, question] if question else unpaired
