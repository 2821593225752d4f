"""The clauses of a reply that state no fact: its greetings, sign-offs and flourishes.

Saying an order, a place or a warning again is the job, so a clause is stock only on evidence. In
the lexicons, `courtesy` has words such as "glad", `courtesy_links` the small ones between them, and
`working_words` those of requests, conditions and warnings, such as "confirm".
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..._core.text.words import as_line, in_any_language, words_of
from .reply import Reply
from .spans import Span

_CLAUSE = re.compile(r"\w(?:(?:[^,;:—\u2013\n]|(?<=\d)[,:](?=\d))*\w)?")
_SENTENCE = re.compile(r"\w(?:.*\w)?")
# In words.
_LONGEST_OPENER, _SHORTEST_ASIDE, _CRY = 3, 3, 6


class Clause(NamedTuple):
    words: str  # In lower case, with a space on each side of each.
    span: Span
    sentence: Span
    is_courtesy: bool  # As "Ah", "Hello Robin" or "let me know if you need anything else".
    is_flourish: bool  # An opener, an aside, a cry or a sign-off, with no sign of a fact.
    is_question: bool


def _is_courtesy(written: str, *, is_opener: bool) -> bool:
    courtesy, links = in_any_language("courtesy"), in_any_language("courtesy_links")
    words = words_of(written)
    if is_opener and len(words) == 2 and written.istitle():  # The second is the user's name.
        words = words[:1]
    if is_opener and in_any_language("hesitations").issuperset(words):
        return True
    return not courtesy.isdisjoint(words) and all(w in courtesy or w in links for w in words)


def _may_be_a_fact(written: str) -> bool:
    words = words_of(written)
    return (
        any(word[0].isupper() and word[1:2].isalpha() for word in written.split()[1:])
        or any(map(str.isdigit, written))
        or not in_any_language("before_a_noun").isdisjoint(words[:1])
        or not in_any_language("working_words").isdisjoint(words)
    )


def _of_sentence(reply: Reply, sentence: Span) -> Iterator[Clause]:
    whole = reply.text[slice(*sentence)]
    is_first, is_cry = sentence == reply.sentences[0], "!" in whole and len(whole.split()) <= _CRY
    is_extra = is_cry or (not is_first and ("!" in whole or sentence == reply.sentences[-1]))
    is_one_clause = is_cry and not is_first and not _may_be_a_fact(whole)  # "Fair winds, friend!"
    matches = (_SENTENCE if is_one_clause else _CLAUSE).finditer(reply.prose, *sentence)
    found = [one for one in matches if words_of(one[0])]
    is_all_prose = whole == reply.prose[slice(*sentence)]  # No link, marker, code or quotation.
    for index, clause in enumerate(found):
        size, is_last = len(clause[0].split()), index == len(found) - 1
        is_set_off = reply.text[clause.end() :].lstrip("*")[:1] in (",", "!")
        is_opener = is_first and index == 0 and size <= _LONGEST_OPENER and is_set_off
        is_aside = index > 0 and not is_last and size >= _SHORTEST_ASIDE
        is_in_place = is_opener or is_aside or (is_extra and not any(map(str.isdigit, whole)))
        if is_all_prose or len(found) > 1:
            yield Clause(
                as_line(words_of(clause[0])),
                Span(*clause.span()),
                sentence,
                _is_courtesy(clause[0], is_opener=is_opener),
                is_in_place and not _may_be_a_fact(clause[0]),
                is_question="?" in whole and not is_opener,
            )


@lru_cache(maxsize=16)  # Each reply is read again beside the next few.
def clauses_in(text: str) -> list[Clause]:
    reply = Reply(text)
    return [clause for sentence in reply.sentences for clause in _of_sentence(reply, sentence)]
