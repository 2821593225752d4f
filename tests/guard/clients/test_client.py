"""What `hold` takes, and what the client that it gives is like."""

import asyncio
import gzip
import json
import subprocess
import sys
import tomllib
from functools import partial

import anthropic
import httpx2
import openai
import pydantic
import pytest

from personality import ConfigError, build_personality_prompt, hold, parse_personality

from ...support import ROOT
from .hosts import FALLBACK, FLAWED, FORBIDDEN, GOOD, PERSONA, Chat, Messages, Responses, httpx_of

HI = {"model": "m", "messages": [{"role": "user", "content": "Hi"}]}


class Order(pydantic.BaseModel):
    note: str


async def nothing(text):
    return []


@pytest.mark.parametrize("kind", [Chat, Messages])
@pytest.mark.parametrize("is_async", [False, True])
def test_the_class_is_the_same_and_the_first_client_is_as_it_was(connect, server, kind, is_async):
    host = connect(kind, "whole", is_async)
    assert type(host.client) is type(host.bare)
    server.replies.append(FORBIDDEN)
    host.client = host.bare
    assert host.ask("Hi").text == FORBIDDEN


@pytest.mark.parametrize("kind", [Chat, Responses, Messages])
def test_copies_are_held_and_their_options_apply(connect, server, kind):
    host, seen = connect(kind), []
    own = httpx_of(host.bare).Client(
        headers={"X-Proxy": "p"}, event_hooks={"request": [seen.append]}
    )
    host.client = host.client.copy(api_key="other", default_headers={"X-Team": "t"}).with_options(
        http_client=own, timeout=7
    )
    server.replies += [FORBIDDEN] * 2
    assert host.ask("Hi", extra_headers={"X-Call": "c"}, extra_query={"q": "1"}).text == FALLBACK
    assert [request.extensions["timeout"]["read"] for request in seen] == [7, 7]
    for path, headers in zip(server.paths, server.headers, strict=True):
        assert (path[-4:], headers["X-Proxy"], headers["X-Team"], headers["X-Call"]) == (
            "?q=1",
            "p",
            "t",
            "c",
        )
        assert (headers["Authorization"] or headers["X-Api-Key"]).endswith("other")


@pytest.mark.parametrize("deployment", [None, "mine"])
def test_azure(server, deployment):
    address = {"azure_endpoint": server.url, "azure_deployment": deployment, "api_version": "1"}
    server.replies += [FLAWED, GOOD, FLAWED, GOOD]
    with hold(openai.AzureOpenAI(**address, api_key="k"), PERSONA) as client:
        assert client.chat.completions.create(**HI).choices[0].message.content == GOOD
        assert client.responses.create(model="m", input="Hi").output_text == GOOD
    chat = f"/v1/openai/deployments/{deployment or 'm'}/chat/completions?api-version=1"
    assert server.paths[:2] == [chat] * 2
    assert server.paths[2] == server.paths[3]
    assert [headers["api-key"] for headers in server.headers] == ["k"] * 4


def test_the_beta_endpoints_and_parse_without_a_format_are_held(connect, server):
    ours, theirs = connect(Chat).client, connect(Messages).client
    server.replies += [FORBIDDEN] * 8
    assert ours.chat.completions.parse(**HI).choices[0].message.content == FALLBACK
    assert ours.responses.parse(model="m", input="Hi").output_text == FALLBACK
    responses = getattr(ours.beta, "responses", ours.responses)
    assert responses.create(model="m", input="Hi").output[0].content[0].text == FALLBACK
    assert theirs.beta.messages.create(**HI, max_tokens=9).content[0].text == FALLBACK


def test_structured_output_is_asked_for_as_it_is_and_parsed(connect, server):
    ours, theirs, order = connect(Chat).client, connect(Messages).client, Order(note=FLAWED)
    server.replies += [order.model_dump_json()] * 3
    assert (
        ours.chat.completions.parse(**HI, response_format=Order).choices[0].message.parsed == order
    )
    assert ours.responses.parse(model="m", input="Hi", text_format=Order).output_parsed == order
    assert theirs.messages.parse(**HI, max_tokens=9, output_format=Order).parsed_output == order
    assert "refund" not in json.dumps(server.requests)


def test_other_endpoints_pass_untouched(connect, server):
    connect(Chat).client.moderations.create(input="Hi")
    assert server.requests == [{"input": "Hi"}]


def test_counting_tokens_counts_the_prompt(connect, server):
    connect(Responses).client.post("/responses/input_tokens", body={"input": "Hi"}, cast_to=object)
    connect(Messages).client.messages.count_tokens(**HI)
    assert ["Promise no refund" in json.dumps(one) for one in server.requests] == [True, True]


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        (Messages, {"max_tokens": 0}),
        (Responses, {"extra_body": {"prompt_cache_options": {"prewarm": True}}}),
    ],
)
def test_warming_the_cache_sends_the_prompt_and_expects_no_reply(connect, server, kind, options):
    server.replies.append({"content": None})
    assert connect(kind).ask("Hi", **options).text == ""
    assert ["Promise no refund" in json.dumps(request) for request in server.requests] == [True]


