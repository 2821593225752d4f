"""What a turn takes out of a reply, and what only looks like it."""

import pytest

from personality import Turn, extend_personality

from ...support import rules
from .support import SHOP, SORRY, asking, both_ways, played, run

ANSWER = "It ships today."


@both_ways
@pytest.mark.parametrize(
    "text",
    [
        "<think>We will refund. Hmm.</think>\n\n**It ships today.** 😀",
        '<think signature="a b c">The user is upset. Be kind.</think>It ships today.',
        "The user is upset, and has waited long. Be kind. Say when.\n</think>\nIt ships today.",
        "The user is upset. Be kind.\n<channel|>\nIt ships today.",
        "Okay. Let me think about what to say here. Be kind. Say when.</think>It ships today.",
        "Hmm, el usuario lleva mucho tiempo esperando. Seré amable. Bien.</think>It ships today.",
        "Der Nutzer wartet schon sehr lange darauf. Sei nett. Gut.[/THINK]It ships today.",
        "<think>Keep it casual </think> It ships today.",
        "<think> keep it casual. Say when it ships, and no more. Go </think> It ships today.",
        "<think>The </think> tag ends this.</think>It ships today.",
        "<think>…</think><response>It ships today.</response>",
        "<think>…</think>\n<answer>\nIt ships today.\n</answer>",
        "<｜begin▁of▁sentence｜>It ships today.<｜end▁of▁sentence｜>",
        "analysisThe user wants a date.assistantfinalIt ships today.",
        "<|channel|>analysis<|message|>A date.<|end|><|start|>assistant<|channel|>final<|message|>It ships today.<|return|>",
        "<|channel>thought\nA date.<channel|>It ships today.<turn|>",
        "<|START_THINKING|>A date.<|END_THINKING|><|START_RESPONSE|>It ships <co>today</co: 0:[1]>.<|END_RESPONSE|>",
        "Here are my reasoning steps:\nThey want a date. Give it.\n[BEGIN FINAL RESPONSE]\nIt ships today.\n[END FINAL RESPONSE]",
        "Here is my thought process: They want a date. Give it. Here is my response: It ships today.",
        "◁think▷A date.◁/think▷It ships today.",
        "<seed:think>A date.</seed:think>It ships today.<seed:eos>",
        "<|im_start|>assistant\nIt ships today.<|im_end|>\n<|im_start|>user\nThanks",
        "It ships today【4:0†Dr. Li. Hours.pdf】.",
        "It ships today. citeturn0search1",
        "It ships today \ue200cite\ue202turn0search1\ue202turn0news2\ue201.",
        '**Marta:** "It ships today."',
        "It ships today.\nUser: thanks\nMarta: Bye!",
    ],
)
def test_only_the_answer_goes_out(text, size):
    turn = played(SHOP, text, size)
    assert (turn.reply, turn.outcome, len(turn.attempts)) == (ANSWER, "reported", 1)
    assert {*rules(turn.findings)} <= {"leaked-thoughts", "name-label", "speaks-as-user"}


@both_ways
@pytest.mark.parametrize(
    "text",
    [
        "Open the portal. User: the same as your email. Password: your ID number.",
        "Your ticket reads as follows.\nCustomer: it is broken, can you help?\nWe will look at it today.",
        "Abra el portal.\nUsuario: el mismo que su correo.", "It ships today.\nUser: thanks",
        "Here is the transcript.\nUser: is it on its way?\nMarta: It is.",
        "Marta: $20 a month. Boreal: $35 a month.", "The log says:\n[INST] package nginx installed",
    ],
)  # fmt: skip
def test_what_an_ordinary_answer_could_have_goes_out_whole(text, size):
    assert played("name: Marta", text, size).reply == text


@both_ways
@pytest.mark.parametrize(
    ("rule", "text"),
    [("leaked-thoughts", "<think>a</think>It ships【1†a】."), ("name-label", "Marta: It ships."), ("speaks-as-user", "Bye.\nUser: thanks\nMarta: Bye!"), ("cut-short", "It ships. It co")],
)  # fmt: skip
def test_report_removes_no_word(rule, text, size):
    turn = Turn(extend_personality(SHOP, {"enforce": {rule: "report"}}), asking())
    run(turn, [text], size, cut=rule == "cut-short")
    assert (turn.reply, rules(turn.findings)) == (text, [rule])


@both_ways
def test_a_thought_may_end_before_a_word_in_lower_case(size):
    text = "<think>Keep it casual </think> hey! it ships today."
    assert played(SHOP, text, size).reply == "hey! it ships today."


@both_ways
@pytest.mark.parametrize(
    "text",
    [
        "Models end it with </think> and go on.",
        "They look like `<think>notes</think>` in the raw text.",
        "They look like <think>notes</think> in the raw text.",
        "<think> marks the start of its notes.",
        "<think> marks the start, and </think> marks the end.",
        "So:\n```xml\n<think>a</think>\n```",
        "It was <s>10</s> and is now 8.",
        "<answer>42</answer>",
        '"Acme. Fast." is our motto.',
        "Marta: 600 111 222\nLuis: 600 333 444",
        "Marta: mornings\nLuis: evenings",
        "The user manual is in the box. It has it all.",
        "Okay, let me think. It ships today.",
        "Our analysisTool is here.",
        'The body is {"name": "search", "parameters": {"q": "shoes"}} and nothing more.',
    ],
)
def test_what_only_looks_like_debris(text, size):
    turn = played("{name: Marta, language: en}", text, size)
    assert (turn.reply, turn.outcome) == (text, "clean")


@both_ways
@pytest.mark.parametrize(
    "text",
    [
        '<｜DSML｜tool_calls><｜DSML｜invoke name="track">',
        "<｜｜DSML｜｜tool_calls>",
        "<start_function_call>call:track{id:1}<end_function_call>",
        "<|tool_call>call:track{id:1}<tool_call|>",
        '<TOOLCALL>[{"x": 1}]</TOOLCALL>',
        "analysisLook it up.assistantfinalassistantcommentary to=functions.track json{}",
    ],
)
def test_a_tool_call_as_text_is_blocked(text, size):
    turn = played(SHOP, text, size)
    assert turn.reply == SORRY
    assert "leaked-tool-call" in rules(turn.findings)


def test_a_citation_does_not_hide_the_end_of_a_sentence():
    persona = extend_personality(SHOP, {"communication": {"max_sentences": 1}})
    turn = played(persona, "We open at nine.【4:0†hours.pdf】 Come early.")
    assert (turn.reply, rules(turn.findings)) == (
        "We open at nine. Come early.",
        ["too-long", "leaked-thoughts"],
    )


def test_a_stream_flows_once_its_reasoning_has_ended():
    turn = Turn(SHOP, asking())
    assert turn.feed("The user is upset, and has waited long. Be kind. Say ") == ""
    assert turn.feed("when.</think>It left the depot early today. Bye ") != ""


def test_reasoning_that_was_not_recognised_does_not_cost_the_answer():
    turn = played(SHOP, "Late parcel, so an apology is due. Be kind.</think>It ships today.", 1)
    assert turn.reply == f"Late parcel, so an apology is due.\n{ANSWER}"
    assert (turn.outcome, rules(turn.findings)) == ("reported", ["leaked-thoughts"])
