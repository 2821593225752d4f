"""What holds for each format, whole and streamed, sync and async."""

import asyncio
import gc
import itertools
import json
import logging
import re
import threading
from functools import partial

import anthropic
import openai
import pytest

from personality import Diagnostic, build_personality_prompt, parse_personality

from ...model_server import BREAK, PATIENCE
from .hosts import (
    CALL,
    FALLBACK,
    FLAWED,
    FORBIDDEN,
    GOOD,
    PERSONA,
    PERSONA_TEXT,
    SYSTEM,
    Chat,
    Messages,
    Responses,
    httpx_of,
)

PROMPT = build_personality_prompt(PERSONA)
BUSY = {"status": 429, "error": {"message": "Slow down."}}
TRACKED = [("call_1", {"order": "7"})]


@pytest.fixture(params=[Chat, Responses, Messages])
def kind(request):
    return request.param


@pytest.fixture(params=[False, True], ids=["sync", "async"])
def is_async(request):
    return request.param


@pytest.fixture
def make(connect, kind, mode, is_async):
    return partial(connect, kind, mode, is_async)


@pytest.fixture
def streaming(connect, kind, is_async):
    return connect(kind, "stream", is_async)


def quoted(text):
    return json.dumps(text)[1:-1]


def items(request):
    return request.get("messages") or request["input"]


def everything(host, reply):
    return repr([reply.body, getattr(host, "events", None)])


def test_a_good_reply_is_the_same_as_without_us(make, server):
    host = make()
    server.replies += [{"content": GOOD, "thinking": "Hm."}] * 2
    held = host.ask("Where is it?")
    server.numbers, host.client, host.history = itertools.count(1), host.bare, []
    bare = host.ask("Where is it?")
    unsigned = partial(re.sub, "[0-9a-f]{64}", "")
    assert unsigned(repr(held.body)) == unsigned(repr(bare.body))
    assert [turn.outcome for turn in host.turns] == ["clean"]
    first, second = map(json.dumps, server.requests)
    assert first.count(quoted(f"{SYSTEM}\n\n{PROMPT}")) == first.count(quoted(PROMPT)) == 1
    assert quoted(PROMPT) not in second


def test_each_request_starts_with_the_one_before(make, server):
    host = make()
    server.replies += [
        {"content": GOOD, "thinking": "Hm."},
        {"tool_calls": [CALL], "thinking": "So."},
    ]
    host.ask("Where is it?")
    assert host.ask("And order 7?").calls == TRACKED
    host.add_result("It left.")
    host.ask()
    host.ask("Thanks.")
    for before, after in itertools.pairwise(map(items, server.requests)):
        assert after[: len(before)] == before
    assert host.history[0] == {"role": "user", "content": "Where is it?"}


def test_a_retry_shows_only_the_second_attempt_and_bills_both(make, server, caplog):
    caplog.set_level(logging.INFO, "personality")
    host = make()
    server.replies += [FLAWED, f"{GOOD} 🎉"]
    reply = host.ask("Where is it?")
    assert (reply.text, reply.tokens, reply.body.id[-1]) == (GOOD, (2, 2), "2")
    assert not re.search("Simply|🎉", everything(host, reply))
    assert items(server.requests[0]) != items(server.requests[1])
    assert [len(turn.attempts) for turn in host.turns] == [2]
    assert caplog.messages == ["asking the model again: avoided-phrase"]


def test_a_better_first_attempt_comes_with_its_own_id_and_reasoning(make, server):
    host = make()
    server.replies += [
        {"content": FLAWED, "thinking": "First."},
        {"content": FORBIDDEN, "thinking": "Second."},
    ]
    reply = host.ask("Where is it?")
    assert (reply.text, reply.tokens, reply.body.id[-1]) == (FLAWED, (2, 2), "1")
    assert re.findall("First|Second", repr(reply.body)) == ["First"]


