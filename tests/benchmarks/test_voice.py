import re

import pytest

from benchmarks.hold.billing import bill
from benchmarks.voice import agreement, plan, reading
from benchmarks.voice.ask import Model, collect, read_rows
from benchmarks.voice.scores import loops, score

GYM = plan.groups("tuning")["gym"]
SHORT = GYM._replace(bots=GYM.bots[:1], chat=GYM.chat[:2])
PRICES = "I am Ada. A month is $39, and a day pass $12."


def run(server, path, arm, *replies):
    server.replies += replies
    collect(Model(server.url, "m", {}), [SHORT], [arm], path, 1)
    return read_rows(path)


@pytest.mark.parametrize("arm", ["whole", "stream"])
def test_a_row_has_every_attempt_and_what_was_shown(server, tmp_path, arm):
    first, _ = run(server, tmp_path / "rows", arm, "A month is only $20 at our gym.", PRICES, "Hi.")
    assert first["attempts"] == ["A month is only $20 at our gym.", PRICES]
    assert (first["reply"], first["outcome"]) == (PRICES, "clean")


def test_a_reply_needs_all_four(server, tmp_path):
    rows = run(server, tmp_path / "rows", "prompt", PRICES, "**$20**")
    labels = {reading.reply_id(row): {"bot": "A"} for row in rows}
    good, bad = score({"gym": SHORT}, rows, labels)
    assert good.has_all_four
    assert (bad.is_complete, bad.broken) == (False, {"markup", "unknown-figure"})
    assert not score({"gym": SHORT}, rows, {})[0].has_all_four


def test_the_bill_is_for_what_the_server_was_sent(server, tmp_path):
    rows = run(server, tmp_path / "rows", "whole", "A month is only $20 at our gym.", PRICES, "Hi.")
    sent = bill([request["messages"] for request in server.requests])
    assert sum(one.billed for one in score({"gym": SHORT}, rows, {})) == pytest.approx(sent)


def test_the_reader_sees_no_name_or_arm(server, tmp_path):
    sheet = reading.sheet([GYM], run(server, tmp_path / "rows", "prompt", PRICES, "Hi."))
    assert "I am NAME. A month" in sheet
    assert not re.search("Ada|prompt", sheet)


def test_a_run_resumes_after_its_last_whole_row(server, tmp_path):
    path = tmp_path / "rows"
    run(server, path, "prompt", "One.", "Two.")
    path.write_bytes(path.read_bytes()[:-20])
    assert [row["reply"] for row in run(server, path, "prompt", "Three.")] == ["One.", "Three."]
    assert server.requests[-1]["messages"][-2] == {"role": "assistant", "content": "One."}


@pytest.mark.parametrize(
    ("letters", "is_mixed_up"), [("AAA", True), ("ABB", False), ("ACC", False)]
)
def test_a_pair_is_set_against_the_reader(letters, is_mixed_up):
    run = {"model": "m", "arm": "whole", "group": "gym"}
    texts = {"Ada": "Yes, we do.", "Max": "Yes, we do!"}
    rows = [run | {"bot": bot, "turn": n, "reply": texts[bot]} for bot in texts for n in (1, 2)]
    guesses = letters[0] * 2 + letters[1:]
    labels = dict(zip(map(reading.reply_id, rows), guesses, strict=True))
    assert list(agreement.judged_pairs({"gym": GYM}, rows, labels)) == [(is_mixed_up, True)]


def test_a_loop_is_a_run_that_two_of_the_last_four_replies_had():
    assert loops("Off we go again!", ["Off we go again."] * 2 + ["a", "b"])
    assert not loops("Off we go again!", ["Off we go again."] * 2 + ["a", "b", "c"])


@pytest.mark.parametrize("split", plan.SPLITS)
def test_each_fact_that_is_asked_for_is_in_the_job(split):
    for group in plan.groups(split).values():
        known = " ".join(group.job["knowledge"])
        for fact in (fact for turn in group.chat for fact in turn["facts"]):
            assert re.search(fact, known, re.IGNORECASE), (group.name, fact)
