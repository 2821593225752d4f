"""Warnings about a persona: its fields, its policies and its author's own text."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from ..._core.bundled import locales
from ..._core.errors import KeyPath, quoted
from ..._core.model.conversion import stated
from ..._core.model.fields import item_type, lookup
from ..._core.model.languages import (
    FALLBACK_LOCALE,
    base_language,
    is_auto,
    is_known,
    language_name,
)
from ..._core.model.limits import addresses, replacements
from ..._core.model.persona import Communication, Personality
from ..._core.model.spelling import closest, codes_by_name, did_you_mean, guess, unaccented
from ..._core.model.texts import texts
from ..._core.model.traits import Action, Address
from ..._core.model.variables import likely_placeholders
from ..._core.read.locks import may_apply_together
from ..._core.read.outline import Place
from ..._core.read.structure import structure
from ..._core.render.replies import misspelt_placeholders
from ..._core.translation import message_language, tr
from ..._core.yaml.nodes import Given
from ..._core.yaml.source import Source
from ..._guard.checking import check_author_text
from ..._guard.reply.phrases import Phrases, Tokens
from ..._guard.rules.policy import policies_of
from ..._guard.rules.registry import FOREIGN_LINK, POLICY, WRONG_LANGUAGE
from .context import FileContext, FileRules, FileWarning

PERSONA_RULES = FileRules()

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


@PERSONA_RULES.add(absence=True, logged=True)
def missing_role(context: FileContext) -> Iterator[FileWarning]:
    """Neither the file nor its parents state `role`."""
    if not context.persona.role and not context.place.states("role"):
        message = tr("there is no `role`, so the model is not told what it is")
        fix = tr("add one, such as `role: support agent`")
        yield FileWarning(context.place.nearest("role"), message, fix, at_key=True)


@PERSONA_RULES.add(absence=True, logged=True)
def missing_communication(context: FileContext) -> Iterator[FileWarning]:
    """Neither the file nor its parents state `communication`."""
    place = context.place
    if context.persona.communication == Communication() and not place.states("communication"):
        message = tr("there is no `communication`, so the bot will sound like any other")
        fix = tr("add the section, with at least `formality` and `personality`")
        yield FileWarning(place.nearest("communication"), message, fix, at_key=True)


@PERSONA_RULES.add(absence=True)
def missing_language(context: FileContext) -> Iterator[FileWarning]:
    """Neither the file nor its parents state `language`."""
    if not context.persona.language and not context.place.states("language"):
        message = tr("`language` is not set, so the language of the prompt is a guess")
        fix = tr("add `language: es` or `language: en`")
        yield FileWarning(context.place.nearest("language"), message, fix, at_key=True)


def _likely_code(tag: str) -> str | None:
    bare = re.sub(r"^\W+|\W+$", "", tag[:60].lower())
    if is_known(bare) or is_auto(bare):
        return base_language(bare)
    names = codes_by_name(*locales())
    name = closest(unaccented(bare), names, 0.85) if len(bare) > 3 else None
    return names[name] if name else _MISTAKEN_CODES.get(bare)


@PERSONA_RULES.add(logged=True)
def doubtful_language(context: FileContext) -> Iterator[FileWarning]:
    """A language is something like `esp`, `es, en` or `español neutro`."""
    persona = context.persona
    tags = [("languages_supported", tag) for tag in persona.languages_supported]
    for key, tag in [("language", None if is_auto(persona.language) else persona.language), *tags]:
        if not tag or is_known(tag):
            continue
        place = context.place.nearest(key)
        message = tr("{language} is not a language", language=quoted(tag))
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


@PERSONA_RULES.add()
def language_not_supported(context: FileContext) -> Iterator[FileWarning]:
    """`languages_supported` leaves out `language`."""
    language = context.persona.language
    supported = {base_language(tag) for tag in context.persona.languages_supported}
    if not language or is_auto(language):
        return
    if supported and base_language(language) not in supported:
        message = tr(
            "the language {language} is not in `languages_supported`", language=quoted(language)
        )
        yield FileWarning(context.place.nearest("language"), message, tr("add it to the list"))


@PERSONA_RULES.add()
def contradictory_traits(context: FileContext) -> Iterator[FileWarning]:
    """A `formal` tone with `casual` or `coloquial` formality or `frequent` humor; a `casual` tone
    with `formal` formality; `minimal` verbosity with a `narrative` or `bullet_points` style or
    `detailed` errors; `speech` with emoji or `bullet_points`."""
    data = stated(context.persona)
    for traits in CONTRADICTIONS:
        if all(lookup(data, path) == value for path, value in traits.items()):
            written = (found for path in reversed(traits) if (found := context.place.find(*path)))
            first, second = (f"{path[-1]}: {value}" for path, value in traits.items())
            message = tr(
                "`{first}` and `{second}` ask for opposite things", first=first, second=second
            )
            yield FileWarning(next(written, context.place), message, tr("change one of the two"))


@PERSONA_RULES.add()
def repeated_item(context: FileContext) -> Iterator[FileWarning]:
    """A list has the same item twice."""
    lists = ((path, part) for path, part in context.written.walk() if item_type(part.kind))
    for path, part in lists:
        seen = set()
        for item in part.parts.values():
            if not (value := stated(structure(item)[0])):
                continue
            if (text := " ".join(str(value).casefold().split())) in seen:
                message = tr("this item is already in `{name}`", name=path[-1])
                yield FileWarning(item.place, message, tr("remove one"))
            seen.add(text)


def _breaking(
    context: FileContext, path: KeyPath, text: str, message: str | None = None
) -> Iterator[str]:
    """Why one of the author's texts would fail as a reply to `message`."""
    is_a_reply = path[0] in ("sample_exchanges", "policies")
    found = check_author_text(context.persona, context.filled(text), message, is_a_reply=is_a_reply)
    # A greeting, a catchphrase or a translation may be in another language on purpose.
    has_its_language = "fallback" in path[:-1]
    is_in_ours = (is_a_reply or "fallback" in path) and not has_its_language
    return (one.message for one in found if is_in_ours or one.rule != WRONG_LANGUAGE.id)


