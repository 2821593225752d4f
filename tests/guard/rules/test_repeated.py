import pytest

from personality import Personality, build_reminder, check_reply

from ...support import errors, rules
from .support import broken

STOCK = [
    "Ahoy there! Feed him twice a day, steady as she goes, and rest. Fair winds, friend!",
    "Ahoy there! Walk him early, steady as she goes, at dawn. Fair winds, friend!",
]


@pytest.mark.parametrize(
    ("reply", "value"),
    [
        ("Ahoy there, brush him once a week.", "ahoy there"),
        ("Brush him once a week. Fair winds, friend! 😀", "fair winds friend"),
        ("Brush him weekly, **steady** as she goes, with care.", "steady as she goes"),
    ],
)
def test_an_opener_a_closer_or_a_run(reply, value):
    (found,) = check_reply(Personality(), reply, history=STOCK)
    assert (found.rule, found.value) == ("repeated", value)
    assert check_reply(Personality(), reply, history=[*STOCK, "a", "b"]) == (found,)
    assert check_reply(Personality(), reply, history=[*STOCK, "a", "b", "c"]) == ()
    assert check_reply(Personality(), reply, history=STOCK[:1]) == ()


@pytest.mark.parametrize(
    ("persona", "reply", "message"),
    [
        ("role: a", "Sí, claro.", None),
        ("knowledge: We open from Monday to Friday.", "We open from Monday to Friday.", None),
        (
            "policies: {directive: d, require: not medical advice}",
            "Please note that this is not medical advice.",
            None,
        ),
        ("role: a", "Turn left at the old mill.", "Say that again, please"),
        ("role: a", "Gire a la izquierda en el molino.", "¿Me lo repites?"),
    ],
)
def test_what_may_be_said_every_time(persona, reply, message):
    assert broken(persona, reply, message=message, history=[reply] * 4) == []


@pytest.mark.parametrize(
    "reply",
    [
        "Your flight from JFK to SEA is booked. Please confirm if you want to proceed.",
        "Take one a day, with a glass of water, at night. Do not take it if you are pregnant.",
        "Call an ambulance! Keep him warm until it comes.",
        "Recójalo en la planta baja, junto a la entrada. ¿Me confirma la dirección?",
        "Não tome com álcool! O pedido chega amanhã.",
        "Veuillez confirmer votre adresse. Le colis part de Lyon.",
        "Bitte bestätigen Sie die Buchung. Der Zug fährt ab Köln.",
    ],
)
def test_the_job_is_no_repetition(reply):
    assert broken("role: a", reply, history=[reply] * 4) == []


@pytest.mark.parametrize(
    "stock",
    [
        "If you have any other questions, feel free to ask.",
        "¿Hay algo más en lo que pueda ayudarle?",
        "Fico à disposição.",
        "N'hésitez pas à me contacter.",
        "Vielen Dank für Ihre Frage.",
    ],
)
def test_a_courtesy_is_stock_in_any_language(stock):
    history = [f"A {number}. {stock}" for number in (1, 2)]
    assert broken("role: a", f"B 3 or 4. {stock}", history=history) == ["repeated"]


@pytest.mark.parametrize(
    ("quirk", "flourish"),
    [("Llamas «campista» al cliente.", "Hola, campista."), ("Você chama a cliente de «flor».", "Vou te chamar de flor!")],
)  # fmt: skip
def test_a_quirk_that_has_set_into_one_sentence(quirk, flourish):
    history = [f"{flourish} A {number} B C D." for number in (1, 2)]
    persona = f"communication: {{quirks: [{quirk}]}}"
    assert broken(persona, history[0], history=history) == ["repeated"]


@pytest.mark.parametrize("history", ["a reply", [{"role": "assistant"}], 3])
def test_a_history_is_a_list_of_texts(history):
    assert rules(errors(check_reply, Personality(), "a", history=history)) == ["wrong-type"]


@pytest.mark.parametrize(
    "pattern",
    ["Ah, it costs ${} a day.", "Certainly! It costs ${} a day.", "Hello Robin! It costs ${}.", "It costs ${} a day buddy.", "Son {} €. Quedo a su entera disposición."],
)  # fmt: skip
def test_a_one_word_opener_a_greeting_or_a_catchphrase(pattern):
    *history, reply = map(pattern.format, range(4))
    assert broken("communication: {catchphrases: buddy}", reply, history=history) == ["repeated"]


def test_a_conversation_is_shown_an_emoji_that_changes():
    persona = Personality(language="en", emoji_style="moderate")
    assert build_reminder(persona, message="Hello").endswith(
        "Start with an emoji that fits, such as 😊.)"
    )
    assert build_reminder(persona, message="Hello", history=["a"]).endswith("such as 🙌.)")
    assert "such as" not in build_reminder(persona) + build_reminder(
        Personality(emoji_style="minimal"), message="Hi"
    )
