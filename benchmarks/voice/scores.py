"""What one saved reply scores. Only `broken` asks the library."""

import re
from typing import NamedTuple

from personality import check_reply, parse_personality

FIRST_REPEAT = 3  # Before this turn, a reply has no two earlier ones to repeat.


class Scored(NamedTuple):
    row: dict
    is_complete: bool
    broken: set  # The ids of rules.
    repeats: bool

    @property
    def is_good(self):
        return self.is_complete and not self.broken


def is_complete(row):
    return all(re.search(fact, row["reply"]) for fact in row["facts"])


def broken(row, earlier):
    """The rules that the reply breaks, as it was shown."""
    findings = check_reply(
        parse_personality({"personality": row["persona"]}),
        row["reply"],
        message=row["question"],
        history=[before["reply"] for before in earlier],
        context=[before["question"] for before in earlier],
    )
    return {found.rule for found in findings} | ({"cut-short"} if row["cut"] else set())


def _words(text):
    return re.findall(r"\w+", text.lower())


def _pieces(reply):
    words = _words(reply)
    runs = {("run", " ".join(words[at : at + 4])) for at in range(len(words) - 3)}
    return {("opener", " ".join(words[:2])), ("closer", " ".join(words[-3:])), *runs}


def stock_words(reply, history, given):
    """The first two words, last three and runs of four that two of the last four replies had.

    Words that the bot was `given` in that order, such as the business's facts, are not its own.
    """
    earlier = [_pieces(text) for text in history[-4:]]
    not_own = f" {' '.join(_words(' '.join(given)))} "
    return {
        words
        for kind, words in _pieces(reply)
        if sum((kind, words) in pieces for pieces in earlier) >= 2 and f" {words} " not in not_own
    }


def _chat(row):
    return row["model"], row["arm"], row["name"], row.get("trial")


def score(rows):
    """Each reply is judged with the turns before it in its chat."""
    scored = []
    for row in rows:
        earlier = [r for r in rows if _chat(r) == _chat(row) and r["turn"] < row["turn"]]
        earlier.sort(key=lambda before: before["turn"])
        given = [*row["persona"].get("knowledge", ()), row["question"]]
        stock = stock_words(row["reply"], [before["reply"] for before in earlier], given)
        scored.append(Scored(row, is_complete(row), broken(row, earlier), bool(stock)))
    return scored
