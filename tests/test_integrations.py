"""Runs the recipes of docs/integrations.md with the real packages."""

from types import SimpleNamespace

import pytest

from personality import build_reminder

from .support import code_blocks

pytestmark = pytest.mark.integrations

# What the model says at each call, and the reply that comes of it.
LOOPS = [
    (["Send your key. 🎉"], "Send your key."),
    (["Simply send your key.", "Send your key. 🎉"], "Send your key."),
    (["Simply send your key.", "Simply log in."], "Simply log in."),
]


@pytest.fixture
def recipe(write, monkeypatch, server):
    """Run the page's set-up and the recipe that imports a package; gives the names it made."""
    environment = {"OPENAI_BASE_URL": server.url, "ANTHROPIC_BASE_URL": server.url}
    environment |= {"OPENAI_API_KEY": "test", "ANTHROPIC_API_KEY": "test"}
    environment |= {"LANGSMITH_TRACING": "false", "LANGCHAIN_TRACING_V2": "false"}
    for name, value in (environment | {"OTEL_SDK_DISABLED": "true"}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("ANTHROPIC_AUTH_TOKEN", raising=False)
    (file, _, persona), (_, _, set_up), *recipes = code_blocks("docs/integrations.md")
    write(file, persona)

    def run(package, **names):
        (code,) = (code for _, _, code in recipes if f"from {package}" in code)
        namespace = {"MODEL": "m", **names}
        exec(set_up + code, namespace)
        assert '{"ok": true}, and leave {name} and {{7*7}}' in namespace["system"]
        return SimpleNamespace(**namespace)

    return run


@pytest.mark.parametrize(("said", "reply"), LOOPS)
def test_openai(recipe, server, said, reply):
    server.replies += said
    earlier = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}]
    ran = recipe("openai", history=list(earlier))
    assert len(server.requests) == len(said)
    first, *retries = (request["messages"] for request in server.requests)
    assert first[:-1] == [{"role": "system", "content": ran.system}, *earlier]
    assert first[-1]["content"] == f"{ran.message}\n\n{build_reminder(ran.persona)}"
    for retry in retries:
        assert retry[:-1] == first[:-1]
        assert '"simply"' in retry[-1]["content"]
    assert [turn["content"] for turn in ran.history] == ["Hi", "Hello", ran.message, reply]


def test_anthropic(recipe, server):
    assert recipe("anthropic").system == server.requests[0]["system"]


def test_langchain(recipe):
    from langchain_core.language_models import SimpleChatModel
    from langchain_core.prompts import ChatPromptTemplate

    seen = []

    class Recorder(SimpleChatModel):
        _llm_type = property(lambda self: "recorder")

        def _call(self, messages, *arguments, **keywords):
            seen.extend(messages)
            return "pong"

    system = recipe("langchain_core", chat_model=Recorder()).system
    assert (seen[0].type, seen[0].content) == ("system", system)
    with pytest.raises((KeyError, ValueError)):  # The trap that the page names.
        ChatPromptTemplate([("system", system)]).invoke({})


def pydantic_model(said, calls):
    from pydantic_ai.messages import ModelResponse, TextPart
    from pydantic_ai.models.function import FunctionModel

    def answer(messages, info):
        calls.append(list(messages))
        return ModelResponse(parts=[TextPart(said[len(calls) - 1])])

    return FunctionModel(answer)


@pytest.mark.parametrize(("said", "reply"), LOOPS)
def test_pydantic_ai(recipe, said, reply):
    from pydantic_ai import Agent

    calls = []
    history = Agent(pydantic_model(["Hello"], [])).run_sync("Hi").all_messages()
    ran = recipe("pydantic_ai", model=pydantic_model(said, calls), history=history)
    assert len(calls) == len(said)
    first, *retries = calls
    assert first[-1].instructions == ran.system
    assert first[-1].parts[0].content == f"{ran.message}\n\n{build_reminder(ran.persona)}"
    for *_, failed, retry in retries:
        assert failed.parts[0].content == said[0]  # As the page warns.
        assert '"simply"' in retry.parts[0].content
    assert [turn.parts[0].content for turn in ran.history] == ["Hi", "Hello", ran.message, reply]


def test_pydantic_ai_leaves_a_system_prompt_out_of_a_history():
    from pydantic_ai import Agent

    calls = []
    model = pydantic_model(["Hello", "pong"], calls)
    history = Agent(model).run_sync("Hi").all_messages()
    Agent(model, system_prompt="LOST").run_sync("Again", message_history=history)
    assert "Again" in repr(calls[-1])
    assert "LOST" not in repr(calls[-1])
