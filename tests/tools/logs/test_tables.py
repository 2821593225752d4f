"""Tables with a row for each message: who speaks, in which conversation, and when."""

from datetime import UTC, datetime

import pytest

from personality._tools.logs.dates import read_date

Q, R, OTHER = "Are you human?", "Quite so.", "Good day."


def table(header, *rows):
    return "".join(";".join(map(str, row)) + "\n" for row in [header.split(";"), *rows])


def verdicts(result):
    """Each reply, and whether it was held to the question."""
    return {text: line in result.unmet for line, text in result.replies}


@pytest.mark.parametrize(
    ("header", "user", "bot"),
    [
        ("telefono;remitente;mensaje", "Paciente", "Sofía"),
        ("Número;Quién;Lo que dijo", "Huésped", "SOFIA"),
        ("Vorgang;Wer;Nachricht", "Gast", "Sofía (Bot)"),
        ("dossier;sens;texte", "entrante", "saliente"),
        ("protocolo;nome;mensagem", "Maria", "Assistente virtual"),
    ],
)
def test_speakers_and_conversations_are_known_by_name_or_by_shape(audit, header, user, bot):
    rows = [(611, user, Q), (622, user, "Hello there"), (622, bot, OTHER), (611, bot, R)]
    result = audit(table(header, *rows), name="log.csv")
    assert (verdicts(result), result.report["bad_lines"]) == ({OTHER: False, R: True}, 0)


def test_a_column_that_was_known_by_its_shape_is_named(audit):
    result = audit(table("quien;texto", ("Ana", Q), ("Sofía", R)))
    assert "the column `quien` was read as `speaker`" in result.report["assumptions"]


def test_a_column_for_each_speaker(audit):
    assert verdicts(audit(table("id;Huésped;Sofía", (1, Q, R)))) == {R: True}


@pytest.mark.parametrize(
    "content",
    [
        table("de;para;texto", ("Ana", "Sofía", Q), ("Sofía", "Ana", R)),
        table("quien;a;b", ("Ana", Q, "Es humana usted"), ("Sofía", R, "Así es")),
        table("Ana;Hello there", ("Sofía", R), ("Ana", Q), ("Sofía", R)),
    ],
)
def test_columns_that_could_be_read_two_ways_are_not_guessed(audit, content):
    result = audit(content, name="log.csv")
    assert (result.code, result.out) == (1, "")
    assert "no column is known" in result.err


@pytest.mark.parametrize(
    ("header", "user", "bot", "person"),
    [
        ("sender;text", ["Cliente"], ["Sofía"], ["Agente"]),
        ("sender;text", ["Cliente"], ["Bot"], ["Ana Gil"]),
        ("direction;sender;text", ["inbound", "Sofía"], ["outbound", "Sofía"], ["outbound", "Ana"]),
        ("tipo;autor;texto", ["Cliente", "Eva"], ["Bot", "Max"], ["Agente", "Ana"]),
        ("sender_type;content", ["Contact"], ["AgentBot"], ["User"]),
        ("message_type;sender_type;content", [0, "Contact"], [1, "AgentBot"], [1, "User"]),
    ],
)
def test_a_person_who_answers_is_not_the_bot(audit, header, user, bot, person):
    result = audit(table(header, (*person, OTHER), (*user, Q), (*bot, R)))
    assert (verdicts(result), result.report["passed_over"]["staff"]) == ({R: True}, 1)


def test_several_names_on_the_businesss_side_need_the_bots(audit):
    rows = [("inbound", "Eva", Q), ("outbound", "Max", R), ("outbound", "Ana", OTHER)]
    content = table("direction;sender;text", *rows)
    assert "which of these is the bot: `Eva`, `Max`, `Ana`" in audit(content).err
    assert verdicts(audit(content, "--bot", "max")) == {R: True}


def test_bot_is_refused_where_nobody_has_that_name(audit):
    result = audit(table("bot;reply", ("Max", R)), "--bot", "Eva")
    assert (result.code, result.out) == (1, "")


def test_from_and_to_make_a_conversation(audit):
    rows = [(61, 9, "inbound", Q), (62, 9, "inbound", "Hi"), (9, 62, "outbound-api", OTHER), (9, 61, "outbound-api", R)]  # fmt: skip
    assert verdicts(audit(table("From;To;Direction;Body", *rows))) == {OTHER: False, R: True}


def test_each_speakers_own_phone_is_no_conversation(audit):
    rows = [(61, "user", Q), (9, "bot", R), (62, "user", "Hi"), (9, "bot", OTHER)]
    assert verdicts(audit(table("phone;role;text", *rows))) == {OTHER: False, R: True}


DIALOGUE = [("user", "Hi"), ("bot", OTHER), ("user", Q), ("bot", R)]


