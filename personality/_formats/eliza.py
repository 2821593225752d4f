"""ElizaOS character files, old and new. `settings` and `secrets` are never read."""

import re
from typing import Any

from .._model.persona import Communication, Exchange, Personality
from .foreign import USER, Fields, Imported, has_content, pair_turns, paragraphs

_MACRO = re.compile(
    r"\{\{ *(?:(agent_?name|agent|char|name)|user_?name|user\d*|name\d+) *\}\}", re.I
)
_MARKS = ("bio", "lore", "messageExamples", "postExamples", "adjectives", "style")


def is_eliza(data: dict[Any, Any]) -> bool:
    return isinstance(data.get("name"), str) and any(key in data for key in _MARKS)


def _resolve(text: str, name: str) -> str:
    return _MACRO.sub(lambda match: name if match[1] else USER, text)


def _turn(turn: Any) -> tuple[str, str, list[str]]:
    """A turn's speaker, its text, and the names of what else it holds."""
    fields = Fields(turn if isinstance(turn, dict) else {"turn": turn}, "messageExamples.")
    speaker = fields.text("name") or fields.text("user") or fields.text("role")
    content = fields.remaining.pop("content", None)
    parts = Fields(
        content if isinstance(content, dict) else {"text": content}, "messageExamples.content."
    )
    return speaker, parts.text("text"), fields.dropped() + parts.dropped()


def _own_speakers(speakers: list[str], names: set[str]) -> set[str]:
    """Who the character is in a conversation. Often it goes by a placeholder or an old name."""
    named = {who for who in speakers if _resolve(who, "agent") in {*names, "agent", "assistant"}}
    unlike_users = {who for who in speakers if _resolve(who, "").lower() != USER.lower()}
    if not named and len(set(speakers)) == 2:
        return unlike_users if len(unlike_users) == 1 else set(speakers) - {speakers[0]}
    return named


def _exchanges(examples: Any, names: set[str], name: str) -> tuple[list[Exchange], list[str]]:
    is_flat = isinstance(examples, list) and all(
        isinstance(t, dict) and "content" in t for t in examples
    )
    exchanges, dropped = [], []
    for conversation in examples if isinstance(examples, list) and not is_flat else [examples]:
        if isinstance(conversation, dict):  # The newest files wrap each one.
            conversation = conversation.get("examples", conversation)
        if not isinstance(conversation, list):
            dropped += ["messageExamples"] if has_content(conversation) else []
            continue
        turns = [_turn(turn) for turn in conversation]
        own = _own_speakers([who.lower() for who, _, _ in turns], names)
        paired, unpaired = pair_turns(
            (who.lower() in own, _resolve(text, name)) for who, text, _ in turns
        )
        exchanges += paired
        dropped += ["messageExamples"] if unpaired else []
        dropped += [key for *_, rest in turns for key in rest]
    return exchanges, dropped


def read_eliza(data: dict[Any, Any]) -> Imported:
    character = Fields(data)
    name = character.text("name")
    has_styles = isinstance(data.get("style"), dict)
    style = Fields(character.remaining.pop("style") if has_styles else {}, "style.")

    def resolved(fields: Fields, *keys: str) -> list[str]:
        texts = (_resolve(text, name) for key in keys for text in fields.texts(key))
        return list(dict.fromkeys(texts))

    examples = character.remaining.pop("messageExamples", None)
    exchanges, left_out = _exchanges(
        examples, {name.lower(), str(data.get("username")).lower()}, name
    )
    adjectives = ", ".join(resolved(character, "adjectives"))
    persona = Personality(
        role=name,
        backstory=paragraphs(
            *("\n".join(resolved(character, key)) for key in ("bio", "lore")), adjectives
        ),
        expertise=resolved(character, "topics"),
        communication=Communication(quirks=resolved(style, "all", "chat")),
        sample_exchanges=exchanges,
        custom_directives=resolved(character, "system"),
    )
    dropped = left_out + character.dropped() + style.dropped()
    return Imported(personality=persona, dropped=tuple(dict.fromkeys(dropped)))
