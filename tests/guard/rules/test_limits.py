"""`max_sentences`, `max_questions` and `max_emoji`."""

import pytest

from personality import (
    build_personality_prompt,
    build_reminder,
    check_reply,
    parse_personality,
    tidy_reply,
)

from ...support import errors
from .support import broken


def persona(style, others=""):
    return f"language: en\ncommunication: {{{style}}}\n{others}"


@pytest.mark.parametrize(
    ("text", "reply", "expected"),
    [
        (persona("max_sentences: 2"), "Hi, Mr. Li. It is 3.5 km.", []),
        (persona("max_sentences: 2"), "Take:\n- a\n- b", ["too-long"]),
        (persona("max_sentences: 1", "verbosity: minimal"), "word " * 30, []),
        (persona("max_questions: 1"), "Hi! Ready?", []),
        (persona("max_questions: 1"), "Ready? Sure?", ["too-many-questions"]),
        (persona("max_questions: 0"), "Ready?", ["too-many-questions"]),
        (persona("max_emoji: 1"), "Hi", []),
        (persona("max_emoji: 1"), "Hi 😀 😀", ["emoji"]),
        (persona("max_emoji: 3", "emoji_style: minimal"), "Hi 😀 😀 😀", []),
        (persona("max_emoji: 3", "emoji_style: heavy"), "Hi", ["emoji"]),
        (persona("max_emoji: 0", "emoji_style: heavy"), "Hi", []),
        (persona("markup: whatsapp"), "a" * 4096, []),
        (persona("markup: whatsapp, max_characters: 5000"), "a" * 4097, ["too-long"]),
    ],
    ids=lambda value: str(value)[:60],
)
def test_the_check(text, reply, expected):
    assert broken(text, reply) == expected


@pytest.mark.parametrize(
    ("text", "reply", "key", "column"),
    [
        (persona("max_sentences: 1"), "One. Two.", "max_sentences", 6),
        (persona("max_questions: 1"), "One? Two?", "max_questions", 9),
        (persona("max_emoji: 0"), "Hi 😀", "max_emoji", 4),
        (persona("markup: speech"), "Hi 😀", "markup", 4),
        (persona("markup: whatsapp"), "a" * 4097, "markup", None),
    ],
    ids=lambda value: str(value)[:60],
)
def test_a_finding_names_the_key_and_the_first_one_too_many(text, reply, key, column):
    (found,) = check_reply(parse_personality(text), reply)
    assert (found.path, found.column) == (("communication", key), column)


@pytest.mark.parametrize(
    ("text", "instruction", "clause"),
    [
        (persona("max_sentences: 3", "verbosity: minimal"), "Be brief. Use at most 3 sentences in a reply.", "in one short sentence"),
        (persona("max_sentences: 1", "verbosity: detailed"), "Explain fully, with an example. Use at most one sentence in a reply.", "in one short sentence"),
        (persona("max_sentences: 2, max_words: 200"), "Use at most 2 sentences and 200 words in a reply.", "in two short sentences, in about 120 words"),
        (persona("max_sentences: 8"), "Use at most 8 sentences in a reply.", "in 8 sentences at most"),
        (persona("max_sentences: 3, response_style: bullet_points"), "Use at most 3 sentences in a reply.", "as a list of three short bullets"),
        (persona("max_questions: 0"), "Ask no questions.", "without asking me anything"),
        (persona("max_questions: 2"), "Ask at most 2 questions in a reply.", "with 2 questions at most"),
        (persona("max_emoji: 3", "emoji_style: minimal"), "Use at most 3 emoji in a reply.", "with 3 emoji at most"),
        (persona("max_emoji: 1", "emoji_style: moderate"), "Add one emoji to each reply.", "with one emoji"),
    ],
)  # fmt: skip
def test_the_prompt_and_the_reminder_give_one_number(text, instruction, clause):
    loaded = parse_personality(text)
    assert build_personality_prompt(loaded).splitlines()[-2] == f"- {instruction}"
    assert build_reminder(loaded) == f"(Answer me in English and {clause}.)"


def test_a_retry_asks_for_a_sentence_fewer():
    loaded = parse_personality(persona("max_sentences: 3"))
    assert "two short sentences" in build_reminder(loaded, findings=check_reply(loaded, "No. " * 4))


def test_tidying_keeps_max_emoji():
    assert tidy_reply(parse_personality(persona("max_emoji: 3")), "Hi 😀😀😀😀") == "Hi 😀😀😀"


@pytest.mark.parametrize("style", ["max_sentences: 0", "max_questions: -1", "max_emoji: two"])
def test_a_bad_number_has_its_line_and_help(style):
    (found,) = errors(parse_personality, persona(style))
    assert (found.rule, found.line, bool(found.help)) == ("wrong-type", 2, True)
