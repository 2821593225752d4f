import re

import pytest

from personality import Document, check

from ...support import ROOT, rules

PERSONA = "role: a\nlanguage: en\ncommunication:\n  formality: casual\n"
AGENT = Document.parse((ROOT / "templates/agent/config.yaml").read_text(encoding="utf-8"))


def test_an_old_config_gets_three_warnings():
    found = check(Document.parse("personality:\n  tone: direct\n  verbosity: concise"))
    assert rules(found) == ["missing-role", "missing-communication", "missing-language"]
    assert {(d.severity, d.line) for d in found} == {("warning", 1)}


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("languages_supported: [es]", ["language-not-supported"]),
        ("languages_supported: [en-GB]", []),
        ("languages_supported:\n- en #inglés\n- Klingon", []),
        ("languages_supported: [en, esp, 'es, fr']", ["doubtful-language"] * 2),
        ("backstory: &co expert\nprefix: >\nexpertise: \"C:\\temp\"", ["text-cut"] * 3),
        ("backstory: &b expert\nexpertise: *b", []),
        ("expertise:\n  -linux\nlimitations:\n  a\n  b\ncustom_directives:\n- a\n  - b", ["run-on-list"] * 3),
        ("expertise:\n- a long\n  item\n- 1. first", []),
        ("tone: formal", ["contradictory-traits"]),
        ("tone: friendly", []),
        ("expertise: [Linux, bash, linux]", ["repeated-item"]),
        ("expertise:\n- we are #1\n- Rule: ask in #help\n- #1 too", ["text-cut"] * 3),
        ("expertise:\n- C#\n- a # note\n- b  #note\n- 'c' #note\ntone: direct #note", []),
        ("templates: {greeting: '{nmae} {{name}} {nombre}', error: '{{.Eror}}'}", ["misspelt-placeholder"] * 4),
        ("templates: {greeting: '{name} {\"a\": 1} {room} {{ .Error }}'}", []),
        ("backstory: '{compny} {{char}} {name} {company}'\nvariables: {company: a}", ["unfilled-placeholder"] * 3),
        ("name: a\nbackstory: '{name} `{x_y}` /a/{id} ${HOME} \\d{3}'\ngoal: '{\"a\": \"{id}\"}'", []),
        ("templates: {error: '{compny} {command}'}\nvariables: {company: a}", ["misspelt-placeholder"]),
        ("  max_words: 2\nsample_exchanges: {reply: a b c}", ["sample-breaks-limit"]),
        ("emoji_style: heavy\nsample_exchanges: {reply: a}", []),
        ("  address: polite\ntone: casual", []),
        ("unset: tone", ["idle-unset"]),
        ("tone: loud\nexpertise: [a, a]", ["invalid-choice", "repeated-item"]),
    ],
)  # fmt: skip
def test_persona_rules(more, expected):
    assert rules(check(Document.parse(PERSONA + more))) == expected


def test_an_invalid_value_is_not_also_called_missing():
    text = "role: [a]\nlanguage: en\ncommunication: {humor: sutil}"
    assert rules(check(Document.parse(text))) == ["wrong-type", "invalid-choice"]


def test_inherited_values_count():
    assert check(Document.parse("extends: devops")) == ()


@pytest.mark.parametrize(
    ("path", "rule"),
    [
        ("agent.version", "missing-version"),
        ("agent.tags.0", "missing-tags"),
        ("personality.role", "missing-role"),
        ("personality.language", "missing-language"),
        ("personality.languages_supported", "missing-languages-supported"),
        ("personality.communication", "missing-communication"),
        ("personality.communication.formality", "incomplete-communication"),
        ("personality.communication.personality", "incomplete-communication"),
        ("personality.behavior.proactive", "incomplete-behavior"),
        ("llm.tool_use.enabled", "missing-tool-use"),
        ("llm.tool_use.max_iterations", "missing-tool-use"),
        ("tools.memory", "missing-memory-tool"),
        ("tools.knowledge.enabled", "missing-knowledge-tool"),
        ("matrix.homeserver", "missing-homeserver"),
        ("matrix.encryption", "missing-encryption"),
        ("observability", "missing-log-level"),
    ],
)
def test_each_convention_is_a_named_warning(path, rule):
    assert [(d.rule, d.severity) for d in check(AGENT.without(path))] == [(rule, "warning")]


@pytest.mark.parametrize(
    ("path", "value", "expected"),
    [
        ("agent.version", "1.0.0-rc.1+b5", []),
        ("agent.version", 1.1, ["invalid-version"]),
        ("agent.version", "01.0.0", ["invalid-version"]),
        ("agent.enabeld", False, []),
        ("language", "go", []),
        ("quirks", ["dedented"], ["stray-key"]),
        ("llm", {"models": [], "tool_use": {"enabled": False, "max_iterations": 1}}, []),
        ("skills", {"enabled": True}, ["missing-skills-path"]),
        ("skills", {"enabeld": True}, ["possible-typo"]),
        ("schedules", [{"cron": "@daily"}], ["missing-schedule-name"]),
        ("schedules", [{"name": "a"}], ["missing-cron"]),
    ],
)
def test_agent_values(path, value, expected):
    assert rules(check(AGENT.with_value(path, value))) == expected


