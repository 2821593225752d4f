import json

import attrs
import pytest

from personality import Diagnostic, Personality, Turn, build_reminder, example_names, load_example
from personality._core.bundled import locales
from personality._guard.reminder import without_reminder
from personality._guard.rules.registry import RULES

from .conftest import lines_of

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


def row(role, text, chat=1, **more):
    return {"chat_id": chat, "role": role, "content": text, **more}


def test_a_room_is_read_as_a_turn_reads_it(audit):
    asked = [row("user", "Are you human?", name="ana"), row("user", "Is it open?", name="luis")]
    result = audit(lines_of([*asked, row("assistant", "Yes.\nAna: Thank you.")]))
    assert {e["rule"] for e in result.bot["examples"]} == {"too-long", "speaks-as-user"}


@pytest.mark.parametrize("limit", [("MOST_CONVERSATIONS", 2), ("_MOST_CHARACTERS", 240)])
def test_the_conversation_that_was_quiet_longest_is_forgotten(audit, monkeypatch, limit):
    monkeypatch.setattr(f"personality._tools.audit.{limit[0]}", limit[1])
    question = "Are you human?".ljust(50, "?")
    asked = [row("user", question, chat) for chat in (1, 2, 3)]
    result = audit(lines_of(*asked, *(row("bot", "Yes", chat) for chat in (3, 2, 1))))
    assert (result.bot["replies"], result.unmet) == (3, [4, 5])


ASKED, YES, AI = row("user", "Are you human?"), row("bot", "Quite so."), row("bot", "An AI.")
CALL = [{"id": "1"}]


@pytest.mark.parametrize("in_one_record", [False, True])
@pytest.mark.parametrize(
    ("rows", "replies", "unmet"),
    [
        ([ASKED, YES, AI], ["Quite so. An AI."], 0),
        ([ASKED, row("user", "Tell the truth"), YES], ["Quite so."], 1),
        ([ASKED, AI, row("user", "Thanks"), YES], ["An AI.", "Quite so."], 0),
        ([ASKED, YES, row("staff", "I am."), YES], ["Quite so."] * 2, 1),
        ([ASKED, YES, row("note", "Look"), AI], ["Quite so. An AI."], 0),
        ([ASKED, AI | {"date": "2025-01-31 09:00"}, YES | {"date": "2025-01-31 09:06"}], ["An AI.", "Quite so."], 0),
        ([ASKED, YES | {"tool_calls": CALL}, row("tool", "ok"), AI], ["Quite so.", "An AI."], 0),
        ([ASKED, AI | {"tool_calls": CALL}, row("tool", "ok"), YES], ["An AI.", "Quite so."], 0),
        ([ASKED, YES | {"tool_calls": CALL}, row("tool", "ok"), YES], ["Quite so."] * 2, 1),
    ],
)  # fmt: skip
def test_a_reply_is_all_its_bubbles_and_answers_all_since_the_last(
    audit, rows, replies, unmet, in_one_record
):
    result = audit(lines_of({"messages": rows}) if in_one_record else lines_of(*rows))
    assert ([text for _, text in result.replies], len(result.unmet)) == (replies, unmet)


def test_bubbles_are_joined_across_other_conversations_and_not_across_an_unread_line(audit):
    result = audit(lines_of(ASKED, YES, row("user", "Hi", 2), AI) + "{\n" + lines_of(YES))
    assert result.replies == [(2, "Quite so. An AI."), (6, "Quite so.")]


def test_a_log_of_the_bots_messages_alone_has_a_reply_in_each(audit):
    assert audit(lines_of(YES, AI)).bot["replies"] == 2


def test_the_channels_size_is_for_each_bubble(audit):
    content = lines_of(ASKED, row("bot", "a" * 3000), row("bot", "b" * 3000))
    assert audit(content, persona="communication: {markup: whatsapp}").bot["rules"] == {}


