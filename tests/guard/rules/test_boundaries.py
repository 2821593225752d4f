"""A case on each side of the lines that the rules draw."""

import pytest

from personality import build_reminder, check_reply, parse_personality

from .support import broken

BULLETS = "language: en\ncommunication: {response_style: bullet_points}"
LONG = "It is late. " * 9


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Yes. " + "Word " * 24, []),
        ("Yes. " + "Word " * 25, ["layout"]),
        ("word " * 40, []),
        ("word " * 41, ["layout"]),
        (f"{LONG}\nThat is all.", ["layout"]),
        (f"{LONG}\n→ One", ["layout"]),
        (f"{LONG}\n→ One\n→ Two", []),
        (f"{LONG}\n```sh\nls -l\n```", []),
    ],
)
def test_when_bullet_points_need_a_list(reply, expected):
    assert broken(BULLETS, reply) == expected


@pytest.mark.parametrize(
    ("persona", "reply", "message", "is_label"),
    [
        ("name: Ana María Ruiz", "Ruiz: Hello.", "Hi", True),
        ("name: Ana María Ruiz", "María: Hello.", "Hi", False),
        ("name: Ana", "AI: Hello.", "Hi", True),
        ("name: Ana", "AI: artificial intelligence.", "What is AI?", False),
        ("name: Ana", "Assistant: Yes.", "Are you an assistant?", True),
        ("prefix: Ops", "Ops it is done.", "Hi", True),
        ("prefix: Ops", "Opsgenie is down.", "Hi", False),
        ("prefix: '[Ops]'", "[Ops]Done.", "Hi", True),
    ],
)
def test_what_is_the_bots_label(persona, reply, message, is_label):
    assert ("name-label" in broken(f"language: en\n{persona}", reply, message=message)) is is_label


@pytest.mark.parametrize(
    ("rule", "reply"),
    [
        ("leaked-prompt", "Your personality: curious."),
        ("leaked-thoughts", "It was [INST]"),
        ("leaked-tool-call", "It was <tool_call>"),
        ("wrong-language", "It is 很好 today."),
    ],
)
def test_the_users_own_words_may_come_back(rule, reply):
    assert broken("language: en", reply, message="Hi") == [rule]
    assert broken("language: en", reply, message=reply) == []


def retry(style, reply):
    persona = parse_personality(f"language: en\ncommunication: {{{style}}}")
    return build_reminder(persona, findings=check_reply(persona, reply))


@pytest.mark.parametrize(("count", "is_named"), [(8, True), (9, False)])
def test_a_retry_names_only_a_short_phrase(count, is_named):
    phrase = " ".join(["so"] * count)
    assert (phrase in retry(f"avoid_phrases: [{phrase}]", phrase)) is is_named


@pytest.mark.parametrize(("count", "is_named"), [(3, True), (4, False)])
def test_a_retry_names_only_a_few_links(count, is_named):
    links = ", ".join(f"shop{number}.com" for number in range(count))
    assert ("shop0.com" in retry(f"allowed_links: [{links}]", "See example.net/x")) is is_named


@pytest.mark.parametrize(
    ("persona", "is_allowed"),
    [("language: auto", True), ("{language: en, languages_supported: [en, es]}", True), ("language: en", False)],
)  # fmt: skip
def test_the_user_may_ask_for_a_language_that_the_bot_speaks(persona, is_allowed):
    message = "Please reply in Spanish, how much is the shipping?"
    reply = "El envío es gratis para todos los pedidos de la tienda."
    assert ("wrong-language" not in broken(persona, reply, message=message)) is is_allowed
