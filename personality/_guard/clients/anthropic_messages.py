"""Anthropic's messages."""

from collections.abc import Callable, Iterator

from .wire import Json, WireReply, WireRequest, cannot_hold, has_prompt

_PROVIDERS_TOOLS = ("server_tool_use", "mcp_tool_use")
_SEARCHES = ("web_search", "web_fetch")
_THOUGHTS = ("thinking", "redacted_thinking")


def _unfinished_text(body: Json) -> list[Json]:
    """With `resumption`, the block that a limit cut off stands apart from the content."""
    blocks = body.get("incomplete_content") or ()
    return [block | {"type": "text"} for block in blocks if block.get("type") == "incomplete_text"]


class AnthropicReply(WireReply):
    def __init__(self, may_keep_thinking: Callable[[], bool]) -> None:
        super().__init__(may_keep_thinking)
        self._left_out: list[int] = []  # The indices of thinking that the host must not get.
        self._kinds: list[str | None] = []  # Of the blocks so far.
        self._unopened: list[Json] = []  # A text block's first events, until it has some text.
        self._dropped = 0  # Anthropic refuses an empty text block in a history, so we send none.

    def _read_end(self, reason: str | None) -> None:
        self.is_cut |= reason in ("max_tokens", "server_timeout", "model_context_window_exceeded")
        self.can_repeat &= reason != "model_context_window_exceeded"
        self.calls_tool |= reason in ("pause_turn", "compaction")  # The host calls again.
        self.is_refused |= reason in ("refusal", "schema_enforcement_failed")

    def _is_left_out(self, block: Json) -> bool:
        return block.get("type") in _THOUGHTS and not self._keeps_thinking()

    def _read_block(self, block: Json) -> None:
        kind = block.get("type")
        self.calls_tool |= kind == "tool_use"
        self.can_repeat &= kind not in _PROVIDERS_TOOLS or block.get("name") in _SEARCHES
        if kind == "text":
            part = self._new_part(is_new_paragraph=self._kinds[-1:] != ["text"])
            self._add_text(part, block.get("text") or "", {"index": len(self._kinds)})
        self._kinds.append(kind)

    def read_whole(self, body: Json) -> None:
        self.usage = body.get("usage") or {}
        self.is_refused |= "content" not in body
        self._read_end(body.get("stop_reason"))
        if body.get("content"):
            body["content"] = [block for block in body["content"] if not self._is_left_out(block)]
        for block in [*(body.get("content") or ()), *_unfinished_text(body)]:
            self._read_block(block)

    def write_whole(self, body: Json) -> None:
        if all(part.shown == part.written for part in self.parts):
            return
        blocks, parts = [], iter(self.parts)
        room = [] if "text" in self._kinds else [{"type": "text"}]
        for block in [*(body["content"] or ()), *_unfinished_text(body), *room]:
            if block.get("type") != "text":
                blocks.append(block)
            elif shown := next(parts).shown:
                uncited = {"citations": None} if self.is_blocked and "citations" in block else {}
                blocks.append(block | {"text": shown} | uncited)
        body["content"] = blocks
        if _unfinished_text(body):  # What may be shown of it is now among the blocks.
            body["incomplete_content"] = []

    def read_event(self, event: Json) -> None:
        kind, delta = event.get("type"), event.get("delta") or {}
        if self._is_left_out(event.get("content_block") or {}):
            self._left_out.append(event["index"])
        if self._left_out and "index" in event:
            if event["index"] in self._left_out:
                return
            event["index"] -= len(self._left_out)
        if delta.get("type") == "text_delta":
            part = self.parts[-1] if self.parts else self._new_part()
            self._add_text(part, delta["text"], event)
            return
        counts = event.get("message", event).get("usage") or {}
        self.usage |= {key: count for key, count in counts.items() if count is not None}
        self.is_refused |= kind == "error"
        self.has_ended |= kind in ("message_stop", "error")
        self._read_end(delta.get("stop_reason"))
        self._add_event(event, closes=kind in ("message_delta", "message_stop", "error"))
        if kind == "content_block_start":
            self._read_block(event["content_block"])

    def _add_empty_part(self) -> None:
        index, block = len(self._kinds), {"type": "text", "text": ""}
        self.read_event({"type": "content_block_start", "index": index, "content_block": block})
        self.read_event({"type": "content_block_stop", "index": index})

    def _renumbered(self, event: Json) -> Json:
        return event | {"index": event["index"] - self._dropped} if "index" in event else event

    def _write_text(self, pattern: Json, text: str, logprobs: list[Json]) -> Iterator[Json]:
        opening, self._unopened = self._unopened, []
        delta = {"type": "content_block_delta", "delta": {"type": "text_delta", "text": text}}
        # What follows a block's start is its citations, which a fallback does not have.
        yield from map(self._renumbered, opening[:1] if self.is_blocked else opening)
        yield self._renumbered(pattern | delta)

    def _write_event(self, event: Json) -> Iterator[Json]:
        kind, block = event.get("type"), event.get("content_block") or {}
        if block.get("type") == "text":
            self._unopened = [event | {"content_block": block | {"text": ""}}]
        elif self._unopened and kind == "content_block_delta":
            self._unopened.append(event)
        elif self._unopened and kind == "content_block_stop":
            self._unopened = []
            self._dropped += 1
        else:
            if event.get("incomplete") and any(one.shown != one.written for one in self.parts):
                event["incomplete"] = self._kinds[event["index"]] != "text"
            self._sum_usage(event.get("message", event))
            yield self._renumbered(event)


class AnthropicRequest(WireRequest):
    reply_type = AnthropicReply

    def __init__(self, body: Json) -> None:
        super().__init__(body)
        self.wants_no_reply = body.get("max_tokens") == 0
        config = body.get("output_config") or {}
        self.is_structured = bool(config.get("format") or body.get("output_format"))
        self.asks_claude_to_think = self._asks_to_think

    def messages(self) -> list[Json]:
        system = {"role": "system", "content": self.body.get("system") or ""}
        return [system, *(self.body.get("messages") or ())]

    def held_body(self, messages: list[Json], prompt: str) -> Json:
        if self.body.get("thread"):  # The server keeps each attempt, and all that was blocked.
            raise cannot_hold("`thread`")
        body = self.body | {"messages": messages[1:]}
        if not has_prompt(messages, prompt):
            body["system"] = self._followed_by(self.body.get("system"), prompt)
        return body
