"""A host's chat messages: who said what, and where the reminders go.

They are chat-completions mappings. The items of OpenAI's Responses API and Anthropic's messages,
whose tool results have the user's role, are close enough to be read the same way.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from .._core.errors import ConfigError, expect, problem, quoted
from .._core.translation import tr
from .rules.context import Chat, Said
from .samples import SampleMessage

Message = Mapping[str, Any]
_ROLES = ("system", "developer", "user", "assistant", "tool", "function")
_TEXT_PARTS = ("text", "input_text", "output_text")
_RESPONSES_PARTS = ("input_text", "input_image", "input_file")
_SIGNED_PARTS = ("thinking", "redacted_thinking")
_NOT_TEXT = frozenset(
    {"image_url", "file_data", "encrypted_content", "signature", "role", "type", "tool_use_id"}
)
_MOST_IN_A_ROW = 20  # Of the user's messages, that are read as one.


class Asked(NamedTuple):
    """A message of the user's, with what was known when it was the newest."""

    position: int
    message: str  # With those just before it, back to where the bot last spoke.
    replies: int  # How many the bot had given.


class Answered(NamedTuple):
    """One of the bot's replies."""

    position: int
    text: str
    message: str  # What it answered.


def _parts(message: Message) -> list[Any]:
    content = message.get("content")
    return list(content) if isinstance(content, list | tuple) else [content] if content else []


def _kind(part: object) -> str:
    return str(part.get("type", "")) if isinstance(part, Mapping) else ""


def _text(message: Message) -> str:
    texts = (part.get("text") if _kind(part) in _TEXT_PARTS else part for part in _parts(message))
    return "\n".join(text for text in texts if isinstance(text, str))


def _values(data: object) -> Iterator[str]:
    """Every text and number in a tool's result, whatever its shape, but for files' bytes."""
    if isinstance(data, Mapping):
        if data.get("type") != "base64":
            for key, value in data.items():
                if isinstance(value, int | float):
                    yield f"{key}: {value}"
                elif key not in _NOT_TEXT:
                    yield from _values(value)
    elif isinstance(data, list | tuple):
        for item in data:
            yield from _values(item)
    elif isinstance(data, str):
        yield data


def _result_text(data: object) -> str:
    return "\n".join(_values(data))


def _unreadable(position: int, cause: str) -> ConfigError:
    fix = tr('pass chat-completions messages, such as `{"role": "user", "content": "Hi"}`')
    message = tr("message {number} cannot be read: {cause}", number=position + 1, cause=cause)
    return problem("wrong-type", message, fix)


def _refuse_if_unreadable(message: object, position: int) -> None:
    if not isinstance(message, Mapping):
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
        if role == "assistant" or "content" in message:  # None is a message with no text.
            return
        cause = tr("it has no `content`")
    elif not isinstance(content, list | tuple):
        cause = tr("its `content` is {found}", found=quoted(type(content).__name__))
    elif any(isinstance(part, Mapping) and not _kind(part) for part in content):
        cause = tr("a part of its `content` has no `type`")
    else:
        return
    raise _unreadable(position, cause)


def _is_signed(message: Message) -> bool:
    """Whether it has thinking that Claude accepts only after the very same messages."""
    beside = [*(message.get("thinking_blocks") or ()), *(message.get("reasoning_details") or ())]
    return any(_kind(part) in _SIGNED_PARTS for part in _parts(message)) or any(
        isinstance(block, Mapping) and block.get("signature") for block in beside
    )


def _add_reminder(message: dict[str, Any], reminder: str) -> None:
    content = "" if message["content"] is None else message["content"]
    if not reminder or _text(message).endswith(reminder):  # A host may have stored what it sent.
        return
    if isinstance(content, str):
        message["content"] = f"{content}\n\n{reminder}" if content else reminder
    else:
        is_responses = any(_kind(part) in _RESPONSES_PARTS for part in content)
        part = {"type": "input_text" if is_responses else "text", "text": reminder}
        message["content"] = [*content, part]


