"""Finding the countable rules of a prose prompt, in Spanish, Portuguese and English.

A wrong field is worse than none. So a clause gives a rule only if all its other words, and those of
the headings above it, are known to change nothing: a word that is not in `wording` is a doubt.
The prose itself stays as it is.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...._core.model.overlay import overlay
from ...._core.model.persona import Personality
from ...._core.translation import tr
from ..source_lines import SourceLines, on_line
from .sentences import PromptSentence, sentences
from .statements import Statement, settle_markup, statements

# Where in a sentence its rule is, for one that wraps over several lines.
_KEYWORDS = {
    "max_sentences": "senten|orac|frase",
    "max_words": "word|pala[bv]",
    "max_characters": "char|caract",
    "max_emoji": "emo[jt]i",
    "max_questions": "question|pregunt|pergunt",
    "markup": "markdown|plain|texto|format|bold|negrit|asteris|aloud|speech|spoken|voz",
    "address": r"usted|tute|vos|senhor|\btu\b|voce",
}


class _Found(NamedTuple):
    statement: Statement
    text: str
    sentence: PromptSentence

    def line(self, lines: SourceLines) -> int | None:
        written = self.sentence.written
        keyword = re.search(_KEYWORDS[self.statement.field], written)
        start = self.sentence.start + (keyword.start() if keyword else 0)
        return lines.number(self.text, start, self.sentence.start + len(written.rstrip()))


def _found_in(persona: Personality) -> Iterator[_Found]:
    texts = (persona.role, persona.backstory, persona.goal, *persona.limitations)
    for text in filter(None, (*texts, *persona.communication.quirks, *persona.custom_directives)):
        for sentence in sentences(text):
            yield from (_Found(statement, text, sentence) for statement in statements(sentence))


def _settled(field: str, statements: list[Statement]) -> int | str | None:
    """The value that every statement allows. A lower ceiling for some replies is no conflict."""
    firm = {statement.value for statement in statements if statement.is_firm}
    loose = {statement.value for statement in statements if not statement.is_firm}
    if field == "markup":
        return settle_markup(firm, loose)
    if len(firm) != 1:
        return None
    (value,) = firm
    if isinstance(value, int):
        return value if all(int(other) <= value for other in loose) else None
    return value if loose <= firm else None


def _is_stated(persona: Personality, field: str) -> bool:
    if field == "max_emoji" and persona.emoji_style:
        return True
    return getattr(persona.communication, field) is not None


def with_rules(persona: Personality, lines: SourceLines) -> tuple[Personality, list[str]]:
    """The persona with the fields that its prose states, and notes on where each came from."""
    by_field: defaultdict[str, list[_Found]] = defaultdict(list)
    for found in _found_in(persona):
        if not _is_stated(persona, found.statement.field):
            by_field[found.statement.field].append(found)
    data: dict[str, Any] = {"communication": {}}
    notes = []
    for field, said in by_field.items():
        value = _settled(field, [found.statement for found in said])
        firm = [found for found in said if found.statement.is_firm]
        if value is None:
            notes += _left_alone(field, said, lines)
            continue
        source = next((found for found in firm if found.statement.value == value), firm[0])
        if (field, value) == ("max_emoji", 0):
            data["emoji_style"], stated = "none", "emoji_style: none"
        else:
            data["communication"][field], stated = value, f"communication.{field}: {value}"
        notes.append(on_line(source.line(lines), tr("found `{stated}`", stated=stated)))
    lifted = overlay(persona, Personality(**data))
    return lifted, notes or [tr("no countable rule was found")]


def _left_alone(field: str, said: list[_Found], lines: SourceLines) -> list[str]:
    rules = [found for found in said if not found.statement.is_hint]
    if not rules:
        return []
    numbers = sorted({number for found in rules[:10] if (number := found.line(lines))})
    if any(found.statement.is_firm for found in rules):
        note = tr("`{field}` was left alone, as the text says more than one thing", field=field)
    else:
        note = tr("`{field}` was left alone, as it may not hold for every reply", field=field)
    if len(numbers) > 1:
        return [tr("{note} (lines {numbers})", note=note, numbers=", ".join(map(str, numbers)))]
    return [tr("{note} (line {number})", note=note, number=numbers[0]) if numbers else note]
