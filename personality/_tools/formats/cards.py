"""Character Card V1, V2 and V3, and the older characters of Pygmalion and text-generation-webui."""

import re
from collections.abc import Mapping
from typing import Any

import attrs

from ..._core.bundled import locales, words
from ..._core.errors import ConfigError, problem, quoted
from ..._core.model.conversion import stated
from ..._core.model.fields import file_fields
from ..._core.model.languages import choose_locale
from ..._core.model.overlay import without
from ..._core.model.persona import Personality
from ..._core.model.texts import placeholder_values
from ..._core.model.variables import fill
from ..._core.read.sources import parse_personality
from ..._core.render.prompt import build_personality_prompt, build_sections
from ..._core.translation import tr
from .builder import USER_NAME, PersonaBuilder, listed, tidy, user_stand_in
from .fields import Fields, as_list, has_content, is_on
from .input_file import InputFile
from .outgoing import Exported, Outgoing, as_json
from .packed_cards import PNG_SIGNATURE, embedded_card, is_charx, unzipped_card
from .samples import add_transcript

# A lorebook, with the decorators of the V3 specification.
_BOOK = "character_book"
_DECORATOR = re.compile(r"(?m)^[ \t]*+@@(?P<fallback>@?)(?P<name>\w*+)(?P<value>.*+)\n?")
# Each limits an entry to some turns, but for these values. Greeting 0 is the one that is imported.
_COUNTS = {"activate_only_after": {0}, "activate_only_every": {0, 1}, "is_greeting": {0}}
_WORDS = {"additional_keys", "exclude_keys", "is_user_icon"}
_SWITCHES = {"dont_activate", "dont_activate_after_match"}
_UNCONDITIONAL = {"activate", "keep_activate_after_match", "ignore_on_max_context", "role", "depth"}
_UNCONDITIONAL |= {"reverse_depth", "position", "scan_depth", "disable_ui_prompt"}


def _is_valid(name: str, value: str) -> bool:
    if name in _COUNTS:
        return bool(re.fullmatch("[0-9]{1,9}", value))
    return bool(value) if name in _WORDS else name in _SWITCHES | _UNCONDITIONAL


def _decorators(text: str) -> dict[str, str]:
    """Those that apply: the first of each name, and an `@@@` only after one that is ignored."""
    applied: dict[str, str] = {}
    is_settled = False
    for found in _DECORATOR.finditer(text):
        if found["fallback"] and is_settled:
            continue
        name, value = found["name"], found["value"].strip()
        if is_settled := _is_valid(name, value):
            applied.setdefault(name, value)
    return applied


def _is_condition(name: str, value: str) -> bool:
    return int(value) not in _COUNTS[name] if name in _COUNTS else name in _WORDS | _SWITCHES


def _is_always_on(entry: dict[str, Any], text: str) -> bool:
    decorators = _decorators(text)
    if "activate" in decorators:
        return True
    # By the specification `use_regex` undoes `constant`, but SillyTavern sets it on every entry.
    is_limited = any(_is_condition(*decorator) for decorator in decorators.items())
    return is_on(entry.get("constant")) and not is_limited


def read_lore(book: Any, builder: PersonaBuilder) -> None:
    """An entry that is always in the prompt is knowledge. One that waits for anything is lost."""
    entries = book.get("entries") if isinstance(book, dict) else book
    for entry in entries.values() if isinstance(entries, dict) else as_list(entries):
        fields = entry if isinstance(entry, dict) else {"content": entry}
        content = fields.get("content")
        if not has_content(content):
            continue
        text = "\n".join(content.splitlines()) if isinstance(content, str) else ""
        if not is_on(fields.get("enabled", True)) or is_on(fields.get("disable")):
            builder.add_omitted(_BOOK)
        elif text and _is_always_on(fields, text):
            builder.add("knowledge", _DECORATOR.sub("", text))
        else:
            builder.add_lost(_BOOK)


# The fields that the prompt's `communication` section is made from, but for the languages.
_COMMUNICATION = (
    ("gender",),
    ("tone",),
    ("verbosity",),
    ("emoji_style",),
    ("error_style",),
    ("communication",),
    ("behavior", "proactive"),
    ("behavior", "ask_confirmation"),
    ("behavior", "show_reasoning"),
)


def _without_communication(persona: Personality, prompt: str) -> Personality:
    for path in _COMMUNICATION:
        persona = without(persona, path)
    languages = Personality(
        language=persona.language, languages_supported=persona.languages_supported
    )
    orders = build_personality_prompt(languages).rpartition("\n")[2].removeprefix("- ")
    if orders in prompt:
        return persona
    return attrs.evolve(persona, language=None, languages_supported=())


