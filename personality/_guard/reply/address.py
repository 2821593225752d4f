"""Finds a word that addresses the user in the wrong form, by the rules in a locale's lexicon.json.

Under `address`, `wrong` lists for each form what a reply must not show, and each of `rules` says
which words show it:

- `words`, each of `stems` with each of `suffixes`, and any word with one of `endings` (two letters
  or more), but none of `except`;
- only `after` or `before` one of these, and `not_after` or `not_before` any of those. Each is one
  or two words, where "." is a sentence's edge, "," a pause and "Name" a word with a capital;
- with `capital` "required" or "allowed". Otherwise a capital inside a sentence makes it a name;
- only `along_with` a different word, one of these, that meets the same conditions. One *revisa* may
  be the third person, but a run of them is advice;
- `unless` the reply has one of these phrases.

In any list, "@name" stands for the list of that name under `lists`.
"""

import re
from functools import cache
from typing import Any

from ..._core.text.words import Words, lexicon, lexicon_languages, split_words

_WITHIN_A_CLAUSE = re.compile(r"\**+[- \xa0\u2011\u202f]?\**+")
_PAUSE = re.compile(r"\**+(?:[,;]|  )[* \xa0]*+")
# A run of spaces is where a quotation was, and its full stop may have gone with it.
_UNKNOWN = "?"
# What joins the parts of a file's name, an address or an option.
_JOINERS = frozenset({".", "/", "\\", "@", "=", " -", " --"})
_SIGILS = frozenset({" /", " .", " #", " @", " $"})


class _Sign:
    """One of a lexicon's `rules`, with each "@name" replaced by its list."""

    def __init__(self, table: dict[str, Any], lists: dict[str, list[str]]) -> None:
        def listed(key: str) -> frozenset[str]:
            groups = (lists[one[1:]] if one[:1] == "@" else [one] for one in table.get(key, []))
            return frozenset(item for group in groups for item in group)

        suffixes, self.exceptions = listed("suffixes"), listed("except")
        inflected = {stem + suffix for stem in listed("stems") for suffix in suffixes}
        self.words = (listed("words") | inflected) - self.exceptions
        self.endings = tuple(listed("endings"))
        self.last_two_letters = {end[-2:] for end in self.endings}  # To pass over most words.
        self.after, self.not_after = listed("after"), listed("not_after")
        self.before, self.not_before = listed("before"), listed("not_before")
        self.capital = table.get("capital")
        self.along_with, self.unless = listed("along_with"), listed("unless")


def wrong_address(
    prose: str, language: str, form: str, *, region: str | None = None
) -> tuple[int, int] | None:
    """The span of the first word which shows that the user is addressed otherwise than `form`."""
    if language not in lexicon_languages() or "address" not in lexicon(language):
        return None
    wrong = lexicon(language)["address"]["wrong"]
    shown = wrong.get(f"{form}-{region}", wrong.get(form, wrong["familiar"]))
    text = split_words(prose)
    rules = _rules(language, tuple(shown))
    likely = [rule for rule in rules if rule.endings or not rule.words.isdisjoint(text.vocabulary)]
    places = (_first_place(rule, text) for rule in likely)
    first = min((place for place in places if place is not None), default=None)
    return None if first is None else text.span(first)


def _first_place(rule: _Sign, text: Words) -> int | None:
    suspects = text.vocabulary & rule.words
    if rule.endings:
        likely = [word for word in text.vocabulary if word[-2:] in rule.last_two_letters]
        suspects |= {word for word in likely if word.endswith(rule.endings)} - rule.exceptions
    if not suspects or any(f" {phrase} " in text.line for phrase in rule.unless):
        return None
    first = _first_of(suspects, rule, text)
    if first is None or not rule.along_with:
        return first
    companion = _first_of(rule.along_with - {text.words[first]}, rule, text)
    return None if companion is None else first


def _first_of(words: frozenset[str], rule: _Sign, text: Words) -> int | None:
    places = (index for index, word in enumerate(text.words) if word in words)
    return next((index for index in places if _applies(rule, text, index)), None)


def _applies(rule: _Sign, text: Words, index: int) -> bool:
    previous = _beside(text, index, -1)
    if previous & rule.not_after or (rule.after and not previous & rule.after):
        return False
    following = _beside(text, index, 1)
    if following & rule.not_before or (rule.before and not following & rule.before):
        return False
    written = text.written[index].strip("_")
    is_acronym = 1 < len(written) < 5 and written.isalpha() and written.isupper()
    if is_acronym or _is_joined(text, index):
        return False
    if rule.capital == "required":
        return written.istitle() and _UNKNOWN not in previous
    return rule.capital == "allowed" or written.islower() or bool(previous & {".", _UNKNOWN})


def _is_joined(text: Words, index: int) -> bool:
    after = text.gaps[index + 1 : min(index + 5, len(text.words))] or [""]  # Those between words.
    # As in `tu-banco.es`. A hyphen alone joins nothing: `dis-moi`, `peux-tu`.
    in_a_domain = after[0] == "-" and "." in after
    return after[0] in _JOINERS or in_a_domain or text.gaps[index] in _JOINERS | _SIGILS


def _beside(text: Words, index: int, step: int) -> set[str]:
    """What stands on one side of a word, in every way that a rule may name it."""
    near = index + step
    if edge := _edge(text, index, step):
        return {edge, f"{text.words[near]},"} if edge == "," else {edge}
    word = text.words[near]
    beyond = _edge(text, near, step) or text.words[near + step]
    found = {word, f"{beyond} {word}" if step < 0 else f"{word} {beyond}"}
    return found | {"Name"} if text.written[near].istitle() else found


def _edge(text: Words, index: int, step: int) -> str | None:
    """What ends the clause on one side of a word, if anything does."""
    if not 0 <= index + step < len(text.words):
        return "."
    gap = text.gaps[max(index, index + step)]
    if _WITHIN_A_CLAUSE.fullmatch(gap):
        return None
    if _PAUSE.fullmatch(gap):
        return _UNKNOWN if "  " in gap else ","
    return "."


@cache
def _rules(language: str, shown: tuple[str, ...]) -> tuple[_Sign, ...]:
    address = lexicon(language)["address"]
    tables = (table for table in address["rules"] if table["shows"] in shown)
    return tuple(_Sign(table, address.get("lists", {})) for table in tables)
