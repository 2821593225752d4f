"""Taking fields out of another tool's data, so that what remains can be named."""

import re
from collections.abc import Iterator
from typing import Any

from .foreign import Bare


def leaves(value: object) -> Iterator[object]:
    """Every single value that is not blank, in no particular order."""
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, dict | list):
            pending += item.values() if isinstance(item, dict) else item
        elif item is not None and str(item).strip():
            yield item


def has_content(value: object) -> bool:
    return any(True for _ in leaves(value))


def has_prose(value: object) -> bool:
    """Whether any text in it has three words, or is in a script that needs no spaces."""
    texts = (leaf for leaf in leaves(value) if isinstance(leaf, str))
    return any(len(t.split(maxsplit=2)) > 2 or (len(t) > 8 and not t.isascii()) for t in texts)


def terms(text: str) -> list[str]:
    """The items of a text such as `kind, quick-witted, a bit shy`; none if it is prose."""
    if len(text) > 2000:
        return []
    items = [item.strip() for item in re.split("[,;\n]", text.strip().removesuffix("."))]
    items = [item for item in items if item]
    lengths = [len(item.split()) for item in items]
    # Mostly single words: `She is kind, and shy` is short too.
    is_list = all(length <= 4 for length in lengths) and sum(lengths) <= 2 * len(items)
    return items if is_list and all(re.fullmatch(r"\w[\w '-]{0,39}", i) for i in items) else []


def is_on(value: object) -> bool:
    return value is True or (isinstance(value, Bare) and value.lower() in ("true", "1"))


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def keyed(agents: list[dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """A list of agents by their ids, names or roles; by position if those are not all different."""
    for key in ("id", "name", "nombre", "nome", "role"):
        labels = [agent[key].strip() for agent in agents if isinstance(agent.get(key), str)]
        if len(set(labels)) == len(agents):
            return dict(zip(labels, agents, strict=True))
    return {str(number): agent for number, agent in enumerate(agents, 1)}


class Fields:
    """A mapping from which fields are taken. `prefix` goes before its keys when they are named."""

    def __init__(self, data: dict[str, Any], prefix: str = "") -> None:
        self.remaining = dict(data)
        self.prefix = prefix
        self.asked: set[str] = set()

    def take(self, key: str) -> Any:
        return self.remaining.pop(key, None)

    def section(self, key: str) -> "Fields":
        is_section = isinstance(self.remaining.get(key), dict)
        return Fields(self.take(key) if is_section else {}, f"{self.prefix}{key}.")

    def texts(self, key: str) -> list[str]:
        """A text or list of texts. Anything of another shape in it stays behind."""
        items = as_list(self.remaining.get(key))
        self.asked.add(key)
        self.remaining[key] = [item for item in items if not isinstance(item, str)]
        return [item for item in items if isinstance(item, str) and item.strip()]

    def text(self, key: str) -> str:
        return "\n".join(self.texts(key))
