import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.detection.report import CASES
from personality._core.text.words import lexicon, lexicon_languages
from personality._guard.reply.address import wrong_address

FORMS = ["familiar", "polite", "vos", "voce"]


def found(prose, language, form, **options):
    span = wrong_address(prose, language, form, **options)
    return span and prose[span[0] : span[1]]


@pytest.mark.parametrize(
    ("language", "form", "prose", "word"),
    [
        ("es", "polite", "Claro, ¿puedes darme tu número?", "puedes"),
        ("es", "polite", "Con gusto voy a ayudarte.", "ayudarte"),
        ("es", "polite", "¿Ya reiniciaste el equipo?", "reiniciaste"),
        ("es", "polite", "Mañana recibirás el aviso.", "recibirás"),
        ("es", "polite", "Si pagas hoy, tendrás descuento.", "tendrás"),
        ("es", "polite", "1. **Asegúrate** de guardar.", "Asegúrate"),
        ("es", "polite", "Es _tu_ cuenta.", "_tu_"),
        ("es", "polite", "Por favor, revisa el correo.", "revisa"),
        ("es", "polite", "1. Organiza las cajas.\n2. Evita el peso.", "Evita"),
        ("es", "polite", "Primero, anota la fecha. Luego, llama o busca. Elige bien.", "anota"),
        ("es", "polite", "Es normal, mantén la calma.", "mantén"),
        ("es", "vos", "¡Manténlo activo con paseos!", "Manténlo"),
        ("es", "polite", "Mantenla a la sombra.", "Mantenla"),
        ("es", "vos", "¡Probad, no te desanimes!", "Probad"),
        ("es", "vos", "Es un buen nombre. ¡Probadlo!", "Probadlo"),
        ("es", "polite", "Tened paciencia.", "Tened"),
        ("es", "polite", "Si hay dudas, escribidnos.", "escribidnos"),
        ("es", "vos", "Mira, es fácil.", "Mira"),
        ("es", "vos", "Si te compras uno, listo.", "compras"),
        ("es", "polite", "Fijate en el correo.", "Fijate"),
        ("es", "familiar", "Mirá, ya salió.", "Mirá"),
        ("es", "familiar", "Como Usted prefiera.", "Usted"),
        ("es", "familiar", "Listo. Indíqueme el número.", "Indíqueme"),
        ("es", "familiar", "Pasos:\n- Revise el cable.", "Revise"),
        ("es", "voce", "Ya sos socio.", "sos"),
        ("es", "vos", "Te aviso si tienes saldo.", "tienes"),
        ("es", "vos", "Avísame cuando llegue.", "Avísame"),
        ("es", "vos", "Asegúrese de guardar.", "Asegúrese"),
        ("pt", "polite", "Posso ajudar-te com isso.", "te"),
        ("pt", "polite", "Já falaste com o apoio?", "falaste"),
        ("pt", "familiar", "Você pode tentar.", "Você"),
        ("pt", "vos", "Por favor, aguarde um momento.", "aguarde"),
        ("pt", "voce", "Te aviso quando o teu pedido sair.", "teu"),
        ("pt", "voce", "O senhor pode tentar.", "senhor"),
        ("fr", "polite", "Peux-tu réessayer ?", "tu"),
        ("fr", "polite", "Je peux t\u2019aider.", "t\u2019"),
        ("fr", "polite", "Voici ton colis.", "ton"),
        ("fr", "polite", "C'est fait. N'hésite pas à revenir.", "hésite"),
        ("fr", "polite", "Dis-moi tout.", "Dis"),
        ("fr", "familiar", "Le rendez-vous vous convient ?", "vous"),
        ("fr", "familiar", "Tu peux payer. Votre colis suivra.", "Votre"),
        ("fr", "vos", "Cliquez sur le lien.", "Cliquez"),
        ("de", "polite", "Wie kann ich Dir helfen?", "Dir"),
        ("de", "polite", "Gib mir kurz Bescheid.", "Gib"),
        ("de", "polite", "Bitte prüfe die Adresse.", "prüfe"),
        ("de", "familiar", "Sie kommt heute, wenn Sie zahlen.", "Sie"),
        ("de", "voce", "Danke für Ihre Geduld.", "Ihre"),
    ],
)
def test_the_first_wrong_word_is_found(language, form, prose, word):
    assert found(prose, language, form) == word


