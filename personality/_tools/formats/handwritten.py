"""YAML or JSON that was written by hand, with keys of its author's choosing."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from ..._core.bundled import hints
from ..._core.errors import ConfigError
from ..._core.model.conversion import convert, stated
from ..._core.model.fields import file_fields, is_choice, item_type, lookup, plain_type
from ..._core.model.languages import is_auto, is_known
from ..._core.model.persona import Policy
from ..._core.read.sources import parse_personality
from ..._core.yaml.nodes import from_python
from . import content
from .builder import PersonaBuilder
from .fields import (
    KEYS,
    PATHS,
    TYPES,
    Fields,
    RawScalar,
    as_list,
    field_of,
    has_content,
    has_prose,
    is_on,
    names_of,
    nested,
    snake_case,
    terms,
)
from .input_file import InputFile
from .macros import PROSE_MACROS
from .samples import USER, SampleTurn, add_transcript, add_turns, is_transcript, role_of

_PARAGRAPHS = ("backstory", "goal", "audience")
_MAY_BE_ZERO = ("max_questions", "max_emoji")
_CHECK_FIELDS = ("allowed_links", "locked", "enforce", "only_known", "fallback")
_TERMS = ("traits", "expertise")
_MAY_NAME_FILES = ("expertise", "knowledge", "custom_directives")
_REFERENCE = re.compile(r"\$\{\w+\}|(?:https?://|\.{0,2}/)\S+|\S+\.(?:md|txt|j2|ya?ml|json)")


class _Entry(NamedTuple):
    path: str
    key: str
    value: Any

    @property
    def aspect(self) -> str:
        """The section that it came out of, where that adds meaning: `tone`, for `default`."""
        parent = self.path.removesuffix(self.key).rstrip(".").rpartition(".")[2]
        return parent if snake_case(parent) in content.ASPECTS else ""


def _is_lines(data: Any) -> bool:
    """Whether it is a prompt as a list of lines, since JSON has no text of several."""
    if not isinstance(data, list) or not all(isinstance(line, str) for line in data):
        return False
    return any(len(line.split()) > 5 for line in data)


def recognises(file: InputFile) -> bool:
    if not isinstance(file.data, dict | list):
        return False
    from_python(file.data)  # Holds JSON to the limits of YAML, as all of it is walked.
    data = file.data
    return _is_lines(data) or content.is_persona(data) or bool(content.personas_in(data)[0])


def read(file: InputFile, builder: PersonaBuilder) -> None:
    personas, beside = content.personas_in(file.data)
    if personas:
        read_mapping(builder.pick(personas), builder)
        settings = [key for key in beside if content.is_setting(key, beside[key])]
        builder.add_remaining(Fields(beside), metadata=settings)
    elif _is_lines(file.data):
        builder.add("backstory", "\n".join(file.data))
    else:
        read_mapping(beside, builder)


def read_mapping(data: dict[str, Any], builder: PersonaBuilder) -> None:
    """Put each key in its field, keep other prose under its key's name, and name the rest."""
    entries = list(_entries(data, ""))
    name = _name_in(entries)
    builder.name(name.value if name else "", PROSE_MACROS)
    used = set(re.findall(r"\{(\w+)\}", str(data)))
    labelled = []
    for entry in entries:
        path, key, value = entry
        if entry is name or (field_of(key) == "name" and value == builder.called):
            continue
        if key in ("extends", "unset") or _is_reference(key, value):
            builder.add_lost(path)
        elif key in used and not field_of(key) and _is_text(value) and not _is_left_out(key, value):
            builder.variables[key] = builder.clean(value)
        elif not _place(*entry, builder) and (lines := _as_lines(*entry, builder)):
            labelled.append(f"{entry.aspect.replace('_', ' ')} " + "\n".join(lines))
    builder.add("backstory", *labelled)


