"""Limits, links, policies and locks, out to other tools and back."""

import json

import attrs
import pytest

from personality import (
    Personality,
    build_personality_prompt,
    dump_personality,
    export_personality,
    parse_personality,
)

from .support import imported, persona
from .test_exporting import PROMPTS, edited

SAM = Personality(
    name="Sam",
    gender="feminine",
    role="guide",
    language="en",
    communication={
        "markup": "whatsapp",
        "max_sentences": 3,
        "max_questions": 0,
        "max_emoji": 0,
        "allowed_links": ["acme.example", "https://help.example/tours"],
    },
    policies=[
        {"directive": "Promise no refund.", "forbid": ["will refund"], "fallback": "Ask Ana."},
        {"directive": "Say that you are an AI.", "when": ["a bot"], "require": ["AI"]},
    ],
    locked=["policies", "communication.allowed_links"],
)


@pytest.mark.parametrize("to", PROMPTS)
def test_an_export_has_the_prompt_and_names_the_rest(cli, to):
    result = cli("export", "-", "--to", to, "--model", "m", stdin=dump_personality(SAM))
    assert PROMPTS[to](result.out) == build_personality_prompt(SAM)
    lost = "policies.forbid, policies.fallback, policies.when, policies.require, locked"
    assert f"note: the other tool has no place for: {lost}\n" in result.err


@pytest.mark.parametrize("to", ["eliza", "crewai", "modelfile"])
def test_what_the_prompt_says_comes_back_as_text(to):
    back = build_personality_prompt(persona(export_personality(SAM, to, model="m")))
    assert all(
        line in back for line in build_personality_prompt(SAM).splitlines() if line[:1] == "-"
    )


def test_a_card_and_our_own_file_come_back_equal():
    for text in (export_personality(SAM, "card"), dump_personality(SAM)):
        result = imported(text)
        assert (result.personality, result.dropped) == (SAM, ())


def test_an_edit_to_the_cards_gender_wins():
    back = edited(SAM, description=lambda text: text.replace("as female", "as male"))
    assert (back.gender, back.policies, back.locked) == (None, SAM.policies, SAM.locked)
    assert "as female" not in build_personality_prompt(back)


def test_an_edited_policy_comes_back_as_prose_and_its_checks_are_named():
    result = imported(export_personality(SAM, "card").replace("no refund", "no discount", 1))
    assert "Promise no discount." in result.personality.backstory
    assert attrs.evolve(result.personality, backstory=None) == attrs.evolve(SAM, policies=())
    assert result.lost == ("policies",)


def test_policies_in_translation():
    result = imported("nombre: Io\nrol: guía\npolíticas:\n- {directiva: No fíes., prohibir: te fío, dueño: Ana}\n- Saluda.")  # fmt: skip
    policies = [{"directive": "No fíes.", "forbid": ["te fío"]}, {"directive": "Saluda."}]
    assert result.personality == Personality(name="Io", role="guía", policies=policies)
    assert result.lost == ("políticas.dueño",)


@pytest.mark.parametrize(
    "line",
    [
        "policies: Returns within 30 days",
        "policies:\n  - Returns within 30 days",
        "policies:\n  returns: Within 30 days",
        "locked: the cellar door",
        "gender: female",
        "allowed links: only our own site",
    ],
)
def test_the_same_keys_with_another_meaning_are_prose(line):
    assert persona(f"name: Io\nrole: guide\n{line}") == Personality(name="Io", role="guide", backstory=line)  # fmt: skip


GUARDED = {
    "role": "shop assistant",
    "enforce": {"too-long": "report", "emoji": "off"},
    "only_known": ["prices"],
    "behavior": {"disclose_ai": True},
    "templates": {"fallback": {"en": "I will ask a colleague.", "es": "Se lo pregunto a alguien."}},
    "policies": [{"directive": "No refunds.", "fallback": {"en": "Ask Ana.", "es": "Pregunte."}}],
}


def test_the_guards_survive_a_hand_written_file_and_a_card():
    guarded = parse_personality(GUARDED)
    assert imported(GUARDED | {"name": "Ana"}).personality == attrs.evolve(guarded, name="Ana")
    assert imported(export_personality(guarded, "card")).personality == guarded


def test_a_runtimes_own_fallback_and_enforce_are_not_taken_for_ours():
    result = imported(
        GUARDED | {"name": "A", "templates": {}, "fallback": "gpt-4o", "enforce": True}
    )
    assert (result.personality.templates.fallback, result.personality.enforce) == (None, {})
    assert result.dropped == ("enforce",)


def test_an_export_names_each_guard_that_stays_behind(cli):
    notes = cli("export", "-", "--to", "eliza", stdin=json.dumps(GUARDED)).err
    for key in ("enforce", "only_known", "disclose_ai", "templates.fallback", "policies.fallback"):
        assert key in notes
