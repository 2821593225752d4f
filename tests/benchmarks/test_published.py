"""The voice figures and the replies that the docs quote come from the saved rows."""

import re
from collections import Counter
from statistics import mean

import pytest

from benchmarks.voice import agreement, plan, report
from benchmarks.voice.ask import read_rows
from benchmarks.voice.scores import score

from ..support import ROOT

GROUPS = plan.groups("test")
ROWS = read_rows(plan.HERE / "replies.jsonl")
LABELS = {label["id"]: label for label in read_rows(plan.HERE / "labels.jsonl")}
MODELS = sorted({row["model"] for row in ROWS})
README = (ROOT / "README.md").read_text(encoding="utf-8")
EVALUATION = (ROOT / "docs/evaluation.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("model", MODELS)
def test_the_tables(model):
    replies = score(GROUPS, [row for row in ROWS if row["model"] == model], LABELS)
    assert report.table(model, replies) in EVALUATION

    alone, guarded = ([r for r in replies if r.row["arm"] == arm] for arm in ("prompt", "whole"))
    good = " | ".join(f"{mean(r.has_all_four for r in arm):.0%}" for arm in (alone, guarded))
    calls = mean(len(r.row["attempts"]) for r in guarded)
    billed = sum(r.billed for r in guarded) / sum(r.billed for r in alone)
    assert f"| {model} | {good} | {calls:.2f} | {billed:.1f} times |" in README


def test_the_readme_quotes_one_groups_first_replies():
    wanted = {"model": "SmolLM3-3B", "arm": "whole", "group": "bikes", "turn": 1}
    saved = {r["bot"]: " ".join(r["reply"].split()) for r in ROWS if wanted.items() <= r.items()}
    quoted = re.findall(rf"(?m)^\| ({'|'.join(saved)}) \| (.*) \|$", README)
    assert (len(quoted), dict(quoted)) == (4, saved)


def test_how_often_compare_agrees_with_the_reader():
    letters = {name: label["bot"] for name, label in LABELS.items()}
    counts = Counter(agreement.judged_pairs(GROUPS, ROWS, letters))
    agreed = counts[True, True] + counts[False, False]
    assert f"on {agreed} of {counts.total()} pairs" in EVALUATION
