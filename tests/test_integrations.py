"""Runs the examples of docs/integrations.md with the real packages, against a scripted model."""

import asyncio
import json
import re
import socket
import threading
from itertools import pairwise
from types import SimpleNamespace

import pytest

from personality import build_personality_prompt, call_options, extend_personality, hold

from .guard.clients.hosts import CALL, FALLBACK, FLAWED, FORBIDDEN, GOOD, PERSONA
from .model_server import PATIENCE
from .recipe_hosts import HOSTS, IMAGE
from .support import ROOT, code_blocks

PAGE = "docs/integrations.md"
NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "LANGCHAIN_TRACING_V2": "false",
    "LANGSMITH_TRACING": "false",
    "LITELLM_LOCAL_MODEL_COST_MAP": "true",
    "LITELLM_MODE": "PRODUCTION",  # Or it loads any .env file that it finds.
    "LITELLM_OFFLINE_MODE": "true",
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
    "OTEL_SDK_DISABLED": "true",
    "PYDANTIC_AI_NO_VERSION_CHECK": "1",
}
FRAMEWORKS = [pytest.param(heading, marks=pytest.mark.frameworks) for heading in HOSTS]


def code_under(heading):
    """The Python blocks of one section."""
    sections = re.split(r"(?m)^##+ ", (ROOT / PAGE).read_text(encoding="utf-8"))
    (section,) = (text for text in sections if text.startswith(f"{heading}\n"))
    return re.findall(r"(?ms)^```python\n(.*?)^```$", section)


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch, server):
    """Point every client at the scripted model, and fail if one looks up any other host."""
    environment = {
        "OPENAI_BASE_URL": server.url,
        "ANTHROPIC_BASE_URL": server.url.removesuffix("/v1"),
    }
    environment |= {"OPENAI_API_KEY": "test", "ANTHROPIC_API_KEY": "test", "NO_PROXY": "*"}
    for name, value in (environment | NO_TELEMETRY).items():
        monkeypatch.setenv(name, value)
    for name in ("ANTHROPIC_AUTH_TOKEN", "OPENAI_API_BASE"):
        monkeypatch.delenv(name, raising=False)
    look_up, others = socket.getaddrinfo, []

    def look_up_loopback(host, *arguments, **keywords):
        if host not in ("127.0.0.1", b"127.0.0.1"):
            others.append(host)
            raise socket.gaierror(host)
        return look_up(host, *arguments, **keywords)

    monkeypatch.setattr(socket, "getaddrinfo", look_up_loopback)
    yield
    assert others == []


@pytest.fixture
def page(write, server, capsys):
    """Run the page's opening example, and then some sections. Gives the names that they made."""
    (file, _, persona), (_, _, opening), *_ = code_blocks(PAGE)
    write(file, persona)
    names = {"MODEL": "m"}
    server.replies += [FLAWED, f"{GOOD} 🎉"]
    exec(opening, names)
    assert capsys.readouterr().out == f"{GOOD}\n"
    server.requests.clear()

    def run(*headings, **given):
        names.update(given)
        for heading in headings:
            exec("".join(code_under(heading)), names)
        return SimpleNamespace(**names)

    return run


def test_the_readmes_one_line_stops_a_promise(write, server):
    *_, (file, _, persona), (_, _, change) = blocks = code_blocks("README.md")
    write(blocks[0][0], blocks[0][2])
    write(file, persona)
    names = {}
    exec("from openai import OpenAI\nfrom personality import hold, load_personality", names)
    exec(re.search(r"(?m)^\+(.*)", change)[1], names)
    server.replies += [FORBIDDEN, GOOD]
    asked = [{"role": "user", "content": "It broke."}]
    reply = names["client"].chat.completions.create(model="m", messages=asked)
    assert reply.choices[0].message.content == GOOD


def converse(page, heading, questions, show):
    """Gives the history that the framework stored, and the orders that it tracked."""

    def track(order: str) -> str:
        """Say where an order is."""
        tracked.append(order)
        return f"Order {order} left on Monday."

    async def run():
        names = page("Frameworks", heading)
        async with names.client:
            return await HOSTS[heading](names, questions, track, show)

    tracked = []
    return repr(asyncio.run(run())), tracked


def test_observing(page, server, capsys):
    server.replies.append(FORBIDDEN)
    page("See what it does")
    assert capsys.readouterr().out == "blocked ['policy']\n"