def _replace_text(message: dict[str, Any], text: str) -> None:
    """Unless the message has more than one plain text: a signature or a citation may rest on it."""
    [part, *others] = _parts(message)
    if others or _is_signed(message):
        return
    if isinstance(part, str):
        message["content"] = text
    elif not (part.get("citations") or part.get("annotations")):
        part["text"] = text


class HostMessages:
    def __init__(self, messages: Iterable[Message]) -> None:
        expect(messages, Iterable, "messages")
        if isinstance(messages, str | Mapping):
            expect(messages, list, "messages")
        self._messages = list(messages)
        self.asked: list[Asked] = []
        self.replies: list[Answered] = []
        self._context: list[str] = []
        self._in_a_row: deque[str] = deque(maxlen=_MOST_IN_A_ROW)
        self._asked_before: deque[str] = deque(maxlen=_MOST_IN_A_ROW)
        self._said: list[str] = []
        self._follows_a_tool = False
        for position, message in enumerate(self._messages):
            _refuse_if_unreadable(message, position)
            self._read(message, position)
        if self._messages and self._messages[-1].get("role") == "assistant":
            fix = tr("add the user's message, or the results of the tools that the model called")
            raise problem("invalid-turn", tr("the messages leave the model nothing to answer"), fix)

    def _read(self, message: Message, position: int) -> None:
        role, text, parts = message.get("role"), _text(message), _parts(message)
        results = [part for part in parts if _kind(part).endswith("_result")]
        self._context += (_result_text(result) for result in results)
        is_a_result = role in ("tool", "function") or "output" in message or bool(results)
        self._follows_a_tool = is_a_result and (role != "user" or not text)
        if role == "assistant":
            calls_a_tool = message.get("tool_calls") or "tool_use" in map(_kind, parts)
            if text and not calls_a_tool:
                self.replies.append(Answered(position, text, "\n".join(self._in_a_row)))
            self._said += [text] if text else []
        elif role in ("tool", "function"):
            self._context.append(_result_text(message.get("content")))
        elif role is None:
            self._context.append(_result_text([message.get(key) for key in ("output", "results")]))
        else:
            documents = [part for part in parts if _kind(part) == "document"]
            self._context += map(Said, [text, *_values(documents)])
            if role == "user" and (text or not results):
                self._ask(text, position)

    def _ask(self, text: str, position: int) -> None:
        if self._said:
            self._asked_before += self._in_a_row
            self._in_a_row.clear()
            self._said = []
        self._in_a_row.append(text)
        self.asked.append(Asked(position, "\n".join(self._in_a_row), len(self.replies)))

    @property
    def chat(self) -> Chat:
        newest = self.asked[-1] if self.asked else Asked(0, "", len(self.replies))
        return Chat(
            message=newest.message,
            history=[reply.text for reply in self.replies[: newest.replies]],
            context=self._context,
            asked_before="\n".join(self._asked_before),
            said="\n".join(self._said),
            follows_a_tool=self._follows_a_tool,
        )

    @property
    def has_signed_thinking(self) -> bool:
        return any(map(_is_signed, self._messages))

    def rewritten(
        self, reminders: Sequence[str], replies: Sequence[str], samples: Sequence[tuple[str, str]]
    ) -> list[dict[str, Any]]:
        """A copy, so that nothing which an SDK does to it reaches the host's own.

        It has a reminder for each of `asked`, a text for each of `replies`, and the samples.
        """
        copies = [
            {key: item if isinstance(item, str) else deepcopy(item) for key, item in one.items()}
            for one in self._messages
        ]
        for asked, reminder in zip(self.asked, reminders, strict=False):
            _add_reminder(copies[asked.position], reminder)
        for reply, text in zip(self.replies, replies, strict=True):
            if text != reply.text:
                _replace_text(copies[reply.position], text)
        # Only before a message of the user's: a request must not end in a sample.
        if samples and self.asked and self.asked[0].message != samples[0][1]:
            first = self.asked[0].position
            copies[first:first] = (SampleMessage(role=role, content=text) for role, text in samples)
        return copies
