import unicodedata

import attrs
import pytest

from personality import (
    Personality,
    build_personality_prompt,
    build_reply,
    example_names,
    load_example,
)

# Model-written.
ROLES = {
    "en": [
        "Support agent for a shoe shop",
        "Customer support assistant",
        "Math Tutor",
        "Support agent for El Corte Inglés",
    ],
    "es": ["Asistente virtual", "Agente de soporte", "Asistente de The Body Shop"],
    "pt": ["Assistente virtual", "Atendente de uma loja de sapatos", "Atendimento ao cliente"],
    "fr": ["Conseiller client", "Assistant d\u2019une boutique de chaussures"],
    "de": ["Kundenberater", "Virtueller Assistent", "Support-Mitarbeiter im Schuhladen"],
    None: ["Tutor", "Support-Agent", "Assistente di un negozio", "Virtuele assistent", "客服助手"],
}


def prompts_locale(persona):
    prompt, locales = build_personality_prompt(persona), filter(None, ROLES)
    return next(one for one in locales if build_personality_prompt(persona, locale=one) == prompt)


def own_language(persona):
    """None if the prompt is the Spanish one that follows the user."""
    following = build_personality_prompt(attrs.evolve(persona, language="auto"), locale="es")
    return None if build_personality_prompt(persona) == following else prompts_locale(persona)


@pytest.mark.parametrize("language", ROLES)
def test_a_short_role_shows_its_language_or_none(language):
    for role in ROLES[language]:
        for typed in (role, unicodedata.normalize("NFD", role)):
            assert own_language(Personality(name="Sam", role=typed)) == language, role


@pytest.mark.parametrize("name", example_names())
def test_a_whole_persona_shows_its_language(name):
    persona = load_example(name)
    bare = attrs.evolve(persona, language=None, languages_supported=())
    assert own_language(bare) == persona.language[:2]


def test_phrases_to_look_for_are_no_evidence():
    policy = {"directive": "Never promise it.", "forbid": ["le devolvemos el dinero de la compra"]}
    assert own_language(Personality(policies=[policy])) == "en"


@pytest.mark.parametrize(
    ("role", "supported", "locale"),
    [
        ("x", ["fr", "en"], "fr"),
        ("x", ["it"], "en"),
        ("Vendedor", ["en", "pt"], "pt"),
        ("Asistente de ventas", ["en", "es"], "es"),
    ],
)
def test_supported_languages_settle_what_the_text_does_not(role, supported, locale):
    assert prompts_locale(Personality(role=role, languages_supported=supported)) == locale


def test_the_prompt_and_the_fixed_messages_follow_it():
    persona = Personality(name="Sam", role="Customer support assistant")
    assert build_personality_prompt(persona) == (
        "## Your personality\n\nYour name is Sam.\n\n**Role**: Customer support assistant"
    )
    assert build_reply(persona, "greeting").startswith("Hello, I'm Sam.")


def test_where_it_is_unclear_the_prompt_is_spanish_and_follows_the_user():
    prompt = build_personality_prompt(Personality(name="Sam"))
    assert prompt == build_personality_prompt(Personality(name="Sam", language="auto"), locale="es")
