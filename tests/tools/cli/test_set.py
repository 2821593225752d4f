"""What `set` keeps, and what it says about the rest."""

import pytest

from personality import load_personality

AGENT = "agent: {id: a}\n"


@pytest.mark.parametrize(
    ("before", "key", "after"),
    [
        ("variables: {user_name: a}\n", "variables.username", "variables: {user_name: a, username: x}\n"),
        ("variables: {Shop: a}\n", "variables.shop", "variables: {Shop: a, shop: x}\n"),
        (AGENT + "llm: {api_key: a}\n", "llm.apikey", AGENT + "llm: {api_key: a, apikey: x}\n"),
        (AGENT + "time_zone: a\n", "timezone", AGENT + "time_zone: a\ntimezone: x\n"),
        (AGENT + "tools: {web-search: {k: a}}\n", "tools.web_search.k", AGENT + "tools: {web-search: {k: a}, web_search: {k: x}}\n"),
    ],
)  # fmt: skip
def test_a_key_that_the_user_chose_is_never_guessed(cli, before, key, after):
    result = cli("set", "-", key, "x", stdin=before)
    assert result.out == after
    assert "is a new key" in result.err


@pytest.mark.parametrize(
    ("before", "key", "after"),
    [
        ("variables: {ab: a, a_b: b}\n", "variables.ab", "variables: {ab: x, a_b: b}\n"),
        ("variables: {7: a}\n", "variables.7", "variables: {7: x}\n"),
        ("role: a\nx-note: a\n", "x-note", "role: a\nx-note: x\n"),
        (AGENT + "LLM: {Model: a}\n", "llm.model", AGENT + "LLM: {Model: x}\n"),
    ],
)
def test_the_key_that_was_named_changes_without_a_word(cli, before, key, after):
    assert vars(cli("set", "-", key, "x", stdin=before)) == {"code": 0, "out": after, "err": ""}


def test_a_key_that_both_the_host_and_the_persona_have(cli):
    result = cli("set", "-", "language", "en", stdin=AGENT + "language: go\n")
    assert result.out == AGENT + "language: en\n"
    assert "`personality.language`" in result.err


@pytest.mark.parametrize(
    ("before", "key", "value", "says"),
    [
        ("knowledge: [a, 1.10, c]", "knowledge", "c", "2 items from `knowledge`\n  - a\n  - 1.10"),
        ("knowledge: a", "knowledge", "", "1 item from `knowledge`\n  - a"),
        ("knowledge: {replace: [a]}", "knowledge", "", "1 item from `knowledge`\n  - a"),
        ("knowledge: [a, b]", "knowledge.0", "", "1 item from `knowledge`"),
        ("only_known: [prices]", "only_known", "phones", "1 item from `only_known`\n  - prices"),
        ("extends: devops", "extends", "coach", "1 item from `extends`\n  - devops"),
        ("variables: {a: b, c: d}", "variables", "{c: e}", "`a` from `variables`"),
        ("enforce: {markup: report}", "enforce", "", "`markup` from `enforce`"),
        ("communication: {quirks: [a, b]}", "communication", "{quirks: [b]}", "`quirks.0` from `communication`"),
        ("policies: [{directive: a, forbid: [b]}]", "policies.0", "{directive: c}", "`forbid` from `policies`"),
        ("templates: {fallback: {en: a, es: b}}", "templates.fallback", "c", "`en`, `es` from `fallback`"),
        (AGENT + "ssh: {keys: [s3cr3t]}", "ssh.keys", "k", "1 item from `keys`"),
        (AGENT + "ssh: {keys: [s3cr3t]}", "ssh", "{keys: []}", "`keys` from `ssh`"),
    ],
)  # fmt: skip
def test_nothing_is_removed_without_replace(cli, write, before, key, value, says):
    path = write("a.yaml", before)
    refusal = cli("set", path, key, value)
    assert (refusal.code, path.read_text()) == (1, before)
    assert all(part in refusal.err for part in (says.split("\n")[0], "--append", "--replace"))
    assert "s3cr3t" not in refusal.err
    assert cli("set", path, key, value, "--replace").err.startswith(f"removed {says}\n")
    assert path.read_text() != before


