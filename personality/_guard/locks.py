"""What only the rules can tell of a lock: a milder action, or a fixed message that breaks it."""

from collections.abc import Iterator

import attrs

from .._core.errors import KeyPath
from .._core.model.languages import DEFAULT_LOCALE
from .._core.model.persona import Personality, Policy
from .._core.model.texts import placeholder_values
from .._core.model.traits import Action
from .._core.model.variables import fill
from .._core.read.locks import BrokenLock, Lock, fixed_texts, is_under, may_apply_together
from .checking import check_author_text
from .rules.registry import RULES
from .rules.rule import Rule


def _locked_rules(lock: Lock) -> Iterator[Rule]:
    for rule in RULES:
        checks = rule.checks(lock.parent, DEFAULT_LOCALE)
        asking = [("enforce", rule.id), *(key for check in checks for key in check.keys)]
        if any(is_under(key, lock.keys) for key in asking):
            yield rule


def _may_be_sent_under(key: KeyPath, own: Policy | None, parent: Personality) -> bool:
    """Whether the fallback of a policy, or of none, can go out while the parent's `key` applies."""
    if own is None or key[:1] != ("policies",):
        return True
    return may_apply_together(own, parent.policies[int(key[1])])


def broken_rules(lock: Lock) -> Iterator[BrokenLock]:
    parent, child, locked = lock.parent, lock.child, list(_locked_rules(lock))
    strictness = list(Action).index
    for rule in locked:
        if strictness(rule.action_for(child)) < strictness(rule.action_for(parent)):
            yield lock.refusal(("enforce", rule.id.value))

    rules = [rule for rule in locked if rule.action_for(parent) is Action.BLOCK]
    # With no message at hand, each policy is tried as if it applied.
    judge = attrs.evolve(child, policies=[attrs.evolve(one, when=()) for one in parent.policies])
    inherited = {text for _, text, _ in fixed_texts(parent)}

    def findings(text: str, persona: Personality) -> dict[KeyPath, str]:
        found = check_author_text(judge, fill(text, placeholder_values(persona)), rules=rules)
        return {one.path: one.message for one in found if is_under(one.path, lock.keys)}

    for path, text, own in lock.new_fixed_texts() if rules else ():
        # What the parent's own wording breaks is not the child's doing.
        known = findings(text, parent) if text in inherited else {}
        for key, reason in findings(text, child).items():
            if key not in known and _may_be_sent_under(key, own, parent):
                yield lock.text_refusal(path, text, reason)
