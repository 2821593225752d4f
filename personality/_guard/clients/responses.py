"""OpenAI's Responses, where the server may keep the history."""

import json
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, NamedTuple

from ..recall import Latest
from ..samples import SampleMessage
from .wire import Json, TextPart, WireReply, WireRequest, cannot_hold, has_prompt, is_system

MAX_RESPONSES = 2_000
MAX_CHARACTERS = 8_000_000
_ANNOTATION = "response.output_text.annotation.added"
_SEARCHES = ("web_search_call", "file_search_call", "tool_search_call", "clock_call")
_HOSTS_TOOLS = (
    "function_call",
    "custom_tool_call",
    "computer_call",
    "local_shell_call",
    "apply_patch_call",
    "mcp_approval_request",
)


def _text_parts(item: Json) -> Iterator[tuple[int, Json]]:
    parts = enumerate(item.get("content") or ())
    return ((index, part) for index, part in parts if part.get("type") == "output_text")


def _input_of(body: Json) -> list[Json]:
    given = body.get("input") or []
    return [{"role": "user", "content": given}] if isinstance(given, str) else given


class ResponsesReply(WireReply):
    def __init__(self, may_keep_thinking: Callable[[], bool]) -> None:
        super().__init__(may_keep_thinking)
        self.response: Json = {}
        self._message = -1  # Messages are told apart by order: some servers send no index or id.
        self._places: dict[tuple[int, int], TextPart] = {}
        # By an event's `id()`, what it holds that repeats a whole text.
        self._copies: dict[int, list[tuple[Json, TextPart]]] = {}
        self._annotations: list[Json] = []
        self._numbers = count()

    def _part(self, message: int, index: int) -> TextPart:
        place = max(message, 0), index
        if place not in self._places:
            self._places[place] = self._new_part(is_new_paragraph=index == 0)
        return self._places[place]

    def _read_copy(self, event: Json, copy: Json, message: int, place: Json) -> None:
        part = self._part(message, place["content_index"])
        self._copies.setdefault(id(event), []).append((copy, part))
        if not part.written:  # No delta brought it.
            self._add_text(part, copy.get("text") or "", place)

    def _read_item(self, event: Json, item: Json, message: int, position: int) -> None:
        kind = item.get("type") or ""
        self.calls_tool |= kind in _HOSTS_TOOLS or item.get("execution") == "client"
        self.can_repeat &= not kind.endswith("_call") or kind in _SEARCHES
        self.is_refused |= any(part.get("type") == "refusal" for part in item.get("content") or ())
        for index, copy in _text_parts(item):
            place = {"item_id": item.get("id"), "output_index": position, "content_index": index}
            self._read_copy(event, copy, message, place)

    def _read_response(self, event: Json, response: Json) -> None:
        self.response, self.usage = response, response.get("usage") or {}
        reason = (response.get("incomplete_details") or {}).get("reason")
        self.is_refused |= reason == "content_filter" or bool(response.get("error"))
        self.is_cut |= response.get("status") == "incomplete"
        output, message = response.get("output") or [], -1
        for position, item in enumerate(output):
            message += item.get("type") == "message"
            self._read_item(event, item, message, position)
        # A shell runs on either side. With no output here, it is the host that has to run it.
        self.calls_tool |= bool(output) and output[-1].get("type") == "shell_call"

    def read_whole(self, body: Json) -> None:
        self.is_refused |= "output" not in body
        self._read_response(body, body)

    def _new_message(self, text: str) -> Json:
        item = {"type": "message", "id": f"msg_{self.response.get('id')}", "role": "assistant"}
        part = {"type": "output_text", "text": text, "annotations": []}
        return item | {"status": "completed", "content": [part]}

    def write_whole(self, body: Json) -> None:
        if not self._places and (text := self.parts[0].shown):
            body["output"] = [*(body["output"] or ()), self._new_message(text)]
        self._rewrite_copies(body)

    def _rewrite_copies(self, event: Json) -> None:
        for copy, part in self._copies.pop(id(event), ()):
            if part.shown != part.written or not copy.get("text"):
                copy["text"] = part.shown
                if copy.get("logprobs"):
                    copy["logprobs"] = []
                if found := copy.get("annotations"):
                    copy["annotations"] = part.annotations(found, is_blocked=self.is_blocked)
        if (response := event.get("response") or event).get("output_text"):  # Some servers add it.
            response["output_text"] = "".join(part.shown for part in self.parts)

    def read_event(self, event: Json) -> None:
        kind, index = event.get("type"), event.get("content_index") or 0
        if kind == "response.output_text.delta":
            part = self._part(self._message, index)
            self._add_text(part, event.get("delta") or "", event, event.get("logprobs"))
            return
        place = {key: event.get(key) for key in ("item_id", "output_index")}
        place["content_index"] = index
        is_text = (event.get("part") or {}).get("type") == "output_text"
        if kind == "response.output_text.done":
            self._read_copy(event, event, self._message, place)
        elif is_text and kind == "response.content_part.done":
            self._read_copy(event, event["part"], self._message, place)
        elif is_text:
            event["part"]["text"] = ""
        elif item := event.get("item"):
            if kind == "response.output_item.added":
                self._message += item.get("type") == "message"
                for _, copy in _text_parts(item):
                    copy["text"] = ""
                item = item | {"content": []}
            self._read_item(event, item, self._message, event.get("output_index") or 0)
        elif response := event.get("response"):
            self._read_response(event, response)
        has_failed = kind in ("response.failed", "error") or bool(event.get("error"))
        is_last = has_failed or kind in ("response.completed", "response.incomplete")
        self.is_refused |= has_failed
        self.has_ended |= is_last
        self._add_event(event, closes=is_last)

    def _add_empty_part(self) -> None:
        item, output = self._new_message(""), self.response.get("output") or []
        [part] = item["content"]
        self.response["output"] = [*output, item]
        at = {"output_index": len(output)}
        place = at | {"item_id": item["id"], "content_index": 0}
        self.read_event({"type": "response.output_item.added", "item": item | {"content": []}} | at)
        self.read_event({"type": "response.content_part.added", "part": dict(part)} | place)
        self.read_event({"type": "response.output_text.done", "text": "", "logprobs": []} | place)
        self.read_event({"type": "response.content_part.done", "part": part} | place)
        self.read_event({"type": "response.output_item.done", "item": item} | at)

    def _numbered(self, event: Json) -> Json:
        return event | {"sequence_number": next(self._numbers)}

    def _write_text(self, pattern: Json, text: str, logprobs: list[Json]) -> Iterator[Json]:
        delta = {"type": "response.output_text.delta", "delta": text, "logprobs": logprobs}
        yield self._numbered(pattern | delta)

    def _write_event(self, event: Json) -> Iterator[Json]:
        if event.get("type") == _ANNOTATION:  # Its offsets are known once its text is whole.
            self._annotations.append(event)
            return
        for _, part in self._copies.get(id(event), [])[:1]:
            added, self._annotations = self._annotations, []
            for one in added:
                for moved in part.annotations([one["annotation"]], is_blocked=self.is_blocked):
                    yield self._numbered(one | {"annotation": moved})
        self._rewrite_copies(event)
        self._sum_usage(event.get("response") or {})
        yield self._numbered(event)


