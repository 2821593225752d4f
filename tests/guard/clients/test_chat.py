"""What servers of chat completions do, each in its own way."""

import itertools
import json

import openai
import pytest

from personality import build_personality_prompt

from ...model_server import PATIENCE
from .hosts import CALL, FALLBACK, FLAWED, FORBIDDEN, GOOD, PERSONA, Chat

HI = [{"role": "user", "content": "Hi"}]
PROMPT = build_personality_prompt(PERSONA)


def chunk(finish_reason=None, logprobs=None, **delta):
    choice = {"index": 0, "delta": delta, "finish_reason": finish_reason, "logprobs": logprobs}
    return {"id": "1", "choices": [choice], "unknown": 1}


def logprobs_of(*tokens):
    return {"content": [{"token": token, "logprob": -1, "top_logprobs": []} for token in tokens]}


@pytest.fixture
def stream(connect, server):
    def run(*events):
        server.replies.append({"events": [*events, "[DONE]"]})
        chunks = connect(Chat, retries=0).endpoint.create(model="m", messages=HI, stream=True)
        return [one.to_dict() for one in chunks]

    return run


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ([], [{"role": "system", "content": PROMPT}]),
        (
            [{"role": "system", "content": "A {b}"}, {"role": "developer", "content": "C"}],
            [
                {"role": "system", "content": "A {b}"},
                {"role": "developer", "content": f"C\n\n{PROMPT}"},
            ],
        ),
        (
            [{"role": "system", "content": [{"type": "text", "text": "A"}]}],
            [
                {
                    "role": "system",
                    "content": [{"type": "text", "text": "A"}, {"type": "text", "text": PROMPT}],
                }
            ],
        ),
    ],
)
def test_the_prompt_follows_the_hosts_system_text(connect, server, given, sent):
    connect(Chat).endpoint.create(model="m", messages=iter([*given, *HI]))
    assert server.requests[0]["messages"][:-1] == sent


def test_geminis_one_chunk_with_a_call_that_has_no_index(stream):
    call = CALL | {"extra_content": {"google": {"thought_signature": "s"}}}
    usage = {"usage": {"total_tokens": 2}}
    assert stream(
        chunk("stop", role="assistant", content="One moment.", tool_calls=[call]) | usage
    ) == [
        chunk(role="assistant") | {"usage": None},
        chunk(content="One moment.") | {"usage": None},
        chunk("stop", tool_calls=[call]) | usage,
    ]


def test_azures_chunks_without_text(stream):
    verdicts = [
        {"id": "", "choices": [], "prompt_filter_results": []},
        {"id": "", "choices": [{"index": 0, "content_filter_results": {}}]},
    ]
    events = [verdicts[0], chunk(content="Hello."), verdicts[1], chunk("stop")]
    assert stream(*events) == events


@pytest.mark.filterwarnings("ignore:Pydantic serializer")
def test_content_in_parts(connect, server, stream):
    thought, said = {"type": "thinking", "thinking": []}, {"type": "text", "text": "Hello. 🎉"}
    assert stream(chunk(content=[thought, said])) == [
        chunk(content=[thought]),
        chunk(content="Hello."),
    ]
    server.replies.append({"content": [thought, said]})
    assert connect(Chat).ask("Hi").text == [thought, said | {"text": "Hello."}]


def test_a_refusal_passes_as_it_is(connect, server, mode):
    server.replies.append({"content": None, "refusal": "I simply won't."})
    reply = connect(Chat, mode).ask("Hi")
    assert (reply.text, reply.body.choices[0].message.refusal, len(server.requests)) == (
        "",
        "I simply won't.",
        1,
    )


@pytest.mark.parametrize(
    ("event", "message"),
    [({"error": {"message": "Overloaded."}}, "Overloaded"), ("<html>", "not a JSON object")],
)
def test_an_error_in_a_stream_is_the_sdks_own(stream, event, message):
    with pytest.raises(openai.APIError, match=message):
        stream(chunk(content="It"), event)