@PERSONA_RULES.add(fills=True)
def sample_breaks_limit(context: FileContext) -> Iterator[FileWarning]:
    """A sample's reply breaks one of the persona's [rules on replies](replies.md)."""
    for index, sample in enumerate(context.persona.sample_exchanges):
        path = ("sample_exchanges", index, "reply")
        for reason in _breaking(context, path, sample.reply, sample.user):
            message = tr("this sample breaks the persona's own rule: {reason}", reason=reason)
            fix = tr("a model imitates its samples, so change one of the two")
            yield FileWarning(context.place_of(path, sample.reply), message, fix)


_SAID_AS_WRITTEN = (
    ("templates", "greeting"),
    ("templates", "fallback"),
    ("communication", "catchphrases"),
)


def _texts_to_say(persona: Personality) -> Iterator[tuple[KeyPath, str, str | None]]:
    """Each text that the bot says as it is written, and a message that would bring it about."""
    for path, text in texts(persona):
        if path[0] == "policies" and path[2] == "fallback":
            yield path, text, next(iter(persona.policies[int(path[1])].when), None)
        elif path[:2] in _SAID_AS_WRITTEN:
            yield path, text, None


@PERSONA_RULES.add(fills=True)
def text_breaks_rule(context: FileContext) -> Iterator[FileWarning]:
    """The greeting, a catchphrase or a `fallback`, in any language, breaks one of them."""
    for path, text, asked in _texts_to_say(context.persona):
        for reason in _breaking(context, path, text, asked):
            message = tr("this text breaks the persona's own rule: {reason}", reason=reason)
            fix = tr("users will read it as it is written, so change one of the two")
            yield FileWarning(context.place_of(path, text), message, fix)


@PERSONA_RULES.add(fills=True)
def required_and_forbidden(context: FileContext) -> Iterator[FileWarning]:
    """A phrase that a policy requires is also forbidden or avoided."""
    persona = context.persona
    avoided = Phrases(map(context.filled, persona.communication.avoid_phrases))
    pairs = list(zip(persona.policies, policies_of(persona), strict=True))
    for index, (policy, _) in enumerate(pairs):
        together = [ready for other, ready in pairs if may_apply_together(policy, other)]
        banned = [avoided, *(phrases.forbid for phrases in together)]
        for phrase in policy.require:
            tokens = Tokens(context.filled(phrase))
            if any(phrases.found_in(tokens) for phrases in banned):
                place = context.place_of(("policies", index, "require"), phrase)
                message = tr("{phrase} is both required and forbidden", phrase=quoted(phrase))
                yield FileWarning(place, message, tr("take it out of one of the two lists"))


@PERSONA_RULES.add()
def always_required(context: FileContext) -> Iterator[FileWarning]:
    """A policy has `require` and no `when`, so it blocks every reply that lacks the phrase."""
    blocks = POLICY.action_for(context.persona) is Action.BLOCK
    for index, policy in enumerate(context.persona.policies if blocks else ()):
        if policy.require and not policy.when:
            message = tr(
                "nothing adds {phrase}: any reply without it is replaced whole by the fallback",
                phrase=quoted(policy.require[0]),
            )
            fix = tr(
                "add `when`; or, for a signature, leave out `require` and keep the `directive`"
            )
            place = context.place_of(("policies", index, "require"), policy.require[0])
            yield FileWarning(place, message, fix)


