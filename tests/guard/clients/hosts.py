"""A host's conversation in each SDK and format, behind one interface."""

import asyncio
import inspect
import json
import sys
from types import SimpleNamespace

import anthropic
import openai

from personality import hold, parse_personality

FALLBACK = "A colleague decides on refunds."
PERSONA_TEXT = f"""
role: shop assistant
language: en
emoji_style: none
communication: {{avoid_phrases: [simply]}}
policies: [{{directive: Promise no refund., forbid: [we will refund], fallback: {FALLBACK}}}]
"""
PERSONA = parse_personality(PERSONA_TEXT)
GOOD = "Your order left our store on Monday. It arrives on Friday."
FLAWED = "Simply wait for it a little longer. It is on its way."
FORBIDDEN = "Of course we will refund all of it. It is on its way back."
CALL = {
    "id": "call_1",
    "type": "function",
    "function": {"name": "track", "arguments": '{"order": "7"}'},
}
SYSTEM = "You track orders."


def httpx_of(client):
    """The package that an SDK sends with, which older versions of `openai` call `httpx`."""
    return sys.modules[type(client.base_url).__module__.partition(".")[0]]


def options_for(sdk, is_async):
    # Loading the certificates would take longer than most tests.
    kind = sdk.DefaultAsyncHttpxClient if is_async else sdk.DefaultHttpxClient
    http = kind(verify=False, trust_env=False)
    return {"api_key": "sk-secret", "max_retries": 0, "http_client": http}


async def settled(value):
    return await value if inspect.isawaitable(value) else value


async def each(stream):
    if hasattr(stream, "__aiter__"):
        async for item in stream:
            yield item
    else:
        for item in stream:
            yield item


class Host:
    """`mode` is `whole`, or `stream` for the SDK's own helper. It stores what the SDK gives it."""

    def __init__(self, server, mode="whole", is_async=False, persona=PERSONA, **options):
        self.mode, self.history, self.shown, self.turns = mode, [], [], []
        self.bare = self.connect(server, is_async)
        self.client = hold(self.bare, persona, **{"on_turn": self.turns.append} | options)
        self.loop = asyncio.new_event_loop()
        self.on_text = self.shown.append

    def connect(self, server, is_async):
        kind = openai.AsyncOpenAI if is_async else openai.OpenAI
        return kind(base_url=server.url, **options_for(openai, is_async))

    def close(self):
        self.loop.run_until_complete(settled(self.client.close()))
        self.loop.run_until_complete(self.loop.shutdown_asyncgens())
        self.loop.close()

    def ask(self, message=None, **options):
        self.history += [{"role": "user", "content": message}] if message else []
        self.shown.clear()
        reply = self.loop.run_until_complete(self.answer(self.history, **options))
        assert self.mode == "whole" or "".join(self.shown) == reply.text
        self.history += reply.stored
        return reply

    async def answer(self, history, **options):
        request = self.request(history) | {"model": "m"} | options
        if self.mode == "whole":
            return self.read(await settled(self.endpoint.create(**request)))
        manager = self.endpoint.stream(**request | self.stream_options)
        is_async = inspect.iscoroutinefunction(self.bare.close)
        stream = await manager.__aenter__() if is_async else manager.__enter__()
        try:
            self.events = []
            async for event in each(stream):
                self.events.append(event)
                if text := self.text_of(event):
                    self.on_text(text)
            return self.read(await settled(self.final(stream)))
        finally:
            await settled((manager.__aexit__ if is_async else manager.__exit__)(None, None, None))


class Chat(Host):
    stream_options = {"stream_options": {"include_usage": True}}  # noqa: RUF012

    @property
    def endpoint(self):
        return self.client.chat.completions

    def request(self, history):
        return {"messages": [{"role": "system", "content": SYSTEM}, *history]}

    def text_of(self, event):
        return event.type == "content.delta" and event.delta

    def final(self, stream):
        return stream.current_completion_snapshot

    def read(self, body):
        message = body.choices[0].message
        calls = [
            (call.id, json.loads(call.function.arguments)) for call in message.tool_calls or ()
        ]
        return SimpleNamespace(
            body=body,
            text=message.content or "",
            calls=calls,
            stored=[message],
            tokens=(body.usage.prompt_tokens, body.usage.completion_tokens),
        )

    def add_result(self, text):
        self.history.append({"role": "tool", "tool_call_id": "call_1", "content": text})


class Responses(Host):
    stream_options = {}  # noqa: RUF012

    @property
    def endpoint(self):
        return self.client.responses

    def request(self, history):
        return {"instructions": SYSTEM, "input": list(history)}

    def text_of(self, event):
        return event.type == "response.output_text.delta" and event.delta

    def final(self, stream):
        return self.events[-1].response

    def read(self, body):
        calls = [
            (item.call_id, json.loads(item.arguments))
            for item in body.output
            if item.type == "function_call"
        ]
        return SimpleNamespace(
            body=body,
            text=body.output_text,
            calls=calls,
            stored=body.output,
            tokens=(body.usage.input_tokens, body.usage.output_tokens),
        )

    def add_result(self, text):
        self.history.append({"type": "function_call_output", "call_id": "call_1", "output": text})


class Messages(Host):
    stream_options = {}  # noqa: RUF012

    def connect(self, server, is_async):
        kind = anthropic.AsyncAnthropic if is_async else anthropic.Anthropic
        return kind(base_url=server.url.removesuffix("/v1"), **options_for(anthropic, is_async))

    @property
    def endpoint(self):
        return self.client.messages

    def request(self, history):
        return {"system": SYSTEM, "messages": list(history), "max_tokens": 99}

    def text_of(self, event):
        return event.type == "text" and event.text

    def final(self, stream):
        return stream.get_final_message()

    def read(self, body):
        text = "".join(block.text for block in body.content if block.type == "text")
        calls = [(block.id, block.input) for block in body.content if block.type == "tool_use"]
        stored = [{"role": "assistant", "content": body.content}]
        return SimpleNamespace(
            body=body,
            text=text,
            calls=calls,
            stored=stored,
            tokens=(body.usage.input_tokens, body.usage.output_tokens),
        )

    def add_result(self, text):
        result = {"type": "tool_result", "tool_use_id": "call_1", "content": text}
        self.history.append({"role": "user", "content": [result]})
