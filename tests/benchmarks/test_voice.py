import re
from statistics import mean

import pytest

from benchmarks.voice import plan, report
from benchmarks.voice.ask import Model, collect, read_rows
from benchmarks.voice.scores import score, stock_words

from ..support import ROOT

GYM = next(one for one in plan.businesses("tuning") if one.fields["name"] == "Max")
SHORT_CHAT = GYM._replace(chat=GYM.chat[:2])
PRICES = "A month is $39, a day pass $12 and a session $55."


def run(server, path, arms, *replies):
    server.replies += replies
    collect(Model(server.url, "m", {}), [SHORT_CHAT], arms, "tuning", path, 1)
    return read_rows(path)


@pytest.mark.parametrize("arm", ["whole", "stream"])
def test_a_row_has_every_call_and_what_was_shown(server, tmp_path, arm):
    first, _ = run(server, tmp_path / "rows", [arm], "A month is only $20 at our gym.", PRICES)
    assert [call["text"] for call in first["calls"]] == ["A month is only $20 at our gym.", PRICES]
    assert (first["reply"], first["outcome"]) == (PRICES, "clean")
    assert server.requests[0]["messages"][-1]["content"].endswith(first["reminder"])


def test_the_prompt_arm_has_no_reminder_and_no_retry(server, tmp_path):
    first, _ = run(server, tmp_path / "rows", ["prompt"], "**$20**")
    assert (first["reminder"], first["reply"], len(first["calls"])) == ("", "**$20**", 1)
    assert score([first])[0].broken == {"markup", "unknown-figure"}


def test_a_reply_that_says_nothing_is_clean_but_not_good(server, tmp_path):
    full, empty = score(run(server, tmp_path / "rows", ["whole"], PRICES, "Just come by."))
    assert full.is_good
    assert (empty.broken, empty.is_complete, empty.is_good) == (set(), False, False)


def test_a_run_resumes_after_its_last_whole_row(server, tmp_path):
    path = tmp_path / "rows"
    run(server, path, ["prompt"], "One.", "Two.")
    path.write_bytes(path.read_bytes()[:-20])
    assert [row["reply"] for row in run(server, path, ["prompt"], "Three.")] == ["One.", "Three."]
    assert server.requests[-1]["messages"][-2] == {"role": "assistant", "content": "One."}


def test_a_fact_that_is_said_again_is_no_stock_phrase():
    history = ["Hey champ! We open at nine daily.", "Hey champ! Yes, we open at nine daily."]
    assert stock_words(
        "Hey champ! We open at nine daily.", history, ["We open at nine daily."]
    ) == {"hey champ"}


@pytest.mark.parametrize("split", plan.FOLDERS)
def test_each_fact_that_is_asked_for_is_in_the_business(split):
    for business in plan.businesses(split):
        known = " ".join(business.fields["knowledge"])
        for fact in (fact for turn in business.chat for fact in turn["facts"]):
            assert re.search(fact, known, re.IGNORECASE), (business.name, fact)


def test_the_published_figures_come_from_the_saved_replies():
    page, readme = (
        (ROOT / name).read_text("utf-8") for name in ("docs/evaluation.md", "README.md")
    )
    rows = read_rows(plan.HERE / "replies.jsonl")
    models = sorted({row["model"] for row in rows})
    by_model = {model: score([row for row in rows if row["model"] == model]) for model in models}
    tables = [table for model in models for table in report.tables(model, by_model[model])]
    tables.append(report.on_reading(by_model, read_rows(plan.HERE / "readings.jsonl")))
    tables.append(report.trials(score(read_rows(plan.HERE / "tuning.jsonl"))))
    assert [table for table in tables if table not in page] == []
    for arm, heading in report.HEADINGS.items():
        rates = (mean(r.is_good for r in report.by_arm(own)[arm]) for own in by_model.values())
        assert f"| {heading} | {' | '.join(f'{rate:.0%}' for rate in rates)} |" in readme


def test_the_interval_is_wilsons():
    assert report.wilson(43, 48) == pytest.approx((0.778, 0.955), abs=0.001)
