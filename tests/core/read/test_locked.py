from pathlib import Path

import pytest

from personality import (
    Personality,
    check,
    create_agent,
    dump_personality,
    extend_personality,
    load_document,
    load_personality,
    parse_personality,
)

from ...support import errors, rules

HOUSE = """
tone: formal
variables: {site: acme.com, motto: m}
knowledge: [k]
communication: {allowed_links: ['{site}']}
policies: [{directive: No refunds., forbid: [refund, '{rival}']}]
behavior: {proactive: true}
locked: [tone, policies, communication.allowed_links, knowledge, emoji_style, behavior]
"""
CHANGES = [
    ("tone: casual", "tone"),
    ("emoji_style: heavy", "emoji_style"),
    ("behavior: {show_reasoning: true}", "behavior.show_reasoning"),
    ("policies: {replace: [{directive: No refunds.}]}", "policies"),
    ("policies: {replace: []}", "policies"),
    ("unset: policies", "policies"),
    ("unset: communication", "communication.allowed_links"),
    ("communication: {allowed_links: [other.com]}", "communication.allowed_links"),
    ("variables: {site: other.com}", "variables.site"),
    ("unset: locked", "locked"),
    ("locked: {replace: [tone]}", "locked"),
]


@pytest.fixture(autouse=True)
def house(write):
    write("house.yaml", HOUSE)
    write("middle.yaml", "extends: house.yaml")
    return load_personality("middle.yaml")


@pytest.mark.parametrize(("change", "key"), CHANGES)
def test_a_child_or_an_overlay_is_refused_by_key_and_file(write, house, change, key):
    (found,) = errors(load_personality, write("bot.yaml", f"extends: middle.yaml\n{change}"))
    assert (found.rule, found.line) == ("locked-key", 2)
    assert found.message.startswith(f"`{key}` cannot be changed")
    assert "house.yaml locks" in found.message
    overlay = load_document(write("overlay.yaml", change)).get(())
    (found,) = errors(extend_personality, house, overlay)
    assert f"`{key}` cannot be changed, because house.yaml locks" in found.message


def test_a_value_as_the_overlay_and_a_dumped_copy(house):
    for locked in (house, parse_personality(dump_personality(house))):
        assert errors(extend_personality, locked, Personality(tone="casual"))[0].path == ("tone",)


def test_a_later_parent_cannot_change_it_and_an_earlier_one_cannot_add_links(write):
    write("other.yaml", "{tone: casual, emoji_style: none}")
    write("links.yaml", "communication: {allowed_links: other.com}")
    assert load_personality(write("a.yaml", "extends: [other.yaml, house.yaml]")).tone == "formal"
    for parents in ("[house.yaml, other.yaml]", "[links.yaml, house.yaml]"):
        assert (
            errors(load_personality, write("a.yaml", f"extends: {parents}"))[0].rule == "locked-key"
        )


def test_lists_grow_and_the_same_value_may_be_restated(write):
    child = "tone: formal\nknowledge: [more]\npolicies: {directive: d}\nlocked: role\nvariables: {motto: x, rival: y}"
    persona = load_personality(write("a.yaml", f"extends: [house.yaml, middle.yaml]\n{child}"))
    assert (len(persona.policies), persona.knowledge) == (2, ("k", "more"))


def test_commands_hold_it_too(cli):
    result = cli("set", "middle.yaml", "tone", "casual")
    assert (result.code, "house.yaml locks `tone`" in result.err) == (1, True)
    assert cli("preview", "middle.yaml", "--var", "site=other.com").code == 1
    assert cli("set", "house.yaml", "tone", "casual").code == 0