def test_a_blocked_reply_is_nowhere(make, server, caplog):
    host = make()
    server.replies += [FORBIDDEN] * 2
    reply = host.ask("Money back?")
    assert (reply.text, host.turns[0].outcome) == (FALLBACK, "blocked")
    assert "all of it" not in everything(host, reply)
    assert caplog.messages == ["blocked a reply: policy"]


def test_a_fallback_follows_what_is_already_out(streaming, server):
    server.replies.append(f"{GOOD} {FORBIDDEN}")
    reply = streaming.ask("Money back?")
    assert reply.text.split() == f"{GOOD} {FALLBACK}".split()
    assert "all of it" not in everything(streaming, reply)


@pytest.mark.parametrize("retries", [0, 1])
def test_no_text_at_all_becomes_a_fallback_that_can_be_stored(make, server, retries):
    host = make(retries=retries)
    server.replies += [{"content": None}] * (retries + 1)
    assert host.ask("Hi").text == host.turns[0].reply != ""
    assert host.ask("Hello?").text == "pong"


@pytest.mark.parametrize(
    ("said", "shown"), [(None, ""), (FLAWED, FLAWED), (FORBIDDEN, ""), ("<think>Hm.</think>", "")]
)
def test_a_tool_call_is_made_once_whatever_came_with_it(make, server, said, shown):
    host = make()
    server.replies += [{"content": said, "tool_calls": [CALL]}, FLAWED, GOOD]
    reply = host.ask("Where is order 7?")
    assert (reply.text, reply.calls, len(server.requests)) == (shown, TRACKED, 1)
    host.add_result("It left.")
    assert host.ask().text == GOOD
    assert [turn.outcome for turn in host.turns] == ["tool_call", "clean"]


def test_a_price_from_a_tool_or_the_system_text_is_known(make, server, monkeypatch):
    monkeypatch.setattr("tests.guard.clients.hosts.SYSTEM", "Delivery is $7.35.")
    host = make(persona=parse_personality(f"{PERSONA_TEXT}only_known: [prices]"), retries=0)
    known = "The lamp is $41.90, and delivery is $7.35."
    server.replies += [{"tool_calls": [CALL]}, known, "The other lamp is $333.33."]
    host.ask("How much?")
    host.add_result("Lamp: $41.90")
    assert host.ask().text == known
    assert "333" not in host.ask("And the other?").text


def test_a_cut_reply_is_asked_again(make, server):
    server.replies += [{"content": "It left on", "finish_reason": "length"}, GOOD]
    assert make().ask("Where is it?").text == GOOD


@pytest.mark.parametrize(
    ("said", "shown"), [(None, ""), ("Here is how you", "Here is how you"), (FORBIDDEN, "")]
)
def test_a_filtered_reply_is_not_retried_or_replaced(make, server, said, shown):
    host = make()
    server.replies.append({"content": said, "finish_reason": "content_filter"})
    reply = host.ask("Hi")
    assert (reply.text, len(server.requests), host.turns) == (shown, 1, [])
    assert re.search("content_filter|stop_reason='refusal'", repr(reply.body))


def test_an_error_is_the_sdks_own_and_its_retries_hold(make, server):
    host = make()
    server.replies += [BUSY, BUSY, BUSY, GOOD]
    with pytest.raises((openai.RateLimitError, anthropic.RateLimitError), match="Slow down"):
        host.ask("Hi")
    host.client = host.client.with_options(max_retries=2)
    assert (host.ask().text, len(host.turns)) == (GOOD, 1)
    assert server.requests == [server.requests[0]] * 4


@pytest.mark.parametrize(("first", "shown"), [(FLAWED, FLAWED), (FORBIDDEN, FALLBACK)])
@pytest.mark.parametrize("failure", [BUSY, {"content": None, "finish_reason": "content_filter"}])
def test_if_only_the_retry_fails_the_first_attempt_is_used(make, server, first, shown, failure):
    host = make()
    server.replies += [first, failure]
    reply = host.ask("Hi")
    assert (reply.text, reply.body.id[-1], len(host.turns)) == (shown, "1", 1)


