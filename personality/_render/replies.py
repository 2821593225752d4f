"""The fixed messages that a runtime sends without asking the model."""

import re

from .._bundled import words
from .._errors import problem, quoted
from .._model.fields import file_fields
from .._model.persona import Personality, Replies
from .._model.spelling import closest, suggest
from .languages import choose_locale

PLACEHOLDERS = {"name": "{name}", "error": "{{.Error}}", "summary": "{{.Summary}}"}
# `{name}`, but not inside `{{name}}`; or Go's `{{.Error}}`.
_PLACEHOLDER = re.compile(r"\{\{ *\.([A-Z]\w*) *\}\}|(?<!\{)\{(\w+)\}|\{(\w+)\}(?!\})")


def _key(match: re.Match[str]) -> str:
    return match[1].lower() if match[1] else match[2] or match[3]


def build_reply(personality: Personality, kind: str, **values: object) -> str:
    """A reply template, or its default, filled with `values` and with `prefix` in front.

    `{name}`, `{{.Error}}` and `{{.Summary}}` take `name`, `error` and `summary`. Other braces stay
    as typed unless a value of that name is given.
    """
    if kind not in (kinds := file_fields(Replies)):
        raise problem("unknown-reply", f"{quoted(kind)} is not a reply", suggest(kind, kinds))
    template = getattr(personality.templates, kind)
    template = template or words(choose_locale(personality.language))["replies"][kind]

    def fill(match: re.Match[str]) -> str:
        key = _key(match)
        if values.get(key) is not None:
            return str(values[key])
        if key in PLACEHOLDERS:
            message = f"the `{kind}` reply needs a value for {quoted(match[0])}"
            raise problem("missing-value", message, f"pass `{key}=...` to `build_reply`")
        return match[0]

    prefix = personality.prefix or ""
    space = " " if prefix and not prefix[-1].isspace() else ""
    return prefix + space + _PLACEHOLDER.sub(fill, template.strip())


def misspelt_placeholders(template: str) -> dict[str, str]:
    """Braces that will not be filled but look meant to be, with the likely placeholder."""
    unfilled = _PLACEHOLDER.sub(lambda m: "" if _key(m) in PLACEHOLDERS else m[0], template)
    guesses = {
        match[0]: "name" if match[1].lower() == "nombre" else closest(match[1], PLACEHOLDERS, 0.7)
        for match in re.finditer(r"\{{1,2} *+\.?(\w++) *+\}{0,2}", unfilled)
    }
    return {typed: PLACEHOLDERS[guess] for typed, guess in guesses.items() if guess}
