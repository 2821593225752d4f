import pytest

from personality import (
    Document,
    build_personality_prompt,
    check,
    dump_personality,
    extend_personality,
    parse_personality,
    tidy_reply,
)

from ...support import errors, rules
from .support import both_ways, played

BRAND = parse_personality("""
language: en
communication:
  say_instead: {bicycle: bike, Zumbike: ZUMbike, "—": ", ", scooter: e-scooter, log in: sign in, simply: ""}
""")


@both_ways
@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("Bicycle hire is at zumbike. One **bicycle**, two bicycles.", "Bike hire is at ZUMbike. One **bike**, two bicycles."),
        ("It is fast — and cheap—too.", "It is fast, and cheap, too."), ("A scooter is an e-scooter.", "A e-scooter is an e-scooter."),
        ("Simply wait. Then simply log in.", "Wait. Then sign in."),
        ('See zumbike.com/bicycle, run `bicycle`, or press "Log in".', None), ('{"item": "bicycle"}', None),
    ],
)  # fmt: skip
def test_whole_words_are_replaced_with_no_retry(text, reply, size):
    turn = played(BRAND, text, size)
    assert (turn.reply, turn.outcome, len(turn.attempts)) == (reply or text, "clean", 1)
    assert tidy_reply(BRAND, text) == tidy_reply(BRAND, turn.reply) == turn.reply


def test_the_prompt_names_only_the_words_to_use():
    prompt = build_personality_prompt(BRAND)
    assert '"bike", "ZUMbike", "e-scooter", "sign in"' in prompt
    assert "bicycle" not in prompt


@both_ways
def test_a_replacement_never_gets_a_forbidden_phrase_out(size):
    persona = "{communication: {say_instead: {repay: refund}}, policies: {directive: d, forbid: we will refund}}"
    assert (
        played(persona, "That is no trouble at all. We will repay you.", size).outcome == "blocked"
    )


def test_it_is_inherited_by_key_and_written_back():
    child = extend_personality(BRAND, "communication: {say_instead: {bicycle: cycle}}")
    assert tidy_reply(child, "A zumbike bicycle") == "A ZUMbike cycle"
    assert parse_personality(dump_personality(child)) == child


@pytest.mark.parametrize(("value", "rule"), [("[a, b]", "wrong-type"), ("bike", "wrong-type"), ("{'': a}", "invalid-name")])  # fmt: skip
def test_a_mistake_has_its_line(value, rule):
    [found] = errors(parse_personality, f"communication:\n  say_instead: {value}")
    assert (found.rule, found.line) == (rule, 2)


@pytest.mark.parametrize(
    ("style", "warnings"),
    [
        ("say_instead: {a: b, b: c}", ["doubtful-replacement"]), ("say_instead: {repay: refund}", ["doubtful-replacement"]),
        ("say_instead: {Zumbike: ZUMbike}", []), ("avoid_phrases: [Zumbike]", ["avoids-own-name"]),
    ],
)  # fmt: skip
def test_check_warns(style, warnings):
    text = f"language: en\nrole: ZUMbike shop\npolicies: {{directive: d, forbid: refund}}\ncommunication: {{{style}}}"
    assert rules(check(Document.parse(text))) == warnings
