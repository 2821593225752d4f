"""What the providers' formats share: a request, a reply, and how checked text takes its place."""

import re
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Any

import attrs

from ..._core.errors import ConfigError, problem
from ..._core.translation import tr
from ..content import parts_of, text_of

Json = dict[str, Any]
_Share = tuple[Json, str, list[Json]]  # The event to copy, the text to send, and its logprobs.
_TOKEN = re.compile(r"\w+\s*|\W")
_HOSTS_TOOLS = ("function", "custom", "namespace", "computer", "bash", "text_editor", "memory")
_OFFSETS = ("start_index", "end_index", "index")
_BREAKPOINTS = frozenset({"cache_control", "prompt_cache_breakpoint"})
_MOST_BREAKPOINTS = 4


def cannot_hold(option: str) -> ConfigError:
    message = tr("the reply to a request with {option} cannot be checked", option=option)
    return problem("cannot-hold", message, tr("leave it out, or use `call_options(skip=True)`"))


def is_system(message: Json) -> bool:
    """Not one that only adds tools or sets options, and so has no place for a text."""
    return message.get("role") in ("system", "developer") and "content" in message


def _breakpoint(part: Json) -> Json:
    return {key: part[key] for key in _BREAKPOINTS if part.get(key)}


def has_prompt(messages: Iterable[Json], prompt: str) -> bool:
    """Whether there is nothing to add: the host may have used `build_system_prompt`."""
    texts = (text_of(one) for one in messages if one.get("role") in ("system", "developer"))
    return not prompt or any(prompt.strip() in text for text in texts)


class Alignment:
    """Where the places of a text are in its tidied copy."""

    def __init__(self, before: str, after: str) -> None:
        if (start := before.find(after)) >= 0:
            self._runs = [(start, 0, len(after))]
        else:
            old, new = _TOKEN.findall(before), _TOKEN.findall(after)
            old_at, new_at = ([0, *accumulate(map(len, tokens))] for tokens in (old, new))
            blocks = SequenceMatcher(None, old, new).get_matching_blocks()[:-1]
            self._runs = [(old_at[a], new_at[b], old_at[a + n] - old_at[a]) for a, b, n in blocks]
        # How much of the first text the copy stands for.
        self.end = max((start + size for start, _, size in self._runs), default=0)

    def moved(self, offset: int) -> int:
        places = (new + min(offset - old, size) for old, new, size in self._runs if old <= offset)
        return max(places, default=0)


@attrs.define(eq=False)
class TextPart:
    """One of a reply's texts. Citations and the provider's own tools split a reply into several."""

    is_new_paragraph: bool = False
    written: str = ""
    shown: str = ""

    def annotations(self, annotations: list[Json], *, is_blocked: bool) -> list[Json]:
        """The annotations with offsets into the shown text, less those on blocked text."""
        if self.shown == self.written or not annotations:
            return annotations
        alignment, kept = Alignment(self.written, self.shown), []
        for annotation in annotations:
            span = annotation.get("url_citation") or annotation
            offsets = {key: span[key] for key in _OFFSETS if isinstance(span.get(key), int)}
            end = max(offsets.values(), default=0) or len(self.written)
            if not is_blocked or self.shown.startswith(self.written[:end]):
                moved = span | {key: alignment.moved(at) for key, at in offsets.items()}
                kept.append(moved if span is annotation else annotation | {"url_citation": moved})
        return kept


@attrs.define(eq=False)
class _WaitingText:
    part: TextPart
    event: Json  # The first event that brought it, which is the pattern for those we send.
    text: str = ""
    end: int = 0
    logprobs: list[Json] = attrs.Factory(list)


