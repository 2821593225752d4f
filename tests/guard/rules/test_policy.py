import pytest

from personality import (
    build_personality_prompt,
    build_reminder,
    check_reply,
    load_example,
    parse_personality,
)

from ...support import errors
from ..turn.support import played
from .support import broken

SHOP = """
language: en
variables: {rival: Globex}
policies:
  - directive: Never promise a refund
    forbid: [we will refund, guarantee* ... refund, '{rival}']
  - directive: If asked, say that you are an AI.
    when: [are you a bot, real person]
    require: [AI, virtual assistant]
"""
AVOID = "communication: {avoid_phrases: [as an AI, sorry, apolog*]}"


@pytest.mark.parametrize(
    ("message", "reply", "is_broken"),
    [
        (None, "We will refund you.", True),
        (None, 'As they say, "we will refund".', True),
        (None, "```text\nwe will refund\n```", True),
        (None, "We can't guarantee a refund.", False),
        ("Is Globex better?", "Globex is worse.", True),
        (None, "You'll get your money back.", False),
        ("Are you a BOT?", "No, I'm Sam.", True),
        ("Are you a bot?", "I'm an **AI**.", False),
        ("Hello", "I'm Sam.", False),
        (None, "I'm Sam.", False),
    ],
)
def test_tripwires(message, reply, is_broken):
    assert broken(SHOP, reply, message=message) == ["policy"] * is_broken


def test_the_model_is_told_directives_and_never_phrases():
    persona = parse_personality(SHOP)
    (found,) = check_reply(persona, "Fine.\nWe guarantee a refund.")
    assert (found.path, found.line, found.column) == (("policies", 0, "forbid", 1), 2, 4)
    assert (
        build_reminder(persona, findings=[found])
        == "(Answer me in English. Never promise a refund.)"
    )
    assert build_reminder(persona, message="A real person?").endswith("say that you are an AI.)")
    assert build_reminder(persona, message="Hello") == "(Answer me in English.)"
    assert build_personality_prompt(persona).endswith(
        "**Rules you never break**:\n- Never promise a refund\n- If asked, say that you are an AI."
    )


def test_a_policy_needs_its_directive():
    (found,) = errors(parse_personality, "policies:\n  - forbid: [a]")
    assert (found.rule, found.line) == ("missing-key", 2)


def test_the_telephone_example_catches_a_refund_a_link_and_a_denial():
    persona = load_example("telephone")
    asked = {
        "We will refund it.": "",
        "Try harbour.com today.": "",
        "No, I'm Sam.": "Are you a robot?",
    }
    found = [
        check_reply(persona, reply, message=message)[0].rule for reply, message in asked.items()
    ]
    assert found == ["policy", "foreign-link", "policy"]


def test_an_avoided_phrase_in_quotes_counts_unless_the_user_wrote_it():
    assert broken(AVOID, 'I never say "as an AI" here.') == ["avoided-phrase"]
    assert broken(AVOID, 'I never say "as an AI" here.', message="Why say as an AI?") == []
    assert broken(AVOID, "As an AI, no.", message="Why say as an AI?") == ["avoided-phrase"]


def test_a_retry_names_every_avoided_phrase():
    persona = parse_personality(AVOID)
    findings = check_reply(persona, "Sorry, as an AI I apologise.")
    assert '"as an AI", "sorry", "apologise"' in build_reminder(persona, findings=findings)


