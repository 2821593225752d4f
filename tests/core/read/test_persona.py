import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from personality import (
    ConfigError,
    Document,
    Personality,
    check,
    dump_personality,
    load_example,
    load_personality,
    parse_agent_config,
    parse_personality,
)
from personality._core.yaml import nodes

from ...support import ROOT, any_text, errors, personas, rules

ACCEPTED = [
    ("Tone: DIRECT", {"tone": "direct"}),
    ("Personality:\n  Emoji Style: None", {"emoji_style": "none"}),
    ("communication: {response_style: bullet points}", {"communication": {"response_style": "bullet_points"}}),
    ("communication: {formality: semi-formal}", {"communication": {"formality": "semiformal"}}),
    ("communication: {formality: colloquial}", {"communication": {"formality": "coloquial"}}),
    ("behavior: {proactive: YES, show_reasoning: 'false'}", {"behavior": {"proactive": True, "show_reasoning": False}}),
    ("behavior: {proactive: Off}", {"behavior": {"proactive": False}}),
    ("expertise: linux", {"expertise": ["linux"]}),
    ("role:\ntone: ''\ncommunication:\n  quirks:\n  # none\nexpertise:\n-\n- a", {"expertise": ["a"]}),
    ("personality:\n  # later", {}),
    ("language: no\nrole: 1.10", {"language": "no", "role": "1.10"}),
    ("expertise: [2024, 2024-13-45, 007, true, algo mas?]", {"expertise": ["2024", "2024-13-45", "007", "true", "algo mas?"]}),
    ("expertise:\n- Rule:  be kind # why\n- Note:\n- A: 'b'", {"expertise": ["Rule:  be kind", "Note:", "A: 'b'"]}),
    ("expertise:\n- Rule: be\n    kind\n", {"expertise": ["Rule: be kind"]}),
    ("expertise: [Rule: be kind, b]", {"expertise": ["Rule: be kind", "b"]}),
    ("templates:\n  greeting: {name}\n  success: {{.Summary}}", {"templates": {"greeting": "{name}", "success": "{{.Summary}}"}}),
    ("expertise:\n- we are #1", {"expertise": ["we are"]}),
    ("x-team: {a: [1]}\nrole: a", {"role": "a"}),
    ("base: &b {tone: direct, role: a}\npersonality:\n  <<: *b\n  Role: b", {"tone": "direct", "role": "b"}),
    ("\ufeff---\r\nrole: a\r\nbackstory: |\r\n  b\r\n  c\r\n---\r\n", {"role": "a", "backstory": "b\nc\n"}),
    ('{\n\t"role": "\\ud83d\\ude00"\n}', {"role": "😀"}),
    ("role:\ta\t# why\n\t\ntone: direct\t", {"role": "a", "tone": "direct"}),
    ("role: 10\xa0km", {"role": "10\xa0km"}),
    ("agent: {id: a}\nlanguage: go\nssh: !secret x\npersonality: {role: a}", {"role": "a"}),
]  # fmt: skip