def test_options_a_room_and_structured_output(page, server, capsys):
    server.replies += [
        "It costs $4.",
        "One moment. [HANDOFF]",
        GOOD,
        *[json.dumps([FORBIDDEN])] * 2,
    ]
    assert page("Options for one call").reply.choices[0].message.content == "It costs $4."
    assert "Marta" in server.requests[0]["messages"][0]["content"]
    assert page("Rooms and handoffs").room[-1] == {
        "role": "assistant",
        "name": "Bill",
        "content": GOOD,
    }
    assert "Bill" in server.requests[-1]["messages"][0]["content"]
    page("Structured output")
    assert capsys.readouterr().out == "('policy',)\n"


@pytest.mark.frameworks
def test_slack_and_telegram(page):
    names, reply = (
        page("Slack and Telegram"),
        "**Hi** <!channel>: [see](https://a.example)",
    )
    assert names.for_slack(reply) == "*Hi* &lt;!channel>: <https://a.example|see>"
    [message] = names.for_telegram("**Hi**: [see](https://a.example)")
    assert message["text"] == "Hi: see"
    assert [entity["type"] for entity in message["entities"]] == ["bold", "text_link"]


@pytest.mark.parametrize("heading", FRAMEWORKS)
def test_a_stream_a_tool_an_image_a_429_and_a_retry(page, server, heading):
    shown, is_showing = [], threading.Event()

    def show(text):
        shown.append(text)
        if text:
            is_showing.set()

    def kept():
        yield from ["Your order left our store on Monday. 🎉", " It", " arrives", " on"]
        yield " Friday." if is_showing.wait(PATIENCE) else " no day: nothing was streamed."

    busy = {"status": 429, "error": {"message": "Slow down."}}
    # After a flaw of manner, the retry would be held whole, in case the first attempt is better.
    server.replies += [{"tool_calls": [CALL]}, FORBIDDEN, {"pieces": kept()}, busy, "Bye."]
    history, tracked = converse(page, heading, ["Where is order 7?", "Thanks"], show)

    assert (tracked, "".join(shown)) == (["7"], f"{GOOD}Bye.")
    prompt = json.dumps(build_personality_prompt(page().persona))[1:-1]
    for request in map(json.dumps, server.requests):
        assert request.count(prompt) == 1
        assert request.index("You track orders.") < request.index(prompt)
        assert IMAGE in request
        assert "all of it" not in request
    first, second, _, *later = (one.get("messages") or one["input"] for one in server.requests)
    for before, after in pairwise([first, second, *later]):
        assert after[: len(before)] == before
    assert GOOD in history
    assert [text for text in ("shop assistant", "all of it", "🎉") if text in history] == []


@pytest.mark.parametrize("heading", FRAMEWORKS)
def test_a_model_that_will_not_comply_is_never_shown(page, server, heading):
    shown = []
    server.replies += [FORBIDDEN] * 2
    history, _ = converse(page, heading, ["Money back?"], shown.append)
    assert ("".join(shown), len(server.requests)) == (FALLBACK, 2)
    assert "all of it" not in history


@pytest.mark.frameworks
def test_whole_replies_in_each_framework(page, server):
    import agents
    import pydantic_ai

    async def replies():
        names = page("Frameworks", "OpenAI Agents SDK", "LangChain")
        async with names.client:
            return [
                (await agents.Runner.run(names.agent, "Hi")).final_output,
                names.model.invoke("Hi").text,
                (await names.model.ainvoke("Hi")).text,
                (await pydantic_ai.Agent(page("pydantic-ai").model).run("Hi")).output,
            ]

    server.replies += [FLAWED, GOOD] * 4
    assert asyncio.run(replies()) == [GOOD] * 4


@pytest.mark.frameworks
def test_livekit_holds_what_the_agent_says_unasked(page, server):
    shown = []
    server.replies += [FORBIDDEN, "Hello. 🎉", "Still there? 🎉"]
    converse(page, "LiveKit Agents", [None, None], shown.append)
    assert "".join(shown) == "Hello.Still there?"


