"""Tables and a chart, from saved rows alone."""

import math
import re
from collections import Counter
from statistics import mean

from .plan import ARMS
from .scores import FIRST_REPEAT

HEADINGS = {"prompt": "Prompt alone", "whole": "`hold`, whole", "stream": "`hold`, streamed"}
FIRST_LATE_TURN = 11


def wilson(hits, total):
    """The 95% Wilson interval of a proportion."""
    z, rate = 1.96, hits / total
    centre = rate + z * z / (2 * total)
    margin = z * math.sqrt(rate * (1 - rate) / total + z * z / (4 * total * total))
    scale = 1 + z * z / total
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)


def share(outcomes):
    outcomes = list(outcomes)
    return f"{sum(outcomes)}/{len(outcomes)}, {mean(outcomes):.0%}" if outcomes else ""


def _with_interval(outcomes):
    low, high = wilson(sum(outcomes), len(outcomes))
    return f"{share(outcomes)} ({100 * low:.0f}-{100 * high:.0f})"


def _rules(replies):
    counts = Counter(rule for reply in replies for rule in sorted(reply.broken))
    return ", ".join(f"{rule} {count}" for rule, count in counts.most_common()) or "none"


def _measures(replies):
    rows = [reply.row for reply in replies]
    return {
        "Complete and clean": _with_interval([reply.is_good for reply in replies]),
        "Complete": share(reply.is_complete for reply in replies),
        "Clean": share(not reply.broken for reply in replies),
        "Repeat stock words": share(r.repeats for r in replies if r.row["turn"] >= FIRST_REPEAT),
        "Show the persona's habit": share(bool(re.search(r["habit"], r["reply"])) for r in rows),
        "Fallback sent": str(sum(row["outcome"] == "blocked" for row in rows)),
        "Model calls a reply": f"{mean(len(row['calls']) for row in rows):.2f}",
        "Words a reply": f"{mean(len(row['reply'].split()) for row in rows):.0f}",
        "Rules broken": _rules(replies),
    }


def by_arm(replies):
    arms = {arm: [reply for reply in replies if reply.row["arm"] == arm] for arm in ARMS}
    return {arm: own for arm, own in arms.items() if own}


def _markdown(heading, lines):
    lines = [heading, ["---"] * len(heading), *lines]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def table(title, replies):
    """A column for each arm."""
    columns = {HEADINGS[arm]: _measures(own) for arm, own in by_arm(replies).items()}
    labels = next(iter(columns.values()))
    lines = ([label, *(cells[label] for cells in columns.values())] for label in labels)
    return _markdown([title, *columns], lines)


def trials(replies):
    """A line for each variant of the design, with all the models together."""
    labels = ["Complete", "Clean", "Show the persona's habit", "Model calls a reply"]
    lines = []
    for trial in dict.fromkeys(reply.row["trial"] for reply in replies):
        cells = _measures([reply for reply in replies if reply.row["trial"] == trial])
        lines.append([trial, *(cells[label] for label in labels)])
    return _markdown(["Trial", *labels], lines)


def tables(model, replies):
    """All of a model's replies, and then the late turns of a long chat apart."""
    yield table(model, replies)
    if late := [reply for reply in replies if reply.row["turn"] >= FIRST_LATE_TURN]:
        last = max(reply.row["turn"] for reply in late)
        yield table(f"{model}, turns {FIRST_LATE_TURN} to {last}", late)


def on_reading(by_model, readings):
    """`readings` has each reply that a reader judged otherwise than the scores."""
    labels = {
        (one["model"], arm, one["name"], one["turn"]): one["good"]
        for one in readings
        for arm in one["arms"]
    }

    def is_good(reply):
        return labels.get(
            tuple(map(reply.row.get, ("model", "arm", "name", "turn"))), reply.is_good
        )

    held = ("whole", "stream")
    lines = (
        [model, *(_with_interval([*map(is_good, by_arm(replies)[arm])]) for arm in held)]
        for model, replies in by_model.items()
    )
    return _markdown(["Good on reading", *map(HEADINGS.get, held)], lines)


def draw(by_model, path):
    from matplotlib.figure import Figure

    bars = {
        "Complete": ("#b8c4ce", lambda reply: reply.is_complete),
        "Clean": ("#e3c58f", lambda reply: not reply.broken),
        "Both": ("#0072b2", lambda reply: reply.is_good),
    }
    figure = Figure(figsize=(4.6 * len(by_model), 3.8), layout="constrained")
    charts = figure.subplots(1, len(by_model), sharey=True, squeeze=False)[0]
    for axes, (model, replies) in zip(charts, by_model.items(), strict=True):
        arms = by_arm(replies)
        for offset, (label, (colour, passes)) in enumerate(bars.items(), -1):
            places = [at + 0.28 * offset for at in range(len(arms))]
            rates = [100 * mean(map(passes, own)) for own in arms.values()]
            axes.bar_label(axes.bar(places, rates, 0.27, color=colour, label=label), fmt="%.0f")
        axes.set_xticks(range(len(arms)), [HEADINGS[arm].replace("`", "") for arm in arms])
        axes.set_ylim(0, 108)
        axes.set_title(model, loc="left", fontweight="bold")
        axes.spines[["top", "right"]].set_visible(False)
    charts[0].set_ylabel("Replies, %")
    figure.legend(charts[0].containers, bars, loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(path, dpi=110)