@pytest.mark.parametrize(
    ("text", "rule", "words"),
    [
        ("templates: {fallback: Vea b.com}", "text-breaks-rule", "b.com"),
        ("templates: {fallback: {es: Lo siento., en: Sorry about that and please see b.com for all of the details.}}", "text-breaks-rule", "b.com"),
        ("policies: {directive: d, forbid: refund*, fallback: {es: Lo miro., en: No refunds.}}", "text-breaks-rule", "refunds"),
        ("policies: {directive: d, forbid: refund*, fallback: No refunds.}", "text-breaks-rule", "refunds"),
        ("policies: {directive: d, when: bot, require: AI, fallback: No.}", "text-breaks-rule", "requires"),
        ("policies: [{directive: d, forbid: AI}, {directive: e, when: bot, require: an AI}]", "required-and-forbidden", "an AI"),
        ("knowledge: [Vea b.com/x, Vea a.com]", "refused-link", "b.com/x"),
        ("sample_exchanges: {reply: Vea b.com}", "sample-breaks-limit", "b.com"),
        ("sample_exchanges: {reply: ¿Tienes prisa?}", "sample-breaks-limit", "Tienes"),
        ("templates: {greeting: Hola 😀}", "text-breaks-rule", "emoji"),
        ("  catchphrases: [¡Tú puedes!]", "text-breaks-rule", "usted"),
    ],
)  # fmt: skip
def test_check_warns_of_what_cannot_work(write, text, rule, words):
    start = "role: a\nlanguage: es\nemoji_style: none\ncommunication:\n  address: usted\n  allowed_links: a.com\n"
    (found,) = check(load_document(write("a.yaml", start + text)))
    assert (found.rule, found.severity, found.line) == (rule, "warning", 7)
    assert words in f"{found.message} {found.help}"


def test_policies_beside_the_persona_are_not_passed_over(write):
    text = "personality: {extends: devops}\npoliticas: [{directive: d}]"
    assert [found.rule for found in check(load_document(write("a.yaml", text)))] == ["stray-key"]


def child_of(write, parent, child):
    write("parent.yaml", parent)
    return write("child.yaml", f"extends: parent.yaml\n{child}")


