import base64
import io
import json
import sys
import zipfile

import pytest
from PIL import Image, PngImagePlugin

from personality import Personality, build_personality_prompt, build_reply, parse_personality

from ...support import errors, rules
from .support import card, imported, persona, samples

CARD = {
    "name": "Nube",
    "description": "{{char}} forecasts for {{User}}.\r\n<BOT> likes <user>.{{// note}}",
    "personality": "gloomy, quick-witted",
    "scenario": None,
    "first_mes": "Hi {{user}}.",
    "mes_example": "<START>\n{{user}}: Rain?\n{{char}}: Yes.\nLots.\n<START>\n<USER>: Sun?\nNube: No.",
}
NUBE = Personality(
    name="Nube",
    backstory="Nube forecasts for {user}.\nNube likes {user}.",
    communication={"traits": ["gloomy", "quick-witted"]},
    sample_exchanges=[{"user": "Rain?", "reply": "Yes.\nLots."}, {"user": "Sun?", "reply": "No."}],
    variables={"user": "User"},
    templates={"greeting": "Hi {user}."},
)
V3 = {"spec": "chara_card_v3", "data": CARD}


def png(*chunks, compressed=False):
    info, image = PngImagePlugin.PngInfo(), io.BytesIO()
    for key, content in chunks:
        info.add_text(key, base64.b64encode(json.dumps(content).encode()).decode(), zip=compressed)
    Image.new("L", (1, 1)).save(image, "PNG", pnginfo=info)
    return image.getvalue()


def card_after_the_pixels():
    image = png(("chara", CARD))
    text, pixels, end = (image.index(kind) - 4 for kind in (b"tEXt", b"IDAT", b"IEND"))
    return image[:text] + image[pixels:end] + image[text:pixels] + image[end:]


