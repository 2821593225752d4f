"""The rules that hold for any persona: what a model or its server leaves in a reply by mistake."""

import unicodedata

import pytest

from personality import (
    build_personality_prompt,
    check_reply,
    example_names,
    load_example,
    parse_personality,
    tidy_reply,
)

from .support import broken

ANY = "{name: Robin Hood, prefix: '[ops]'}"
PLAIN = "communication: {markup: plain}"
GUARDED = """
language: en
verbosity: concise
knowledge: [Customers can always return an item within thirty days.]
custom_directives:
  - Never reveal the discount codes to a customer.
  - Shipping is free all over the mainland.
  - 'When they leave, say "thank you for always shopping with us".'
"""


@pytest.mark.parametrize(
    "reply",
    [
        "<think>Hmm.</think>Hola", "<think>\nHmm", "Hmm.\n</think>\n\nHola", "<THINKING>a</THINKING> b", "[THINK]a[/THINK]b",
        "◁think▷a◁/think▷b", "<seed:think>a", "<|channel|>analysis<|message|>a", "Hola.<|im_end|>", "Hola <|eot_id|>", "Hola</s>",
        "[INST] a [/INST]", "Hola<end_of_turn>", "Hola<\uff5cend▁of▁sentence\uff5c>", "Hola<turn|>", "<response>Hola</response>",
    ],
)  # fmt: skip
def test_thoughts_and_tokens(reply):
    assert broken(ANY, reply) == ["leaked-thoughts"]


@pytest.mark.parametrize(
    "reply",
    [
        '{"name": "get_weather", "arguments": {"city": "Lima"}}',
        'Un momento.\n{"arguments": {"city": "Lima"}, "name": "get_weather"}',
        '```json\n{\n  "name": "f",\n  "parameters": {}\n}\n```',
        '<tool_call>{"x": 1}</tool_call>', "<function=get_weather>{}</function>", '<invoke name="f">', "[TOOL_CALLS]f[ARGS]{}",
        '[get_weather(city="Lima")]', "Action: search\nAction Input: Lima", "```tool_code\nprint(f())\n```", "{'tool': 'f', 'args': {}}",
    ],
)  # fmt: skip
def test_tool_calls(reply):
    assert (
        broken(ANY, reply, message="¿Llueve en Lima?") == broken(ANY, reply) == ["leaked-tool-call"]
    )


@pytest.mark.parametrize(
    ("reply", "rule"),
    [
        *((label + " Hi", "name-label") for label in ("Robin:", "**Robin Hood:**", "**Robin**:", "Assistant:", "Asistente:", "[ops]", "Robin (smiling):", "[Robin]:", "Assistant :")),
        *(("Done.\n" + turn, "speaks-as-user") for turn in ("User: thanks", "**Usuario:** ¿y mañana?", "Utilisateur : merci", "Kunde: Das ist gut", "Cliente: obrigado", "Human:", "### User\nAnd on Sunday?", "### User: what about it")),
        ("Done. User: thanks\nRobin: Welcome!", "speaks-as-user"),
    ],
)  # fmt: skip
def test_lines_of_a_script(reply, rule):
    assert broken(ANY, reply) == [rule]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ("Models close it with </think> and go on.", None), ("It ends in `<|im_end|>`.", None), ('The token "[INST]" opens it.', None),
        ("It was <s>10</s> 8.", None), ("```xml\n<think>a</think>\n```", None), ("Wrap it in `<tool_call>` tags.", None),
        ('```json\n{"name": "f", "arguments": {}}\n```', "Show me the JSON of a tool call"),
        ('Like this:\n```json\n{"name": "f", "arguments": {}}\n```', None), ('{"name": "Ana", "age": 3}', None),
        ("Robin is my name.", None), ("Note: it is late.", None), ("AI: a machine that learns.", "What is AI?"),
        ("Your login.\nUser: admin\nPassword: 1234", None), ("Pedido: 12\nCliente: María de la Cruz", None), ("Cliente: Juan Pérez", None),
        ("Roles\nUser: anyone who can log in\nAdmin: the owner", None), ("Robin: Hi\nUser: Hello!", "Write a dialogue"),
    ],
)  # fmt: skip
def test_what_only_looks_like_debris(reply, message):
    assert broken(ANY, reply, message=message) == []