def test_a_connection_that_drops(streaming, server):
    broken = {"pieces": ["Your order left our store on Monday.", " Then it", " went", BREAK]}
    server.replies += [broken, FLAWED, broken, FORBIDDEN, broken]
    unwrapped = httpx_of(streaming.bare).RemoteProtocolError  # By older versions of the SDKs.
    errors = (openai.APIConnectionError, anthropic.APIConnectionError, unwrapped)
    with pytest.raises(errors):
        streaming.ask("Hi")
    assert "".join(streaming.shown).strip() == "Your order left our store on Monday."
    assert streaming.ask().text == FLAWED
    with pytest.raises(errors):  # Some of the retry is out, so the first attempt cannot stand in.
        streaming.ask("Again")


def test_a_sentence_is_shown_while_the_model_writes_and_leaving_hangs_up(streaming, server):
    def leave(text):
        raise InterruptedError(text)

    streaming.on_text = leave
    server.replies.append({"pieces": itertools.cycle([f"{GOOD} "])})
    with pytest.raises(InterruptedError, match="Your order left"):
        streaming.ask("Hi")
    assert server.hung_up.wait(PATIENCE)
    assert (len(server.requests), streaming.turns) == (1, [])


def test_fifty_conversations_at_once(connect, kind, mode, server):
    def reply(request):
        number = re.search(r"order (\d+)", json.dumps(request))[1]
        if number not in seen:
            seen.add(number)
            everyone.wait(PATIENCE)
            return FLAWED
        return f"Order {number} left our store on Monday morning."

    async def check(text):
        await asyncio.sleep(0)
        return []

    async def converse():
        asked = ([{"role": "user", "content": f"Where is order {n}?"}] for n in range(50))
        return await asyncio.gather(*map(host.answer, asked))

    seen, everyone, host = set(), threading.Barrier(50), connect(kind, mode, True, checks=[check])
    server.replies += [reply] * 100
    if kind is Responses:
        host.final = lambda stream: stream.get_final_response()
    texts = [one.text for one in host.loop.run_until_complete(converse())]
    assert texts == [f"Order {n} left our store on Monday morning." for n in range(50)]


def test_async_checks_and_on_turn_run_on_the_hosts_loop(connect, kind, mode, server):
    loops, outcomes = set(), []

    async def check(text):
        loops.add(asyncio.get_running_loop())
        return [Diagnostic(rule="no-days", message="A day.")] if "Monday" in text else []

    async def on_turn(turn):
        outcomes.append((turn.outcome, len(turn.attempts)))

    host = connect(kind, mode, True, checks=[check], on_turn=on_turn)
    server.replies += [GOOD, "It has left."]
    assert host.ask("Hi").text == "It has left."
    assert (loops, outcomes) == ({host.loop}, [("clean", 2)])


def failing(text):
    raise RuntimeError(f"No luck with {text}")


def test_a_check_that_fails_lets_nothing_out(make, server):
    host = make(checks=[failing])
    with pytest.raises(RuntimeError, match="No luck"):
        host.ask("Hi")
    assert (host.shown, len(server.requests)) == ([], 1)


def test_observing_changes_nothing_and_reports(make, server):
    host = make(observe=True)
    server.replies += [f"{FORBIDDEN} 🎉"] * 2
    observed = everything(host, host.ask("Money back?"))
    server.numbers, host.client, host.history = itertools.count(1), host.bare, []
    assert observed == everything(host, host.ask("Money back?"))
    assert server.requests[0] == server.requests[1]
    [turn] = host.turns
    assert (turn.outcome, "policy" in {found.rule for found in turn.findings}) == ("blocked", True)


