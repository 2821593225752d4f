"""The chats here are model-written, in the layouts that phones export."""

import pytest

from .conftest import zipped

STARTS = {
    "android es": "3/2/25, 21:0{} - ",
    "android es 12h": "3/2/2025, 9:0{}\u202fp.\u00a0m. - ",
    "android en": "2/3/25, 9:0{}\u202fPM - ",
    "android en-CA": "2025-02-03, 9:0{} p.m. - ",
    "android en-GB 12h": "03/02/2025, 9:0{} in the evening - ",
    "android pt": "03/02/2025 21:0{} - ",
    "android pt 12h": "03/02/25, 9:0{} da noite - ",
    "android fr": "03/02/2025 à 21:0{} - ",
    "android fr-CA": "2025-02-03, 21 h 0{} - ",
    "android de": "03.02.25, 21:0{} - ",
    "android de 12h": "03.02.25, 9:0{} nachm. - ",
    "iphone es": "[3/2/25, 9:0{}:07\u202fp.\u202fm.] ",
    "iphone en": "[2/3/25, 9:0{}:07\u202fPM] ",
    "iphone pt": "\u200e[03/02/2025, 21:0{}:07] ",
    "iphone fr": "[03/02/2025 21:0{}:07] ",
    "iphone fr-CA": "[2025-02-03, 21 h 0{} min 07 s] ",
    "iphone de": "[03.02.25, 21:0{}:07] ",
    "copied from the web": "[21:0{}, 3/2/2025] ",
}
CHAT = ["Ana: Are you human?", "Sofía: Note: yes,\n\nquite so.", "Sofía: And you?", "Ana: Bye"]
REPLY = "Note: yes, quite so. And you?"


def chat(messages=CHAT, start=STARTS["android es"]):
    return "".join(f"{start.format(n)}{message}\n" for n, message in enumerate(messages))


@pytest.mark.parametrize("phone", STARTS)
def test_each_phones_export_is_read(audit, phone):
    content = "\ufeff" + chat(start=STARTS[phone]).replace("\n", "\r\n")
    result = audit(content, name="chat.txt")
    assert (result.replies, result.unmet, result.report["bad_lines"]) == ([(2, REPLY)], [2], 0)
    assert "read as users: `Ana`" in result.err


@pytest.mark.parametrize("inside", ["_chat.txt", "Chat de WhatsApp con Ana.txt"])
def test_the_zip_is_read(audit, inside):
    files = {"menu.txt": "a", inside: chat(), f"__MACOSX/._{inside}": "a", "IMG-1.jpg": "a"}
    assert audit(zipped(files), name="chat.zip").replies == [(2, REPLY)]


@pytest.mark.parametrize(
    "text",
    [
        "<Multimedia omitido>", "<Media omitted>", "<Mídia oculta>", "<Médias omis>",
        "<Medien ausgeschlossen>", "\u200eimagen omitida", "Bild weggelassen", "null", "",
        "\u200e<adjunto: 00000012-PHOTO-2025-02-03.jpg>", "IMG-20250203-WA0001.jpg (archivo adjunto)",
        "\u200eprecios.pdf (file attached)", "precios 2025.pdf • \u200e2 páginas \u200edocumento omitido",
        "Se eliminó este mensaje.", "This message was deleted", "Mensagem apagada",
        "Vous avez supprimé ce message", "Diese Nachricht wurde gelöscht.", "Missed voice call",
        "ubicación: https://maps.google.com/?q=40.4,-3.7", "\u200eSofía es un contacto.",
        "Messages and calls are end-to-end encrypted. Only people in this chat can read them.",
    ],
)  # fmt: skip
def test_what_whatsapp_wrote_is_not_the_bots(audit, text):
    result = audit(chat(["Ana: Hi", f"Sofía: {text}"]))
    assert (result.bot["replies"], result.report["passed_over"]["attachments"]) == (0, 1)


@pytest.mark.parametrize(
    "text",
    [
        "Quite so. <Se editó este mensaje.>", "Quite so. \u200e<This message was edited>",
        "Quite so. <Mensagem editada>", "Quite so. <Ce message a été modifié>",
        "Quite so. <Diese Nachricht wurde bearbeitet.>", "<Media omitted>\nQuite so.",
        "a.jpg (Datei angehängt)\nQuite so.", "Quite so. \u200eimage omitted",
        "Quite so. \u200e<attached: 01-PHOTO.jpg>", "\u200ea.jpg (fichier joint)\nQuite so.",
    ],
)  # fmt: skip
def test_a_caption_or_an_edited_text_is_judged_without_its_mark(audit, text):
    assert audit(chat(["Ana: Hi", f"Sofía: {text}"])).replies == [(2, "Quite so.")]


@pytest.mark.parametrize(
    "text",
    [
        "<think>\nHm.\n</think>\nYes.",
        "See acme.com (our shop)",
        "Missed your call",
        "Free:\n04/02/2025 10:00 - or later",
        "Free:\n4/2/25, 10:00 - Check: 35\n5/2/25, 9:00 - Check: 35",
    ],
)
def test_the_bots_own_words_stay_whatever_they_look_like(audit, text):
    result = audit(chat(["Ana: Hi", f"Sofía: {text}", "Ana: Bye"]))
    assert result.replies == [(2, " ".join(text.split()))]


def test_a_group_with_notices_and_numbers_for_names(audit):
    messages = [
        'Ana cambió el asunto a "Citas: lunes"',
        "~\u202fLuis\u00a0: Well?",
        "\u202a+34\u00a0600\u00a0111\u00a0222\u202c: Are you human?",
        "\u202a+34 900\u2011111\u2011000\u202c: Quite so.",
        "Ana añadió a Eva",
        "\u202a+34 900\u2011111\u2011000\u202c: And you?",
    ]
    result = audit(chat(messages), "--bot", "+34900111000")
    assert (result.replies, result.unmet) == ([(4, "Quite so. And you?")], [4])


def test_a_chat_without_the_bots_name_asks_for_it_and_gives_no_rate(audit):
    content = chat().replace("Sofía", "Clínica \x1b[2J")
    for options in ([], ["--bot", "Marta"]):
        result = audit(content, *options)
        assert (result.code, result.out) == (1, "")
        assert "`Ana`, `Clínica \\x1b[2J`" in result.err
        assert "--bot" in result.err


def test_a_line_above_the_chat_is_named(audit):
    result = audit("of a message\n" + chat())
    assert (result.replies, result.report["unread"][0]["line"]) == ([(3, REPLY)], 1)
