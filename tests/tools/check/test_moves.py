import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from personality._core.yaml.parser import Parsed
from personality._tools.check.moves import move, rename

from ...core.yaml.support import files, paths, read_back, same_data
from ...support import any_text, errors

RENAMES = [
    ("# a\ntnoe:   direct  # b\nc: 1.10\n", "tnoe", "tone", "# a\ntone:   direct  # b\nc: 1.10\n"),
    ("\ufeffa:\r\n  b: |\r\n    x", "a.b", "c", "\ufeffa:\r\n  c: |\r\n    x"),
    ('{"a":1, "b":2}', "a", "c", '{"c":1, "b":2}'),
    ("- {a: 1}\n", "0.a", "x, y", '- {"x, y": 1}\n'),
    ("a: 1\n", "a", "no", '"no": 1\n'),
    ("a: &n 1\nb: *n\n", "a", "c", "c: &n 1\nb: *n\n"),
]  # fmt: skip
MOVES = [
    ("# far\n\n# near\nk:  1.10  # by\n  # under\ns:\n  a: 1\n# end\n", "k", "s.k", "# far\n\ns:\n  a: 1\n  # near\n  k:  1.10  # by\n    # under\n# end\n"),
    ("k: no\na: 1\n", "k", "s.t.new", "a: 1\ns:\n  t:\n    new: no\n"),
    ("s: # of s\n  # near\n  k: x # by\nb: 1\n", "s.k", "k", "s: {} # of s\nb: 1\n# near\nk: x # by\n"),
    ("k: # by\n  # one\n  - x # 1\n\n  - y\ns:\n    a: 1\n", "k", "s.k", "s:\n    a: 1\n    k: # by\n      # one\n      - x # 1\n\n      - y\n"),
    ("\ufeffs:\r\n  a: 1\r\n  k: | # by\r\n    # text\r\n\r\n    x\r\n", "s.k", "k", "\ufeffs:\r\n  a: 1\r\nk: | # by\r\n  # text\r\n\r\n  x\r\n"),
    ("a: |\n  # text\nk: 1\ns:\n", "k", "s.k", "a: |\n  # text\ns:\n  k: 1\n"),
    ("a:\n  # - of a\nk: 1\ns:\n", "k", "s.k", "a:\n  # - of a\ns:\n  k: 1\n"),
    ("# yaml-language-server: $schema=s.json\nk: 1\ns:\n", "k", "s.k", "# yaml-language-server: $schema=s.json\ns:\n  k: 1\n"),
    ("s:\n  a: 1\nk: x", "k", "s.k", "s:\n  a: 1\n  k: x"),
    ("s:\n  a: 1\nb: 2\nk: |\n  x", "k", "s.k", "s:\n  a: 1\n  k: |-\n    x\nb: 2"),
    ("s: {} # of s\nk: x # by\n", "k", "s.k", "s: # of s\n  k: x # by\n"),
    ("s: {a: 1} # of s\nk:\n- 007\n- x, y\n", "k", "s.k", 's: {a: 1, k: [007, "x, y"]} # of s\n'),
    ("s: {a: 1}\n# near\nk: x # by\n", "k", "s.k", "s: {a: 1,\n          # near\n          k: x # by\n          }\n"),
    ("s: {a: 1, k: 'x'} # of s\n", "s.k", "k", "s: {a: 1} # of s\nk: 'x'\n"),
    ("s: {\n  # near\n  k: x, # by\n  a: 1\n}\n", "s.k", "k", "s: {\n  a: 1\n}\n# near\nk: x # by\n"),
    ("l:\n  # of the item\n  - k: 1\n    a: 2\n", "l.0.k", "k", "l:\n  # of the item\n  - a: 2\nk: 1\n"),
    ("l:\n- {} # of the item\nk: 1 # by\n", "k", "l.0.k", "l:\n- # of the item\n  k: 1 # by\n"),
    ("s:\nk: &n x\nb: *n\n", "k", "s.k", "s:\n  k: &n x\nb: *n\n"),
]  # fmt: skip
SHARED = "anchor: &n {b: 1}\nalias: *n\nmerged: {<<: *n}\nlist: [x]\nk: 1\nempty:\nlast: {c: 1}\n"