@pytest.mark.parametrize(
    ("language", "form", "prose"),
    [
        ("es", "familiar", "Es mejor que el equipo revise el cable y use otro."),
        ("es", "polite", "Creed es una película de boxeo, de verdad."),
        ("es", "familiar", "Manda un SOS si ustedes no pueden."),
        ("es", "polite", "El seguro es útil. Evita sustos. Evita gastos."),
        ("es", "polite", "La aplicación es gratis. Analiza los gastos. Luego, prepara un informe."),
        ("es", "polite", "Usted abre la caja. Luego, elige un color. Después, aplica la pintura."),
        ("es", "polite", "- Consulta de saldo\n- Compra de divisas\n- Reserva: mañana"),
        ("es", "vos", "Primero, anotá la fecha. Luego, elegí bien. Mirá, es fácil."),
        ("es", "polite", "Escriba a ayuda@tu.example o abra tu.txt."),
        ("es", "polite", "Le atenderá Marta Iriarte, de Tus Libros."),
        ("pt", "voce", "Posso te ajudar, verifique o seu e-mail."),
        ("fr", "familiar", "Ton rendez-vous est confirmé, s'il vous plaît."),
        ("fr", "familiar", "Toi et ton frère, vous pouvez venir."),
        ("fr", "familiar", "Chez nous, c'est assez simple."),
        ("fr", "polite", "Le ton du message a changé, et il s'est tu."),
        ("fr", "polite", "Y a-t-il un souci ? Il faut changer de ton."),
        ("fr", "polite", "Je tiens à le dire : le serveur n'oublie pas."),
        ("de", "familiar", "Die Lieferung ist unterwegs. Sie kommt morgen."),
        ("de", "familiar", "Anna ist da: Ihr Zug war pünktlich.\n- Sie wartet."),
        ("de", "familiar", "Anna schrieb             Sie kommt morgen."),
        ("de", "polite", "Der Cirque du Soleil kommt. Starten Sie du -sh im Ordner."),
        ("de", "polite", "Ich prüfe das und schreibe Ihnen."),
        ("de", "polite", "Versuch fehlgeschlagen. Klick auf Start genügt."),
        ("pt", "voce", "Você recebe um aviso quando consultas falham."),
        ("en", "polite", "Tu sais, du bist, tú eres."),
        ("it", "polite", "Tu puoi farlo."),
        ("../es", "polite", "Tú puedes."),
    ],
)
def test_lookalikes_are_no_finding(language, form, prose):
    assert found(prose, language, form) is None


@pytest.mark.parametrize(
    ("language", "written", "forms"),
    [
        ("es", "tú", ["familiar"]),
        ("es", "vos", ["vos"]),
        ("es", "usted", ["polite"]),
        ("es", "tú or vos", ["familiar", "vos"]),
        ("es", "no address", FORMS),
        ("pt", "tu", ["familiar"]),
        ("pt", "você", ["voce"]),
        ("pt", "o senhor", ["polite"]),
        ("pt", "no address", FORMS),
    ],
)
def test_right_replies_are_no_finding(language, written, forms):
    replies = CASES["address"][language][written]
    assert [reply for reply in replies for form in forms if found(reply, language, form)] == []


@pytest.mark.parametrize(("region", "word"), [("br", "Você"), ("pt", None), (None, None)])
def test_voce_is_not_polite_in_brazil(region, word):
    assert found("Você pode pagar hoje.", "pt", "polite", region=region) == word


def test_the_span_is_right_after_letters_that_change_length():
    prose = unicodedata.normalize("NFD", "😀 Él está aquí, asegúrate.")
    assert found(f"İİ {prose}", "es", "polite") == unicodedata.normalize("NFD", "asegúrate")


@pytest.mark.parametrize("language", [code for code in lexicon_languages() if code != "en"])
def test_every_rule_belongs_to_a_form_and_has_only_known_keys(language):
    address = lexicon(language)["address"]
    shown = {name for names in address["wrong"].values() for name in names}
    assert {rule["shows"] for rule in address["rules"]} == shown
    words = {"words", "stems", "suffixes", "endings", "except"}
    places = {"after", "before", "not_after", "not_before", "capital", "along_with", "unless"}
    assert {key for rule in address["rules"] for key in rule} <= {"shows", *words, *places}


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.text(max_size=3) | st.sampled_from([" tu ", " vous ", " Sie ", " du ", "_", "'"])),
    st.sampled_from(lexicon_languages()),
    st.sampled_from(FORMS),
)
def test_any_text_gives_a_word_or_nothing(pieces, language, form):
    word = found("".join(pieces), language, form)
    assert word is None or word.split() == [word]
