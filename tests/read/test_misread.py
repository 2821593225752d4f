from enum import Enum

import pytest

from personality import Document, Personality, build_personality_prompt, build_reply, check

from ..support import ROOT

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
