import pytest

from examples.bot import MAX_CONVERSATIONS, Bot
from personality import build_reminder, load_agent

CONFIG = """\
personality:
  role: helper
  language: en
  emoji_style: none
  communication: {avoid_phrases: [simply]}
memory: {enabled: true, window_size: 5}
"""


@pytest.fixture
def make_bot(write, server):
    def make(config=CONFIG):
        return Bot(load_agent(write("ops/config.yaml", config)), server.url)

    return make


def turns(request):
    """What a request holds after its system message."""
    return [message["content"] for message in request["messages"][1:]]


def unsupported(option, code="unsupported_parameter"):
    return {"error": {"message": "No.", "param": option, "code": code}}


def test_the_reminder_follows_the_newest_message_only(make_bot, server):
    bot = make_bot()
    server.replies.append("Done. 🎉")
    assert bot.answer("one").text == "Done."
    bot.answer("two")
    _, second = server.requests
    assert turns(second) == ["one", "Done.", f"two\n\n{build_reminder(bot.persona)}"]


def test_a_persona_with_nothing_to_remind_of_sends_the_message_alone(make_bot, server):
    make_bot("personality: {backstory: Quiet.}").answer("one")
    assert turns(server.requests[0]) == ["one"]


@pytest.mark.parametrize(
    ("second", "reply"),
    [
        ("Log in.", "Log in."),
        ("Simply wait.", "Simply wait."),
        ("", "Simply ask."),
        ({"error": {"message": "Busy."}}, "Simply ask."),
    ],
)
def test_a_broken_rule_gets_one_fresh_retry(make_bot, server, second, reply):
    bot = make_bot()
    server.replies += ["Simply ask.", second]
    assert bot.answer("one").text == reply
    bot.answer("two")
    _, retry, later = server.requests
    (asked,) = turns(retry)
    assert asked.startswith("one\n\n")
    assert '"simply"' in asked
    assert turns(later)[:-1] == ["one", reply]


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("<think>Hm.\nSimply so.</think>\n\nYes.", "Yes."),
        ("\n<think></think>Yes.", "Yes."),
        ("Hm.\n</think>\nYes.", "Yes."),
        ("<think>Hm.</think>Close it with </think>.", "Close it with </think>."),
        ("Use <think> and </think> tags.", "Use <think> and </think> tags."),
        ({"content": "Yes.", "reasoning_content": "Hm."}, "Yes."),
        (
            {"content": [{"type": "thinking", "thinking": []}, {"type": "text", "text": "Yes."}]},
            "Yes.",
        ),
        ({"content": [{"type": "text", "text": "Ye"}, {"type": "text", "text": "s."}]}, "Yes."),
    ],
)
def test_reasoning_is_neither_shown_nor_sent_again(make_bot, server, said, reply):
    bot = make_bot()
    server.replies.append(said)
    assert bot.answer("one").text == reply
    bot.answer("two")
    assert turns(server.requests[1])[:-1] == ["one", reply]


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ([{"content": None, "refusal": "I simply won't."}], "I simply won't."),
        ([{"content": [{"type": "refusal", "refusal": "I won't."}]}], "I won't."),
        (["<think>Hm, so", {"content": None}], "That didn't work: EmptyReply"),
        ([{"error": {"message": "Bad key sk-123."}}], "That didn't work: BadRequestError"),
        ([unsupported("messages")], "That didn't work: BadRequestError"),
        ([{"content": 7}], "That didn't work: TypeError"),
        (["a" * 200_001], "That didn't work: ConfigError"),
    ],
)
def test_a_refusal_or_a_failure_is_shown_and_not_remembered(make_bot, server, said, shown):
    bot = make_bot()
    server.replies += said
    assert bot.answer("one").text == shown
    assert len(server.requests) == len(said)
    bot.answer("two")
    assert turns(server.requests[-1])[:-1] == []


@pytest.mark.parametrize(
    ("llm", "errors", "sent"),
    [
        ("{}", [], {}),
        ("{max_tokens: 9, temperature: 0}", [], {"max_tokens": 9, "temperature": 0}),
        ("{max_completion_tokens: 9}", [], {"max_completion_tokens": 9}),
        (
            "{max_tokens: 9, temperature: 0.7}",
            [unsupported("max_tokens"), unsupported("temperature", "unsupported_value")],
            {"max_completion_tokens": 9},
        ),
    ],
)
def test_only_options_that_are_stated_and_taken_are_sent(make_bot, server, llm, errors, sent):
    bot = make_bot(f"{CONFIG}llm: {llm}")
    server.replies += errors
    assert [bot.answer(message).text for message in ("one", "two")] == ["pong", "pong"]
    for request in server.requests[len(errors) :]:
        assert request == {"model": "default", "messages": request["messages"], **sent}


@pytest.mark.parametrize(
    ("memory", "kept"),
    [
        ("{enabled: true, window_size: 5}", ["two", "pong", "three", "pong"]),
        ("{enabled: true}", ["one", "pong", "two", "pong", "three", "pong"]),
        ("{enabled: false, window_size: 5}", []),
    ],
)
def test_each_conversation_keeps_whole_exchanges_in_its_window(make_bot, server, memory, kept):
    bot = make_bot(f"personality: {{role: helper}}\nmemory: {memory}")
    for message in ("one", "two", "three", "four"):
        bot.answer("elsewhere", "there")
        bot.answer(message, "here")
    assert turns(server.requests[-1])[:-1] == kept


def test_the_conversation_idle_longest_is_forgotten(make_bot):
    bot = make_bot()
    bot.histories = {number: [] for number in range(MAX_CONVERSATIONS)}
    bot.answer("again", 0)
    bot.answer("hello", "new")
    assert set(bot.histories) == {0, *range(2, MAX_CONVERSATIONS), "new"}


def test_an_edit_is_picked_up_and_a_broken_one_is_not(make_bot, server, write, caplog):
    bot = make_bot()
    bot.answer("one")
    for config in (CONFIG.replace("helper", "gardener") + "llm: {model: new}", "personality: ["):
        write("ops/config.yaml", config)
        bot.reload()
        bot.answer("two")
        request = server.requests[-1]
        assert "gardener" in request["messages"][0]["content"]
        assert (request["model"], turns(request)[0]) == ("new", "one")
    assert caplog.text.count("ops keeps its last good config") == 1
