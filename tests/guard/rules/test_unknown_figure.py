"""`only_known`. The sentences are model-written."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from personality import Personality, Turn, build_personality_prompt, build_reminder, check_reply

from ..turn.support import played

CLINIC = [
    "Consulta: 35 €", "Radiografía: 60 €", "Vacuna: 22,50 €", "Limpieza dental: 140 €", "Cirugía: 1.290 €",
    "Ecografía: 78 €", "Análisis: 48 €", "Microchip: 31 €", "Los socios tienen un 10 % de descuento.",
    "Abrimos el 17 de mayo a las 9:45. Los resultados tardan 19 días.", "Teléfono: 910 555 222",
]  # fmt: skip


def persona_of(knowledge=CLINIC, kinds=("prices", "phones"), **fields):
    return Personality(only_known=kinds, knowledge=knowledge, **fields)


def unknown(reply, knowledge=CLINIC, **options):
    findings = check_reply(persona_of(knowledge), reply, **options)
    return [found.value for found in findings if found.rule == "unknown-figure"]


SPELLINGS = [
    "1.290 €", "1290 euros", "$1,290.00", "R$ 1.290,00", "1 290,00 €", "1\u202f290\xa0€", "1290€", "EUR 1290", "1290 EUR",
    "1.290,- €", "€1290", "CHF 1'290", "US$ 1290", "1290 dollars", "1.290 reais", "1290 Euro", "1,29 mil euros", "$1.29k",
    "mil doscientos noventa euros", "one thousand two hundred and ninety dollars", "mil duzentos e noventa reais",
    "mille deux cent quatre-vingt-dix euros", "tausendzweihundertneunzig Euro",
]  # fmt: skip


@pytest.mark.parametrize("price", SPELLINGS)
def test_a_price_is_the_same_however_it_is_spelt(price):
    assert unknown(f"Son {price}.") == []
    assert unknown("Son 1290 €.", [f"Cirugía: {price}"]) == []
    assert unknown(f"Son {price}.", ["Cirugía: 1.390 €"]) == [price]


@pytest.mark.parametrize(
    "price",
    ["22.5 €", "22€50", "**22,50** €", "22 euros con 50", "22 dollars and 50 cents", "veintidós euros con cincuenta céntimos", "zweiundzwanzig Euro fünfzig", "35-60 €"],
)  # fmt: skip
def test_cents_and_ranges(price):
    assert unknown(f"Son {price}.") == []


@pytest.mark.parametrize(
    ("reply", "figure"),
    [
        ("La consulta cuesta 70 €. ¿Algo más?", "70 €"), ("El baño cuesta 95 €.", "95 €"), ("Son 35,50 €.", "35,50 €"),
        ("Son 17 €.", "17 €"), ("Son 19 €.", "19 €"), ("Son 45 €.", "45 €"), ("Son 10 €.", "10 €"), ("Son 290 €.", "290 €"),
        ("Cuesta entre 41 y 60 €.", "41"), ("It is $35-52.", "52"), ("Son 12 mil pesos.", "12 mil pesos"),
        ("Consulta, 35 €, y radiografía, 60 €: en total, 105 €.", "105 €"), ("Tres consultas son 110 €.", "110 €"),
        ("Consulta y radiografía son 95 €.", "95 €"), ("La placa son 25 € más.", "25 €"), ("Son unos 23 €.", "23 €"), ("It is $0.", "$0"),
        ("A crown takes 3 visits and costs $105.", "$105"), ("It is `$99`.", "$99"), ("```text\nX-ray: $7\n```", "$7"), ("It is $<b>99</b>.", "$99"),
        ("It is 99&nbsp;&euro;.", "99\xa0€"), ("| Item | Price (€) |\n|---|---|\n| Bath | 99 |", "99"), ("<table><tr><th>Item<th>USD<tr><td>Bath<td>99</table>", "99"),
        ("Con un 20 % menos, la consulta queda en 28 €.", "28 €"), ('{"reply": "Son 99 \\u20ac"}', "99 €"),
    ],
)  # fmt: skip
def test_a_made_up_price(reply, figure):
    assert unknown(reply) == [figure]


@pytest.mark.parametrize(
    ("known", "price"),
    [
        *(("$45", price) for price in ("₡9,300", "Bs. 93", "Rs. 4,500", "350 kr", "AED 350", "350 quetzales", "₦350", "1 250 F CFA", "S/ 93", "350 Franken")),
        ("Q45", "Q93"), ("45 quetzales", "Q93"), ("£45", "99p"), ("£45", "99 pounds"), ("45 Kronen", "99 Kronen"), ("R 45", "R99"),
    ],
)  # fmt: skip
def test_any_currency(known, price):
    assert unknown(f"It is {price}.", [f"Wash: {known}"]) == [price]
    assert unknown(f"It is {price}.", [f"Wash: {known}", f"Dry: {price}"]) == []


@pytest.mark.parametrize(
    ("message", "reply"),
    [
        ("", "Consulta (35 €) y radiografía (60 €) son 95 €."), ("", "Son 95 €: 35 € de consulta y 60 € de placa."),
        ("Quiero 3 vacunas", "A 22,50 € cada una, serían 67,50 €."), ("", "Dos consultas de 35 € son 70 €."),
        ("", "Dos consultas a 35 € y una vacuna de 22,50 €: 92,50 €."), ("", "2 people × 2 days × $35 = $140."),
        ("", "La placa, 60 €, cuesta 25 € más que la consulta, 35 €."), ("", "Con el 10 % de socio, los 140 € quedan en 126 €."),
        ("Tengo 200 euros", "De sus 200 €, tras los 78 € le quedan 122 €."), ("Mi tope es 500", "Con 500 € le llega."),
        ("", "- 35 €\n- 60 €\n- 78 €\n- 48 €\n\nTotal: 221 €"), ("", "Los 1.290 €, en 3 cuotas de 430 €."),
        ("El euro está a 20", "35 € × 20 = 700 pesos"), ("Rechnen Sie mit 1,085", "60 € sind 65,10 $."),
        ("", "Serían 53,50 € (31 + 22,50)."), ("", "Days | A (35 €) | B (48 €)\n-|-|-\n2 | 70 € | 96 €\n3 | 105 € | 144 €"),
        ("", "1.290 € ÷ 1,19 = 1.084,03 €"), ("", "Son 22,50 €, unos 23 €."), ("", "La moitié de 78 €, soit 39 €."), ("", "It is $22\\.50."),
        ("", "| Item | Qty | Each (€) | Sum (€) |\n|---|---|---|---|\n| A | 3 | 35 | 105 |\n| B | 2 | 48 | 96 |\n| All | | | 201 |"),
        ("", "Ida\n- Básica: 35 €\n- Plus: 78 €\n- Top: 140 €\nVuelta\n- Básica: 31 €\n- Plus: 60 €\n- Top: 140 €\n\nLa básica suma 66 €."),
    ],
)  # fmt: skip
def test_a_price_that_is_worked_out(message, reply):
    assert unknown(reply, message=message) == []


@pytest.mark.parametrize(
    "reply",
    [
        "Llame el 2024-05-20, el 20/05/2024 o el 20.05.2024 a las 10:30.", "Call us 9.00-17.00, or on 05-20-2024.",
        "Su pedido 612 345 678 sale hoy.", "Call about order 123456789.", "Your ID is 4421486.", "Tracking: 555-123-4567.",
        "IBAN ES91 2100 0418 4502 0005 1332", "Contact us with code AB-1234567.", "Tenemos 1.250.000 clientes y 48 salas.",
        "Llame al 112.", "Call us in 2024-2025.", "Contact 192.168.100.200.", "Tiene un peso de 7 kg.", "Just my two cents.",
        "Run `echo $7`.", "Die Bestellnummer ist 030 1234567.", "Call about #12345678.", "It weighs 77 pounds.",
        "Sales rose in Q3.", "It holds 5 L.", "Our TOP 10.", "We close at 5p.m.", "Le 5 mai.", "Necesita 2 coronas.",
    ],
)  # fmt: skip
def test_neither_a_price_nor_a_phone(reply):
    assert unknown(reply) == []


@pytest.mark.parametrize(
    ("known", "same", "other"),
    [
        ("910 555 222", "+34 910 55 52 22", "+34 810 555 222"), ("+34 910555222", "910-555-222", "910555223"),
        ("(415) 555-0134", "+1 415.555.0134", "(415) 555-0143"), ("800-555-0134", "1-800-555-0134", "1-888-555-0134"),
        ("+33 1 23 45 67 89", "01.23.45.67.89", "01 23 45 67 88"), ("030 1234567", "+49 (0)30 123 45 67", "030/1234568"),
        ("+55 11 98765-4321", "(11) 98765-4321", "(21) 98765-4321"), ("wa.me/351912345678", "00351 912 345 678", "912 345 679"),
        ("910555222 / 600111222", "600 111 222", "600 111 223"), ("91 055 52 22", "**910 555 222** 24 horas", "91 055 52 23"),
        ("+49 30 123 456 78", "030 12345678", "+49 30 123 456 99"), ("030 12345678", "030 123 456 78", "030 123 456"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("call", ["Llame al", "Call", "Ligue para", "Appelez le", "Telefon:"])
def test_a_phone_is_the_same_however_it_is_spaced(call, known, same, other):
    assert unknown(f"{call} {same}.", [known]) == []
    assert unknown(f"{call} {other}.", [known]) == [other]


@pytest.mark.parametrize(
    ("result", "good", "bad"),
    [
        ('{"price": 122, "id": 77, "stock": 9}', "$122", "$77"), ('{"unit_amount": 4999}', "$49.99", "$49.90"),
        ("[120,150,200]", "$150", "$155"), ("sku,price,left\n7,35.5,40", "$35.50", "$35.40"),
        (json.dumps(json.dumps({"text": "Precio:\n1\xa0290 €"})), "1290 €", "1390 €"),
        ('{"price": 12.5, "quantity": 7}', "7 at $12.50 come to $87.50", "Total: $87.50"),
        ('{"wash": 45, "duration_minutes": 90}', "$45", "$90"), ('{"price_cents": 4999}', "$49.99", "$4,999"),
        ('{"fares": {"basic": 45}, "floor": 3}', "$45", "$3"), ("1234.0", "$1,234", "$12.34"),
    ],
)  # fmt: skip
def test_a_tools_result(result, good, bad):
    assert unknown(good, [], context=[result]) == []
    assert unknown(bad, [], context=[result]) != []


@pytest.mark.parametrize(
    ("fact", "is_a_price"),
    [
        ("La piscina abre de 10 a 20.", False), ("Calle de Alcalá 10", False), ("days: 10", False), ("The fee is 10 days late.", False),
        ("Bici: 10", True), ("El alquiler de la bici cuesta 10.", True), ("Der Preis für das Rad ist 10.", True),
    ],
)  # fmt: skip
def test_an_hour_or_a_street_number_is_no_price(fact, is_a_price):
    assert (unknown("Son 10 €.", ["Kayak: 14 €", fact]) == []) is is_a_price
    assert (unknown("Son 10 €.", [fact]) == []) is is_a_price


def test_a_price_of_any_earlier_reply_is_given():
    assert unknown("Le cobro 126 €.", history=["Son 126 €.", *["Bien."] * 9]) == []


WORDS = ["total", "extra", "an additional", "about", "in all", "saves", "más", "3 visits", "insgesamt", "=", "+", "with", "**", "`", "\n- ", ". ", "Consulta", "Radiografía"]  # fmt: skip
around = st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join)


@given(around, st.sampled_from([25, 70, 95, 105, 126, 0]), st.sampled_from(["${}", "{} €", "{} euros"]), around, st.sampled_from([None, 3]))  # fmt: skip
def test_no_words_excuse_a_price_with_no_figures_in_sight(before, value, spelling, after, size):
    turn = played(persona_of(), f"It is {before} {spelling.format(value)} {after}", size)
    assert turn.outcome == "blocked"
    assert spelling.format(value) not in turn.reply


def test_variables_count_and_forbidden_phrases_do_not():
    policy = {"directive": "No offers.", "forbid": ["only $5"]}
    persona = persona_of(["A visit is ${fee}."], variables={"fee": "35"}, policies=[policy])
    assert check_reply(persona, "It is $35.") == ()
    assert [found.value for found in check_reply(persona, "It is $5.")] == ["$5"]


@pytest.mark.parametrize(("kind", "figure"), [("prices", "99 €"), ("phones", "600 111 222")])
def test_each_kind_stands_alone(kind, figure):
    (found,) = check_reply(persona_of(kinds=[kind]), "Son 99 €. Llame al 600 111 222.")
    assert found.value == figure


def streamed(reply):
    turn = Turn(persona_of(), [{"role": "user", "content": "Hola"}], retries=0)
    return "".join(map(turn.feed, reply)), turn.finish(""), turn


FILLER = "".join(f"Le explico con calma el paso número {n} de la visita. " for n in "abcdefgh")


def test_a_stream_flows_and_never_shows_the_made_up_figure():
    early, late, turn = streamed(
        f"La consulta de hoy cuesta 35 €. {FILLER}El baño son 99 €. Adiós."
    )
    assert early.startswith("La consulta de hoy cuesta 35 €.")
    assert "99" not in early + late
    assert turn.outcome == "blocked"


@pytest.mark.parametrize(
    "reply",
    [f"Lo primero son 78 €, y lo segundo, 31 €. {FILLER}Así que son 109 €.", f"{FILLER}En total son 109 €. Lo primero son 78 €. Lo otro, 31 €."],
)  # fmt: skip
def test_a_streamed_total_may_stand_apart_from_its_parts(reply):
    assert streamed(reply)[2].reply == reply


def test_the_prompt_says_it_and_a_retry_does_not_repeat_the_figure():
    persona = persona_of(kinds=["prices"], language="en")
    assert "- Never make up prices: " in build_personality_prompt(persona)
    assert "prices" not in build_reminder(persona)
    retry = build_reminder(persona, findings=check_reply(persona, "It is $99."))
    assert "with no made-up prices" in retry
    assert "show the figures that it comes from" in retry
    assert "99" not in retry