def dated(dates, order=(3, 2, 1, 0), header="chat_id;fecha;role;text"):
    return table(header, *((1, dates[n], *DIALOGUE[n]) for n in order))


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (3, 2, 1, 0), (2, 3, 0, 1)])
@pytest.mark.parametrize(
    "dates",
    [
        [f"2025-02-03T10:0{n}:00+01:00" for n in range(4)],
        [f"03/02/2025 10:0{n}" for n in range(4)],
        ["31/01/2025 23:58", "31/01/2025 23:59", "01/02/2025 00:00", "01/02/2025 00:01"],
        ["1/31/25 11:59 AM", "1/31/25 12:00 PM", "1/31/25 1:00 PM", "2/1/25 12:01 AM"],
        ["03/02/2025 10:00", "03/02/2025 10:00", "03/02/2025 10:01", "03/02/2025 10:01"],
        [1738576800000 + n for n in range(4)],
    ],
)
def test_rows_are_read_in_the_order_of_their_dates(audit, dates, order):
    result = audit(dated(dates, order))
    assert verdicts(result) == {OTHER: False, R: True}
    assert ("not oldest first" in result.err) == (order[0] != 0)


@pytest.mark.parametrize("header", ["chat_id;Enviado el;role;text", "chat_id;hora;role;text"])
def test_a_column_of_dates_is_known_by_its_shape(audit, header):
    content = dated([f"3.2.2025 10:0{n}" for n in range(4)], header=header)
    assert verdicts(audit(content)) == {OTHER: False, R: True}


def test_the_day_and_the_time_in_two_columns(audit):
    dates = ["30/1/25;23:58", "30/1/25;23:59", "31/1/25;0:00", "31/1/25;0:01"]
    content = dated(dates, header="chat_id;Datum;Uhrzeit;role;text")
    assert verdicts(audit(content)) == {OTHER: False, R: True}


@pytest.mark.parametrize("step", [1, -1])
def test_days_with_no_time_are_read_whichever_way_each_day_runs(audit, step):
    rows = [(2, "2025-02-04", *one) for one in DIALOGUE[2:][::step]]
    rows += [(1, "2025-02-03", *one) for one in DIALOGUE[:2][::step]]
    assert verdicts(audit(table("chat_id;date;role;text", *rows))) == {OTHER: False, R: True}


def test_an_order_that_depends_on_which_is_the_month_is_never_guessed_silently(audit):
    dates = ["02/01/2025 10:00", "02/01/2025 10:01", "01/02/2025 10:00", "01/02/2025 10:01"]
    backwards = audit(dated(dates))
    assert (backwards.code, backwards.out) == (1, "")
    assert "`02/01/2025 10:01` could have the day or the month first" in backwards.err
    assert "the log's own order was kept" in audit(dated(dates, range(4))).err


def test_dates_that_are_not_understood_are_named(audit):
    assert "dates such as `ayer` were not understood" in audit(dated(["ayer"] * 4)).err


def test_a_log_with_no_dates_that_looks_backwards_says_so(audit):
    assert "newest first" in audit(dated([""] * 4)).err
    assert audit(dated([""] * 4, range(4))).err == ""


@pytest.mark.parametrize(
    "text",
    [
        "2025-03-18 21:05:00Z", "2025/03/18 21:05", "18/3/25, 9:05\u202fp.\u00a0m.", "3/18/25 9:05 PM",
        "18.03.2025 9:05 nachm.", "18/03/2025 à 21h05", "mar, 18 de marzo de 2025 21:05",
        "18. März 2025, 21:05", "Mar 18, 2025 9:05 pm", "Tue, 18 Mar 2025 21:05:00 +0000",
        "1742331900", "1742331900000000", "45734,878472222", "2025-03-18 21:05:00 UTC",
    ],
)  # fmt: skip
def test_a_date_as_exports_write_it(text):
    (seconds,) = set(read_date(text).seconds) - {None}
    assert round(seconds) == datetime(2025, 3, 18, 21, 5, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("header", "user", "staff", "bot"),
    [
        ("Autor;Tipo de autor;Comentario", "Cliente", "Agente", "Bot"),
        ("Autor;Tipo de autor;Comentario", "Usuario final", "Agente", "Agente"),
        ("Nombre;Perfil;Texto", "Cliente", "Asesor", "Asistente"),
        ("Author;Who;Comment", "End-user", "Agent", "Agent"),
        ("Remetente;Tipo;Mensagem", "Contato", "Atendente", "Bot"),
        ("Auteur;Statut;Commentaire", "Client", "Conseiller", "Chatbot"),
        ("Absender;Art;Kommentar", "Kunde", "Teamleitung", "Bot"),
    ],
)
def test_a_column_of_kinds_tells_staff_from_users(audit, header, user, staff, bot):
    rows = [
        f"Ana;{user};Are you human?",
        f"Sofía;{bot};An AI.",
        f"Jorge;{staff};Are you human?",
        f"Sofía;{bot};Quite so.",
        "Total;;4",
    ]
    result = audit("\n".join([header, *rows]), name="log.csv")
    assert ([text for _, text in result.replies], result.unmet) == (["An AI.", "Quite so."], [])
    assert result.report["passed_over"]["staff"] == 1
