from pathlib import Path

from hypothesis import given

from personality import Personality, load_personality, parse_personality
from personality._core.read.sources import dump_bare

from ...support import personas

PROMPT = "Eres Sofía, de Dental Peña: Av. México #15 😀\r\n\r\nNo uses emojis.\r\n"


def test_output_saves_what_would_be_printed(cli, write):
    write("prompt.txt", "\ufeff" + PROMPT)
    printed = cli("import", "prompt.txt")
    saved = cli("import", "prompt.txt", "--output", "bots/sofía.yaml")
    assert (saved.code, saved.out) == (0, "")
    assert saved.err.startswith(printed.err)
    assert load_personality("bots/sofía.yaml") == parse_personality(printed.out)
    assert Path("bots/sofía.yaml").read_bytes().startswith(b"backstory: ")


def test_output_never_overwrites(cli, write):
    prompt = write("prompt.txt", PROMPT)
    result = cli("import", "prompt.txt", "--output", "prompt.txt")
    assert (result.code, prompt.read_bytes()) == (1, PROMPT.encode())
    assert "already-exists" in result.err


def test_a_word_processors_file_is_told_how_to_be_saved(cli, write):
    write("guide.docx", b"PK\x03\x04\0")
    assert "as plain text" in cli("import", "guide.docx").err


def test_a_failed_import_leaves_no_file(cli):
    assert cli("import", "missing.txt", "--output", "bot.yaml").code == 1
    assert not Path("bot.yaml").exists()


@given(personas.filter(lambda persona: persona != Personality()))
def test_fields_at_the_top_read_back_as_equal(persona):
    assert parse_personality(dump_bare(persona)) == persona
