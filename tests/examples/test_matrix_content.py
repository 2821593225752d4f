"""What the Matrix example puts in a message. No server is needed."""

import html
import re

import pytest

from examples.bot import Answer, Bot
from personality import load_agent

pytestmark = pytest.mark.integrations


@pytest.fixture
def content_of():
    from examples.matrix_bot import content_of

    return content_of


@pytest.mark.parametrize("markup", ["", "markdown", "plain"])
@pytest.mark.parametrize(
    "command",
    [
        "!x[click](http://example.org)",
        "!<b>x</b>",
        "!![x](mxc://a/b)",
        "!*a*_b_`c`~~d~~",
        "!&lt;\\",
    ],
)
def test_a_command_is_echoed_as_text(content_of, write, server, markup, command):
    config = f"personality:\n  communication:\n    markup: {markup}\n"
    config += "  templates: {unknown_command: 'Not known: {command}'}"
    bot = Bot(load_agent(write("ops/config.yaml", config)), server.url)
    content = content_of(bot.answer(f"{command} and more"))
    assert content["body"] == f"Not known: {command}"
    if markup == "plain":
        assert content.keys() == {"msgtype", "body", "m.mentions"}
    else:
        assert content["formatted_body"] == f"<p>Not known: {html.escape(command)}</p>\n"


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("**a** [b](https://example.org)", ["p", "strong", "a"]),
        ("<script>a</script>\n\n<img src=x onerror=a>", ["p", "p"]),
        ("<mx-reply>a</mx-reply>", ["p"]),
        ("![a](https://example.org/a.png)", ["p", "a"]),
        ("[a](javascript:alert(1))", ["p"]),
        ('```"><b>\n<i>\n```', ["pre", "code"]),
    ],
)
def test_only_markdown_makes_tags(content_of, text, tags):
    assert re.findall(r"<([\w-]+)", content_of(Answer(text, text))["formatted_body"]) == tags


@pytest.mark.parametrize(
    "text", ["@room", "Hi @ROOM!", "`@room`", r"\@room", "&#64;room", "@r&#111;om", "@roomñ"]
)
def test_nothing_pings_the_room(content_of, text):
    content = content_of(Answer(text, text))
    assert content["m.mentions"] == {}
    assert "@room" not in (content["body"] + content["formatted_body"]).lower()
    assert "@room" in content["formatted_body"].lower().replace("\N{WORD JOINER}", "")


def test_an_address_that_only_starts_like_a_ping_is_left_alone(content_of):
    assert content_of(Answer("ana@roomservice.example", None))["body"] == "ana@roomservice.example"