REFUSED = [
    ("role: !room:server", "needs-quotes", 1, 7, "quotes"),
    ("role: */5 * * * *", "needs-quotes", 1, 7, "`*`"),
    ("role: @daily", "needs-quotes", 1, 7, "`@`"),
    ("role: a: b", "needs-quotes", 1, 7, "colon"),
    ("role: {name}, hi", "needs-quotes", 1, 7, "`{`"),
    ('role: "Hi" she said', "needs-quotes", 1, 7, "other kind of quotes"),
    ("expertise:\n  - *bold* text", "needs-quotes", 2, 5, "`*`"),
    ("communication:\n  humor: sutil", "invalid-choice", 2, 10, "did you mean `subtle`? Choices: none,"),
    ("tone: amigable", "invalid-choice", 1, 7, "`friendly`"),
    ("communication:\n  humour: none", "unknown-key", 2, 3, "did you mean `humor`"),
    ("humour: none", "unknown-key", 1, 1, "`humor`, under `communication`"),
    ("personalty:\n  role: a", "unknown-key", 1, 1, "did you mean `personality`"),
    ("agent: {id: a}\npersonalty:\n  role: a", "unknown-key", 2, 1, "did you mean `personality`"),
    ("personality:\n  humor: none", "misplaced-key", 2, 3, "under `communication`"),
    ("role: a\npersonality: creative", "misplaced-key", 2, 1, "under `communication`"),
    ("personality:\n  role: a\ntone: direct", "misplaced-key", 3, 1, "under `personality`"),
    ("behavior: {proactive: maybe}", "invalid-flag", 1, 23, "true"),
    ("role: [a, b]", "wrong-type", 1, 7, "not a list"),
    ("role:\n  tone: direct", "wrong-type", 2, 3, "not a section"),
    ('{"role": {"a": "b"}}', "wrong-type", 1, 10, "not a section"),
    ("expertise:\n  a: b", "wrong-type", 2, 3, "`- `"),
    ("communication: formal", "wrong-type", 1, 16, "section"),
    ("sample_exchanges:\n- user: hi", "missing-key", 2, 3, "no `reply`"),
    ("role:tutor", "wrong-type", 1, 1, "space after each colon"),
    ("role: a\ntone:direct\nlanguage: en", "invalid-yaml", 2, 1, "space after"),
    ("role:tutor\ntone: direct", "invalid-yaml", 1, 1, "space after"),
    ("expertise:\n  * linux", "invalid-yaml", 2, 4, "`- `"),
    ("expertise: - linux", "invalid-yaml", 1, 12, "lines of their own"),
    ("tone: informal", "invalid-choice", 1, 7, "did you mean `casual`"),
    ("communication:\n  tone: direct", "misplaced-key", 2, 3, "top of the file"),
    ("sample_exchanges:\n  first: {user: a, reply: b}", "wrong-type", 2, 3, "`- `"),
    ("role: a\nrole: b", "duplicate-key", 2, 1, "line 1"),
    ("role: a\nRole: b", "duplicate-key", 2, 1, "same as `role`"),
    ("personality:\n\trole: a", "bad-indentation", 2, 1, "tab"),
    ("personality:\n\xa0\xa0role: a", "bad-indentation", 2, 1, "no-break space"),
    ("expertise:\n  - a\n  \xa0- b", "bad-indentation", 3, 3, "no-break space"),
    ("role:\xa0a", "bad-indentation", 1, 6, "after the colon"),
    ("role: a\n   tone: direct", "bad-indentation", 2, 4, "indentation"),
    ("personality:\n   role: a\n  tone: direct", "bad-indentation", 3, 3, "indentation"),
    ("expertise: [a, b\ntone: direct", "invalid-yaml", 1, 12, "`[` is not closed"),
    ('role: "a\nbackstory: "b"', "invalid-yaml", 1, 7, '`"` is not closed'),
    ('role: "C:\\dir"', "invalid-yaml", 1, 11, "backslash"),
    ("```yaml\nrole: a", "code-fence", 1, 1, "code fence"),
    ("role: a\n---\nrole: b", "second-document", 2, 1, "second document"),
    ("\ufeffrole: a\x07", "invalid-character", 1, 8, "U+0007"),
    ("", "empty-file", 1, 1, "empty"),
    ("# only a comment\n", "empty-file", 1, 1, "empty"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "fields"), ACCEPTED)
def test_what_authors_type_gives_what_they_meant(text, fields):
    assert parse_personality(text) == Personality(**fields)


@pytest.mark.parametrize(("text", "rule", "line", "column", "says"), REFUSED)
def test_an_error_names_its_cause_and_place(text, rule, line, column, says):
    (found,) = errors(parse_personality, text)
    assert (found.rule, found.line, found.column) == (rule, line, column)
    assert says in str(found)


def test_a_diagnostic_prints_like_a_compiler_error(write):
    write("config.yaml", "personality:\n  communication:\n    humor: sutil\n")
    (found,) = errors(load_personality, "config.yaml")
    assert found.path == ("personality", "communication", "humor")
    assert str(found) == (
        "config.yaml:3:12: error[invalid-choice] `sutil` is not a humor level\n"
        "  help: did you mean `subtle`? Choices: none, subtle, moderate, frequent"
    )


def test_all_problems_come_at_once():
    text = "```\nrole: @a\ntone: loud\ntone: direct\nbackstory: a: b\nrol: x\n```"
    assert rules(errors(parse_personality, text)) == [
        *("code-fence", "needs-quotes", "invalid-choice", "duplicate-key"),
        *("needs-quotes", "unknown-key", "code-fence"),
    ]


def test_a_mapping_is_read_as_strictly_as_text():
    assert parse_personality({"personality": {"Tone": "direct"}}) == Personality(tone="direct")
    found = errors(parse_personality, {"language": False, "role": {"a": "b"}})
    assert [(d.path, d.line) for d in found] == [(("language",), None), (("role",), None)]
    assert "load_personality" in errors(parse_personality, ROOT)[0].help


def test_an_unknown_example_lists_the_known_ones():
    assert "did you mean `devops`" in errors(load_example, "devop")[0].help


@given(personas)
def test_dump_and_json_round_trip(persona):
    text = dump_personality(persona)
    assert parse_personality(text) == persona
    assert parse_personality(json.dumps(Document.parse(text).get(()))) == persona


def test_dump_is_tidy():
    persona = Personality(
        role="no", backstory="a\nb", expertise=["x"], behavior={"proactive": False}
    )
    assert dump_personality(persona) == (
        'personality:\n  role: "no"\n  backstory: |-\n    a\n    b\n  expertise:\n    - x\n'
        "  behavior:\n    proactive: false\n"
    )


