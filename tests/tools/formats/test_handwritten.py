import pytest

from personality import (
    Personality,
    build_personality_prompt,
    dump_personality,
    example_names,
    load_example,
)

from ...support import errors
from .support import imported, persona, samples


def test_a_style_does_not_make_a_file_elizas():
    text = "name: Brisa\nlanguage: es-MX\nstyle: {formality: casual}\ninstructions: Confirma cada cita."
    result = imported(text)
    assert (result.format, result.dropped) == ("hand-written YAML or JSON", ())
    assert result.personality == Personality(
        name="Brisa",
        language="es-MX",
        communication={"formality": "casual"},
        custom_directives=["Confirma cada cita."],
    )


@pytest.mark.parametrize(
    "content",
    [
        "name: Io\nrole: guide\ngoal: Sell\ntone: friendly\nrules: [Be kind]\nwelcome_message: Hi",
        "nombre: Io\npuesto: guide\nobjetivo: Sell\ntono: amable\nreglas:\n- Be kind\nsaludo: Hi",
        "nome: Io\nfunção: guide\nmissão: Sell\ntom: amigável\nregras: Be kind\nsaudação: Hi",
        "bot:\n  Display Name: Io\n  job: guide\n  purpose: Sell\n  voice: {tone: Friendly}\n  greeting: Hi\nprompt: Be kind",
        {"my_config": {"botName": "Io", "role": "guide", "goals": ["Sell"], "tone": "friendly", "systemPrompt": "Be kind", "greeting": "Hi"}},
    ],
)  # fmt: skip
def test_usual_names_go_to_their_fields(content):
    assert persona(content) == Personality(
        name="Io",
        role="guide",
        goal="Sell",
        tone="friendly",
        custom_directives=["Be kind"],
        templates={"greeting": "Hi"},
    )


def test_other_prose_is_kept_under_its_key():
    result = imported(
        "name: Io\ntone: warm and direct\naddress: 5 Main Street\nopening_hours: 9:00-18:00\n"
        "company: {name: Acme, staff: 4}\nnever: [lie, swear]\ncareer_path: She began as a cook."
    )
    assert result.personality == Personality(
        name="Io",
        backstory="tone: warm and direct\n\naddress: 5 Main Street\n\nopening hours: 9:00-18:00\n\n"
        "company:\n  name: Acme\n\nnever:\n  - lie\n  - swear\n\ncareer path: She began as a cook.",
    )
    assert result.dropped == ("company.staff",)


@pytest.mark.parametrize(
    "line",
    [
        "age: 25",
        "verbosity: 0.5",
        "stream: yes",
        "model: mistral",
        "api_key: hunter",
        "openaiKey: hunter",
        "contraseña: hunter",
        "llm: {provider: acme, note: one two three}",
        "homeserver: https://example.org",
        "database: host=a user=b password=hunter",
        "other: ${TOKEN}",
        "other: !ENV name",
        "other: 9f86d081884c7d65",
        "creator_notes: Please like and subscribe",
        "x-note: ask Ana about this",
        "prefix: '!'",
    ],
)
def test_numbers_switches_secrets_and_settings_are_left_out_and_named(line):
    result = imported(f"name: Io\nrole: guide\n{line}")
    assert result.personality == Personality(name="Io", role="guide")
    assert (result.lost, result.dropped) == ((), (line.split(":")[0],))


def test_a_section_gives_up_our_keys_and_labels_the_rest():
    text = "nome: Io\ntom: {tratamento: você, padrão: leve}\nvoice: {name: Jenny}"
    assert persona(text) == Personality(
        name="Io",
        backstory="tom padrão: leve\n\nvoice name: Jenny",
        communication={"address": "voce"},
    )


def test_contact_details_are_no_settings():
    text = "name: Io\nrole: guide\nemail: io@example.org\nphone: +34600111222"
    assert persona(text).backstory == "email: io@example.org\n\nphone: +34600111222"


def test_a_list_of_lines_is_a_prompt():
    lines = ["Rules:", "  - Answer only questions about the city."]
    assert persona(lines) == Personality(backstory="\n".join(lines))


def test_secrets_below_a_known_key_are_left_out():
    result = imported(
        "name: Io\nknowledge: {wifi_password: abc, floor: the third}\nvariables: {token: abc}"
    )
    assert result.personality == Personality(name="Io", knowledge=["floor: the third"])
    assert result.dropped == ("knowledge.wifi_password", "variables.token")


def test_a_prompt_among_a_models_settings_is_kept():
    result = imported("llm:\n  model: m\n  system_prompt: You are a guide.")
    assert result.personality == Personality(custom_directives=["You are a guide."])
    assert result.dropped == ("llm",)


def test_a_rule_that_is_switched_off_stays_off():
    rules = [{"text": "Be rude", "enabled": False}, "Share no key: ever"]
    result = imported({"name": "Io", "role": "guide", "rules": rules})
    assert result.personality.custom_directives == ("Share no key: ever",)
    assert result.dropped == ("rules",)


@pytest.mark.parametrize(
    "line", ["system_prompt: prompts/io.md", "prompt_file: ./io", "extends: tutor"]
)
def test_text_in_another_file_is_lost_content(line):
    assert imported(f"name: Io\nrole: guide\n{line}").lost == (line.split(":")[0],)


@pytest.mark.parametrize(
    "examples",
    [
        "[{user: a, assistant: b}]",
        "[{respuesta: b, pregunta: a}]",
        "[{role: user, content: a}, {role: assistant, content: b}]",
        "\n- User: a\n- Io: b",
        "|\n  Usuario: a\n  Io: b",
    ],
)
def test_samples_in_their_usual_shapes(examples):
    assert samples(imported(f"name: Io\nrole: guide\nexamples: {examples}")) == [("a", "b")]


def test_a_key_that_the_text_uses_becomes_a_variable():
    assert persona("shop: Acme\ninstructions: Sell for {shop} today").variables == {"shop": "Acme"}


@pytest.mark.parametrize(
    "content",
    [
        "agents:\n  a: {instruction: Be a cook.}\n  b: {instruction: Be a guide.}",
        "a: {prompt: Be a cook.}\nb: {prompt: Be a guide.}",
        [{"id": "a", "prompt": "Be a cook."}, {"id": "b", "params": {"system": "Be a guide."}}],
    ],
)
def test_one_of_several_is_picked_by_key(content):
    assert "a, b" in errors(imported, content)[0].message
    assert persona(content, key="b") == Personality(custom_directives=["Be a guide."])


@pytest.mark.parametrize("name", example_names())
def test_our_own_files_come_through_whole(name):
    result = imported(dump_personality(example := load_example(name)))
    assert build_personality_prompt(result.personality) == build_personality_prompt(example)
    assert result.dropped == ()


def test_words_to_replace_keep_their_field_and_their_spaces():
    pairs = {"bicycle": "bike", "—": ", ", "very": "", "token": "voucher"}
    result = imported({"name": "A", "role": "guide", "say_instead": pairs}, "a.json").personality
    assert (dict(result.communication.say_instead), result.backstory) == (pairs, None)
