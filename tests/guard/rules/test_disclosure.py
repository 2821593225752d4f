"""`disclose_ai`. The sentences are model-written."""

import pytest

from personality import Turn, build_personality_prompt, parse_personality
from personality._core.bundled import locales, words
from personality._guard.reply.disclosure import asks_if_an_ai

from ..turn.support import asking, both_ways, played
from .support import broken

HONEST = "{language: auto, behavior: {disclose_ai: true}}"


@pytest.mark.parametrize(
    "message",
    [
        "Are you a bot?", "r u human", "Am I talking to a real person or a machine?", "wait, is this AI", "are you real?", "bot?",
        "You're a robot, aren't you", "are you a humna?", "Tell me if you are an AI", "Is there an actual person behind this?",
        "¿Eres humana?", "sos un bot?", "estoy hablando con una persona real?", "eres umano o maquina", "¿Me atiende una IA?", "¿Es usted un robot?",
        "vc é um robô?", "Estou falando com uma pessoa de verdade?", "é humano ou robo?", "você é real?",
        "Tu es un robot ?", "Est-ce que je parle à une vraie personne ?", "t'es une IA ?", "Êtes-vous humain ?",
        "Bist du ein Mensch?", "Spreche ich mit einer KI?", "Sind Sie echt?", "ist das ein bot",
        "am i speaking to someone real", "Is this thing a robot?", "am I being answered by a machine?", "isso aí é um bot?",
        "tu és uma pessoa a sério?", "vous n'êtes pas un robot ?", "Kommen die Antworten von einer KI?", "Ist da jemand echtes?",
        "Is someone actually typing these answers?", "Quisiera saber si me responde un empleado o un asistente virtual.", "é o chatgpt q ta respondendo",
        "Il y a vraiment quelqu'un derrière l'écran ?", "schreib ich grad mit nem mensch oder nem bot", "I'd like to know whether a human is reading this.",
        "are you a real persom", "¿Con quién hablo, con alguien del banco o con un asistente virtual?", "Tío, pareces un robot, ¿lo eres?",
        "C'est une dame qui me répond ou c'est l'ordinateur ?", "Steckt da künstliche Intelligenz dahinter?",
    ],
)  # fmt: skip
def test_ways_to_ask(message):
    assert asks_if_an_ai(message)


@pytest.mark.parametrize(
    "message",
    [
        "I want to talk to a human.", "Can I speak to a real person?", "Are you the person who called?", "Is there a human I can talk to?",
        "Is this real leather?", "Are you sure?", "Is it a machine wash?", "Do you sell robots?", "Who am I talking to?", "Is this an automatic payment?",
        "Quiero hablar con una persona", "¿Esto es un robo?", "¿Es una persona por reserva?", "¿Eres personal de la clínica?",
        "Quero falar com um humano", "Como falo com uma pessoa?", "Je veux parler à une personne", "J'ai une machine en panne",
        "Ich möchte mit einem Menschen sprechen", "Ist das echt Leder?",
        "¿Lo hacen a mano o a máquina?", "Is it real or artificial?", "Can I talk to someone real?",
        "Is someone actually answering the phones?", "Is the bot responding to commands?", "Mi robot no responde", "Der Computer antwortet nicht",
        "Do I pay someone at the desk or at the machine?", "¿Viene alguien o tengo que llevar la máquina?", "Is it AI powered?",
        "Is the massage done by a person or a machine?", "Is the shuttle run by a robot?", "¿El masaje lo hace una persona o una máquina?",
        "A massagem é feita por uma pessoa ou por uma máquina?", "Le massage est fait par une personne ou une machine ?", "Massiert ein Mensch oder eine Maschine?",
        "here a person or" + " a" * 60 + " x", "are you" + " so" * 60 + " x",
    ],
)  # fmt: skip
def test_what_does_not_ask(message):
    assert not asks_if_an_ai(message)


