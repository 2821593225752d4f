"""Every error and warning that a file can get, and running the rules that look for them."""

from collections.abc import Iterable, Iterator

from ..._core.errors import Diagnostic, expect, in_file_order
from ..._core.yaml.editing.document import Document
from .agent import AGENT_RULES
from .context import FileContext, FileRule, read_context
from .persona import PERSONA_RULES

ERRORS = (
    FileRule("invalid-choice", "The value is none of the field's choices."),
    FileRule("invalid-flag", "The value is neither true nor false."),
    FileRule("wrong-type", "A list where one value goes, text where a section goes, and the like."),
    FileRule("unknown-key", "The key is misspelt, or is no field."),
    FileRule("misplaced-key", "The key is under the wrong section."),
    FileRule("missing-key", "A sample exchange lacks its `reply`, or a policy its `directive`."),
    FileRule("invalid-link", "An item of `allowed_links` is not a domain or a URL."),
    FileRule("locked-key", "The file, or another parent, undoes what a parent has `locked`."),
    FileRule("unknown-lock", "An item of `locked` is no field."),
    FileRule("invalid-name", "A variable's name, or a fallback's language, is not valid."),
    FileRule("duplicate-key", "The key appears twice."),
    FileRule("needs-quotes", "The text has punctuation that means something to YAML."),
    FileRule("bad-indentation", "A tab, a no-break space, or a line that does not line up."),
    FileRule("code-fence", "The YAML is wrapped in a Markdown code fence."),
    FileRule("second-document", "The file goes on after a `---`."),
    FileRule("empty-file", "The file has nothing but comments."),
    FileRule("invalid-yaml", "Other broken YAML."),
    FileRule("invalid-merge", "`<<` is given something other than sections."),
    FileRule("invalid-character", "A character that YAML or UTF-8 cannot hold."),
    FileRule("not-utf8", "The file was saved in another encoding."),
    FileRule("file-error", "A file or folder cannot be read or written."),
    FileRule("no-files", "The paths hold nothing to check."),
    FileRule("too-large", "The file is past a [limit](fields.md#limits) on size."),
    FileRule("too-deep", "Nesting or `extends` is past its limit."),
    FileRule("missing-parent", "`extends` names nothing that can be opened."),
    FileRule("extends-cycle", "`extends` leads back to the file."),
    FileRule(
        "outside-folder",
        "A parent or a base prompt is [out of reach](reuse.md#which-files-a-persona-can-reach).",
    ),
    FileRule("file-changed", "Someone else changed the file between reading and saving it."),
    FileRule("duplicate-id", "Two agents of one folder have the same id."),
)

# These come from the other commands and functions, and never from `check`.
OTHER_ERRORS = (
    FileRule("unknown-persona", "The name is neither a file nor a bundled persona."),
    FileRule("unknown-locale", "`locale` is none of `es`, `en`, `pt`, `fr` and `de`."),
    FileRule("unknown-reply", "`build_reply` was given a kind that is no key of `templates`."),
    FileRule("missing-value", "A fixed message has a placeholder, and no value was passed for it."),
    FileRule("invalid-turn", "A `Turn` cannot read its messages, or was fed after it was done."),
    FileRule("invalid-fragment", "A fragment of your own has a wrong name, or its Jinja2 fails."),
    FileRule("edit-refused", "The edit cannot be made without changing another part of the file."),
    FileRule("invalid-id", "An agent's id is not up to 64 letters, digits, `-` and `_`."),
    FileRule(
        "already-exists",
        "The agent or file to create is there, or `--html` names a file that is no page.",
    ),
    FileRule(
        "unknown-format", "The file to import, or the target to export to, is no known format."
    ),
    FileRule("invalid-import", "The file to import is damaged, or holds no persona."),
    FileRule("invalid-export", "The persona is empty, or the other tool would misread its text."),
    FileRule(
        "missing-extra",
        "A PNG card needs the `cards` extra, a workbook `sheets`, and `--model` `openai`.",
    ),
    FileRule("invalid-cases", "A file of cases for `personality test` has a mistake."),
    FileRule("model-error", "The model's server could not be reached, or refused the request."),
    FileRule("cannot-hold", "A request through `hold` asks for a reply that cannot be checked."),
    FileRule(
        "invalid-log", "A log, or a line of it, has no shape that `audit` reads, or no known agent."
    ),
)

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

RULES = {rule.name: rule for rule in (*ERRORS, *PERSONA_WARNINGS, *AGENT_WARNINGS)}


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
    logged = (found for found in context.findings if RULES[found.rule].logged)
    return in_file_order([*logged, *_run(rules, context)])


def check(document: Document) -> tuple[Diagnostic, ...]:
    """Check a persona file or an agent's config.

    Returns every error and warning, in file order. Raises `ConfigError` only if `document` is not a
    `Document`.
    """
    expect(document, Document, "document")
    return all_findings(read_context(document._parsed))
