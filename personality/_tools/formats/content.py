"""In a file of no known format: what is a secret, a setting or a link, and where the persona is."""

import re
from collections.abc import Iterator
from typing import Any

from ..._core.model.spelling import FLAGS
from .fields import (
    KEY_WORDS,
    KEYS,
    RawScalar,
    field_of,
    has_prose,
    is_persona_field,
    keyed,
    names_of,
    single_values,
    snake_case,
    words_of,
)

_PRIVATE = ("x-", "_", "$", "//")  # How a key for a tool, or a comment, starts.
# `key_facts` and `palabras_clave` hold no key.
_NOT_A_KEY = re.compile(r"keys?_(?!id\b)|(?!api)\w+s_(?:clave|chave)")


# One word that only a program would read: a number, a path, an id, a colour, `${VARIABLE}`.
_MACHINE_WORD = re.compile(
    r"[-+]?[\d.]++|\d{4}-\d\d-\d\d\S*+|[#$@!<]\S*+|\S*?(?:[_/\\]|[a-z]\.[a-z])\S*+"
    r"|(?=\S*\d)(?=\S*[a-z]{2})[\w.:+=-]{7,}+|[a-z]{2}-[A-Z]{2}-\w++|(?=\S*\d)\w{12,}+",
    re.A,
)


def _words(key: str) -> list[str]:
    """No words for a key that is a sentence, such as a question in a list of answers."""
    return [] if key.count(" ") > 2 else words_of(key)


def is_secret_key(key: str) -> bool:
    words = _words(key)
    names_a_key = not KEY_WORDS["key"].isdisjoint(words) and not _NOT_A_KEY.match("_".join(words))
    return names_a_key or not KEY_WORDS["secret"].isdisjoint(words)


def is_setting(key: str, value: object) -> bool:
    words = _words(key)
    name = "_".join(words)
    if key.startswith(_PRIVATE) or name in KEYS["setting"]:
        return True
    if not any(KEY_WORDS[kind].intersection(words) for kind in ("runtime", "setting_unless_prose")):
        return False
    if not has_prose(value):
        return True
    if isinstance(value, str) and "=" not in value:  # `career_path: She began as a cook.`
        return False
    context = [word for word in words if word not in ("config", "configs", "settings", "servers")]
    return not KEY_WORDS["runtime"].isdisjoint(context[-1:])


def is_contact(key: str, value: object) -> bool:
    name = "_".join(_words(key))
    return isinstance(value, str) and name in KEYS["contact"] and value not in FLAGS


def is_setting_value(value: object) -> bool:
    if not isinstance(value, str) or isinstance(value, RawScalar):
        return True
    word = value.strip()
    if not word.isascii() or " " in word or "\n" in word:
        return False
    return word.lower() in FLAGS or len(word) > 100 or bool(_MACHINE_WORD.fullmatch(word))


_LINK = re.compile(r"(?i)(?:https?://|www\.|mailto:|tel:)\S++|[\w.+-]++@[\w-]++\.[\w.-]++")
_DOMAIN = re.compile(r"(?i)[a-z\d-]++(?:\.[a-z\d-]++)++(?:/\S*+)?")
_FILE = re.compile(r"(?i)(?:\.{1,2}|~|skills?)/\S*+|@[\w-]++/\S++|[^\s:]+\.(?:md|txt|pdf|csv|docx)")


def is_file(value: object) -> bool:
    """Such as `./skills`, `faq.md`, or `@acme/tone` in a registry."""
    if isinstance(value, dict) and "path" in value:
        return True
    return isinstance(value, str) and bool(_FILE.fullmatch(value.strip()))


def _is_for_the_runtime(path: str, value: object) -> bool:
    for key in path.split("."):
        words = [word for word in words_of(key) if word not in KEY_WORDS["url"]]
        if is_secret_key(key) or not KEY_WORDS["link_for_the_runtime"].isdisjoint(words):
            return True
        if key.startswith(_PRIVATE) or is_setting("_".join(words), value):
            return True
    return False


def has_link(path: str, value: object) -> bool:
    """Whether a value has a link that is no plain setting, as `base_url` and `avatar` are."""
    is_linked = any(_LINK.fullmatch(str(leaf).strip()) for leaf in single_values(value))
    return is_linked and not _is_for_the_runtime(path, value)


def is_link_key(key: str) -> bool:
    words = words_of(key)
    return not KEY_WORDS["link_for_users"].isdisjoint(words) or words == ["urls"]


