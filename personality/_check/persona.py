"""Warnings about what makes a persona misfire: its fields, policies, links and locks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .._bundled import locales
from .._errors import KeyPath, quoted
from .._holding.checking import check_author_text
from .._model.conversion import stated
from .._model.fields import item_type, lookup
from .._model.languages import (
    FALLBACK_LOCALE,
    base_language,
    codes_by_name,
    is_auto,
    is_known,
    language_name,
)
from .._model.overlay import field_path
from .._model.persona import Communication, Personality
from .._model.spelling import closest, did_you_mean, unaccented
from .._model.texts import placeholder_values
from .._model.variables import fill
from .._read.keys import EXTENDS, UNSET
from .._read.persona import help_for_dotted_key
from .._read.structure import structure
from .._reply.phrases import Phrases, Tokens
from .._rules.foreign_link import FOREIGN_LINK
from .._rules.policy import policies_of
from .._rules.wrong_language import WRONG_LANGUAGE
from .._translation import message_language, tr
from .context import FileContext, FileWarning

_ONE_WORD_NAMES = {
    **dict.fromkeys(("castilian", "castelhano", "rioplatense", "mexicano"), "es"),
    **dict.fromkeys(("brasileiro", "brazilian"), "pt"),
    **dict.fromkeys(("hochdeutsch", "standarddeutsch", "schweizerdeutsch"), "de"),
    "quebecois": "fr",
}
# Each region, by how the words for it start in the five languages.
_REGIONS = {
    "MX": "mexi|mx$",
    "AR": "argentin|rioplat|ar$",
    "CO": "colomb|co$",
    "CL": "chil|cl$",
    "PE": "peru|pe$",
    "ES": "espana|spain|peninsular",
    "BR": "bra[sz]il|bresil|br$",
    "PT": "portugal",
    "CA": "canad|quebec|ca$",
    "BE": "belg|be$",
    "CH": "swiss|switz|sui[sz]|schweiz|ch$",
    "AT": "austria|osterreich|at$",
}
_OTHER_LANGUAGES = {"sign", "senas", "signos", "signes", "gestual", "creole", "criollo", "low"}


class Variety(NamedTuple):
    language: str
    code: str  # With the region, if the words name one.


def _region(words: list[str]) -> str | None:
    named = (code for code, start in _REGIONS.items() if any(re.match(start, w) for w in words))
    return next(named, None)


def unread_variety(typed: str) -> Variety | None:
    """The one language that the words name, if it has wording that they do not get.

    `British English` is no mistake, since an unknown language gets the English wording.
    """
    words = re.findall("[a-z]+", unaccented(typed[:80]))
    if not words or is_known(typed) or not _OTHER_LANGUAGES.isdisjoint(words):
        return None
    names = codes_by_name(*locales()) | _ONE_WORD_NAMES
    # Between other words, `de` and `en` are prepositions.
    codes = {word for word in (words[0], words[-1]) if word in locales()}
    language, *others = codes | {names[word] for word in words if word in names} or {""}
    if others or language not in locales() or language == FALLBACK_LOCALE:
        return None
    region = _region(words)
    return Variety(language, f"{language}-{region}" if region else language)


_FORMALITY = ("communication", "formality")
_MARKUP = ("communication", "markup")
_RESPONSE_STYLE = ("communication", "response_style")
# Only pairs whose instructions cannot both be followed. A friendly tone in usted is no clash.
CONTRADICTIONS: tuple[dict[tuple[str, ...], str], ...] = (
    {("tone",): "formal", _FORMALITY: "casual"},
    {("tone",): "formal", _FORMALITY: "coloquial"},
    {("tone",): "casual", _FORMALITY: "formal"},
    {("tone",): "formal", ("communication", "humor"): "frequent"},
    {("verbosity",): "minimal", _RESPONSE_STYLE: "narrative"},
    {("verbosity",): "minimal", ("error_style",): "detailed"},
    {("verbosity",): "minimal", _RESPONSE_STYLE: "bullet_points"},
    {_MARKUP: "speech", _RESPONSE_STYLE: "bullet_points"},
    {_MARKUP: "speech", ("emoji_style",): "moderate"},
    {_MARKUP: "speech", ("emoji_style",): "heavy"},
)
_MISTAKEN_CODES = {
    **dict.fromkeys(("sp", "spa", "esp", "mx"), "es"),
    **dict.fromkeys(("eng", "ing", "us", "gb"), "en"),
    **dict.fromkeys(("por", "ptbr"), "pt"),
    **dict.fromkeys(("fra", "fre"), "fr"),
    **dict.fromkeys(("deu", "ger"), "de"),
}
_NOT_ONE_LANGUAGE = r"(?is)auto|any|all|\w++(?: *+[,/;]| \w{1,3}\b).*"


def missing_role(context: FileContext) -> Iterator[FileWarning]:
    if not context.persona.role and not context.place.states("role"):
        message = tr("there is no `role`, so the model is not told what it is")
        fix = tr("add one, such as `role: support agent`")
        yield FileWarning(context.place.nearest("role"), message, fix, at_key=True)


def missing_communication(context: FileContext) -> Iterator[FileWarning]:
    place = context.place
    if context.persona.communication == Communication() and not place.states("communication"):
        message = tr("there is no `communication`, so the bot will sound like any other")
        fix = tr("add the section, with at least `formality` and `personality`")
        yield FileWarning(place.nearest("communication"), message, fix, at_key=True)


def missing_language(context: FileContext) -> Iterator[FileWarning]:
    if not context.persona.language and not context.place.states("language"):
        message = tr("`language` is not set, so the prompt is written in Spanish")
        fix = tr("add `language: es` or `language: en`")
        yield FileWarning(context.place.nearest("language"), message, fix, at_key=True)


def _likely_code(tag: str) -> str | None:
    bare = re.sub(r"^\W+|\W+$", "", tag[:60].lower())
    if is_known(bare) or is_auto(bare):
        return base_language(bare)
    names = codes_by_name(*locales())
    name = closest(unaccented(bare), names, 0.85) if len(bare) > 3 else None
    return names[name] if name else _MISTAKEN_CODES.get(bare)


def doubtful_language(context: FileContext) -> Iterator[FileWarning]:
    persona = context.persona
    tags = [("languages_supported", tag) for tag in persona.languages_supported]
    for key, tag in [("language", None if is_auto(persona.language) else persona.language), *tags]:
        if not tag or is_known(tag):
            continue
        place, message = (
            context.place.nearest(key),
            tr("{language} is not a language", language=quoted(tag)),
        )
        # A rare language is no mistake, so only these are doubted.
        if (code := _likely_code(tag)) and not is_auto(tag):
            yield FileWarning(place, message, did_you_mean(code))
        elif variety := unread_variety(tag):
            name = language_name(variety.language, message_language())
            fix = tr(
                "did you mean `{code}`? A variety can also go in brackets: `{name} (…)`",
                code=variety.code,
                name=name,
            )
            yield FileWarning(
                place, tr("{language} is not read as {name}", language=quoted(tag), name=name), fix
            )
        elif re.fullmatch(_NOT_ONE_LANGUAGE, tag.strip()):
            fix = tr("use one code, such as `es`; for several, `languages_supported: [es, en]`")
            yield FileWarning(place, message, fix)


def language_not_supported(context: FileContext) -> Iterator[FileWarning]:
    language = context.persona.language
    supported = {base_language(tag) for tag in context.persona.languages_supported}
    if (
        language
        and not is_auto(language)
        and supported
        and base_language(language) not in supported
    ):
        message = tr(
            "the language {language} is not in `languages_supported`", language=quoted(language)
        )
        yield FileWarning(context.place.nearest("language"), message, tr("add it to the list"))


def contradictory_traits(context: FileContext) -> Iterator[FileWarning]:
    data = stated(context.persona)
    for traits in CONTRADICTIONS:
        if all(lookup(data, path) == value for path, value in traits.items()):
            written = (found for path in reversed(traits) if (found := context.place.find(*path)))
            first, second = (f"{path[-1]}: {value}" for path, value in traits.items())
            message = tr(
                "`{first}` and `{second}` ask for opposite things", first=first, second=second
            )
            yield FileWarning(next(written, context.place), message, tr("change one of the two"))


def repeated_item(context: FileContext) -> Iterator[FileWarning]:
    lists = ((path, part) for path, part in context.written.walk() if item_type(part.kind))
    for path, part in lists:
        seen = set()
        for item in part.parts.values():
            if not (value := stated(structure(item)[0])):
                continue
            if (text := " ".join(str(value).casefold().split())) in seen:
                yield FileWarning(
                    item.place,
                    tr("this item is already in `{name}`", name=path[-1]),
                    tr("remove one"),
                )
            seen.add(text)


def idle_unset(context: FileContext) -> Iterator[FileWarning]:
    if context.place.states(UNSET) and not context.place.states(EXTENDS):
        message = tr("`unset` clears what this file inherits, and it extends nothing")
        fix = tr("move it to the file that has the `extends`")
        yield FileWarning(context.place.nearest(UNSET), message, fix, at_key=True)


def _breaking(
    context: FileContext, path: KeyPath, text: str, message: str | None = None
) -> Iterator[str]:
    """Why one of the author's texts would fail as a reply to `message`."""
    if not context.is_too_large:
        values = placeholder_values(context.persona)
        is_a_reply = path[0] in ("sample_exchanges", "policies")
        findings = check_author_text(
            context.persona, fill(text, values), message, is_a_reply=is_a_reply
        )
        # A greeting or a catchphrase may be in another language on purpose.
        yield from (f.message for f in findings if is_a_reply or f.rule != WRONG_LANGUAGE.id)


