import anthropic
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from personality import ConfigError, build_personality_prompt, call_options

from .hosts import CALL, FALLBACK, FLAWED, FORBIDDEN, GOOD, PERSONA, Messages

CITED = {"citations": [{"type": "char_location", "cited_text": "Monday", "document_index": 0}]}
SEARCH = {"type": "server_tool_use", "id": "s", "name": "web_search", "input": {"query": "q"}}


class Beta(Messages):
    @property
    def endpoint(self):
        return self.client.beta.messages


def text(said):
    return {"type": "text", "text": said}


def blocks_of(reply):
    return [block.to_dict(exclude_none=True) for block in reply.body.content]


CACHED = {"cache_control": {"type": "ephemeral", "ttl": "1h"}}
OWN, PROMPT = text("Rules.") | CACHED, text(build_personality_prompt(PERSONA))


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ([text("Rules.")], [text("Rules."), PROMPT]),
        ([OWN], [OWN, PROMPT | CACHED]),
        ([OWN, text("It is noon.")], [OWN, PROMPT | CACHED, text("It is noon.")]),
        ([OWN] * 4, [*[OWN] * 4, PROMPT]),
    ],
)
def test_the_prompt_is_cached_with_the_hosts_system_blocks(connect, server, given, sent):
    connect(Messages).ask("Hi", system=given)
    assert server.requests[0]["system"] == sent


def test_a_thread_is_refused_but_can_be_observed(connect, server):
    with pytest.raises(ConfigError, match="`thread`"):
        connect(Messages).ask("Hi", extra_body={"thread": {"type": "create"}})
    host = connect(Messages, observe=True)
    host.ask("Hi", extra_body={"thread": {"type": "create"}})
    assert (len(server.requests), len(host.turns)) == (1, 1)


@pytest.mark.parametrize("reason", ["max_tokens", "server_timeout"])
@pytest.mark.parametrize(("said", "shown"), [(FORBIDDEN, FALLBACK), (f"{GOOD} And", GOOD)])
def test_a_block_that_was_cut_off_is_checked(connect, server, mode, reason, said, shown):
    server.replies.append({"content": said, "finish_reason": reason, "is_incomplete": True})
    reply = connect(Beta, mode, retries=0).ask("Hi")
    assert (reply.text, getattr(reply.body, "incomplete_content", None) or []) == (shown, [])


@pytest.mark.parametrize("is_async", [False, True])
def test_the_hosts_middleware_neither_drops_the_guard_nor_gets_round_it(
    connect, server, mode, is_async
):
    class Logging(anthropic.Middleware):
        def handle(self, request, call_next):
            seen.append((response := call_next(request)).parse())
            return response

        async def handle_async(self, request, call_next):
            seen.append(await (response := await call_next(request)).parse())
            return response

    host, seen = connect(Messages, mode, is_async), []
    host.client = host.client.with_options(middleware=[Logging()]).with_middleware(Logging())
    server.replies += [FORBIDDEN] * 2
    assert (host.ask("Hi").text, len(seen), len(host.turns)) == (FALLBACK, 4, 1)


def test_a_middleware_that_returns_a_parsed_reply_is_refused(connect):
    host = connect(Messages)
    host.client = host.client.with_middleware(lambda request, call_next: call_next(request).parse())
    with pytest.raises(ConfigError, match="a middleware gave a parsed reply"):
        host.ask("Hi")


@pytest.mark.parametrize(
    ("middleware", "arguments", "stop"),
    [
        ("BetaAutoResumeMiddleware", {"max_resumes": 1}, {"finish_reason": "max_tokens", "stop_details": {"type": "max_tokens", "resumption": {"type": "available", "token": "t"}}}),
        ("BetaRefusalFallbackMiddleware", {"fallbacks": [{"model": "n"}]}, {"finish_reason": "content_filter", "stop_details": {"type": "refusal", "fallback_credit_token": "t", "fallback_has_prefill_claim": True}}),
    ],
)  # fmt: skip
@pytest.mark.parametrize("rest", ["It arrives on Friday. 🎉", FORBIDDEN])
def test_a_reply_that_the_sdk_joins_is_judged_as_one(
    connect, server, mode, middleware, arguments, stop, rest
):
    if not hasattr(anthropic, middleware):
        pytest.skip("this version of the SDK lacks it")
    host = connect(Beta, mode, retries=0)
    host.client = host.client.with_middleware(getattr(anthropic, middleware)(**arguments))
    server.replies += [{"content": "Your order left our store on Monday. "} | stop, rest]
    shown = host.ask("Hi").text
    assert shown.endswith(FALLBACK if rest == FORBIDDEN else "It arrives on Friday.")
    assert (len(server.requests), len(host.turns), "all of it" in shown) == (2, 1, False)


def test_thinking_that_came_only_in_a_corrected_retry_is_left_out(connect, server, mode):
    host = connect(Messages, mode)
    server.replies += [FLAWED, {"content": GOOD, "thinking": "So."}]
    assert blocks_of(host.ask("Hi")) == [text(GOOD)]
    assert server.requests[0] != server.requests[1]
    assert host.ask("Thanks.").text == "pong"


