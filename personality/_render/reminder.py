"""The line that follows the user's newest message, where a model heeds it most."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from .._bundled import words
from .._errors import Diagnostic, KeyPath, expect
from .._model.persona import Personality
from .._model.texts import placeholder_values
from .._model.traits import EmojiStyle, Humor, ResponseStyle, Verbosity
from .._model.variables import fill
from . import demands
from .cache import per_persona
from .fragments import REMINDER, render, vet
from .instructions import address, joined_by
from .languages import (
    base_language,
    choose_locale,
    is_auto,
    is_known,
    language_name,
    reply_languages,
)
from .prompt import variables

MAX_WORDS = 60
_MAX_PIECE = 200  # Characters, for text that is written without spaces.
_SHARE_OF_THE_LIMIT = 0.6
_SHARE_ON_RETRY = 0.4
_WORDS_IN_A_SENTENCE = 15
_WORDS_IN_A_BULLET = 12
_CHARACTERS_IN_A_WORD = 6
_MOST_COUNTED = 5
_EMOJI = {
    EmojiStyle.NONE: "no_emoji",
    EmojiStyle.MINIMAL: "one_emoji",
    EmojiStyle.MODERATE: "some_emoji",
    EmojiStyle.HEAVY: "many_emoji",
}
# What a retry is told about rules that the reminder does not otherwise mention.
_ONLY_WHEN_BROKEN = {
    "empty-reply": "not_empty",
    "copied-sample": "own_words",
    "unfilled-placeholder": "no_placeholders",
    "leaked-reminder": "no_leak",
}
# The path of a finding for each rule that was broken.
Broken = dict[str, KeyPath]


def _language(persona: Personality, locale: str, say: dict[str, Any], broken: Broken) -> str:
    tags = reply_languages(persona)
    is_fixed = persona.language and not is_auto(persona.language)
    if wanted := broken.get("wrong-language", ())[1:]:
        tag = str(wanted[0])
    elif is_fixed and len(set(map(base_language, tags))) == 1:
        tag = tags[0]
    else:
        return str(say["same_language"]) if tags or persona.language else ""
    # A language that we do not know is named as typed, which may be a whole sentence.
    name = language_name(base_language(tag) if is_known(tag) else tag, locale)
    return str(say["language"]).format(language=name) if len(name.split()) < 7 else ""


def _aim(persona: Personality, *, is_retry: bool) -> int | None:
    """The words to ask for. Told the limit itself, a model writes up to it and often past it."""
    characters = persona.communication.max_characters
    limits = [demands.max_words(persona), characters and characters // _CHARACTERS_IN_A_WORD + 1]
    if not (limit := min(filter(None, limits), default=None)):
        return None
    aim = limit * (_SHARE_ON_RETRY if is_retry else _SHARE_OF_THE_LIMIT)
    return 5 * int(aim / 5) or math.ceil(aim)


def _bullet_count(aim: int | None) -> int:
    return min(max(aim // _WORDS_IN_A_BULLET, 2), _MOST_COUNTED) if aim else _MOST_COUNTED


def _shape(persona: Personality, say: dict[str, Any], aim: int | None) -> str:
    """A length in bullets or sentences, which models count far better than words."""
    if persona.communication.response_style is ResponseStyle.BULLET_POINTS:
        shape = say["lines" if demands.is_plain(persona) else "bullets"]
        return str(shape).format(count=say["numbers"][str(_bullet_count(aim))])
    if aim is None:
        return str(say["at_length"]) if persona.verbosity is Verbosity.VERBOSE else ""
    count = aim // _WORDS_IN_A_SENTENCE
    if count < 2 or persona.verbosity is Verbosity.MINIMAL:
        return str(say["one_sentence"])
    if count > _MOST_COUNTED:
        return ""
    return str(say["sentences"]).format(count=say["numbers"][str(count)])


def _length(persona: Personality, say: dict[str, Any], *, is_retry: bool) -> str:
    aim = _aim(persona, is_retry=is_retry)
    parts = [_shape(persona, say, aim), say["about"].format(count=aim) if aim else ""]
    return ", ".join(filter(None, parts))


def _avoided(persona: Personality, say: dict[str, Any], broken: Broken) -> str:
    """A phrase is named only once it has been used, since naming it invites it."""
    phrases = persona.communication.avoid_phrases
    path = broken.get("avoided-phrase", ())
    used = [text for index, text in enumerate(phrases) if path[-1:] == (index,)]
    phrase = " ".join(fill("".join(used), placeholder_values(persona)).split())
    fits = 0 < len(phrase.split()) <= 8 and len(phrase) <= _MAX_PIECE
    return str(say["without_phrases"]).format(phrases=f'"{phrase}"') if fits else ""


def _clauses(persona: Personality, locale: str, broken: Broken) -> dict[str, str]:
    """What to say about each rule, by the rule's name."""
    say, style = words(locale, REMINDER), persona.communication.response_style
    wants_list = style is ResponseStyle.BULLET_POINTS
    wants_prose = style in demands.PROSE_STYLES or (demands.is_plain(persona) and not wants_list)
    length = _length(persona, say, is_retry=bool(broken))
    clauses = {
        "wrong-language": _language(persona, locale, say, broken),
        "wrong-address": "".join(address(persona, locale, say["address"])),
        "markup": say["plain"] if demands.is_plain(persona) else "",
        "layout": say["prose"] if wants_prose else "",
        "emoji": say[_EMOJI[persona.emoji_style]] if persona.emoji_style else "",
        "avoided-phrase": _avoided(persona, say, broken),
        # A list's length is its layout too.
        "layout" if wants_list and "layout" in broken else "too-long": length,
    }
    if persona.emoji_style is EmojiStyle.MODERATE and "emoji" not in broken:
        # Small models forget emoji unless they come last and are given a place.
        del clauses["emoji"]
        clauses["emoji"] = say["closing_emoji"]
    clauses |= {rule: say[key] for rule, key in _ONLY_WHEN_BROKEN.items() if rule in broken}
    return {rule: clause for rule, clause in clauses.items() if clause}


