"""Rules on words that a reply should not have."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from .._bundled import locales, words
from .._errors import quoted
from .._model.persona import Personality
from .._model.texts import display_name, placeholder_values
from .._model.variables import fill, likely_placeholders
from .._render.cache import per_persona
from .._render.reminder import rule_sentences
from .case import Breach, Case
from .marks import marked_languages, marks
from .reply import UNSPACED

_WORD = re.compile(r"[^\W_]++")
_SHORTEST_COPY = 6  # Words. Anyone may say "You're welcome".
_SHORTEST_LEAK = 6


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _pattern(phrase: str) -> re.Pattern[str]:
    """Whole words in any case, whatever space, emphasis or kind of apostrophe is between them."""
    phrase = unicodedata.normalize("NFC", phrase).strip()
    phrase = phrase.strip('¡¿!?.,;:…"“”«» ') or phrase
    pieces = (re.sub("['\u2019]", "['\u2019]", re.escape(piece)) for piece in phrase.split())
    first, last = (edge.isalnum() and not UNSPACED.match(edge) for edge in (phrase[0], phrase[-1]))
    before, after = r"(?<![^\W_])" if first else "", r"(?![^\W_])" if last else ""
    return re.compile(before + r"[\s*_]++".join(pieces) + after, re.I)


@per_persona
def _avoided(persona: Personality) -> list[tuple[int, re.Pattern[str]]]:
    values = placeholder_values(persona)
    phrases = (fill(phrase, values) for phrase in persona.communication.avoid_phrases)
    return [(index, _pattern(phrase)) for index, phrase in enumerate(phrases) if phrase.strip()]


def avoided_phrase(case: Case) -> Iterator[Breach]:
    for index, pattern in _avoided(case.persona):
        if match := pattern.search(case.reply.prose):
            path = ("communication", "avoid_phrases", index)
            yield Breach(f"{quoted(match[0])} is a phrase to avoid", path, match.start())


@per_persona
def _samples(persona: Personality) -> list[tuple[list[str], list[str]]]:
    values = placeholder_values(persona)
    return [
        (_words(fill(sample.user or "", values)), _words(fill(sample.reply, values)))
        for sample in persona.sample_exchanges
    ]


def copied_sample(case: Case) -> Iterator[Breach]:
    if not (samples := _samples(case.persona)):
        return
    said, asked = f" {' '.join(_words(case.reply.prose))} ", _words(case.message)
    for index, (user, reply) in enumerate(samples):
        is_its_question = user and user == asked
        if len(reply) >= _SHORTEST_COPY and f" {' '.join(reply)} " in said and not is_its_question:
            yield Breach("the reply repeats a sample word for word", ("sample_exchanges", index))
            return


@cache
def _blank_to_fill() -> re.Pattern[str]:
    """Such as `[Your name]`, unless it is a link's label."""
    starts = "|".join(word for code in marked_languages() for word in marks(code)["blanks"])
    return re.compile(rf"(?<![\w\]])\[(?:{starts})\b[^\[\]\n]{{0,40}}+\](?![(\[:])", re.I)


def unfilled_placeholder(case: Case) -> Iterator[Breach]:
    prose = case.reply.prose
    for match in (*likely_placeholders(prose), *_blank_to_fill().finditer(prose)):
        if match[0] not in case.message:
            yield Breach(f"{quoted(match[0])} was left unfilled", offset=match.start())
            return


def _runs(said: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(said[shift:] for shift in range(_SHORTEST_LEAK)), strict=False)


@per_persona
def _reminder_marks(persona: Personality) -> tuple[set[tuple[str, ...]], re.Pattern[str]]:
    """Runs of the reminder's own words, and how it opens, in any locale."""
    runs: set[tuple[str, ...]] = set()
    openings = []
    for locale in locales():
        say = words(locale, "reminder")
        runs.update(_runs(_words(rule_sentences(persona, locale, {})[0])))
        who = display_name(persona) or fill(persona.role or "", placeholder_values(persona))
        if who := " ".join(who.split()[:3]).rstrip("."):
            opening = say["you_are" if persona.name else "you_work_as"]
            openings.append(opening.format(who=who).rstrip("."))
        openings.append(say["reply_with_rules"].partition("{")[0])
    return runs, re.compile(rf"\((?:{'|'.join(map(re.escape, openings))})")


def leaked_reminder(case: Case) -> Iterator[Breach]:
    runs, opening = _reminder_marks(case.persona)
    text, message = case.reply.shown, "the reply repeats the reminder"
    if match := opening.search(text):
        yield Breach(message, offset=match.start())
    elif (shared := runs.intersection(_runs(_words(text)))) and shared.difference(
        _runs(_words(case.message))
    ):
        yield Breach(message)
