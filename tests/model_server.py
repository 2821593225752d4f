"""A scripted model on loopback: OpenAI's chat completions and responses, and Anthropic's messages."""

import hashlib
import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

# Only a failure waits this long, so it can suit a busy machine.
PATIENCE = 240
BREAK = object()  # As a piece of a stream, it drops the connection.


@contextmanager
def serving(http):
    with http:
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield http
        finally:
            http.shutdown()


class JsonHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def handle(self):
        with suppress(ConnectionError):  # A client may hang up at any time.
            super().handle()

    def read_json(self):
        return json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "null")

    def start(self, status, headers):
        self.send_response(status)
        for name, value in (headers | {"Connection": "close"}).items():
            self.send_header(name, str(value))
        self.end_headers()

    def send_json(self, status, body, **headers):
        data = json.dumps(body).encode()
        self.start(
            status, {"Content-Type": "application/json", "Content-Length": len(data)} | headers
        )
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass


class ModelServer(ThreadingHTTPServer):
    """Records `requests`, and answers from the `replies` that a test adds, and then with "pong".

    A reply is text, a function that gives a reply for the request, or a mapping of:

    - a chat message's fields, and `finish_reason`, which the other formats put in their own way;
    - `pieces`, an iterable that is streamed in place of the words of `content`;
    - `thinking`, which is signed for the messages of its request;
    - Anthropic's `stop_details`, and `is_incomplete` for a text that `resumption` leaves out;
    - `error`, and its `status` if that is not 400;
    - `body` or `events`, to send as they are.

    Like the providers, it refuses an empty assistant message, and signed thinking under other
    messages than it was made for. `stored` has, by a Response's id, all the items of its chain.
    """

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.replies = [], []
        self.paths, self.headers, self.stored = [], [], {}
        self.hung_up = threading.Event()
        self.numbers = count(1)

    def reply_to(self, request):
        self.requests.append(request)
        if objection := _objection(request):
            return {"error": {"message": objection}}
        reply = self.replies.pop(0) if self.replies else "pong"
        reply = reply(request) if callable(reply) else reply
        return {"content": reply} if isinstance(reply, str) else dict(reply)


def _signature(request, length=None):
    prefix = [request.get("system"), request["messages"][:length]]
    return hashlib.sha256(json.dumps(prefix, sort_keys=True).encode()).hexdigest()


def _objection(request):
    for index, message in enumerate((request or {}).get("messages", [])):
        content = message.get("content")
        if message["role"] == "assistant" and not (content or message.get("tool_calls")):
            return "An assistant message must have content or tool calls."
        for block in content if isinstance(content, list) else ():
            if block["type"] == "text" and not block["text"]:
                return "A text block must not be empty."
            if "signature" in block and block["signature"] != _signature(request, index):
                return "The messages before a thinking block have changed."
    return None


def _words(content):
    return re.findall(r"\s*\S+|\s+", content) if isinstance(content, str) else [content]


class _Reply:
    """One scripted reply, which each format gives `whole` or as `events`."""

    def __init__(self, server, request, message):
        self.server, self.request, self.number = server, request, next(server.numbers)
        self.calls = message.get("tool_calls", [])
        self.reason = message.pop("finish_reason", "tool_calls" if self.calls else "stop")
        self.pieces = message.pop("pieces", None) or _words(message.get("content"))
        self.thinking = message.pop("thinking", None)
        self.message = message