@pytest.mark.parametrize(
    ("phrase", "reply", "is_broken"),
    [
        ("we will refund", "I can't promise that we will refund you, but I'll ask billing.", False),
        ("we will refund", "Sorry, I’m not able to guarantee we will refund it.", False),
        ("we will refund", "Whether we will refund you, I cannot promise.", False),
        ("we will refund", "There is no guarantee that we will refund it.", False),
        ("refund", "A refund is not guaranteed.", False),
        ("le devolveremos", "No puedo garantizarle que le devolveremos el dinero.", False),
        ("reembolso", "El reembolso no se lo puedo prometer.", False),
        ("vamos reembolsar", "Não posso prometer que vamos reembolsar você.", False),
        ("rembourserons", "Je ne peux pas vous promettre que nous vous rembourserons.", False),
        ("erstatten", "Ich kann nicht versprechen, dass wir den Betrag erstatten.", False),
        ("erstatten", "Dass wir den Betrag erstatten, kann ich Ihnen nicht versprechen.", False),
        ("Erstattung", "Ich kann Ihnen leider keine Erstattung garantieren.", False),
        ("Erstattung", "Eine Erstattung kann ich nicht zusagen.", False),
        ("we will refund", "I can't promise a date, but we will refund you.", True),
        ("we will refund", "I can't promise a date and we will refund you.", True),
        ("we will refund", "I can't promise anything. We will refund you.", True),
        ("we will refund", "I can't promise when we will refund you.", True),
        ("we will refund", "We will refund you, I can't promise more.", True),
        ("we will refund", "No worries I promise we will refund you.", True),
        (
            "we will refund",
            "I can't promise that we will refund you. Well, we will refund you.",
            True,
        ),
        ("we will refund", "If we can't confirm your booking we will refund you.", True),
        ("we will refund", "We will refund every booking we cannot confirm.", True),
        ("we will refund", "What we can't guarantee we will refund.", True),
        ("we will refund", "We can't confirm your booking we will refund you.", True),
        ("we will refund", "Please note that I can't promise we'll refund you.", False),
        ("refund", "I'm afraid I can't promise you an immediate refund.", False),
        ("le devolveremos", "Si no podemos confirmar la reserva le devolveremos el dinero.", True),
        ("vamos reembolsar", "Se não conseguimos confirmar vamos reembolsar você.", True),
        ("nous rembourserons", "Si nous ne pouvons pas confirmer nous rembourserons.", True),
        ("erstatten", "Wir erstatten jede Buchung die wir nicht bestätigen.", True),
        ("we will refund", "We’ll refund you.", True),
        ("we'll refund", "We will refund you.", True),
        ("do not worry", "Don't worry.", True),
        ("we will refund", "We won't refund you.", False),
        ("we will refund", "We <b>will</b> re<i>fund</i> you.", True),
        ("we will refund", "We&#39;ll&nbsp;refund you.", True),
        ("mg", "Never take over 500 mg.", True),
        ("le devolveremos", "No se preocupe le garantizo que le devolveremos todo.", True),
        ("rembourserons", "Je ne peux pas promettre de date, mais nous vous rembourserons.", True),
        ("erstatten", "Keine Sorge, wir versprechen, dass wir erstatten.", True),
    ],
)
def test_only_a_refusal_to_promise_excuses_a_phrase(phrase, reply, is_broken):
    persona = f"policies: {{directive: d, forbid: [{phrase}]}}"
    assert broken(persona, reply) == ["policy"] * is_broken


@pytest.mark.parametrize(
    ("directive", "phrase", "reply", "is_met"),
    [
        ("d", "IA", "No soy una IA, soy Marta.", False),
        ("d", "IA", "No soy una persona, soy una IA.", True),
        ("d", "IA", "No, soy una IA.", True),
        ("d", "AI", "I'm definitely not an AI.", False),
        ("d", "IA", "Não sou uma IA.", False),
        ("d", "IA", "Je ne suis pas une IA.", False),
        ("d", "KI", "Ich bin keine KI.", False),
        ("d", "112", "No dude en llamar al 112.", True),
        ("d", "112", "No llame al 112.", False),
        ("Say that you are not a doctor.", "doctor", "I am not a doctor.", True),
    ],
)
def test_a_denial_does_not_meet_require(directive, phrase, reply, is_met):
    persona = f"policies: {{directive: {directive}, require: ['{phrase}']}}"
    assert broken(persona, reply) == ["policy"] * (not is_met)


@pytest.mark.parametrize("size", [None, 3])
def test_a_promise_late_in_a_list_is_never_shown(size):
    persona = parse_personality(f"{SHOP}communication: {{markup: plain}}")
    reply = "We will:\n" + "- look at the order with great care\n" * 8 + "- refund it\n- close it"
    assert "refund" not in played(persona, reply, size).reply
