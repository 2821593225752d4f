"""`import --model`: asking a model for a persona's fields. Pure, since the caller does the asking.

The answer is converted to values, and no loader reads it, so it cannot name a parent or a file.
"""

import json
from collections.abc import Callable, Iterator
from typing import Any

import attrs

from ..._core.bundled import words
from ..._core.errors import ConfigError, problem, quoted
from ..._core.model.conversion import convert, stated
from ..._core.model.fields import file_fields, is_choice, item_type, model_fields, plain_type
from ..._core.model.languages import choose_locale, language_name
from ..._core.model.overlay import overlay
from ..._core.model.persona import Personality
from ..._core.model.traits import ALIASES
from ..._core.translation import tr
from .builder import Imported, listed, written_in
from .evidence import DRAFTING, Evidence, without_covered_lines
from .fields import PATHS, TYPES, nested
from .leaks import leaks_in, without_leaks

# It takes the messages and a JSON Schema, and gives the model's text.
Ask = Callable[[list[dict[str, str]], dict[str, Any]], str]

MAX_TEXT = 30_000  # Characters.
# Nothing that turns a check on or off, and no switch: the file has no words to check those against.
_ACCEPTED = {path[-1] for path in model_fields(Personality) if path[0] != "behavior"}
_ACCEPTED = (_ACCEPTED - {"only_known"}) | {"greeting", "fallback"}
_FROM_THE_FILE = ("backstory", "language", "languages_supported")  # Whatever the model says.
_SECTIONS = {path[0] for path in PATHS.values() if path[1:]}
_MOST_ITEMS = 12  # A small model may never end a list.


def _choices(kind: Any) -> list[str]:
    """A model knows `usted` better than `polite`."""
    return [word for choice in kind for word in ALIASES.get(choice, [choice.value])]


def _schema(annotation: Any) -> dict[str, Any]:
    """Narrower than an editor's, since a server makes a grammar of it."""
    if item := item_type(kind := plain_type(annotation)):
        return {"type": "array", "items": _schema(item), "maxItems": _MOST_ITEMS}
    if attrs.has(kind):
        return _object({name: field.type for name, field in file_fields(kind).items()})
    if is_choice(kind):
        return {"enum": [None, *_choices(kind)]}
    if kind in (str, int):
        single = "string" if kind is str else "integer"
        return {"type": single if kind is annotation else [single, "null"]}
    return {"type": ["object", "null"], "additionalProperties": {"type": "string"}}


