"""The one list of rules on files, and running them."""

from collections.abc import Callable, Iterable, Iterator

import attrs

from .._errors import Diagnostic, expect, in_file_order
from .._yaml.editing.document import Document
from . import agent, persona, texts
from .context import FileContext, FileWarning, read_context


@attrs.frozen
class Rule:
    name: str
    summary: str
    # None for a rule that is reported on the way, while a file is opened and read.
    find: Callable[[FileContext], Iterable[FileWarning]] | None = None
    # It says that something is absent, which cannot be known of a file that was read only in part.
    absence: bool = attrs.field(default=False, kw_only=True)
    # Loading logs it, besides `check` reporting it.
    logged: bool = attrs.field(default=False, kw_only=True)
    # The dotted keys that a convention asks for.
    keys: tuple[str, ...] = attrs.field(default=(), kw_only=True)


ERRORS = (
    Rule("invalid-choice", "The value is none of the field's choices."),
    Rule("invalid-flag", "The value is neither true nor false."),
    Rule("wrong-type", "A list where one value goes, text where a section goes, and the like."),
    Rule("unknown-key", "The key is misspelt, or is no field."),
    Rule("misplaced-key", "The key is under the wrong section."),
    Rule("missing-key", "A sample exchange lacks its `reply`, or a policy its `directive`."),
    Rule("invalid-link", "An item of `allowed_links` is not a domain or a URL."),
    Rule("locked-key", "The file, or a later parent, changes a key that a parent has `locked`."),
    Rule("invalid-name", "A variable's name has more than letters, digits and `_`."),
    Rule("duplicate-key", "The key appears twice."),
    Rule("needs-quotes", "The text has punctuation that means something to YAML."),
    Rule("bad-indentation", "A tab, a no-break space, or a line that does not line up."),
    Rule("code-fence", "The YAML is wrapped in a Markdown code fence."),
    Rule("second-document", "The file goes on after a `---`."),
    Rule("empty-file", "The file has nothing but comments."),
    Rule("invalid-yaml", "Other broken YAML."),
    Rule("invalid-merge", "`<<` is given something other than sections."),
    Rule("invalid-character", "A character that YAML or UTF-8 cannot hold."),
    Rule("not-utf8", "The file was saved in another encoding."),
    Rule("file-error", "A file or folder cannot be read or written."),
    Rule("no-files", "The paths hold nothing to check."),
    Rule("too-large", "The file is past a [limit](fields.md#limits) on size."),
    Rule("too-deep", "Nesting or `extends` is past its limit."),
    Rule("missing-parent", "`extends` names nothing that can be opened."),
    Rule("extends-cycle", "`extends` leads back to the file."),
    Rule(
        "outside-folder",
        "A parent or a base prompt is [out of reach](reuse.md#which-files-a-persona-can-reach).",
    ),
    Rule("file-changed", "Someone else changed the file between reading and saving it."),
    Rule("duplicate-id", "Two agents of one folder have the same id."),
)

# These come from the other commands and functions, and never from `check`.
OTHER_ERRORS = (
    Rule("unknown-persona", "The name is neither a file nor a bundled persona."),
    Rule("unknown-locale", "`locale` is none of `es`, `en`, `pt`, `fr` and `de`."),
    Rule("unknown-reply", "`build_reply` was given a kind that is no key of `templates`."),
    Rule("missing-value", "A fixed message has a placeholder, and no value was passed for it."),
    Rule("invalid-turn", "A `Turn` has no message to answer, or was fed after it was done."),
    Rule("invalid-fragment", "A fragment of your own has a wrong name, or its Jinja2 fails."),
    Rule("edit-refused", "The edit cannot be made without changing another part of the file."),
    Rule("invalid-id", "An agent's id is not up to 64 letters, digits, `-` and `_`."),
    Rule(
        "already-exists",
        "The agent or file to create is there, or `--html` names a file that is no page.",
    ),
    Rule("unknown-format", "The file to import, or the target to export to, is no known format."),
    Rule("invalid-import", "The file to import is damaged, or holds no persona."),
    Rule("invalid-export", "The persona is empty, or the other tool would misread its text."),
    Rule("missing-extra", "A PNG card needs Pillow, which the `cards` extra installs."),
    Rule(
        "invalid-log", "A log, or a line of it, has no shape that `audit` reads, or no known agent."
    ),
)

