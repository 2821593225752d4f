"""Measure `hold` against the bare `openai` package. The replies come from memory, with no socket.

    python -m benchmarks.hold [CHATS.jsonl]

Billed input needs the file: a chat on each line, with its chat-completions `messages`.
"""

import argparse
import gc
import json
import logging
import re
import statistics
import sys
import time
from functools import partial
from itertools import count
from pathlib import Path

import httpx2
import openai

from personality import build_system_prompt, hold, load_example, parse_personality

CACHED, WRITTEN = 0.1, 1.25  # Prices, where plain input is 1.
# 100 words, with a number that makes each sentence new: no cache of ours has seen it.
REPLY = (
    "Your order {0} left our warehouse on Monday and is now with the carrier in your city. "
    "It should reach you by Friday, and the driver will ring at door {0} before noon. "
    "If nobody is at home, parcel {0} goes to the nearest pickup point, where it waits for ten "
    "days. You can change the address of order {0} until the evening before, from the page of "
    "your account. Keep receipt {0} in a safe place, because you will need it if you decide to "
    "send anything back to us later this month or the next one."
)
NUMBERS = count(1000)


def client_of(respond):
    http = httpx2.Client(transport=httpx2.MockTransport(respond))
    return openai.OpenAI(base_url="http://127.0.0.1", api_key="none", http_client=http)


def completion(message):
    return httpx2.Response(200, json={"choices": [{"index": 0, "message": message}]})


def whole(request):
    text, name = REPLY.format(next(NUMBERS)), f"resp_{next(NUMBERS)}"
    if not request.url.path.endswith("responses"):
        return completion({"role": "assistant", "content": text})
    said = {"type": "message", "role": "assistant"}
    said["content"] = [{"type": "output_text", "text": text}]
    return httpx2.Response(200, json={"id": name, "output": [said]})


def streamed(request):
    """A chunk for each word, each in a read of its own."""
    head = '{"id":"1","object":"chat.completion.chunk","created":1,"model":"m","choices":'
    frame = f'data: {head}[{{"index":0,"delta":{{%s}},"finish_reason":%s}}]}}\n\n'
    words = re.findall(r"\s*\S+", REPLY.format(next(NUMBERS)))
    frames = [frame % (f'"content":"{word}"', "null") for word in words]
    frames += [frame % ("", '"stop"'), "data: [DONE]\n\n"]
    return httpx2.Response(200, content=map(str.encode, frames))


def history(exchanges):
    messages = []
    for number in (next(NUMBERS) for _ in range(exchanges + 1)):
        messages.append({"role": "user", "content": f"Where is my order {number}, please?"})
        messages.append({"role": "assistant", "content": REPLY.format(number)})
    return messages[:-1]


def ask(client, messages, **options):
    return client.chat.completions.create(model="m", messages=messages, **options)


def cpu_times(*works, rounds):
    """The median for each work, in milliseconds. They take turns, after a round to warm up."""
    times = [[] for _ in works]
    for _ in range(rounds + 1):
        for work, taken in zip(works, times, strict=True):
            started = time.process_time()
            work()
            taken.append(1000 * (time.process_time() - started))
    return [statistics.median(taken[1:]) for taken in times]


def bill(requests):
    """In characters of JSON. Only a whole earlier request, as a prefix, is a hit."""
    total = 0
    for index, request in enumerate(requests):
        hits = (one for one in requests[:index] if request[: len(one)] == one)
        cached = sum(len(json.dumps(message)) for message in max(hits, key=len, default=[]))
        size = sum(len(json.dumps(message)) for message in request)
        total += CACHED * cached + WRITTEN * (size - cached)
    return total


def replayed(chat, wrap):
    """The requests that a chat takes. A retry gets the recorded reply again."""

    def respond(request):
        requests.append(json.loads(request.content)["messages"])
        return completion(chat[index])

    requests, client = [], wrap(client_of(respond))
    for index, message in enumerate(chat):
        if message["role"] == "assistant":
            ask(client, chat[:index])
    return requests


def billed_input(name, persona, chats, retries):
    def with_prompt(chat):
        own = [one["content"] for one in chat[:1] if one["role"] == "system"]
        system = {"role": "system", "content": build_system_prompt("".join(own), persona)}
        return [system, *chat[len(own) :]]

    alone = [replayed(with_prompt(chat), lambda client: client) for chat in chats]
    wrap = partial(hold, personality=persona, retries=retries)
    held = [replayed(chat, wrap) for chat in chats]
    calls = f"{sum(map(len, held))} calls against {sum(map(len, alone))}"
    work = f"Billed input, {name}, retries={retries} ({calls})"
    return work, "the prompt alone", sum(map(bill, held)), sum(map(bill, alone))


def bills(persona, chats):
    """The recorded replies never saw the persona, so they break its rules more than usual."""
    yield billed_input("language: en", parse_personality("language: en"), chats, retries=1)
    for retries in (0, 1):
        yield billed_input("the persona", persona, chats, retries)


def cpu(persona):
    def read(client):
        return list(ask(client, history(0), stream=True))

    bare = client_of(streamed)
    times = cpu_times(partial(read, hold(bare, persona)), partial(read, bare), rounds=200)
    yield "CPU for a stream of 100 words (ms)", "the bare SDK", *times

    held = hold(client_of(whole), persona)
    for size in (10, 100):
        # A new history each time, as after a restart.
        works = [lambda n=n: ask(held, history(n)) for n in (10 * size, size)]
        times = cpu_times(*works, rounds=200 // size + 3)
        yield f"CPU with {10 * size} earlier exchanges (ms)", f"{size} exchanges", *times


def memory(persona):
    """Calls alternate between chat completions and Responses, which a held client remembers."""

    def blocks_after(calls):
        for _ in range(calls // 2):
            ask(held, history(1))
            held.responses.create(model="m", input=history(1))
        gc.collect()
        return sys.getallocatedblocks()

    held = hold(client_of(whole), persona)
    before = blocks_after(5_000)
    yield "Allocated blocks after 15,000 calls", "5,000 calls", blocks_after(10_000), before


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("chats", nargs="?", type=Path)
    parser.add_argument("--persona", default="support", help="a bundled example")
    parser.add_argument("--only", choices=["bill", "cpu", "memory"])
    arguments = parser.parse_args()
    logging.getLogger("personality").setLevel(logging.ERROR)
    persona, parts = load_example(arguments.persona), {"cpu": cpu, "memory": memory}
    if arguments.chats:
        lines = arguments.chats.read_text(encoding="utf-8").splitlines()
        parts["bill"] = partial(bills, chats=[json.loads(one)["messages"] for one in lines])
    elif arguments.only == "bill":
        parser.error("billed input needs a file of chats")
    print("| Work | Against | Ours | Theirs | Ratio |\n| --- | --- | --- | --- | --- |")
    for name in [arguments.only] if arguments.only else parts:
        for work, against, ours, theirs in parts[name](persona):
            print(f"| {work} | {against} | {ours:,.1f} | {theirs:,.1f} | {ours / theirs:.2f} |")


if __name__ == "__main__":
    main()
