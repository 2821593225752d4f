"""Runs the recipes of docs/integrations.md with the real packages."""

import pytest

from .support import code_blocks

pytestmark = pytest.mark.integrations


@pytest.fixture
def recipe(write, monkeypatch, server):
    """Run the page's set-up and the recipe that imports a package; gives the system prompt."""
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
        return namespace["system"]

    return run


def test_openai(recipe, server):
    system = recipe("openai")
    assert server.requests[0]["messages"][0] == {"role": "system", "content": system}


def test_anthropic(recipe, server):
    assert recipe("anthropic") == server.requests[0]["system"]


def test_langchain(recipe):
    from langchain_core.language_models import SimpleChatModel
    from langchain_core.prompts import ChatPromptTemplate

    seen = []

    class Recorder(SimpleChatModel):
        _llm_type = property(lambda self: "recorder")

        def _call(self, messages, *arguments, **keywords):
            seen.extend(messages)
            return "pong"

    system = recipe("langchain_core", chat_model=Recorder())
    assert (seen[0].type, seen[0].content) == ("system", system)
    with pytest.raises((KeyError, ValueError)):  # The trap that the page names.
        ChatPromptTemplate([("system", system)]).invoke({})


def test_pydantic_ai(recipe):
    from pydantic_ai import Agent
    from pydantic_ai.messages import ModelResponse, TextPart
    from pydantic_ai.models.function import FunctionModel

    seen = []

    def answer(messages, info):
        seen[:] = messages
        return ModelResponse(parts=[TextPart("pong")])

    model = FunctionModel(answer)
    history = Agent(model).run_sync("Earlier").all_messages()
    assert recipe("pydantic_ai", model=model, history=history) == seen[-1].instructions
    Agent(model, system_prompt="LOST").run_sync("Hi", message_history=history)  # The trap.
    assert "LOST" not in repr(seen)
