"""Tables and a chart from saved rows alone."""

from collections import defaultdict
from pathlib import Path
from statistics import mean

from .identify import Embed, identified
from .plan import ARMS, Row
from .scoring import CHECKS, is_broken, measurable_traits, passes, wilson, words

# Outcomes by the table's row, then by arm.
Table = dict[str, dict[str, list[bool]]]
HEADINGS = {"none": "No persona", "yaml": "YAML pasted", "library": "This library"}


def _new_table() -> Table:
    return defaultdict(lambda: defaultdict(list))


def trait_table(rows: list[Row], *, stacked: bool) -> Table:
    """Single traits, or the same checks on whole personas."""
    table, baseline = _new_table(), {r["question"]: r for r in rows if r["arm"] == "none"}
    for row in rows:
        if row["arm"] == "none" or (row["condition"] in CHECKS) == stacked:
            continue
        for trait in measurable_traits(row) if stacked else [row["condition"]]:
            label = f"`{trait}` ({row['asked_in']})" if stacked else f"`{trait}`"
            table[label][row["arm"]].append(passes(trait, row))
            if row["arm"] == "library" and row["question"] in baseline:
                table[label]["none"].append(passes(trait, baseline[row["question"]]))
    return dict(sorted(table.items()))


def identification_table(rows: list[Row], embed: Embed) -> Table:
    table, casts = _new_table(), defaultdict(list)
    for row in rows:
        if row["arm"] != "none" and row["condition"] not in CHECKS:
            casts[row["asked_in"], row["arm"]].append(row)
    for (code, arm), cast in sorted(casts.items()):
        count = len({row["condition"] for row in cast})
        if count > 1:
            table[f"Right one of {count} personas ({code})"][arm] = identified(cast, embed)
    return table


def _cell(outcomes: list[bool]) -> str:
    if not outcomes:
        return "n/a"
    low, high = wilson(sum(outcomes), len(outcomes))
    return f"{sum(outcomes)}/{len(outcomes)} ({100 * low:.0f}-{100 * high:.0f}%)"


def _markdown(title: str, cells: dict[str, list[str]]) -> str:
    lines = [[title, *HEADINGS.values()], ["---"] * 4, *([k, *v] for k, v in cells.items())]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def outcomes_markdown(title: str, table: Table) -> str:
    cells = {label: [_cell(arms.get(arm, [])) for arm in ARMS] for label, arms in table.items()}
    return _markdown(title, cells)


def _length(rows: list[Row]) -> str:
    sound = [row for row in rows if not is_broken(row["reply"])]
    if not sound:
        return "n/a"
    cut = sum(row["cut"] for row in sound)
    return f"{mean(len(words(row['reply'])) for row in sound):.0f} ({cut} of {len(sound)} cut)"


def replies_markdown(rows: list[Row]) -> str:
    arms = [[row for row in rows if row["arm"] == arm] for arm in ARMS]
    cells = {
        "All": [str(len(arm)) for arm in arms],
        "Cut by the token cap": [str(sum(row["cut"] for row in arm)) for arm in arms],
        "Empty, looping or emoji only": [str(sum(is_broken(r["reply"]) for r in a)) for a in arms],
    }
    for name in ("verbosity=minimal", "verbosity=verbose"):
        cells[f"Mean words, `{name}`"] = [
            _length([r for r in arm if r["condition"] in (name, "none") and r["asked_in"] == "en"])
            for arm in arms
        ]
    return _markdown("Replies", cells)


def draw(table: Table, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 1 + 0.5 * len(table)), layout="constrained")
    axes = figure.subplots()
    for shift, (arm, colour) in enumerate(zip(ARMS, ("#999", "#e69f00", "#0072b2"), strict=True)):
        drawn = [(y, arms[arm]) for y, arms in enumerate(table.values()) if arms.get(arm)]
        heights = [y + 0.24 * (shift - 1) for y, _ in drawn]
        ranges = [wilson(sum(outcomes), len(outcomes)) for _, outcomes in drawn]
        axes.hlines(heights, [100 * r[0] for r in ranges], [100 * r[1] for r in ranges], colour)
        shares = [100 * mean(outcomes) for _, outcomes in drawn]
        axes.plot(shares, heights, "sDo"[shift], color=colour, label=HEADINGS[arm])
    axes.set_yticks(range(len(table)), [label.replace("`", "") for label in table])
    axes.set(xlim=(-2, 102), ylim=(len(table) - 0.5, -0.5))
    axes.set_xlabel("Replies that pass, % (lines: 95% intervals)")
    for y in range(0, len(table), 2):
        axes.axhspan(y - 0.5, y + 0.5, color="#f3f3f3", zorder=0)
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    figure.savefig(path, dpi=110)