REFUNDS = "policies: {directive: d, forbid: [we will refund], fallback: Ask Ana.}\nlocked: policies"
LINKS = "communication: {allowed_links: [a.com, b.com]}\nlocked: allowed_links"
WORDS = "communication: {max_words: 80}\nlocked: max_words"
NAMED = "policies: {directive: d, forbid: ['{name} will refund']}\nlocked: policies"
BRIEF = "verbosity: concise\nlocked: verbosity"
# A parent, what its child may not write, and what it may.
MEANINGS = [
    (LINKS, "communication: {allowed_links: c.com}", "communication: {allowed_links: none}"),
    (LINKS, "communication: {allowed_links: '{any}'}", "communication: {allowed_links: {replace: a.com}}"),
    (LINKS, "enforce: {foreign-link: retry}", "enforce: {emoji: off}"),
    (LINKS, "templates: {fallback: See c.com/help}", "templates: {fallback: See a.com/help}"),
    (WORDS, "communication: {max_words: 81}", "communication: {max_words: 40}"),
    (WORDS, "unset: communication.max_words", "verbosity: verbose"),
    (WORDS, "enforce: {too-long: off}", "enforce: {too-long: block}"),
    (BRIEF, "communication: {max_words: 500}", "communication: {max_words: 50}"),
    (BRIEF, "communication: {max_sentences: 90}", "communication: {max_sentences: 3, max_words: 80}"),
    (BRIEF, "enforce: {too-long: off}", "enforce: {too-long: retry}"),
    ("communication: {formality: formal}\nlocked: formality", "communication: {address: tú}", "communication: {humor: none}"),
    ("communication: {formality: formal}\nlanguage: es\nlocked: formality", "enforce: {wrong-address: off}", "tone: casual"),
    ("language: es\nlocked: language", "languages_supported: [en]", "languages_supported: [es]"),
    ("language: es\nlocked: language", "enforce: {wrong-language: off}", "language: es"),
    ("languages_supported: [es, en]\nlocked: languages_supported", "language: fr", "language: en"),
    ("languages_supported: [es, en]\nlocked: languages_supported", "languages_supported: fr", "language: auto"),
    ("emoji_style: none\nlocked: emoji_style", "communication: {max_emoji: 3}", "communication: {markup: speech}"),
    ("emoji_style: moderate\nlocked: emoji_style", "communication: {markup: speech}", "communication: {max_emoji: 1}"),
    ("emoji_style: none\nlocked: emoji_style", "enforce: {emoji: off}", "enforce: {emoji: block}"),
    ("communication: {markup: plain}\nlocked: markup", "enforce: {markup: off}", "enforce: {layout: off}"),
    ("communication: {avoid_phrases: cheap}\nenforce: {avoided-phrase: block}\nlocked: avoid_phrases", "unset: enforce.avoided-phrase", "communication: {avoid_phrases: free}"),
    ("communication: {avoid_phrases: cheap}\nenforce: {avoided-phrase: block}\nlocked: avoid_phrases", "templates: {fallback: It is cheap.}", "templates: {fallback: Sorry.}"),
    ("enforce: {emoji: block}\nlocked: enforce.emoji", "enforce: {emoji: retry}", "enforce: {repeated: off}"),
    ("locked: enforce", "enforce: {leaked-prompt: report}", "enforce: {repeated: retry}"),
    ("only_known: prices\nlocked: only_known", "only_known: {replace: phones}", "only_known: phones"),
    ("only_known: prices\nlocked: only_known", "enforce: {unknown-figure: report}", "templates: {fallback: It costs 5 €.}"),
    ("behavior: {disclose_ai: true}\nlocked: disclose_ai", "behavior: {disclose_ai: false}", "behavior: {proactive: true}"),
    (f"name: Ana\n{NAMED}", "name: Eva", "role: r"),
    (f"name: Ana\n{NAMED}", "variables: {name: Eva}", "variables: {other: Eva}"),
    (f"name: '{{a}} {{b}}'\nvariables: {{a: x}}\n{NAMED}", "variables: {a: y}", "variables: {b: y}"),
    (NAMED, "enforce: {policy: report}", "name: Eva"),
    (REFUNDS, "policies: {directive: e, fallback: We will refund everything.}", "policies: {directive: e, fallback: Ask Eva.}"),
    (REFUNDS, "policies: {directive: e, when: x, fallback: {es: Vale., en: We will refund it.}}", "templates: {fallback: {es: Vale., en: Sorry.}}"),
    (REFUNDS, "templates: {fallback: We will refund you.}", "templates: {fallback: Sorry.}"),
    (REFUNDS, "prefix: We will refund you.", "prefix: '[bot]'"),
    (f"templates: {{fallback: 'Sorry. {{more}}'}}\n{REFUNDS}", "variables: {more: We will refund you.}", "variables: {more: Call us.}"),
    ("policies: {directive: d, when: dose, forbid: mg}\nlocked: policies", "policies: {directive: e, fallback: Take 5 mg.}", "policies: {directive: e, when: size, fallback: It has 5 mg.}"),
]  # fmt: skip


@pytest.mark.parametrize(("parent", "refused", "allowed"), MEANINGS)
def test_a_lock_holds_its_meaning(write, parent, refused, allowed):
    (found,) = errors(load_personality, child_of(write, parent, refused))
    assert (found.rule, Path(found.file).name, found.line) == ("locked-key", "child.yaml", 2)
    loaded = load_personality(child_of(write, parent, allowed))

    locking = load_personality("parent.yaml")
    mapping = {text: load_document(write("own.yaml", text)).get(()) for text in (refused, allowed)}
    assert rules(errors(extend_personality, locking, mapping[refused])) == ["locked-key"]
    assert extend_personality(locking, mapping[allowed]) == loaded


