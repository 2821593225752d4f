"""A JSON Schema for editors, generated from the value types."""

from collections.abc import Iterable
from typing import Any

import attrs

from .._core.model.agent import AgentConfig, Tool, Tools
from .._core.model.conversion import at_least_one
from .._core.model.fields import (
    Closed,
    HostShaped,
    file_fields,
    is_choice,
    item_type,
    may_be_by_language,
    plain_type,
)
from .._core.model.persona import Personality
from .._core.model.spelling import FLAGS, OTHER_SPELLINGS, squash
from .._core.model.traits import RULE_IDS, Action, spellings
from .._core.model.variables import Enforcement, Replacements, Variables
from .._core.read.keys import EXTENDS, UNSET
from .._core.read.outline import REPLACE

Schema = dict[str, Any]


def _any_spelling(choices: Iterable[str]) -> Schema:
    """Editors offer only the standard spelling, but must not flag one that the loader takes."""
    words = [squash(choice) for choice in choices]
    words += [other for other, meant in OTHER_SPELLINGS.items() if meant in words]
    cased = ("[ _-]?".join(f"[{letter}{letter.upper()}]" for letter in word) for word in words)
    return {"type": "string", "pattern": f"^({'|'.join(cased)})?$"}


def _text() -> Schema:
    # `2024` and `no` are text where text is wanted.
    return {"type": ["string", "number", "boolean", "null"]}


def _of(annotation: Any) -> Schema:
    kind = plain_type(annotation)
    if item := item_type(kind):
        # To an editor, the item `Rule: be kind` is a mapping with one key.
        rule_like = {"type": "object", "minProperties": 1, "maxProperties": 1}
        each = {"anyOf": [_text(), rule_like]} if item is str else _of(item)
        forms = [{"type": "array", "items": each}, _of(item)]
        replacing = {
            "description": "The list to use in place of the inherited one.",
            "anyOf": forms,
        }
        return {"anyOf": [*forms, _closed({REPLACE: replacing}) | {"required": [REPLACE]}]}
    if kind is Variables:
        names = {"pattern": r"^[^\s!-/:-@\[-^`{-~]+$"}  # No spaces, and no punctuation but `_`.
        return {
            "type": ["object", "null"],
            "propertyNames": names,
            "additionalProperties": _of(str),
        }
    if kind is Replacements:
        return {"type": ["object", "null"], "additionalProperties": _of(str)}
    if kind is Enforcement:
        action = {"anyOf": [_of(Action), {"const": False}]}  # To some editors, `off` is a flag.
        return {
            "type": ["object", "null"],
            "properties": dict.fromkeys(RULE_IDS, action),
            "propertyNames": _any_spelling(RULE_IDS),
            "additionalProperties": action,
        }
    if may_be_by_language(annotation):
        return {"anyOf": [_of(str), {"type": "object", "additionalProperties": _of(str)}]}
    if attrs.has(kind):
        return _section(kind)
    if is_choice(kind):
        return {
            "anyOf": [
                {"enum": [choice.value for choice in kind]},
                _any_spelling(spellings(kind)),
                {"type": "null"},
            ]
        }
    if kind is bool:
        return {"anyOf": [{"type": ["boolean", "null"]}, _any_spelling(FLAGS)]}
    if kind is int:
        return {"type": ["integer", "string", "null"], "minimum": 0, "pattern": "^[0-9]*$"}
    # To an editor, `{name}` is a mapping with one empty key.
    braces = {"type": "object", "maxProperties": 1, "additionalProperties": {"type": "null"}}
    return {"anyOf": [_text(), braces | {"minProperties": 1}]}


def _closed(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _section(cls: type) -> Schema:
    fields = file_fields(cls)
    properties = {
        name: {"description": f.metadata["doc"], **_of(f.type)} for name, f in fields.items()
    }
    for name, field in fields.items():
        if field.validator is at_least_one:
            properties[name]["minimum"] = 1
    schema: Schema = {"type": ["object", "null"], "properties": properties}
    if issubclass(cls, Closed):
        schema |= {"additionalProperties": False, "patternProperties": {"^x-": {}}}
    if required := [name for name, field in fields.items() if field.default is attrs.NOTHING]:
        schema["required"] = required
    if cls is Personality:
        names = {"type": ["string", "array", "null"], "items": {"type": ["string", "null"]}}
        parents = "Personas to inherit from: bundled names, or paths from this file."
        properties[EXTENDS] = {"description": parents, **names}
        properties[UNSET] = {"description": "Dotted keys to clear of what was inherited.", **names}
    if issubclass(cls, HostShaped):
        del schema["type"]
    if cls is Tools:  # Any other key is a tool if it has `enabled`, and the host's if not.
        schema["additionalProperties"] = {"properties": _section(Tool)["properties"]}
    return schema


def json_schema() -> dict[str, Any]:
    """Returns the JSON Schema (draft 7) of persona files and agent configs."""
    bare: Schema = _section(Personality) | {"type": "object"}
    bare["properties"]["$schema"] = {"description": "Where this schema is.", "type": "string"}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Persona or agent config",
        "if": {"anyOf": [{"required": ["personality"]}, {"required": ["agent"]}]},
        "then": _section(AgentConfig) | {"type": "object"},
        "else": bare,
    }
