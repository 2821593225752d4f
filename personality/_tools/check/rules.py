"""Every warning that a file can get, and running the rules that look for them."""

from collections.abc import Iterable, Iterator

from ..._core.errors import Diagnostic, expect, in_file_order
from ..._core.yaml.editing.document import Document
from .agent import AGENT_RULES
from .context import FileContext, FileRule, read_context
from .persona import PERSONA_RULES

# After the rules' own come the warnings that are given on the way, while a file is read.
PERSONA_WARNINGS = (
    *PERSONA_RULES,
    FileRule("idle-unset", "A file has `unset` or `replace`, and no `extends`.", logged=True),
    FileRule(
        "english-fallback",
        "The language is none of the five, and there is no `templates.fallback`.",
        logged=True,
    ),
    FileRule(
        "text-cut",
        "YAML took part of a text: it runs into a `#`, as in `we are #1` or `Carrera 7 # 45-10`, "
        "starts with `&` or `!!`, or is a lone `>`; or double quotes turn a backslash into a "
        "control character.",
        logged=True,
    ),
    FileRule(
        "text-split",
        "In `[...]` or `{...}`, a comma splits a number, a bracket or a sentence.",
        logged=True,
    ),
    FileRule(
        "swallowed-key",
        "A line such as `tone:direct` became part of the text above it.",
        logged=True,
    ),
    FileRule("odd-indentation", "A key is indented with a wide or invisible space.", logged=True),
    FileRule(
        "run-on-list",
        "A list's lines became one item, because each does not start with `- ` at the same depth; "
        "or `avoid_phrases`, `tags` or `categories` is `a, b, c` with no brackets.",
        logged=True,
    ),
    FileRule(
        "stray-key",
        "A key has no effect where it is: a persona's beside `personality`, `enabled` beside "
        "`agent`, or a path such as `agent.name` typed as one key.",
        logged=True,
    ),
)
AGENT_WARNINGS = (
    *AGENT_RULES,
    FileRule(
        "skipped-agent",
        "A folder among the agents cannot be read, or has something like `config.yml`.",
        logged=True,
    ),
    FileRule(
        "skipped-base-prompt",
        "`prompts` cannot be read, or there is something like `System.md`.",
        logged=True,
    ),
    FileRule(
        "unread-value",
        "`llm`, `memory` or `tools.NAME.enabled` has a form that `!info` cannot read.",
    ),
    FileRule(
        "possible-typo", "A key that is left to the runtime is nearly the name of a modelled one."
    ),
)

_LOGGED = {rule.name for rule in (*PERSONA_WARNINGS, *AGENT_WARNINGS) if rule.logged}

# After these errors part of the persona is unknown, so nothing can be called missing.
_HIDES_FIELDS = {"missing-parent", "extends-cycle", "too-deep", "needs-quotes", "outside-folder"}


def _rules_for(context: FileContext, *, is_parent: bool) -> list[FileRule]:
    # House rules are not a whole persona: what they leave out is asked of their children.
    rules = [rule for rule in PERSONA_WARNINGS if not (is_parent and rule.absence)]
    if context.is_agent:
        rules += AGENT_WARNINGS
    rules = [rule for rule in rules if not (rule.fills and context.is_too_large)]
    if not context.top.keys or any(found.rule in _HIDES_FIELDS for found in context.findings):
        return [rule for rule in rules if not rule.absence]
    return rules


def _run(rules: Iterable[FileRule], context: FileContext) -> Iterator[Diagnostic]:
    for rule in rules:
        for place, message, fix, at_key in rule.find(context) if rule.find else ():
            yield place.warning(rule.name, message, fix, at_key=at_key)


def all_findings(context: FileContext, *, is_parent: bool = False) -> tuple[Diagnostic, ...]:
    rules = _rules_for(context, is_parent=is_parent)
    return in_file_order([*context.findings, *_run(rules, context)])


def findings_to_log(context: FileContext) -> tuple[Diagnostic, ...]:
    """What loading an agent logs. The other rules are not run."""
    rules = [rule for rule in _rules_for(context, is_parent=False) if rule.logged]
    logged = (found for found in context.findings if found.rule in _LOGGED)
    return in_file_order([*logged, *_run(rules, context)])


def check(document: Document) -> tuple[Diagnostic, ...]:
    """Check a persona file or an agent's config.

    Returns every error and warning, in file order. Raises `ConfigError` only if `document` is not a
    `Document`.
    """
    expect(document, Document, "document")
    return all_findings(read_context(document._parsed))