def _hints(persona: Personality, locale: str, broken: Broken) -> Iterator[list[str]]:
    """Words to copy. Models echo them in nearly every reply, so only a retry shows them."""
    say = words(locale, REMINDER)
    if "wrong-address" in broken:
        asked, forms = [*address(persona, locale, say["address"])], say["address"]["own"]
        yield [say["address"]["hints"][form] for form in forms if forms[form] in asked]
    wants_list = persona.communication.response_style is ResponseStyle.BULLET_POINTS
    # Both of these say how to start, so there is room for only one.
    if "emoji" in broken and demands.needs_emoji(persona):
        yield [say["emoji_hint"]]
    elif broken and wants_list and not demands.is_plain(persona):
        count = _bullet_count(_aim(persona, is_retry=True))
        yield [say["bullets_hint"].format(last=say["ordinals"][str(count)])]


def _voice(values: dict[str, Any], say: dict[str, Any], *, is_retry: bool) -> Iterator[list[str]]:
    """Each piece of the voice, as ways to say it from the fullest to the shortest."""
    name, role = values["name"], values["role"].rstrip(".")
    who = [", ".join(filter(None, [name, role])), name]
    yield [say["you_are" if name else "you_work_as"].format(who=text) for text in who if text]
    traits = list(values["traits"][:3])
    if not traits and values["tone"]:
        traits.append(say["tone"][values["tone"]])
    if values["humor"] in (Humor.MODERATE, Humor.FREQUENT):
        traits.append(say["humorous"])
    yield [say["you_are_by_nature"].format(traits=", ".join(traits).rstrip("."))] if traits else []
    if not is_retry:  # A quirk competes with the rules, and a retry is the last chance.
        yield [quirk if quirk[-1] in ".!?" else f"{quirk}." for quirk in values["quirks"][:3]]


def _fitting(pieces: Iterable[list[str]], room: int) -> str:
    """The first way to say each piece that fits. Nothing is cut short."""
    chosen: list[str] = []
    for ways in pieces:
        fits = (way.split() for way in ways if len(way) <= _MAX_PIECE)
        chosen += next((way for way in fits if len(chosen) + len(way) <= room), [])
    return " ".join(chosen)


def rule_sentences(persona: Personality, locale: str, broken: Broken) -> tuple[str, str]:
    """The rules that were kept or are untried, and those that were broken."""
    say, clauses = words(locale, REMINDER), _clauses(persona, locale, broken)

    def sentence(key: str, rules: list[str]) -> str:
        text = joined_by([clauses[rule] for rule in rules], say["and"])
        return str(say[key]).format(rules=text) if rules else ""

    kept, stressed = [r for r in clauses if r not in broken], [r for r in clauses if r in broken]
    while True:
        sentences = sentence("reply_with_rules", kept), sentence("stress", stressed)
        if len(" ".join(sentences).split()) <= MAX_WORDS:
            return sentences
        (kept or stressed).pop()


def _reminder(
    persona: Personality,
    locale: str | None,
    broken: tuple[tuple[str, KeyPath], ...],
    fragments: Mapping[str, str] | None = None,
) -> str:
    locale, fragments = choose_locale(persona, locale), fragments or {}
    say, values = words(locale, REMINDER), variables(persona, locale)
    rules, stress = rule_sentences(persona, locale, dict(broken))
    closing = "" if rules or stress else say["reply_in_character"]
    room = MAX_WORDS - len(f"{rules} {stress} {closing}".split())
    hints = _fitting(_hints(persona, locale, dict(broken)), room)
    voice = _fitting(_voice(values, say, is_retry=bool(broken)), room - len(hints.split()))
    stress = f"{stress} {hints}".strip()
    values |= {"voice": voice, "rules": rules or closing, "stress": stress}
    values["broken"] = [rule for rule, _ in broken]
    vet(fragments, (REMINDER,), values)
    return render(REMINDER, values, fragments) if voice or rules or stress else ""


_bundled_reminder = per_persona(_reminder)


def build_reminder(
    personality: Personality,
    *,
    findings: Iterable[Diagnostic] = (),
    locale: str | None = None,
    fragments: Mapping[str, str] | None = None,
) -> str:
    """A line to send after the user's newest message; `""` when there is nothing to say.

    With `findings` from `check_reply`, it presses on what was broken. `fragments["reminder"]`
    replaces its wording.
    """
    expect(personality, Personality, "personality")
    expect(findings, Iterable, "findings")
    broken: Broken = {}
    for found in findings:
        expect(found, Diagnostic, "findings")
        broken.setdefault(found.rule, found.path)
    if fragments:
        return _reminder(personality, locale, tuple(broken.items()), fragments)
    return _bundled_reminder(personality, locale, tuple(broken.items()))
