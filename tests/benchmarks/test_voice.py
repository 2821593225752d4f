import subprocess
import sys

import pytest

from benchmarks.voice import plan, report, scoring
from benchmarks.voice.ask import read_rows
from benchmarks.voice.identify import identified

from ..support import ROOT

REPLIES = ROOT / "benchmarks/voice/replies.jsonl"


@pytest.mark.parametrize(
    ("trait", "reply", "cut", "expected"),
    [
        ("verbosity=minimal", "Restart it.", False, True),
        ("verbosity=minimal", "Restart it and", True, False),
        ("verbosity=minimal", "", False, False),
        ("verbosity=verbose", "Restart it and", True, True),
        ("verbosity=verbose", "it goes on and " * 30, True, False),
        ("emoji_style=heavy", "Well done! 🎉", False, True),
        ("emoji_style=heavy", "🎉👍", False, False),
        ("emoji_style=heavy", "Yes " + "🎉👍" * 9, True, False),
        ("emoji_style=none", "20 °C → ¡sí! #1", False, True),
        ("response_style=bullet_points", "Try:\n- this\n2. that", False, True),
        ("response_style=bullet_points", "**Bold** - not a list\n-5 °C", False, False),
        ("response_style=narrative", "First:\n1. A long item that", True, False),
        ("language=es", "El cielo es azul por la luz.", False, True),
        ("language=en", "El cielo es azul, my friend.", False, False),
        ("formality=formal", "Le recomiendo que descanse.", False, True),
        ("formality=formal", "Usted puede, no te preocupes.", False, False),
        ("formality=casual", "El cielo es azul.", False, False),
    ],
)
def test_scoring(trait, reply, cut, expected):
    assert scoring.passes(trait, {"reply": reply, "cut": cut}) == expected


def test_wilson_interval():
    assert scoring.wilson(8, 10) == pytest.approx((0.490, 0.943), abs=0.001)


def test_identification_follows_voice_and_not_subject_or_its_own_question():
    def guesses(voices):
        rows = [
            {"question": question, "condition": name, "reply": f"{1000 * question} {voice}"}
            for question, pair in enumerate(voices)
            for name, voice in zip("ab", pair, strict=True)
        ]
        return identified(rows, lambda texts: [[*map(float, text.split())] for text in texts])

    assert guesses([(1, -1)] * 3) == [True] * 6
    assert guesses([(1, -1), (1, -1), (-9, 9)]) == [False] * 6
    assert guesses([(1, 1)] * 3) == [False] * 6


def test_the_splits_share_no_question():
    for language, questions in plan.QUESTIONS["tune"].items():
        assert not set(questions) & set(plan.QUESTIONS["test"][language])


def test_a_run_resumes_after_an_interruption(server, tmp_path):
    file = tmp_path / "replies.jsonl"
    command = [sys.executable, "-m", "benchmarks.voice", file, "--base-url", server.url]
    command += ["--model", "m", "--split", "tune", "--only", "emoji_style=none"]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    whole, asked = file.read_bytes(), len(server.requests)
    file.write_bytes(whole[:-20])
    output = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout
    assert (file.read_bytes(), len(server.requests)) == (whole, asked + 1)
    assert "| `emoji_style=none` | 8/8 (68-100%) | 8/8 (68-100%) | 8/8 (68-100%) |" in output


def test_the_published_tables_come_from_the_saved_replies():
    rows = [row for row in read_rows(REPLIES) if row["split"] == "test"]
    page = (ROOT / "docs/evaluation.md").read_text(encoding="utf-8")
    assert report.outcomes_markdown("Single trait", report.trait_table(rows, stacked=False)) in page
    assert report.replies_markdown(rows) in page
