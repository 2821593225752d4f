"""What a new rule could forget."""

from importlib import import_module

import pytest

from personality._core.bundled import locales, words
from personality._core.model.traits import RuleId
from personality._guard.rules.registry import RULES
from personality._guard.rules.rule import Rule

from ...support import ROOT


def test_every_rule_in_the_folder_is_listed():
    for path in ROOT.glob("personality/_guard/rules/[a-z]*.py"):
        import_module(f"personality._guard.rules.{path.stem}")
    assert set(Rule.__subclasses__()) == set(map(type, RULES))


def test_the_core_knows_every_rule():
    assert [rule.id for rule in RULES] == list(RuleId)


@pytest.mark.parametrize("locale", locales())
def test_every_retry_clause_has_wording_of_its_own(locale):
    clauses = [
        words(locale)["reminder"][rule.retry_wording] for rule in RULES if rule.retry_wording
    ]
    assert len(set(clauses)) == len(clauses) > 10
