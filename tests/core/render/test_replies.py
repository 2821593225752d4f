import pytest

from personality import Personality, Replies, build_reply
from personality._core.model.fields import file_fields

from ...support import errors


def reply(template, prefix=None, **values):
    persona = Personality(prefix=prefix, templates={"error": template})
    return build_reply(persona, "error", **values)


@pytest.mark.parametrize("kind", file_fields(Replies))
def test_every_kind_has_a_default_in_each_language(kind):
    values = {"name": "Ana", "error": "E", "summary": "S"}
    es, en, it = (build_reply(Personality(language=x), kind, **values) for x in (None, "en", "it"))
    assert "{" not in es + en
    assert en == it
    assert es != en or es == "S"


def test_values_are_filled_once():
    filled = reply(
        "{name}: {{.Error}} {{ .Summary }}", name="{{.Error}}", error=r"{name}\1", summary=0
    )
    assert filled == r"{{.Error}}: {name}\1 0"


def test_other_braces_stay_as_typed():
    template = '{"a": {}} {other} {{name}} {{.Other}} {name.__class__} {0}'
    assert reply(template, name="x") == template
    assert reply("{room}", room="ops") == "ops"


@pytest.mark.parametrize("prefix", ["🤖", "🤖 "])
def test_the_prefix_goes_in_front_with_one_space(prefix):
    assert reply("No.\n", prefix) == "🤖 No."


def test_a_missing_value_or_unknown_kind_is_a_clear_error():
    assert "error=" in errors(reply, "{{.Error}}")[0].help
    assert "`greeting`" in errors(build_reply, Personality(), "greting")[0].help
