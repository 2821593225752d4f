"""What a new rule could forget."""

from importlib import import_module

import pytest

from personality._bundled import locales, words
from personality._rules.in_prompt import IN_PROMPT_ORDER
from personality._rules.registry import RULES
from personality._rules.rule import Rule

from ..support import ROOT


def test_every_rule_in_the_folder_is_listed():
    modules = [
        import_module(f"personality._rules.{path.stem}")
        for path in ROOT.glob("personality/_rules/[a-z]*.py")
    ]
    assert {
        value for module in modules for value in vars(module).values() if isinstance(value, Rule)
    } == set(RULES)


def test_every_rule_with_instructions_has_a_place_in_the_prompt():
    assert set(IN_PROMPT_ORDER) == {
        rule for rule in RULES if type(rule).instructions is not Rule.instructions
    }


@pytest.mark.parametrize("locale", locales())
def test_every_retry_clause_has_wording_of_its_own(locale):
    clauses = [
        words(locale)["reminder"][rule.retry_wording] for rule in RULES if rule.retry_wording
    ]
    assert len(set(clauses)) == len(clauses) > 10
