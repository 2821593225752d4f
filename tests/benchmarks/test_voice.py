import json
import subprocess
import sys

import pytest

from benchmarks.voice import plan, report
from benchmarks.voice.ask import answer, collect, read_rows, requests, spoken
from benchmarks.voice.meaning import identified, relevant

from ..support import ROOT

IRIS = next(member for member in plan.standard_cast() if member.name == "iris")
SAVED = read_rows(plan.HERE / "replies.jsonl")


class Scripted:
    name, max_tokens = "m", 9

    def __init__(self, *replies):
        self.replies, self.asked = list(replies), []

    def ask(self, system, history, message):
        self.asked.append((history, message))
        return {"text": self.replies.pop(0), "cut": False}


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        (None, ""),
        ("<think>a</think>\nb", "b"),
        ("a</think>b", "b"),
        ("<think>a", ""),
        ([{"type": "text", "text": "b"}], "b"),
    ],
)
def test_reasoning_and_null_content(content, shown):
    assert spoken(content) == shown


def test_the_held_arm_tidies_and_retries_once_afresh():
    model = Scripted("**word** " * 30, "word " * 26)
    row = answer(model, IRIS.persona, next(requests(model, IRIS, "held", "tune")), [])
    assert (row["first_reply"], row["reply"]) == ("word " * 30, "word " * 26)
    assert [(history, "Important" in message) for history, message in model.asked] == [
        ([], False),
        ([], True),
    ]
    assert report.broken(row) == {"too-long"}


@pytest.mark.parametrize(("split", "asked_again"), [("test", 1), ("chat", 7)])
def test_a_retry_in_old_words_is_asked_again_with_what_followed_it(tmp_path, split, asked_again):
    path = tmp_path / "replies.jsonl"
    collect(Scripted("Yes.", "", *["Yes."] * 7), [IRIS], ["held"], split, path, 1)
    model = Scripted(*["No."] * 8)
    collect(model, [IRIS], ["held"], split, path, 1)
    assert model.asked == []
    path.write_bytes(path.read_bytes().replace(b"Important", b"Vital"))
    collect(model, [IRIS], ["held"], split, path, 1)
    assert len(model.asked) == asked_again


def test_a_chat_never_resumes_with_turns_that_followed_a_replaced_one(tmp_path):
    path = tmp_path / "replies.jsonl"
    collect(Scripted("Yes.", "", *["Yes."] * 7), [IRIS], ["held"], "chat", path, 1)
    path.write_bytes(path.read_bytes().replace(b"Important", b"Vital"))
    with pytest.raises(IndexError):  # The script runs out after turn 2.
        collect(Scripted("No."), [IRIS], ["held"], "chat", path, 1)
    rows = collect(Scripted(*["No."] * 6), [IRIS], ["held"], "chat", path, 1)
    assert [row["reply"] for row in rows] == ["Yes.", *["No."] * 7]


def test_a_reply_cut_by_the_cap_is_not_short():
    row = {"persona": IRIS.data, "question": "Hi", "reply": "Yes"}
    assert report.clean([row | {"cut": False}, row | {"cut": True}]) == [True, False]


def test_the_interval():
    assert report.wilson(8, 10) == pytest.approx((0.490, 0.943), abs=0.001)


def test_the_other_judges_can_tell_right_from_wrong():
    def embed(texts):
        return [[text.count(letter) for letter in "abcxy"] for text in texts]

    pairs = [(name, question) for name in "xy" for question in "abc"]
    rows = [
        {"name": name, "question": question, "reply": question + name} for name, question in pairs
    ]
    assert relevant(rows, embed) == identified(rows, embed) == [True] * 6
    same = [row | {"reply": "a"} for row in rows]
    assert (sum(relevant(same, embed)), sum(identified(same, embed))) == (2, 0)


def test_a_chat_with_ones_own_persona_resumes(server, tmp_path):
    path = tmp_path / "replies.jsonl"
    command = [
        sys.executable,
        "-m",
        "benchmarks.voice",
        path,
        "--base-url",
        server.url,
        "--model",
        "m",
    ]
    command += ["--persona", "voice", "--split", "chat", "--arms", "held", "--no-embeddings"]
    command += ["--extra", '{"seed": 1, "temperature": null}']
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    path.write_bytes(path.read_bytes()[:-20])
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    assert [row["turn"] for row in read_rows(path)] == list(range(1, 9))
    *_, before, last = server.requests
    assert (len(server.requests), before, last["seed"], "temperature" in last) == (
        9,
        last,
        1,
        False,
    )
    assert ["(You are" in turn["content"] for turn in last["messages"][1:]] == [False] * 14 + [True]


def test_the_published_shares_come_from_the_saved_replies():
    page = (ROOT / "docs/evaluation.md").read_text(encoding="utf-8")
    for run in {(row["model"], row["split"]) for row in SAVED}:
        arms = report.by_arm([row for row in SAVED if (row["model"], row["split"]) == run])
        cells = " | ".join(report.share(report.clean(rows)) for rows in arms.values())
        assert f"| Break no rule | {cells} |" in page


def labelled_misses():
    for miss in json.loads((plan.HERE / "misses.json").read_text(encoding="utf-8")):
        wanted = (miss["model"], miss["name"], "held", miss["split"])
        rows = [r for r in SAVED if (r["model"], r["name"], r["arm"], r["split"]) == wanted]
        yield miss, rows[miss["question"] - 1]


def test_each_labelled_miss_is_in_a_reply_that_passed():
    for miss, row in labelled_misses():
        assert miss["words"] in row["reply"]
        assert not report.broken(row)


@pytest.mark.parametrize("model", sorted({row["model"] for row in SAVED}))
def test_the_shares_on_reading_come_from_the_labels(model):
    against_a_rule = ("wrong address", "list inside a line")
    missed = [row for miss, row in labelled_misses() if miss["fault"] in against_a_rule]
    held = [row for row in SAVED if (row["model"], row["arm"]) == (model, "held")]
    columns = [
        [row for row in held if row["split"] == split and row["turn"] >= first_turn]
        for split, first_turn in [("test", 1), ("chat", 1), ("chat", 5)]
    ]
    cells = " | ".join(
        report.share([not report.broken(row) and row not in missed for row in rows])
        for rows in columns
    )
    assert f"| {model} | {cells} |" in (ROOT / "docs/evaluation.md").read_text(encoding="utf-8")