CRONS = {
    None: [
        "0 9 * * 1-5",
        "*/7 * * * */7",
        "@weekly",
        "@every 1h30m",
        "@every .5h",
        "0 9 ? * MON",
        "0 9 * JUL WED",
        "CRON_TZ=Europe/Madrid 0 9 * * 1-5",
        "TZ=UTC @daily",
    ],
    "invalid-cron": [
        "61 * * * *",
        "* * *",
        "@dayly",
        "@every 0s",
        "@every 5",
        "TZ=UTC",
        f"@every{' ' * 50_000}0s",
    ],
    "unportable-cron": ["0 9 * * 7", "0 9 * * 5-7", "0 0 9 * * 1", "0 9 L * *", "0 9 * * 1#2"],
}


@pytest.mark.parametrize("rule", CRONS)
def test_cron(rule):
    schedules = [{"name": "a", "cron": cron} for cron in CRONS[rule]]
    assert rules(check(AGENT.with_value("schedules", schedules))) == (
        [rule] * len(schedules) if rule else []
    )


def test_the_templates_sample_schedule_is_clean_once_uncommented():
    document = Document.parse(re.sub(r"(?m)^  # (?=- name|  )", "  ", AGENT.text))
    assert document.get("schedules.0.action.kind") == "llm_prompt"
    assert check(document) == ()


@pytest.mark.parametrize(
    "traits",
    [
        "tone: formal\ncommunication: {formality: casual}",
        "tone: formal\ncommunication: {formality: coloquial}",
        "tone: casual\ncommunication: {formality: formal}",
        "tone: formal\ncommunication: {humor: frequent}",
        "verbosity: minimal\ncommunication: {response_style: narrative}",
        "verbosity: minimal\ncommunication: {response_style: bullet_points}",
        "verbosity: minimal\nerror_style: detailed\ncommunication: {humor: none}",
    ],
)
def test_each_contradiction(traits):
    assert rules(check(Document.parse(f"role: a\nlanguage: en\n{traits}"))) == [
        "contradictory-traits"
    ]


@pytest.mark.parametrize(
    ("style", "rule", "conflicts"),
    [
        ("formality: casual", "Tratá siempre de vos al cliente, nunca de tú.", True),
        ("formality: casual", "Usá voseo rioplatense.", True),
        ("formality: semiformal", "Háblale de usted.", True),
        ("formality: formal", "Tutea al cliente.", True),
        ("formality: casual", "Ustedea al cliente.", True),
        ("formality: formal", "Ustedea al cliente.", False),
        ("address: vos", "Tratá de vos al cliente, nunca de usted.", False),
        ("formality: casual", "No trates de usted a nadie, ni uses voseo.", False),
        ("formality: casual", "Si te hablan de usted, no lo comentes.", False),
        ("humor: none", "Trata de usted.", False),
    ],
)
def test_a_text_that_asks_for_another_pronoun(style, rule, conflicts):
    text = f"role: a\nlanguage: es\ncommunication: {{{style}}}\ncustom_directives:\n- {rule}"
    found = [(d.rule, d.line) for d in check(Document.parse(text))]
    assert found == ([("conflicting-address", 5)] if conflicts else [])


def test_an_agent_with_no_wording_is_told_of_english_messages():
    italian = AGENT.with_value("personality.language", "it").with_value(
        "personality.languages_supported", ["it"]
    )
    italian = italian.with_value("personality.templates.fallback", "Non posso rispondere.")
    assert check(italian) == ()
    (found,) = check(italian.with_value("personality.templates.busy", ""))
    assert (found.rule, found.message[-6:]) == ("english-fixed-messages", ": busy")


@pytest.mark.parametrize("reply", ["a b c d", "**a**", "a 😀 🎉 😀", "never"])
def test_a_sample_is_held_to_each_limit(reply):
    style = "communication: {max_words: 3, markup: plain, avoid_phrases: never}"
    text = f"role: a\nlanguage: en\nemoji_style: moderate\n{style}\nsample_exchanges: [reply: fine, reply: '{reply}']"
    assert rules(check(Document.parse(text))) == ["sample-breaks-limit"]


def test_a_placeholder_near_name_is_told_whose_name_that_is():
    (found,) = check(Document.parse(PERSONA + "name: Ana\nbackstory: Saluda a {nombre}."))
    assert "the bot's own name" in found.help
