"""The texts that a bot was given, from which its figures and links may come."""

import re

from .._model.texts import placeholder_values, texts
from .._model.variables import fill
from .context import Conversation, Said

_JSON_ESCAPE = re.compile(r"(?<!\\)\\++(?:u([0-9a-fA-F]{4})|([nrt])|([/\"]))")
_NOT_FACTS = frozenset({"forbid", "when", "avoid_phrases"})


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else "\n" if escape[2] else escape[3]


def tool_results(conversation: Conversation) -> list[str]:
    """Without the escapes of JSON, even if it was encoded twice."""
    results = (text for text in conversation.chat.context if not isinstance(text, Said))
    return [_JSON_ESCAPE.sub(_unescaped, text) for text in results]


def written_by_people(conversation: Conversation) -> list[str]:
    """By the persona's author, the host and the user."""
    persona, values = conversation.persona, placeholder_values(conversation.persona)
    own = [fill(text, values) for path, text in texts(persona) if _NOT_FACTS.isdisjoint(path)]
    said = [text for text in conversation.chat.context if isinstance(text, Said)]
    return [*own, *persona.variables.values(), *said, conversation.message]