def _name_in(entries: list[_Entry]) -> _Entry | None:
    names = [
        entry
        for entry in entries
        if field_of(entry.key) == "name" and _is_text(entry.value) and not entry.aspect
    ]
    # Beside a `display_name`, a `name` is an id.
    return min(names, key=lambda entry: snake_case(entry.key) != "display_name", default=None)


def _entries(data: dict[str, Any], prefix: str) -> Iterator[_Entry]:
    """All that is the persona's own, out of its sections."""
    wrapper = content.wrapper_in(data)
    for key, value in data.items():
        path = prefix + key[:60]
        if not has_content(value):
            continue
        if not isinstance(value, dict) or content.is_secret_key(key) or content.is_link_key(key):
            yield _Entry(path, key, value)
        elif content.is_setting(key, value) and (key != wrapper or has_prose(value)):
            prompts = {name: value[name] for name in value if snake_case(name) in KEYS["prompt"]}
            yield from _entries(prompts, f"{path}.")
            if rest := {name: value[name] for name in value if name not in prompts}:
                yield _Entry(path, key, rest)
        elif content.is_section(key) or key == wrapper:
            yield from _entries(value, f"{path}.")
        else:
            yield _Entry(path, key, value)


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _is_reference(key: str, value: Any) -> bool:
    """Whether the content is in another file, which is never opened."""
    if field_of(key) in _MAY_NAME_FILES and content.is_file(value):
        return True
    is_prompt = "custom_directives" in (field_of(key), field_of(key.rpartition("_")[0]))
    return is_prompt and isinstance(value, str) and bool(_REFERENCE.fullmatch(value.strip()))


def _is_left_out(key: str, value: Any) -> bool:
    if content.is_secret_key(key) or content.is_setting(key, value):
        return True
    if isinstance(value, dict):
        return not is_on(value.get("enabled", True))
    # `dry_wit` is a word where a word is expected, and an identifier elsewhere.
    is_word = type(value) is str and re.fullmatch("[a-z]++_[a-z_]++", value)
    if isinstance(value, list) or (is_word and (not key or field_of(key))):
        return False
    return content.is_setting_value(value) and not content.is_contact(key, value)


def _as_lines(
    path: str, key: str, value: Any, builder: PersonaBuilder, depth: int = 0
) -> list[str]:
    """A value's prose as lines under its key, or under a dash if it is an item and has no key."""
    if not has_content(value):
        return []
    is_branch = isinstance(value, dict | list)
    if _is_left_out(key, value) and not content.is_meant_for_users(path, key, value):
        # `secret: She is the heir` may be a passphrase, but is more likely part of a story.
        is_story = content.is_secret_key(key) and not is_branch and has_prose(value)
        is_lost = is_story or content.has_link(path, value)
        (builder.add_lost if is_lost else builder.add_omitted)(path)
        return []
    label = "  " * depth + (f"{key.replace('_', ' ').strip()}:" if key else "-")
    if not is_branch:
        return [f"{label} {value.strip()}"]
    below = _lines_below(path, value, builder, depth + 1)
    if below and not key:
        return [f"{label} {below[0].lstrip()}", *below[1:]]
    return [label, *below] if below else []


def _lines_below(path: str, value: Any, builder: PersonaBuilder, depth: int) -> list[str]:
    pairs = value.items() if isinstance(value, dict) else (("", item) for item in value)
    lines = []
    for key, item in pairs:
        below = f"{path}.{key[:60]}"[:120] if key else path
        lines += _as_lines(below, key, item, builder, depth)
    return lines


def _place(path: str, key: str, value: Any, builder: PersonaBuilder) -> bool:
    """Put a value in the field that its key names. False if there is none, or it does not fit."""
    field = field_of(key)
    if field is None or field == "name":
        return False
    if field == "prefix" and path != "personality.prefix":  # Elsewhere it starts a command.
        return False
    if field in _CHECK_FIELDS:
        return _place_check(field, value, builder)
    if field == "say_instead":
        return _place_replacements(value, builder)
    if field == "policies":
        return _place_policies(path, value, builder)
    if field == "variables":
        return _place_variables(path, value, builder)
    if field == "sample_exchanges":
        return _place_samples(path, value, builder)
    if field in ("language", "languages_supported"):
        return _place_languages(field, value, builder)
    if field == "personality":
        return _place_character(path, value, builder)
    kind = plain_type(TYPES[field])
    if item_type(kind):
        return _place_items(path, field, value, builder)
    if kind is str:
        return _place_text(field, value, builder)
    return _place_choice(field, value, builder)


