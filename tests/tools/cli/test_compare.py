import re
from pathlib import Path

import pytest

from personality import example_names


def test_the_table_has_only_what_differs(cli, write):
    write("a.yaml", "role: r\ntone: direct\nemoji_style: none")
    write("b.yaml", "role: r\ntone: casual\ncommunication: {humor: subtle}")
    assert [line.split() for line in cli("compare", "a.yaml", "b.yaml").out.splitlines()[:4]] == [
        ["a", "b"],
        ["tone", "direct", "casual"],
        ["emoji_style", "none", "-"],
        ["humor", "-", "subtle"],
    ]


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
    assert cli("compare", *example_names()).out.endswith("\nEach has a voice of its own.\n")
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
        ("traits: [cálida, paciente]", "traits: [fría, cortante]", "a voice of its own"),
        ("traits: [patient, formal]", "traits: [impatient, formal]", "a voice of its own"),
        ("traits: [geduldig]", "traits: [nicht geduldig]", "a voice of its own"),
        ("traits: ['{mood}']", "traits: ['{mood}']", "a voice of its own"),
        ("traits: [warm, calm, witty]", "traits: [warm, calm, curious]", "differ only in traits"),
        ("traits: [warm]", "traits: []", "differ only in traits"),
        ("traits: [cálida, atenta]", "traits: [Atento y cálido]", "is the same"),
        ("traits: [chaleureuse, créative]", "traits: [chaleureux, créatif]", "is the same"),
        ("quirks: [Firmas como Ana Ruiz.], catchphrases: ['¡Soy Ana, encantada!']", "quirks: [Firmas como Leo], catchphrases: ['Soy {name}, encantado']", "is the same"),
        ("quirks: [Hablas de Ana], catchphrases: [Aquí Ana]", "quirks: [Hablas de Ana], catchphrases: [Aquí Ana]", "is the same"),
        ("quirks: [Ends with 🎉], catchphrases: [Hi]", "quirks: [Ends with 💀], catchphrases: [Yo]", "a voice of its own"),
    ],
)  # fmt: skip
def test_the_verdict_goes_by_character_and_not_by_name(cli, write, first, second, verdict):
    for name, mood, style in (("Ana Ruiz", "kind", first), ("Leo", "rude", second)):
        sample = f"sample_exchanges: [{{reply: Habla {name}.}}]\nvariables: {{mood: {mood}}}"
        write(f"p/{name}.yaml", f"name: {name}\nrole: r\n{sample}\ncommunication: {{{style}}}")
    assert verdict in cli("compare", "p").out
