"""What loading logs, and what a lock or a boundary refuses of a child's own text."""

import pytest

from personality import extend_personality, load_personality, parse_personality

from ...support import errors, rules

HOUSE = parse_personality("{tone: formal, expertise: [a]}")
CHILD = "unset: [tone]\nexpertise: {replace: [b]}"


def test_an_overlay_may_be_yaml_text(caplog):
    assert extend_personality(HOUSE, CHILD) == parse_personality("expertise: [b]")
    assert caplog.text == ""


def test_unset_and_replace_with_no_parent_are_logged(caplog):
    parse_personality(CHILD)
    assert caplog.text.count("warning[idle-unset]") == 2


@pytest.mark.parametrize(
    ("text", "warns"),
    [("language: it", True), ("language: fr", False), ("{language: it, templates: {fallback: Scusi.}}", False)],
)  # fmt: skip
def test_a_language_with_no_fallback_is_logged(text, warns, caplog):
    parse_personality(text)
    assert ("english-fallback" in caplog.text) is warns


@pytest.mark.parametrize("message", ["greeting", "busy"])
@pytest.mark.parametrize("text", ["I am a real person.", "We will refund you."])
def test_no_fixed_message_may_break_a_locked_rule(message, text):
    house = parse_personality(
        "{behavior: {disclose_ai: true}, policies: {directive: d, forbid: we will refund}, locked: [disclose_ai, policies]}"
    )
    assert rules(errors(extend_personality, house, {"templates": {message: text}})) == [
        "locked-key"
    ]


@pytest.mark.parametrize("name", ["../.secrets.yml", ".env"])
def test_a_hidden_file_is_no_parent(name, tmp_path):
    (folder := tmp_path / "bot").mkdir()
    (folder / name).write_text("hunter2: x")
    (folder / "bot.yaml").write_text(f"extends: {name}")
    assert rules(errors(load_personality, folder / "bot.yaml")) == ["outside-folder"]


def test_a_lock_keeps_a_policy_that_is_written_twice():
    persona = parse_personality("{policies: [{directive: a}, {directive: a}], locked: tone}")
    assert len(persona.policies) == 2
