import base64
import io
import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, PngImagePlugin

from personality import (
    ConfigError,
    Exchange,
    Personality,
    dump_personality,
    import_personality,
    parse_personality,
)
from personality._formats.recognise import import_bytes

from ..support import any_text, errors, rules

CARD = {
    "name": "Nube",
    "description": "{{char}} forecasts for {{User}}.\r\n<BOT> likes <user>.{{// note}}",
    "personality": "gloomy",
    "scenario": None,
    "first_mes": "Hi {{user}}.",
    "mes_example": "<START>\n{{user}}: Rain?\n{{char}}: Yes.\nLots.\n<START>\n<USER>: Sun?\nNube: No.",
}
NUBE = Personality(
    role="Nube",
    backstory="Nube forecasts for User.\nNube likes User.\n\ngloomy",
    sample_exchanges=[{"user": "Rain?", "reply": "Yes.\nLots."}, {"user": "Sun?", "reply": "No."}],
    templates={"greeting": "Hi User."},
)
CREW = "scout:\n  role: >\n    {topic} scout\n  goal: Find\n  backstory: Quick.\n  llm: m\n"


def png(**chunks):
    info, image = PngImagePlugin.PngInfo(), io.BytesIO()
    for key, card in chunks.items():
        info.add_text(key, base64.b64encode(json.dumps(card).encode()).decode())
    Image.new("L", (1, 1)).save(image, "PNG", pnginfo=info)
    return image.getvalue()


def card_after_the_pixels():
    image = png(chara=CARD)
    text, pixels, end = (image.index(kind) - 4 for kind in (b"tEXt", b"IDAT", b"IEND"))
    return image[:text] + image[pixels:end] + image[text:pixels] + image[end:]


