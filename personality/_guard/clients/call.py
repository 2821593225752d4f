"""One call of the host's, with its retries. No I/O: bytes come in, and checked bytes go out."""

import json
import logging
from collections.abc import Iterable, Iterator

from ..._core.errors import Diagnostic
from ..._core.translation import tr
from ..turn import Turn
from .turns import BlockedError, HeldTurn
from .wire import Json, WireReply, WireRequest

logger = logging.getLogger("personality")
# A blocked attempt is read on for its usage and tool calls, unless the model never stops.
_MAX_UNWANTED_BYTES = 5_000_000


def log_unobserved(error: Exception) -> None:
    # Only its type: the message of a host's own error might quote the conversation.
    logger.warning(tr("could not observe a reply: {error}", error=type(error).__name__))


def _rule_ids(findings: Iterable[Diagnostic]) -> str:
    return ", ".join(dict.fromkeys(found.rule for found in findings))


class _EventReader:
    """Server-sent events, from bytes that are cut anywhere."""

    def __init__(self) -> None:
        self.said_done = False
        self._rest, self._name = b"", b""
        self._data: list[bytes] = []

    def read(self, chunk: bytes) -> Iterator[Json]:
        lines = (self._rest + chunk).splitlines(keepends=True)
        self._rest = b"" if not lines or lines[-1].endswith(b"\n") else lines.pop()
        for line in lines:
            field, _, value = line.partition(b":")
            if field == b"data":
                self._data.append(value)
            elif field == b"event":
                self._name = value.strip()
            elif not line.strip():
                data, name = b"".join(self._data).strip(), self._name
                self._data, self._name = [], b""
                self.said_done |= data.startswith(b"[DONE]")
                if data and name != b"ping" and not self.said_done:
                    yield _parsed(data)


def _parsed(data: bytes) -> Json:
    try:
        if isinstance(value := json.loads(data), dict):
            return value
    except ValueError:
        pass
    return {"type": "error", "error": {"message": tr("the provider's reply is not a JSON object")}}