class _ChainLink(NamedTuple):
    previous: str | None
    said: str  # As JSON, the text of its input and output.
    stand_in: str  # As JSON, for a blocked response: the id to go on from, and the items to resend.


class Chains(Latest):
    """The latest responses, which a request may name as its `previous_response_id`."""

    def __init__(self) -> None:
        super().__init__(MAX_CHARACTERS, MAX_RESPONSES)

    def add(self, name: str, link: _ChainLink) -> None:
        if len(link.said) <= MAX_CHARACTERS // 8:  # One chat must not push out all the others.
            self.put(name, link, len(link.said) + len(link.stand_in))

    def ending_in(self, name: str | None) -> list[_ChainLink]:
        """What is remembered of a chain, oldest first."""
        found: dict[str | None, _ChainLink] = {}
        while name not in found and (entry := self.get_each([name])[0]):
            found[name] = entry[0]
            name = found[name].previous
        return list(found.values())[::-1]


def _is_a_file(value: Any) -> bool:
    """Whether it is a part that has a file's bytes, and not just its id or address."""
    return isinstance(value, dict) and (
        bool(value.get("file_data") or value.get("input_audio"))
        or str(value.get("image_url")).startswith("data:")
    )


def _without_media(value: Any) -> Any:
    if isinstance(value, dict):
        bulky = {"encrypted_content", "result", "logprobs"}
        bulky |= {"image_url"} if _is_a_file(value) else set()  # A computer's screenshot.
        return {key: _without_media(inner) for key, inner in value.items() if key not in bulky}
    if isinstance(value, list):
        return [_without_media(inner) for inner in value if not _is_a_file(inner)]
    return value


