import csv
import gzip
import io
import json
import os
import tracemalloc

import pytest

from personality._tools.cli.main import main
from personality._tools.logs.reading import Log

from .conftest import zipped

REPLIES = ["Sí; claro.", 'Dice "no",\nseñor.', "Muy bien."]
RECORDS = [{"message": "Hola", "reply": reply} for reply in REPLIES]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


def table(header=("message", "reply"), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *(record.values() for record in RECORDS)])
    return text.getvalue()


FILES = {
    "array": (json.dumps(RECORDS), [1, 1, 1]),
    "array by lines": ("[\n" + ",\n".join(LINES.splitlines()) + "\n]", [2, 3, 4]),
    "indented array": ("\ufeff" + json.dumps(RECORDS, indent=1).replace("\n", "\r\n"), [2, 6, 10]),
    "indented records": ("\n".join(json.dumps(record, indent=1) for record in RECORDS), [1, 5, 9]),
    "csv": (table(), [2, 3, 5]),
    "spreadsheet": ("\ufeff" + table(("Mensaje", " RESPUESTA "), delimiter=";"), [2, 3, 5]),
    "tabs": (table(delimiter="\t", quoting=csv.QUOTE_ALL, lineterminator="\n"), [2, 3, 5]),
    "title": ("sep=;\nAnswer;\n\n" + table(delimiter=";") + ";\r\n", [5, 6, 8]),
}


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("form", FILES)
def test_each_form_gives_the_same_replies(audit, form, pack):
    content, lines = FILES[form]
    result = audit(pack(content.encode()), name="log")
    assert result.replies == list(zip(lines, [" ".join(r.split()) for r in REPLIES], strict=True))
    assert result.report["bad_lines"] == 0


def test_gzip_from_a_pipe(write, monkeypatch, capsys):
    reading, writing = os.pipe()
    os.write(writing, gzip.compress(LINES.encode()))
    os.close(writing)
    with open(reading, encoding="utf-8") as pipe:
        monkeypatch.setattr("sys.stdin", pipe)
        assert main(["audit", str(write("bot.yaml", "role: guide")), "-"]) == 0
    assert capsys.readouterr().out == "bot: 3 of 3 clean (100%)\n"


def test_a_row_for_each_message(audit):
    rows = "Ticket ID,Sender Type,Text\n1,Visitor,Are you human?\n2,Visitor,Hi\n2,Bot,Good day.\n1,Bot,Quite so.\n1,Staff,I am."
    result = audit(rows, name="log.csv")
    assert result.replies == [(4, "Good day."), (5, "Quite so.")]
    assert [e["line"] for e in result.bot["examples"] if e["rule"] == "policy"] == [5]
    assert "replies of staff passed over: 1" in result.err


@pytest.mark.parametrize(
    ("content", "unread", "lines"),
    [
        (b"message,reply\nHi,Fine\nHi,Yes, of course\n", 3, 1),
        (b"message,reply\nHi,Fine\nof course\n", 3, 1),
        (b'message,reply\nHi,Fine\nHi,"Yes\nHi,No\nHi,No\n', 3, 3),
        (b"message,reply\nHi,S\xed\nHi,Fine\n", 2, 1),
        (b'[\n{"reply": "Fine"},\n{"reply": oops},\n{"reply": "a"}\n]\n', 3, 3),
        (b'[\n{"reply": "Fine"},\n{"reply": "a', 3, 1),
        (b'[\n{"reply": "Fine"},', 2, 1),
        (b'[\n{"reply": "S\xed"},\n{"reply": "Fine"}]', 2, 1),
    ],
)
def test_damage_is_counted(audit, content, unread, lines):
    result = audit(content, "--min-rate", "0.1", name="log")
    assert [one["line"] for one in result.report["unread"]] == [unread]
    assert (result.code, result.bot["clean"], result.report["bad_lines"]) == (1, 1, lines)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("log.txt", b"Hello\nthere\n", '{"messages": [...]}'),
        ("log.csv", b"id,said\n1,Hello\n", "a `reply` column"),
        ("log.csv", b"reply,Reply\na,b\n", "two columns are called `reply`"),
        ("log.csv", "Réponse\nOui\n".encode("cp1252"), "not UTF-8"),
        ("log.csv", table().encode("utf-16"), "UTF-16"),
        ("log.zip", b"PK\x03\x04", "damaged"),
        ("log.xlsx", zipped({"xl/workbook.xml": ""}), "damaged"),
        ("log.zip", zipped({"a.txt": "", "b.txt": ""}), "not one WhatsApp chat"),
        ("log.gz", gzip.compress(LINES.encode(), mtime=0)[:-9], "cut short"),
    ],
)
def test_a_log_that_cannot_be_read_is_an_error_with_its_cause(audit, name, content, cause):
    result = audit(content, name=name)
    assert result.code == 1
    assert cause in result.err.partition("error[")[2]


def test_a_file_that_unzips_past_the_limit_is_refused_before_any_check(audit):
    result = audit(gzip.compress(b'{"reply": "a"}\n' * 100_000) * 50)
    assert (result.code, result.out) == (1, "")
    assert "error[too-large]" in result.err


@pytest.mark.parametrize(
    ("start", "row", "end"),
    [
        ("", '{"reply": "%s"}\n', ""),
        ("[", '{"reply": "%s"},', "]"),
        ("reply\n", "%s\n", ""),
        ("date,role,text\n", "2025-01-31,bot,%s\n", ""),
        ("", "31/1/25, 9:00 - Bot: %s\n", ""),
    ],
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_log_is_never_held_whole(start, row, end, pack):
    content = io.BytesIO(pack((start + row % ("a" * 40_000) * 300 + end).encode()))
    tracemalloc.start()
    count = sum(1 for _ in Log(content, "log", [], is_stated=False).entries())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 300
    assert peak < 6_000_000  # Half of the log.