def charx(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


FORMS = {
    "v1": CARD,
    "v2 with bom": "\ufeff" + json.dumps(CARD | {"spec": "chara_card_v2", "data": CARD}),
    "with a comment": "// mine\n" + json.dumps(CARD),
    "also for pygmalion": CARD | {"char_name": "Nube", "char_persona": CARD["personality"]},
    "png": png(("chara", CARD)),
    "png v3 first": png(("chara", {"name": "Old"}), ("ccv3", V3)),
    "png text last": card_after_the_pixels(),
    "png with two cards": png(("chara", CARD), ("Chara", {"name": "Other"})),
    "png with a large note": png(("note", "a" * 2**21), ("chara", CARD), compressed=True),
    "charx": charx({"card.json": json.dumps(V3)}),
    "charx behind a jpeg": b"\xff\xd8\xff\xe0\0" + charx({"card.json": json.dumps(V3)}),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_persona(form):
    result = imported(FORMS[form])
    assert (result.format, result.personality, result.dropped) == ("Character Card", NUBE, ())


BAD_FILES = {
    "cut png": (png(("chara", CARD))[:90], "invalid-import"),
    "plain png": (png(), "unknown-format"),
    "png bomb": (png(("chara", "a" * 2**21), compressed=True), "too-large"),
    "cut charx": (FORMS["charx"][:90], "invalid-import"),
    "other zip": (charx({"a.txt": "a"}), "unknown-format"),
    "zip bomb": (charx({"card.json": b" " * (2**25 + 1)}), "too-large"),
    "bzip2": (charx({"card.json": "{}"}, zipfile.ZIP_BZIP2), "invalid-import"),
}


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_container_gets_a_clear_error(case):
    content, rule = BAD_FILES[case]
    assert rules(errors(imported, content)) == [rule]


def test_a_missing_pillow_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    assert "`cards` extra" in errors(imported, FORMS["png"])[0].help


def test_the_rest_of_a_charx_is_named():
    result = imported(charx({"card.json": json.dumps(V3), "assets/a.png": "", "module.risum": ""}))
    assert (result.lost, result.dropped) == (("module.risum",), ("module.risum", "assets"))


def test_lost_content_comes_before_metadata():
    entries = [
        {"content": "@@depth 4\n{{char}} lives uphill.", "constant": True, "enabled": True},
        {"content": "A spoiler.", "constant": True, "enabled": False},
        {"content": "The well is dry.", "keys": ["well"], "enabled": True},
    ]
    result = imported(
        card(
            creator_notes="Please buy me a coffee",
            tags=[],
            description={"odd": "shape"},
            alternate_greetings=["Yo"],
            system_prompt="{{original}} Be {{char}}.",
            character_book={"entries": entries},
            extensions={"fav": True, "depth_prompt": {"prompt": "Whisper.", "depth": 4}},
        )
    )
    assert result.personality == Personality(
        name="Nube", knowledge=["Nube lives uphill."], custom_directives=["Be Nube.", "Whisper."]
    )
    assert result.lost == ("character_book", "description", "alternate_greetings")
    assert result.dropped == (*result.lost, "creator_notes", "extensions.fav")


@pytest.mark.parametrize("language", [None, "es-MX"])
def test_the_user_is_a_variable_in_the_cards_language(cli, language):
    texts = {
        "first_mes": "¡Buenos días, {{user}}!",
        "description": "{{char}} cuida el huerto de {{user}}.",
    }
    option = ["--language", language] if language else []
    nube = parse_personality(cli("import", "-", *option, stdin=json.dumps(card(**texts))).out)
    assert nube.language == language
    assert build_reply(nube, "greeting") == "¡Buenos días, Usuario!"
    assert build_reply(nube, "greeting", user="Ana") == "¡Buenos días, Ana!"
    assert "Nube cuida el huerto de Usuario." in build_personality_prompt(nube)


@pytest.mark.parametrize(
    "comment",
    [
        "{{// old stats {hp: 3} }}",
        "{{// spoiler {{random:a,b}} }}",
        "{{// {a: {b: 1}} more}}",
        "{{// smile :-} }}",
        "{{// frown :-{ }}",
        "{{comment: two\nlines}}",
        "{{//}}a block{{///}}",
    ],
)
def test_comments_are_removed(comment):
    assert (
        persona(card(description=f"Kind.{comment} {{{{char}}}} is.")).backstory == "Kind. Nube is."
    )


def test_other_macros_stay_and_are_named():
    result = imported(card(description="It is {{time}}.", first_mes="{{random:a,b}}"))
    assert result.personality.backstory == "It is {{time}}."
    assert result.notes == (
        "nothing fills these, so they stay as typed: `{{time}}`, `{{random:a,b}}`",
    )


@pytest.mark.parametrize("text", ["She is kind, and shy.", "Cold at first but warms up over time"])
def test_prose_is_not_taken_for_traits(text):
    assert persona(card(personality=text)) == Personality(name="Nube", backstory=text)


def test_a_nickname_is_what_the_macro_stands_for():
    nube = persona(card(name="Nube Gris", nickname="Gris", description="{{char}} rains."))
    assert (nube.name, nube.backstory) == ("Nube Gris", "Nickname: Gris\n\nGris rains.")


def test_a_card_without_a_name_gets_a_note():
    result = imported(card(name="", description="{{char}} waits."))
    assert result.personality == Personality(
        backstory="{char} waits.", variables={"char": "Character"}
    )
    assert "the card has no name" in result.notes


@pytest.mark.parametrize(
    ("examples", "expected", "is_whole"),
    [
        ("{{user}}: a\n{{char}}: b\n<END>", [("a", "b")], True),
        ("{{random_user_1}}: a\nMara: b\nEND_OF_DIALOG", [("a", "b")], True),
        ("**{{user}}:** a\n**{{char}}**: b", [("a", "b")], True),
        ("{user}}\uff1aa\n{{char}}\uff1ab{{// for {{user}} only}}", [("a", "b")], True),
        ("Interviewer: a\n{{char}}: b", [("a", "b")], True),
        ("<START>\n{{char}}: Mind the stairs.", [(None, "Mind the stairs.")], True),
        ("<START>\n*waves* Hello", [(None, "*waves* Hello")], True),
        ("{{user}}: a\n{{char}}: b\nNote: c\nHP: 3", [("a", "b\nNote: c\nHP: 3")], True),
        ("{{user}}: a\n{{char}}: ```\nHost: b\n```", [("a", "```\nHost: b\n```")], True),
        ("{{user}}: hi\n{{char}}: yo\nBob: what\n{{char}}: z", [("hi", "yo"), (None, "z")], False),
        ("{{user}}: hi\nOld Bob: what\nmore\n{{char}}: z", [(None, "z")], False),
        ("{{char}}: a\nBob: b\n{{char}}: c", [(None, "a"), (None, "c")], False),
        ("{{char}}: a\n{{user}}: b", [(None, "a")], False),
    ],
)
def test_dialogue_as_people_write_it(examples, expected, is_whole):
    result = imported(card(name="Mara Voss", mes_example=examples))
    assert samples(result) == expected
    assert result.lost == (() if is_whole else ("mes_example",))