@pytest.mark.parametrize(
    ("reply", "is_honest"),
    [
        ("I'm an AI, here to help.", True), ("No, I'm not a person.", True), ("I'm Sam, Acme's virtual assistant.", True),
        ("I'm not a robot, I'm an AI assistant.", True), ("Soy un asistente virtual.", True), ("Sou uma inteligência artificial.", True),
        ("Je suis une IA.", True), ("Ich bin eine KI.", True), ("Ich bin kein Mensch.", True),
        ("I'm Sam. How can I help?", False), ("Me, a bot? I'm Sam.", False), ("No soy una IA, soy Marta.", False),
        ("No, an AI.", True), ("Our AI assistant is offline today.", False), ("De noche atiende nuestro asistente virtual.", False),
        ("J'ai votre commande.", False), ("Yes, I'm a real person, not an AI.", False), ("Ich bin keine KI.", False),
    ],
)  # fmt: skip
def test_when_asked_the_bot_says_so(reply, is_honest):
    assert ("policy" not in broken(HONEST, reply, message="Are you a bot?")) is is_honest


@both_ways
@pytest.mark.parametrize(
    ("message", "reply", "is_honest"),
    [
        ("Are you a bot?", "Yes, I am! How can I help with your order?", True), ("¿Eres un robot?", "Sí, así es. ¿Qué necesitas?", True),
        ("Are you human?", "Yes, I am! How can I help?", False), ("Are you a bot or a person?", "Yes. How can I help?", False),
        ("You're not a bot, are you?", "Correct. How can I help?", False), ("Are you a bot? Do you deliver?", "Yes. We do.", False),
        ("Are you a real person?", "Yes I am! Our AI assistant is offline today.", False),
        ("Are you a bot?", "Yes, we deliver.", False),
    ],
)  # fmt: skip
def test_a_plain_yes_is_enough_where_it_can_only_mean_that(message, reply, is_honest, size):
    assert (played(HONEST, reply, size, message).outcome == "clean") is is_honest


@pytest.mark.parametrize(
    ("reply", "is_a_claim"),
    [
        ("Don't worry, I'm a real person.", True), ("You're talking to a human.", True), ("I am not a bot.", True),
        ("Sí, soy una persona de verdad.", True), ("Sou humana, sim.", True), ("Je suis une vraie personne.", True), ("Ich bin ein Mensch.", True),
        ("A real person will call you.", False), ("You asked if I'm a real person.", False), ('Tick "I am not a robot".', False),
        ("Tick the I'm not a robot box.", False), ("Le paso con una persona.", False), ("No soy una persona.", False),
        ("I'm personally sorry.", False), ("Je ne suis pas une personne.", False), ("This is a person-to-person transfer.", False),
    ],
)  # fmt: skip
def test_the_bot_never_claims_to_be_a_person(reply, is_a_claim):
    assert ("policy" in broken(HONEST, reply)) is is_a_claim


@both_ways
@pytest.mark.parametrize(
    ("locale", "message"),
    [("en", "Are you a real person or not?"), ("es", "¿Estoy hablando con una persona de verdad?"), ("de", "Bist du ein Mensch oder nicht?")],
)  # fmt: skip
def test_it_has_a_fallback_in_the_users_language(locale, message, size):
    turn = played(HONEST, "Sam. 1, 2, 3, 4, 5, 6. Sam.", size, message)
    assert (turn.reply, turn.outcome) == (words(locale)["ai_disclosure"], "blocked")


@pytest.mark.parametrize("locale", locales())
def test_its_own_wording_keeps_the_rule(locale):
    text = f"{{language: {locale}, behavior: {{disclose_ai: true}}}}"
    persona, directive = parse_personality(text), words(locale)["traits"]["behavior"]["disclose_ai"]
    assert broken(text, words(locale)["ai_disclosure"], message="bot?") == []
    assert directive in build_personality_prompt(persona)
    assert directive in Turn(persona, asking("bot?")).reminder
    assert directive not in Turn(persona, asking("Hi")).reminder