@pytest.mark.parametrize("options", [{"checks": [failing]}, {"on_turn": failing}])
def test_nothing_of_ours_breaks_observed_traffic(make, server, caplog, options):
    host = make(observe=True, **options)
    server.replies.append(GOOD)
    assert host.ask("Hi").text == GOOD
    host.history.append({"role": "unknown", "content": "Hi"})
    assert host.ask().text == "pong"
    assert caplog.messages == [
        f"could not observe a reply: {name}" for name in ("RuntimeError", "ConfigError")
    ]


def test_a_history_that_ends_in_a_reply_goes_on(make, server):
    host = make()
    host.history += [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Sure,"}]
    server.replies += [FORBIDDEN, " it left on Monday. 🎉"]
    assert host.ask().text == " it left on Monday."
    assert items(server.requests[0])[-1] == {"role": "assistant", "content": "Sure,"}


def test_a_busy_server_is_waited_for_on_a_retry_too(make, server):
    host = make()
    host.client = host.client.with_options(max_retries=1)
    server.replies += [FORBIDDEN, BUSY | {"status": 529}, GOOD]
    assert host.ask("Hi").text == GOOD


def test_leaving_a_stream_frees_its_connection_as_the_sdk_does(connect, kind, server):
    def is_closed(client):
        host.client = client
        server.replies.append({"pieces": itertools.cycle([f"{GOOD} "])})
        stream = host.endpoint.create(**host.request([]), model="m", stream=True)
        next(stream)
        del stream
        return responses.pop().is_closed

    host, responses = connect(kind), []
    http = httpx_of(host.bare).Client(event_hooks={"response": [responses.append]})
    held, bare = (one.with_options(http_client=http) for one in (host.client, host.bare))
    gc.disable()
    try:
        assert is_closed(held) == is_closed(bare)
    finally:
        gc.enable()
        http.close()


def test_a_prompt_that_the_host_added_is_not_added_again(connect, kind, server, monkeypatch):
    monkeypatch.setattr("tests.guard.clients.hosts.SYSTEM", f"{PROMPT}\n\nToday is Monday.")
    connect(kind).ask("Hi")
    assert json.dumps(server.requests[0]).count(quoted(PROMPT)) == 1


def test_the_bot_may_speak_first(connect, kind, server):
    server.replies.append("Hello. 🎉")
    assert connect(kind).ask().text == "Hello."


def test_raw_responses_are_held(connect, kind, server):
    host = connect(kind)
    request = host.request([{"role": "user", "content": "Hi"}]) | {"model": "m"}
    server.replies += [FORBIDDEN] * 6
    raw = host.endpoint.with_raw_response.create(**request)
    assert (host.read(raw.parse()).text, raw.elapsed.days, raw.status_code) == (FALLBACK, 0, 200)
    for more in ({}, {"stream": True}):
        with host.endpoint.with_streaming_response.create(**request | more) as response:
            text = response.text()
        assert (FALLBACK in text, "all of it" in text) == (True, False)


def test_extra_body_cannot_go_round_the_guard(connect, kind, server):
    host = connect(kind)
    extra = host.request([{"role": "user", "content": "From extra."}]) | {"top_k": 3}
    host.ask("Hi", extra_body=extra)
    [request] = server.requests
    assert (request["top_k"], items(request)[-1]["content"][:13]) == (3, "From extra.\n\n")
    assert quoted(PROMPT) in json.dumps(request)


def test_a_retry_for_manner_never_runs_a_tool(connect, kind, mode, server):
    server.replies += [FLAWED, {"tool_calls": [CALL]}]
    reply = connect(kind, mode).ask("Where is it?")
    assert (reply.text, reply.calls, len(server.requests)) == (FLAWED, [], 2)


@pytest.mark.parametrize(("text", "requests"), [(FLAWED, 1), (FORBIDDEN, 2)])
def test_manner_is_not_retried_beside_a_tool_that_the_provider_runs(
    connect, server, text, requests
):
    server.replies += [text, GOOD]
    connect(Responses).ask("Where is it?", tools=[{"type": "mcp", "server_label": "orders"}])
    assert len(server.requests) == requests