def edited(function, text, *arguments):
    source = function(Parsed.of(text, "a.yaml"), *arguments).source
    return source.bom + source.text


def steps(dotted):
    return tuple(int(step) if step.isdecimal() else step for step in dotted.split(".") if step)


@pytest.mark.parametrize(("before", "path", "key", "after"), RENAMES)
def test_renaming_changes_only_the_key(before, path, key, after):
    assert edited(rename, before, steps(path), key) == after


@pytest.mark.parametrize(("before", "path", "new_path", "after"), MOVES)
def test_an_entry_moves_as_it_is_spelled_with_its_comments(before, path, new_path, after):
    assert edited(move, before, steps(path), steps(new_path)) == after


@pytest.mark.parametrize(
    ("path", "key", "reason"),
    [
        ("k", "empty", "`empty` is already there"),
        ("absent", "new", "there is no `absent`"),
        ("list.0", "new", "has no key"),
        ("merged.b", "new", "merged in"),
        ("anchor.b", "new", "alias or `<<` shares it"),
    ],
)
def test_an_unsafe_rename_is_refused(path, key, reason):
    (found,) = errors(edited, rename, SHARED, steps(path), key)
    assert (found.rule, found.file) == ("edit-refused", "a.yaml")
    assert reason in found.message


@pytest.mark.parametrize(
    ("path", "new_path", "reason"),
    [
        ("k", "empty", "`empty` is already there"),
        ("k", "merged.b", "is already there"),
        ("k", "", "is already there"),
        ("absent", "new", "there is no `absent`"),
        ("list.0", "new", "has no key"),
        ("last", "last.new", "is inside it"),
        ("last", "k.new", "under a single value"),
        ("k", "list.1", "cannot go to `list.1`"),
        ("k", "alias.k", "through an alias"),
        ("k", "anchor.k", "alias or `<<` shares it"),
        ("anchor", "last.anchor", "cannot go to `last.anchor`"),
    ],
)
def test_an_unsafe_move_is_refused(path, new_path, reason):
    (found,) = errors(edited, move, SHARED, steps(path), steps(new_path))
    assert (found.rule, found.file) == ("edit-refused", "a.yaml")
    assert reason in found.message


def test_a_move_that_would_lose_a_comment_is_refused():
    (found,) = errors(edited, move, "s: { # why\n}\nk: 1\n", ("k",), ("s", "k"))
    assert (found.rule, found.line) == ("edit-refused", 3)


def at(data, path):
    for step in path:
        data = data[step]
    return data


def keys_of(data):
    return [path for path, exists in paths(data) if exists and isinstance(path[-1], str)]


@given(files(), any_text, st.data())
def test_any_rename_gives_the_right_data_and_changes_one_line(file, key, choose):
    text, _ = file
    expected = read_back(text)
    path = choose.draw(st.sampled_from(keys_of(expected)))
    section = at(expected, path[:-1])
    assume(key not in section)
    section[key] = section.pop(path[-1])

    after = edited(rename, text, path, key)

    assert same_data(read_back(after), expected)
    lines = zip(text.split("\n"), after.split("\n"), strict=True)
    assert len([old for old, new in lines if old != new]) == 1


@given(files(), st.data())
def test_any_move_gives_the_right_data_and_keeps_every_comment(file, choose):
    text, owners = file
    expected = read_back(text)
    path = choose.draw(st.sampled_from(keys_of(expected)))
    places = [p for p, _ in paths(expected) if p[-1] == "new" and p[: len(path)] != path]
    place = choose.draw(st.sampled_from(places))
    below = choose.draw(st.sampled_from([(), ("deeper",)]))
    value = at(expected, path[:-1]).pop(path[-1])
    at(expected, place[:-1])["new"] = {"deeper": value} if below else value

    after = edited(move, text, path, (*place, *below))

    assert same_data(read_back(after), expected)
    assert sorted(re.findall(r"# c\d+\.", after)) == sorted(owners)
    assert after.startswith("\ufeff") == text.startswith("\ufeff")
    assert "\r\n" not in text or not re.search("(?<!\r)\n", after)
