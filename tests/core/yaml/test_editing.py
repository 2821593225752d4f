import copy
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from personality import Document, Tone

from ...support import any_text, errors
from .support import files, paths, read_back, same_data

REMOVE = object()
EDITS = [
    ("a: x  # c\nb: y\n", "a", "z", "a: z  # c\nb: y\n"),
    ("a: 'x'\n", "a", "it's", "a: 'it''s'\n"),
    ('a: "x"\n', "a", Tone.DIRECT, 'a: "direct"\n'),
    ("a: x\n", "a", "no", 'a: "no"\n'),
    ("a: 1.0\n", "a", 1.0, "a: 1.0\n"),
    ("a: 1\n", "a", True, "a: true\n"),
    ("a: 1\n", "a", "1", 'a: "1"\n'),
    ("a: [1, 2]\n", "a", ["1", 2], 'a: ["1", 2]\n'),
    ("a: &n !!int 1\n", "a", "x", "a: &n x\n"),
    ("a: &n 1\nb: *n # c\n", "b", 2, "a: &n 1\nb: 2 # c\n"),
    ("a: x\n  y # c\n", "a", "z", "a: z # c\n"),
    ("a: x # c\n", "a", "1\n2", "a: |- # c\n  1\n  2\n"),
    ("a: x\n    # c\n", "a", "1\n2", 'a: "1\\n2"\n    # c\n'),
    ("a: > # c\n  x\n\n# next\nb: 1\n", "a", "y\n", "a: > # c\n  y\n\n# next\nb: 1\n"),
    ("a: |+\n  x\n\nb: 1\n", "a", 2, "a: 2\nb: 1\n"),
    ("- |+\n  x\n- gone\n\n- z\n", "1", REMOVE, "- |+\n  x\n- z\n"),
    ("a:\n- |+\n  x\n- gone\n\nb:\n", "a.1", REMOVE, "a:\n- |+\n  x\nb:\n"),
    ("a:\n  - x\n    # c\n", "a", ["x", "z"], "a:\n  - x\n    # c\n  - z\n"),
    ("a:   # c\n# next\nb:\n", "a", 1, "a: 1   # c\n# next\nb:\n"),
    ("a:\n- \n- x\n", "a.0", "w", "a:\n- w\n- x\n"),
    ("a:\n    b: 1\n# end\n", "c.d", ["x"], "a:\n    b: 1\nc:\n    d:\n        - x\n# end\n"),
    ("a:\n- x\n", "b", ["z"], "a:\n- x\nb:\n- z\n"),
    ("a:\n  # - x\n\n# next\n", "b", 1, "a:\n  # - x\nb: 1\n\n# next\n"),
    ("a:\n", "a.0.name", "x", "a:\n  - name: x\n"),
    ("a:\n", ("a", 0), "x", "a:\n  - x\n"),
    ("a:\n", ("a", "0"), "x", 'a:\n  "0": x\n'),
    ("# c\n", "a", 1, "# c\na: 1\n"),
    ("a: 1", "b", 2, "a: 1\nb: 2"),
    ("a: >\n  x", "b", 2, "a: >-\n  x\nb: 2"),
    ("\ufeffa: 1\r\n", "b", ["x"], "\ufeffa: 1\r\nb:\r\n  - x\r\n"),
    ("a: [x, y] # c\n", ("a", 2), "z, w", 'a: [x, y, "z, w"] # c\n'),
    ("a: [ x, y ]\n", "a.0", REMOVE, "a: [ y ]\n"),
    ("a: [x]\n", "a", ["w", "x"], "a: [w, x]\n"),
    ("a: [] # c\n", "a", ["x"], "a: [x] # c\n"),
    ("a: [] # c\n", "a", ["This is a whole sentence."], "a: # c\n  - This is a whole sentence.\n"),
    ("a: [\n  x, # 1\n  y # 2\n]\n", "a.2", "z", "a: [\n  x, # 1\n  y, # 2\n  z\n]\n"),
    ("a: [\n  x, # 1\n  # y\n  y, # 2\n]\n", "a.0", REMOVE, "a: [\n  # y\n  y, # 2\n]\n"),
    ('{\n  "a": 1\n}', "b", "x", '{\n  "a": 1,\n  "b": "x"\n}'),
    ("a: {b, c: }\n", "a", {"b": 1, "c": 2}, "a: {b: 1, c: 2 }\n"),
    ("a:\n  - x # 1\n  # y\n  - y # 2\n# next\nb:\n", "a", ["y", "z", "x"], "a:\n  # y\n  - y # 2\n  - z\n  - x # 1\n# next\nb:\n"),
    ("- x # 1\n- x # 2\n- x # 3\n", (1,), REMOVE, "- x # 1\n- x # 3\n"),
    ("a: # c\n  - x\n# next\nb:\n", "a.0", REMOVE, "a: [] # c\n# next\nb:\n"),
    ("a:\n  - b: 1\n    c: 2\n", "a.0.b", REMOVE, "a:\n  - c: 2\n"),
    ("a:\n  - b: 1\n", "a.0", {"c": 2}, "a:\n  - c: 2\n"),
    ("- b: 1\n  # c\n  c: 2\n", "0.b", REMOVE, "-\n  # c\n  c: 2\n"),
    ("# a\na:\n  b: 1\n\n# next\nc: 2\n", "a", REMOVE, "# a\n\n# next\nc: 2\n"),
    ("a:\n  b: 1 # b\n  c: 2\n", "a", {"b": 3, "d": 4}, "a:\n  b: 3 # b\n  d: 4\n"),
    ("a: &n {b: 1}\nc:\n  <<: *n\n", "c.b", 2, "a: &n {b: 1}\nc:\n  <<: *n\n  b: 2\n"),
]  # fmt: skip


