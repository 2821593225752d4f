import re
from pathlib import Path

import pytest

from personality import example_names


def test_the_table_has_only_what_differs(cli, write):
    write("a.yaml", "role: r\ntone: direct\nemoji_style: none")
    write("b.yaml", "role: r\ntone: casual\ncommunication: {humor: subtle}")
    assert [line.split() for line in cli("compare", "a.yaml", "b.yaml").out.splitlines() if line][
        :4
    ] == [
        ["a", "b"],
        ["tone", "direct", "casual"],
        ["humor", "-", "subtle"],
        ["emoji_style", "none", "-"],
    ]


@pytest.mark.parametrize(
    "source",
    [
        "communication: {avoid_phrases: [@]}",
        "communication: {say_instead: {a: @}}",
        "communication: {serious_when: [@]}",
        "policies: [{directive: d, forbid: [@]}]",
        "policies: [{directive: d, when: [@], require: [a]}]",
        "policies: [{directive: d, fallback: {en: @}}]",
        "sample_exchanges: [{reply: @}]",
        "sample_exchanges: [{user: @, reply: r}]",
        "templates: {greeting: @}",
        f"knowledge: [{', '.join(f'Fact number {n}.' for n in range(60))}, @]",
        f"backstory: {'A long story. ' * 60}It ends with @.",
    ],
)
def test_a_before_and_after_shows_any_change(cli, write, source):
    for word in ("olden", "newer"):
        write(f"{word[0]}.yaml", source.replace("@", word))
    out = cli("compare", "o.yaml", "n.yaml", "--html", "page.html").out
    table = Path("page.html").read_text(encoding="utf-8").partition("</table>")[0]
    assert all(word in text for word in ("olden", "newer") for text in (out, table))


def test_the_settings_cannot_tell_imported_guides_apart(cli, write):
    for name in ("dry", "warm", "loud"):
        write(f"{name}.md", f"Our voice is {name}, always.")
        cli("import", f"{name}.md", "--language", "en", "--output", f"bots/{name}.yaml")
    out = cli("compare", "bots", "--html", "page.html").out
    for text in (out, Path("page.html").read_text(encoding="utf-8")):
        assert "dry, loud and warm: the settings cannot tell" in text
        assert "sound alike" not in text


def test_who_sounds_alike_and_why(cli, write):
    write("p/house.yaml", "language: es\nemoji_style: none\ncustom_directives: [a, b, c, d, e, f]")
    for name, more in {
        "a": "role: x",
        "b": "name: B",
        "c": "tone: casual",
        "d": "language: fr",
    }.items():
        write(f"p/{name}.yaml", f"extends: [devops, house.yaml]\n{more}")
    write("p/e.yaml", "extends: [asistente, house.yaml]")
    assert re.findall(".*sound alike.*", cli("compare", "p").out) == [
        "a and b sound alike: every trait of their voice is the same",
        "a, b and c sound alike: their voices differ only in tone",
    ]


def test_the_bundled_personas_have_voices_of_their_own(cli):
    assert cli("compare", *example_names()).out.splitlines()[-2:] == [
        "Their settings give each a different voice.",
        "Only the settings were compared. To hear the bots, add --model.",
    ]
    assert cli("compare", "devops").code == 1


def test_the_page_escapes_author_text_and_loads_nothing(cli, write):
    write(
        "a&b.yaml",
        'role: "<script src=x></script>\\e[2J"\ncommunication: {quirks: </pre><img src=y>}',
    )
    result = cli("compare", "a&b.yaml", "devops", "--html", "page.html")
    page = Path("page.html").read_text(encoding="utf-8")
    assert "\x1b" not in result.out
    assert "&lt;script src=x&gt;" in page
    assert re.findall(r"<script|<img|<link|a&b|https?:|url\(", page) == []


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [
        ("traits: [cálida, paciente]", "traits: [fría, cortante]", "a different voice"),
        ("traits: [patient, formal]", "traits: [impatient, formal]", "a different voice"),
        ("traits: [geduldig]", "traits: [nicht geduldig]", "a different voice"),
        ("traits: ['{mood}']", "traits: ['{mood}']", "a different voice"),
        ("traits: [warm, calm, witty]", "traits: [warm, calm, curious]", "differ only in traits"),
        ("traits: [warm]", "traits: []", "differ only in traits"),
        ("traits: [cálida, atenta]", "traits: [Atento y cálido]", "is the same"),
        ("traits: [chaleureuse, créative]", "traits: [chaleureux, créatif]", "is the same"),
        ("quirks: [Firmas como Ana Ruiz.], catchphrases: ['¡Soy Ana, encantada!']", "quirks: [Firmas como Leo], catchphrases: ['Soy {name}, encantado']", "is the same"),
        ("quirks: [Hablas de Ana], catchphrases: [Aquí Ana]", "quirks: [Hablas de Ana], catchphrases: [Aquí Ana]", "is the same"),
        ("quirks: [Ends with 🎉], catchphrases: [Hi]", "quirks: [Ends with 💀], catchphrases: [Yo]", "a different voice"),
    ],
)  # fmt: skip
def test_the_verdict_goes_by_character_and_not_by_name(cli, write, first, second, verdict):
    for name, mood, style in (("Ana Ruiz", "kind", first), ("Leo", "rude", second)):
        sample = f"sample_exchanges: [{{reply: Habla {name}.}}]\nvariables: {{mood: {mood}}}"
        write(f"p/{name}.yaml", f"name: {name}\nrole: r\n{sample}\ncommunication: {{{style}}}")
    assert verdict in cli("compare", "p").out