_FILE_NAME = re.compile(
    r"(?i)(?!.*(?:://|\w\.\w+/))(?:\S+ ){0,4}\S+"
    r"\.(?:[ct]sv|xls[xm]?|ods|docx?|odt|pdf|pptx|txt|md|jsonl?|ya?ml|html?)\.?"
)


@PERSONA_RULES.add()
def unread_file(context: FileContext) -> Iterator[FileWarning]:
    """A fact, the backstory or a directive is little more than the name of a file."""
    for path, text in texts(context.persona):
        is_prose = path[0] in ("knowledge", "backstory", "custom_directives")
        if is_prose and len(text) < 200 and _FILE_NAME.fullmatch(text.strip()):
            message = tr(
                "no file is opened: the model reads only the words {text}", text=quoted(text)
            )
            fix = tr("copy what the file says in here, such as one `- ` line for each fact")
            yield FileWarning(context.place_of(path, text), message, fix)


@PERSONA_RULES.add(fills=True)
def doubtful_replacement(context: FileContext) -> Iterator[FileWarning]:
    """What `say_instead` puts in is itself replaced, or is forbidden or avoided."""
    pairs = replacements(context.persona)
    banned = [policy.forbid for policy in policies_of(context.persona)] if pairs else []
    banned.append(Phrases(context.persona.communication.avoid_phrases))
    keys = {old.lower() for old in pairs}
    for old, new in pairs.items():
        place = context.place.nearest("communication", "say_instead", old)
        if new.lower() in keys - {old.lower()}:
            message = tr(
                "{phrase} is also replaced, and words are replaced once", phrase=quoted(new)
            )
            yield FileWarning(place, message, tr("write the final word here"))
        elif any(phrases.found_in(Tokens(new)) for phrases in banned):
            message = tr("{phrase} is forbidden or avoided", phrase=quoted(new))
            yield FileWarning(place, message, tr("change one of the two"))


@PERSONA_RULES.add()
def avoids_own_name(context: FileContext) -> Iterator[FileWarning]:
    """One of `avoid_phrases` is, in other capitals, in the bot's own `name` or `role`."""
    persona, avoided = context.persona, context.persona.communication.avoid_phrases
    own = f"{persona.name or ''}. {persona.role or ''}"
    for index, span in Phrases(avoided).found_in(Tokens(own)).items():
        if (phrase := avoided[index]) != (spelling := own[slice(*span)]):
            message = tr(
                "this also bans {phrase}, since capitals do not count", phrase=quoted(spelling)
            )
            fix = tr("to fix a spelling, use `say_instead`")
            yield FileWarning(
                context.place_of(("communication", "avoid_phrases"), phrase), message, fix
            )


@PERSONA_RULES.add(fills=True)
def refused_link(context: FileContext) -> Iterator[FileWarning]:
    """A link in `knowledge` is not among the `allowed_links`."""
    for index, fact in enumerate(context.persona.knowledge):
        for found in check_author_text(context.persona, context.filled(fact), rules=[FOREIGN_LINK]):
            fix = tr("add its domain to `allowed_links`, or the bot can never give it")
            yield FileWarning(context.place_of(("knowledge", index), fact), found.message, fix)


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
    return path[0] != "templates" and {"when", "serious_when", "forbid", "require"}.isdisjoint(path)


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


@PERSONA_RULES.add(absence=True, fills=True)
def unfilled_placeholder(context: FileContext) -> Iterator[FileWarning]:
    """A text has something like `{compny}` or `{{char}}` that no variable fills. JSON and code in
    backticks are left alone."""
    for path, text in _for_the_model(context):
        for _, message, fix in _placeholders(text, context.placeholders):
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


@PERSONA_RULES.add()
def unclosed_block(context: FileContext) -> Iterator[FileWarning]:
    """A text or a base prompt leaves a code fence or an HTML comment open."""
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


@PERSONA_RULES.add()
def conflicting_address(context: FileContext) -> Iterator[FileWarning]:
    """A Spanish persona's own text asks for vos, usted or tú, and its prompt orders another."""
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


@PERSONA_RULES.add()
def misspelt_placeholder(context: FileContext) -> Iterator[FileWarning]:
    """A fixed message has something like `{nmae}` or `{{name}}`."""
    for path, template in texts(context.persona.templates):
        for typed, meant in misspelt_placeholders(template, context.persona.variables).items():
            message = tr("{typed} will be sent as it is", typed=quoted(typed))
            place = context.place.nearest("templates", *map(str, path))
            yield FileWarning(place, message, did_you_mean(meant))
