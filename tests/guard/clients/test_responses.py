import json

import pytest

from personality import build_personality_prompt, parse_personality
from personality._guard.clients import responses

from .hosts import CALL, FALLBACK, FLAWED, FORBIDDEN, GOOD, PERSONA, PERSONA_TEXT, SYSTEM, Responses

PROMPT = build_personality_prompt(PERSONA)


class Chained(Responses):
    """It sends only what is new, and leaves the history to the server."""

    previous = None

    def request(self, history):
        return {"input": history[-1:]} | (
            {"previous_response_id": self.previous} if self.previous else {}
        )

    def read(self, body):
        self.previous = body.id
        return super().read(body)


def said_in_chain(host, server):
    def text(item):
        content = item.get("content") or item.get("output") or item["type"]
        return (content if isinstance(content, str) else content[0]["text"]).partition("\n\n")[0]

    return [text(item) for item in server.stored[host.previous]]


def test_a_chain_has_only_what_the_user_saw(connect, server, mode):
    host = connect(Chained, mode)
    server.replies += [FLAWED, GOOD, *[FORBIDDEN] * 4, "Bye.", "Yes."]
    for message in ("one", "two", "three", "four", "five"):
        host.ask(message)
    assert said_in_chain(host, server) == [
        "one",
        GOOD,
        "two",
        FALLBACK,
        "three",
        FALLBACK,
        "four",
        "Bye.",
        "five",
        "Yes.",
    ]
    assert {request["instructions"] for request in server.requests} == {PROMPT}
    assert json.dumps(PROMPT)[1:-1] not in json.dumps(server.stored)


def test_a_chain_keeps_a_call_whose_text_was_blocked(connect, server, mode):
    host = connect(Chained, mode)
    server.replies += [{"content": FORBIDDEN, "tool_calls": [CALL]}, GOOD]
    host.ask("one")
    host.add_result("It left.")
    host.ask()
    assert said_in_chain(host, server) == ["one", "function_call", "It left.", GOOD]


def test_a_price_from_earlier_in_a_chain_is_known_until_it_is_forgotten(
    connect, server, monkeypatch
):
    monkeypatch.setattr(responses, "MAX_RESPONSES", 3)
    host = connect(
        Chained, persona=parse_personality(f"{PERSONA_TEXT}only_known: [prices]"), retries=0
    )
    server.replies += [
        {"tool_calls": [CALL]},
        "I have it.",
        "It is $41.90.",
        "Ok.",
        "Ok.",
        "Ok.",
        "It is $41.90.",
    ]
    host.ask("Find the lamp.")
    host.add_result("Lamp: $41.90")
    host.ask()
    host.client = host.client.with_options(timeout=9)
    assert host.ask("How much?").text == "It is $41.90."
    assert len(server.requests[-1]["input"]) == 1
    for _ in range(3):
        host.endpoint.create(model="m", input="Another chat.")
    assert "41.90" not in host.ask("How much?").text


@pytest.mark.parametrize(
    ("store", "instructions", "system"),
    [(True, PROMPT, SYSTEM), (False, None, f"{SYSTEM}\n\n{PROMPT}")],
)
def test_the_prompt_stays_out_of_input_that_a_chain_could_inherit(
    connect, server, store, instructions, system
):
    given = [{"role": "developer", "content": SYSTEM}, {"role": "user", "content": "Hi"}]
    connect(Responses).endpoint.create(model="m", input=given, store=store)
    [sent] = server.requests
    assert (sent.get("instructions"), sent["input"][0]["content"]) == (instructions, system)


def test_a_refusal_passes_as_it_is(connect, server, mode):
    server.replies.append({"content": None, "refusal": "I simply won't."})
    [item] = connect(Responses, mode).ask("Hi").body.output
    assert ([part.refusal for part in item.content], len(server.requests)) == (
        ["I simply won't."],
        1,
    )


def test_annotations_move_and_events_are_numbered_again(connect, server, mode):
    def cite(text):
        return [
            {
                "type": "url_citation",
                "start_index": text.index("way"),
                "end_index": text.index("way") + 3,
                "title": "T",
                "url": "u",
            }
        ]

    written, shown = (
        "It left 🎉 on Monday. It is on its way now.",
        "It left on Monday. It is on its way now.",
    )
    server.replies.append({"content": written, "annotations": cite(written)})
    host = connect(Responses, mode)
    [item] = host.ask("Hi").body.output
    assert (item.phase, item.content[0].text, item.content[0].to_dict()["annotations"]) == (
        "final_answer",
        shown,
        cite(shown),
    )
    if mode == "stream":
        added = [
            event.to_dict()["annotation"]
            for event in host.events
            if event.type.endswith("annotation.added")
        ]
        assert added == cite(shown)
        assert [event.sequence_number for event in host.events] == list(range(len(host.events)))


def test_each_message_keeps_its_text_and_the_providers_tool_runs_once(connect, server):
    def message(text):
        return {"type": "message", "content": [{"type": "output_text", "text": text}]}

    ran = {"type": "mcp_call", "name": "cancel"}
    server.replies.append(
        {"body": {"id": "r", "output": [message("Let me see. 🎉"), ran, message(FLAWED)]}}
    )
    body = connect(Responses).endpoint.create(model="m", input="Hi")
    assert (body.to_dict()["output"], len(server.requests)) == (
        [message("Let me see."), ran, message(FLAWED)],
        1,
    )


def test_a_large_request_pushes_no_other_chain_out(connect, server, monkeypatch):
    monkeypatch.setattr(responses, "MAX_CHARACTERS", 20_000)
    host = connect(Chained, retries=0)
    image = {"type": "input_image", "image_url": "data:image/png;base64," + "A" * 30_000}
    server.replies += [FORBIDDEN] * 3
    host.ask("one")
    host.endpoint.create(model="m", input="Long. " * 5000)
    host.ask([{"type": "input_text", "text": "two"}, image])
    host.ask("three")
    assert said_in_chain(host, server) == ["one", FALLBACK, "two", FALLBACK, "three", "pong"]
    assert "input_image" not in json.dumps(server.requests[-1])


def test_the_reminder_after_audio_is_a_part_that_the_api_knows(connect, server):
    connect(Responses).ask([{"type": "input_audio", "input_audio": {"data": "", "format": "wav"}}])
    [message] = server.requests[0]["input"]
    assert [part["type"] for part in message["content"]] == ["input_audio", "input_text"]


def test_a_retry_after_encrypted_reasoning_is_corrected(connect, server, mode):
    server.replies += [{"content": said, "thinking": "Hm."} for said in (FLAWED, GOOD)]
    assert [item.type for item in connect(Responses, mode).ask("Hi").body.output] == [
        "reasoning",
        "message",
    ]
    assert server.requests[0] != server.requests[1]