def edit(document, path, value):
    return document.without(path) if value is REMOVE else document.with_value(path, value)


@pytest.mark.parametrize(("before", "path", "value", "after"), EDITS)
def test_an_edit_changes_only_its_lines(before, path, value, after):
    document = Document.parse(before)
    assert edit(document, path, value).text == after
    assert document.text == before


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("alias.b", 2, "through an alias"),
        ("anchor.b", 2, "alias or `<<` shares it"),
        ("anchor", REMOVE, "alias or `<<` shares it"),
        ("merged.b", REMOVE, "merged in"),
        ("list.5", 1, "no item `5`"),
        ("list.0.key", 1, "under a single value"),
        (("new", 3), 1, "no such item"),
        ("absent", REMOVE, "there is no `absent`"),
        ("list", {1}, "set is not plain data"),
    ],
)
def test_an_unsafe_edit_is_refused_with_the_reason(path, value, reason):
    document = Document.parse("anchor: &n {b: 1}\nalias: *n\nmerged: {<<: *n}\nlist: [x]\n")
    assert reason in errors(edit, document, path, value)[0].message


def test_get_gives_plain_data_of_its_own():
    document = Document.parse("a: [1, 0x10, 1.5, ~, no, True, '2', 2024-01-01]\n7: {{b}}")
    document.get("a").clear()
    assert document.get("a") == [1, 16, 1.5, None, "no", True, "2", "2024-01-01"]
    assert (document.get("a.-1"), document.get("7")) == ("2024-01-01", {"{b}": None})
    assert document.get("a.9.b", "default") == "default"


@given(any_text)
def test_any_string_survives(text):
    for shape in (
        "a: x # c\n",
        "a: 'x'",
        'a: "x"\r\n',
        "a: |\n  x\nb:\n",
        "a: >-\n  x",
        "{a: }",
        "",
    ):
        edited = Document.parse(shape).with_value("a", text).with_value(("k", text), [text])
        assert (edited.get("a"), edited.get("k")) == (text, {text: [text]})


keys = st.sampled_from(["a", "b", "c", "two words"])
scalars = st.none() | st.booleans() | st.integers(-9, 9) | st.floats() | any_text
values = st.recursive(
    scalars, lambda part: st.lists(part, max_size=3) | st.dictionaries(keys, part), max_leaves=5
)


def as_text(data):
    """Data that looks the same, but whose numbers and nulls are text."""
    if isinstance(data, dict):
        return {key: as_text(item) for key, item in data.items()}
    return [as_text(item) for item in data] if isinstance(data, list) else str(data)


@given(files())
def test_a_change_of_type_alone_is_an_edit(file):
    text, _ = file
    expected = as_text(read_back(text))
    assert same_data(read_back(Document.parse(text).with_value((), expected).text), expected)


@given(files(), st.data())
def test_any_edit_gives_the_right_data_and_keeps_other_comments(file, choose):
    text, owners = file
    document = Document.parse(text)
    expected = parent = document.get(())
    path, exists = choose.draw(st.sampled_from(list(paths(expected))))
    for key in path[:-1]:
        parent = parent[key]
    old = copy.deepcopy(parent[path[-1]]) if exists else None
    reordered = st.permutations([*old, "more"]) if isinstance(old, list) else st.nothing()
    value = choose.draw(values | reordered | (st.just(REMOVE) if exists else st.nothing()))
    if value is REMOVE:
        del parent[path[-1]]
    elif exists or isinstance(parent, dict):
        parent[path[-1]] = value
    else:
        parent.append(value)

    edited = edit(document, path, value).text

    assert same_data(read_back(edited), expected)
    assert "\r\n" not in text or not re.search("(?<!\r)\n", edited)
    loses_nothing = not isinstance(old, dict | list) or (
        isinstance(value, list) and "more" in value
    )
    for comment, owner in owners.items():
        if owner[: len(path)] != path or (loses_nothing and value is not REMOVE):
            assert comment in edited
        assert edited.count(comment) <= 1