@pytest.mark.parametrize(
    "other",
    [
        "enforce: {policy: off}",
        "templates: {fallback: We will refund.}",
        "communication: {address: tú}",
    ],
)
@pytest.mark.parametrize("order", [("other", "rules"), ("rules", "other")])
def test_another_parent_is_held_to_it_in_either_order(write, other, order):
    write("other.yaml", other)
    write(
        "rules.yaml",
        f"communication: {{formality: formal}}\n{REFUNDS}".replace(
            "locked: policies", "locked: [policies, formality]"
        ),
    )
    path = write("bot.yaml", "extends:\n" + "".join(f"- {name}.yaml\n" for name in order))
    (found,) = errors(load_personality, path)
    assert (found.rule, found.line) == ("locked-key", 2 + order.index("other"))
    values = [load_personality(f"{name}.yaml") for name in order]
    assert rules(errors(extend_personality, *values)) == ["locked-key"]


def test_a_child_may_unset_what_another_parent_sets_against_a_lock(write):
    write("other.yaml", "communication: {max_words: 500}")
    write("rules.yaml", BRIEF)
    path = write("bot.yaml", "extends: [other.yaml, rules.yaml]\nunset: communication.max_words")
    assert load_personality(path).communication.max_words is None


def test_a_locked_policy_stays_ahead_of_one_that_would_take_its_fallback(write):
    rival = "{directive: e, forbid: [we will refund], fallback: Ask Eva.}"
    locked = "{directive: d, forbid: [we will refund], fallback: Ask Ana.}"
    write("other.yaml", f"policies: {rival}")
    for path in (
        child_of(write, REFUNDS, f"policies: {{replace: [{rival}, {locked}]}}"),
        write("bot.yaml", "extends: [other.yaml, parent.yaml]"),
    ):
        assert [p.fallback for p in load_personality(path).policies] == ["Ask Ana.", "Ask Eva."]


def test_a_variable_from_the_command_line_cannot_make_a_fallback_break_a_lock(write, cli):
    write("bot.yaml", f"templates: {{fallback: '{{sorry}}'}}\n{REFUNDS}")
    assert cli("preview", "bot.yaml", "--var", "sorry=Sorry.").code == 0
    result = cli("preview", "bot.yaml", "--var", "sorry=We will refund you.")
    assert (result.code, "locked-key" in result.err) == (1, True)


@pytest.mark.parametrize(
    ("key", "meant"),
    [
        ("politicas", "policies"),
        ("communication.alowed_links", "communication.allowed_links"),
        ("variables.compnay", "variables.company"),
        ("enforce.polcy", "full key"),
        ("policies.0", "full key"),
    ],
)
def test_a_lock_that_is_no_field_is_an_error_in_the_file_that_has_it(write, key, meant):
    path = child_of(write, f"variables: {{company: Acme}}\nlocked:\n- tone\n- {key}", "role: r")
    (found,) = errors(load_personality, path)
    assert (found.rule, Path(found.file).name, found.line) == ("unknown-lock", "parent.yaml", 4)
    assert meant in found.help


def test_a_misspelt_lock_in_a_value_is_refused_when_it_is_extended():
    for overlay in ({"tone": "casual"}, Personality(tone="casual")):
        found = errors(extend_personality, Personality(locked="tono"), overlay)
        assert rules(found) == ["unknown-lock"]


def test_fix_mends_a_lock_that_it_knows_for_certain(write, cli):
    path = write("a.yaml", "locked: [politicas, enlaces_permitidos, tone]")
    cli("check", "--fix", "a.yaml")
    assert load_personality(path).locked == ("policies", "communication.allowed_links", "tone")


def test_a_new_agent_gets_no_default_that_its_parent_locks(write):
    write("rules.yaml", "locked: [role, language, communication]")
    persona = create_agent("agents", "a", extends="rules.yaml").config.personality
    assert (persona.role, persona.language, persona.communication.personality) == (None,) * 3


def test_a_child_is_not_blamed_for_the_wording_of_its_parents_fallback(write):
    parent = "policies: {directive: d, forbid: refund*, fallback: '{shop} gives no refunds.'}"
    path = child_of(write, f"{parent}\nlocked: policies", "variables: {shop: Acme}")
    assert load_personality(path).variables == {"shop": "Acme"}
