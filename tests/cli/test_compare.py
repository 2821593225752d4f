import re
from pathlib import Path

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
