"""A bot's tics: the stock clauses and catchphrases that it says again, reply after reply.

The history is the strongest prompt, so a model that sees a tic twice repeats it for good.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from .._core.model.persona import Personality
from .._core.model.texts import per_persona, placeholder_values, texts
from .._core.model.variables import fill
from .._core.text.words import as_line, in_any_language, runs_of, words_of
from .reply.clauses import Clause, clauses_in
from .reply.spans import Edit, apply

_RUN = 4  # Words. A clause with so many in a row of an earlier reply is that clause again.


class _OwnWords(NamedTuple):
    facts: frozenset[str]
    required: str  # As a line of words.
    catchphrases: tuple[str, ...]


@per_persona
def own_words(persona: Personality) -> _OwnWords:
    values = placeholder_values(persona)

    def under(*keys: str) -> list[list[str]]:
        own = (text for path, text in texts(persona) if any(key in path for key in keys))
        return [words for text in own if (words := words_of(fill(text, values)))]

    return _OwnWords(
        frozenset(word for fact in under("knowledge") for word in fact),
        "".join(map(as_line, under("require", "fallback"))),
        tuple(map(as_line, under("catchphrases"))),
    )


def stock_clauses(persona: Personality, reply: str, message: str) -> Iterator[Clause]:
    """A flourish is stock unless it has a word of the persona's facts or of the user's message."""
    own, clauses = own_words(persona), clauses_in(reply)
    subject = (own.facts | {*words_of(message)}) - in_any_language("courtesy_links")
    for clause in (clause for clause in clauses if clause.words not in own.required):
        words = clause.words.split()
        is_a_catchphrase = any(
            clause.words == phrase or (words[1:] and clause.words in phrase)
            for phrase in own.catchphrases
        )
        is_free = clause.is_flourish and all(len(w) < 4 for w in subject.intersection(words))
        if clause.is_courtesy or is_a_catchphrase or is_free:
            yield clause


def _removals(reply: str, sentence: list[Clause], tics: set[Clause]) -> Iterable[Edit]:
    start, end = sentence[0].sentence
    if not (kept := [clause for clause in sentence if clause not in tics]):
        yield Edit(start - (reply[start - 1 : start] == " "), end)
        return
    if kept[0] is not sentence[0]:
        first = kept[0].span.start
        opening = first - (reply[first - 1] in "¿¡")
        yield Edit(start, first + 1, reply[opening:first] + reply[first].upper())
    for before, clause in pairwise(sentence[sentence.index(kept[0]) :]):
        if clause in tics:
            yield Edit(before.span.end, clause.span.end)


def without_tics(persona: Personality, reply: str, message: str, earlier: Sequence[str]) -> str:
    """A reply as the model is shown it again. A question stays, as does a reply of only tics."""
    said = [clause.words for text in earlier for clause in clauses_in(text)]
    runs = {run for text in earlier for run in runs_of(words_of(text), _RUN)}
    tics = {
        clause
        for clause in (stock_clauses(persona, reply, message) if earlier else ())
        if not clause.is_question
        and (clause.words in said or not runs.isdisjoint(runs_of(clause.words.split(), _RUN)))
    }
    if len(tics) in (0, len(clauses_in(reply))):
        return reply
    sentences = (list(own) for _, own in groupby(clauses_in(reply), lambda one: one.sentence))
    return apply(reply, (e for one in sentences for e in _removals(reply, one, tics))).strip()