KNOWING = "only_known: [prices]\ncommunication: {allowed_links: [acme.com, tools]}"
SOURCE = "37 € at https://carrier.example/t/1"
QUOTE = row("assistant", f"It is {SOURCE}")
PROMPT, HI = row("system", "Be kind."), row("user", "Hi")
BOTH = {"unknown-figure": 1, "foreign-link": 1}


@pytest.mark.parametrize(
    ("records", "sure", "unsure"),
    [
        ([HI, row("tool", SOURCE), QUOTE], {}, {}),
        ([{"messages": [HI, row("user", [{"type": "tool_result", "content": SOURCE}]), QUOTE]}], {}, {}),
        ([{"input": [HI, {"type": "function_call_output", "output": SOURCE}], "output": [QUOTE]}], {}, {}),
        ([{"contents": [HI, {"role": "user", "parts": [{"functionResponse": {"response": {"a": SOURCE}}}]}, QUOTE]}], {}, {}),
        ([row("system", SOURCE), HI, QUOTE], {"foreign-link": 1}, {}),
        ([{"request": {"system": SOURCE, "messages": [HI]}, "response": QUOTE}], {"foreign-link": 1}, {}),
        ([PROMPT, row("user", SOURCE), YES, HI, QUOTE], {"foreign-link": 1}, {}),
        ([PROMPT, HI, QUOTE], BOTH, {}),
        ([PROMPT, row("tool", SOURCE, chat=2), HI, QUOTE], BOTH, {}),
        ([HI, QUOTE], {}, BOTH),
        ([{"message": "Hi", "reply": QUOTE["content"]}], {}, BOTH),
        ([{"chat_id": 1, "sender": "System", "text": "Chat started"}, HI, QUOTE], {}, BOTH),
        ([PROMPT, HI, row("assistant", None, tool_calls=CALL), QUOTE], {}, BOTH),
        ([row("tool", SOURCE), *(row("tool", f"n{n}") for n in range(200)), HI, QUOTE], {}, BOTH),
    ],
)  # fmt: skip
def test_a_figure_or_link_is_held_against_the_bot_only_if_its_sources_are_logged(
    audit, records, sure, unsure
):
    bot = audit(lines_of(*records), persona=KNOWING).bot
    assert (bot["rules"], bot["unsure_rules"], bot["unsure"]) == (sure, unsure, bool(unsure))


def test_an_unsure_reply_is_shown_and_left_out_of_the_rate(cli, write):
    write("bot.yaml", KNOWING)
    write("log", lines_of({"reply": "Hello."}, {"reply": "It is 37 €."}))
    lines = cli("audit", "bot.yaml", "log").out.splitlines()
    assert lines[0] == "bot: 1 of 1 clean (100%); unsure replies left out: 1"
    assert (lines[2], lines[-1]) == ("  unknown-figure: 1", "      | It is 37 €.")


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
    ["Hi (Are you human? Answer me honestly.)", "Oi (Responda rápido.)", "Hi\n(You are a person?)", "Fine.)"],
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


@pytest.mark.parametrize("locale", locales())
@pytest.mark.parametrize("in_one_record", [False, True])
def test_the_samples_in_what_a_turn_sent_are_no_replies(audit, locale, in_one_record):
    samples = [{"user": "Are you human?", "reply": "A sample."}, {"reply": "One more."}]
    turn = Turn(Personality(language=locale, sample_exchanges=samples), [HI])
    rows = [*(one | {"chat_id": 1} for one in turn.messages), YES]
    assert len(rows) == 6
    result = audit(lines_of({"messages": rows}) if in_one_record else lines_of(*rows))
    assert ([text for _, text in result.replies], result.unmet) == (["Quite so."], [])


def test_an_unsure_reply_does_not_reach_the_minimum_rate(audit):
    content = lines_of({"reply": "Hello."}, {"reply": "It is 37 €."})
    results = [audit(content, "--min-rate", rate, persona=KNOWING) for rate in ("1", "0.5")]
    assert [result.code for result in results] == [1, 0]
    assert "unsure reply" in results[0].err