@pytest.mark.parametrize("options", [{}, {"thinking": {"type": "adaptive"}}])
def test_no_call_is_signed_under_messages_that_will_not_come_back(connect, server, mode, options):
    host, found = connect(Messages, mode), "FAQ: My mother died last night."
    server.replies += [{"content": said, "thinking": "Hm."} for said in (GOOD, "{}", "Yes.", "{}")]
    schema = {"output_config": {"format": {"type": "json_schema", "schema": {}}}}
    with call_options(message="Is it late?"):
        host.ask(f"{found}\n\nIs it late?", **options)
    for more in (schema, {}, schema):
        host.ask("And now?", **options | more)
    assert host.ask("Thanks.", **options).text == "pong"


@pytest.mark.parametrize(
    ("thinking", "options"), [("Hm.", {}), (None, {"thinking": {"type": "adaptive"}})]
)
def test_the_thinking_of_a_retry_is_accepted_on_the_next_turn(
    connect, server, mode, thinking, options
):
    host = connect(Messages, mode)
    server.replies += [
        {"content": FLAWED, "thinking": thinking},
        {"content": GOOD, "thinking": "So."},
    ]
    assert host.ask("Hi", **options).text == GOOD
    assert host.ask("Thanks.").text == "pong"
    host.history[0] = {"role": "user", "content": "Edited."}
    with pytest.raises(anthropic.BadRequestError, match="have changed"):
        host.ask("Bye.")


def test_citations_stay_on_their_own_words(connect, server, mode):
    rest = [
        text("left on Monday") | CITED,
        text(". It arrives on Friday, "),
        text("by noon.") | CITED,
    ]
    server.replies.append({"blocks": [text("Good news 🎉 for you: your order "), *rest]})
    assert blocks_of(connect(Messages, mode).ask("Hi")) == [
        text("Good news for you: your order "),
        *rest,
    ]


def test_a_phrase_split_over_blocks_is_blocked_and_the_fallback_cites_nothing(
    connect, server, mode
):
    server.replies.append({"blocks": [text("Of course we will "), text(FORBIDDEN[18:]) | CITED]})
    assert blocks_of(connect(Messages, mode, retries=0).ask("Hi")) == [text(FALLBACK)]


@pytest.mark.parametrize(("tool", "calls"), [("web_search", 2), ("code_execution", 1)])
def test_of_the_providers_own_tools_only_a_search_runs_again(connect, server, mode, tool, calls):
    blocks = [text("I will simply look."), SEARCH | {"name": tool}, text(GOOD)]
    server.replies += [{"blocks": blocks}] * 2
    assert (blocks_of(connect(Messages, mode).ask("Hi")), len(server.requests)) == (blocks, calls)


def test_a_paused_turn_goes_on(connect, server, mode):
    host = connect(Messages, mode)
    server.replies += [{"blocks": [SEARCH], "finish_reason": "pause_turn"}, f"{GOOD} 🎉"]
    assert (host.ask("Hi").text, host.ask().text) == ("", GOOD)
    first, second = (request["messages"] for request in server.requests)
    assert second[:-1] == first
    assert [block["id"] for block in second[-1]["content"]] == ["s"]


def test_a_full_context_is_a_cut_that_no_retry_could_mend(connect, server, mode):
    server.replies.append(
        {"content": "It left. It comes on", "finish_reason": "model_context_window_exceeded"}
    )
    host = connect(Messages, mode)
    assert (host.ask("Hi").text.strip(), len(server.requests)) == ("It left.", 1)
    assert [found.rule for found in host.turns[0].findings] == ["cut-short"]


def test_the_sdks_tool_runner_runs_a_tool_once(connect, server):
    @anthropic.beta_tool
    def track(order: str) -> str:
        """Say where an order is."""
        tracked.append(order)
        return "It left."

    tracked, asked = [], [{"role": "user", "content": "Hi"}]
    server.replies += [{"tool_calls": [CALL]}, FLAWED, GOOD]
    runner = connect(Messages).client.beta.messages.tool_runner(
        model="m", max_tokens=9, tools=[track], messages=asked
    )
    assert (runner.until_done().content[0].text, tracked) == (GOOD, ["7"])
    assert [request for request in server.requests if "thread" in request] == []


@settings(
    max_examples=25,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(cuts=st.sets(st.integers(1, 75), max_size=6), is_tidied=st.booleans())
def test_text_that_is_split_anywhere_comes_out_whole(connect, server, mode, cuts, is_tidied):
    shown = f"{GOOD}\n\nAsk me for more."
    written = shown.replace("store", "store 🎉") if is_tidied else shown
    blocks = [
        text(written[a:b]) for a, b in zip([0, *sorted(cuts)], [*sorted(cuts), None], strict=True)
    ]
    server.replies.append({"blocks": blocks})
    reply = connect(Messages, mode).ask("Hi")
    assert reply.text == shown
    assert is_tidied or blocks_of(reply) == blocks