def restore(
    persona: Personality, prompt: str, variables: Mapping[str, str]
) -> tuple[Personality, str]:
    """The persona less each section that is no longer in the prompt, and the text that is new.

    A section that was changed comes back whole in the new text, so its lines keep their label.
    `variables` are those that the prompt was written with.
    """
    written, locale = attrs.evolve(persona, variables=variables), choose_locale(persona)
    rest = f"\n\n{tidy(prompt)}\n\n"
    # From the end, as a base prompt or a backstory may quote a later section.
    for name, text in reversed(build_sections(written, locale, None).items()):
        before, found, after = rest.rpartition(f"\n\n{tidy(text)}\n\n")
        if found:
            rest = f"{before}\n\n{after}"
        elif name == "name":
            label = re.escape(words(locale)["labels"]["name"])
            if renamed := re.search(rf"\n\n{label} ([^.\n]++)\.(?=\n\n)", rest):
                persona = attrs.evolve(persona, name=renamed[1])
                rest = rest.replace(renamed[0], "", 1)
        elif name == "communication":
            persona = _without_communication(persona, prompt)
        elif name in file_fields(Personality):
            persona = without(persona, (name,))
    return persona, rest.strip()


_V1 = {"name", "description", "personality", "scenario", "first_mes", "mes_example"}
_METADATA = {"creator_notes", "creator_notes_multilingual", "creatorcomment", "creator", "tags"}
_METADATA |= {"character_version", "avatar", "assets", "source", "metadata", "create_date", "chat"}
_CONTENT = {"alternate_greetings", "group_only_greetings"}
# Under `extensions`, where front ends keep what they do not know: the persona that we exported.
_OURS = "personality_prompt"
# Those of the V3 specification, and SillyTavern's commonest.
_MACRO = re.compile(
    r"<(?:user|bot|char)>|\{\{\s*+(?://|(?:char|user|original|random|pick|roll|reverse|comment"
    r"|hidden_key|time|date|weekday|isotime|isodate|newline|trim|noop|input|model|group|persona"
    r"|description|personality|scenario|(?:get|set|add|inc|dec)(?:global)?var)\b)[^{}\n]{0,40}+\}*+",
    re.I,
)


def _body(card: dict[str, Any]) -> dict[str, Any]:
    return card["data"] if isinstance(card.get("data"), dict) else card


def is_packed(file: InputFile) -> bool:
    return file.content.startswith(PNG_SIGNATURE) or is_charx(file.content)


def recognises(file: InputFile) -> bool:
    if is_packed(file):
        return True
    keys = set(_body(file.mapping))
    if str(file.mapping.get("spec")).startswith("chara_card"):
        return True
    if "name" in keys and keys & {"first_mes", "mes_example"}:
        return True
    # Files written by hand have the other keys too, among more of their own.
    has_texts = all(isinstance(_body(file.mapping)[key], str | None) for key in keys & _V1)
    is_bare = "scenario" in keys or {"description", "personality"} <= keys
    return file.is_json and "name" in keys and is_bare and has_texts and keys <= _V1 | _METADATA


def _unpack(file: InputFile, builder: PersonaBuilder) -> dict[str, Any]:
    if file.content.startswith(PNG_SIGNATURE):
        card = file.parse_json(embedded_card(file.content, file.name))
    elif is_charx(file.content):
        text, others = unzipped_card(file.content, file.name)
        card = file.parse_json(text)
        for other in others:  # RisuAI keeps lore and scripts in its module.
            (builder.add_lost if other.endswith(".risum") else builder.add_omitted)(other)
    else:
        card = file.mapping
    return card if isinstance(card, dict) else {}


def _read_ours(ours: Any, card: Fields, builder: PersonaBuilder) -> None:
    """Start from the persona that was exported, and leave in `card` only what was edited."""
    try:
        persona = parse_personality({"personality": ours})
    except ConfigError:
        builder.notes.append(
            tr("the persona that was saved in this card is damaged, so it was not used")
        )
        return
    outgoing = _with_user_macro(Outgoing(persona))
    written, name = _fields(outgoing), card.text("name")
    kept, added = restore(persona, card.text("description"), outgoing.persona.variables)
    if persona.policies and not kept.policies:  # Their phrases were in no prompt.
        builder.add_lost("policies", len(persona.policies))
    if tidy(name) == tidy(written["name"]):
        builder.called = written["name"]
    else:
        card.remaining["name"] = name
    if tidy(greeting := card.text("first_mes")) != tidy(written["first_mes"]):
        card.remaining["first_mes"] = greeting
        kept = without(kept, ("templates", "greeting"))
    if added:
        builder.notes.append(
            tr("text in `description` that is not the persona's own is in `backstory`")
        )
    card.remaining["description"] = added
    builder.restored = kept