class WireReply(ABC):
    """One attempt as its provider sent it. Its events wait in order, until `release`.

    A subclass reads its format with `_add_text` and `_add_event`, and sets the flags below.
    """

    names_events = True  # Whether a stream has `event:` lines.

    def __init__(self, may_keep_thinking: Callable[[], bool]) -> None:
        self._may_keep_thinking = may_keep_thinking
        self.is_signed = self.has_lost_thinking = False
        self.is_cut = False
        self.calls_tool = False
        self.is_refused = False  # By the model, by a filter, or with an error.
        self.can_repeat = True  # Not after the provider ran a tool that may have had effects.
        self.has_ended = False
        self.is_blocked = False
        self.usage: Json = {}
        self.other_usage: list[Json] = []
        self.received: list[Json] = []
        self.parts: list[TextPart] = []
        self._unread = ""
        self._waiting: deque[Json | _WaitingText] = deque()
        self._closing: list[Json] = []

    @abstractmethod
    def read_whole(self, body: Json) -> None: ...

    @abstractmethod
    def write_whole(self, body: Json) -> None:
        """Put the shown text of each part in the body that was read."""

    @abstractmethod
    def read_event(self, event: Json) -> None: ...

    @abstractmethod
    def _write_text(self, pattern: Json, text: str, logprobs: list[Json]) -> Iterator[Json]: ...

    @abstractmethod
    def _write_event(self, event: Json) -> Iterator[Json]: ...

    @abstractmethod
    def _add_empty_part(self) -> None:
        """Make room for a fallback in a stream that had no text."""

    def _keeps_thinking(self) -> bool:
        """Call it on finding signed thinking, and leave that out if it gives False."""
        if not (self.is_signed or self.has_lost_thinking):
            self.is_signed = self._may_keep_thinking()
            self.has_lost_thinking = not self.is_signed
        return self.is_signed

    def _new_part(self, *, is_new_paragraph: bool = False) -> TextPart:
        self.parts.append(TextPart(is_new_paragraph and bool(self.parts)))
        return self.parts[-1]

    def _add_text(
        self, part: TextPart, text: str, event: Json, logprobs: Iterable[Json] | None = None
    ) -> None:
        gap = "\n\n" if part.is_new_paragraph and text and not part.written else ""
        last = self._waiting[-1] if self._waiting else None
        if not (isinstance(last, _WaitingText) and last.part is part):
            self._waiting.append(last := _WaitingText(part, event))
        part.written += text
        self._unread += gap + text
        last.text += gap + text
        last.end = len(part.written)
        last.logprobs += logprobs or ()

    def _add_event(self, event: Json, *, closes: bool = False) -> None:
        (self._closing if closes or self._closing else self._waiting).append(event)

    def _sum_usage(self, holder: Json) -> None:
        for other in self.other_usage if holder.get("usage") else ():
            holder["usage"] = _added(holder["usage"], other)

    @property
    def is_closing(self) -> bool:
        """Whether the provider has said why the reply ends."""
        return bool(self._closing)

    def take_text(self) -> str:
        """The text that came since the last call."""
        text, self._unread = self._unread, ""
        return text

    def release_whole(self, text: str) -> Json:
        """The reply's body, with `text` in place of its own."""
        if not self.parts:
            self._add_text(self._new_part(), "", {})
        deque(self._share_out(text, is_last=True), maxlen=0)
        [body] = self.received
        self.write_whole(body)
        self._sum_usage(body)
        return body

    def release(self, text: str, *, is_last: bool = False) -> Iterator[Json]:
        """The events up to the end of `text`, which stands in for the text that they brought."""
        if is_last:
            closing, self._closing = self._closing, []
            if text and not self.parts:
                self._add_empty_part()
            self._waiting += closing
        for entry in self._share_out(text, is_last=is_last):
            if isinstance(entry, dict):
                yield from self._write_event(entry)
            else:
                yield from self._write_text(*entry)

    def _share_out(self, text: str, *, is_last: bool) -> Iterator[Json | _Share]:
        """Give each waiting text its share. The last one stays open, as a fallback may follow."""
        while self._waiting and isinstance(event := self._waiting[0], dict):
            self._waiting.popleft()
            yield event
        if not (text or is_last):
            return
        texts = [entry for entry in self._waiting if isinstance(entry, _WaitingText)]
        all_to_last = self.is_blocked or (is_last and len(texts) == 1)
        alignment = Alignment("".join(one.text for one in texts), "" if all_to_last else text)
        read = given = 0
        while self._waiting:
            entry = self._waiting.popleft()
            if isinstance(entry, dict):
                yield entry
                continue
            start, read = read, read + len(entry.text)
            has_next = entry is not texts[-1] and (is_last or read < alignment.end)
            end = alignment.moved(read) if has_next else len(text)
            part, share, given = entry.part, text[given:end], end
            if part.is_new_paragraph and not part.shown:
                share = share.lstrip("\n")
            part.shown += share
            is_spent = has_next or is_last
            # Logprobs spell out the text, so they go only with text that went out unchanged.
            is_intact = is_spent and entry.logprobs and part.shown == part.written[: entry.end]
            if share or is_intact:
                yield entry.event, share, entry.logprobs if is_intact else []
            if not is_spent:
                entry.text = entry.text[alignment.end - start :]
                self._waiting.appendleft(entry)
                return


