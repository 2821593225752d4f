"""`unset`: the keys of a persona that a file clears of what it inherits."""

from typing import Any

import attrs

from .._errors import Diagnostic, quoted
from .._model.fields import plain_type
from .._model.persona import Personality
from .._model.spelling import guess, squash
from .._model.variables import Variables
from .keys import UNSET, full_key, persona_homes
from .outline import fields_by_spelling, outline
from .place import Place
from .structure import structure


def _field_path(dotted: str) -> tuple[str, ...] | None:
    kind: Any = Personality
    path = []
    for step in dotted.strip().removeprefix("personality.").split("."):
        if kind is Variables:
            name, kind = step, str
        elif attrs.has(kind) and (field := fields_by_spelling(kind).get(squash(step))):
            name, kind = field.name, plain_type(field.type)
        else:
            return None
        path.append(name)
    return tuple(path)


def read_unset(persona: Place) -> tuple[list[tuple[str, ...]], list[Diagnostic]]:
    if not (place := persona.find(UNSET)):
        return [], []
    written = outline(place, tuple[str, ...])
    paths, findings = [], structure(written)[1]
    for item in written.parts.values():
        if not (key := structure(item)[0]):
            continue
        if path := _field_path(key):
            paths.append(path)
            continue
        meant = guess(key.rpartition(".")[2], persona_homes())
        fix = "write a field's full key, such as `communication.humor`"
        if meant and _field_path(dotted := ".".join(full_key(meant))):
            fix = f"did you mean `{dotted}`?"
        findings.append(item.place.error("unknown-key", f"{quoted(key)} is no field to unset", fix))
    return list(dict.fromkeys(paths)), findings