def is_meant_for_users(path: str, key: str, value: object) -> bool:
    """Whether it is a link under a key such as `links` or `knowledge`, or a section of links."""
    keys = path.split(".")
    if is_secret_key(key) or _is_for_the_runtime(path, value):
        return False
    if isinstance(value, dict | list):
        return is_link_key(key) and not (isinstance(value, dict) and "enabled" in value)
    if not isinstance(value, str) or isinstance(value, RawScalar) or value.lower() in FLAGS:
        return False
    text = value.strip()
    if any(map(is_link_key, keys)):
        is_handle = re.fullmatch(r"@[\w.]++|\+?\d{7,15}", text)
        return bool(_LINK.fullmatch(text) or _DOMAIN.fullmatch(text) or is_handle)
    return bool(_LINK.fullmatch(text)) and any(field_of(key) == "knowledge" for key in keys)


_LEVELS = 5  # How deep a persona is looked for.
# Sections about one side of a persona. A `name` in one of them is a voice's or a style's.
ASPECTS = KEYS["aspect_section"].union(
    *map(names_of, ("communication", "tone", "behavior", "templates"))
)
_SECTIONS = ASPECTS.union(names_of("personality"), KEYS["persona_section"])


def is_section(key: str) -> bool:
    """Whether the keys below this one are the persona's own, as those of `company` are not."""
    return snake_case(key) in _SECTIONS


def _levels(data: dict[str, Any]) -> list[dict[str, Any]]:
    """A mapping, and its sections."""
    return [data, *(data[key] for key in data if is_section(key) and isinstance(data[key], dict))]


def _is_persona_key(key: str, value: Any) -> bool:
    if snake_case(key) in KEYS["prompt"]:
        return isinstance(value, str | list) and has_prose(value)
    return is_persona_field(key) and not all(map(is_setting_value, single_values(value)))


def _persona_keys(data: dict[str, Any]) -> list[str]:
    """The keys right in a mapping that say that it is a persona."""
    return [key for key, value in data.items() if _is_persona_key(key, value)]


def _is_named(data: dict[str, Any]) -> bool:
    return any(field_of(key) == "name" and isinstance(data[key], str) for key in data)


def _mappings(data: Any, levels: int = _LEVELS) -> Iterator[dict[str, Any]]:
    if isinstance(data, dict) and levels > 0:
        yield data
        for value in data.values():
            yield from _mappings(value, levels - 1)


def _has_persona_keys(data: Any) -> bool:
    """One such key with prose in it, or two with anything, here or a few levels down."""
    pairs = [(key, found[key]) for found in _mappings(data) for key in _persona_keys(found)]
    return len({key for key, _ in pairs}) > 1 or any(has_prose(value) for _, value in pairs)


def is_persona(data: Any) -> bool:
    if not isinstance(data, dict):
        return False
    if not KEYS["manifest"].isdisjoint(data):
        return _has_persona_keys({key: data[key] for key in data.keys() - KEYS["manifest"]})
    levels = _levels(data)
    is_named = any(map(_is_named, levels))
    if any(map(_persona_keys, levels)) and (len(data) == 1 or is_named):
        return True
    return _has_persona_keys(data) or (is_named and has_prose(data))


def wrapper_in(data: dict[str, Any]) -> str | None:
    """A key such as `character_config` that holds the persona, for want of one beside it."""
    if _persona_keys(data):
        return None
    unknown = (key for key, value in data.items() if isinstance(value, dict) and not field_of(key))
    holders = [key for key in unknown if _has_persona_keys(data[key])]
    return holders[0] if len(holders) == 1 else None


def _members(group: Any) -> dict[str, dict[str, Any]]:
    if isinstance(group, list):
        group = keyed([item for item in group if isinstance(item, dict)])
    members = group.items() if isinstance(group, dict) else ()
    return {key: member for key, member in members if is_persona(member)}


def personas_in(data: Any) -> tuple[dict[str, dict[str, Any]], dict[str, Any]]:
    """The personas of a file that lists them, by key, and the keys beside them."""
    if not isinstance(data, dict):
        return _members(data), {}
    if _persona_keys(data):
        return {}, data
    for key, group in data.items():
        if snake_case(key) in KEYS["persona_list"] and (members := _members(group)):
            return members, {other: data[other] for other in data if other != key}
    if any(_is_named(level) or _persona_keys(level) for level in _levels(data)):
        return {}, data
    members = {
        key: member
        for key, member in _members(data).items()
        if not field_of(key) and _persona_keys(member)
    }
    if len(members) < 2:
        return {}, data
    return members, {other: data[other] for other in data if other not in members}
