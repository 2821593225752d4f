"""Collects replies from an OpenAI-compatible server into a JSON Lines file."""

import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import NamedTuple

from personality import build_personality_prompt, hold

SAMPLING = {"temperature": 0.7, "max_tokens": 300}  # A cap that no reply within its limit meets.


class Model(NamedTuple):
    base_url: str
    name: str
    extra: dict  # More fields for each request.
    has_slots: bool = False  # With a slot for each chat, llama.cpp reads each prompt only once.


def read_rows(path):
    """The saved rows. A last line that an interruption cut short is passed over."""
    lines = path.read_bytes().split(b"\n") if path.exists() else [b""]
    return [json.loads(line) for line in lines[:-1] if line.strip()]


def place(row):
    """Which reply of a run this is."""
    return tuple(row[key] for key in ("model", "arm", "group", "bot", "turn"))


def answer(client, request, persona, arm):
    """What the user is shown, and through `hold` each attempt as the model wrote it."""
    if arm == "prompt":
        system = {"role": "system", "content": build_personality_prompt(persona)}
        request = request | {"messages": [system, *request["messages"]]}
        [choice] = client.chat.completions.create(**request).choices
        return {"reply": choice.message.content.strip(), "cut": choice.finish_reason == "length"}
    turns = []
    create = hold(client, persona, on_turn=turns.append).chat.completions.create
    if arm == "stream":
        chunks = create(**request, stream=True)
        reply = "".join(choice.delta.content or "" for one in chunks for choice in one.choices)
    else:
        reply = create(**request).choices[0].message.content
    [turn] = turns
    return {
        "reply": reply,
        "cut": any(found.rule == "cut-short" for found in turn.findings),
        "outcome": turn.outcome,
        "attempts": [attempt.text for attempt in turn.attempts],
    }


def collect(model, groups, arms, path, workers):
    """Add the replies that the file lacks. A chat that was interrupted goes on where it stopped."""
    import openai

    saved = {place(row): row for row in read_rows(path)}
    lock, stop = threading.Lock(), threading.Event()
    # Not OPENAI_API_KEY: that key is for one company, and this goes to any server.
    key = os.environ.get("LLM_API_KEY", "none")
    client = openai.OpenAI(base_url=model.base_url, api_key=key, timeout=1800)

    def converse(slot, group, bot):
        extra = model.extra | ({"id_slot": slot} if model.has_slots else {})
        for arm in arms:
            messages = []
            for turn, entry in enumerate(group.chat, 1):
                if stop.is_set():
                    return
                messages.append({"role": "user", "content": entry["ask"]})
                row = {
                    "model": model.name,
                    "arm": arm,
                    "group": group.name,
                    "bot": bot,
                    "turn": turn,
                }
                if place(row) in saved:
                    row = saved[place(row)]
                else:
                    request = {"model": model.name, "messages": messages, "extra_body": extra}
                    row |= answer(client, request | SAMPLING, group.persona(bot), arm)
                    with lock:
                        out.write(json.dumps(row, ensure_ascii=False).encode() + b"\n")
                messages.append({"role": "assistant", "content": row["reply"]})

    chats = [(group, bot["name"]) for group in groups for bot in group.bots]
    with client, path.open("ab", buffering=0) as out, ThreadPoolExecutor(workers) as pool:
        out.truncate(path.read_bytes().rfind(b"\n") + 1)
        jobs = [pool.submit(converse, slot, *chat) for slot, chat in enumerate(chats)]
        try:
            for job in as_completed(jobs):
                job.result()
        finally:
            stop.set()
