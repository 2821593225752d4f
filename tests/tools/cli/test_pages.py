"""`preview --all`, and the HTML pages of `preview` and `compare`."""

import html
import re
from pathlib import Path

import pytest

from personality import Personality, build_reminder, dump_personality, load_agent, load_personality
from personality._core.bundled import locales, words
from personality._core.model.fields import is_choice, leaves, model_fields
from personality._core.model.texts import texts
from personality._tools.overview import checks_of, label, lines_of
from personality._tools.pytest.golden import prompt_of

from ...support import FIELDS, ROOT, persona_with, sample_values

CLINIC = ROOT / "examples/clinic/centro.yaml"
FULL = ROOT / "tests/core/render/full.yaml"
each_locale = pytest.mark.parametrize("locale", locales())


def shown(file):
    """A page's text, without the prompts."""
    page = re.sub(r"(?s)<(style|pre)\b.*?</\1>", "", Path(file).read_text(encoding="utf-8"))
    return html.unescape(re.sub("<[^>]*>", " ", page))


def test_all_has_every_text_that_reaches_the_model_the_user_or_the_check(cli):
    persona, everything = load_personality(CLINIC), cli("preview", CLINIC, "--all").out
    assert cli("preview", CLINIC).out in everything
    assert build_reminder(persona) in everything
    written = [text.replace("{name}", "Lucía") for _, text in texts(persona)]
    assert [text for text in written if text not in everything] == []
    assert "- Sin permiso: Para eso hacen falta más permisos." in everything
    assert "- Tiene 3 frases como mucho." in everything


def test_the_fixture_pins_the_same_text(cli, golden_prompt):
    agent = ROOT / "examples/agents/assistant-bot"
    for path, value in ((CLINIC, load_personality(CLINIC)), (agent, load_agent(agent))):
        assert prompt_of(value, with_everything=True) == cli("preview", path, "--all").out
    with pytest.raises(TypeError, match="`all` takes"):
        golden_prompt("text", all=True)


@each_locale
def test_every_locale_has_all_the_wording(locale):
    def keys(table):
        for key, entry in table.items():
            below = keys(entry) if isinstance(entry, dict) else sorted(re.findall("{.*?}", entry))
            yield key, list(below)

    assert list(keys(words(locale)["page"])) == list(keys(words("en")["page"]))
    assert [path for path in leaves(Personality) if label(path, locale)] == list(
        model_fields(Personality)
    )
    for path in FIELDS:
        for value in sample_values(path):
            (line,) = lines_of(persona_with(path, value), locale)
            assert all(line.texts)
            assert not is_choice(FIELDS[path]) or "_" not in line.texts[0]


@pytest.mark.parametrize(
    ("fields", "coverage"),
    [
        ({"verbosity": "concise"}, "checked"),
        ({"verbosity": "detailed"}, "partly_checked"),
        ({"verbosity": "verbose"}, "unchecked"),
        ({"verbosity": "concise", "communication": {"max_words": 9}}, "unchecked"),
        ({"language": "fr"}, "checked"),
        ({"language": "auto"}, "partly_checked"),
        ({"language": "Klingon"}, "unchecked"),
        ({"communication": {"max_questions": 0}}, "checked"),
        ({"communication": {"markup": "markdown"}}, "unchecked"),
        ({"communication": {"formality": "formal"}}, "partly_checked"),
        ({"communication": {"allowed_links": "none"}}, "checked"),
        ({"communication": {"avoid_topics": "x"}}, "unchecked"),
    ],
)
def test_a_field_is_called_checked_only_if_it_is(fields, coverage):
    assert next(lines_of(Personality(**fields), "en")).coverage == coverage


def test_english_has_no_form_of_address_to_check():
    persona = Personality(language="en", communication={"address": "polite"})
    assert [check.text for check in checks_of(persona, "en") if check.keys] == ["It is in English."]


@each_locale
def test_the_pages_are_in_the_personas_language_with_no_keys(cli, write, locale):
    write("full.yaml", FULL.read_text(encoding="utf-8"))
    write("a.yaml", f"extends: full.yaml\nlanguage: {locale}")
    write("b.yaml", "extends: a.yaml\nemoji_style: heavy")
    assert cli("preview", "a.yaml", "--html", "one.html").out == ""
    cli("compare", "a.yaml", "b.yaml", "--html", "two.html")
    say = words(locale)["page"]
    for file in ("one.html", "two.html"):
        assert f'<html lang="{locale}">' in Path(file).read_text(encoding="utf-8")
        assert re.findall(r"\w+_\w+|[{}]", shown(file)) == []
        for text in (
            say["fields"]["max_sentences"],
            say["values"]["gender"]["feminine"],
            "POLICY.",
        ):
            assert text in shown(file)
    assert "FORBIDDEN" in shown("one.html")
    assert say["compare"]["one_difference"].format(trait=say["fields"]["emoji_style"]) in shown(
        "two.html"
    )


