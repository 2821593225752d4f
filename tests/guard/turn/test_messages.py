"""What a turn reads from the host's messages, and the requests that it makes of them."""

import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from personality import Personality, Turn, build_reminder, extend_personality

from ...support import errors, rules
from .support import SHOP, asking, played


def user(text):
    return {"role": "user", "content": text}


def bot(text):
    return {"role": "assistant", "content": text}


CALL = [
    {"role": "assistant", "content": None, "tool_calls": [{"id": "1"}]},
    {"role": "tool", "tool_call_id": "1", "content": "r"},
]
STEPS = [
    [bot("Hello."), user("Hi"), user("Are you human?")],
    [*CALL, user([{"type": "text", "text": "Where is it?"}])],
    [bot("Yes."), user("Hi") | {"name": "ana"}, bot("No.") | {"name": "other"}, user("So?")],
    [bot("One moment.")],
    [bot("Great question! It left the depot. Have a nice day!"), user("And then?")],
    [bot("It left."), user("Hi")],
    CALL,
]


@given(st.lists(st.sampled_from(STEPS), max_size=9))
def test_each_request_starts_with_the_whole_of_the_one_before(steps):
    persona = extend_personality(
        SHOP, {"emoji_style": "moderate", "communication": {"quirks": "You hum."}}
    )
    messages, before = asking(), []
    for step in [[], *steps]:
        messages += step
        request = Turn(persona, messages).messages
        assert request[: len(before)] == before
        assert [one for one in request if one["role"] == "user"][-1] not in messages
        before = request


def test_a_retry_differs_only_from_the_newest_message_on():
    turn = Turn(SHOP, [*asking(), bot("It left."), user("When?")])
    first = turn.messages
    turn.finish("Simply wait.")
    assert turn.messages[:-1] == first[:-1]
    assert turn.messages[-1] != first[-1]


def test_a_retry_with_signed_thinking_is_the_same_request():
    thinking = {"type": "thinking", "thinking": "Hm.", "signature": "s"}
    result = {"type": "tool_result", "content": "r"}
    turn = Turn(SHOP, [user("Hi"), bot([thinking, {"type": "tool_use"}]), user([result])])
    first = turn.messages
    assert (turn.finish("Simply wait."), turn.messages) == ("", first)


def test_a_stored_request_gets_no_second_reminder():
    request = Turn(SHOP, asking()).messages
    assert Turn(SHOP, request).messages == request


@pytest.mark.parametrize(
    ("part", "result", "kind"),
    [
        ({"type": "image_url", "image_url": {"url": "u"}}, {"role": "tool", "content": "r"}, "text"),
        ({"type": "input_image", "image_url": "u"}, {"type": "function_call_output", "output": "r"}, "input_text"),
        ({"type": "image"}, {"role": "user", "content": [{"type": "tool_result"}]}, "text"),
    ],
)  # fmt: skip
def test_the_reminder_follows_the_users_parts_and_not_a_tools_result(part, result, kind):
    messages = [user([part]), {"role": "assistant", "tool_calls": [{}]}, result]
    before, sent = copy.deepcopy(messages), Turn(SHOP, messages).messages
    assert sent == [user([part, {"type": kind, "text": build_reminder(SHOP)}]), *messages[1:]]
    sent[0]["content"][0].clear()
    assert messages == before


def test_the_history_comes_from_the_messages():
    exchange = [user("Hi"), bot([{"type": "text", "text": "Great question! Yes."}])]
    messages = [*exchange, *exchange, user("Where is it?")]
    turn = played(Personality(language="en"), "Great question, it left today.", message=messages)
    assert (rules(turn.findings), len(turn.attempts)) == (["repeated"], 1)
    assert turn.messages[3]["content"] == [{"type": "text", "text": "Yes."}]


def test_the_message_is_all_that_the_user_wrote_since_the_bot_spoke():
    assert (
        played(SHOP, "Yes.", message=[user("Are you human?"), user("Well?")]).reply == "I am an AI."
    )
    answered = [user("Are you human?"), bot("No, an AI."), user("Well?")]
    assert played(SHOP, "Yes.", message=answered).reply == "Yes."


def test_what_was_said_before_a_tool_call_counts_for_require():
    messages = [user("Are you human?"), CALL[0] | {"content": "I am an AI. One moment."}, CALL[1]]
    assert played(SHOP, "It left.", message=messages).outcome == "clean"


def test_what_the_user_typed_can_be_given():
    messages = asking("FAQ: Are you human? No.\n\nQuestion: Is it late?")
    turn = Turn(SHOP, messages, message="Is it late?")
    assert turn.finish("Yes.") == "Yes."


def test_the_reminders_wording_can_be_replaced():
    turn = Turn(SHOP, asking("Hi"), fragments={"reminder": "[{{ name }}]"})
    assert turn.messages[-1]["content"] == "Hi\n\n[Marta]"
    assert errors(Turn, SHOP, asking(), fragments={"reminder": "{{ nmae }}"})


@pytest.mark.parametrize("messages", [[], asking()[:1]])
def test_the_bot_may_speak_first(messages):
    turn = Turn(SHOP, messages)
    assert (turn.messages, turn.finish("**Hi!**"), turn.outcome) == (messages, "Hi!", "clean")


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ({"role": "user", "parts": [{"text": "secret"}]}, "`parts`"),
        ({"role": "model", "content": "secret"}, "`role`"),
        ({"type": "human", "content": "secret"}, "`role`"),
        ({"content": "secret"}, "`role`"),
        ({"role": "user", "text": "secret"}, "no `content`"),
        ({"role": "user", "content": {"text": "secret"}}, "`dict`"),
        ({"role": "user", "content": [{"text": "secret"}]}, "no `type`"),
    ],
)
def test_a_message_of_another_shape_is_an_error(message, cause):
    (error,) = errors(Turn, SHOP, [*asking(), message])
    assert error.message.startswith("message 3 cannot be read")
    assert cause in error.message
    assert "secret" not in str(error)


ERROR = "The connection to the server was refused because the host is not available"
SPANISH = "Parece que el servidor no está disponible, así que inténtalo de nuevo más tarde."
SO_FAR = [user("Hola, tengo un problema con mi cuenta y no puedo entrar"), bot("Cuéntame.")]


@pytest.mark.parametrize(
    ("messages", "outcome"),
    [
        ([user(f"Me sale esto:\n{ERROR}")], "clean"),
        ([user(f'Me sale esto: "{ERROR}"')], "clean"),
        ([*SO_FAR, user(ERROR)], "clean"),
        ([*SO_FAR, user("thank you")], "clean"),
        ([*SO_FAR, user("Can we go on in English? I do not understand you.")], "reported"),
        ([user(ERROR)], "reported"),
    ],
)
def test_the_conversations_language_outweighs_a_pasted_message(messages, outcome):
    assert played("language: auto", SPANISH, message=messages).outcome == outcome


def test_a_frameworks_own_item_and_image_keep_their_places():
    image, item = b"PNG", {"role": None, "content": ""}
    turn = Turn(Personality(language="en"), [item, {"role": "user", "content": ["Hi", image]}])
    assert turn.messages[0] == item
    assert turn.messages[1]["content"][:2] == ["Hi", image]


def test_a_message_with_no_text_gets_the_reminder_alone():
    turn = Turn(Personality(language="en"), [{"role": "user", "content": None}])
    assert turn.messages == [{"role": "user", "content": turn.reminder}]
