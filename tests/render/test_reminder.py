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
from personality._adherence.checking import REPLY_RULES
from personality._bundled import locales, words

from ..support import ROOT, errors

FULL = load_personality(ROOT / "tests/render/full.yaml")
each_locale = pytest.mark.parametrize("locale", locales())


def broke(*rules):
    path = ("communication", "avoid_phrases", 0)
    return [
        Diagnostic(rule=r, message="", path=path if r == "avoided-phrase" else ()) for r in rules
    ]


def test_the_reminders_of_the_examples(golden_prompt):
    golden_prompt(
        "\n\n".join(build_reminder(load_example(name)) for name in example_names()), "reminders"
    )


@each_locale
def test_every_locale_has_all_the_wording(locale):
    assert words(locale, "reminder").keys() == words("en", "reminder").keys()
    assert words(locale, "reminder")["address"]["own"].keys() == words(locale)["pronouns"].keys()


@each_locale
def test_each_broken_rule_is_pressed_in_its_own_way(locale):
    persona = extend_personality(FULL, {"communication": {"markup": "plain"}})
    texts = [build_reminder(persona, findings=broke(rule), locale=locale) for rule in REPLY_RULES]
    assert len({*texts, build_reminder(persona, locale=locale)}) == len(REPLY_RULES) + 1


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


def test_its_wording_can_be_replaced():
    fragments = {"reminder": "[{{ name }}: {{ max_words }}; {{ broken | join }}]"}
    assert build_reminder(FULL, findings=broke("emoji"), fragments=fragments) == "[NAME: 60; emoji]"
    assert build_personality_prompt(FULL, fragments=fragments) == build_personality_prompt(FULL)
    assert (
        "`rulez`" in errors(build_reminder, FULL, fragments={"reminder": "{{ rulez }}"})[0].message
    )
