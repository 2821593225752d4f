"""Collects replies from an OpenAI-compatible server into a JSON Lines file."""

import json
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import NamedTuple

import personality

MAX_TOKENS = 300  # Twice what the longest limit needs, so that the cap seldom costs a fact.


class Model(NamedTuple):
    base_url: str
    name: str
    extra: dict  # More fields for each request. None removes one.
    first_slot: int | None = None

    def fields(self, chat_number):
        fields = {"temperature": 0, "max_tokens": MAX_TOKENS} | self.extra
        if self.first_slot is not None:
            fields["id_slot"] = self.first_slot + chat_number
        return {key: value for key, value in fields.items() if value is not None}


def read_rows(path):
    """The saved rows. A last line that an interruption cut short is passed over."""
    lines = path.read_bytes().split(b"\n") if path.exists() else [b""]
    return [json.loads(line) for line in lines[:-1] if line.strip()]


def place(row):
    """Which reply of a run this is."""
    return tuple(row[key] for key in ("model", "split", "arm", "name", "turn"))


def _shown_text(client, model, messages, fields, *, is_streamed):
    request = {"model": model.name, "messages": messages, "extra_body": fields}
    if not is_streamed:
        return client.chat.completions.create(**request).choices[0].message.content or ""
    stream = client.chat.completions.create(
        **request, stream=True, stream_options={"include_usage": True}
    )
    return "".join(choice.delta.content or "" for chunk in stream for choice in chunk.choices)


def answer(model, fields, persona, arm, messages):
    """What the user is shown, and in `calls` each attempt as the model wrote it."""
    import openai

    from .wire import Recorder

    recorder, turns, question = Recorder(), [], messages[-1]["content"]
    # Not OPENAI_API_KEY: that key is for one company, and this goes to any server.
    key = os.environ.get("LLM_API_KEY", "none")
    with openai.OpenAI(
        base_url=model.base_url, api_key=key, timeout=1800, http_client=recorder.http_client
    ) as client:
        if arm == "prompt":
            prompt = personality.build_personality_prompt(persona)
            messages = [{"role": "system", "content": prompt}, *messages]
            asked = client
        else:
            asked = personality.hold(client, persona, on_turn=turns.append)
        reply = _shown_text(asked, model, messages, fields, is_streamed=arm == "stream")
    calls = recorder.calls()
    for call in calls:
        system, *_, newest = call.pop("messages")
        call["reminder"] = newest["content"].removeprefix(question).strip()
    return {
        "system": system["content"],
        "reminder": calls[0]["reminder"],
        "first_reply": calls[0]["text"],
        "reply": reply,
        # A held reply never ends in the fragment that a cap left: it has a finding for it.
        "cut": calls[-1]["cut"] and not turns,
        "calls": calls,
        "outcome": turns[0].outcome if turns else None,
        "findings": [found.rule for turn in turns for found in turn.findings],
    }


def _questions(model, business, arm, split):
    for number, entry in enumerate(business.chat, 1):
        yield {
            "arm": arm,
            "split": split,
            "name": business.name,
            "persona": business.fields,
            "habit": f"(?i){business.habit}",
            "turn": number,
            "question": entry["ask"],
            "facts": [f"(?i){fact}" for fact in entry["facts"]],
            "model": model.name,
        }


def collect(model, businesses, arms, split, path, workers):
    """Add the replies that the file lacks. A chat that was interrupted goes on where it stopped."""
    saved = {place(row): row for row in read_rows(path)}
    lock, stop = threading.Lock(), threading.Event()

    def converse(number, business):
        # One worker takes all the arms of a business, so the server reads its prompt once.
        fields = model.fields(number)
        for arm in arms:
            messages = []
            for row in _questions(model, business, arm, split):
                if stop.is_set():
                    return
                messages.append({"role": "user", "content": row["question"]})
                if place(row) in saved:
                    row = saved[place(row)]
                else:
                    row["max_tokens"] = fields.get("max_tokens")
                    row |= answer(model, fields, business.persona, arm, messages)
                    line = json.dumps(row, ensure_ascii=False).encode(errors="replace")
                    with lock:
                        out.write(line + b"\n")
                        print(arm, business.name, row["turn"], file=sys.stderr)
                messages.append({"role": "assistant", "content": row["reply"]})

    with path.open("ab", buffering=0) as out, ThreadPoolExecutor(workers) as pool:
        out.truncate(path.read_bytes().rfind(b"\n") + 1)
        jobs = [pool.submit(converse, *numbered) for numbered in enumerate(businesses)]
        try:
            for job in as_completed(jobs):
                job.result()
        finally:
            stop.set()
