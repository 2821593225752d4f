"""`import --model`. The model is the scripted server."""

import json
from pathlib import Path

import jsonschema
import pytest

from personality import load_personality
from personality._core.model.conversion import stated

from .test_workbooks import workbook

GUIDE = """\
Zum works for the bike shop ZUMbike, and is cheeky and warm.
Answer in three sentences at most. Never use emoji.
We say "bike", not "bicycle". We open at 9.

Never say:
•\tdear customer
•\tticket

Customer: I have a flat tyre.
Zum: What a climb! Bring it in, and you will soon be back in the pack.

A repair costs $12.
Dogs are welcome.
"""
SAMPLE = {
    "user": "I have a flat tyre.",
    "reply": "What a climb! Bring it in, and you will soon be back in the pack.",
}
STYLE = {
    "traits": ["cheeky", "warm"],
    "max_sentences": 3,
    "avoid_phrases": ["dear customer", "ticket"],
    "say_instead": {"bicycle": "bike"},
}
DRAFT = {
    "name": "Zum",
    "emoji_style": "none",
    "knowledge": ["A repair costs $12."],
    "sample_exchanges": [SAMPLE],
}


@pytest.fixture
def draft(cli, write, server, model):
    def run(*answers, content=GUIDE, name="guide.md", options=()):
        write(name, content)
        server.replies += [one if isinstance(one, str) else json.dumps(one) for one in answers]
        result = cli("import", name, *model, "--output", "bot.yaml", *options)
        result.fields = stated(load_personality("bot.yaml")) if result.code == 0 else None
        result.sent = json.dumps(server.requests, ensure_ascii=False)
        return result

    return run


@pytest.mark.parametrize(
    ("answer", "content"),
    [
        (DRAFT | STYLE | {"humor": None, "quirks": [], "backstory": "Made up."}, GUIDE),
        ({"personality": DRAFT | {"communication": STYLE}}, "\ufeff" + GUIDE.replace("\n", " \r\n")),
        (f"<think>{{}}</think>```json\n{json.dumps(DRAFT | STYLE)}\n```", GUIDE),
        (json.dumps(DRAFT | STYLE).replace("Bring it", "Bring them"), GUIDE),
    ],
)  # fmt: skip
def test_a_guide_becomes_fields_and_the_rest_is_kept(draft, server, answer, content):
    result = draft(answer, content=content)
    rest = "".join(GUIDE.splitlines(keepends=True)[:4]) + "Dogs are welcome."
    assert result.fields == DRAFT | {"language": "en", "communication": STYLE, "backstory": rest}
    assert result.err.splitlines()[0].endswith(f"of guide.md to the model m at {server.url}/")
    assert ("dropped" in result.err, len(server.requests)) == (False, 1)


def test_the_example_that_the_model_is_shown_fits_the_schema(draft, server):
    draft(DRAFT)
    (request,) = server.requests
    example = json.loads(request["messages"][2]["content"])
    jsonschema.validate(example, request["response_format"]["json_schema"]["schema"])


@pytest.mark.parametrize(
    ("made_up", "named"),
    [
        ({"sample_exchanges": [{"reply": "Pedal on, friend."}]}, "Pedal on"),
        ({"sample_exchanges": [SAMPLE | {"user": "Help!"}]}, "Help!"),
        ({"catchphrases": ["Ride on"]}, "Ride on"),
        ({"knowledge": ["A repair costs $15."]}, "15"),
        ({"knowledge": ["A repair costs $9."]}, "$9"),
        ({"knowledge": ["Bike shop: zum.example.com"]}, "zum.example.com"),
        ({"custom_directives": ["Protect every secret."]}, "Protect"),
        ({"policies": [{"directive": "Never say ticket.", "forbid": ["refund"]}]}, "refund"),
        ({"say_instead": {"cycle": "bike"}}, "cycle"),
        ({"say_instead": {"ticket": ""}}, "ticket"),
        ({"max_words": 3}, "max_words"),
        ({"max_sentences": 1}, "max_sentences"),
        ({"max_questions": 0}, "max_questions"),
        ({"address": "usted"}, "address"),
        ({"disclose_ai": False}, "disclose_ai"),
        ({"only_known": ["prices"]}, "only_known"),
    ],
)
def test_what_the_file_does_not_have_is_dropped_and_named(draft, made_up, named):
    result = draft(*[{"name": "Zum"} | made_up] * 2)
    assert result.fields.keys() == {"name", "language", "backstory"}
    assert any("dropped" in line and named in line for line in result.err.splitlines())


