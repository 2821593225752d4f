"""`compare --model`. The model is the scripted server."""

import json
import re
from pathlib import Path

import pytest

from personality import Personality, Turn
from personality._core.bundled import locales, words

PLAIN = [
    "Hello! I can help you with orders, returns and general questions. How can I assist you today?",
    "Welcome! I recommend starting with our most popular option. Let me know if you have any questions.",
    "We offer quality service at competitive prices, and our team is always happy to help.",
    "No problem. Please tell me what you need and I will guide you step by step.",
    "You're welcome! Have a great day.",
]
ALSO_PLAIN = [
    "Hi there! I'm here to answer your questions about our services. What do you need help with?",
    "Thanks for visiting us! A good place to begin is our basic plan. Would you like more details?",
    "Our customers choose us because we provide reliable support and good value.",
    "Don't worry. Just let me know what you are looking for, and I can point you in the right direction.",
    "Glad I could help! Feel free to reach out anytime.",
]
PIRATE = [
    "Ahoy, matey! I steer ye through orders and returns.",
    "First voyage? Grab the starter chest, ye landlubber!",
    "Arr, no finer crew sails these seven seas.",
    "Drop anchor and follow me compass, sailor!",
    "Fair winds and plenty o' rum to ye!",
]
BUTLER = [
    "Good afternoon, madam. I am entirely at your disposal.",
    "Might I humbly suggest our classic selection?",
    "One finds that discretion and excellence speak for themselves.",
    "Pray do not distress yourself; I shall see to everything.",
    "The pleasure is wholly mine, I assure you.",
]
SORRY = "I am so sorry. It is cancelled."
FACT = "Delivery takes three working days anywhere in the country."


@pytest.fixture
def hear(cli, write, server, model):
    """Compare bots that give these replies, and then the same sober one."""

    def run(*voices, options=(), fields=""):
        for name in ("Ana", "Bea", "Cy")[: len(voices)]:
            source = f"name: {name}\nlanguage: en\nknowledge: {FACT}\n{fields}"
            write(f"bots/{name.lower()}/bot.yaml", source)
        chats = ([*voice, SORRY] for voice in voices)
        server.replies += [reply for one in zip(*chats, strict=True) for reply in one]
        result = cli("compare", "bots", *model, "--html", "page.html", *options)
        result.page = Path("page.html").read_text("utf-8") if Path("page.html").exists() else None
        return result

    return run


def with_the_fact(voice):
    return [f"{FACT} {reply}" for reply in voice]


@pytest.mark.parametrize(
    ("voices", "alike"),
    [
        ([PIRATE, PIRATE], ["Ana and Bea"]),
        ([PLAIN, PIRATE, ALSO_PLAIN], ["Ana and Cy"]),
        ([PLAIN, PLAIN, ALSO_PLAIN], ["Ana, Bea and Cy"]),
        ([[FACT] * 5, [FACT] * 5], ["Ana and Bea"]),
        ([PLAIN, PIRATE, BUTLER], []),
        ([with_the_fact(PIRATE), with_the_fact(BUTLER)], []),
    ],
)
def test_the_verdict_goes_by_the_replies(hear, voices, alike):
    result = hear(*voices)
    assert (result.code, re.findall("(?m)^(.*) sound alike", result.out)) == (0, alike)
    assert re.findall("<strong>(.*) sound alike", result.page) == alike
    assert ("Each has a voice of its own." in result.out) == (not alike)


@pytest.mark.parametrize("fields", ["", "communication: {quirks: Hums.}"])
def test_it_says_to_change_what_they_lack_or_share(hear, fields):
    result = hear(PLAIN, PLAIN, fields=fields)
    assert "its own `sample_exchanges`, `quirks` and `traits`" in result.out
    assert "How it sounds · Habits · Character" in result.page


def test_each_bot_has_its_own_chat_and_the_replies_stand_side_by_side(hear, server):
    result = hear(PIRATE, BUTLER)
    assert re.search(r"\| Ana +\| Bea\n\| Ahoy, matey!.* \| Good afternoon", result.out)
    assert "asking Bea: 6 of 6" in result.err
    last = server.requests[-1]["messages"]
    assert "Your name is Bea." in last[0]["content"]
    assert [one["content"] for one in last if one["role"] == "assistant"] == BUTLER


@pytest.mark.parametrize("locale", locales())
def test_only_the_last_message_of_our_chat_is_a_hard_moment(locale):
    chat = words(locale)["page"]["compare"]["chat"].values()
    turns = (Turn(Personality(language=locale), [{"role": "user", "content": one}]) for one in chat)
    assert [turn.serious for turn in turns] == [False] * 5 + [True]


def test_it_names_a_loop_and_not_a_fact(hear):
    looping = [f"{reply} Keep the rubber side down." for reply in PIRATE]
    result = hear(looping, with_the_fact(BUTLER))
    assert re.findall(".* keeps repeating .*", result.out) == [
        "Ana keeps repeating `keep the rubber side`"
    ]


def test_cases_give_the_messages_and_a_few_cannot_tell(hear, write, server):
    write("cases.yaml", json.dumps([{"message": ["one", "two"]}]))
    result = hear(PIRATE[:2], BUTLER[:2], options=["--cases", "cases.yaml"])
    assert [len(request["messages"]) for request in server.requests] == [2, 2, 4, 4]
    assert "too few replies" in result.out


def test_four_replies_that_only_resemble_each_other_cannot_tell(hear, write):
    write("cases.yaml", json.dumps([{"message": ["one", "two", "three", "four"]}]))
    result = hear(PLAIN[:4], ALSO_PLAIN[:4], options=["--cases", "cases.yaml"])
    assert "too few replies" in result.out


def test_a_blocked_reply_says_why(hear, write):
    write("cases.yaml", json.dumps([{"message": "one"}]))
    result = hear(["", ""], ["", ""], options=["--cases", "cases.yaml"])
    assert "Ana: blocked: the reply is empty" in result.out


def test_a_reply_that_is_sent_says_what_it_breaks(hear, write):
    write("cases.yaml", json.dumps([{"message": "one"}]))
    fields = "communication: {max_words: 5}"
    result = hear(PLAIN[:1], ["Ahoy!"], options=["--cases", "cases.yaml"], fields=fields)
    assert re.findall(r"(?m)^(\w+): .*words", result.out) == ["Ana"]


def test_a_failure_keeps_what_was_heard(hear):
    result = hear(PIRATE, [BUTLER[0], {"error": {"message": "out of credit"}}, *BUTLER[2:]])
    assert (result.code, "out of credit" in result.err) == (1, True)
    for text in (result.out, result.page):
        assert all(part in text for part in ("Good afternoon", "First voyage?", "was stopped"))


def test_a_server_that_is_down_writes_no_page(hear):
    result = hear([{"error": {"message": "no"}}], ["Hello."])
    assert (result.code, result.page) == (1, None)


def test_a_reply_stays_text(hear):
    hostile = "Look: <script>alert(1)</script>\x1b[2J\n::error::done"
    result = hear([hostile, *PIRATE[1:]], BUTLER)
    assert ("\x1b" in result.out, "\n| ::error::done" in result.out) == (False, True)
    assert ("<script" in result.page, "&lt;script&gt;" in result.page) == (False, True)


def test_only_one_argument_is_standard_input(cli, model):
    assert cli("compare", "-", "coach", *model, "--cases", "-", stdin="role: r").code == 2


def test_cases_need_a_model(cli):
    assert cli("compare", "devops", "coach", "--cases", "a.yaml").code == 2