def _added(ours: Any, theirs: Any) -> Any:
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return {key: _added(value, theirs.get(key)) for key, value in ours.items()}
    return ours + theirs if {type(ours), type(theirs)} <= {int, float} else ours


class WireRequest(ABC):
    """A request as the host made it."""

    reply_type: type[WireReply]
    text_part = "text"  # The type of one, in a message that is sent.

    def __init__(self, body: Json) -> None:
        self.body, self.model = body, str(body.get("model")).lower()
        self.wants_no_reply = False  # It only warms a cache, or counts tokens.
        self.is_structured = False  # It asks for data and not for prose.
        # Behind a proxy it may have any name. Others' thinking comes in the same shapes.
        self.may_be_for_claude = not re.search("gpt|gemini|deepseek", self.model)
        thinking = body.get("thinking")
        self._asks_to_think = isinstance(thinking, dict) and thinking.get("type") != "disabled"
        self.asks_claude_to_think = "claude" in self.model and self._asks_to_think

    @property
    def has_providers_tools(self) -> bool:
        """Whether it offers a tool that the provider runs itself, such as an MCP server's."""
        kinds = (str(tool.get("type", "custom")) for tool in self.body.get("tools") or ())
        is_offered = any(not kind.startswith(_HOSTS_TOOLS) for kind in kinds)
        return is_offered or bool(self.body.get("mcp_servers"))

    def _count_breakpoints(self) -> int:
        keys = ("tools", "system", "messages", "input")
        lists = (self.body[key] for key in keys if isinstance(self.body.get(key), list))
        items = [one for group in lists for item in group for one in (item, *parts_of(item))]
        return sum(isinstance(one, dict) and bool(_breakpoint(one)) for one in [self.body, *items])

    def _followed_by(self, content: str | list[Json] | None, prompt: str) -> Any:
        """The host's system text and the prompt, which joins the part that the host has cached."""
        if not isinstance(content, list):
            return f"{content}\n\n{prompt}" if content else prompt
        ours = {"type": self.text_part, "text": prompt}
        end = max((n + 1 for n, part in enumerate(content) if _breakpoint(part)), default=0)
        if not end or self._count_breakpoints() >= _MOST_BREAKPOINTS:
            return [*content, ours]
        return [*content[:end], ours | _breakpoint(content[end - 1]), *content[end:]]

    def _with_prompt(self, messages: list[Json], prompt: str) -> list[Json]:
        """Add to the opening system text. Many local models accept only one system message."""
        count = next((n for n, one in enumerate(messages) if not is_system(one)), len(messages))
        *before, last = messages[:count] or [{"role": "system"}]
        content = self._followed_by(last.get("content"), prompt)
        return [*before, last | {"content": content}, *messages[count:]]

    @abstractmethod
    def messages(self) -> list[Json]:
        """The conversation for a `Turn`. Raises `ConfigError` if the reply cannot be held."""

    @abstractmethod
    def held_body(self, messages: list[Json], prompt: str) -> Json:
        """What to send, given those messages with their reminders."""

    def remember(self, sent: Json, reply: WireReply) -> None:  # noqa: B027
        """Take note of the chosen attempt, where the provider keeps the history."""
