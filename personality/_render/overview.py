"""All that a persona does to a bot, for `preview --all`, a golden file and a client's page."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import reduce
from typing import Any, Literal, NamedTuple

import jinja2

from .._bundled import bundled_text, joined_by, words
from .._errors import KeyPath
from .._model.fields import file_fields, leaves
from .._model.languages import base_language, choose_locale, is_auto, language_name
from .._model.persona import ALLOWED_LINKS, Exchange, Personality, Policy, Replies
from .._model.texts import display_name, placeholder_values
from .._model.variables import fill
from .._reply.web_address import NO_LINKS
from .._rules.registry import RULES
from .._rules.rule import Checked
from .._rules.wrong_address import addresses
from .reminder import build_reminder
from .replies import build_reply

FieldPath = tuple[str, ...]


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


def checks_of(persona: Personality, locale: str) -> list[Checked]:
    return [check for rule in RULES for check in rule.checks(persona, locale)]


def label(path: FieldPath, locale: str) -> str:
    """Empty for a field that is for the runtime, and asks nothing of the model."""
    return str(words(locale, "page")["fields"].get(path[-1], ""))


def _in_words(persona: Personality, path: FieldPath, value: Any, locale: str) -> str | None:
    """The wording of a value that is ours, such as a choice, and not the author's own text."""
    say, key = words(locale, "page"), path[-1]
    if key == "address" and (forms := addresses(persona)):
        return ", ".join(words(base_language(tag))["pronouns"][form] for tag, form in forms.items())
    if isinstance(value, StrEnum):
        return str((words(locale)["info_values"] | say["values"])[key][value])
    if key in ("language", "languages_supported"):
        return str(say["users_language"]) if is_auto(value) else language_name(value, locale)
    if path == ALLOWED_LINKS and value.lower() == NO_LINKS:
        return str(say["no_links"])
    return str(say["yes"]) if value is True else None


def value_texts(persona: Personality, path: FieldPath, locale: str | None) -> Iterator[str]:
    """A field's value or items, each on one line. With no locale, as a file would have them."""
    value: Any = reduce(getattr, path, persona)
    if value is None or value is False:
        return
    placeholders = placeholder_values(persona)
    for item in value if isinstance(value, tuple) else [value]:
        if isinstance(item, Policy | Exchange):
            item = item.directive if isinstance(item, Policy) else item.reply
        ours = _in_words(persona, path, item, locale) if locale else None
        yield ours or " ".join(fill("true" if item is True else str(item), placeholders).split())


def lines_of(persona: Personality, locale: str, *, as_in_the_file: bool = False) -> Iterator[Line]:
    checks = checks_of(persona, locale)
    for path in leaves(Personality):
        name = label(path, locale)
        texts = list(value_texts(persona, path, None if as_in_the_file else locale)) if name else []
        parts: dict[KeyPath, list[str]] = {path: texts} if texts else {}
        if path == ("policies",):
            parts = {(*path, index): [text] for index, text in enumerate(texts)}
        for key, own in parts.items():
            yield Line(key, name, own, [check for check in checks if key in check.keys])


class Overview(NamedTuple):
    locale: str
    name: str
    lines: list[Line]
    samples: list[tuple[str, str]]
    prompt: str
    reminder: str
    fixed_messages: dict[str, str]  # By their labels.
    own_checks: list[Checked]
    common_checks: list[Checked]  # Those that no key asks for.

    @property
    def has_wildcards(self) -> bool:
        lists = (texts for check in self.own_checks for _, texts in check.lists)
        return any("*" in text or "..." in text for texts in lists for text in texts)


def _fixed_messages(persona: Personality, locale: str) -> dict[str, str]:
    say = words(locale, "page")
    blanks = {key: text for key, text in say["blanks"].items() if key != "name" or not persona.name}
    return {
        say["messages"][kind]: build_reply(persona, kind, **blanks) for kind in file_fields(Replies)
    }


def overview_of(
    persona: Personality,
    prompt: str,
    locale: str | None = None,
    fragments: Mapping[str, str] | None = None,
) -> Overview:
    chosen, values = choose_locale(persona, locale), placeholder_values(persona)
    checks = checks_of(persona, chosen)
    return Overview(
        locale=chosen,
        name=display_name(persona),
        lines=list(lines_of(persona, chosen)),
        samples=[
            (fill(sample.user or "", values), fill(sample.reply, values))
            for sample in persona.sample_exchanges
        ],
        prompt=prompt,
        reminder=build_reminder(persona, locale=locale, fragments=fragments),
        fixed_messages=_fixed_messages(persona, chosen),
        own_checks=[check for check in checks if check.keys],
        common_checks=[check for check in checks if not check.keys],
    )


def _item(text: str, indent: str = "") -> str:
    return f"{indent}- " + f"\n{indent}  ".join(text.splitlines())


def _check_lines(check: Checked, colon: str) -> Iterator[str]:
    yield _item(check.text)
    for heading, texts in check.lists:
        yield _item(heading + colon, "  ")
        yield from (_item(text, "    ") for text in texts)


def as_text(overview: Overview) -> str:
    say, colon = words(overview.locale, "page"), words(overview.locale)["labels"]["colon"]
    checks = [*overview.own_checks, *overview.common_checks]
    messages = overview.fixed_messages.items()
    sections = {
        "prompt": [overview.prompt],
        "reminder": [overview.reminder],
        "fixed_messages": [_item(f"{name}{colon} {text}") for name, text in messages],
        "checks": [line for check in checks for line in _check_lines(check, colon)],
    }
    return "\n\n".join(
        "\n".join([f"# {say['headings'][key]}", "", *lines]).rstrip()
        for key, lines in sections.items()
    )


def render_page(name: str, locale: str, **values: Any) -> str:
    """Every value is escaped."""
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda file: bundled_text("templates", "pages", file)),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["joined_by"] = joined_by

    page = environment.get_template(f"{name}.html")
    return page.render(values, locale=locale, say=words(locale, "page")) + "\n"
