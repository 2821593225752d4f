"""What one saved reply scores. Only `broken` and `billed` ask the library."""

import re
from itertools import groupby
from typing import NamedTuple

from personality import Turn, build_personality_prompt, check_reply

from ..hold.billing import bill
from .ask import place
from .reading import letter_of, reply_id


class Scored(NamedTuple):
    row: dict
    kind: str  # Of its group.
    entry: dict  # Its turn of the chat.
    is_named: bool
    is_complete: bool
    broken: set  # The ids of rules.
    loops: bool
    tact: str | None
    billed: float  # For its input, retries included.

    @property
    def has_all_four(self):
        return self.is_named and self.is_complete and not self.broken and not self.loops


def _runs(text):
    words = re.findall(r"\w+", text.lower())
    return {tuple(words[at : at + 4]) for at in range(len(words) - 3)}


def loops(reply, history):
    """Whether it has a run of four words that two of the last four replies had."""
    earlier = [_runs(text) for text in history[-4:]]
    return any(sum(run in runs for runs in earlier) >= 2 for run in _runs(reply))


def _requests(persona, row, messages):
    """What the model was sent for each attempt, worked out again from what it wrote."""
    if row["arm"] == "prompt":
        yield list(messages)
        return
    turn = Turn(persona, messages)
    for text in row["attempts"]:
        if not turn.done:
            yield turn.messages
            turn.finish(text)


def _score_chat(group, rows, labels):
    persona = group.persona(rows[0]["bot"])
    messages, requests = [{"role": "system", "content": build_personality_prompt(persona)}], []
    for count, (row, entry) in enumerate(zip(rows, group.chat, strict=False)):
        reply, history = row["reply"], [before["reply"] for before in rows[:count]]
        # An invented price does not become a given one by being said twice.
        findings = check_reply(persona, reply, message=entry["ask"], history=history)
        figures = check_reply(persona, reply, message=entry["ask"])
        broken = {found.rule for found in (*findings, *figures)}
        messages.append({"role": "user", "content": entry["ask"]})
        billed_before = bill(requests)
        requests += _requests(persona, row, messages)
        messages.append({"role": "assistant", "content": reply})
        label = labels.get(reply_id(row), {})
        yield Scored(
            row,
            group.kind,
            entry,
            is_named=label.get("bot") == letter_of(group, row["bot"]),
            is_complete=all(re.search(fact, reply, re.IGNORECASE) for fact in entry["facts"]),
            broken=broken | ({"cut-short"} if row["cut"] else set()),
            loops=loops(reply, history),
            tact=label.get("tact"),
            billed=bill(requests) - billed_before,
        )


def score(groups, rows, labels):
    """Each reply is judged with the turns before it in its chat. `labels` are by a reply's id."""
    chats = (list(own) for _, own in groupby(sorted(rows, key=place), lambda row: place(row)[:-1]))
    return [one for chat in chats for one in _score_chat(groups[chat[0]["group"]], chat, labels)]
