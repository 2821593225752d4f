"""What one saved reply scores. Only `broken` asks the library."""

import re
from itertools import groupby
from typing import NamedTuple

from personality import check_reply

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


def _score_chat(group, rows, labels):
    persona = group.persona(rows[0]["bot"])
    for count, (row, entry) in enumerate(zip(rows, group.chat, strict=False)):
        reply, history = row["reply"], [before["reply"] for before in rows[:count]]
        # An invented price does not become a given one by being said twice.
        findings = check_reply(persona, reply, message=entry["ask"], history=history)
        figures = check_reply(persona, reply, message=entry["ask"])
        broken = {found.rule for found in (*findings, *figures)}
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
        )


def score(groups, rows, labels):
    """Each reply is judged with the turns before it in its chat. `labels` are by a reply's id."""
    chats = (list(own) for _, own in groupby(sorted(rows, key=place), lambda row: place(row)[:-1]))
    return [one for chat in chats for one in _score_chat(groups[chat[0]["group"]], chat, labels)]