@pytest.mark.parametrize(
    ("kind", "options", "named"),
    [
        (Chat, {"n": 2}, "`n`"),
        (Chat, {"extra_body": {"n": 2}}, "`n`"),
        (Chat, {"modalities": ["text", "audio"]}, "`audio`"),
        (Responses, {"background": True}, "`background`"),
        (Responses, {"extra_body": {"conversation": "conv_1"}}, "`conversation`"),
    ],
)
def test_a_reply_that_cannot_be_held_is_not_asked_for(connect, server, kind, options, named):
    with pytest.raises(ConfigError, match=named):
        connect(kind).ask("Hi", **options)
    assert server.requests == []
    assert connect(kind, observe=True).ask("Hi", **options).text == "pong"


@pytest.mark.parametrize(
    "client", [None, "gpt", openai, openai.OpenAI, anthropic.Anthropic, httpx2.URL()]
)
def test_another_kind_of_client_is_refused(client):
    with pytest.raises(
        ConfigError, match="must be a client of the `openai` or `anthropic` package"
    ):
        hold(client, PERSONA)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"personality": "shop.yaml"}, "`personality`"),
        ({"retries": -1}, "`retries`"),
        ({"checks": len}, "`checks`"),
        ({"checks": [1]}, "`checks"),
        ({"checks": [nothing]}, "needs an async client"),
        ({"on_turn": nothing}, "needs an async client"),
        ({"on_turn": []}, "`on_turn`"),
        ({"observe": "no"}, "`observe`"),
        ({"locale": "xx"}, "xx"),
        ({"fragments": {"nope": ""}}, "nope"),
    ],
)
def test_a_wrong_argument_is_refused_at_once(connect, options, message):
    with pytest.raises(ConfigError, match=message):
        hold(connect(Chat).bare, **{"personality": PERSONA} | options)


@pytest.mark.parametrize("kind", [Chat, Messages])
def test_a_client_is_held_only_once(connect, kind):
    with pytest.raises(ConfigError, match="already held"):
        hold(connect(kind).client.with_options(timeout=1), PERSONA)


@pytest.mark.parametrize("kind", [Chat, Responses, Messages])
def test_a_wrapper_that_the_copy_would_lose_is_refused(connect, kind):
    host = connect(kind)
    host.client = host.bare
    host.endpoint.create = partial(host.endpoint.create)
    with pytest.raises(ConfigError, match="wrap the held client instead"):
        hold(host.bare, PERSONA)


@pytest.mark.parametrize(("kind", "sdk"), [(Chat, openai), (Messages, anthropic)])
def test_a_version_outside_the_extra_is_refused(connect, monkeypatch, kind, sdk):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    [versions], bare = project["optional-dependencies"][sdk.__name__], connect(kind).bare
    for version in ("0.9.0", "10.0.0"):
        monkeypatch.setattr(sdk, "__version__", version)
        with pytest.raises(ConfigError, match=f"install `{versions}`"):
            hold(bare, PERSONA)


def test_the_locale_words_the_prompt(connect, server):
    connect(Chat, locale="de").ask("Hi")
    assert server.requests[0]["messages"][0]["content"].endswith(
        build_personality_prompt(PERSONA, locale="de")
    )


def test_a_persona_that_says_nothing_adds_no_system_message(connect, server):
    connect(Chat, persona=parse_personality("{}")).client.chat.completions.create(**HI)
    assert [message["role"] for message in server.requests[0]["messages"]] == ["user"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_stream_that_is_compressed_and_cut_anywhere(connect, line_end):
    def chunk(**delta):
        return json.dumps({"choices": [{"index": 0, "delta": delta}]}, ensure_ascii=False)

    lines = [
        ": wait",
        "",
        f"data:{chunk(content='Café 🎉 is')}",
        "",
        f"data: {chunk(content=' here.')}",
        "",
        "data: [DONE]",
    ]
    data = gzip.compress(line_end.join(lines).encode(), compresslevel=0)

    def respond(request):
        return httpx.Response(
            200, headers={"Content-Encoding": "gzip"}, content=(bytes([byte]) for byte in data)
        )

    httpx = httpx_of(connect(Chat).bare)
    http = httpx.Client(transport=httpx.MockTransport(respond))
    client = hold(
        openai.OpenAI(base_url="http://127.0.0.1", api_key="k", http_client=http), PERSONA
    )
    chunks = client.chat.completions.create(**HI, stream=True)
    assert "".join(one.choices[0].delta.content for one in chunks) == "Café is here."


def test_a_sync_client_works_inside_an_event_loop(connect):
    async def ask():
        return [one for one in client.chat.completions.create(**HI, stream=True) if one.choices]

    client = connect(Chat).client
    assert [one.choices[0].delta.content for one in asyncio.run(ask())] == [None, "pong", None]


def test_hold_imports_no_sdk():
    code = "import sys, personality._guard.clients.hold; print({'openai', 'anthropic', 'httpx2', 'anyio'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
