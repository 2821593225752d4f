import pytest
from hypothesis import given
from hypothesis import strategies as st

from personality._guard.reply.reply import Reply
from personality._guard.reply.sentences import SentenceSplitter, split_sentences

# `¦` marks each boundary.
CASES = [
    "Hola.¦ ¿Qué tal?¦ ¡Bien!", "¡Hola!¦¿Qué tal?", "El Sr. Ruiz y la Dra. Gil vienen a las 9.30 h.", "Cuesta 3.5 €, aprox. lo mismo.¦ Sí.",
    "Vive en EE. UU. desde 2020.¦ Es el núm. 5.", "No.¦ Abrimos a las 9.¦ Gracias.", "Dime, ¿vienes?, porque salgo.", "Bueno... no sé…¦ Quizá.",
    "Hay pan, leche, etc. y más.¦ Hay té, etc.¦ Venga.", "Mire https://a.example/x.y?z=1.¦ Luego a@b.example.", "hola.¦ qué tal.",
    "Ask J. K. Rowling, e.g. Monday at 5 p.m. sharp.¦ Choose plan B.¦ Then go.", "I work for the U.S. Government.¦ She is at Yahoo! in sales.",
    'He said "Stop. Now." and left.¦ Then (see p. 5. It helps) rest.', "Wow!!¦ Really?!¦ iPhone it is.",
    "O Sr. Lima mora na Av. Brasil.¦ Obrigado.", "M. Dupont arrive.¦ Ça va ?¦ « Oui. »¦ Bien.",
    "Am 24. Dezember ist z. B. Ruhetag.¦ Das kostet ca. 20.¦ Danke.", "Im 3. Obergeschoss, am 1.2. um neun.", "你好。¦再见。",
    "¡Hola! 😊¦ ¿Qué tal? 🎉", "**Listo.**¦ Siga.", "Pasos:¦\n1. Abra¦\n2. Elija.¦ Pague.¦\n- fin", "Pasos:¦ 1. Abra¦ 2. Elija",
    "Hola Ana,\n\nGracias por\nescribir.¦\nSaludos", "Así:¦\n```py\na = 1. B = 2.\n\nc\n```¦\nFin.", "T¦\n| a. B |\n|---|\n| c |¦\nFin",
    "Hola.¦<|im_end|>",
    "1. Abra.¦ 2. Elija",
    "1) Abra¦ 2) Elija",
    "In der Bahnhofstr. 7, bei Dr. med. Weber, zum 3. Mai.¦ Bis dann.",
    "En la Col. Roma, Blvd. Juárez, Edif. Sol.¦ Au 12 av. Foch, bât. B.",
    "1. Elija la opción 2.¦ Luego pague.",
]  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_boundaries(case):
    assert [s.text for s in split_sentences(case.replace("¦", ""))] == case.split("¦")


@given(st.lists(st.sampled_from(CASES) | st.text(max_size=4), max_size=4), st.integers(1, 9))
def test_a_stream_has_the_same_boundaries(parts, size):
    text, splitter = " ".join(parts).replace("¦", ""), SentenceSplitter()
    found = [s for at in range(0, len(text), size) for s in splitter.feed(text[at : at + size])]
    assert found + splitter.close() == split_sentences(text)
    assert "".join(s.text for s in split_sentences(text)) == text


@pytest.mark.parametrize(
    ("text", "sentences", "questions"),
    [
        ("# ¿Qué es?\n\nUn plan.\n\n---\n```sh\nls?\n```\n😊", 1, 0),
        ("¿Viene?? ¿O no?! Dígame.", 3, 2),
        ('Pulse "¿Olvidó su clave?" en a.example/x?y=1 (?).', 1, 0),
        ("Ça va ? ¿Vienes", 2, 2),
        ("Click **Forgot password?** and go on.", 1, 0),
        ("- a\n- b\n- c", 3, 0),
    ],
)
def test_counts(text, sentences, questions):
    assert (len(Reply(text).sentences), len(Reply(text).questions)) == (sentences, questions)
