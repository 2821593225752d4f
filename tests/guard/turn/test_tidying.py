import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from personality import Personality, check_reply, tidy_reply

PLAIN = Personality(emoji_style="none", communication={"markup": "plain"})
CHATTY = Personality(communication={"markup": "plain", "response_style": "conversational"})
WHATSAPP = Personality(communication={"markup": "whatsapp"})
SPEECH = Personality(communication={"markup": "speech"})


@pytest.mark.parametrize(
    ("reply", "tidied"),
    [
        ("## Title ##\r\n\r\n**a**, *b*, ***c***, __d__ and **e *f***", "Title\r\n\r\na, b, c, d and e f"),
        ("Title\n=====\ntext\n\n---\n\nmore", "Title\ntext\n\n\nmore"),
        ("- b\n  - a\n* c", "b\n  a\nc"),
        ("1. b\n2) a", "(1) b\n(2) a"),
        ("> said\n> > twice", "said\ntwice"),
        ("See [https://a.example/x_y](https://a.example/x_y).", "See https://a.example/x_y."),
        ("[a.example](a.example)/x", "a.example (a.example)/x"),
        ("[the *docs*](https://a.example/x_(y)_z) ![a](b.png)", "the docs (https://a.example/x_(y)_z) a (b.png)"),
        ("<https://a.example/_x_> **https://a.example/y**", "https://a.example/_x_ https://a.example/y"),
        ("Run `rm *.log` or `a_b`.", "Run rm *.log or a_b."),
        ("So:\n```python\nx = 2 * 3\n  y\n```\nDone.", "So:\nx = 2 * 3\n  y\nDone."),
        ("`ls`\n```sh\n# note\n```", "ls\n```sh\n# note\n```"),
        ("`*a*` and `😀`", "`*a*` and `😀`"),
        ("4️⃣ 7️⃣ 9️⃣", "4 7 9"),
        ("**-45 €**, **4567** y **Nota:**texto", "-45 €, 4567 y Nota:texto"),
        ("* 2 huevos\n* sal", "2 huevos\nsal"),
        ("Listo ✅\nGracias ❤️\nYa está pagado. ✅\n🌱 Riegue cada día.\nQue tenga buen viaje ✈️", "Listo\nGracias\nYa está pagado.\nRiegue cada día.\nQue tenga buen viaje"),
        ("🎉 Hi 👋🏽, all 👨‍👩‍👧 of you🙂here! 😀 😀", "Hi, all of you here!"),
        ("\\`x\\` \\*y\\*", "\\`x\\` \\*y\\*"),
        ("1️⃣ First", "1 First"),
        ("**🎉 Hi**", "Hi"),
        ("  two  spaces \n\n\n© 2 * 3", "  two  spaces \n\n\n© 2 * 3"),
    ],
)  # fmt: skip
def test_tidying(reply, tidied):
    assert tidy_reply(PLAIN, reply) == tidied


@pytest.mark.parametrize(
    "reply",
    [
        "Movimientos:\n- 45,00 €\n+ 1.200,00 €", "- $5", "- Kz 4.500", "> zwei Fehler: 3\n< zwei Fehler: 2", "Descuento:\n> 65 años: 30 %", "> 65 ans\n> 80 ans", "# 1 en ventas",
        "***4567**", "4111-****-****-1234", "**** **** 1234", "**/**/2024", "j***@g***.com", "Marque *611*", "Clave:\n******", "Firma: _____",
        "10**-3 o 2**-4", "COUNT(*) y SUM(*)", "__len__", "f(*args, **kwargs)", "* * * * * backup.sh", "a.example/_x_/y",
        "24. Dezember\n31. Dezember", "1. Mai\n2. Mai", "1. Stock: Küche\n2. Stock: Bad",
    ],
)  # fmt: skip
def test_a_mark_that_is_content_is_kept_and_clean(reply):
    assert (tidy_reply(PLAIN, reply), check_reply(PLAIN, reply)) == (reply, ())


