import pytest

from personality import Document, parse_personality

from ...support import errors, rules

SYMBOLS = ["•", "◦", "▪", "\N{EN DASH}", "·"]
NAMES = {bullet: f"`{bullet}`" for bullet in [*SYMBOLS, "o", "1.", "1)", "12.", "a)"]}
NAMES |= {"\uf0b7": "U+F0B7", "\uf0a7": "U+F0A7"}


@pytest.mark.parametrize("bullet", NAMES)
@pytest.mark.parametrize("margin", ["", "  ", "\t", "\xa0\xa0"])
def test_each_bullet_pasted_from_a_word_processor_is_named(bullet, margin):
    text = f"expertise:\r\n{margin}{bullet}\tbilling\r\n{margin}{bullet}\trefunds\r\nrole: x\r\n"
    found = errors(parse_personality, text)
    assert [(f.line, f.column) for f in found] == [(2, len(margin) + 1), (3, len(margin) + 1)]
    for finding in found:
        assert finding.rule == "invalid-yaml"
        assert f"bullet {NAMES[bullet]}" in finding.message
        assert "`- `" in finding.help


@pytest.mark.parametrize(
    ("text", "line", "column"),
    [
        ("expertise:\n• billing\nrole: x", 2, 1),
        ("expertise:\n  - billing\n  • refunds", 3, 3),
        ("expertise:\n  - •\tbilling", 2, 5),
        ("expertise: •\tbilling", 1, 12),
        ("expertise:\n  •\xa0\xa0 \tbilling", 2, 3),
        ("expertise:\n  •\tbilling: cards", 2, 3),
    ],
)
def test_a_bullet_is_named_wherever_it_breaks_the_file(text, line, column):
    (found,) = errors(parse_personality, text)
    assert (found.line, found.column) == (line, column)
    assert "bullet `•`" in found.message


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a:\n  • billing\n  • refunds", "• billing • refunds"),
        ("a: |\n  •\tbilling\n", "•\tbilling\n"),
        ('a: "x\n  1.\ty"', "x 1.\ty"),
    ],
)
def test_bullets_in_valid_text_stay_text(text, value):
    assert Document.parse(text).get("a") == value


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('role: "a\n  • b', "is not closed"),
        ('role: "a\n  • C:\\dir"', "backslash"),
        ("role: |\n  • a\x07", "U+0007"),
        ("role: • a: b", "colon"),
        ("role: a\no bien\ntone: direct", "neither"),
    ],
)
def test_a_bullet_is_not_blamed_for_another_mistake(text, words):
    assert words in errors(parse_personality, text)[0].message


def test_other_mistakes_are_reported_with_the_bullet():
    found = errors(parse_personality, "expertise:\n  •\tbilling\ntone: loud")
    assert rules(found) == ["invalid-yaml", "invalid-choice"]


def test_only_an_undefined_alias_gets_the_advice_on_anchors():
    assert "define its anchor" in errors(parse_personality, "role: *tutor")[0].help
    assert "anchor" not in errors(parse_personality, "role: @tutor")[0].help


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ('role: a\n"tone"\ngoal: b', (2, 1), "neither"),
        ("role: a\n[tone]\ngoal: b", (2, 1), "neither"),
        ("role: a\n**Rules**", (2, 1), "neither"),
        ("role: 'it''s\ngoal: b", (1, 7), "`'` is not closed"),
        ('role: "a\\\\', (1, 7), '`"` is not closed'),
        ('role: "a\\xy"', (1, 11), "backslash"),
        ("expertise: [a, b\ngoal: b", (1, 12), "`[` is not closed"),
        ("{name}: a\n- b", (2, 1), "indentation"),
        ("role: a\n@goal: b", (2, 1), "found character '@' that cannot"),
    ],
)
def test_mistakes_that_start_alike_are_told_apart(text, place, words):
    found = errors(parse_personality, text)[0]
    assert (found.line, found.column) == place
    assert words in found.message


@pytest.mark.parametrize("code", [0, 8, 11, 12, 14, 31, 0x7F, 0x84, 0x86, 0x9F, 0xFFFE, 0xFFFF])
def test_an_unprintable_character_is_named_beside_an_accent(code):
    assert f"U+{code:04X}" in errors(parse_personality, f"role: é{chr(code)}")[0].message