@pytest.mark.parametrize(
    ("before", "key", "value", "after"),
    [
        ("knowledge: [a]\n", "knowledge", "[b, a]", "knowledge: [b, a]\n"),
        ("knowledge: [a]\n", "knowledge.0", "b", "knowledge: [b]\n"),
        ("knowledge: []\n", "knowledge", "b", "knowledge: [b]\n"),
        ("variables: {a: b}\n", "variables", "{a: c}", "variables: {a: c}\n"),
        ("", "enforce.too-long", "report", "enforce:\n  too-long: report\n"),
        ("enforce: {too_long: block}\n", "enforce.too-long", "Report", "enforce: {too_long: report}\n"),
        ("", "enforce", "{markup: off}", 'enforce:\n  markup: "off"\n'),
        ("", "only_known", "prices", "only_known:\n  - prices\n"),
        ("", "only_known", "[prices, phones]", "only_known:\n  - prices\n  - phones\n"),
        ("", "disclose_ai", "yes", "behavior:\n  disclose_ai: true\n"),
        ("templates: {fallback: {en: a}}\n", "templates.fallback.es", "no", 'templates: {fallback: {en: a, es: "no"}}\n'),
        ("templates: {}\n", "templates.fallback", "{en: a, es: b}", "templates:\n  fallback:\n    en: a\n    es: b\n"),
        ("name: A\ntemplates: {fallback: a}\n", "templates.fallback", "{name}", 'name: A\ntemplates: {fallback: "{name}"}\n'),
    ],
)  # fmt: skip
def test_an_edit_that_removes_nothing_needs_no_option(cli, before, key, value, after):
    result = cli("set", "-", key, value, stdin="role: a\n" + before)
    assert (result.code, result.out) == (0, "role: a\n" + after)


@pytest.mark.parametrize(
    ("key", "value", "says"),
    [
        ("enforce.too-lnog", "report", "did you mean `too-long`"),
        ("enforce.too-long", "ignore", "report"),
        ("only_known", "dates", "prices"),
        ("templates.fallback.en", "Sorry.", "fallback"),
    ],
)
def test_a_wrong_entry_is_not_saved(cli, key, value, says):
    result = cli("set", "-", key, value, stdin="role: a\ntemplates: {fallback: Lo siento.}\n")
    assert (result.code, result.out, says in result.err) == (1, "", True)


@pytest.mark.parametrize(
    ("before", "key", "value", "after"),
    [
        ("knowledge:\n- 1.10  # c\n", "knowledge", "b", "knowledge:\n- 1.10  # c\n- b\n"),
        ("knowledge: [a]\n", "knowledge", "[b, a, c]", "knowledge: [a, b, c]\n"),
        ("knowledge: [a]\n", "knowledge", "a", "knowledge: [a]\n"),
        ("knowledge: 1.10\n", "knowledge", "b", 'knowledge:\n  - "1.10"\n  - b\n'),
        ("knowledge: {replace: [a]}\n", "knowledge", "b", "knowledge: {replace: [a, b]}\n"),
        ("role: a\n", "quirks", "b", "role: a\ncommunication:\n  quirks:\n    - b\n"),
        ("sample_exchanges:\n- reply: a\n", "sample_exchanges", "{reply: b}", "sample_exchanges:\n- reply: a\n- reply: b\n"),
        (AGENT + "matrix: {rooms: [a]}\n", "matrix.rooms", "!b:x.org", AGENT + 'matrix: {rooms: [a, "!b:x.org"]}\n'),
    ],
)  # fmt: skip
def test_append_keeps_what_the_list_has(cli, write, before, key, value, after):
    path = write("a.yaml", before)
    assert cli("set", path, key, value, "--append").code == 0
    assert path.read_text() == after


@pytest.mark.parametrize(
    ("key", "value", "says"),
    [("role", "b", "not a list"), ("ssh.port", "2", "not a list"), ("knowledge", "", "nothing")],
)
def test_append_needs_a_list_and_an_item(cli, key, value, says):
    result = cli("set", "-", key, value, "--append", stdin=AGENT + "ssh: {port: 1}\n")
    assert (result.code, result.out, says in result.err) == (1, "", True)


def test_it_says_when_several_phrases_are_saved_as_one(cli):
    before = "communication: {avoid_phrases: []}\n"
    assert "one item" in cli("set", "-", "avoid_phrases", "free, gift", stdin=before).err
    assert cli("set", "-", "avoid_phrases", "[free, gift]", stdin=before).err == ""


@pytest.mark.parametrize(
    ("arguments", "pairs"),
    [
        (["say_instead.Sr.", "señor"], {"bicycle": "bike", "Sr.": "señor"}),
        (["communication.say_instead.acme.com", "Acme"], {"bicycle": "bike", "acme.com": "Acme"}),
        (["say_instead.Bicycle", "cycle"], {"bicycle": "cycle"}),
        (["say_instead", "{—: ', '}", "--append"], {"bicycle": "bike", "—": ", "}),
    ],
)
def test_a_word_to_replace_is_set_as_it_is_typed(cli, write, arguments, pairs):
    file = write("a.yaml", "communication:\n  say_instead:\n    bicycle: bike\n")
    assert cli("set", file, *arguments).code == 0
    assert dict(load_personality(file).communication.say_instead) == pairs
