"""What a turn sends to keep a voice: the reminder's cues, samples, hidden tics, and tact."""

import copy
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from personality import (
    Formality,
    Humor,
    Personality,
    PersonalityType,
    Tone,
    Turn,
    build_personality_prompt,
    build_reminder,
    extend_personality,
    load_example,
    parse_personality,
)
from personality._core.bundled import locales

from ...support import rules
from .support import both_ways, played

COACH = load_example("coach")
DEATH = "My husband died on Friday. Please cancel my plan."


def chat(*texts):
    roles = itertools.cycle(["user", "assistant"])
    turns = ({"role": role, "content": text} for role, text in zip(roles, texts, strict=False))
    return [{"role": "system", "content": "S"}, *turns]


@pytest.mark.parametrize("locale", locales())
def test_every_choice_reaches_the_reminder(locale):
    personas = [
        Personality(tone=tone, communication={"formality": a, "humor": b, "personality": c})
        for tone, a, b, c in itertools.product(Tone, Formality, Humor, PersonalityType)
    ]
    assert len({build_reminder(one, locale=locale) for one in personas}) == len(personas)


def test_the_facts_come_first_and_no_count_of_sentences_is_made_up():
    reminder = build_reminder(COACH)
    assert reminder.index("the facts") < reminder.index("champ")
    assert "sentences" not in reminder


def test_a_trait_is_named_once():
    persona = parse_personality(
        "{language: en, communication: {traits: [Playful], humor: frequent}}"
    )
    assert build_reminder(persona).lower().count("playful") == 1


def test_habits_and_choices_take_turns_even_once_the_window_is_full():
    replies = ["a" * n for n in range(1, 17)]
    reminders = [build_reminder(COACH, message="Hi", history=replies[:n][-5:]) for n in range(16)]
    for cue in ("champ", "a joke"):
        assert {cue in one for one in reminders[:3]} == {cue in one for one in reminders[5:]}
        assert {cue in one for one in reminders[:3]} == {True, False}


def test_samples_are_marked_turns_before_the_chat():
    system, user, reply, *_, last = Turn(COACH, chat("Hi")).messages
    assert (system["content"], last["content"][:2]) == ("S", "Hi")
    assert user["content"].startswith("(A made-up sample")
    assert user["content"].endswith(COACH.sample_exchanges[0].user)
    assert reply == {"role": "assistant", "content": COACH.sample_exchanges[0].reply}


def test_samples_keep_to_a_budget_and_never_end_a_request():
    persona = Personality(sample_exchanges=[{"reply": "x" * n} for n in (5000, *range(1, 30))])
    sent = Turn(persona, chat("Hi")).messages
    assert [one["content"] for one in sent if one["role"] == "assistant"] == [
        "x",
        "xx",
        "xxx",
        "xxxx",
    ]
    assert Turn(persona, chat()).messages == chat()
    assert len(Turn(persona, sent).messages) == len(sent)


@pytest.mark.parametrize(
    ("pattern", "shown"),
    [
        ("Ah, it costs ${}.", "It costs $2."), ("Certainly! Room {} is free.", "Room 2 is free."), ("Hello Robin! Take bus {}.", "Take bus 2."),
        ("It costs ${}, buddy.", "It costs $2."), ("Take bus {}. Let me know if you need anything else.", "Take bus 2."),
        ("Son {} €. Quedo a su entera disposición.", "Son 2 €."), ("Bus {} goes there. Fair winds to you! 🌊", "Bus 2 goes there."),
        ("Bus {} goes there. Please confirm the booking.", None), ("Bus {} goes there. Shall I book it?", None),
        ("Bus {} goes there. Dogs travel too!", None), ("Yes, bus {} does. It costs $9!", None), ("Bus {} goes. See acme.com/bus [HANDOFF]", None),
    ],
)  # fmt: skip
def test_the_model_does_not_see_its_own_tics(pattern, shown):
    persona = Personality(knowledge="Dogs are welcome.", communication={"catchphrases": "buddy"})
    first, second = pattern.format(1), pattern.format(2)
    messages = chat("A?", first, "B?", second, "C?")
    sent = Turn(persona, messages).messages
    assert (sent[2]["content"], sent[4]["content"]) == (first, shown or second)
    assert messages[4]["content"] == second


def test_a_signed_reply_is_sent_as_it_was():
    content = [{"type": "thinking", "signature": "s"}, {"type": "text", "text": "Ah, it is $2."}]
    sent = Turn(COACH, chat("A?", "Ah, it is $1.", "B?", content, "C?")).messages
    assert sent[-2]["content"] == content


said = st.sampled_from(
    ["Ah, it is $1.", "Let's gooo! Go on.", "Fine. Have a great day!", DEATH, "Hi"]
)


@given(st.lists(said, min_size=3, max_size=15))
def test_each_request_starts_with_the_one_before(texts):
    messages = chat(*texts[: len(texts) - 1 + len(texts) % 2])
    kept = copy.deepcopy(messages)
    before, after = (Turn(COACH, own).messages for own in (messages[:-2], messages))
    assert after[: len(before)] == before
    assert messages == kept


def test_a_hard_message_makes_three_turns_serious():
    texts = ["Hi", "Hey.", DEATH, "Done.", "Thanks", "Sure.", "And?", "No.", "Bye"]
    turns = [Turn(COACH, chat(*texts[:count])) for count in range(1, 10, 2)]
    assert [turn.serious for turn in turns] == [False, True, True, True, False]
    for turn in turns[1:4]:
        assert "with no emoji" in turn.reminder
        assert not any(cue in turn.reminder for cue in ("champ", "playful", "a joke", "slang"))


@both_ways
@pytest.mark.parametrize("text", ["😊 All cancelled!", "All cancelled!"])
def test_a_serious_reply_needs_no_emoji_and_loses_any(text, size):
    turn = played(COACH, text, size, DEATH)
    assert (turn.reply, rules(turn.findings), len(turn.attempts)) == ("All cancelled!", [], 1)


@pytest.mark.parametrize(
    ("fields", "message", "is_serious"),
    [
        ({}, "My phone died", False), ({"behavior": {"tact": False}}, DEATH, False),
        ({"communication": {"serious_when": ["lost ... job"]}}, "I lost my job today", True),
    ],
)  # fmt: skip
def test_an_author_decides_what_is_serious(fields, message, is_serious):
    assert Turn(extend_personality(COACH, fields), chat(message)).serious is is_serious


@pytest.mark.parametrize(
    ("text", "asks"),
    [("communication: {humor: subtle}", True), ("emoji_style: heavy", True), ("tone: formal", False), ("{emoji_style: heavy, behavior: {tact: false}}", False)],
)  # fmt: skip
def test_the_prompt_of_a_playful_persona_asks_for_tact(text, asks):
    assert ("a death" in build_personality_prompt(parse_personality(text), locale="en")) is asks
