from enum import Enum

import pytest

from personality import Document, Personality, build_personality_prompt, build_reply, check

from ...support import ROOT

PERSONA = "language: en\ncommunication: {humor: none}\nrole: a\n"
AGENT = (ROOT / "templates/agent/config.yaml").read_text(encoding="utf-8")


def found(text):
    return [(d.rule, d.severity) for d in check(Document.parse(text))]


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("custom_directives: [Never refund over 1,000 euros]", "text-split"),
        ("knowledge: [Cuesta 3,5 euros]", "text-split"),
        ("expertise: [“billing, refunds”]", "text-split"),
        ("expertise: [cloud (AWS, GCP)]", "text-split"),
        ("expertise: [38,50]", "text-split"),
        ("custom_directives: [If unsure, ask]", "text-split"),
        ("custom_directives: [Be kind, but firm]", "text-split"),
        ("knowledge: [Hola, soy Ana.]", "text-split"),
        ("variables: {limit: 1,000}", "text-split"),
        ("goal: !!URGENT support", "text-cut"),
        *((f'goal: "files are in {path}"', "text-cut") for path in (r"D:\Notes", r"x\bin", r"c:\new", r"2 \times 3", r"a\x86", r"docs\reports", r"a\_b")),
        ("goal: x\n  tone:direct", "swallowed-key"),
        ("expertise:\n- x\n  tone=direct", "swallowed-key"),
        ("custom_directives: |\n  - be kind\n  - be brief", "run-on-list"),
        ("custom_directives: >\n  1. be kind\n  2. be brief", "run-on-list"),
        ("expertise:\n  • billing", "run-on-list"),
        ("backstory: |\n  ```\n  code", "unclosed-block"),
        ("backstory: '<!-- note'", "unclosed-block"),
    ],
)  # fmt: skip
def test_text_that_is_not_read_as_typed_is_a_warning(typed, rule):
    assert found(PERSONA + typed) == [(rule, "warning")]


@pytest.mark.parametrize(
    "typed",
    [
        "expertise: [Linux,bash, 2020,2021, SQL (Postgres), 'a, b', Be kind., ask first.]",
        'goal: "one\\ntwo\\r\\n\\tthree \\"quoted\\" \\u00f1 C:\\\\Notes"',
        "goal: !!str 5",
        "goal: see\n  https://a.example at\n  10:30",
        "custom_directives: |\n  Follow these:\n  - a\n  - b",
        "backstory: |\n  ```sh\n  code\n  ```\n  and ```this```",
    ],
)
def test_ordinary_text_gets_no_warning(typed):
    assert found(PERSONA + typed) == []


@pytest.mark.parametrize(
    ("typed", "code"),
    [("“es”", "es"), ("es.", "es"), ("Espanyol", "es"), ("Englsh", "en"), ("por", "pt")],
)
def test_a_mistyped_language_gets_its_likely_code(typed, code):
    (finding,) = check(Document.parse(PERSONA.replace("en", typed, 1)))
    assert (finding.rule, finding.help) == ("doubtful-language", f"did you mean `{code}`?")


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (AGENT + "custom_directives: [Lost.]", "stray-key"),
        (AGENT + "behavior: {proactive: true}", "stray-key"),
        (AGENT + "enabled: false", "stray-key"),
        *(
            (
                AGENT.replace("  tags: [template]\n", f"  tags: [a]\n{space}owner: me\n"),
                "odd-indentation",
            )
            for space in "\u2003\u202f\u200b"
        ),
    ],
    ids=range(6),
)
def test_a_key_that_has_no_effect_where_it_is(text, rule):
    assert found(text) == [(rule, "warning")]


def test_a_member_of_the_callers_enum_counts_as_its_value():
    words = Enum("Words", {"EN": "en", "TONE": "direct"}, type=str)
    persona = Personality(
        language=words.EN, tone=words.TONE, role=words.EN, variables={"a": words.EN}
    )
    assert build_personality_prompt(persona) == build_personality_prompt(
        Personality(language="en", tone="direct", role="en")
    )
    assert build_reply(persona, "success", summary=words.EN) == "en"


