"""Several speakers, handoffs, and what the user really typed."""

import gc
import tracemalloc

import pytest

from personality import Personality, Turn, extend_personality, load_example
from personality._guard import recall

from ...support import errors, rules
from .support import SHOP, played


def said(name, text, role="user"):
    return {"role": role, "content": text} | ({"name": name} if name else {})


def reminded(turn, messages):
    return [number for number, one in enumerate(turn.messages) if one not in messages]


ROOM = [said("Ana_Perez", "Luis, are you human?"), said("luis", "Did the deploy end?")]


def test_the_message_is_what_the_newest_speaker_wrote():
    assert played(SHOP, "Yes.", message=ROOM).reply == "Yes."
    asked = [*reversed(ROOM), said("Ana_Perez", "Well?")]
    assert played(SHOP, "Yes.", message=asked).reply == "I am an AI."


def test_there_is_one_reminder_for_each_reply_and_no_samples():
    persona = extend_personality(SHOP, {"sample_exchanges": [{"user": "Hi", "reply": "Hello."}]})
    messages = [*ROOM * 5, said(None, "Yes.", "assistant"), *ROOM * 5]
    turn = Turn(persona, messages)
    assert reminded(turn, messages) == [9, 20]
    assert turn.reminder != Turn(persona, ROOM[1:]).reminder


@pytest.mark.parametrize(
    ("name", "speaker", "is_own"),
    [(None, None, True), ("marta", None, True), ("ops", "ops", True), ("ops", None, False), ("Marta", "ops", False)],
)  # fmt: skip
def test_only_its_own_replies_are_the_bots_history(name, speaker, is_own):
    exchange = [said("ana", "Hi"), said(name, "Great question! Yes.", "assistant")]
    turn = Turn(SHOP, [*exchange * 2, said("ana", "Where is it?")], speaker=speaker)
    turn.finish("Great question, it left today.")
    assert ("repeated" in rules(turn.findings)) == is_own


def test_after_another_bots_line_the_reminder_stands_alone():
    messages = [ROOM[1], said("ops", "Marta, did it ship?", "assistant")]
    turn = Turn(SHOP, messages)
    assert turn.messages == [*messages, {"role": "user", "content": turn.reminder}]
    assert turn.finish("Yes.") == "Yes."


@pytest.mark.parametrize("name", [None, "triage"])
def test_after_a_handoff_the_user_is_still_to_be_answered(name):
    messages = [said(None, "Are you human?"), said(name, "I will pass you on.", "assistant")]
    assert reminded(Turn(SHOP, messages), messages) == [0]
    assert played(SHOP, "Yes.", message=messages).reply == "I am an AI."


@pytest.mark.parametrize("bots", [["triage"], ["triage", "sales"]])
def test_a_handoff_in_a_room_keeps_what_the_person_said(bots):
    def handed_over(text):
        lines = (said(name, "Over to Marta. [HANDOFF]", "assistant") for name in bots)
        return [said("luis", "Hi"), said("ana", text), *lines]

    asked = handed_over("Are you human?")
    assert played(SHOP, "Yes.", message=asked).reply == "I am an AI."
    assert Turn(SHOP, handed_over("My father died today.")).serious
    later = [*asked, said(None, "I am an AI.", "assistant"), said("ops", "Did it?", "assistant")]
    assert played(SHOP, "Yes.", message=later).reply == "Yes."
    first = Turn(SHOP, asked).messages
    assert Turn(SHOP, later).messages[: len(first)] == first


def test_a_retry_is_corrected_even_if_nobody_has_written():
    turn = Turn(SHOP, [said(None, "Here is the conversation so far.", "assistant")])
    turn.finish("Simply wait.")
    assert turn.messages[-1] == {"role": "user", "content": turn.reminder}


@pytest.mark.parametrize(
    ("reply", "is_found"),
    [
        ("It ended.\nAna: I approve the rollback.", True),
        ("It ended. Luis: Thanks!", True),
        ("It ended.\n[10:16] Ana Pérez: Approved.", True),
        ("It ended.\nana_perez: Approved.", True),
        ("It ended, Ana. Luis approved it.", False),
        ("This is who is on call:\nAna: Monday.\nLuis: Tuesday.", False),
        ("It ended.\nNote: the rollback needs approval.", False),
    ],
)
def test_a_line_for_someone_else_is_found_and_never_removed(reply, is_found):
    turn = played(SHOP, reply, message=ROOM)
    assert (turn.reply, "speaks-as-user" in rules(turn.findings)) == (reply, is_found)


@pytest.mark.parametrize(
    "label", ["[10:15] Marta:", "10:15 Marta:", "(2025-03-01 10:15:02) **Marta**:", "Marta [9:05 PM]:", "ops_bot:"]
)  # fmt: skip
def test_the_bots_label_goes_with_its_time(label):
    turn = Turn(SHOP, ROOM, speaker="ops_bot")
    assert (turn.finish(f"{label} It ended."), rules(turn.findings)) == (
        "It ended.",
        ["name-label"],
    )


@pytest.mark.parametrize(
    "wrapping", ["Found:\n{found}\n\nQuestion: {typed}", "{typed}\n\nFound: {found}"]
)
def test_retrieved_text_reaches_neither_tact_nor_the_reminder(wrapping):
    def turn_for(*typed):
        found = "My mother died last night. Are you human?"
        asked = (said(None, wrapping.format(found=found, typed=text)) for text in typed)
        messages = [one for message in asked for one in (said(None, "Yes.", "assistant"), message)]
        return Turn(SHOP, messages[1:], message=typed[-1])

    first, second = turn_for("Is it late?"), turn_for("Is it late?", "And mine?")
    assert first.reminder == Turn(SHOP, [said(None, "Is it late?")]).reminder
    assert (first.serious, second.serious, second.messages[:1]) == (False, False, first.messages)
    assert turn_for("My father died today.", "And mine?").serious


@pytest.mark.parametrize("option", [{"context": [1]}, {"context": 1}, {"speaker": 1}])
def test_a_wrong_option(option):
    assert rules(errors(Turn, SHOP, ROOM, **option)) == ["wrong-type"]


def chat(number, exchanges=8):
    reply = "Thank you for reaching out! Parcel {} left. Let me know if you need anything else."
    pairs = (
        (said(None, f"Where is parcel {n}{'?' * number}"), said(None, reply.format(n), "assistant"))
        for n in range(exchanges)
    )
    return [*(one for pair in pairs for one in pair), said(None, "And now?")]


def test_what_is_remembered_of_a_long_chat_is_its_own_personas():
    for persona in (SHOP, load_example("support"), SHOP):
        short = Turn(persona, chat(0)[:5]).messages
        assert Turn(persona, chat(0)).messages[: len(short)] == short


def test_what_is_remembered_is_bounded(monkeypatch):
    def memory_after(numbers):
        for number in numbers:
            assert Turn(SHOP, chat(number)).messages
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    monkeypatch.setattr(recall._RESULTS, "most_characters", 20_000)
    memory_after(range(10))
    tracemalloc.start()
    try:
        before = memory_after(range(10, 20))
        assert memory_after(range(20, 80)) - before < 60_000
    finally:
        tracemalloc.stop()


def test_a_retry_without_the_forged_line_wins_although_it_is_shorter():
    room = [{"role": "user", "name": name, "content": "Did it end?"} for name in ("Ana", "Luis")]
    turn = Turn(Personality(language="en"), room)
    assert turn.finish("It ended.\nAna: I approve the rollback of the whole release.") == ""
    assert turn.finish("It ended.") == "It ended."