class _Chat(_Reply):
    USAGE = (("prompt_tokens", 1), ("completion_tokens", 1), ("total_tokens", 2))

    def head(self, kind):
        return {"id": str(self.number), "model": "m", "created": 1, "object": kind}

    def thoughts(self):
        return {"reasoning_content": self.thinking} if self.thinking else {}

    def whole(self):
        message = {"role": "assistant", **self.message, **self.thoughts()}
        choice = {"index": 0, "finish_reason": self.reason, "message": message}
        return self.head("chat.completion") | {"choices": [choice], "usage": dict(self.USAGE)}

    def events(self):
        head = self.head("chat.completion.chunk")

        def chunk(reason=None, **delta):
            return head | {"choices": [{"index": 0, "delta": delta, "finish_reason": reason}]}

        yield head | {"choices": []}  # As Azure does, with the verdict of its filter.
        yield chunk(role="assistant", **self.thoughts())
        for piece in self.pieces:
            yield piece if piece is BREAK else chunk(content=piece)
        for field in self.message.keys() - {"content", "tool_calls"}:
            yield from (chunk(**{field: word}) for word in _words(self.message[field]))
        for index, call in enumerate(self.calls):
            opening = {"index": index, "function": call["function"] | {"arguments": ""}}
            yield chunk(tool_calls=[call | opening])
            for word in _words(call["function"]["arguments"]):
                yield chunk(tool_calls=[{"index": index, "function": {"arguments": word}}])
        yield chunk(self.reason)
        if self.request.get("stream_options", {}).get("include_usage"):
            yield head | {"choices": [], "usage": dict(self.USAGE)}
        yield "[DONE]"


