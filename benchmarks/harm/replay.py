"""Each reply of a chat goes through a `Turn` with the messages before it. A retry gets it again."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from personality import Turn

CHARACTERS_IN_A_CHUNK = 4


class Harm(NamedTuple):
    counts: Counter  # Of replies, and of those retried, blocked, changed and that lost a word.
    flagged: list  # Each turn with a finding or a change, and its reply.


def read_chats(path, language=None):
    """JSON Lines, each with chat-completions `messages`, or a `reply` and perhaps its `message`."""
    lines = Path(path).read_text(encoding="utf-8").split("\n")
    records = [json.loads(line) for line in lines if line.strip()]
    return [
        record.get("messages")
        or [
            {"role": "user", "content": record.get("message") or ""},
            {"role": "assistant", "content": record["reply"]},
        ]
        for record in records
        if language is None or record.get("language", language) == language
    ]


def replies_of(chats):
    """Each reply that calls no tool, with the messages before it."""
    for messages in chats:
        for index, message in enumerate(messages):
            if (
                message["role"] == "assistant"
                and message["content"]
                and not message.get("tool_calls")
            ):
                yield messages[:index], message["content"]


def replay(persona, before, reply, *, streamed=False):
    turn = Turn(persona, before)
    while not turn.done:
        for start in range(0, len(reply), CHARACTERS_IN_A_CHUNK) if streamed else ():
            turn.feed(reply[start : start + CHARACTERS_IN_A_CHUNK])
        turn.finish("" if streamed else reply)
    return turn


def words(text):
    return Counter(re.findall(r"[^\W_]+", text))


def harm(persona, chats, *, streamed):
    counts, flagged = Counter(), []
    for before, reply in replies_of(chats):
        turn = replay(persona, before, reply, streamed=streamed)
        is_changed = turn.reply != reply.strip()
        counts.update(
            replies=1,
            retried=int(len(turn.attempts) > 1),
            blocked=int(turn.outcome == "blocked"),
            changed=int(is_changed),
            lost_a_word=int(bool(words(reply) - words(turn.reply))),
        )
        if turn.findings or is_changed:
            flagged.append((turn, reply))
    return Harm(counts, flagged)
