"""Strategies and small helpers that several test modules use."""

import re
from pathlib import Path

import attrs
import pytest
from hypothesis import strategies as st

from personality import ConfigError, Personality
from personality._core.model.fields import file_fields, is_choice, item_type, leaves, plain_type
from personality._core.model.traits import Action
from personality._core.model.variables import Enforcement, Replacements, Variables

ROOT = Path(__file__).parent.parent

_AWKWARD = [*"#:-?[]{},&*!|>'\"%@` \t\n\r\\~<\xa0\x85\u2028\ufeffñ😀", ": ", " #", "- ", "\n  "]
_AWKWARD += [
    "no",
    "null",
    "1.10",
    "0x1F",
    "---",
    "...",
    "<<",
    "{{7*7}}",
    "{% raw %}",
    "{name}",
    "a",
]
any_text = st.text(max_size=20) | st.lists(st.sampled_from(_AWKWARD), max_size=8).map("".join)
author_text = any_text.filter(str.strip)


def values_of(annotation):
    kind = plain_type(annotation)
    if kind in (Variables, Replacements):
        return st.dictionaries(st.sampled_from(["x", "año_2", "no", "7"]), any_text)
    if kind is Enforcement:
        return st.dictionaries(st.sampled_from(["repeated", "name-label"]), values_of(Action))
    if kind is int:
        return st.integers(1, 999)
    if item_type(kind):
        return st.lists(values_of(item_type(kind)), max_size=3)
    if attrs.has(kind):
        fields = file_fields(kind).values()
        required = {f.name: values_of(f.type) for f in fields if f.default is attrs.NOTHING}
        optional = {f.name: values_of(f.type) for f in fields if f.name not in required}
        if "allowed_links" in optional:
            optional["allowed_links"] = st.sampled_from(
                [["none"], ["a.example", "https://b.example/c"]]
            )
        if "locked" in optional:
            optional["locked"] = st.lists(st.sampled_from(["tone", "max_words"]), unique=True)
        return st.fixed_dictionaries(required, optional=optional).map(lambda given: kind(**given))
    if is_choice(kind):
        return st.sampled_from(kind)
    return st.booleans() if kind is bool else author_text


personas = values_of(Personality)


NOT_RENDERED = {
    "variables",
    "serious_when",
    "tact",
    "locked",
    "enforce",
    "prefix",
    "templates",
    "thread_replies",
    "typing_indicator",
    "acknowledge_receipt",
}
# The type of each field that is meant for the model.
FIELDS = {
    p: plain_type(f.type) for p, f in leaves(Personality).items() if not NOT_RENDERED & set(p)
}


def sample_values(path):
    """Values of a field, as plain data, that should each give a different prompt."""
    kind = FIELDS[path]
    if path == ("sample_exchanges",):
        return [{"user": "a", "reply": "b"}, {"user": "b", "reply": "a"}]
    if path == ("policies",):
        return [{"directive": "a"}, {"directive": "b", "forbid": ["c"]}]
    if path[-1] == "allowed_links":
        return [["none"], ["a.example", "b.example/c"]]
    if is_choice(kind):
        return [choice.value for choice in kind]
    if is_choice(item_type(kind)):
        return [[choice.value] for choice in item_type(kind)]
    if kind is Replacements:
        return [{"a": "b"}, {"a": "c"}]
    if kind is bool:
        return [True]
    if kind is int:
        return [30, 40]
    return [["it"], ["it", "nl"]] if item_type(kind) else ["it", "nl"]


def persona_data(path, value):
    for key in reversed(path):
        value = {key: value}
    return value


def persona_with(path, value):
    return Personality(**persona_data(path, value))


def errors(function, *arguments, **keywords):
    """The diagnostics of a call that must fail."""
    with pytest.raises(ConfigError) as caught:
        function(*arguments, **keywords)
    return caught.value.diagnostics


def rules(findings):
    return [found.rule for found in findings]


def code_blocks(page):
    """The file name (or ""), language and code of each fenced block of a page."""
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(r"(?ms)^(?:<!-- file: (\S+) -->\n)?```(\w+)\n(.*?)^```$", text)
