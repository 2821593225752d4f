"""All that a persona does to a bot, for `preview --all`, a golden file and a client's page."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from functools import reduce
from typing import Any, Literal, NamedTuple

import jinja2

from .._core.bundled import bundled_text, joined_by, words
from .._core.errors import KeyPath
from .._core.model.fields import file_fields, model_fields
from .._core.model.languages import (
    base_language,
    choose_locale,
    in_language,
    is_auto,
    language_name,
)
from .._core.model.limits import addresses
from .._core.model.persona import ALLOWED_LINKS, Exchange, Personality, Policy, Replies
from .._core.model.texts import display_name, placeholder_values
from .._core.model.traits import Action
from .._core.model.variables import ByLanguage, fill
from .._core.render.replies import build_reply
from .._core.text.web_address import NO_LINKS
from .._guard.reminder import build_reminder
from .._guard.rules.registry import RULES, RULES_BY_ID
from .._guard.rules.rule import Checked

FieldPath = tuple[str, ...]
_FIRST = ("name", "role", "traits", "tone", "personality", "humor", "quirks", "catchphrases")
_SAY_INSTEAD = ("communication", "say_instead")
_LAST = ("backstory", "knowledge")
_WILDCARD = re.compile(r"(?<=\w)\*(?!\w)(?: \.\.\.)?|\.\.\.(?= \w)")


class Line(NamedTuple):
    """A field that asks something of the model. Each policy is a line of its own."""

    key: KeyPath
    label: str
    texts: list[str]
    checks: list[Checked]

    @property
    def coverage(self) -> Literal["checked", "partly_checked", "unchecked"]:
        if not self.checks:
            return "unchecked"
        return "partly_checked" if any(check.is_partial for check in self.checks) else "checked"


def checks_by_action(persona: Personality, locale: str) -> dict[Action, list[Checked]]:
    """What is checked, by what happens to a reply that fails. The strictest comes first."""
    found: dict[Action, list[Checked]] = {action: [] for action in reversed(Action)}
    fallback = words(locale)["page"]["checks"]["fallback"]
    for rule in RULES:
        action = rule.action_for(persona)
        for check in rule.checks(persona, locale):
            # Only a block sends a fallback.
            lists = (one for one in check.lists if action is Action.BLOCK or one[0] != fallback)
            found[action].append(check._replace(lists=tuple(lists)))
    del found[Action.OFF]
    # Those that the author asked for come before those that always hold.
    return {
        action: sorted(checks, key=lambda check: not check.keys)
        for action, checks in found.items()
        if checks
    }


def checks_of(persona: Personality, locale: str) -> list[Checked]:
    return [check for checks in checks_by_action(persona, locale).values() for check in checks]


def label(path: FieldPath, locale: str) -> str:
    """Empty for a field that is for the runtime, and asks nothing of the model."""
    return str(words(locale)["page"]["fields"].get(path[-1], ""))


def in_reading_order(paths: Iterable[FieldPath]) -> list[FieldPath]:
    """The character comes first, and what may be long comes last."""
    rank = {key: n - len(_FIRST) for n, key in enumerate((*_FIRST, "", *_LAST))}
    return sorted(paths, key=lambda path: rank.get(path[-1], 0))


def _in_words(persona: Personality, path: FieldPath, value: Any, locale: str) -> str | None:
    """The wording of a value that is ours, such as a choice, and not the author's own text."""
    say, key = words(locale)["page"], path[-1]
    if key == "address" and (forms := addresses(persona)):
        return ", ".join(words(base_language(tag))["pronouns"][form] for tag, form in forms.items())
    if isinstance(value, StrEnum):
        return str((words(locale)["info_values"] | say["values"])[key][value])
    if key in ("language", "languages_supported"):
        return str(say["users_language"]) if is_auto(value) else language_name(value, locale)
    if path == ALLOWED_LINKS:
        return {NO_LINKS: str(say["no_links"]), "tools": str(say["tool_links"])}.get(value.lower())
    return str(say["yes" if value else "no"]) if isinstance(value, bool) else None


def value_texts(persona: Personality, path: FieldPath, locale: str | None) -> Iterator[str]:
    """A field's value or items. With no locale, as a file would have them, each on one line."""
    value: Any = reduce(getattr, path, persona)
    if value is None or (value is False and path[-1] != "tact"):  # Only that is on by default.
        return
    placeholders = placeholder_values(persona)
    if isinstance(value, Mapping):
        value = tuple(f"“{old}” → “{new}”" for old, new in value.items())
    for item in value if isinstance(value, tuple) else [value]:
        if isinstance(item, Policy | Exchange):
            item = item.directive if isinstance(item, Policy) else item.reply
        ours = _in_words(persona, path, item, locale) if locale else None
        text = fill(str(item).lower() if isinstance(item, bool) else str(item), placeholders)
        yield ours or (text.strip() if locale else " ".join(text.split()))


def lines_of(persona: Personality, locale: str, *, as_in_the_file: bool = False) -> Iterator[Line]:
    replaced = Checked(words(locale)["page"]["hints"]["replaced"], (_SAY_INSTEAD,))
    checks = [*checks_of(persona, locale), replaced]
    for path in in_reading_order(model_fields(Personality)):
        name = label(path, locale)
        texts = list(value_texts(persona, path, None if as_in_the_file else locale))
        parts: dict[KeyPath, list[str]] = {path: texts} if texts else {}
        if path == ("policies",):
            parts = {(*path, index): [text] for index, text in enumerate(texts)}
        for key, own in parts.items():
            yield Line(key, name, own, [check for check in checks if key in check.keys])


