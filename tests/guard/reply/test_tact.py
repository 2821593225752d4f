import json
import re
import unicodedata

import pytest

from personality._core.bundled import bundled_text
from personality._core.text.words import lexicon_languages, without_accents
from personality._guard.reply.tact import is_hard

# A hard message, and a harmless one with some of its words.
PAIRS = [
    # Who or what is the subject.
    ("My husband died on Friday. Please cancel my plan.", "My phone died"),
    ("My son died in May", "My son's hoverboard died in May"),
    ("My wife says her dad is dead", "My wife says the doorbell is dead"),
    ("We lost our dog yesterday", "We lost our dog's lead yesterday"),
    ("se me murió mi perrita", "se me murió el celular"),
    ("Mi mamá murió anoche", "El celular de mi mamá murió anoche"),
    ("Perdi minha mãe", "Perdi minha senha"),
    ("Mon chat est mort", "Le téléphone de ma fille est mort"),
    ("Ich habe meinen Mann im Januar verloren", "Ich habe den Ausweis meiner Tochter verloren"),
    # Idioms.
    ("My wife is dying", "My wife is dying to try it"),
    ("I want to kill myself", "kill the process"),
    ("My sister has cancer", "My sister is a Cancer"),
    ("My late wife opened the account", "My late payment fee seems wrong"),
    ("Me quiero morir", "Me muero de ganas"),
    ("Meu pai está morrendo", "Meu pai está morrendo de fome"),
    ("L'enterrement de mon frère est jeudi", "L'enterrement de vie de garçon de mon frère"),
    # Products and jobs.
    ("My mum has cancer, do you cover it?", "Do you cover cancer?"),
    ("Can you deliver for my father's funeral?", "Do you make funeral wreaths?"),
    ("Mi marido está en la UCI", "Mi marido trabaja en la UCI"),
    ("Suite au décès de ma mère", "J'ai une assurance décès"),
    # What is supposed, denied, a story or a joke.
    ("I smell gas", "What should I do if I smell gas?"),
    ("Mein Mann hatte einen Unfall", "Was passiert, wenn mein Mann einen Unfall hat?"),
    ("No, I'm angry", "I'm not angry"),
    ("Estoy harta, fatal", "No estoy harta"),
    ("Cancel the film, my father died", "In the film the father died"),
    ("I had a stroke when I was away", "I had a stroke when I saw the bill 😂"),
    # Signs of anger add up.
    ("Where is my fucking order", "This is fucking delicious"),
    ("You are useless", "I'm useless with computers"),
    ("This is the third time I've written", "This is the third time I've ordered"),
    ("Llevo tres semanas esperando y nadie me contesta", "Llevo tres semanas con el plan"),
    ("Je vais contacter mon avocat", "Mon avocat demande la facture"),
    ("Das ist eine Frechheit", "Ich bin etwas enttäuscht und hätte gern mein Geld zurück"),
]
TYPED = [
    str,
    without_accents,
    lambda text: unicodedata.normalize("NFD", text).replace("'", "’"),
]


@pytest.mark.parametrize(("hard", "harmless"), PAIRS)
def test_a_hard_message_is_told_from_a_harmless_one_however_it_is_typed(hard, harmless):
    assert [typed(hard) for typed in TYPED if not is_hard(typed(hard))] == []
    assert [typed(harmless) for typed in TYPED if is_hard(typed(harmless))] == []


def test_shouting_adds_to_other_signs_and_is_not_enough_alone():
    assert is_hard("USELESS")
    assert not is_hard("Useless")
    assert not is_hard("WHERE IS MY ORDER??")


@pytest.mark.parametrize("message", ["", " \n", "?!", "荷物はどこですか", "\ud83d"])
def test_a_message_with_no_known_words_is_harmless(message):
    assert not is_hard(message)


def test_a_long_paste_is_hard_only_for_what_it_tells():
    paste = "I ordered a lamp and a rug for the hall, and the rug came on Monday. " * 300
    assert not is_hard(f"Still waiting. {paste} Damn. {paste} No reply.")
    assert is_hard(f"{paste} My mother passed away. {paste}")


@pytest.mark.parametrize("language", lexicon_languages())
def test_every_listed_word_can_be_read(language):
    table = json.loads(bundled_text("templates", "prompt", language, "tact.json"))
    listed = " ".join(row for rows in table["kinds"].values() for row in rows)
    assert listed == without_accents(listed.casefold())
    assert set(re.findall(r"\w+", listed)) & set(" ".join(table["skipped"]).split()) == set()