def _as_input(output: list[Json]) -> Iterator[Json]:
    """Shown text and tool calls, without the ids by which the server knows what was blocked."""
    for item in output:
        if text := "".join(part["text"] for _, part in _text_parts(item)):
            phase = {"phase": item["phase"]} if item.get("phase") else {}
            yield {"role": "assistant", "content": text} | phase
        elif "call_id" in item:
            yield {key: value for key, value in item.items() if key != "id"}
        elif item.get("type") == "mcp_approval_request":
            yield item


class ResponsesRequest(WireRequest):
    reply_type = ResponsesReply
    text_part = "input_text"

    def __init__(self, body: Json, chains: Chains) -> None:
        super().__init__(body)
        self.wants_no_reply = bool((body.get("prompt_cache_options") or {}).get("prewarm"))
        wanted = (body.get("text") or {}).get("format") or {}
        self.is_structured = wanted.get("type", "text") != "text"
        self.asks_claude_to_think = "claude" in self.model  # Its thinking looks like OpenAI's here.
        self._input = _input_of(body)
        self._chains, self._chain = chains, chains.ending_in(body.get("previous_response_id"))
        self._earlier = [item for link in self._chain for item in json.loads(link.said)]

    def messages(self) -> list[Json]:
        # The server adds each attempt to a `conversation`, even one that we drop.
        for option in ("background", "conversation"):
            if self.body.get(option):
                raise cannot_hold(f"`{option}`")
        system = {"role": "system", "content": self.body.get("instructions") or ""}
        return [system, *self._earlier, *self._input]

    def held_body(self, messages: list[Json], prompt: str) -> Json:
        body, items = dict(self.body), messages[1:]
        if body.get("previous_response_id"):  # The server has the samples, from the first request.
            items = [one for one in items if not isinstance(one, SampleMessage)]
            items = items[len(self._earlier) :]
        if not has_prompt(messages, prompt):
            # A chain inherits input but not instructions, so only these hold it exactly once.
            if items and is_system(items[0]) and body.get("store") is False:
                items = self._with_prompt(items, prompt)
            else:
                body["instructions"] = self._followed_by(body.get("instructions"), prompt)
        if self._chain and self._chain[-1].stand_in:
            previous, resent = json.loads(self._chain[-1].stand_in)
            del body["previous_response_id"]
            body |= {"previous_response_id": previous} if previous else {}
            return body | {"input": [*resent, *items]}
        is_one_text = isinstance(body.get("input"), str) and len(items) == 1
        return body | ({"input": items[0]["content"] if is_one_text else items} if items else {})

    def remember(self, sent: Json, reply: WireReply) -> None:
        assert isinstance(reply, ResponsesReply)
        if self.body.get("store") is False or not (name := reply.response.get("id")):
            return
        output, stand_in = reply.response.get("output") or [], ""
        if reply.is_blocked:
            resent = _without_media([*_input_of(sent), *_as_input(output)])
            stand_in = json.dumps([sent.get("previous_response_id"), resent], ensure_ascii=False)
        said = json.dumps(_without_media([*self._input, *output]), ensure_ascii=False)
        self._chains.add(name, _ChainLink(self.body.get("previous_response_id"), said, stand_in))