def read(file: InputFile, builder: PersonaBuilder) -> None:
    whole = _unpack(file, builder)
    body = _body(whole)
    # V2 and V3 repeat fields at the top for V1 readers, and some editors for Pygmalion too.
    known = {body[key] for key in _V1 if isinstance(body.get(key), str)}
    outer = {key: value for key, value in whole.items() if value != body.get(key)}
    card, wrapper = Fields(body), Fields(outer)
    for fields in (card, wrapper):
        for key, value in list(fields.remaining.items()):
            is_repeat = key.startswith(("char_", "world_", "example_")) and str(value) in known
            if is_repeat or key in ("spec", "spec_version", "data"):
                fields.take(key)
    extensions = card.section("extensions")
    if isinstance(ours := extensions.take(_OURS), dict):
        _read_ours(ours, card, builder)
    listed_as = builder.called
    name, nickname = card.text("name"), card.text("nickname")
    builder.name(name or nickname)
    name = builder.called = builder.called or listed_as
    if not name:
        builder.notes.append(tr("the card has no name"))
    if nickname and tidy(nickname) != name:
        builder.called = builder.clean(nickname)
        builder.add("backstory", "Nickname: {{char}}")
    builder.add("backstory", *card.texts("description"))
    for text in card.texts("personality"):
        builder.add_character(text)
    builder.add("backstory", card.text("scenario"))
    read_lore(card.take("character_book"), builder)
    add_transcript(builder, card.text("mes_example"), "mes_example", (name, builder.called))
    builder.add("custom_directives", card.text("system_prompt"))
    depth_prompt = extensions.section("depth_prompt")
    builder.add("custom_directives", depth_prompt.text("prompt"))
    builder.add("custom_directives", card.text("post_history_instructions"))
    builder.add("greeting", card.text("first_mes"))
    for fields in (card, wrapper):
        builder.add_remaining(fields, content=_CONTENT, metadata=_METADATA)
    builder.add_remaining(extensions, metadata=("chub", "world"))


def _with_user_macro(outgoing: Outgoing) -> Outgoing:
    """While `user` is still the stand-in that `import` gave it, the front end can do better."""
    persona = outgoing.persona
    if persona.variables.get(USER_NAME) not in {user_stand_in(locale) for locale in locales()}:
        return outgoing
    variables = {**persona.variables, USER_NAME: "{{user}}"}
    return attrs.evolve(outgoing, persona=attrs.evolve(persona, variables=variables))


def _fields(outgoing: Outgoing) -> dict[str, str]:
    values = {"name": outgoing.name} | placeholder_values(outgoing.persona)
    greeting = fill(outgoing.persona.templates.greeting or "", values).strip()
    # All of the prompt is the description, the one field that no front end drops or replaces.
    return {"name": outgoing.name, "description": outgoing.prompt, "first_mes": greeting}


def write(outgoing: Outgoing) -> Exported:
    texts = "\n".join(_fields(outgoing).values())
    if macro := _MACRO.search(texts):
        fix = tr("reword the text; for the bot's name write `{name}`, and declare other variables")
        message = tr(
            "a card's front end would take {text} for a macro, and has no way to escape it",
            text=quoted(macro[0]),
        )
        raise problem("invalid-export", message, fix)
    blank = ("personality", "scenario", "mes_example", "system_prompt", "post_history_instructions")
    data = {
        **_fields(_with_user_macro(outgoing)),
        **dict.fromkeys((*blank, "creator_notes", "creator", "character_version"), ""),
        "alternate_greetings": [],
        "tags": [],
        "extensions": {_OURS: stated(outgoing.persona)},
    }
    card = {"spec": "chara_card_v2", "spec_version": "2.0", "data": data}
    braces = dict.fromkeys(map(quoted, re.findall(r"\{\{[^{}\n]{1,40}+\}\}", texts)))
    note = tr("a front end may have macros like these: {names}", names=listed(braces))
    return Exported(as_json(card), (note,) if braces else ())


_WEBUI_KEYS = {"name", "bot", "context", "greeting", "example_dialogue", "your_name", "user"}
_WEBUI_SETTINGS = {"turn_template", "instruction_template", "chat_template", "metadata"}


def is_pygmalion(file: InputFile) -> bool:
    return not {"char_persona", "char_greeting", "world_scenario"}.isdisjoint(file.mapping)


def is_webui(file: InputFile) -> bool:
    keys = set(file.mapping)
    has_context = isinstance(file.mapping.get("context"), str)
    return has_context and bool(keys & {"name", "bot"}) and keys <= _WEBUI_KEYS | _WEBUI_SETTINGS


def read_webui(file: InputFile, builder: PersonaBuilder) -> None:
    character = Fields(file.mapping)

    def first(*keys: str) -> str:
        return next(filter(None, map(character.text, keys)), "")

    builder.name(first("char_name", "name", "bot"))
    if not builder.called:
        builder.notes.append(tr("the character has no name"))
    user = builder.clean(first("your_name", "user"))
    if user and user.lower() != "you":
        builder.variables[USER_NAME] = user
    builder.add("backstory", *map(character.text, ("char_persona", "context", "world_scenario")))
    dialogue = character.text("example_dialogue")
    add_transcript(builder, dialogue, "example_dialogue", [builder.called], [user])
    builder.add("greeting", first("char_greeting", "greeting"))
    builder.add_remaining(character, metadata=_WEBUI_SETTINGS)
