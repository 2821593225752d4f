"""An .xlsx file, as cases or as a log, against the same table as CSV."""

import io
import json
import sys
import zipfile
from datetime import date, datetime, time

import openpyxl
import pytest

BOT = "name: Ana\nemoji_style: none\ncommunication: {max_words: 3}"
CASES = [["Pregunta", "Buena", "Mala"], ["Hola", 35, "a b\r\nc d"], ["¿Sí?", "Sí.", None]]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.fixture
def run(cli, write):
    write("bot.yaml", BOT)

    def run_on(command, content, name="a.xlsx"):
        write(name, content)
        return cli(command, "bot.yaml", name, "--format", "json")

    return run_on


@pytest.mark.parametrize(
    ("sheets", "lines"),
    [
        ({"one": CASES}, [2, 3]),
        ({"one": [["Casos de Ana"], [], *CASES, [None, " "], ["Total", "=COUNTA(B4:B5)", 1]]}, [4, 5]),
        ({"one": [[None, *row] for row in CASES]}, [2, 3]),
        ({"notes": [["Read me"]], "hidden": CASES, "one": CASES, "empty": []}, [2, 3]),
        ({"one": CASES[:2], "two": [CASES[0], CASES[2]]}, [2, 2]),
    ],
)  # fmt: skip
def test_cases_are_those_of_the_csv_and_have_their_rows(run, sheets, lines):
    text = 'message,good,bad\nHola,35,"a b\nc d"\n¿Sí?,Sí.,\n'
    expected = json.loads(run("test", text, "a.csv").out)["cases"]
    cases = json.loads(run("test", workbook(**sheets)).out)["cases"]
    assert cases == [case | {"line": line} for case, line in zip(expected, lines, strict=True)]


def test_a_log_is_sorted_by_its_dates_and_each_sheet_is_read(run):
    monday = [
        ["Chats"],
        ["Fecha", "Hora", "Autor", "Mensaje"],
        [date(2025, 2, 3), time(10, 2), "Ana", "c d"],
        [date(2025, 2, 3), time(10, 1), "Ana", "a\nb"],
        [date(2025, 2, 3), time(10, 0), "Cliente", "Hola"],
    ]
    tuesday = [["date", "message", "reply"], [datetime(2025, 2, 4, 9), None, 35]]
    result = run("audit", workbook(summary=[["Chats", 2]], monday=monday, tuesday=tuesday))
    (bot,) = json.loads(result.out)["bots"]
    (example,) = bot["examples"]
    assert (result.code, bot["replies"], bot["clean"]) == (0, 2, 1)
    assert (example["file"], example["line"], example["excerpt"]) == (
        "a.xlsx [monday]",
        4,
        "a b c d",
    )
    assert "the sheet `summary` was passed over" in result.err


def with_sheet(xml):
    content = io.BytesIO()
    old = zipfile.ZipFile(io.BytesIO(workbook(one=CASES)))
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            text = old.read(name).decode()
            new.writestr(name, text.replace("</sheetData>", f"{xml}</sheetData>"))
    return content.getvalue()


@pytest.mark.parametrize("command", ["test", "audit"])
@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("a.xlsx", lambda: with_sheet(" " * (32 << 20)), "over the limit"),
        ("a.xlsx", lambda: with_sheet("".join(f'<row r="{n}"><c r="XFD{n}"/></row>' for n in range(9, 999))), "over the limit"),
        ("a.xlsx", lambda: with_sheet("<row"), "damaged"),
        ("a.xlsx", lambda: b"message,reply\n", "not an .xlsx file"),
        ("a.xlsx", lambda: workbook(one=[["a", "b"], [1, 2]]), "no column"),
        ("a.ods", lambda: b"PK", "save it as .xlsx"),
    ],
)  # fmt: skip
def test_a_workbook_that_cannot_be_read_is_told_why(run, command, name, content, says):
    result = run(command, content(), name)
    assert (result.code, result.err.startswith(name), says in result.err) == (1, True, True)


def test_it_says_how_to_install_the_extra(run, monkeypatch):
    content = workbook(one=CASES)
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    assert "extra `sheets`" in run("test", content).err
