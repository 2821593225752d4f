"""ElizaOS character files, old and new. `settings` and `secrets` are never read."""

import re
from typing import Any

from .._persona import Communication, Exchange, Personality
from .foreign import USER, Fields, Imported, has_content, pair_turns, paragraphs, tidy

_MACRO = re.compile(r"\{\{ *(?:(agent_?name|agent|char)|user_?name|user\d*|name\d+) *\}\}", re.I)
_MARKS = ("bio", "lore", "messageExamples", "postExamples", "adjectives")


def is_eliza(data: dict[Any, Any]) -> bool:
    return isinstance(data.get("name"), str) and any(key in data for key in _MARKS)


def _resolve(text: str, name: str) -> str:
    return _MACRO.sub(lambda match: name if match[1] else USER, text)


def _turn(turn: Any) -> tuple[str, str, list[str]]:
    """A turn's speaker, its text, and the names of what else it holds."""
    fields = Fields(turn if isinstance(turn, dict) else {"turn": turn}, "messageExamples.")
    speaker = fields.text("name") or fields.text("user")
    content = fields.remaining.pop("content", None)
    parts = Fields(
        content if isinstance(content, dict) else {"text": content}, "messageExamples.content."
    )
    return speaker, parts.text("text"), fields.dropped() + parts.dropped()


def _exchanges(examples: Any, name: str, handle: str) -> tuple[list[Exchange], list[str]]:
    exchanges, dropped = [], []
    for conversation in examples if isinstance(examples, list) else [examples]:
        if isinstance(conversation, dict):  # The newest files wrap each one.
            conversation = conversation.get("examples", conversation)
        if not isinstance(conversation, list):
            dropped += ["messageExamples"] * has_content(conversation)
            continue
        turns = [
            (_resolve(who, name).lower(), text, rest)
            for who, text, rest in map(_turn, conversation)
        ]
        speakers = {who for who, _, _ in turns}
        # A renamed character often keeps its old name in the examples, opposite a placeholder.
        own = speakers & {name.lower(), handle.lower() or name.lower()}
        if not own and USER.lower() in speakers:
            own = speakers - {USER.lower()}
        paired, unpaired = pair_turns((who in own, _resolve(text, name)) for who, text, _ in turns)
        exchanges += paired
        dropped += ["messageExamples"] * bool(unpaired) + [
            key for *_, rest in turns for key in rest
        ]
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
    exchanges, left_out = _exchanges(examples, name, tidy(str(data.get("username") or "")))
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
