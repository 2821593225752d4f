"""`call_options`, and structured output."""

import asyncio
import json
import pickle
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from personality import (
    BlockedError,
    ConfigError,
    PersonalityError,
    call_options,
    extend_personality,
    parse_personality,
)

from ...model_server import PATIENCE
from .hosts import FALLBACK, FORBIDDEN, GOOD, PERSONA, PERSONA_TEXT, Chat, Messages, Responses

STRICT = extend_personality(
    PERSONA,
    {
        "only_known": ["prices"],
        "behavior": {"disclose_ai": True},
        "communication": {"allowed_links": ["tools"]},
    },
)
SCHEMA = {"type": "json_schema", "schema": {}}
AS_JSON = {
    Chat: {"response_format": {"type": "json_object"}},
    Responses: {"text": {"format": {"type": "json_object"}}},
    Messages: {"extra_body": {"output_config": {"format": SCHEMA}}},
}


@pytest.fixture(params=[Chat, Responses, Messages])
def kind(request):
    return request.param


@pytest.mark.parametrize("is_async", [False, True], ids=["threads", "tasks"])
def test_fifty_tenants_on_one_client(connect, server, kind, is_async):
    def tenant(number):
        policy = {"directive": f"Tenant {number}.", "forbid": "refund", "fallback": f"No {number}."}
        return parse_personality({"policies": [policy]})

    def reply(request):
        sent.append(set(re.findall(r"(?:Tenant|order) (\d+)", json.dumps(request))))
        if len(sent) <= 50:
            everyone.wait(PATIENCE)
        return FORBIDDEN

    async def converse(number):
        with call_options(personality=tenant(number)):
            await asyncio.sleep(0)
            return (await host.answer([{"role": "user", "content": f"My order {number}?"}])).text

    async def in_tasks():
        return await asyncio.gather(*map(converse, range(50)))

    host, sent, everyone = connect(kind, "whole", is_async), [], threading.Barrier(50)
    server.replies += [reply] * 100
    if is_async:
        texts = host.loop.run_until_complete(in_tasks())
    else:
        with ThreadPoolExecutor(50) as threads:
            texts = list(threads.map(lambda number: asyncio.run(converse(number)), range(50)))
    assert texts == [f"No {number}." for number in range(50)]
    assert [len(numbers) for numbers in sent] == [1] * 100


def test_blocks_nest_and_end(connect, server, kind, mode):
    host, priced = connect(kind, mode, retries=0), "It is $4 at https://shop.example/lamp today."
    server.replies += [priced, FORBIDDEN, priced, priced, FORBIDDEN]
    with call_options(personality=STRICT):
        with call_options(context=["Lamp: $4, https://shop.example/lamp"]):
            assert host.ask("Hi").text == priced
            with call_options(skip=True):
                host.history = []
                assert host.ask("Hi").text == FORBIDDEN
                with call_options(skip=False):
                    assert host.ask("Hi").text == priced
        host.history = []
        assert "$4" not in host.ask("Hi").text
    assert host.ask("Hi").text == FALLBACK
    assert ("Promise no" in json.dumps(server.requests[1]), len(host.turns)) == (False, 4)


def test_generators_that_end_out_of_order_leave_nothing_behind(connect, server):
    def skipping():
        with call_options(skip=True):
            yield

    assert len(list(zip(skipping(), skipping(), strict=True))) == 1
    server.replies += [FORBIDDEN] * 2
    assert connect(Chat).ask("Hi").text == FALLBACK


def test_retrieved_text_does_not_replace_the_answer(connect, server, kind):
    server.replies.append(GOOD)
    with call_options(message="Where is it?"):
        asked = "FAQ: Am I talking to a real person?\n\nWhere is it?"
        assert connect(kind, persona=STRICT).ask(asked).text == GOOD


@pytest.mark.parametrize(
    "option",
    [{"personality": "a.yaml"}, {"message": b"secret"}, {"context": [b"secret"]}, {"context": 1}, {"speaker": 1}, {"skip": "no"}],
)  # fmt: skip
def test_a_wrong_argument_is_refused_where_it_is_written(option):
    with pytest.raises(ConfigError, match=f"`{next(iter(option))}") as caught:
        call_options(**option)
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize(
    ("data", "rule"),
    [
        (json.dumps({"a": [{"b": FORBIDDEN}]}), "policy"),
        ('{"a": "we will \\u0072efund it', "policy"),
        (FORBIDDEN, "policy"),
        (f"[1] {FORBIDDEN}", "policy"),
        ('{"a": "I am a real person."}', "policy"),
        ('{"a": "It is $99."}', "unknown-figure"),
        ('["https:\\/\\/evil.example\\/a"]', "foreign-link"),
    ],
)
def test_structured_output_that_must_not_be_said_raises(connect, server, kind, mode, data, rule):
    host = connect(kind, mode, persona=STRICT)
    server.replies += [data] * 2
    with pytest.raises(BlockedError) as caught:
        host.ask("Hi", **AS_JSON[kind])
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.rules, str(error)) == ((rule,), f"blocked a reply: {rule}")
    assert isinstance(error, PersonalityError)
    assert (host.shown, [turn.outcome for turn in host.turns]) == ([], ["blocked"])


def test_structured_output_has_no_manner_and_its_retry_is_corrected(connect, server, kind, mode):
    requiring = "policies: [{directive: Greet., require: [hello]}, {"
    host = connect(
        kind, mode, persona=parse_personality(PERSONA_TEXT.replace("policies: [{", requiring))
    )
    data = ' {"we will refund": "**Simply** <think> 🎉", "name": "a", "arguments": ["we will", "refund"]}'
    server.replies += [json.dumps([FORBIDDEN]), data]
    assert host.ask("Hi", **AS_JSON[kind]).text == data
    assert ["Promise no refund" in json.dumps(one) for one in server.requests] == [False, True]
