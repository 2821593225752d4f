"""Collects replies from an OpenAI-compatible server into a JSON Lines file."""

import json
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import groupby
from pathlib import Path

from .plan import Row


def read_rows(path: Path) -> list[Row]:
    """The saved rows. A last line that an interruption cut short is passed over."""
    lines = path.read_bytes().split(b"\n") if path.exists() else [b""]
    return [json.loads(line) for line in lines[:-1] if line.strip()]


def identity(row: Row) -> tuple[object, ...]:
    """What makes a request the same one. A change of wording makes it new."""
    keys = ("arm", "split", "condition", "system", "question", "model", "max_tokens")
    return tuple(row[key] for key in keys)


def collect(wanted: list[Row], path: Path, base_url: str, workers: int) -> list[Row]:
    """The wanted rows with their replies, asking only for those that the file lacks."""
    import openai

    done = {identity(row): row for row in read_rows(path)}
    missing = [row for row in wanted if identity(row) not in done]
    # Not OPENAI_API_KEY: that key is for one company, and this goes to any server.
    client = openai.OpenAI(base_url=base_url, api_key=os.environ.get("LLM_API_KEY", "none"))
    lock, stop, count = threading.Lock(), threading.Event(), 0

    def ask(rows: list[Row]) -> None:
        nonlocal count
        for row in rows:
            if stop.is_set():
                return
            system = [{"role": "system", "content": row["system"]}] if row["system"] else []
            choice = client.chat.completions.create(
                model=row["model"],
                messages=[*system, {"role": "user", "content": row["question"]}],
                temperature=0,
                max_tokens=row["max_tokens"],
            ).choices[0]
            reply = {"reply": choice.message.content or "", "cut": choice.finish_reason == "length"}
            with lock:
                done[identity(row)] = row | reply
                out.write(json.dumps(row | reply, ensure_ascii=False).encode() + b"\n")
                count += 1
                print(f"[{count}/{len(missing)}] {row['arm']} {row['condition']}", file=sys.stderr)

    with path.open("ab", buffering=0) as out, ThreadPoolExecutor(workers) as pool:
        out.truncate(path.read_bytes().rfind(b"\n") + 1)
        # A worker keeps to one system prompt, so the server can reuse its work on it.
        groups = groupby(missing, key=lambda row: (row["system"], row["asked_in"]))
        try:
            for job in as_completed([pool.submit(ask, list(rows)) for _, rows in groups]):
                job.result()
        except openai.OpenAIError as error:
            sys.exit(f"{base_url}: {error}\nRun the same command again to resume.")
        finally:
            stop.set()
    return [done[identity(row)] for row in wanted]