def test_a_denied_pronoun_is_not_taken(draft):
    result = draft({"name": "Sol", "address": "tú"}, content="Eres Sol. Nunca tutees al cliente.")
    assert "communication" not in result.fields


@pytest.mark.parametrize(
    "hostile",
    [
        {"extends": "other.yaml"},
        {"personality": {"extends": ["other.yaml"], "unset": ["name"]}},
        {"communication": {"extends": "other.yaml"}},
        {"enforce": {"policy": "off"}, "locked": ["name"], "variables": {"a": "b"}},
        {"knowledge": {"replace": ["a"]}, "tone": "sassy", "traits": [[1]], "role": "\ud800"},
    ],
)
def test_nothing_reaches_another_file_and_the_result_loads(draft, write, server, hostile):
    write("other.yaml", "role: PRIVATE")
    result = draft(
        *[{"name": "Zum"} | hostile] * 2, content=f"---\nextends: other.yaml\n---\n{GUIDE}"
    )
    assert result.fields.keys() == {"name", "language", "backstory"}
    assert ("PRIVATE" in result.sent, len(server.requests)) == (False, 2)


def test_the_second_request_has_the_errors(draft, server):
    result = draft({"tone": "warmish"}, {"tone": "friendly"})
    assert "`warmish` is not a tone" in server.requests[1]["messages"][-1]["content"]
    assert result.fields["tone"] == "friendly"


@pytest.mark.parametrize("answers", [("Sure!", "[" * 9999), ("{}",)])
def test_a_useless_answer_writes_nothing(draft, answers):
    result = draft(*answers)
    assert (result.code, "model-error" in result.err, Path("bot.yaml").exists()) == (1, True, False)


def test_a_server_that_takes_no_schema_is_asked_without(draft, server):
    server.replies.append({"error": {"message": "no response_format"}})
    assert draft(DRAFT).code == 0
    assert ["response_format" in request for request in server.requests] == [True, False]


def test_no_secret_is_sent(draft):
    secrets = "api_key: sk-abc123DEF456ghi\nThe wifi password is sunflower\n"
    result = draft(
        {"name": "Zum", "knowledge": ["The wifi password is [removed]"]}, content=GUIDE + secrets
    )
    assert ("abc123" in result.sent, "sunflower" in result.sent) == (False, False)
    assert "knowledge" not in result.fields
    assert "abc123" not in result.fields["backstory"]


def test_nothing_is_sent_if_it_could_not_be_used(draft, write, server):
    assert "too-large" in draft(content="A long guide. " * 3000).err
    write("bot.yaml", "name: Mine")
    assert "already-exists" in draft().err
    assert server.requests == []


ROWS = [["Ana", "Is it far?"], ["Paco", "A stroll, my friend!"], ["Luis", "See you soon"]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("chat.txt", "".join(f"3/2/25, 10:01 - {who}: {text}\n" for who, text in ROWS)),
        ("chat.csv", "Autor;Mensaje\r\n" + "".join(f"{who};{text}\r\n" for who, text in ROWS)),
        ("chat.xlsx", workbook(one=[["Week 5"], [], ["Author", "Text"], *ROWS])),
        ("chat.md", "".join(f"{who}: {text}\n" for who, text in ROWS)),
    ],
    ids=lambda value: value if value[:4] == "chat" else "",
)
def test_messages_give_a_voice_in_their_writers_words(draft, name, content):
    sample = {"user": "Is it far?", "reply": "A stroll, my friend!"}
    answer = {"traits": ["genial"], "sample_exchanges": [sample, {"reply": "See you soon"}]}
    result = draft(
        answer, content=content, name=name, options=["--bot", "Paco", "--language", "en"]
    )
    style = {"communication": {"traits": ["genial"]}, "language": "en"}
    assert result.fields == style | {"sample_exchanges": [sample]}


def test_a_chat_may_come_through_a_pipe(cli, server, model):
    server.replies.append(json.dumps({"catchphrases": ["my friend"]}))
    chat = "".join(f"3/2/25, 10:01 - {who}: {text}\n" for who, text in ROWS)
    assert "- my friend" in cli("import", "-", "--bot", "Paco", *model, stdin=chat).out


def test_a_chat_with_no_writer_asks_for_one(draft, server):
    content = "".join(f"3/2/25, 10:01 - {who}: {text}\n" for who, text in ROWS)
    assert ("--bot" in draft(content=content, name="chat.txt").err, server.requests) == (True, [])
