"""Running the rules on a file."""

from collections.abc import Iterable, Iterator

from .._errors import Diagnostic, expect, in_file_order
from .._yaml.editing.document import Document
from .rules import AGENT_WARNINGS, PERSONA_WARNINGS, RULES, Rule
from .subject import Subject, read_subject

# After these errors part of the persona is unknown, so nothing can be called missing.
_HIDES_FIELDS = {"missing-parent", "extends-cycle", "too-deep", "needs-quotes", "outside-folder"}


def _rules_for(subject: Subject, *, is_parent: bool) -> list[Rule]:
    # House rules are not a whole persona: what they leave out is asked of their children.
    rules = [rule for rule in PERSONA_WARNINGS if not (is_parent and rule.absence)]
    if subject.is_agent:
        rules += AGENT_WARNINGS
    if not subject.top.keys or any(found.rule in _HIDES_FIELDS for found in subject.findings):
        return [rule for rule in rules if not rule.absence]
    return rules


def _run(rules: Iterable[Rule], subject: Subject) -> Iterator[Diagnostic]:
    for rule in rules:
        for doubt in rule.find(subject) if rule.find else ():
            yield doubt.place.warning(rule.name, doubt.message, doubt.help, at_key=doubt.at_key)


def all_findings(subject: Subject, *, is_parent: bool = False) -> tuple[Diagnostic, ...]:
    rules = _rules_for(subject, is_parent=is_parent)
    return in_file_order([*subject.findings, *_run(rules, subject)])


def logged(findings: Iterable[Diagnostic]) -> list[Diagnostic]:
    return [found for found in findings if RULES[found.rule].logged]


def findings_to_log(subject: Subject) -> tuple[Diagnostic, ...]:
    """What loading an agent logs. The other rules are not run."""
    rules = [rule for rule in _rules_for(subject, is_parent=False) if rule.logged]
    return in_file_order([*logged(subject.findings), *_run(rules, subject)])


def check(document: Document) -> tuple[Diagnostic, ...]:
    """Every error and warning of a persona file or an agent's config, in file order."""
    expect(document, Document, "document")
    return all_findings(read_subject(document._parsed))
