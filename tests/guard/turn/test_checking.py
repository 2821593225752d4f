import pytest
from hypothesis import given
from hypothesis import strategies as st

from personality import Personality, build_reminder, check_reply, parse_personality, tidy_reply
from personality._guard.reply.reply import MAX_REPLY

from ...support import errors, personas, rules

PLAIN = "communication: {markup: plain}"
BULLETS = "communication: {response_style: bullet_points}"
USTED = "language: es\ncommunication: {address: usted}"
BOTH = "language: es\nlanguages_supported: [es, en]"
SAMPLE = "sample_exchanges: {user: Where is it, reply: Send me the order number and I will look.}"
AVOID = 'communication: {avoid_phrases: [as an AI, "I\'m sorry", ass]}'
ENGLISH = "You can find the invoice in your account, and it is also in the mail that we sent."
SPANISH = "La factura está en la cuenta, y también en el correo que enviamos con el pedido."
PROSE = "This is one idea that runs on for a good while, as ideas do. " * 3


@pytest.mark.parametrize(
    ("persona", "reply", "expected"),
    [
        ("role: a", " \n", ["empty-reply"]),
        ("verbosity: verbose", "Yes.", []),
        ("verbosity: minimal", "word " * 20, []),
        ("verbosity: minimal", "word " * 21, ["too-long"]),
        ("verbosity: minimal\ncommunication: {max_words: 30}", "word " * 30, []),
        ("verbosity: minimal\ncommunication: {max_characters: 200}", "word " * 30, []),
        ("communication: {max_characters: 9}", "0123456789", ["too-long"]),
        ("communication: {max_words: 3}", "Run this - now:\n```sh\na b c d\n```\nhttps://a.example/b", []),
        ("communication: {max_words: 2}", "สวัสดี ครับ ยินดี ต้อนรับ 你好 世界", []),
        ("emoji_style: none", "© Acme™, 2 * 3 ↔ #1 `😀`", []),
        ("emoji_style: none", "Done ✅", ["emoji"]),
        ("emoji_style: minimal", "Hi 👨‍👩‍👧‍👦", []),
        ("emoji_style: minimal", "Hi 🇦🇷 👍🏽", ["emoji"]),
        ("emoji_style: moderate", "Hi", ["emoji"]),
        ("emoji_style: heavy", "Hi 🎉🎉🎉🎉", []),
        (PLAIN, "2 * 3 = 6, 2*3*4, 2**3**4, a_b_c, __init__.py, *.py and *.js, /a/*/b/*, #1", []),
        (PLAIN, "1984. A good year.", []),
        (PLAIN, "- 5 degrees", []),
        *((PLAIN, text, ["markup"]) for text in ("**a**", "_a_", "# a", "- a", "`a`", "[a](b.c)", "> a")),
        ("communication: {markup: markdown}", "**a**", []),
        (BULLETS, "Hello! How can I help?", []),
        (BULLETS, PROSE, ["layout"]),
        (BULLETS, f"{PROSE}\n• a\n• b", []),
        ("communication: {response_style: bullet_points, markup: plain}", f"{PROSE}\nAnother.", []),
        ("communication: {response_style: narrative}", "1. a\n2. b", ["layout"]),
        ("communication: {response_style: narrative}", "```yaml\n- a\n- b\n```", []),
        ("communication: {response_style: conversational}", "# Title\nHi.", ["layout"]),
        ("communication: {response_style: conversational}", "So:\n\n1. **Sit**: hold a treat.", ["layout"]),
        ("communication: {response_style: conversational}", "Bye for now.\n- Sam", []),
        ("language: es", ENGLISH, ["wrong-language"]),
        ("language: es", f'El mensaje dice "{ENGLISH}", sin más.', []),
        ("language: es", f'"{ENGLISH}"', ["wrong-language"]),
        ("language: es\nname: Bia", f'Bia: "{ENGLISH}"', ["wrong-language", "name-label"]),
        ("language: es\nname: Bia", f'**BIA:** «{ENGLISH}» 😊', ["wrong-language", "name-label"]),
        ("language: es\nname: Bia", f'Traducción: "{ENGLISH}"', []),
        ("language: es\nname: Bia", f'Bia: se dice "{ENGLISH}"', ["name-label"]),
        ("language: es", "Счёт находится в вашем личном кабинете.", ["wrong-language"]),
        (BOTH, ENGLISH, []),
        ("role: a", ENGLISH, []),
        (USTED, "¿Tienes tu número de pedido?", ["wrong-address"]),
        (USTED, "El botón dice «revisa tu pedido». ¿Lo ve usted?", []),
        ("communication: {formality: formal}", "¿Tienes tu número de pedido?", ["wrong-address"]),
        ("language: es-AR\ncommunication: {address: vos, formality: formal}", "¿Tenés tu número?", []),
        ("language: de\ncommunication: {formality: casual}", "Haben Sie die Nummer?", ["wrong-address"]),
        (AVOID, "Well, As an  **AI**, no.", ["avoided-phrase"]),
        (AVOID, "I\u2019m sorry.", ["avoided-phrase"]),
        (AVOID, 'A class has an aim.', []),
        (SAMPLE, "Hi! Send me the order number, and I will look.", ["copied-sample"]),
        (SAMPLE, "Send me the tracking number and I will look.", []),
        ("role: a", "Hello {name}!", ["unfilled-placeholder"]),
        ("role: a", "Regards, [Your Name]", ["unfilled-placeholder"]),
        ("role: a", 'Send {"id": "{id}"} to /users/{id}, `{name}` or ${HOME}. [name](a.b)', []),
    ],
)  # fmt: skip
def test_rules(persona, reply, expected):
    assert rules(check_reply(parse_personality(persona), reply)) == expected


