import threading

import pytest

from examples.bot import MAX_CONVERSATIONS, Bot
from personality import build_reminder, load_agent

from ..model_server import BREAK, PATIENCE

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
    """What a request holds after its system message, less the reminders."""
    return [message["content"].partition("\n\n(")[0] for message in request["messages"][1:]]


def unsupported(option, code="unsupported_parameter"):
    return {"error": {"message": "No.", "param": option, "code": code}}


def error(status, **fields):
    return {"status": status, "error": {"message": "No.", **fields}}


def cut(text, reason="length"):
    return {"content": text, "finish_reason": reason}


def test_the_prompt_is_sent_once_and_requests_only_grow(make_bot, server):
    bot = make_bot()
    server.replies.append("Done. 🎉")
    assert bot.answer("one").text == "Done."
    bot.answer("two")
    first, second = (request["messages"] for request in server.requests)
    assert first == second[:2]
    assert [one["content"] for one in first] == [
        bot.agent.system_prompt,
        f"one\n\n{build_reminder(bot.persona)}",
    ]


@pytest.mark.parametrize(
    ("second", "reply"),
    [
        ("Log in.", "Log in."),
        ("Simply wait.", "Simply ask."),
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
    assert turns(retry) == ["one"]
    assert '"simply"' in retry["messages"][-1]["content"]
    assert turns(later)[:-1] == ["one", reply]


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        ("<think>Hm.\nSimply so.</think>\n\nYes.", "Yes."),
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
        ([cut(None, "content_filter")], "That didn't work: EmptyReply"),
        ([{"error": {"message": "Bad key sk-123."}}], "That didn't work: BadRequestError"),
        ([unsupported("messages")], "That didn't work: BadRequestError"),
        ([{"content": 7}], "That didn't work: TypeError"),
        ([error(503)] * 3, "That didn't work: InternalServerError"),
        ([{"pieces": ["Log", BREAK]}], "That didn't work: APIConnectionError"),
    ],
)
def test_a_refusal_or_a_failure_is_shown_and_not_remembered(make_bot, server, said, shown):
    bot = make_bot()
    server.replies += said
    assert bot.answer("one", show=[].append).text == shown
    assert len(server.requests) == len(said)
    bot.answer("two")
    assert turns(server.requests[-1])[:-1] == []


@pytest.mark.parametrize(
    ("llm", "errors", "sent"),
    [
        ("{}", [], {}),
        ("{max_tokens: 9, temperature: 0}", [], {"max_tokens": 9, "temperature": 0}),
        ("{max_completion_tokens: 9}", [], {"max_tokens": 9}),
        ("{max_completion_tokens: 9}", [unsupported("max_tokens")], {"max_completion_tokens": 9}),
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
        assert request == {
            "model": "default",
            "messages": request["messages"],
            "stream": False,
            **sent,
        }


@pytest.mark.parametrize(
    ("llm", "errors"),
    [("{stream: false}", []), ("{}", [unsupported("stream", "unsupported_value")])],
)
def test_a_model_that_does_not_stream_is_shown_whole(make_bot, server, llm, errors):
    server.replies += [*errors, "Hm. So.\n</think>\nYes. Log in."]
    shown = []
    assert make_bot(f"{CONFIG}llm: {llm}").answer("one", show=shown.append).is_shown
    assert shown == ["Yes. Log in."]
    assert not server.requests[-1].get("stream")


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        (["Simply ask. It is easy.", "Log in. 🎉 Then wait."], "Log in. Then wait."),
        (["Log in.\ud800"], "Log in."),
        (["Simply ask.", error(400)], "Simply ask."),
    ],
)
@pytest.mark.parametrize("is_streamed", [False, True])
def test_one_attempt_is_shown_and_stored(make_bot, server, said, reply, is_streamed):
    bot, shown = make_bot(), []
    server.replies += said
    answer = bot.answer("one", show=shown.append if is_streamed else None)
    assert (answer.text, answer.is_shown) == (reply, is_streamed)
    assert "".join(shown) == (reply if is_streamed else "")
    assert bot.answer("two").text == "pong"
    assert turns(server.requests[len(said)])[:-1] == ["one", reply]


