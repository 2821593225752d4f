"""ElizaOS character files, old and new. `settings` and `secrets` are never read."""

import re
from collections.abc import Iterator
from typing import Any

from ..._core.errors import problem, quoted
from ..._core.translation import tr
from .builder import PersonaBuilder
from .fields import Fields, as_list, has_content
from .input_file import InputFile
from .outgoing import Exported, Outgoing, as_json
from .samples import OTHER, OWN, USER, SampleTurn, add_turns

_MACROS = re.compile(
    r"\{\{ *+(?:(?P<own>agent_?name|agent|char|name)"
    r"|(?P<user>user_?name|user\d*+|name\d++)) *+\}\}",
    re.I,
)
_FILLED = re.compile(r"\{\{(?:agentName|name\d*+|user\d++)\}\}")
_ONLY_ELIZA = {"messageExamples", "postExamples", "modelProvider"}
_STYLES = {"all", "chat", "post"}
_TEXTS = {"name", "system", "bio", "lore", "adjectives", "topics", "knowledge", "style"}
_METADATA = {"id", "username", "plugins", "clients", "settings", "secrets", "modelProvider"}
_METADATA |= {"clientConfig", "twitterProfile", "avatar", "$schema"}
_FILE = re.compile(r"(?i)https?://\S++|.+\.(?:md|txt|pdf|json|csv|docx?|html)")


def recognises(file: InputFile) -> bool:
    data, style = file.mapping, file.mapping.get("style")
    if not isinstance(data.get("name"), str):
        return False
    if _ONLY_ELIZA & set(data) or (isinstance(style, dict) and style and set(style) <= _STYLES):
        return True
    # Files written by hand have a `bio` too, among keys of their own.
    has_story = not {"bio", "lore", "adjectives"}.isdisjoint(data)
    return has_story and not isinstance(style, dict) and set(data) <= _TEXTS | _METADATA


def _conversations(examples: Any, builder: PersonaBuilder) -> Iterator[list[tuple[str, str]]]:
    """Each as its speakers and their texts."""
    items = as_list(examples)
    is_flat = all(isinstance(item, dict) and "content" in item for item in items)
    for conversation in [items] if is_flat else items:
        if isinstance(conversation, dict):  # The newest files wrap each one.
            conversation = conversation.get("examples", conversation)
        if isinstance(conversation, list):
            yield [said for turn in conversation for said in _said(turn, builder)]
        elif has_content(conversation):
            builder.add_lost("messageExamples")


def _said(turn: Any, builder: PersonaBuilder) -> Iterator[tuple[str, str]]:
    fields = Fields(turn if isinstance(turn, dict) else {"content": turn}, "messageExamples.")
    speaker = fields.text("name") or fields.text("user") or fields.text("role")
    content = fields.section("content")
    text = content.text("text") or fields.text("content") or fields.text("text")
    yield speaker.strip().lower(), text
    if response := fields.text("response"):  # As some of its early documentation has it.
        yield "agent", response
    builder.add_remaining(fields)
    builder.add_remaining(content)


def _own_speakers(conversations: list[list[tuple[str, str]]], names: set[str]) -> set[str]:
    speakers = {who for turns in conversations for who, _ in turns}
    macros = {who: macro for who in speakers if (macro := _MACROS.fullmatch(who))}
    own = {who for who, macro in macros.items() if macro["own"]} | (speakers & names)
    named = speakers - macros.keys() - {"", "user"}
    if own or len(named) != 1:
        return own
    # A character that was renamed, and still answers under its old name.
    opens = any(turns[0][0] in named for turns in conversations if turns)
    said = " ".join(text for turns in conversations for who, text in turns if who in named)
    return set() if opens or not names.isdisjoint(re.findall(r"\w+", said.lower())) else named


def _read_examples(examples: Any, names: set[str], builder: PersonaBuilder) -> None:
    conversations = list(_conversations(examples, builder))
    own = _own_speakers(conversations, names | {"agent", "assistant"})
    for turns in conversations:
        spoken = (
            SampleTurn(who, OWN if who in own else USER if who else OTHER, text)
            for who, text in turns
        )
        add_turns(builder, spoken, "messageExamples")


def _read_knowledge(knowledge: Any, builder: PersonaBuilder) -> None:
    """Facts are kept. A file or a web page that an item names is not opened."""
    for item in as_list(knowledge):
        fact = item.get("content", item) if isinstance(item, dict) else item
        fact = fact.get("text", fact) if isinstance(fact, dict) else fact
        if isinstance(fact, str) and not (len(fact.split()) < 3 and _FILE.fullmatch(fact.strip())):
            builder.add("knowledge", fact)
        elif has_content(fact):
            builder.add_lost("knowledge")


def read(file: InputFile, builder: PersonaBuilder) -> None:
    character = Fields(file.mapping)
    builder.name(character.text("name"), _MACROS)
    if not builder.called:
        builder.notes.append(tr("the character has no name"))
    names = {builder.called.lower(), *builder.called.lower().split()[:1]}
    names.add(str(file.mapping.get("username", builder.called)).lower())
    builder.add("backstory", character.text("bio"), character.text("lore"))
    builder.add("traits", *character.texts("adjectives"))
    builder.add("expertise", *character.texts("topics"))
    _read_knowledge(character.take("knowledge"), builder)
    style = character.section("style")
    builder.add("quirks", *style.texts("all"), *style.texts("chat"), *character.texts("style"))
    _read_examples(character.take("messageExamples"), names - {""}, builder)
    builder.add("custom_directives", *character.texts("system"))
    builder.add_remaining(character, content=("postExamples", "templates"), metadata=_METADATA)
    builder.add_remaining(style, content=_STYLES)


def write(outgoing: Outgoing) -> Exported:
    if macro := _FILLED.search(f"{outgoing.name}\n{outgoing.prompt}"):
        text = quoted(macro[0])
        message = tr(
            "ElizaOS would take {text} for someone's name, and has no way to escape it", text=text
        )
        raise problem("invalid-export", message, tr("reword the text"))
    # ElizaOS shows its model a random few of each list, and all of `system`. `bio` is required.
    character = {
        "name": outgoing.name,
        "system": outgoing.prompt,
        "bio": [outgoing.role or outgoing.name],
    }
    return Exported(as_json(character))
