import pytest

from personality import (
    Diagnostic,
    Personality,
    build_personality_prompt,
    build_reminder,
    check_reply,
    example_names,
    extend_personality,
    load_example,
    load_personality,
    parse_personality,
)
from personality._core.bundled import locales, words
from personality._guard.rules.registry import RULES_BY_ID as REPLY_RULES

from ...support import ROOT, errors

FULL = load_personality(ROOT / "tests/core/render/full.yaml")
each_locale = pytest.mark.parametrize("locale", locales())


def broke(*rules):
    return [
        Diagnostic(rule=r, message="", value="so" if r == "avoided-phrase" else None) for r in rules
    ]


def test_the_reminders_of_the_examples(golden_prompt):
    golden_prompt(
        "\n\n".join(build_reminder(load_example(name)) for name in example_names()), "reminders"
    )


@each_locale
def test_every_locale_has_all_the_wording(locale):
    assert words(locale)["reminder"].keys() == words("en")["reminder"].keys()
    address = words(locale)["reminder"]["address"]
    assert address["own"].keys() == address["hints"].keys() == words(locale)["pronouns"].keys()


@each_locale
@pytest.mark.parametrize("rule", [rule for rule in REPLY_RULES if rule != "policy"])
def test_each_broken_rule_is_pressed(locale, rule):
    persona = extend_personality(FULL, {"communication": {"markup": "plain"}})
    important = words(locale)["reminder"]["stress"].partition("{")[0]
    assert important in build_reminder(persona, findings=broke(rule), locale=locale)
    assert important not in build_reminder(persona, findings=broke("unknown"), locale=locale)


def test_a_limit_in_characters_is_asked_for_in_words():
    persona = parse_personality("communication: {max_characters: 300, max_words: 200}")
    assert build_reminder(persona, locale="en") == "(Answer me in about 30 words.)"


def test_when_the_rules_do_not_fit_the_broken_ones_stay(monkeypatch):
    monkeypatch.setattr("personality._guard.reminder.MAX_WORDS", 10)
    persona = parse_personality(
        "{language: en, emoji_style: none, communication: {markup: plain, max_words: 41}}"
    )
    assert (
        build_reminder(persona, findings=broke("emoji"))
        == "(Answer me in English. Important: answer with no emoji.)"
    )


@each_locale
@pytest.mark.parametrize("findings", [[], broke(*REPLY_RULES)])
def test_it_has_at_most_60_words_and_cuts_no_text(locale, findings):
    wordy = {"role": "very " * 70 + "long", "languages_supported": list(locales())}
    reminder = build_reminder(extend_personality(FULL, wordy), findings=findings, locale=locale)
    assert len(reminder.split()) <= 60
    assert "very" not in reminder


def test_nothing_to_say_gives_nothing():
    assert build_reminder(Personality(prefix=">", expertise="a")) == ""


def test_a_retry_names_the_phrase_and_the_language():
    persona = parse_personality(
        "language: auto\ncommunication: {avoid_phrases: [sorry, of course]}"
    )
    reply = "Of course, you can find it in the mail that we sent with your order."
    findings = check_reply(persona, reply, message="¿Dónde está la factura de mi pedido?")
    assert build_reminder(persona, findings=findings).endswith(
        'in Spanish and without saying "of course".)'
    )


@pytest.mark.parametrize(
    ("persona", "rule", "hint"),
    [
        ("{language: es, communication: {address: usted}}", "wrong-address", "«le recomiendo»"),
        ("{language: es-AR, communication: {address: vos}}", "wrong-address", "«tenés que»"),
        ("{language: de, communication: {address: Sie}}", "wrong-address", "„Sie können“"),
        ("{communication: {response_style: bullet_points}}", "layout", "tras la quinta viñeta"),
        ("{communication: {response_style: bullet_points, max_words: 70}}", "too-long", "segunda"),
    ],
)
def test_only_a_retry_shows_words_to_copy(persona, rule, hint):
    persona = parse_personality(persona)
    assert hint in build_reminder(persona, findings=broke(rule))
    assert hint not in build_reminder(persona)


@pytest.mark.parametrize(
    ("persona", "rule", "locale"),
    [
        ("{emoji_style: minimal}", "emoji", "en"),
        ("{communication: {response_style: bullet_points, markup: plain}}", "layout", "en"),
        ("{language: fr, communication: {address: vous}}", "wrong-address", "es"),
    ],
)
def test_a_retry_shows_nothing_that_the_reply_may_not_have(persona, rule, locale):
    reminder = build_reminder(parse_personality(persona), findings=broke(rule), locale=locale)
    assert reminder.partition("Important")[2].count(".") == 1


def test_a_retry_asks_for_less_and_leaves_the_quirk_out():
    persona = parse_personality("communication: {max_words: 100, quirks: [You hum.]}")
    assert build_reminder(persona, locale="en") == (
        "(Answer me in about 60 words. First give the facts that I asked for, with exact figures. Then a touch of character: You hum.)"
    )
    assert build_reminder(persona, findings=broke("too-long"), locale="en") == (
        "(Important: answer in about 40 words.)"
    )


def test_its_wording_can_be_replaced():
    fragments = {"reminder": "[{{ name }}: {{ max_words }}; {{ broken | join }}]"}
    assert build_reminder(FULL, findings=broke("emoji"), fragments=fragments) == "[NAME: 60; emoji]"
    assert build_personality_prompt(FULL, fragments=fragments) == build_personality_prompt(FULL)
    assert (
        "`rulez`" in errors(build_reminder, FULL, fragments={"reminder": "{{ rulez }}"})[0].message
    )
