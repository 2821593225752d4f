"""Real tracers, which keep their spans in memory."""

import json
from unittest.mock import Mock

import openai
import pytest

from personality import BlockedError, ConfigError, hold

from .hosts import FALLBACK, FORBIDDEN, PERSONA, Chat, Messages, Responses

pytestmark = pytest.mark.frameworks


@pytest.fixture
def trace(monkeypatch):
    """Switches OpenInference on, and gives a function for the spans that have ended."""
    from openinference.instrumentation.anthropic import AnthropicInstrumentor
    from openinference.instrumentation.openai import OpenAIInstrumentor
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import SimpleSpanProcessor
    from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

    def switch_on():
        for tracer in tracers:
            tracer.instrument(tracer_provider=provider)
        return exporter.get_finished_spans

    monkeypatch.delenv("OTEL_SDK_DISABLED", raising=False)
    tracers, provider = [OpenAIInstrumentor(), AnthropicInstrumentor()], TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(exporter := InMemorySpanExporter()))
    yield switch_on
    for tracer in tracers:
        tracer.uninstrument()


@pytest.mark.parametrize("kind", [Chat, Responses, Messages])
@pytest.mark.parametrize("is_async", [False, True])
@pytest.mark.parametrize("is_first", [False, True])
def test_openinference_sees_the_checked_reply(
    connect, server, trace, kind, mode, is_async, is_first
):
    spans = trace() if is_first else None
    host = connect(kind, mode, is_async)
    spans = spans or trace()
    server.replies += [FORBIDDEN] * 2
    assert host.ask("Hi").text == FALLBACK
    [span] = (span.to_json() for span in spans())
    assert (FALLBACK in span, "all of it" in span) == (True, False)


@pytest.mark.parametrize("is_async", [False, True])
def test_errors_and_raw_responses_come_through_a_tracer(connect, server, trace, is_async):
    host, spans = connect(Chat, "whole", is_async, retries=0), trace()
    server.replies += [{"status": 429, "error": {}}, json.dumps([FORBIDDEN]), FORBIDDEN]
    with pytest.raises(openai.RateLimitError):
        host.ask("Hi")
    with pytest.raises(BlockedError):
        host.ask(response_format={"type": "json_object"})
    asking = host.endpoint.with_raw_response.create(**host.request([]), model="m")
    raw = host.loop.run_until_complete(asking) if is_async else asking
    assert host.read(raw.parse()).text == FALLBACK
    assert [span.status.is_ok for span in spans()] == [False, False, True]


@pytest.mark.parametrize("kind", [Chat, Responses, Messages])
@pytest.mark.parametrize("is_async", [False, True])
def test_langsmith_wraps_a_held_client(connect, server, kind, mode, is_async):
    from langsmith import tracing_context, wrappers

    wrap = wrappers.wrap_anthropic if kind is Messages else wrappers.wrap_openai
    host, runs = connect(kind, mode, is_async), Mock()
    host.client = wrap(host.client)
    server.replies += [FORBIDDEN] * 2
    with tracing_context(enabled=True, client=runs):
        assert host.ask("Hi").text == FALLBACK
    assert (runs.create_run.call_count, "all of it" in repr(runs.mock_calls)) == (1, False)
    with pytest.raises(ConfigError, match="wrap the held client instead"):
        hold(wrap(host.bare), PERSONA)
