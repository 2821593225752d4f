"""Our keys that a hand-written file may use for something else, such as a shop's `policies`."""

from typing import Any

from .._errors import ConfigError
from .._model.fields import file_fields
from .._model.overlay import field_path
from .._model.persona import Communication, Policy
from .builder import PersonaBuilder
from .fields import as_list, has_content
from .synonyms import names_of, normal


def _texts(value: Any) -> list[str] | None:
    items = as_list(value)
    return items if all(isinstance(item, str) and item.strip() for item in items) else None


def place_allowed_links(path: str, value: Any, builder: PersonaBuilder) -> bool:
    if (links := _texts(value)) is None or builder.has("allowed_links"):
        return False
    try:
        Communication(allowed_links=links)
    except ConfigError:
        return False
    for link in links:
        builder.put("allowed_links", link)
    return True


def place_locked(path: str, value: Any, builder: PersonaBuilder) -> bool:
    keys = _texts(value)
    if keys is None or not all(map(field_path, keys)):
        return False
    builder.add("locked", *keys)
    return True


def _policy_key(key: str) -> str | None:
    return next((ours for ours in file_fields(Policy) if normal(key) in names_of(ours)), None)


def _has_directive(item: Any) -> bool:
    pairs = item.items() if isinstance(item, dict) else ()
    return any(_policy_key(key) == "directive" and _texts([text]) for key, text in pairs)


def _add_policy(path: str, item: dict[str, Any], builder: PersonaBuilder) -> None:
    fields: dict[str, Any] = {}
    for key, value in item.items():
        ours = _policy_key(key)
        is_text = ours in ("directive", "fallback")
        if ours and (texts := _texts([value] if is_text else value)):
            cleaned = [builder.clean(text) for text in texts]
            fields[ours] = cleaned[0] if is_text else cleaned
        elif has_content(value):
            builder.lose(f"{path}.{key}")
    builder.put("policies", Policy(**fields))


def place_policies(path: str, value: Any, builder: PersonaBuilder) -> bool:
    """Only with a `directive` are they ours. Others are facts, and join the backstory."""
    items = as_list(value)
    if not any(map(_has_directive, items)):
        return False
    for item in items:
        if _has_directive(item):
            _add_policy(path, item, builder)
        elif _texts([item]):
            _add_policy(path, {"directive": item}, builder)
        elif has_content(item):
            builder.lose(path)
    return True


PLACERS = {"allowed_links": place_allowed_links, "locked": place_locked, "policies": place_policies}