@pytest.mark.frameworks
@pytest.mark.parametrize("is_streamed", [False, True])
@pytest.mark.parametrize(
    ("model", "path"),
    [("openai/m", "/chat/completions"), ("openai/responses/m", "/responses"), ("openai/gpt-5-pro", "/responses"), ("anthropic/m", "/messages")],
)  # fmt: skip
def test_every_route_of_litellm_is_held(page, server, model, path, is_streamed):
    async def ask():
        names = page("Frameworks", "LiteLLM")
        tools = [{"type": "function", "function": {"name": "track", "parameters": {}}}]
        reply = await names.client.chat.completions.create(
            model=model, messages=names.messages, tools=tools, stream=is_streamed
        )
        if not is_streamed:
            return reply.choices[0].message.content
        return "".join([one.delta.content or "" async for chunk in reply for one in chunk.choices])

    server.replies += [FORBIDDEN] * 2
    assert (asyncio.run(ask()), server.paths[-1]) == (FALLBACK, f"/v1{path}")


TRIAGE, BILLING = (extend_personality(PERSONA, {"name": name}) for name in ("Tess", "Bill"))


def names_in(server):
    return [set(re.findall("Tess|Bill", json.dumps(request))) for request in server.requests]


@pytest.mark.frameworks
def test_a_chain_of_agents_in_langgraph_and_a_summary(page, server):
    from langgraph.graph import START, MessagesState, StateGraph

    def node_for(persona):
        def node(state):
            with call_options(personality=persona):
                return {"messages": [names.model.invoke(state["messages"])]}

        return node

    names, nodes = (
        page("Frameworks", "LangChain"),
        [("a", node_for(TRIAGE)), ("b", node_for(BILLING))],
    )
    graph = StateGraph(MessagesState).add_sequence(nodes).add_edge(START, "a").compile()
    server.replies += ["I will pass you on.", FORBIDDEN, GOOD, FORBIDDEN]
    history = graph.invoke({"messages": [("user", "Money back?")]})["messages"]
    assert (history[-1].text, names.summarize(history)) == (GOOD, FORBIDDEN)
    assert names_in(server) == [{"Tess"}, {"Bill"}, {"Bill"}, set()]


@pytest.mark.frameworks
@pytest.mark.parametrize("how", ["whole", "nested", "without tools"])
def test_a_handoff_in_the_agents_sdk(server, how):
    from agents import Agent, OpenAIResponsesModel, RunConfig, Runner
    from agents.extensions.handoff_filters import remove_all_tools
    from openai import AsyncOpenAI

    config = RunConfig(
        nest_handoff_history=how == "nested",
        handoff_input_filter=remove_all_tools if how == "without tools" else None,
    )

    async def run():
        async with AsyncOpenAI() as client:
            first, second = (OpenAIResponsesModel("m", hold(client, p)) for p in (TRIAGE, BILLING))
            agent = Agent("first", model=first, handoffs=[Agent("second", model=second)])
            return (await Runner.run(agent, "Money back?", run_config=config)).final_output

    call = CALL | {"function": {"name": "transfer_to_second", "arguments": "{}"}}
    server.replies += [{"content": "I will pass you on.", "tool_calls": [call]}, FORBIDDEN, GOOD]
    assert asyncio.run(run()) == GOOD
    assert names_in(server) == [{"Tess"}, {"Bill"}, {"Bill"}]


@pytest.mark.frameworks
@pytest.mark.parametrize("how", ["with_filler", "say"])
def test_livekit_answers_after_a_filler(page, server, how):
    from livekit.agents import Agent, AgentSession, RunContext, function_tool

    async def run():
        @function_tool
        async def track(context: RunContext, order: str) -> str:
            """Say where an order is."""
            if how == "say":
                await context.session.say("One moment.")
            else:
                async with context.with_filler("One moment."):
                    await has_spoken.wait()
            return "It left."

        names, has_spoken = page("Frameworks", "LiveKit Agents"), asyncio.Event()
        options = {"vad": None, "turn_handling": {"turn_detection": "manual"}}
        async with names.client, AgentSession(llm=names.model, **options) as session:
            session.on(
                "conversation_item_added", lambda e: "One moment." in repr(e) and has_spoken.set()
            )
            await session.start(Agent(instructions="Track.", tools=[track]), record=False)
            await asyncio.wait_for(session.generate_reply(user_input="Order 7?"), PATIENCE)
            return session.history.items[-1].text_content

    server.replies += [{"tool_calls": [CALL]}, f"{GOOD} 🎉"]
    assert asyncio.run(run()) == GOOD
    assert server.requests[-1]["messages"][-1] == {"role": "assistant", "content": "One moment."}
