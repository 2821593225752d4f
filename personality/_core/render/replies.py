"""The fixed messages that a runtime sends without asking the model."""

import re
from collections.abc import Collection

from ..bundled import locales, words
from ..errors import expect, problem, quoted, visible
from ..model.fields import file_fields
from ..model.languages import base_language, choose_locale, in_language
from ..model.persona import Personality, Replies
from ..model.spelling import closest, guess, suggest
from ..model.texts import placeholder_values
from ..model.traits import Markup
from ..model.variables import PLACEHOLDER, fill, refuse_growth
from ..translation import tr

# Markdown's inline syntax, and what chat clients turn into a link or a mention by themselves.
_MARKUP = re.compile(r"[\\`*\[\]~|@]|(?<![^\W_])[_#]|_(?![^\W_])|:(?=/)|(?<=www)\.", re.I)
_STARTS_A_BLOCK = re.compile(r"^(\d*+)((?<=\d)[.)](?=\s|$)|(?<!\d)[-+=](?=[-=\s]|$))")


def as_typed(value: object) -> str:
    """Like `str`, which for a member of a text enum would give the member's name."""
    return str.__str__(value) if isinstance(value, str) else str(value)


def one_line(value: object) -> str:
    return visible(" ".join(as_typed(value).split()))


def as_text(value: object) -> str:
    """A value on one line, to follow other text."""
    escaped = _MARKUP.sub(r"\\\g<0>", one_line(value))
    escaped = re.sub(r"&(?=\\?#?\w+;)", "&amp;", escaped)
    return escaped.replace("<", "&lt;").replace(">", "&gt;")


def as_lines(value: object) -> str:
    """A value that keeps its lines, and may start one."""
    lines = map(as_text, str(value).splitlines())
    return "\n".join(_STARTS_A_BLOCK.sub(r"\1\\\2", line) for line in lines)


PLACEHOLDERS = {"name": "{name}", "error": "{{.Error}}", "summary": "{{.Summary}}"}
# Go's `{{.Error}}`, or one of ours.
_PLACEHOLDER = re.compile(r"\{\{ *\.([A-Z]\w*) *\}\}|" + PLACEHOLDER.pattern)


def _key(match: re.Match[str]) -> str:
    return match[1].lower() if match[1] else match[2] or match[3]


def _template(persona: Personality, kind: str, language: object) -> str:
    tag = as_typed(language) if language and kind == "fallback" else None
    if own := in_language(persona, getattr(persona.templates, kind), tag):
        return own
    locale = tag if tag and base_language(tag) in locales() else None
    return str(words(choose_locale(persona, locale))["replies"][kind])


def build_reply(personality: Personality, kind: str, **values: object) -> str:
    """Fill one of the fixed messages. `kind` is a key of `templates`, such as `greeting`.

    `{name}`, `{{.Error}}` and `{{.Summary}}` take the `values` `name`, `error` and `summary`. Other
    braces stay as typed unless a value or a variable has that name; a value wins. For `fallback`,
    the value `language` picks the language of the message.

    Returns the message, or its default, with `prefix` in front. Raises `ConfigError` for an unknown
    kind, or if one of those three placeholders has no value.
    """
    expect(personality, Personality, "personality")
    expect(kind, str, "kind")
    if kind not in (kinds := file_fields(Replies)):
        raise problem(
            "unknown-reply", tr("{kind} is not a reply", kind=quoted(kind)), suggest(kind, kinds)
        )
    template = _template(personality, kind, values.get("language"))
    own = placeholder_values(personality)
    known = own | {key: as_typed(value) for key, value in values.items() if value is not None}
    if personality.communication.markup is Markup.MARKDOWN:
        known = {key: as_lines(value) for key, value in known.items()}
    refuse_growth([template], known)

    def value_of(match: re.Match[str]) -> str:
        key = _key(match)
        if key in PLACEHOLDERS and key not in known:
            message = tr(
                "the `{kind}` reply needs a value for {text}", kind=kind, text=quoted(match[0])
            )
            raise problem(
                "missing-value", message, tr("pass `{key}=...` to `build_reply`", key=key)
            )
        return known.get(key, match[0])

    prefix = fill(personality.prefix or "", {key: known[key] for key in own})
    space = " " if prefix and not prefix[-1].isspace() else ""
    return prefix + space + _PLACEHOLDER.sub(value_of, template.strip())


def misspelt_placeholders(template: str, variables: Collection[str]) -> dict[str, str]:
    """Braces that will not be filled but look meant to be, with the likely placeholder."""
    known = {name: f"{{{name}}}" for name in variables} | PLACEHOLDERS
    unfilled = _PLACEHOLDER.sub(lambda m: "" if _key(m) in known else m[0], template)
    guesses = {
        match[0]: closest(match[1], PLACEHOLDERS, 0.7) or guess(match[1], variables)
        for match in re.finditer(r"\{{1,2} *+\.?(\w++) *+\}{0,2}", unfilled)
    }
    return {typed: known[meant] for typed, meant in guesses.items() if meant}
