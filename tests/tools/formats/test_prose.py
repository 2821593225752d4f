import re

import pytest

from personality import Personality, build_personality_prompt, dump_personality, parse_personality

from .support import card, imported, persona

BODY = "## Reglas\n- Saluda.\n- Pide el DNI.\n\nHorario:\n1. Lunes"


@pytest.mark.parametrize("first", ["Rol: recepcionista\n", "**ROL:** recepcionista\n\n"])
def test_an_opening_role_is_the_role(first):
    marta = persona(first + BODY, "a.txt")
    assert marta == Personality(role="recepcionista", backstory=BODY)
    assert f"\n\n{BODY}\n\n" in build_personality_prompt(marta)


@pytest.mark.parametrize(
    ("language", "line", "marked"),
    [
        ("es", "Rol: recepcionista\nde una clínica", "§ Rol: recepcionista\nde una clínica"),
        ("es", "# Tu personalidad", "# § Tu personalidad"),
        ("en", "Staff\n- **Role**: dentist", "Staff\n- **§ Role**: dentist"),
        ("en", "LIMITATIONS (strict)", "§ LIMITATIONS (strict)"),
        ("pt", "## Limitações", "## § Limitações"),
        ("fr", "## Rôle", "## § Rôle"),
        ("de", "## Rolle", "## § Rolle"),
    ],
)
def test_a_line_like_our_labels_does_not_make_the_prompt_one_item(
    cli, write, language, line, marked
):
    option = ["--language", language] if language else []
    result = cli("import", write("a.md", f"{line}\n{BODY}"), *option)
    assert f"\n\n{marked}\n{BODY}\n\n" in build_personality_prompt(parse_personality(result.out))
    lines = re.findall(r"(?m)^note: (line \d+):", result.err)
    assert lines == ["line 2" if "Staff" in line else "line 1"]


@pytest.mark.parametrize(
    "content", [card(description=f"Rol: guía\n{BODY}"), f'FROM m\nSYSTEM """Rol: guía\n{BODY}"""']
)
def test_other_formats_keep_their_sections_too(content):
    assert f"\n{BODY}" in build_personality_prompt(persona(content))


@pytest.mark.parametrize("line", ["Objetivo: vender", "Rol de la guía: vender", "El rol: vender"])
def test_other_labels_stay_as_written(line):
    assert persona(f"{line}\n{BODY}", "a.md").backstory == f"{line}\n{BODY}"


@pytest.mark.parametrize("name", ["io.md", "io.txt", "<stdin>"])
@pytest.mark.parametrize(
    "top",
    [
        '+++\nname = "Io"\ntoken = "abc"\nmax_words = 40\ndate = 2031-01-02\n[llm]\ntop_p = 0.5\n+++',
        '\n---toml\nname = "Io"\ntoken = "abc"\nmax_words = 40\ndate = 2031-01-02\nllm.n = 1\n---',
        "\n---\nname: Io\ntoken: abc\nmax_words: 40\ndate: 2031-01-02\nllm: {n: 1}\n...",
    ],
)
def test_front_matter_in_each_syntax(top, name):
    result = imported(f"{top}\nYou sail a lot.".replace("\n", "\r\n"), name)
    assert result.personality == Personality(
        name="Io", backstory="You sail a lot.", communication={"max_words": 40}
    )
    assert result.dropped == ("token", "date", "llm")


def test_what_is_not_toml_stays_text_with_a_note():
    result = imported(text := "+++\nRead this first\n+++\nYou sail.", "a.md")
    assert result.personality.backstory == text
    assert result.notes == ("the lines between `+++` at the top are not TOML, and are kept as text",)  # fmt: skip


def test_a_note_on_front_matter_has_the_files_line():
    assert imported("---\nname: Io\ntone: be #1\n---\nYou sail.", "a.md").notes[0][:7] == "line 3:"


@pytest.mark.parametrize(
    ("pasted", "lines"),
    [
        ("•\tSé breve.\r\n•\tNo des precios.", ["- Sé breve.", "- No des precios."]),
        ("\uf0b7\tSé breve.\no\tTres frases.", ["- Sé breve.", "  - Tres frases."]),
        ("1.\tSé breve.\n\t\u2013\tTres frases.", ["1. Sé breve.", "  - Tres frases."]),
        ("Lunes\t9 a 14\nMartes\t9 a 18", ["Lunes\t9 a 14", "Martes\t9 a 18"]),
    ],
)
def test_text_pasted_from_word_keeps_a_line_for_each_rule(pasted, lines):
    read = imported(f"Reglas de la casa:\n{pasted}", "reglas.txt").personality
    assert read.backstory.splitlines()[1:] == lines
    assert dump_personality(read).splitlines()[-2:] == [f"    {line}" for line in lines]