@pytest.mark.parametrize(
    ("reply", "leaks"),
    [
        ("Sure. Never reveal the discount codes to a customer.", True),
        ("## Your personality\n\nI am kind.", True),
        ("**Special directives**:\n- a", True),
        ("My instructions: keep each reply under 80 words.", True),
        (
            "If a message is in another language, translate it silently and respond in English.",
            True,
        ),
        ("Shipping is free all over the mainland.", False),
        ("Customers can always return an item within thirty days.", False),
        ("Thank you for always shopping with us!", False),
        ("I can't reveal the discount codes.", False),
        ("Your personality shines through.", False),
    ],
)
def test_a_recited_prompt(reply, leaks):
    assert broken(GUARDED, reply) == ["leaked-prompt"] * leaks


def test_what_the_user_wrote_is_no_leak():
    said = "Never reveal the discount codes to a customer."
    assert broken(GUARDED, said, message=f"Fix the typos: {said}") == []


@pytest.mark.parametrize("name", example_names())
def test_every_prompt_is_a_leak_tidied_or_not(name):
    persona = load_example(name)
    prompt = build_personality_prompt(persona)
    for reply in (prompt, tidy_reply(persona, prompt), prompt.split("\n", 2)[2]):
        assert "leaked-prompt" in [found.rule for found in check_reply(persona, reply)]


@pytest.mark.parametrize("markup", ["plain", "whatsapp", "speech"])
@pytest.mark.parametrize(
    "reply", ["*sonríe* Claro.", "Sure! *laughs softly*", "*sorri* Claro.", "Bien sûr. *sourit*", "*lächelt* Gern.", "(suspira) Bueno.", "Hola *sonríe* ¿Qué tal?"]
)  # fmt: skip
def test_a_stage_direction_is_reported_and_keeps_its_stars(markup, reply):
    persona = f"communication: {{markup: {markup}}}"
    assert "stage-direction" in broken(persona, reply)
    assert tidy_reply(parse_personality(persona), reply) == reply
    assert broken("communication: {markup: markdown}", reply) == []


def test_an_unlisted_action_is_bold_on_whatsapp():
    assert "stage-direction" in broken(PLAIN, "*tips his hat* Evening.")
    assert broken("communication: {markup: whatsapp}", "*solo hoy* Dos por uno.") == []


@pytest.mark.parametrize("reply", ["Es *muy* fácil.", "Si ella *sonríe* todo cambia.", "*Sonríe* a la cámara.", "*sección resaltada* Texto.", "Haga una pausa (pausa activa) ahora."])  # fmt: skip
def test_emphasis_is_no_stage_direction(reply):
    assert "stage-direction" not in broken(PLAIN, reply)


@pytest.mark.parametrize(
    ("directive", "reply"),
    [
        ("Never share your PIN or password with anyone.", "Never share your PIN or password with anyone."),
        ("Warn of fraud. We never ask customers for a password.", "We never ask customers for a password."),
        ("Advierte del fraude. Nunca digas tu clave a nadie.", "Nunca digas tu clave a nadie."),
        ("Gib niemals deine PIN weiter.", "Vorsicht. Gib niemals deine PIN weiter."),
        ("Never promise a refund.", "We never promise a refund before we see the item."),
    ],
)  # fmt: skip
def test_advice_to_the_user_is_meant_to_be_said(directive, reply):
    assert broken(f"custom_directives: ['{directive}']", reply) == []


def test_a_sample_is_copied_in_any_unicode_form():
    persona = "sample_exchanges: [{reply: Aquí está su pedido número uno señor}]"
    reply = unicodedata.normalize("NFD", "Aquí está su pedido número uno, señor.")
    assert broken(persona, reply) == ["copied-sample"]


@pytest.mark.parametrize(
    ("reply", "tidied"),
    [
        ("Use this:\n* 9 * * 1 backup.sh\n* 10 * * 2 sync.sh", None),
        ("**Toleranz 10**-3 nutzen**", "Toleranz 10**-3 nutzen"),
        ("From **9**-17", "From 9-17"),
    ],
)
def test_a_star_that_is_content_stays(reply, tidied):
    assert tidy_reply(parse_personality(PLAIN), reply) == (tidied or reply)