def page_of(cli, write, source):
    write("bot.yaml", source)
    assert cli("preview", "bot.yaml", "--html", "page.html").code == 0
    return " ".join(shown("page.html").split())


def test_the_page_has_only_messages_that_were_written_or_that_a_block_sends(cli, write):
    page = page_of(cli, write, "language: en\ntemplates: {busy: Hold on.}")
    defaults = words("en")["replies"]
    assert "While busy Hold on." in page
    assert [kind for kind, text in defaults.items() if text in page] == ["fallback"]
    assert "Greeting" not in page
    assert '<meta name="generator" content="personality">' in Path("page.html").read_text("utf-8")


def test_the_page_opens_with_a_conversation_in_the_authors_words(cli, write):
    source = """
name: Sam
language: en
templates: {greeting: "I'm {name}.", fallback: {en: Ask us., es: Pregunte.}}
sample_exchanges: {user: Open today?, reply: Until six.}
policies: {directive: No promises., forbid: [guarantee* ... refund]}
"""
    page = page_of(cli, write, source)
    assert (
        "Hello! I'm Sam. Open today? Until six. If the model writes something like "
        "“guarantee… refund”, that is not shown. This is sent instead: Ask us."
    ) in page
    assert "(Spanish) Pregunte." in page
    assert "*" not in page


def test_the_character_comes_first_and_a_guide_keeps_its_lines(cli, write):
    facts = ", ".join(f"Item {n} costs ${n}" for n in range(60))
    source = f"""
language: en
backstory: "Voice\\n- Dry"
knowledge: [{facts}]
communication: {{traits: [gruff], say_instead: {{bicycle: bike}}}}
policies: {{directive: No promises., forbid: [refund]}}
"""
    page = page_of(cli, write, source)
    assert page.index("gruff") < page.index("Voice") < page.index("60 items") < page.index("Item 0")
    assert "Voice\n- Dry</bdi>" in Path("page.html").read_text(encoding="utf-8")
    assert "A sample conversation" not in page
    assert "“bicycle” → “bike” checked" in page
    assert "- “bicycle” → “bike”" in cli("preview", "bot.yaml", "--all").out


@pytest.mark.parametrize("action", ["block", "retry", "report", "off"])
def test_each_check_stands_under_what_happens_when_it_fails(cli, write, action):
    source = f"""
language: en
policies: {{directive: No promises., forbid: [refund], fallback: Ask us.}}
enforce: {{policy: {action}}}
"""
    page = page_of(cli, write, source)
    assert ("Ask us." in page) == (action == "block")
    assert ("It must not say" in page) == (action != "off")
    groups = cli("preview", "bot.yaml", "--all").out.split("\n## ")
    headings = {say["heading"]: key for key, say in words("en")["page"]["actions"].items()}
    under = [headings[group.split("\n")[0]] for group in groups if "It must not say" in group]
    assert under == ([] if action == "off" else [action])


def test_an_authors_text_stays_text(cli, write):
    text = "</title></pre><script>{{7*7}}{0}</script>"
    persona = Personality(
        name=text,
        knowledge=[text, text + "."],
        language=text,
        communication={"avoid_phrases": [text]},
        policies=[{"directive": text, "require": [text], "fallback": text}],
        sample_exchanges=[{"user": text, "reply": text}],
        templates={"busy": text},
    )
    write("bot.yaml", dump_personality(persona))
    assert cli("preview", "bot.yaml", "--html", "page.html").code == 0
    page = Path("page.html").read_text(encoding="utf-8")
    assert re.findall(r"<script|<img|<link|https?:|url\(|49<", page) == []
    assert shown("page.html").count(text) == 15


@pytest.mark.parametrize("command", [["preview", "devops"], ["compare", "devops", "coach"]])
def test_a_page_replaces_only_a_page(cli, write, command):
    mine = write("mine.yaml", "role: mine")
    Path("link.html").symlink_to(mine)
    for name in ("mine.yaml", "link.html"):
        assert "already-exists" in cli(*command, "--html", name).err
    assert mine.read_text() == "role: mine"
    assert [cli(*command, "--html", "page.html").code for _ in range(2)] == [0, 0]
