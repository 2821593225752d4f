"""One message as a provider has it: its text, its tools' results and its thinking.

It is a chat-completions mapping. The items of OpenAI's Responses API and Anthropic's messages,
whose tool results have the user's role, are close enough to be read the same way.
"""

from collections.abc import Mapping
from typing import Any

from .._core.errors import problem, quoted
from .._core.translation import tr

Message = Mapping[str, Any]
_ROLES = ("system", "developer", "user", "assistant", "tool", "function")
THOUGHT_KEYS = ("thinking_blocks", "reasoning_details")  # LiteLLM's and OpenRouter's.
_TEXT_PARTS = ("text", "input_text", "output_text")
_NOT_TEXT = frozenset(
    {"image_url", "file_data", "encrypted_content", "signature", "role", "type", "tool_use_id"}
)
_WRAPPERS = ("content", "text", "source", "data")
_MAPPINGS = (dict, Mapping)  # The first is much quicker to tell.


def parts_of(message: Message) -> list[Any]:
    content = message.get("content")
    return list(content) if isinstance(content, (list, tuple)) else [content] if content else []


def kind_of(part: object) -> str:
    return str(part.get("type", "")) if isinstance(part, _MAPPINGS) else ""


def text_of(message: Message) -> str:
    if isinstance(content := message.get("content"), str):
        return content
    texts = [one.get("text") if kind_of(one) in _TEXT_PARTS else one for one in parts_of(message)]
    return "\n".join([text for text in texts if isinstance(text, str)])


def result_text(data: object) -> str:
    """Every text and number in a tool's result, whatever its shape, but for files' bytes."""
    if isinstance(data, list | tuple):
        return "\n".join(filter(None, map(result_text, data)))
    if not isinstance(data, _MAPPINGS):
        return str(data) if isinstance(data, str | int | float) else ""
    if data.get("type") == "base64":
        return ""
    # A key may say that its value is a price.
    texts = ((key, result_text(value)) for key, value in data.items() if key not in _NOT_TEXT)
    return "\n".join(text if key in _WRAPPERS else f"{key}: {text}" for key, text in texts if text)


def _is_claudes_thought(part: object) -> bool:
    if not isinstance(part, _MAPPINGS):
        return False
    is_sealed = "signature" in part or "format" in part or part.get("type") == "redacted_thinking"
    return is_sealed and "claude" in str(part.get("format") or "claude")


def is_signed(message: Message) -> bool:
    """Whether it has thinking that Claude accepts only after the very same messages.

    OpenAI and Gemini also sign theirs, but do not bind it to what came before.
    """
    beside = [part for key in THOUGHT_KEYS for part in message.get(key) or ()]
    return any(map(_is_claudes_thought, parts_of(message) + beside))


def refuse_if_unreadable(message: object, position: int) -> None:
    if not isinstance(message, _MAPPINGS):
        cause = tr("a message must be a mapping, not {found}", found=type(message).__name__)
        raise problem("wrong-type", cause, tr("pass an SDK's own message as `.model_dump()`"))
    role, content = message.get("role"), message.get("content")
    if role is None and "type" in message and message["type"] not in ("human", "ai", "message"):
        return  # An item of the Responses API, such as a tool's call or result.
    if "role" in message and not role and not content:
        return  # A framework's own item, which keeps its place and says nothing.
    if role not in _ROLES:
        cause = tr("its `role` is none of {roles}", roles=", ".join(_ROLES))
    elif "parts" in message and content is None:
        cause = tr("it has `parts` where `content` should be")
    elif role in ("tool", "function") or isinstance(content, str):
        return
    elif content is None:
        if role != "user" or "content" in message:  # None is a message with no text.
            return
        cause = tr("it has no `content`")
    elif not isinstance(content, (list, tuple)):
        cause = tr("its `content` is {found}", found=quoted(type(content).__name__))
    elif any(isinstance(part, _MAPPINGS) and not part.get("type") for part in content):
        cause = tr("a part of its `content` has no `type`")
    else:
        return
    fix = tr('pass chat-completions messages, such as `{"role": "user", "content": "Hi"}`')
    fault = tr("message {number} cannot be read: {cause}", number=position + 1, cause=cause)
    raise problem("wrong-type", fault, fix)