PERSONA_WARNINGS = (
    Rule(
        "missing-role",
        "Neither the file nor its parents state `role`.",
        persona.missing_role,
        absence=True,
        logged=True,
    ),
    Rule(
        "missing-communication",
        "Likewise for `communication`.",
        persona.missing_communication,
        absence=True,
        logged=True,
    ),
    Rule("missing-language", "Likewise for `language`.", persona.missing_language, absence=True),
    Rule(
        "doubtful-language",
        "A language is something like `esp`, `es, en` or `español neutro`.",
        persona.doubtful_language,
        logged=True,
    ),
    Rule(
        "language-not-supported",
        "`languages_supported` leaves out `language`.",
        persona.language_not_supported,
    ),
    Rule(
        "contradictory-traits",
        "A `formal` tone with `casual` or `coloquial` formality or `frequent` humor; a `casual` "
        "tone with `formal` formality; `minimal` verbosity with a `narrative` or `bullet_points` "
        "style or `detailed` errors; `speech` with emoji or `bullet_points`.",
        persona.contradictory_traits,
    ),
    Rule(
        "conflicting-address",
        "A Spanish persona's own text asks for vos, usted or tú, and its prompt orders another.",
        texts.conflicting_address,
    ),
    Rule(
        "unfilled-placeholder",
        "A text has something like `{compny}` or `{{char}}` that no variable fills. "
        "JSON and code in backticks are left alone.",
        texts.unfilled_placeholder,
        absence=True,
    ),
    Rule(
        "sample-breaks-limit",
        "A sample's reply breaks one of the persona's [rules on replies](replies.md).",
        persona.sample_breaks_limit,
    ),
    Rule(
        "text-breaks-rule",
        "So does the greeting, a catchphrase or a policy's `fallback`.",
        persona.text_breaks_rule,
    ),
    Rule(
        "required-and-forbidden",
        "A phrase that a policy requires is also forbidden or avoided.",
        persona.required_and_forbidden,
    ),
    Rule(
        "refused-link",
        "A link in `knowledge` is not among the `allowed_links`.",
        persona.refused_link,
    ),
    Rule("unknown-lock", "An item of `locked` is no field.", persona.unknown_lock, logged=True),
    Rule("idle-unset", "A file has `unset` and no `extends`.", persona.idle_unset),
    Rule("repeated-item", "A list has the same item twice.", persona.repeated_item),
    Rule(
        "misspelt-placeholder",
        "A fixed message has something like `{nmae}` or `{{name}}`.",
        texts.misspelt_placeholder,
    ),
    Rule(
        "unclosed-block",
        "A text or a base prompt leaves a code fence or an HTML comment open.",
        texts.unclosed_block,
    ),
    Rule(
        "text-cut",
        "YAML took part of a text: it runs into a `#`, as in `we are #1` or `Carrera 7 # 45-10`, "
        "starts with `&` or `!!`, or is a lone `>`; or double quotes turn a backslash into a "
        "control character.",
        logged=True,
    ),
    Rule(
        "text-split",
        "In `[...]` or `{...}`, a comma splits a number, a bracket or a sentence.",
        logged=True,
    ),
    Rule(
        "swallowed-key",
        "A line such as `tone:direct` became part of the text above it.",
        logged=True,
    ),
    Rule("odd-indentation", "A key is indented with a wide or invisible space.", logged=True),
    Rule(
        "run-on-list",
        "A list's lines became one item, because each does not start with `- ` at the same depth; "
        "or `avoid_phrases`, `tags` or `categories` is `a, b, c` with no brackets.",
        logged=True,
    ),
    Rule(
        "stray-key",
        "A key has no effect where it is: a persona's beside `personality`, `enabled` beside "
        "`agent`, or a path such as `agent.name` typed as one key.",
        logged=True,
    ),
)


def _required(name: str, examples: dict[str, str]) -> Rule:
    keys = " or ".join(f"`{path}`" for path in examples)
    return Rule(
        name, f"{keys} is not stated.", agent.requires(examples), absence=True, keys=(*examples,)
    )


