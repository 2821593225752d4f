"""Measure `hold` against the bare SDKs. The replies come from memory, with no socket.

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
from collections import Counter
from functools import partial
from itertools import count
from pathlib import Path

import anthropic
import httpx2
import openai

from personality import build_system_prompt, call_options, extend_personality, hold, load_example

from .billing import bill

# 100 words, with a number that makes each sentence new: no cache of ours has seen it.
REPLY = (
    "Your order {0} left our warehouse on Monday and is now with the carrier in your city. "
    "It should reach you by Friday, and the driver will ring at door {0} before noon. "
    "If nobody is at home, parcel {0} goes to the nearest pickup point, where it waits for ten "
    "days. You can change the address of order {0} until the evening before, from the page of "
    "your account. Keep receipt {0} in a safe place, because you will need it if you decide to "
    "send anything back to us later this month or the next one."
)
SHORT_REPLY = "Parcel {0} costs $4.50 to send back. Call 555-010-4477 if the label does not print."
NUMBERS = count(1000)
# The rules that read all that the bot was given, and each of the user's messages.
STRICT = {
    "only_known": ["prices", "phones"],
    "knowledge": ["A return costs $4.50.", "Our phone is 555-010-4477."],
    "behavior": {"disclose_ai": True},
    "policies": [{"directive": "Promise no refund.", "when": ["refund"], "forbid": ["we refund"]}],
}


def client_of(respond, kind=openai.OpenAI):
    http = httpx2.Client(transport=httpx2.MockTransport(respond))
    return kind(base_url="http://127.0.0.1", api_key="none", http_client=http)


def completion(message):
    return httpx2.Response(200, json={"choices": [{"index": 0, "message": message}]})


def whole(request, reply=REPLY):
    text, name = reply.format(next(NUMBERS)), f"resp_{next(NUMBERS)}"
    if request.url.path.endswith("messages"):
        return httpx2.Response(200, json={"id": name, "content": [{"type": "text", "text": text}]})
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


def catalogue(size):
    rows = ({"sku": n, "name": f"Lamp {n}", "price": n % 90 + 0.99} for n in range(size // 50))
    return json.dumps(list(rows))


def ask(client, messages, **options):
    if isinstance(client, anthropic.Anthropic):
        system = "".join(one["content"] for one in messages[:1] if one["role"] == "system")
        messages = messages[bool(system) :]
        return client.messages.create(model="m", max_tokens=999, system=system, messages=messages)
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


def billed_input(persona, chats, retries):
    """The recorded replies never saw the persona, so they break its rules more than usual."""

    def with_prompt(chat):
        own = [one["content"] for one in chat[:1] if one["role"] == "system"]
        system = {"role": "system", "content": build_system_prompt("".join(own), persona)}
        return [system, *chat[len(own) :]]

    def count_causes(turn):
        causes.update({found.rule for one in turn.attempts[:-1] for found in one.findings})

    causes, alone = Counter(), [replayed(with_prompt(chat), lambda bare: bare) for chat in chats]
    wrap = partial(hold, personality=persona, retries=retries, on_turn=count_causes)
    held = [replayed(chat, wrap) for chat in chats]
    notes = [f"{sum(map(len, held))} calls against {sum(map(len, alone))}"]
    notes += [f"{rule} in {times} retried replies" for rule, times in causes.most_common()]
    work = f"Billed input, retries={retries} ({'; '.join(notes)})"
    return work, "the prompt alone", sum(map(bill, held)), sum(map(bill, alone))


def bills(persona, chats):
    return (billed_input(persona, chats, retries) for retries in (0, 1))


def long_requests(kind):
    result = catalogue(250_000)
    if kind is openai.OpenAI:
        call = {"id": "1", "type": "function", "function": {"name": "list", "arguments": "{}"}}
        used = [{"role": "assistant", "tool_calls": [call]}]
        used.append({"role": "tool", "tool_call_id": "1", "content": result})
    else:
        used = [{"role": "assistant", "content": [{"type": "tool_use", "id": "1", "input": {}}]}]
        used.append({"role": "user", "content": [{"type": "tool_result", "content": result}]})
    return {
        "200 messages": history(100),
        "2,000 messages": history(1000),
        "a 250 kB tool result": [*history(0), *used],
        "a 100 kB system prompt": [{"role": "system", "content": catalogue(100_000)}, *history(0)],
    }


def cpu(persona):
    def read(client):
        return list(ask(client, history(0), stream=True))

    def ask_again(client, text):
        """A host reads its history from a store, so the texts are equal and not the same."""
        copies = iter([json.loads(text) for _ in range(rounds + 1)])
        return lambda: ask(client, next(copies))

    bare, rounds = client_of(streamed), 30
    times = cpu_times(partial(read, hold(bare, persona)), partial(read, bare), rounds=200)
    yield "CPU for a stream of 100 words (ms)", "the bare SDK", *times

    strict = extend_personality(persona, STRICT)
    for kind in (openai.OpenAI, anthropic.Anthropic):
        for name, own, reply in (("", persona, REPLY), (", with figures", strict, SHORT_REPLY)):
            bare = client_of(partial(whole, reply=reply), kind)
            for work, messages in long_requests(kind).items():
                works = [ask_again(one, json.dumps(messages)) for one in (hold(bare, own), bare)]
                times = cpu_times(*works, rounds=rounds)
                yield f"CPU for {work}, seen before{name} (ms)", kind.__name__, *times

    held = hold(client_of(whole), persona)
    works = [lambda n=n: ask(held, history(n)) for n in (1000, 100)]
    yield "CPU for 2,000 new messages (ms)", "200 messages", *cpu_times(*works, rounds=3)


def memory(persona):
    """Calls alternate between chat completions and Responses, which a held client remembers."""

    def blocks_after(calls):
        for number in range(calls // 2):
            with call_options(personality=tenants[number % len(tenants)]):
                ask(held, history(5))
                held.responses.create(model="m", input=history(1))
        gc.collect()
        return sys.getallocatedblocks()

    tenants = [extend_personality(persona, {"name": f"Tenant {n}"}) for n in range(1000)]
    held = hold(client_of(whole), persona)
    before = blocks_after(5_000)
    work = "Allocated blocks after 15,000 calls with 1,000 personas"
    yield work, "5,000 calls", blocks_after(10_000), before


def room(persona):
    def characters(wrap, system):
        [*_, request] = replayed([{"role": "system", "content": system}, *chat, said], wrap)
        return sum(len(message["content"]) for message in request)

    said = {"role": "assistant", "content": "Thanks for asking. The deploy ended at noon."}
    for replies in (0, 2, 5):
        chat = [
            {"role": "user", "name": name, "content": f"Has anyone looked at ticket {number} yet?"}
            for number, name in enumerate(["ana", "luis"] * 25)
        ]
        for number in range(replies):
            chat[10 * number + 5] = said
        ours = characters(partial(hold, personality=persona, retries=0), "Be brief.")
        alone = characters(lambda bare: bare, build_system_prompt("Be brief.", persona))
        work = f"Characters for a room of 50 lines, {replies} of them the bot's"
        yield work, "the prompt alone", ours, alone


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("chats", nargs="?", type=Path)
    parser.add_argument("--persona", default="support", help="a bundled example")
    parser.add_argument("--only", choices=["bill", "cpu", "memory", "room"])
    arguments = parser.parse_args()
    logging.getLogger("personality").setLevel(logging.ERROR)
    persona, parts = load_example(arguments.persona), {"cpu": cpu, "memory": memory, "room": room}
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
