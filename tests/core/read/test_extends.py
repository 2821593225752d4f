import pytest

from personality import (
    Communication,
    Personality,
    check,
    extend_personality,
    load_document,
    load_example,
    load_personality,
    parse_personality,
)

from ...support import ROOT, errors, rules


def opened_files(monkeypatch):
    paths, real_open = [], open
    monkeypatch.setattr(
        "builtins.open", lambda path, *more: paths.append(path) or real_open(path, *more)
    )
    return paths


def test_parents_apply_in_order_then_the_file(write):
    write("base/a.yaml", "role: a\ntone: direct\nexpertise: [x, y]\nbehavior: {proactive: yes}")
    write("base/b.yaml", "tone: casual\nexpertise: [y, z]\ncommunication: {humor: subtle}")
    own = "expertise: [x, w]\ncommunication: {formality: casual}\nbehavior: {proactive: no}\nrole:"
    child = write("bots/c.yaml", f"extends: [../base/a.yaml, ../base/b.yaml]\n{own}")
    assert load_personality(child, within=".") == Personality(
        role="a",
        tone="casual",
        expertise=["x", "y", "z", "w"],
        communication={"humor": "subtle", "formality": "casual"},
        behavior={"proactive": False},
    )


def test_replace_takes_the_place_of_an_inherited_list():
    text = "extends: devops\nexpertise: {replace: [a]}\ncommunication: {quirks: {replace: []}}"
    persona = parse_personality(text)
    assert (persona.expertise, persona.communication.quirks) == (("a",), ())
    assert persona.custom_directives == load_example("devops").custom_directives


def test_text_cannot_extend_a_path():
    assert "load_personality" in errors(parse_personality, "extends: a.yaml")[0].help


def test_an_error_in_a_parent_points_into_it(write):
    write("shared/a.yaml", "role: a\ntone: loud")
    write("b.yaml", "extends: shared/a.yaml\nrol: b")
    found = errors(load_personality, "b.yaml")
    assert [(d.file, d.line) for d in found] == [("b.yaml", 2), ("shared/a.yaml", 2)]


@pytest.mark.parametrize("parent", ["nope.yaml", "devop", "."])
def test_a_missing_parent_is_reported_where_it_is_named(write, parent):
    (found,) = check(load_document(write("a.yaml", f"\nextends: {parent}")))
    assert (found.rule, found.line, found.column) == ("missing-parent", 2, 10)


def test_a_cycle_shows_its_route(write):
    write("a.yaml", "extends: b.yaml")
    write("b.yaml", "extends: ./a.yaml")
    assert "a.yaml -> b.yaml -> a.yaml" in errors(load_personality, "a.yaml")[0].message


def test_sixteen_levels_load_with_each_file_read_once(write, monkeypatch):
    write("0.yaml", "role: root")
    for n in range(1, 18):
        write(f"{n}.yaml", f"extends: [{n - 1}.yaml, ./{n - 1}.yaml]")
    read = opened_files(monkeypatch)
    assert load_personality("16.yaml").role == "root"
    assert len(read) == 17
    assert set(rules(errors(load_personality, "17.yaml"))) == {"too-deep"}
    write("shortcut.yaml", "extends: [8.yaml, 16.yaml]")
    assert set(rules(errors(load_personality, "shortcut.yaml"))) == {"too-deep"}


def test_the_house_rules_example():
    persona = load_personality(ROOT / "examples/team/billing.yaml")
    assert persona.expertise == ("invoices", "payment methods", "VAT")
    assert "Say that you are a bot whenever someone asks." in persona.custom_directives


def test_unset_clears_what_was_inherited_and_variables_merge():
    text = "extends: suporte\nunset: [Tone, communication.max_words, knowledge, variables.horario]"
    persona = parse_personality(f"{text}\nknowledge: [own]\nvariables: {{extra: 1}}")
    assert (persona.tone, persona.communication.max_words, persona.knowledge) == (
        None,
        None,
        ("own",),
    )
    assert persona.variables == {"empresa": "loja", "extra": "1"}
    assert (
        parse_personality("extends: devops\nunset: communication").communication == Communication()
    )


def test_unset_of_no_field_says_what_was_meant():
    (found,) = errors(parse_personality, "extends: devops\nunset:\n  - humor")
    assert (found.line, found.help) == (3, "did you mean `communication.humor`?")


def test_an_overlay_follows_the_rules_of_extends():
    devops = load_example("devops")
    overlay = {
        "unset": ["tone"],
        "expertise": {"replace": ["a"]},
        "communication": {"quirks": ["b"]},
    }
    assert extend_personality(devops, overlay) == parse_personality(
        {"extends": "devops", **overlay}
    )
    assert extend_personality(devops, load_example("coach")) == parse_personality(
        "extends: [devops, coach]"
    )
    assert extend_personality(devops, {}) == devops
    assert (
        extend_personality(
            devops, {"communication": Communication(markup="plain")}
        ).communication.markup
        == "plain"
    )
    assert rules(errors(extend_personality, devops, {"tone": "loud"})) == ["invalid-choice"]


def test_a_repeated_parent_counts_where_it_is_listed():
    persona = parse_personality("extends: [devops, coach, devops]")
    assert persona.role == load_example("devops").role
    assert persona.expertise == load_example("devops").expertise + load_example("coach").expertise


def test_a_broken_parent_is_read_and_reported_once(write, monkeypatch):
    write("b.yaml", "role: 'a")
    write("a.yaml", f"extends: [{'b.yaml, ./b.yaml, ' * 15}]")
    read = opened_files(monkeypatch)
    assert [(d.rule, d.file) for d in errors(load_personality, "a.yaml")] == [
        ("invalid-yaml", "b.yaml")
    ]
    assert read == ["a.yaml", "b.yaml"]
