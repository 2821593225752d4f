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
