"""Warnings about the author's own text, fixed messages included."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from .._bundled import locales, words
from .._errors import KeyPath, quoted
from .._model.fields import file_fields
from .._model.languages import FALLBACK_LOCALE, base_language, is_known, main_language
from .._model.persona import Replies
from .._model.spelling import did_you_mean, guess
from .._model.texts import placeholder_values, texts
from .._model.traits import Address
from .._model.variables import likely_placeholders
from .._read.outline import Place
from .._render.replies import PLACEHOLDERS, misspelt_placeholders
from .._rules.wrong_address import addresses
from .._translation import tr
from .._yaml.nodes import Given
from .._yaml.source import Source
from .context import FileContext, FileWarning

_CODE = re.compile(r"(?s)```.*?```|`[^`\n]*+`")
_OPENS_OR_CLOSES = re.compile(
    r"(?m)^ *+(?:(?P<fence>`{3,}+|~{3,}+)(?P<info>[^`\n]*+)$|(?P<comment><!--))|-->"
)
_MOST_REPORTED = 20  # Of one text.
_CLAUSE = re.compile(r"[.,;:!?()\n]|\b(?:y|pero)\b")
_ASKS_FOR = re.compile(
    r"\b(?:(?:tr[aá]t|h[aá]bl|dir[ií][gj]|resp[oó]nd|cont[eé]st|escr[ií]b|atiend|atend)\w*+.{0,40}?\b(?:de|con|en)"
    r"|(?:us|utiliz|emple)[aá]s?(?: siempre)?(?: el)?|^\s*(?:siempre )?de) [\"'«“]?(vos|usted|tú)\b"
    r"|\b(vose|ustede|tute|tuté)(?:o|[aá]\w*)\b"
)
_NOT_AN_ORDER = re.compile(
    r"\b(?:no|nunca|jamás|ni|sin|nada|evit\w+|prohib\w+|en vez|en lugar|si|cuando|aunque"
    r"|salvo|te|usuarios? que|clientes? que)\b"
)
_FORMS = {
    **dict.fromkeys(("vos", "vose"), Address.VOS),
    **dict.fromkeys(("usted", "ustede"), Address.POLITE),
    **dict.fromkeys(("tú", "tute", "tuté"), Address.FAMILIAR),
}
_PRONOUNS = {Address.VOS: "vos", Address.POLITE: "usted", Address.FAMILIAR: "tú"}


def _reaches_the_prompt(path: KeyPath) -> bool:
    return path[0] != "templates" and path[2:3] not in (("when",), ("forbid",), ("require",))


def _for_the_model(context: FileContext) -> Iterator[tuple[KeyPath, str]]:
    return ((path, text) for path, text in texts(context.persona) if _reaches_the_prompt(path))


def _placeholders(text: str, values: Mapping[str, str]) -> Iterator[tuple[int, str, str]]:
    """The offset, message and help of each brace that looks meant to be filled, and will not be."""
    prose = _CODE.sub(lambda code: " " * len(code[0]), text)
    first_uses: dict[str, re.Match[str]] = {}
    for match in likely_placeholders(prose):
        if match[2] not in values:
            first_uses.setdefault(match[0], match)
    for typed, match in islice(first_uses.items(), _MOST_REPORTED):
        name = match[1] or match[2]
        meant = name if name in values else guess(name, values)
        if meant == "name":
            fix = tr("write `{name}` for the bot's own name; any other value goes in `variables`")
        elif meant:
            fix = did_you_mean(f"{{{meant}}}")
        elif name in ("name", "char"):
            fix = tr("only the persona's own text takes `{name}`, once it has a `name`")
        else:
            fix = tr(
                "declare {name} under `variables`, or put it in backticks if it is code",
                name=quoted(name),
            )
        yield (
            match.start(),
            tr("nothing fills {typed}, so the model reads it as typed", typed=quoted(typed)),
            fix,
        )


def _in_base_prompt(base: Source, offset: int) -> Place:
    node = Given(None)
    node.start = offset
    return Place(base, node)


def unfilled_placeholder(context: FileContext) -> Iterator[FileWarning]:
    if context.is_too_large:
        return
    values = placeholder_values(context.persona)
    for path, text in _for_the_model(context):
        for _, message, fix in _placeholders(text, values):
            yield FileWarning(context.place_of(path, text), message, fix)
    if base := context.base_prompt:
        for offset, message, fix in _placeholders(base.text, context.persona.variables):
            yield FileWarning(_in_base_prompt(base, offset), message, fix)


def _left_open(text: str) -> int | None:
    """Where a code fence or an HTML comment opens that nothing closes."""
    opening = None
    for mark in _OPENS_OR_CLOSES.finditer(text):
        if opening is None:
            opening = mark if mark["fence"] or mark["comment"] else None
        elif opening["comment"]:
            opening = None if mark[0] == "-->" else opening
        elif (mark["fence"] or "").startswith(opening["fence"]) and not mark["info"].strip():
            opening = None
    return opening.start() if opening else None


def unclosed_block(context: FileContext) -> Iterator[FileWarning]:
    message = tr("a code fence or comment is left open, and takes in what follows it in the prompt")
    fix = tr("close it with the same fence on a line of its own, or with `-->`")
    for path, text in _for_the_model(context):
        if _left_open(text) is not None:
            yield FileWarning(context.place_of(path, text), message, fix)
    if (base := context.base_prompt) and (offset := _left_open(base.text)) is not None:
        yield FileWarning(_in_base_prompt(base, offset), message, fix)


def _asked_for(text: str) -> Iterator[Address]:
    for clause in _CLAUSE.split(text.lower()):
        if (match := _ASKS_FOR.search(clause)) and not _NOT_AN_ORDER.search(clause, 0, match.end()):
            yield _FORMS[match[1] or match[2]]


def conflicting_address(context: FileContext) -> Iterator[FileWarning]:
    forms = {base_language(tag): form for tag, form in addresses(context.persona).items()}
    if not (ordered := forms.get("es")):
        return
    for path, text in _for_the_model(context):
        asked = set() if path[0] == "sample_exchanges" else set(_asked_for(text))
        # A text that names the prompt's pronoun too is drawing a distinction of its own.
        for form in sorted(asked) if ordered not in asked else ():
            pronoun, other = _PRONOUNS[form], _PRONOUNS[ordered]
            message = tr(
                "this asks for {pronoun}, but the prompt orders {other}",
                pronoun=pronoun,
                other=other,
            )
            fix = tr(
                "write `address: {pronoun}` under `communication`, and remove this", pronoun=pronoun
            )
            yield FileWarning(context.place_of(path, text), message, fix)


def misspelt_placeholder(context: FileContext) -> Iterator[FileWarning]:
    for kind in file_fields(Replies):
        template = getattr(context.persona.templates, kind) or ""
        for typed, meant in misspelt_placeholders(template, context.persona.variables).items():
            message, fix = (
                tr("{typed} will be sent as it is", typed=quoted(typed)),
                did_you_mean(meant),
            )
            yield FileWarning(context.place.nearest("templates", kind), message, fix)


def english_fixed_messages(context: FileContext) -> Iterator[FileWarning]:
    persona, place = context.persona, context.place
    main = main_language(persona) or FALLBACK_LOCALE
    if not persona.language or base_language(main) in locales() or not is_known(main):
        return
    defaults = words(FALLBACK_LOCALE)["replies"]
    worded = [kind for kind, text in defaults.items() if text not in PLACEHOLDERS.values()]
    if english := [kind for kind in worded if not getattr(persona.templates, kind)]:
        kinds = ", ".join(english)
        message = tr(
            "there is no wording for {language}, so these go out in English: {kinds}",
            language=quoted(main),
            kinds=kinds,
        )
        fix = tr("write each of them under `templates`")
        yield FileWarning(
            place.find("templates") or place.nearest("language"), message, fix, at_key=True
        )
