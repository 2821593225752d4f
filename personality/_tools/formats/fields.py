"""Another tool's fields: which of ours each stands for, and taking them to see what is left."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from typing import Any

from ..._core.bundled import bundled_text, hints
from ..._core.model.fields import leaves
from ..._core.model.persona import Personality
from ..._core.model.spelling import unaccented

# Each field of a persona, by its own key.
PATHS = {path[-1]: path for path in leaves(Personality)}
TYPES = {path[-1]: field.type for path, field in leaves(Personality).items()}
_LISTS = tomllib.loads(bundled_text("templates", "keys", "imports.toml"))
KEYS, KEY_WORDS, SPEAKERS = (
    {name: frozenset(words) for name, words in _LISTS[table].items()}
    for table in ("keys", "key_words", "speakers")
)


def nested(field: str, value: Any) -> Any:
    """A persona's data with that one field, inside its section."""
    for key in reversed(PATHS[field]):
        value = {key: value}
    return value


def words_of(key: str) -> list[str]:
    """`system` and `prompt` for `systemPrompt`, `System Prompt` and `system-prompt`."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", key[:100])
    return re.findall("[a-z0-9]+", unaccented(spaced))


def snake_case(key: str) -> str:
    return "_".join(words_of(key))


@cache
def names_of(ours: str) -> tuple[str, ...]:
    more = _LISTS["fields"].get(ours, ())
    prompts = KEYS["prompt"] if ours == "custom_directives" else ()
    return ours, *hints("translations", ours), *hints("related", ours), *more, *prompts


@cache
def _fields_by_name() -> dict[str, str]:
    # `personality` wins, as `character` is a section more often than a list of traits.
    others = {name: field for field in (*PATHS, "personality") for name in names_of(field)}
    return others | {field: field for field in PATHS}


def field_of(key: str) -> str | None:
    return _fields_by_name().get(snake_case(key))


def is_persona_field(key: str) -> bool:
    """Whether a key is a sign that its file describes a persona."""
    return field_of(key) not in (None, "name") and snake_case(key) not in KEYS["commonplace"]


class RawScalar(str):
    """A number or a switch, spelled as it was typed."""


class Tagged:
    """A value such as `!ENV token`, which only its own tool can work out."""


def single_values(value: object) -> Iterator[object]:
    """Every single value that is not blank, in no particular order."""
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, dict | list):
            pending += item.values() if isinstance(item, dict) else item
        elif item is not None and str(item).strip():
            yield item


def has_content(value: object) -> bool:
    return any(True for _ in single_values(value))


def has_prose(value: object) -> bool:
    """Whether any text in it has three words, or is in a script that needs no spaces."""
    texts = (leaf for leaf in single_values(value) if isinstance(leaf, str))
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
    return value is True or (isinstance(value, RawScalar) and value.lower() in ("true", "1"))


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
