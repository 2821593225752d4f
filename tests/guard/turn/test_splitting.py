import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from personality import Personality, check_reply, split_reply

from ...support import errors, rules


def split(reply, size=None, **limits):
    return split_reply(Personality(communication=limits), reply, max_characters=size)


@pytest.mark.parametrize(
    ("reply", "limits", "parts"),
    [
        (" Hi. Bye.\n", {}, ["Hi. Bye."]),
        (" \n", {"max_words": 1}, []),
        ("One. Two. Three. [HANDOFF]", {"max_sentences": 2}, ["One. Two.", "Three. [HANDOFF]"]),
        ("One.\n\nTwo. Three.", {"max_sentences": 2}, ["One.", "Two. Three."]),
        ("One.\n\nTwo. Three. Four.", {"max_sentences": 2}, ["One.\n\nTwo.", "Three. Four."]),
        ("Hi. Steps:\n1. Open it\n2. Shut it", {"max_words": 3}, ["Hi.", "Steps:\n1. Open it", "2. Shut it"]),
        ("It lands in Ft. Lauderdale. Bye.", {"max_sentences": 1}, ["It lands in Ft. Lauderdale.", "Bye."]),
        ("Call us on +34 910 555 222 today", {"size": 20}, ["Call us on", "+34 910 555 222", "today"]),
        ("It costs only 1 290,50 € now", {"size": 22}, ["It costs only", "1 290,50 € now"]),
        ("See https://acme.com/a/long/path now", {"size": 10}, ["See", "https://acme.com/a/long/path", "now"]),
        ("See [the help page](https://a.com) now", {"size": 32}, ["See", "[the help page](https://a.com)", "now"]),
        ("It is **very late** now", {"size": 14}, ["It is", "**very late**", "now"]),
        ("```sh\nls -l\n  cd a\npwd\n```\nDone.", {"size": 22}, ["```sh\nls -l\n  cd a\n```", "```sh\npwd\n```\nDone."]),
        ("你好世界你好", {"size": 4}, ["你好世界", "你好"]),
        ("😀 😀 😀", {"size": 5}, ["😀 😀", "😀"]),
    ],
)  # fmt: skip
def test_where_it_cuts(reply, limits, parts):
    assert list(split(reply, **limits)) == parts


def test_whatsapp_has_a_size_of_its_own():
    reply = "Hi!\n\n" + "The parcel is on its way. " * 223
    assert [len(part) for part in split(reply, markup="whatsapp")] == [4086, 1715]


@pytest.mark.parametrize("size", [0, "2000", 1.5])
def test_a_size_is_a_positive_number(size):
    assert rules(errors(split, "Hi", size)) == ["wrong-type"]


PARTS = ["It left. ", "Why? ", "word ", "**very late** ", "\n", "\n\n", "\n- item ", "\n1. step ", "12,50 € ", "acme.com/a ", "😀 ", "Steps: ", "\n```\nx = 1\ny = 2\n```\n"]  # fmt: skip


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from(PARTS), max_size=25).map("".join),
    st.integers(24, 80),
    st.sampled_from([{}, {"max_words": 4}, {"max_sentences": 2}]),
)
def test_the_parts_hold_every_word_in_order_and_keep_the_limits(reply, size, limits):
    parts = split(reply, size, **limits)
    assert " ".join(parts).replace("```", "").split() == reply.replace("```", "").split()
    for part in parts:
        assert 0 < len(part) <= size
        assert part.count("```") % 2 == 0
        assert "too-long" not in rules(check_reply(Personality(communication=limits), part))


@pytest.mark.parametrize(
    "link", ["<https://shop.example/a|See it here. It is new>", '<a href="https://shop.example">See it here</a>']
)  # fmt: skip
def test_a_link_stays_with_its_label(link):
    messages = split_reply(Personality(), f"Look at this: {link} and tell me.", max_characters=50)
    assert any(link in message for message in messages)