@pytest.mark.parametrize(
    ("persona", "message", "wrong"),
    [
        (BOTH, "Where can I find the invoice for my order?", SPANISH),
        (BOTH, "¿Dónde está la factura de mi pedido?", ENGLISH),
        (BOTH, "Wo finde ich die Rechnung für meine Bestellung?", ENGLISH),
        ("language: auto", "¿Dónde está la factura de mi pedido?", ENGLISH),
        ("language: es", "Where can I find the invoice for my order?", ENGLISH),
    ],
)
def test_the_message_tells_which_language_is_right(persona, message, wrong):
    persona, (right,) = parse_personality(persona), {ENGLISH, SPANISH} - {wrong}
    assert check_reply(persona, right, message=message) == ()
    assert rules(check_reply(persona, wrong, message=message)) == ["wrong-language"]


def test_a_sample_may_answer_its_own_question():
    reply = "Send me the order number and I will look."
    assert check_reply(parse_personality(SAMPLE), reply, message="Where is it?") == ()


def test_a_finding_has_its_place_and_the_key_that_was_not_kept():
    (found,) = check_reply(parse_personality(AVOID), "Hi 😀\r\nSo, I'm sorry.")
    assert (found.line, found.column, found.path) == (2, 5, ("communication", "avoid_phrases", 1))


def test_a_leaked_reminder_is_found_but_not_an_introduction():
    persona = parse_personality(
        "name: Ana\nrole: guide\nlanguage: en\nverbosity: concise\nemoji_style: none"
    )
    reminder = build_reminder(persona)
    for leak in (reminder, reminder[:20], reminder.partition("guide. ")[2]):
        assert rules(check_reply(persona, f"Sure. {leak}")) == ["leaked-reminder"]
    assert check_reply(persona, "I am Ana, a guide, and I answer in English.") == ()


@pytest.mark.parametrize("function", [check_reply, tidy_reply])
def test_what_is_no_reply_is_refused(function):
    assert rules(errors(function, Personality(), "a" * (MAX_REPLY + 1))) == ["too-large"]
    assert rules(errors(function, Personality(), None)) == ["wrong-type"]


@given(personas, st.text(st.characters()), st.text(st.characters()))
def test_any_text_gives_findings_that_make_a_short_reminder(persona, reply, message):
    findings = check_reply(persona, tidy_reply(persona, reply), message=message)
    directives = {found.help for found in findings if found.help}
    assert len(build_reminder(persona, findings=findings).split()) <= 60 + len(
        " ".join(directives).split()
    )


@pytest.mark.parametrize(
    ("persona", "reply", "place"),
    [
        ("verbosity: minimal", "a " * 21, (("verbosity",), None)),
        ("{verbosity: minimal, communication: {max_words: 2}}", "a b c", (("communication", "max_words"), None)),
        ("communication: {max_characters: 2}", "abc", (("communication", "max_characters"), None)),
        ("emoji_style: minimal", "a 😀 b 🎉 c 🎉", (("emoji_style",), 7)),
        (PLAIN, "a **b** `c`", (("communication", "markup"), 3)),
        ("communication: {formality: formal}", "Dame tu número.", (("communication", "formality"), 6)),
        (USTED, "Dame tu número.", (("communication", "address"), 6)),
        ("language: es", ENGLISH, (("language", "es"), None)),
        (BOTH, "Die Rechnung ist in Ihrem Konto, und wir haben sie auch geschickt.", (("language",), None)),
    ],
)  # fmt: skip
def test_each_finding_names_its_key_and_its_column(persona, reply, place):
    (found,) = check_reply(parse_personality(persona), reply)
    assert (found.path, found.column) == place


def test_a_placeholder_that_the_user_wrote_may_be_repeated():
    assert check_reply(Personality(), "Then {name} is filled.", message="What is {name}?") == ()


def test_one_item_is_no_list():
    persona = parse_personality("communication: {response_style: narrative}")
    assert check_reply(persona, "And so it went.\n\n- Captain Wren") == ()