AGENT_WARNINGS = (
    _required("missing-version", {"agent.version": "1.0.0"}),
    Rule("invalid-version", "`agent.version` is not a semantic version.", agent.invalid_version),
    _required("missing-tags", {"agent.tags": "[support]"}),
    Rule(
        "missing-languages-supported",
        "`personality.languages_supported` is not stated.",
        agent.missing_languages_supported,
        absence=True,
    ),
    Rule(
        "incomplete-communication",
        "`communication` lacks `formality` or `personality`.",
        agent.incomplete_communication,
        absence=True,
    ),
    Rule(
        "incomplete-behavior",
        "`behavior` lacks one of its six switches.",
        agent.incomplete_behavior,
        absence=True,
    ),
    _required(
        "missing-tool-use", {"llm.tool_use.enabled": "false", "llm.tool_use.max_iterations": "5"}
    ),
    _required("missing-memory-tool", {"tools.memory.enabled": "false"}),
    _required("missing-knowledge-tool", {"tools.knowledge.enabled": "false"}),
    _required("missing-homeserver", {"matrix.homeserver": "https://matrix.example.org"}),
    _required("missing-encryption", {"matrix.encryption": "{enabled: false}"}),
    _required("missing-log-level", {"observability.logging.level": "info"}),
    Rule(
        "missing-skills-path",
        "Enabled skills have no `path`.",
        agent.missing_skills_path,
        absence=True,
        logged=True,
    ),
    Rule(
        "missing-schedule-name",
        "A schedule has no `name`.",
        agent.missing_name,
        absence=True,
        logged=True,
    ),
    Rule(
        "english-fixed-messages",
        "The language has no bundled wording, and `templates` leaves some messages in English.",
        texts.english_fixed_messages,
        absence=True,
        logged=True,
    ),
    Rule("missing-cron", "A schedule has no `cron`.", agent.missing_cron, absence=True),
    Rule(
        "invalid-cron",
        "`cron` is not a [schedule](agent-config.md#schedules).",
        agent.invalid_cron,
    ),
    Rule(
        "unportable-cron",
        "`cron` has seconds, `L`, `W`, `#` or 7 for Sunday.",
        agent.unportable_cron,
    ),
    Rule(
        "skipped-agent",
        "A folder among the agents cannot be read, or has something like `config.yml`.",
        logged=True,
    ),
    Rule(
        "skipped-base-prompt",
        "`prompts` cannot be read, or there is something like `System.md`.",
        logged=True,
    ),
    Rule(
        "unread-value",
        "`llm`, `memory` or `tools.NAME.enabled` has a form that `!info` cannot read.",
    ),
    Rule(
        "possible-typo", "A key that is left to the runtime is nearly the name of a modelled one."
    ),
)

RULES = {rule.name: rule for rule in (*ERRORS, *PERSONA_WARNINGS, *AGENT_WARNINGS)}


# After these errors part of the persona is unknown, so nothing can be called missing.
_HIDES_FIELDS = {"missing-parent", "extends-cycle", "too-deep", "needs-quotes", "outside-folder"}


def _rules_for(context: FileContext, *, is_parent: bool) -> list[Rule]:
    # House rules are not a whole persona: what they leave out is asked of their children.
    rules = [rule for rule in PERSONA_WARNINGS if not (is_parent and rule.absence)]
    if context.is_agent:
        rules += AGENT_WARNINGS
    if not context.top.keys or any(found.rule in _HIDES_FIELDS for found in context.findings):
        return [rule for rule in rules if not rule.absence]
    return rules


def _run(rules: Iterable[Rule], context: FileContext) -> Iterator[Diagnostic]:
    for rule in rules:
        for warning in rule.find(context) if rule.find else ():
            yield warning.place.warning(
                rule.name, warning.message, warning.help, at_key=warning.at_key
            )


def all_findings(context: FileContext, *, is_parent: bool = False) -> tuple[Diagnostic, ...]:
    rules = _rules_for(context, is_parent=is_parent)
    return in_file_order([*context.findings, *_run(rules, context)])


def logged(findings: Iterable[Diagnostic]) -> list[Diagnostic]:
    return [found for found in findings if RULES[found.rule].logged]


def findings_to_log(context: FileContext) -> tuple[Diagnostic, ...]:
    """What loading an agent logs. The other rules are not run."""
    rules = [rule for rule in _rules_for(context, is_parent=False) if rule.logged]
    return in_file_order([*logged(context.findings), *_run(rules, context)])


def check(document: Document) -> tuple[Diagnostic, ...]:
    """Check a persona file or an agent's config.

    Returns every error and warning, in file order. Raises `ConfigError` only if `document` is not a
    `Document`.
    """
    expect(document, Document, "document")
    return all_findings(read_context(document._parsed))