@pytest.mark.parametrize(
    ("text", "is_kept"), [(GOOD, True), (FORBIDDEN, False), ("It left. 🎉", False)]
)
def test_logprobs_go_only_with_unchanged_text(connect, server, stream, text, is_kept):
    tokens = text.replace(" ", "| ").split("|")
    chunks = stream(*(chunk(content=token, logprobs=logprobs_of(token)) for token in tokens))
    found = [one["choices"][0]["logprobs"] or {"content": []} for one in chunks]
    assert [entry["token"] for one in found for entry in one["content"]] == (
        tokens if is_kept else []
    )
    server.replies.append(
        {"body": {"choices": [{"message": {"content": text}, "logprobs": logprobs_of(*tokens)}]}}
    )
    whole = connect(Chat, retries=0).endpoint.create(model="m", messages=HI)
    assert bool(whole.choices[0].logprobs) == is_kept


def test_an_annotation_follows_its_words(connect, server):
    def cite(text):
        span = {
            "start_index": text.index("way"),
            "end_index": text.index("way") + 3,
            "title": "T",
            "url": "u",
        }
        return [{"type": "url_citation", "url_citation": span}]

    texts = ["<think>Hm.</think>It left. 🎉 It is on its way now.", FORBIDDEN]
    server.replies += [{"content": text, "annotations": cite(text)} for text in texts]
    host = connect(Chat, retries=0)
    tidied, blocked = (host.ask("Hi").body.choices[0].message.to_dict() for _ in texts)
    assert (tidied["content"], tidied["annotations"]) == (
        "It left. It is on its way now.",
        cite("It left. It is on its way now."),
    )
    assert (blocked["content"], blocked["annotations"]) == (FALLBACK, [])


SIGNED = {"thinking_blocks": [{"type": "thinking", "thinking": "Hm.", "signature": "s"}]}


def details(kind):
    return {"reasoning_details": [{"type": "reasoning.text", "signature": "s", "format": kind}]}


@pytest.mark.parametrize(
    ("thoughts", "options", "is_same"),
    [
        (SIGNED, {}, True),
        (details("anthropic-claude-v1"), {}, True),
        ({}, {"model": "claude", "extra_body": {"thinking": {"type": "adaptive"}}}, True),
        (SIGNED, {"model": "gemini-pro"}, False),
        (details("google-gemini-v1"), {}, False),
        ({"extra_content": {"google": {"thought_signature": "s"}}}, {}, False),
        ({"thinking": "Hm."}, {"extra_body": {"thinking": {"type": "enabled"}}}, False),
    ],
)
def test_only_claudes_thinking_costs_a_retry_its_correction(
    connect, server, thoughts, options, is_same
):
    server.replies += [{"content": FLAWED} | thoughts, GOOD]
    assert connect(Chat).ask("Hi", **options).text == GOOD
    assert (server.requests[0] == server.requests[1]) == is_same


def test_claudes_thinking_is_left_out_of_a_corrected_retry(connect, server, mode):
    server.replies += [FLAWED, {"content": GOOD} | SIGNED]
    reply = connect(Chat, mode).ask("Hi")
    assert (reply.text, "signature" in repr(reply.body)) == (GOOD, False)


@pytest.mark.parametrize(
    ("first", "requests"),
    [
        *(({"finish_reason": reason}, 2) for reason in ("insufficient_system_resource", "abort", "repetition", "server_timeout")),
        ({"finish_reason": "content_filter: PROHIBITED_CONTENT", "content": None}, 1),
        ({"executed_tools": [{"index": 0, "type": "python"}], "content": FLAWED}, 1),
    ],
)  # fmt: skip
def test_how_other_servers_end_a_reply(connect, server, mode, first, requests):
    server.replies += [{"content": "It left on"} | first, GOOD]
    text = connect(Chat, mode).ask("Hi").text
    assert (text, len(server.requests)) == (first.get("content", GOOD) or "", requests)


def test_a_system_message_with_no_text_stays_as_it_is(connect, server):
    given = [{"role": "system", "tools": []}, *HI]
    connect(Chat).endpoint.create(model="m", messages=given)
    assert server.requests[0]["messages"][:2] == [{"role": "system", "content": PROMPT}, given[0]]


def test_a_model_that_never_stops_is_hung_up_on(connect, server):
    server.replies.append(
        {"pieces": itertools.chain([f"{FORBIDDEN} "], itertools.repeat("a" * 50_000))}
    )
    chunks = connect(Chat, retries=0).endpoint.create(model="m", messages=HI, stream=True)
    assert FALLBACK in json.dumps([one.to_dict() for one in chunks])
    assert server.hung_up.wait(PATIENCE)