FORMS = {
    "v1": json.dumps(CARD),
    "v2 with bom": "\ufeff" + json.dumps(CARD | {"spec": "chara_card_v2", "data": CARD}),
    "png": png(chara=CARD),
    "png v3 first": png(chara={"name": "Old"}, ccv3={"spec": "chara_card_v3", "data": CARD}),
    "png text last": card_after_the_pixels(),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_card_gives_the_same_persona(write, form):
    imported = import_personality(write("card", FORMS[form]))
    assert (imported.personality, imported.dropped) == (NUBE, ())


def test_what_a_card_leaves_out_is_named(write):
    data = {"name": "Nube Gris", "nickname": "Nube", "system_prompt": "{{original}} Be {{char}}."}
    data |= {"creator_notes": "buy me coffee", "tags": [], "extensions": {"world": ""}}
    data |= {"mes_example": "{{char}}: alone", "description": {"odd": "shape"}}
    card = {"spec": "chara_card_v3", "data": data, "avatar": "a.png"}
    imported = import_personality(write("card.json", json.dumps(card)))
    assert imported.personality == Personality(
        role="Nube Gris (Nube)", custom_directives=["Be Nube."]
    )
    assert set(imported.dropped) == {"creator_notes", "mes_example", "description", "avatar"}


@pytest.mark.parametrize(
    ("speaker", "other", "bio"),
    [("user", "{{user1}}", ["A.", "B."]), ("name", "{{name1}}", "A.\nB.")],
)
def test_eliza_old_and_new(write, speaker, other, bio):
    turns = [(other, "Hi {{agentName}}"), ("Ada", "Hello"), ("Ada", f"Bye {other}")]
    character = {
        "name": "Ada",
        "bio": bio,
        "lore": ["C."],
        "system": "Help.",
        "topics": ["maths"],
        "style": {"all": ["be brief"], "chat": ["be brief", "be kind"], "post": ["no tags"]},
        "messageExamples": [[{speaker: who, "content": {"text": text}} for who, text in turns]],
        "settings": {"secrets": {"KEY": "s3cr3t"}},
        "secrets": {"KEY": "s3cr3t"},
    }
    imported = import_personality(write("a.json", json.dumps(character)))
    assert imported.personality == Personality(
        role="Ada",
        backstory="A.\nB.\n\nC.",
        expertise=["maths"],
        communication={"quirks": ["be brief", "be kind"]},
        sample_exchanges=[Exchange(user="Hi Ada", reply="Hello\nBye User")],
        custom_directives=["Help."],
    )
    assert imported.dropped == ("settings", "secrets", "style.post")


@pytest.mark.parametrize(
    "examples",
    [
        "{{user}}: a\n{{char}}: b\n<END>",
        "{{random_user_1}}: a\nMara: b\nEND_OF_DIALOG",
        "**{{user}}:** a\n**{{char}}**: b",
        "{user}}\uff1aa\n{{char}}\uff1ab{{// for {{user}} only}}",
    ],
)
def test_card_dialogue_as_people_write_it(examples):
    card = json.dumps({"name": "Mara Voss", "mes_example": examples}).encode()
    imported = import_bytes(card, "a", None)
    assert imported.personality.sample_exchanges == (Exchange(user="a", reply="b"),)
    assert imported.dropped == ()


@pytest.mark.parametrize(
    "speakers", [("{{name1}}", "{{name2}}"), ("Bo", "agent"), ("{{user1}}", "Old")]
)
def test_eliza_dialogue_with_other_speakers(speakers):
    turns = [{"name": who, "content": {"text": "I am {{name}}"}} for who in speakers]
    character = {"name": "Ada", "description": "", "personality": "", "messageExamples": turns}
    imported = import_bytes(json.dumps(character).encode(), "a", None)
    assert imported.personality.sample_exchanges == (Exchange(user="I am Ada", reply="I am Ada"),)


def test_crewai_text_is_kept_or_refused_but_never_cut():
    assert import_bytes(b"role: {topic}\ngoal: g", "a", None).personality.role == "{topic}"
    assert rules(errors(import_bytes, b"a:\n  role: r\n  goal: Be #1", "a", None)) == ["text-cut"]


def test_crewai_needs_a_key_only_among_several(write):
    one, two = write("one.yaml", CREW), write("two.yaml", CREW + "cook: {role: cook, goal: Cook}")
    imported = import_personality(one)
    assert imported == import_personality(two, key="scout")
    assert imported.personality == Personality(
        role="{topic} scout", backstory="Quick.", custom_directives=["Find"]
    )
    assert imported.dropped == ("llm",)
    assert "scout, cook" in errors(import_personality, two)[0].message
    assert "`cook`" in errors(import_personality, two, key="cok")[0].help


BAD_FILES = {
    "cut json": (json.dumps(CARD)[:40], "invalid-import"),
    "comment": ("// mine\n" + json.dumps(CARD), "invalid-import"),
    "cut png": (png(chara=CARD)[:90], "invalid-import"),
    "plain png": (png(), "unknown-format"),
    "package.json": ('{"name": "a", "description": "b"}', "unknown-format"),
    "our own": ("personality: {role: a, backstory: b}", "unknown-format"),
    "empty": ("", "unknown-format"),
    "deep": ("[" * 100_000, "too-deep"),
    "too long a persona": (json.dumps(CARD | {"description": "a" * 2**20}), "too-large"),
}


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_file_gets_a_clear_error(write, case):
    content, rule = BAD_FILES[case]
    assert rules(errors(import_personality, write("file", content))) == [rule]


def test_the_size_limit(write):
    assert "32 MiB" in errors(import_personality, write("a", b" " * (2**25 + 1)))[0].message


def test_a_missing_pillow_is_named(write, monkeypatch):
    path = write("a.png", FORMS["png"])
    monkeypatch.setitem(sys.modules, "PIL", None)
    assert "`cards` extra" in errors(import_personality, path)[0].help


KEYS = [*CARD, "data", "spec", "nickname", "bio", "style", "all", "messageExamples", "content"]
KEYS += ["user", "text", "examples", "role", "goal", "username"]
shapes = st.recursive(
    st.none() | st.booleans() | st.integers() | any_text,
    lambda part: st.lists(part) | st.dictionaries(st.sampled_from(KEYS), part),
    max_leaves=12,
)


@given(
    st.sampled_from([CARD, {"name": "a", "bio": "b"}]),
    st.dictionaries(st.sampled_from(KEYS), shapes),
)
def test_any_shape_imports_to_yaml_that_loads_or_is_refused(base, changes):
    try:
        persona = import_bytes(json.dumps(base | changes).encode(), "a", None).personality
    except ConfigError:
        return
    assert parse_personality(dump_personality(persona)) == persona