def sample_breaks_limit(context: FileContext) -> Iterator[FileWarning]:
    for index, sample in enumerate(context.persona.sample_exchanges):
        path = ("sample_exchanges", index, "reply")
        for reason in _breaking(context, path, sample.reply, sample.user):
            message = tr("this sample breaks the persona's own rule: {reason}", reason=reason)
            fix = tr("a model imitates its samples, so change one of the two")
            yield FileWarning(context.place_of(path, sample.reply), message, fix)


def _texts_to_say(persona: Personality) -> Iterator[tuple[KeyPath, str, str | None]]:
    """Each text that the bot says as it is written, and a message that would bring it about."""
    if greeting := persona.templates.greeting:
        yield ("templates", "greeting"), greeting, None
    for index, catchphrase in enumerate(persona.communication.catchphrases):
        yield ("communication", "catchphrases", index), catchphrase, None
    for index, policy in enumerate(persona.policies):
        if policy.fallback:
            yield ("policies", index, "fallback"), policy.fallback, next(iter(policy.when), None)


def text_breaks_rule(context: FileContext) -> Iterator[FileWarning]:
    for path, text, asked in _texts_to_say(context.persona):
        for reason in _breaking(context, path, text, asked):
            message = tr("this text breaks the persona's own rule: {reason}", reason=reason)
            fix = tr("users will read it as it is written, so change one of the two")
            yield FileWarning(context.place_of(path, text), message, fix)