class _Response(_Reply):
    def whole(self):
        return list(self.events())[-1]["response"]

    def events(self):
        for number, event in enumerate(self.unnumbered()):
            yield event if event is BREAK else event | {"sequence_number": number}

    def unnumbered(self):
        head = {"id": f"resp_{self.number}", "object": "response", "created_at": 1, "model": "m"}
        head |= {"tools": [], "tool_choice": "auto", "parallel_tool_calls": True}
        yield {
            "type": "response.created",
            "response": head | {"status": "in_progress", "output": []},
        }
        output = []
        if self.thinking:
            item = {"type": "reasoning", "id": f"rs_{self.number}", "encrypted_content": "sealed"}
            yield from self.item(
                output, item | {"summary": [{"type": "summary_text", "text": self.thinking}]}
            )
        if self.pieces != [None] and self.pieces != []:
            yield from self.text(output)
        if refusal := self.message.get("refusal"):
            yield from self.item(output, self.said({"type": "refusal", "refusal": refusal}))
        for call in self.calls:
            item = {"type": "function_call", "id": f"fc_{self.number}", "call_id": call["id"]}
            yield from self.item(output, item | call["function"])
        reason = {"length": "max_output_tokens", "content_filter": "content_filter"}.get(
            self.reason
        )
        status = "incomplete" if reason else "completed"
        usage = {"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
        usage |= {"input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0}}
        usage |= {"output_tokens_details": {"reasoning_tokens": 0}}
        head |= {
            "status": status,
            "output": output,
            "usage": usage,
            "incomplete_details": reason and {"reason": reason},
        }
        given = self.request.get("input", [])
        self.server.stored[head["id"]] = [
            *self.server.stored.get(self.request.get("previous_response_id"), []),
            *([{"role": "user", "content": given}] if isinstance(given, str) else given),
            *output,
        ]
        yield {"type": f"response.{status}", "response": head}

    def said(self, *content):
        item = {"type": "message", "id": f"msg_{self.number}", "role": "assistant"}
        return item | {"status": "completed", "phase": "final_answer", "content": list(content)}

    def item(self, output, item, inner=(), **unfinished):
        at = {"output_index": len(output)}
        yield {"type": "response.output_item.added", "item": item | unfinished, **at}
        yield from inner
        yield {"type": "response.output_item.done", "item": item, **at}
        output.append(item)

    def text(self, output):
        part = {"type": "output_text", "text": "", "annotations": []}
        item = self.said(part)
        at = {"item_id": item["id"], "output_index": len(output), "content_index": 0}

        def inner():
            yield {"type": "response.content_part.added", "part": dict(part), **at}
            for piece in self.pieces:
                if piece is BREAK:
                    yield piece
                part["text"] += piece
                yield {"type": "response.output_text.delta", "delta": piece, "logprobs": [], **at}
            for index, one in enumerate(self.message.get("annotations", [])):
                part["annotations"].append(one)
                yield {
                    "type": "response.output_text.annotation.added",
                    "annotation": one,
                    "annotation_index": index,
                    **at,
                }
            yield {"type": "response.output_text.done", "text": part["text"], "logprobs": [], **at}
            yield {"type": "response.content_part.done", "part": part, **at}

        yield from self.item(output, item, inner(), content=[])


class _Anthropic(_Reply):
    REASONS = (
        ("stop", "end_turn"),
        ("length", "max_tokens"),
        ("tool_calls", "tool_use"),
        ("content_filter", "refusal"),
    )

    def head(self):
        head = {"id": f"msg_{self.number}", "type": "message", "role": "assistant", "model": "m"}
        return head | {"content": [], "usage": {"input_tokens": 1, "output_tokens": 1}}

    def end(self):
        return {
            "stop_reason": dict(self.REASONS).get(self.reason, self.reason),
            "stop_sequence": None,
            "stop_details": self.message.get("stop_details"),
        }

    def blocks(self):
        """The reply's `blocks`, if it gives its own."""
        yield from self.message.get("blocks", [])
        if self.thinking:
            yield {
                "type": "thinking",
                "thinking": self.thinking,
                "signature": _signature(self.request),
            }
        if self.pieces != [None] and self.pieces != []:
            yield {"type": "text", "text": self.message.get("content")}
        for call in self.calls:
            name, arguments = call["function"]["name"], json.loads(call["function"]["arguments"])
            yield {"type": "tool_use", "id": call["id"], "name": name, "input": arguments}

    def whole(self):
        blocks, rest = list(self.blocks()), {}
        if self.message.get("is_incomplete"):
            rest["incomplete_content"] = [blocks.pop() | {"type": "incomplete_text"}]
        return self.head() | self.end() | {"content": blocks} | rest

    def opening_and_deltas(self, block):
        if block["type"] == "thinking":
            deltas = [
                {"type": f"{key}_delta", key: block[key]} for key in ("thinking", "signature")
            ]
            return block | {"thinking": "", "signature": ""}, deltas
        if "input" in block:
            return block | {"input": {}}, [
                {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
            ]
        if block["type"] != "text":
            return block, []

        def deltas():
            yield from (
                {"type": "citations_delta", "citation": one} for one in block.get("citations", [])
            )
            for piece in _words(block["text"]) if "blocks" in self.message else self.pieces:
                yield piece if piece is BREAK else {"type": "text_delta", "text": piece}

        return {"type": "text", "text": ""}, deltas()

    def events(self):
        yield {"type": "message_start", "message": self.head()}
        yield {"type": "ping"}
        for index, block in enumerate(self.blocks()):
            opening, deltas = self.opening_and_deltas(block)
            yield {"type": "content_block_start", "index": index, "content_block": opening}
            for delta in deltas:
                yield (
                    delta
                    if delta is BREAK
                    else {"type": "content_block_delta", "index": index, "delta": delta}
                )
            cut = {"incomplete": True} if self.message.get("is_incomplete") else {}
            yield {"type": "content_block_stop", "index": index} | cut
        yield {"type": "message_delta", "delta": self.end(), "usage": {"output_tokens": 1}}
        yield {"type": "message_stop"}


class _Handler(JsonHandler):
    disable_nagle_algorithm = True

    def do_POST(self):
        request = self.read_json()
        self.server.paths.append(self.path)
        self.server.headers.append(self.headers)
        message = self.server.reply_to(request)
        if "error" in message:
            self.send_json(message.pop("status", 400), message, **{"Retry-After-Ms": 1})
            return
        endpoint = self.path.partition("?")[0].rpartition("/")[2]
        kind = {"responses": _Response, "messages": _Anthropic}.get(endpoint, _Chat)
        reply = kind(self.server, request, message)
        try:
            if request.get("stream"):
                self.stream(message.get("events") or reply.events())
            else:
                self.send_json(200, message.get("body") or reply.whole())
        except ConnectionError:
            self.server.hung_up.set()

    def stream(self, events):
        def write(data):
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))

        self.start(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        for event in events:
            if event is BREAK:
                return
            name = (
                f"event: {event['type']}\n" if isinstance(event, dict) and "type" in event else ""
            )
            write(
                f"{name}data: {event if isinstance(event, str) else json.dumps(event)}\n\n".encode()
            )
        write(b"")