def _are_texts(value: Any) -> bool:
    return value != [] and all(map(_is_text, as_list(value)))


def _converted(value: Any, kind: Any) -> Any:
    """None if the value is not of that kind."""
    with suppress(ConfigError):
        return convert(value, kind)


def _place_check(field: str, value: Any, builder: PersonaBuilder) -> bool:
    """For a key that a file may use for something else: it is ours if its value would load."""
    if field == "fallback" and not has_prose(value):  # It may name a model.
        return False
    if builder.has(field) or not (isinstance(value, dict) or _are_texts(value)):
        return False
    try:
        loaded = lookup(stated(parse_personality(nested(field, value))), PATHS[field])
    except ConfigError:
        return False
    for item in as_list(_cleaned(loaded, builder) if field == "fallback" else loaded):
        builder.put(field, item)
    return True


def _place_replacements(value: Any, builder: PersonaBuilder) -> bool:
    if (pairs := _converted(value, TYPES["say_instead"])) is None:
        return False
    # A replacement keeps its own spaces, as `, ` does.
    kept = {old: new.replace(new.strip(), builder.clean(new), 1) for old, new in pairs.items()}
    builder.put("say_instead", None if builder.has("say_instead") else kept)
    return True


def _cleaned(value: Any, builder: PersonaBuilder) -> Any:
    """A text, a list of them, or one for each language."""
    if isinstance(value, dict):
        return {language: builder.clean(text) for language, text in value.items()}
    return builder.clean(value) if isinstance(value, str) else list(map(builder.clean, value))


def _policy_key(key: str) -> str | None:
    return next((ours for ours in file_fields(Policy) if snake_case(key) in names_of(ours)), None)


def _has_directive(item: Any) -> bool:
    pairs = item.items() if isinstance(item, dict) else ()
    return any(_policy_key(key) == "directive" and _is_text(text) for key, text in pairs)


def _suits_a_policy(key: str, value: Any) -> bool:
    are_texts = _are_texts(list(value.values()) if isinstance(value, dict) else value)
    return are_texts and bool(_converted(value, file_fields(Policy)[key].type))


def _add_policy(path: str, item: dict[str, Any], builder: PersonaBuilder) -> None:
    fields = {}
    for key, value in item.items():
        if (ours := _policy_key(key)) and _suits_a_policy(ours, value):
            fields[ours] = _cleaned(value, builder)
        elif has_content(value):
            builder.add_lost(f"{path}.{key}")
    builder.put("policies", Policy(**fields))


def _place_policies(path: str, value: Any, builder: PersonaBuilder) -> bool:
    """Only with a `directive` are they ours. Others are a shop's facts, and join the backstory."""
    items = as_list(value)
    if not any(map(_has_directive, items)):
        return False
    for item in items:
        if _has_directive(item) or _is_text(item):
            _add_policy(path, {"directive": item} if _is_text(item) else item, builder)
        elif has_content(item):
            builder.add_lost(path)
    return True


def _place_text(field: str, value: Any, builder: PersonaBuilder) -> bool:
    texts = as_list(value)
    if not all(isinstance(text, str) for text in texts):
        return False
    if field not in _PARAGRAPHS and (builder.has(field) or len(texts) > 1):
        return False
    if isinstance(value, RawScalar) and field != "role":
        return False
    builder.add(field, "\n".join(texts))
    return True


