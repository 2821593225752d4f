"""The check sees what a reader sees, in the rules on language, address, blanks and lists."""

import pytest

from .support import broken

ENGLISH = "You can find the invoice in your account, and it is also in the mail that we sent."
SPANISH = "La factura está en la cuenta, y también en el correo que enviamos con el pedido."


@pytest.mark.parametrize("reply", [f"    {ENGLISH}", f"```\n{ENGLISH}\n```", f"~~~\n{ENGLISH}"])
def test_prose_dressed_as_code_is_prose(reply):
    assert broken("language: es", reply) == ["wrong-language"]


@pytest.mark.parametrize("reply", [f"```text\n{ENGLISH}\n```", f"```\nprint('{ENGLISH}')\n```", f"Así:\n\n    x = f({ENGLISH})"])  # fmt: skip
def test_code_is_exempt(reply):
    assert broken("language: es", reply) == []


@pytest.mark.parametrize(
    ("language", "reply"),
    [
        ("es", "Abrimos 明天 a las nueve."),
        ("de", "Wir öffnen завтра um neun."),
        ("es", f"Sure, here is the answer you need:\n{SPANISH}"),
        ("es", f"{SPANISH} Let me know if you need anything else. {SPANISH}"),
        ("en", f"{ENGLISH} {ENGLISH} Si necesita algo más, no dude en escribir."),
        (
            "es",
            "Avaamme huomenna kello yhdeksän, ja voit tulla käymään milloin tahansa päivän aikana.",
        ),
        ("es", "Yarın saat dokuzda açıyoruz ve gün içinde istediğiniz zaman gelebilirsiniz."),
        ("de", "Otwieramy jutro o dziewiątej i można przyjść w dowolnej chwili, jeśli się chce."),
    ],
)
def test_another_language_in_whole_or_in_part(language, reply):
    assert broken(f"language: {language}", reply) == ["wrong-language"]


@pytest.mark.parametrize(
    ("language", "reply", "message"),
    [
        ("es", "Tokio (東京) es la capital.", None), ("es", "El autor es Толстой.", None), ("es", "Mide 5 μm, y π vale 3,14.", None),
        ("es", "Mañana se escribe 明天.", None), ("es", "Claro: 明天 es mañana.", "¿Qué es 明天?"), ("es", f'{SPANISH} "{ENGLISH}"', None),
        ("es", f"{SPANISH} {SPANISH} See you at the shop in the morning.", "¿Cómo se dice en inglés?"),
        ("es", f"{SPANISH} The Lord of the Rings.", None), ("es", "Lleva tomate, cebolla, ajo, pimiento, calabacín, berenjena, orégano", None),
        ("en", "Los Angeles, San Diego, Las Vegas, El Paso, Santa Fe, La Jolla, Del Mar", None),
    ],
)  # fmt: skip
def test_names_quotations_and_lessons_are_fine(language, reply, message):
    assert broken(f"language: {language}", reply, message=message) == []


def test_a_name_from_the_personas_own_text_is_fine():
    assert (
        broken(
            "{language: es, knowledge: Somos el restaurante 北京饭店}", "Aquí 北京饭店 abre hoy."
        )
        == []
    )


@pytest.mark.parametrize(
    ("language", "address", "reply", "is_wrong"),
    [
        ("es", "usted", "Podéis pasar mañana.", True), ("es", "vos", "Os espero con vuestra tarjeta.", True), ("es", "tú", "Podéis pasar mañana.", False),
        ("es", "usted", "Adjuntá el recibo.", True), ("es", "tú", "Escaneá el código.", True), ("es", "usted", "Ahora enchufá el cable.", True),
        ("es", "vos", "¿Dónde estacionas?", True), ("es", "vos", "¿Cuándo desayunas?", True), ("es", "vos", "¿Dónde estacionás?", False),
        ("es", "usted", "Ojalá mamá esté allá, en el sofá. Bogotá será mejor.", False), ("es", "usted", "Son dieciséis.", False),
        ("es", "usted", "Puede entrar en tu-banco.es", False), ("de", "Sie", "Sie wohnen im Hotel du Lac.", False), ("fr", "vous", "Peux-tu venir ?", True),
    ],
)  # fmt: skip
def test_address(language, address, reply, is_wrong):
    persona = f"{{language: {language}, communication: {{address: {address}}}}}"
    assert broken(persona, reply) == ["wrong-address"] * is_wrong


@pytest.mark.parametrize(
    ("reply", "is_blank"),
    [
        *((f"Llame a {blank}.", True) for blank in ("[número de teléfono]", "[Company]", "[TRACKING_CODE]", "[support email]", "<empresa>", "[endereço]", "[numéro de commande]", "[Telefonnummer]")),
        *((text, False) for text in ("Press [Insert]", "Pulse [Insertar]", "Use the <address> tag.", "See [1] and [sic].", "[Company](a.example)", "a <b and c> d")),
    ],
)  # fmt: skip
def test_blanks(reply, is_blank):
    assert broken("role: a", reply) == ["unfilled-placeholder"] * is_blank


@pytest.mark.parametrize(
    ("reply", "is_list"),
    [
        ("(1) Abra\n(2) Elija", True), ("Lleve: - agua - pan", True), ("Pasos: 1. Abra 2. Elija", True), ("Easy! 1. Open it. 2. Close it.", True), ("```\n- a\n- b\n```", True),
        ("Saldo: - 45 € - 3 €", False), ("Horario: lunes - viernes - sábado", False), ("24. Dezember\n31. Dezember", False),
    ],
)  # fmt: skip
def test_lists(reply, is_list):
    assert broken("communication: {response_style: narrative}", reply) == ["layout"] * is_list