def _object(types: dict[str, Any]) -> dict[str, Any]:
    """Every key is required, or a small model would pass over most of them."""
    properties = {name: _schema(kind) for name, kind in types.items()}
    closed = {"required": [*types], "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}


def _in_language(code: str | None) -> str:
    """Said in that language, since a small model goes on in the one that it last read."""
    if not code:
        return str(DRAFTING["same_language"])
    locale = choose_locale(Personality(language=code))
    return str(words(locale)["reminder"]["language"]).format(language=language_name(code, locale))


def _request(text: str, writer: str, language: str) -> tuple[list[dict[str, str]], dict[str, Any]]:
    def described(name: str) -> str:
        choices = ", ".join(_choices(kind)) if is_choice(kind := plain_type(TYPES[name])) else ""
        return f"- {name}: {'; '.join(filter(None, [fields[name], choices]))}"

    fields = DRAFTING["voice"] if writer else DRAFTING["voice"] | DRAFTING["rules"]
    turns = [("system", DRAFTING["task"].format(fields="\n".join(map(described, fields))))]
    asked = DRAFTING["messages" if writer else "prose"]
    if not writer:
        example = dict.fromkeys(fields) | json.loads(DRAFTING["example_answer"])
        turns.append(
            ("user", asked.format(text=DRAFTING["example"], language=DRAFTING["example_language"]))
        )
        turns.append(("assistant", json.dumps(example)))
    turns.append(("user", asked.format(text=text, writer=writer, language=language)))
    messages = [{"role": role, "content": content} for role, content in turns]
    return messages, _object({name: TYPES[name] for name in fields})


def _json_in(answer: str) -> dict[str, Any] | None:
    """A model may put its thoughts or a code fence around it."""
    answer = answer.rpartition("</think>")[2]
    try:
        return dict(json.loads(answer[answer.find("{") : answer.rfind("}") + 1], strict=False))
    except (ValueError, RecursionError):
        return None


def _entries(data: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each key with its value, or with each of its items. Sections may be there or not."""
    for key, value in data.items():
        if value is None or key in _FROM_THE_FILE:
            continue
        if isinstance(value, dict) and key in (*_SECTIONS, "personality"):
            yield from _entries(value)
        elif isinstance(value, dict) and key == "say_instead":
            yield from ((key, {old: new}) for old, new in value.items())
        elif isinstance(value, list) and item_type(TYPES.get(key)):
            yield from ((key, item) for item in value)
        else:
            yield key, value


def _parts(data: dict[str, Any]) -> tuple[list[tuple[str, Personality]], list[str]]:
    """A persona for each entry that loads, after its key, and the errors of the others."""
    parts, errors = [], list[str]()
    for key, value in _entries(data):
        try:
            if key not in _ACCEPTED:
                raise problem("unknown-key", tr("a draft cannot set this"))
            parts.append((key, convert(nested(key, value), Personality)))
        except ConfigError as error:
            errors += (f"{quoted(key)}: {found.message}" for found in error.diagnostics)
    return parts, errors


def _ask(text: str, writer: str, language: str, ask: Ask) -> dict[str, Any]:
    messages, schema = _request(text, writer, language)
    data = _json_in(answer := ask(messages, schema))
    no_json = tr("the model's answer is not a JSON object")
    if errors := [no_json] if data is None else _parts(data)[1]:
        correction = DRAFTING["errors"].format(errors="\n".join(errors))
        messages.append({"role": "assistant", "content": answer or "{}"})
        messages.append({"role": "user", "content": correction})
        data = _json_in(ask(messages, schema)) or data
    if data is None:
        raise problem("model-error", no_json, tr("try again, or try another model"))
    return data


def text_to_send(imported: Imported) -> str:
    """Its prose, less all that may be a secret. Raises if it is too long, or there is none."""
    text = imported.personality.backstory or ""
    if not text.strip():
        message = tr("the file has no prose for a model to read")
        raise problem("invalid-import", message, tr("leave out --model"))
    if len(text) > MAX_TEXT:
        message = tr("the text is over the limit of {most:,} characters for a model", most=MAX_TEXT)
        raise problem("too-large", message, tr("keep the parts about the bot's voice and rules"))
    return without_leaks(text, leaks_in(text))


def drafted(imported: Imported, ask: Ask, writer: str = "") -> Imported:
    """With a `writer`, the text is their messages, and only what shows their voice is kept."""
    text, given = text_to_send(imported), imported.personality
    language = given.language or written_in(given)
    parts, errors = _parts(_ask(text, writer, _in_language(language), ask))
    notes = [tr("dropped from the model's answer: {cause}", cause=error) for error in errors]
    evidence, draft = Evidence(text, writer), Personality(language=language)
    for key, part in parts:
        part = evidence.with_exact_samples(part)
        if lacking := next(evidence.lacking(part), None):
            made_up = tr(
                "dropped from {key}, as the file does not put it that way: {text}",
                key=quoted(key),
                text=quoted(lacking),
            )
            notes.append(made_up)
        else:
            draft = overlay(draft, part)
    if stated(draft).keys() <= {"language"}:
        fix = tr("try again, or try another model")
        raise problem("model-error", tr("the model found nothing"), fix)
    if pairs := [f"{old} → {new}" for old, new in draft.communication.say_instead.items()]:
        note = tr("check that each of these is the right way round: {pairs}", pairs=listed(pairs))
        notes.append(note)
    rest = "" if writer else without_covered_lines(given.backstory or "", draft)
    if rest:
        notes.append(tr("the lines that no field has word for word are kept in `backstory`"))
    persona = overlay(draft, attrs.evolve(given, backstory=rest))
    notes = [*imported.notes, *dict.fromkeys(notes)]
    return attrs.evolve(imported, personality=persona, notes=tuple(notes))
