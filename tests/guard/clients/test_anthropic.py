import anthropic
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from personality import build_personality_prompt

from .hosts import CALL, FALLBACK, FLAWED, FORBIDDEN, GOOD, PERSONA, Messages

CITED = {"citations": [{"type": "char_location", "cited_text": "Monday", "document_index": 0}]}
SEARCH = {"type": "server_tool_use", "id": "s", "name": "web_search", "input": {"query": "q"}}


def text(said):
    return {"type": "text", "text": said}


def blocks_of(reply):
    return [block.to_dict(exclude_none=True) for block in reply.body.content]


def test_the_prompt_follows_system_blocks_which_stay_as_they_are(connect, server):
    own = text("Rules.") | {"cache_control": {"type": "ephemeral"}}
    connect(Messages).ask("Hi", system=[own])
    assert server.requests[0]["system"] == [own, text(build_personality_prompt(PERSONA))]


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
    assert second == [*first, {"role": "assistant", "content": [SEARCH]}]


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
