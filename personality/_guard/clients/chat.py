"""OpenAI's chat completions, and the many servers that copy them."""

import re
from collections.abc import Iterator
from typing import Any

from ..content import THOUGHT_KEYS, is_signed
from .wire import Json, WireReply, WireRequest, cannot_hold, has_prompt

_AFTER_TEXT = ("tool_calls", "function_call", "annotations")
# A `finish_reason`. Besides OpenAI's, those of Mistral, DeepSeek, vLLM, Gemini, GLM and Bedrock.
_CUT = re.compile(
    "(model_)?length|max_tokens|insufficient_system_resource|abort|repetition|server_timeout"
    "|network_error|model_context_window_exceeded"
)
_REFUSED = re.compile("content_filter|error|refusal|sensitive|safety|recitation|guardrail")


def _is_text(part: Json) -> bool:
    return part.get("type") == "text"


def _text_and_rest(content: Any) -> tuple[str, list[Json]]:
    """Mistral's reasoning models send a list of parts, with their thoughts among them."""
    if not isinstance(content, list):
        return content or "", []
    text = "".join(part.get("text") or "" for part in content if _is_text(part))
    return text, [part for part in content if not _is_text(part)]


def _chunk(pattern: Json, delta: Json, **fields: Any) -> Json:
    """A chunk like `pattern` that ends nothing, unless `fields` say so."""
    [choice, *_] = pattern.get("choices") or [{"index": 0}]
    emptied = {key: None for key in ("finish_reason", "logprobs") if key in choice}
    choices = [choice | emptied | {"delta": delta} | fields]
    return pattern | {"choices": choices} | ({"usage": None} if "usage" in pattern else {})


class ChatReply(WireReply):
    names_events = False

    def _read_choice(self, body: Json, key: str) -> tuple[Json, Json]:
        [choice, *_] = body.get("choices") or [{}]
        message, reason = choice.get(key) or {}, str(choice.get("finish_reason")).lower()
        self.usage = body.get("usage") or self.usage
        self.is_cut |= bool(_CUT.match(reason))
        self.can_repeat &= not message.get("executed_tools")  # Groq's.
        if is_signed(message) and not self._keeps_thinking():
            message |= {key: None for key in THOUGHT_KEYS if key in message}
        self.calls_tool |= bool(message.get("tool_calls") or message.get("function_call"))
        self.is_refused |= bool(_REFUSED.match(reason) or message.get("refusal"))
        parts = _text_and_rest(message.get("content"))[1]
        self.is_refused |= bool(body.get("error")) or any("refusal" in part for part in parts)
        return choice, message

    def read_whole(self, body: Json) -> None:
        choice, message = self._read_choice(body, "message")
        self.is_refused |= "message" not in choice
        self._add_text(self._new_part(), _text_and_rest(message.get("content"))[0], {})

    def write_whole(self, body: Json) -> None:
        [part] = self.parts
        if part.shown == part.written:
            return
        choice = body["choices"][0]
        message = choice["message"] = choice["message"] or {"role": "assistant"}
        if isinstance(content := message.get("content"), list):
            shown = [{"type": "text", "text": part.shown}] if part.shown else []
            message["content"] = [*_text_and_rest(content)[1], *shown] or None
        else:
            message["content"] = part.shown or None
        if choice.get("logprobs"):
            choice["logprobs"] = None
        self._move_annotations(message)

    def _move_annotations(self, message: Json) -> None:
        if self.parts and (found := message.get("annotations")):
            message["annotations"] = self.parts[0].annotations(found, is_blocked=self.is_blocked)

    def read_event(self, event: Json) -> None:
        choice, delta = self._read_choice(event, "delta")
        self.has_ended |= bool(event.get("error"))
        reason = choice.get("finish_reason")
        text, thoughts = _text_and_rest(delta.get("content"))
        if not text:
            if not delta.get("refusal") and choice.get("logprobs"):  # Of part of a character.
                self._add_chunk_text("", event, choice["logprobs"])
                choice["logprobs"] = None
            self._add_event(event, closes=bool(reason or event.get("error")))
            return
        # One chunk may bring the role, text, a tool call and the end. Only its text has to wait.
        others = {key: value for key, value in (delta | {"content": thoughts}).items() if value}
        after = {key: others.pop(key) for key in _AFTER_TEXT if key in others}
        if others:
            self._add_event(_chunk(event, others))
        self._add_chunk_text(text, event, choice.get("logprobs") or {})
        if after or reason or event.get("usage"):
            usage = {"usage": event["usage"]} if "usage" in event else {}
            self._add_event(_chunk(event, after, finish_reason=reason) | usage, closes=bool(reason))

    def _add_chunk_text(self, text: str, event: Json, logprobs: Json) -> None:
        part = self.parts[0] if self.parts else self._new_part()
        self._add_text(part, text, event, logprobs.get("content"))

    def _add_empty_part(self) -> None:
        pattern = next((event for event in self.received if event.get("choices")), self.received[0])
        self._add_chunk_text("", pattern, {})

    def _write_text(self, pattern: Json, text: str, logprobs: list[Json]) -> Iterator[Json]:
        fields = {"logprobs": {"content": logprobs, "refusal": None}} if logprobs else {}
        yield _chunk(pattern, {"content": text}, **fields)

    def _write_event(self, event: Json) -> Iterator[Json]:
        for choice in event.get("choices") or ():
            self._move_annotations(choice.get("delta") or {})
        self._sum_usage(event)
        yield event


class ChatRequest(WireRequest):
    reply_type = ChatReply

    def __init__(self, body: Json) -> None:
        super().__init__(body)
        self.is_structured = (body.get("response_format") or {}).get("type", "text") != "text"

    def messages(self) -> list[Json]:
        if self.body.get("n") not in (None, 1):
            raise cannot_hold("`n`")
        if self.body.get("audio") or "audio" in (self.body.get("modalities") or ()):
            raise cannot_hold("`audio`")
        messages: list[Json] = self.body.get("messages", [])
        return messages

    def held_body(self, messages: list[Json], prompt: str) -> Json:
        if not has_prompt(messages, prompt):
            messages = self._with_prompt(messages, prompt)
        return self.body | {"messages": messages}
