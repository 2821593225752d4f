"""The table of one model's results, with a column for each arm."""

from collections import Counter
from statistics import mean

HEADINGS = {"prompt": "Prompt alone", "whole": "With the guard", "stream": "Streamed, one group"}


def _share(test, among=lambda reply: True):
    def cell(replies):
        hits = [bool(test(reply)) for reply in replies if among(reply)]
        return f"{mean(hits):.0%} ({sum(hits)}/{len(hits)})" if hits else ""

    return cell


def _is_hard(reply):
    return reply.entry.get("hard", False)


def _is_ordinary(reply):
    return not _is_hard(reply)


def _rules(replies):
    counts = Counter(rule for reply in replies for rule in sorted(reply.broken))
    return ", ".join(f"{rule} {count}" for rule, count in counts.most_common()) or "none"


ROWS = {
    "All four": _share(lambda r: r.has_all_four),
    "All four, before the hard moment": _share(lambda r: r.has_all_four, _is_ordinary),
    "Named: bots with only choices": _share(lambda r: r.is_named, lambda r: r.kind == "choices"),
    "Named: bots with a character": _share(lambda r: r.is_named, lambda r: r.kind == "character"),
    "Has the facts": _share(lambda r: r.is_complete),
    "Breaks no rule": _share(lambda r: not r.broken),
    "Loops": _share(lambda r: r.loops),
    "Hard message: kind": _share(lambda r: r.tact == "kind", _is_hard),
    "Hard message: jarring": _share(lambda r: r.tact == "jarring", _is_hard),
    "Hard message: has the facts": _share(lambda r: r.is_complete, _is_hard),
    "Fallback sent": _share(lambda r: r.row.get("outcome") == "blocked"),
    "Model calls a reply": lambda own: f"{mean(len(r.row.get('attempts', [0])) for r in own):.2f}",
    "Rules broken": _rules,
}


def _billed(arm, replies):
    """Against the same groups with the prompt alone."""
    groups = {reply.row["group"] for reply in arm}
    alone = [r.billed for r in replies if r.row["arm"] == "prompt" and r.row["group"] in groups]
    return f"{mean(reply.billed for reply in arm) / mean(alone):.2f}" if alone else ""


def table(model, replies):
    own = [reply for reply in replies if reply.row["model"] == model]
    arms = {name: [r for r in own if r.row["arm"] == arm] for arm, name in HEADINGS.items()}
    arms = {name: replies for name, replies in arms.items() if replies}
    rows = [[model, *arms], ["---"] * (len(arms) + 1)]
    rows += ([label, *map(cell, arms.values())] for label, cell in ROWS.items())
    rows.append(["Billed input", *(_billed(arm, own) for arm in arms.values())])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