def test_a_reply_that_is_not_streamed_is_retried_for_a_late_sentence(make_bot, server):
    server.replies += ["Log in. Then simply wait.", "Log in. Then wait."]
    assert make_bot().answer("one").text == "Log in. Then wait."


def test_a_stream_that_breaks_ends_at_its_last_whole_sentence(make_bot, server):
    server.replies.append({"pieces": ["Log in.", " Then go", " to the", BREAK]})
    shown = []
    assert make_bot().answer("one", show=shown.append).text == "".join(shown) == "Log in."
    assert len(server.requests) == 1


@pytest.mark.parametrize("status", [429, 500, 502, 503])
def test_a_busy_server_is_asked_again(make_bot, server, status):
    server.replies += [error(status), error(status)]
    assert make_bot().answer("one").text == "pong"


def test_a_silent_server_is_given_up_on(make_bot, server):
    assert make_bot().model.client.timeout.read == 120
    test_is_over = threading.Event()
    server.replies += [lambda request: test_is_over.wait(PATIENCE) and "Late."] * 3
    answer = make_bot(f"{CONFIG}llm: {{timeout: 0.05}}").answer("one")
    test_is_over.set()
    assert answer.text == "That didn't work: APITimeoutError"


def remembering(make_bot, *messages):
    bot = make_bot("personality: {backstory: Quiet., language: en}\nmemory: {enabled: true}")
    for message in messages:
        bot.answer(message)
    return bot


@pytest.mark.parametrize(
    "full",
    [
        error(400, code="context_length_exceeded"),
        error(400, type="exceed_context_size_error"),
        error(400, message="This model's maximum context length is 4096 tokens."),
        error(400, message="prompt is too long: 9 tokens > 8 maximum"),
    ],
)
def test_a_full_context_loses_the_oldest_exchanges(make_bot, server, full):
    bot = remembering(make_bot, "one", "two", "three", "four")
    server.replies += [full, full, "Yes."]
    assert bot.answer("five").text == "Yes."
    bot.answer("six")
    assert turns(server.requests[-1])[:-1] == ["four", "pong", "five", "Yes."]


def test_a_message_that_never_fits_leaves_the_history(make_bot, server):
    bot = remembering(make_bot, "one")
    server.replies += [error(400, code="context_length_exceeded")] * 2
    assert bot.answer("huge").text == "That didn't work: BadRequestError"
    assert bot.answer("two").text == "pong"
    assert turns(server.requests[-1])[:-1] == ["one", "pong"]


def test_a_history_that_leaves_no_room_for_a_reply_is_shortened(make_bot, server):
    bot = remembering(make_bot, "one", "two")
    server.replies += [cut(""), cut("")]
    fallback = bot.answer("three").text
    bot.answer("four")
    assert turns(server.requests[-1])[:-1] == ["two", "pong", "three", fallback]


@pytest.mark.parametrize(
    ("markup", "text", "markdown"),
    [
        ("markdown", "Log **in**.", "Log **in**."),
        ("plain", "Log in.", None),
        ("speech", "Log in.", None),
        ("whatsapp", "Log *in*.", None),
    ],
)
def test_only_a_markdown_persona_answers_in_markdown(make_bot, server, markup, text, markdown):
    persona = (
        f"{{language: en, communication: {{markup: {markup}}}, locked: [communication.markup]}}"
    )
    bot = make_bot(f"personality: {persona}")
    server.replies.append("Log **in**.")
    answer = bot.answer("one")
    assert (answer.text, answer.markdown) == (text, markdown)
    for command in ("!info", "!nope"):
        assert bool(bot.answer(command).markdown) == bool(markdown)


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