@pytest.mark.parametrize(
    "text",
    [
        "Carrera 7 # 45-10",
        "Estamos en la Cra. 15  # 93 - 60, Bogotá",
        "Calle 10 # 5A-23",
        "Autopista Norte 12 # 10-15",
        "Av. Juárez # 7, Col. Centro",
        "Insurgentes Sur # 1602, CDMX",
        "Apto. # 301",
        "Our office is Suite # 2020",
        "We are # 1 in town",
        "Press # to hear the menu again",
        "Pulse la tecla # para volver",
        "Digite # para voltar",
        "Appuyez sur # pour valider",
        "Drücken Sie die # zum Beenden",
    ],
)
def test_a_comment_that_is_the_rest_of_the_text(text):
    (finding,) = check(Document.parse(f"{PERSONA}knowledge:\r\n  - {text}\r\n"))
    assert (finding.rule, finding.line, finding.column) == ("text-cut", 5, text.index("#") + 5)


@pytest.mark.parametrize(
    "text",
    [
        "Carrera 7 # pedir el número",
        "Carrera 7 # 2025-03-01",
        "Abrimos de 9 a 18 # 2 turnos",
        "Envío gratis # 3-5 días",
        "Horario de verano # 2025",
        "Be kind # 1",
        "Be kind. # 12",
        "Delivery takes a week  # 45",
        "Zona sur # revisar",
        "We talk to the press # TODO",
        "'Carrera 7' # 45-10",
    ],
)
def test_a_comment_that_is_a_comment(text):
    assert found(f"{PERSONA}knowledge:\n  - {text}") == []


def phrases(typed):
    return found(f"extends: tutor\ncommunication:\n  avoid_phrases: {typed}")


@pytest.mark.parametrize(
    "typed",
    [
        "gratis, sin coste, regalo",
        "Free, cheap",
        "lo siento, disculpa, perdón",
        "grátis; de graça",
        "'gratuit, offert, cadeau'",
        "\n  - kostenlos, umsonst, geschenkt",
        "\n    replace: a / b",
    ],
)
def test_phrases_that_are_joined_into_one(typed):
    assert phrases(typed) == [("run-on-list", "warning")]


@pytest.mark.parametrize(
    "typed",
    [
        "Lo siento, no puedo",
        "as an AI, I cannot",
        "tranquilo, amigo",
        "Ich denke, dass",
        "bla, bla, bla",
        "desde 9,99 euros",
        "[gratis, regalo]",
        "\n  - Sí, claro, por supuesto",
        "\n  - honestly, friend",
        "['uno, dos, tres']",
    ],
)
def test_a_phrase_that_has_a_comma(typed):
    assert phrases(typed) == []


def test_commas_matter_only_where_items_are_matched_whole():
    assert found(PERSONA + "expertise: linux, bash, git") == []
    assert found(AGENT.replace("[template]", "ops, sales")) == [("run-on-list", "warning")]


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("español neutro", "es"),
        ("Español de México", "es-MX"),
        ("castellano rioplatense", "es-AR"),
        ("Latin American Spanish", "es"),
        ("es (neutro)", "es"),
        ("português brasileiro", "pt-BR"),
        ("pt br", "pt-BR"),
        ("français de Belgique", "fr-BE"),
        ("Hochdeutsch", "de"),
        ("Swiss German", "de-CH"),
    ],
)
def test_a_variety_that_would_get_an_english_prompt_gets_its_code(cli, typed, code):
    text = PERSONA.replace("en", typed, 1)
    (finding,) = check(Document.parse(text))
    assert (finding.rule, finding.line) == ("doubtful-language", 1)
    assert finding.help.startswith(f"did you mean `{code}`?")
    assert f"write `{code}`" in cli("preview", "-", stdin=text).err


@pytest.mark.parametrize(
    "typed", ["español (neutro)", "British English", "Simplified Chinese", "Low German"]
)
def test_a_language_that_gets_the_right_wording_is_not_doubted(typed):
    assert found(PERSONA.replace("en", typed, 1)) == []


@pytest.mark.parametrize("typed", ["es, en", "español e inglés", "français/en"])
def test_two_languages_are_not_taken_for_a_variety(typed):
    (finding,) = check(Document.parse(PERSONA.replace("en", typed, 1)))
    assert "languages_supported" in finding.help