KEYS = ["role", "expertise", "extends", "personality", "agent", "tools", "schedules", "llm", "<<"]
PIECES = [*(f"\n{' ' * n}{key}: " for key in KEYS for n in (0, 2)), "&a ", "*a", "!!int ", "? "]


@given(st.lists(any_text | st.sampled_from(PIECES)).map("".join))
def test_any_text_parses_or_raises_config_error(text):
    for read in (parse_personality, parse_agent_config, lambda text: check(Document.parse(text))):
        with suppress(ConfigError):
            assert read(text) is not None


def bomb(form):
    levels = (f"a{n}: &a{n} " + form.format(", ".join([f"*a{n - 1}"] * 9)) for n in range(1, 12))
    return "\n".join(["a0: &a0 {k: v}", *levels])


PAST_A_LIMIT = {
    "size": ("#" * (2**20 + 1), "1 MiB"),
    "size in bytes": ("#" + "ñ" * 2**19, "1 MiB"),
    "flow depth": ("[" * 65 + "]" * 65, "64 levels"),
    "block depth": ("- " * 5000, "64 levels"),
    "depth by alias": (f"a: &a {'[' * 40}{']' * 40}\nb: {'[' * 40}*a{']' * 40}", "64 levels"),
    "aliases": (bomb("[{}]"), "100,000 nodes"),
    "merges": (bomb("{{<<: [{}]}}"), "100,000 nodes"),
    "text": (f"a: &a {'x' * 10_000}\nb: [{'*a,' * 500}]", "4 MiB"),
    "nodes": ("- a\n" * 100_001, "100,000 nodes"),
}


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused(case):
    text, says = PAST_A_LIMIT[case]
    assert says in errors(Document.parse, text)[0].message


def test_the_limits_hold_for_mappings_and_allow_64_levels():
    endless = {}
    endless["x-a"] = endless
    assert rules(errors(parse_personality, endless)) == ["too-deep"]
    assert Document.parse("[" * 64 + "]" * 64).get([0] * 63) == []


@pytest.mark.parametrize(
    ("start", "repeated", "end", "too_many"),
    [
        ("a: [", "b,", "]", True),
        ("a:\n", "  - b: c\n", "", True),
        ("a: |\n", "  - b\n", "", False),
        ("- a\n", "  - b\n", "", False),
        ('a: ["', "b,", '"]', False),
        ("a: x", ",[", "", False),
        ("", "# - a\n", "", False),
    ],
)
def test_the_quick_node_count_sees_nodes_and_not_text(start, repeated, end, too_many):
    assert nodes.surely_too_many(start + repeated * 100_001 + end) == too_many


@pytest.mark.parametrize(
    ("key", "meant"),
    [
        *(
            ("favorite_topics", "expertise"),
            ("banned_phrases", "avoid_phrases"),
            ("nombre", "name"),
        ),
        *((key, "custom_directives") for key in ("instructions", "rules", "system_prompt")),
        *((key, None) for key in ("timezone", "version", "empresa", "allowed_topics", "min_words")),
        ("tnoe", "tone"),
    ],
)
def test_an_unknown_key_gets_the_right_guess_or_none(key, meant):
    (found,) = errors(parse_personality, f"role: a\n{key}: b")
    if meant:
        assert found.help.startswith(f"did you mean `{meant}`")
    else:
        assert found.help.startswith("rules go in `custom_directives`")
        assert "`x-`" in found.help


def test_free_words_for_a_trait_are_sent_to_traits():
    assert errors(parse_personality, "tone: warm and direct")[0].help.endswith(
        "`communication.traits`"
    )


@pytest.mark.parametrize("key", ["name", "knowledge", "variables", "address", "goal"])
def test_a_hosts_key_that_is_also_a_field_stays_the_hosts(key):
    assert parse_personality(f"{key}: a\npersonality: {{role: b}}") == Personality(role="b")
    assert parse_personality(f"{key}: a\nllm: {{model: b}}") == Personality()


def test_a_limit_of_zero_is_an_error():
    (found,) = errors(parse_personality, "communication:\n  max_words: 0")
    assert (found.rule, found.line) == ("wrong-type", 2)


def test_a_dumped_sample_has_its_message_first():
    persona = Personality(sample_exchanges={"reply": "b", "user": "a"})
    assert dump_personality(persona).endswith("- user: a\n      reply: b\n")


def test_a_translated_key_whose_value_would_still_fail_names_the_choices():
    (found,) = errors(parse_personality, "role: a\ntono: cercana y tranquila")
    assert found.help == (
        "did you mean `tone`? It takes only direct, friendly, formal, casual, technical"
    )