class HeldCall:
    """While `wants_attempt`, send `next_body()` and pass its reply to a `read_` method."""

    def __init__(self, request: WireRequest, turn: HeldTurn, prompt: str, *, retries: int) -> None:
        self.request, self.turn = request, turn
        self.wants_attempt = True
        self.is_over = False
        self.was_refused = False
        self.chosen = 0
        self.error: BlockedError | None = None  # To raise in place of a reply.
        self._unwanted = 0
        self._prompt, self._has_retries = prompt, retries > 0
        self._sent: list[Json] = []
        self._replies: list[WireReply] = []
        self._is_committed = False  # Whether some of the newest attempt has gone out.

    @property
    def can_give_up(self) -> bool:
        """Whether an earlier attempt can stand in for the newest."""
        return len(self._replies) > 1 and not self._is_committed

    @property
    def is_runaway(self) -> bool:
        return self._unwanted > _MAX_UNWANTED_BYTES

    def _body(self) -> Json:
        request = self.request
        has_thought = self.turn.has_signed_thinking or any(one.is_signed for one in self._replies)
        is_bound = request.may_be_for_claude and (request.asks_claude_to_think or has_thought)
        messages = self.turn.to_send(is_bound=is_bound, text_part=request.text_part)
        return request.body if messages is None else request.held_body(messages, self._prompt)

    def _may_keep_thinking(self) -> bool:
        """Claude may think unasked. Signed for a request that never returns, it ends the chat."""
        return not self.request.may_be_for_claude or self.turn.is_lasting()

    def next_body(self) -> Json:
        self._sent.append(self._body())
        self._replies.append(self.request.reply_type(self._may_keep_thinking))
        self._events, self._unwanted, self.wants_attempt = _EventReader(), 0, False
        return self._sent[-1]

    def _receive_whole(self, content: bytes) -> None:
        reply = self._replies[-1]
        reply.received.append(_parsed(content))
        reply.read_whole(reply.received[0])
        reply.has_ended = True

    def _receive_chunk(self, chunk: bytes | None) -> Iterator[WireReply]:
        """Yields after each event. A chunk of None is the end of the connection."""
        reply = self._replies[-1]
        for event in self._events.read(b"\n\n" if chunk is None else chunk):
            if not reply.has_ended:
                reply.received.append(event)
                reply.read_event(event)
                yield reply
        self._unwanted += 0 if self.turn.wants_more else len(chunk or b"")
        if not reply.has_ended and (chunk is None or self._events.said_done or self.is_runaway):
            reply.is_cut |= not (self._events.said_done or reply.is_closing)
            reply.is_refused |= not reply.received
            reply.has_ended = True

    def read_whole(self, content: bytes) -> bytes:
        """Returns the body for the host, or nothing if it is the same or a retry follows."""
        self._receive_whole(content)
        return self._end_attempt()

    def read_chunk(self, chunk: bytes | None) -> bytes:
        """Returns the events that the host may have now."""
        out = b""
        for reply in self._receive_chunk(chunk):
            text = reply.take_text()
            text = self.turn.feed(text) if text else ""
            may_be_replaced = len(self._replies) > 1 or (self._has_retries and reply.can_repeat)
            runs_a_tool = reply.calls_tool and not self.turn.can_fall_back
            if not self._is_committed and (text or runs_a_tool or not may_be_replaced):
                self._commit(len(self._replies) - 1)
            if self._is_committed:
                out += self._encoded(reply.release(text))
        return out + (self._end_attempt() if self._replies[-1].has_ended else b"")

    def give_up(self) -> bytes:
        """End with an earlier attempt, because the retry failed."""
        return self._end(self.turn.give_up())

    def _finish_turn(self) -> str:
        reply = self._replies[-1]
        # What a provider refused is neither asked again nor replaced, just like a tool call.
        # Any text that came with it is still checked.
        self.was_refused = reply.is_refused
        is_final = reply.calls_tool or reply.is_refused
        is_cut = reply.is_cut and not reply.is_refused
        return self.turn.finish(reply.take_text(), cut=is_cut, tool_call=is_final)

    def _end_attempt(self) -> bytes:
        if self._replies[-1].is_refused and self.can_give_up:
            return self.give_up()
        text = self._finish_turn()
        if self.turn.done:
            return self._end(text)
        # A retry might run one of the provider's tools, which manner is not worth.
        is_risky = self.turn.can_fall_back and self.request.has_providers_tools
        if is_risky or not self._replies[-1].can_repeat:
            return self.give_up()
        rules = _rule_ids(self.turn.attempts[-1].findings)
        logger.info(tr("asking the model again: {rules}", rules=rules))
        self.wants_attempt = True
        return b""

    def _commit(self, index: int) -> None:
        self._is_committed, self.chosen = True, index
        chosen = self._replies[index]
        chosen.other_usage = [reply.usage for reply in self._replies if reply is not chosen]

    def _end(self, text: str) -> bytes:
        self._commit(self.turn.chosen or 0)
        self.is_over, reply = True, self._replies[self.chosen]
        reply.is_blocked = _is_blocked(self.turn, text)
        if reply.is_blocked:
            logger.warning(tr("blocked a reply: {rules}", rules=_rule_ids(self.turn.findings)))
        if self.request.is_structured and self.turn.outcome == "blocked":
            self.error = BlockedError(found.rule for found in self.turn.findings)
            return b""
        if self.request.body.get("stream"):
            out = self._encoded(reply.release(text, is_last=True))
            out += b"" if reply.names_events else b"data: [DONE]\n\n"
        else:
            body = reply.release_whole(text)
            is_same = all(part.shown == part.written for part in reply.parts)
            is_same &= not (reply.other_usage or reply.has_lost_thinking)
            out = b"" if is_same else json.dumps(body).encode()
        self.request.remember(self._sent[self.chosen], reply)
        return out

    def _encoded(self, events: Iterable[Json]) -> bytes:
        names = "event: {}\n" if self.request.reply_type.names_events else ""
        frames = (f"{names.format(one.get('type'))}data: {json.dumps(one)}\n\n" for one in events)
        return "".join(frames).encode()


def _is_blocked(turn: Turn, ending: str) -> bool:
    """Beside a tool call, blocked text is withheld with no fallback in its place."""
    if turn.outcome == "tool_call":
        return bool(turn.findings and turn.withheld and not ending)
    return turn.outcome == "blocked"


class ObservedCall(HeldCall):
    """Sends the request as it is, and judges a copy of the reply once it is whole."""

    def _body(self) -> Json:
        return self.request.body

    def _may_keep_thinking(self) -> bool:
        return True

    def read_chunk(self, chunk: bytes | None) -> bytes:
        for _ in self._receive_chunk(chunk):
            pass
        return self._end_attempt() if self._replies[-1].has_ended else b""

    def _end_attempt(self) -> bytes:
        self.is_over = True
        if _is_blocked(self.turn, self._finish_turn()):
            rules = _rule_ids(self.turn.findings)
            logger.info(tr("would have blocked a reply: {rules}", rules=rules))
        self.request.remember(self.request.body, self._replies[0])
        return b""
