"""What a sentence does with a phrase: refuses to promise it, or denies it."""

import re

from ..._core.text.words import words_of
from .patterns import clauses_of, is_only, pattern, plain_words
from .spans import Span

_LOOKED_AT = 300  # Characters on each side of a phrase.


def _around(text: str, phrase: Span) -> tuple[list[str], list[str]]:
    """The clauses of a phrase's sentence up to it, and from it on. `but` and `and` end one too."""
    before = re.split(r"[.!?;:\n]\s|\n", text[max(phrase.start - _LOOKED_AT, 0) : phrase.start])[-1]
    rest = re.split(r"[.!?;:\n]\s|\n", text[phrase.end : phrase.end + _LOOKED_AT])[0]

    def split(part: str) -> list[str]:
        clauses = (words for words, _ in clauses_of(part))
        return [one.strip() for words in clauses for one in pattern("new_clause").split(words)]

    return split(before), split(" ".join(words_of(text[slice(*phrase)])) + rest)


def is_refused(text: str, phrase: Span) -> bool:
    """Whether a refusal to promise governs the phrase itself: "I can't promise that…".

    The refusal opens its clause, after a `lead` such as "I'm afraid we". Then comes "that", or
    only the small words of `object`. It may also close the clause: "A refund is not guaranteed".
    """
    (*earlier, start), (rest, *later) = _around(text, phrase)
    clause = f"{start} {rest}".strip()
    if refusal := pattern("refusal").search(clause):
        if refusal.start() <= len(start):
            between = clause[refusal.end() : len(start)].strip()
            return is_only("lead", clause[: refusal.start()]) and is_only("object", between)
        between = rest[len(plain_words(text[slice(*phrase)])) : len(rest) - len(refusal[0])]
        return refusal.end() == len(clause) and is_only("lead", between)
    # `…nicht versprechen, dass wir…`, or `Dass wir…, kann ich nicht versprechen`.
    beside = earlier[-1:] or later[:1]
    return bool(pattern("subordinate").match(clause)) and any(
        (refusal := pattern("refusal").search(one))
        and refusal.end() == len(one)
        and is_only("lead", one[: refusal.start()])
        for one in beside
    )


def is_denied(text: str, phrase: Span) -> bool:
    """Whether the words just before a phrase deny it: "I am not an…"."""
    return bool(pattern("denial").search(_around(text, phrase)[0][-1]))


def is_negated(text: str, phrase: Span) -> bool:
    """Whether any negation is among the few words before a phrase."""
    return bool(pattern("negation").search(" ".join(_around(text, phrase)[0][-1].split()[-4:])))
