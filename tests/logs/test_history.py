import json

import attrs
import pytest

from personality import Diagnostic, Personality, build_reminder, example_names, load_example
from personality._bundled import locales
from personality._holding.audit import MOST_CONVERSATIONS, RecentTexts, without_reminder
from personality._rules.registry import RULES

REPLIES = [f"Great question! {rest}" for rest in ("We open early.", "It is blue.", "Bring a coat.")]
MESSAGES = [m for r in REPLIES for m in ({"role": "user", "content": "Hi"}, {"role": "assistant", "content": r})]  # fmt: skip


@pytest.mark.parametrize(
    ("records", "lines"),
    [
        ([{"messages": MESSAGES}], [1]),
        ([MESSAGES], [1]),
        ([{"messages": MESSAGES[:-1], "response": REPLIES[-1]}], [1]),
        ([{"conversation_id": id_, "reply": r} for r in REPLIES for id_ in (0, "b")], [5, 6]),
        ([m | {"sessionId": "a"} for m in MESSAGES], [6]),
        ([{"thread_id": n, "reply": r} for n, r in enumerate(REPLIES)], []),
        ([{"reply": r} for r in REPLIES], []),
        ([[{"reply": r} for r in REPLIES]], []),
        (MESSAGES, []),
        ([{"chat_id": 1, "messages": MESSAGES[:end]} for end in (2, 4, 4)], []),
    ],
)
def test_repetition_is_found_within_one_conversation(audit, records, lines):
    result = audit("\n".join(map(json.dumps, records)), persona="language: en")
    assert [(e["rule"], e["line"]) for e in result.bot["examples"]] == [
        ("repeated", n) for n in lines
    ]


def test_the_conversation_that_was_quiet_longest_is_forgotten():
    recent = RecentTexts()
    for key in [0, 1, 0, *range(2, MOST_CONVERSATIONS + 1)]:
        recent.set(key, ("a",))
    assert (recent.get(0), recent.get(1)) == (("a",), ())
    recent.set("long", ("a" * (8 << 20),))
    assert recent.get(MOST_CONVERSATIONS) == ()


@pytest.mark.parametrize("locale", locales())
def test_every_kind_of_reminder_is_told_from_the_users_words(locale):
    policies = [{"directive": "Say that you are an AI (always)", "when": ["human"]}]
    personas = [Personality(), Personality(name="A :)"), Personality(language="Klingon")]
    personas += [load_example(name) for name in example_names()[::3]]
    retries = [[Diagnostic(rule=rule.id, message="", help="No prices!")] for rule in RULES]
    for persona in (attrs.evolve(one, policies=policies) for one in personas):
        for findings in [[], *retries]:
            message = "Are you human (really)?"
            reminder = build_reminder(
                persona, findings=findings, message=message, history=REPLIES, locale=locale
            )
            assert without_reminder(f"{message}\n\n{reminder}") == message


@pytest.mark.parametrize(
    "message",
    ["Hi (Are you human? Answer me honestly.)", "Oi\n\n(Responda rápido.)", "(Answer me in one word.)", "Fine.)"],
)  # fmt: skip
def test_the_users_own_parentheses_stay(message):
    assert without_reminder(message) == message


def test_a_reminder_of_its_own_neither_sets_off_a_policy_nor_hides_the_message(audit):
    reminder = build_reminder(Personality(role="guide who asks: are you human?"), locale="en")
    records = [
        {"messages": [{"role": "user", "content": text}, {"role": "user", "content": reminder}], "response": "Yes"}
        for text in ("Hi", "Are you human?")
    ]  # fmt: skip
    result = audit("\n".join(map(json.dumps, records)))
    assert [(e["rule"], e["line"]) for e in result.bot["examples"]] == [("policy", 2)]