def _place_choice(field: str, value: Any, builder: PersonaBuilder) -> bool:
    """A choice, a switch or a number, if it is written as we would or in translation."""
    if builder.has(field) or not isinstance(value, str | bool):
        return False
    kind, word = plain_type(TYPES[field]), snake_case(str(value))
    choices = list(kind) if is_choice(kind) else ["true", "false"]
    meant = next((choice for choice in choices if word in hints("translations", choice)), value)
    if (converted := _converted(meant, kind)) or kind is bool or field in _MAY_BE_ZERO:
        builder.put(field, converted)
    return builder.has(field)


def _place_character(path: str, value: Any, builder: PersonaBuilder) -> bool:
    if _place_choice("personality", value, builder):
        return True
    if isinstance(value, list):
        return _place_items(path, "traits", value, builder)
    if content.is_setting_value(value):
        return False
    builder.add_character(value)
    return True


def _place_items(path: str, field: str, value: Any, builder: PersonaBuilder) -> bool:
    if isinstance(value, dict):
        items: list[Any] = [{key: item} for key, item in value.items()]
    elif isinstance(value, list):
        items = value
    elif content.is_setting_value(value):
        return False
    else:
        items = (field in _TERMS and terms(value)) or [value]
    for item in items:
        if isinstance(item, dict) and _is_left_out("", item):
            builder.add_omitted(path)
        elif field in _MAY_NAME_FILES and content.is_file(item):
            builder.add_lost(path)
        elif isinstance(item, dict | list):
            builder.add(field, "\n".join(_lines_below(path, item, builder, 0)))
        elif isinstance(item, str):
            builder.add(field, item)
        elif item is not None:
            builder.add_omitted(path)
    return True


def _place_languages(field: str, value: Any, builder: PersonaBuilder) -> bool:
    tags = as_list(value)
    if not all(isinstance(t, str) and len(t) < 40 and (is_known(t) or is_auto(t)) for t in tags):
        return False
    if field == "language" and len(tags) == 1:
        return _place_text(field, value, builder)
    builder.add("languages_supported", *tags)
    return True


def _place_variables(path: str, value: Any, builder: PersonaBuilder) -> bool:
    if not isinstance(value, dict):
        return False
    for name, text in value.items():
        if re.fullmatch(r"\w+", name) and isinstance(text, str) and not content.is_secret_key(name):
            builder.variables[name] = builder.clean(text)
        else:
            builder.add_omitted(f"{path}.{name}")
    return True


def _sample_turns(sample: Any) -> list[SampleTurn] | None:
    """From `{user: …, reply: …}` or `{role: …, content: …}`, in any of their names."""
    if not isinstance(sample, dict) or not all(isinstance(t, str) for t in sample.values()):
        return None
    if sample.keys() == {"role", "content"}:
        sample = {sample["role"]: sample["content"]}
    if any(snake_case(key) not in (*names_of("user"), *names_of("reply")) for key in sample):
        return None
    turns = [SampleTurn(role_of(key), role_of(key), text) for key, text in sample.items()]
    return sorted(turns, key=lambda turn: turn.role != USER)


def _place_samples(path: str, value: Any, builder: PersonaBuilder) -> bool:
    samples = as_list(value)
    if all(isinstance(sample, str) for sample in samples):
        transcript = "\n".join(samples)
        builder.check_size(len(transcript))
        if fits := is_transcript(transcript, [builder.called]):
            add_transcript(builder, transcript, path, [builder.called])
        return fits
    pending: list[SampleTurn] = []
    unfit = []
    for sample in (item for group in samples for item in as_list(group)):
        if isinstance(sample, dict) and sample.get("role") == "system":
            _place_items(path, "custom_directives", sample.get("content"), builder)
        elif turns := _sample_turns(sample):
            pending += turns
            if turns[-1].role != USER:
                add_turns(builder, pending, path)
                pending = []
        else:
            unfit.append(sample)
    add_turns(builder, pending, path)
    builder.add("backstory", "\n".join(_as_lines(path, path.rpartition(".")[2], unfit, builder)))
    return True