class SampleStep(NamedTuple):
    """A step of the sample conversation."""

    by: Literal["user", "bot", "narrator"]
    text: str


class FixedMessage(NamedTuple):
    label: str
    text: str
    is_for_client: bool  # The author wrote it, or a blocked reply brings it.


def _for_a_reader(phrase: str) -> str:
    """`guarantee* ... refund` as `guarantee… refund`."""
    return _WILDCARD.sub("…", phrase)


def _fixed(persona: Personality, kind: str, locale: str, language: str | None = None) -> str:
    blanks = dict(words(locale)["page"]["blanks"])
    if persona.name:
        del blanks["name"]
    if language:
        blanks["language"] = language
    return build_reply(persona, kind, **blanks)


def _fixed_messages(persona: Personality, locale: str, can_block: bool) -> Iterator[FixedMessage]:
    for kind in file_fields(Replies):
        name, own = words(locale)["page"]["messages"][kind], getattr(persona.templates, kind)
        is_for_client = can_block if kind == "fallback" else own is not None
        for tag in own if isinstance(own, ByLanguage) else [None]:
            shown = f"{name} ({language_name(tag, locale)})" if tag else name
            yield FixedMessage(shown, _fixed(persona, kind, locale, tag), is_for_client)


def _conversation(persona: Personality, locale: str) -> Iterator[SampleStep]:
    """The author's greeting and samples, then a reply that is blocked. No answer is made up."""
    say, values = words(locale)["page"]["preview"], placeholder_values(persona)
    if persona.templates.greeting:
        yield SampleStep("user", say["hello"])
        yield SampleStep("bot", _fixed(persona, "greeting", locale))
    for sample in persona.sample_exchanges:
        if sample.user:
            yield SampleStep("user", fill(sample.user, values))
        yield SampleStep("bot", fill(sample.reply, values))
    fallback = _fixed(persona, "fallback", locale)
    policy = next((one for one in persona.policies if one.forbid and not one.when), None)
    has_spoken = persona.templates.greeting or persona.sample_exchanges
    if policy and has_spoken and RULES_BY_ID["policy"].action_for(persona) is Action.BLOCK:
        phrase = _for_a_reader(fill(policy.forbid[0], values))
        yield SampleStep("narrator", say["stopped"].format(phrase=phrase))
        yield SampleStep(
            "bot", fill(in_language(persona, policy.fallback, None) or "", values) or fallback
        )


class Overview:
    def __init__(
        self,
        persona: Personality,
        prompt: str,
        locale: str | None = None,
        fragments: Mapping[str, str] | None = None,
    ) -> None:
        self.name, self.prompt = display_name(persona), prompt
        self.reminder = build_reminder(persona, locale=locale, fragments=fragments)
        self.locale = locale = choose_locale(persona, locale)
        self.lines = list(lines_of(persona, locale))
        self.conversation = list(_conversation(persona, locale))
        self.checks = checks_by_action(persona, locale)
        self.fixed_messages = list(_fixed_messages(persona, locale, Action.BLOCK in self.checks))

    @property
    def has_wildcards(self) -> bool:
        lists = (texts for group in self.checks.values() for one in group for _, texts in one.lists)
        return any(_WILDCARD.search(text) for texts in lists for text in texts)


def _item(text: str, indent: str = "") -> str:
    return f"{indent}- " + f"\n{indent}  ".join(text.splitlines())


def _check_lines(check: Checked, colon: str) -> Iterator[str]:
    yield _item(check.text)
    for heading, texts in check.lists:
        yield _item(heading + colon, "  ")
        yield from (_item(text, "    ") for text in texts)


def as_text(overview: Overview) -> str:
    say, colon = words(overview.locale)["page"], words(overview.locale)["labels"]["colon"]
    checks: list[str] = []
    for action, group in overview.checks.items():
        about = say["actions"][action]
        checks += [f"## {about['heading']}", "", about["hint"], ""]
        checks += [*(line for check in group for line in _check_lines(check, colon)), ""]
    for line in (line for line in overview.lines if line.key == _SAY_INSTEAD):
        checks += [f"## {line.label}", "", line.checks[0].text, "", *map(_item, line.texts)]
    sections = {
        "prompt": [overview.prompt],
        "reminder": [overview.reminder],
        "fixed_messages": [
            _item(f"{name}{colon} {text}") for name, text, _ in overview.fixed_messages
        ],
        "checks": checks,
    }
    return "\n\n".join(
        "\n".join([f"# {say['headings'][key]}", "", *lines]).rstrip()
        for key, lines in sections.items()
    )


def unless_shared(names: Mapping[str, str]) -> dict[str, str]:
    """Each key's name, or the key itself if the name is empty or could mean another."""
    uses = Counter([*names.values(), *(key for key in names if key != names[key])])
    return {key: name if name and uses[name] == 1 else key for key, name in names.items()}


def render_page(name: str, locale: str, **values: Any) -> str:
    """Every value is escaped."""
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda file: bundled_text("templates", "pages", file)),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    say = words(locale)["page"]
    environment.filters.update(
        joined_by=joined_by, for_a_reader=_for_a_reader, label=say["fields"].get
    )
    page = environment.get_template(f"{name}.html")
    return page.render(values, locale=locale, say=say) + "\n"