def required_and_forbidden(context: FileContext) -> Iterator[FileWarning]:
    if context.is_too_large:
        return
    persona, values = context.persona, placeholder_values(context.persona)
    avoided = Phrases(fill(phrase, values) for phrase in persona.communication.avoid_phrases)
    pairs = list(zip(persona.policies, policies_of(persona), strict=True))
    for index, (policy, _) in enumerate(pairs):
        # A policy for other messages may never apply together with this one.
        together = [
            p
            for other, p in pairs
            if not other.when or not policy.when or set(other.when) & set(policy.when)
        ]
        banned = [avoided, *(phrases.forbid for phrases in together)]
        for phrase in policy.require:
            tokens = Tokens(fill(phrase, values))
            if any(phrases.found_in(tokens) for phrases in banned):
                place = context.place_of(("policies", index, "require"), phrase)
                message = tr("{phrase} is both required and forbidden", phrase=quoted(phrase))
                yield FileWarning(place, message, tr("take it out of one of the two lists"))


def refused_link(context: FileContext) -> Iterator[FileWarning]:
    if context.is_too_large:
        return
    persona, values = context.persona, placeholder_values(context.persona)
    for index, fact in enumerate(persona.knowledge):
        for found in check_author_text(persona, fill(fact, values), rules=[FOREIGN_LINK]):
            fix = tr("add its domain to `allowed_links`, or the bot can never give it")
            yield FileWarning(context.place_of(("knowledge", index), fact), found.message, fix)


def unknown_lock(context: FileContext) -> Iterator[FileWarning]:
    for key in context.persona.locked:
        if field_path(key) is None:
            message = tr("{key} is no field, so this locks nothing", key=quoted(key))
            yield FileWarning(context.place_of(("locked",), key), message, help_for_dotted_key(key))