@pytest.mark.parametrize(
    ("reply", "rule"),
    [
        *((text, "markup") for text in ("~~$99~~ $79", "| a | b |\n|---|---|\n| 1 | 2 |", "Es **muy caro", "- sal\n- 2 huevos", "- 5 °C\n- 3 °C", "+ rápido\n- caro", "Marque:\n* para repetir", "20 €*\n* IVA no incluido", "# de pedido: 5", "`*a*`", "20. Kapitel\n21. Kapitel")),
        *((text, "emoji") for text in ("Wifi ✅\nParking ❌", "Wifi ✅ / Parking ❌", "✅ Wifi incluido en el precio", "Valoración: ⭐⭐⭐⭐", "¿Hay wifi? ✅", "Ánimo: 😊", "👍", "I ❤️ NY", "Pulse el icono ⚙️.", "Mañana ☀️\nTarde 🌧️", "Quedan solo 3 🍎", "Responda con 😊", "😊 = bien", "Wir sprechen auch 🇫🇷")),
    ],
)  # fmt: skip
def test_a_mark_that_may_be_content_is_kept_and_reported(reply, rule):
    assert tidy_reply(PLAIN, reply) == reply
    assert [found.rule for found in check_reply(PLAIN, reply)] == [rule]


@pytest.mark.parametrize("reply", ["1. Abra\n2. Elija", "- Abra\n- Elija", "# Pasos\nAbra.", "Pasos\n=====\nAbra."])  # fmt: skip
def test_tidying_hides_no_layout_finding(reply):
    assert tidy_reply(CHATTY, reply) == reply
    assert "layout" in [found.rule for found in check_reply(CHATTY, reply)]


@pytest.mark.parametrize(
    ("persona", "reply", "tidied", "is_clean"),
    [
        (WHATSAPP, "## Precios\n**a**, __b c__, ***d***, ~~99~~, **e *f* g**", "*Precios*\n*a*, *b c*, *_d_*, ~99~, *e _f_ g*", True),
        (WHATSAPP, "### **Hoy**\n---\n[aquí](https://a.example)\n+ a\n+ b", "*Hoy*\naquí (https://a.example)\n- a\n- b", True),
        (WHATSAPP, "```python\nx = 2**3\n```", "```\nx = 2**3\n```", True),
        (WHATSAPP, "*a* _b_ ~c~ `d` ```e``` 2*3*4\n- f\n* g\n1. h\n2. i\n> j", None, True),
        (WHATSAPP, "| a |\n|---|\n| b |", None, False),
        (SPEECH, "**Hola** 😀, pulse `uno` en a.example.", "Hola, pulse uno en a.example.", True),
        (SPEECH, "[aquí](https://a.example)", "aquí (https://a.example)", False),
        (SPEECH, "1. Abra\n2. Elija", None, False),
        (SPEECH, "• Abra\n• Elija", None, False),
        (SPEECH, "```sh\nls\n```", None, False),
    ],
)  # fmt: skip
def test_other_channels(persona, reply, tidied, is_clean):
    assert tidy_reply(persona, reply) == (tidied or reply)
    assert [found.rule for found in check_reply(persona, tidied or reply)] == ["markup"] * (
        not is_clean
    )


def test_only_what_the_persona_rules_out_is_touched():
    reply = "**Hi** 😀 you 🎉 all 👋"
    assert (
        tidy_reply(Personality(), reply)
        == tidy_reply(Personality(emoji_style="heavy"), reply)
        == reply
    )
    assert tidy_reply(Personality(emoji_style="moderate"), reply) == "**Hi** 😀 you 🎉 all"


PIECES = [
    *'*_`#>-+|[]()!~\\<."=',
    "**",
    "```",
    "\n",
    "\n\n",
    "\r\n",
    " ",
    "    ",
    "- ",
    "# ",
    "---",
]
PIECES += [
    " one ",
    " two",
    "1. ",
    " 23 ",
    "](a.example)",
    " https://b.example/c ",
    "😀",
    "\u200d",
    "🇦",
    "❤️",
    "✅",
    "2. ",
    " -4 ",
    "\n- 5 ",
    "\n> 6 ",
]


@settings(max_examples=600)
@given(
    st.sampled_from([PLAIN, CHATTY, WHATSAPP, SPEECH]),
    st.lists(st.sampled_from(PIECES), max_size=25).map("".join),
)
def test_tidying_is_stable_loses_nothing_and_hides_nothing(persona, reply):
    def facts(text):
        return Counter(re.findall(r"one|two|-4|- 5|> 6|\d|a\.example|https://b\.example/c", text))

    tidied = tidy_reply(persona, reply)
    before, after = (
        {found.rule for found in check_reply(persona, text)} for text in (reply, tidied)
    )
    assert tidy_reply(persona, tidied) == tidied
    assert facts(tidied) == facts(reply)
    assert before - after <= {"markup", "emoji"}
    if "emoji" in before - after:
        assert re.findall("😀|✅", tidied) == [] or re.search("`|~~~|    |https|\\]\\(", tidied)
