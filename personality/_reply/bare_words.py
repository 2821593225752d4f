"""Texts as bare words, for the rules that look for one text inside another."""

import re
from collections.abc import Iterator, Sequence


def words_of(text: str) -> list[str]:
    """In lower case, without punctuation or marks."""
    return re.findall(r"[^\W_]++", text.lower())


def as_line(words: Sequence[str]) -> str:
    """The words with a space on each side of each, so that `in` matches whole words only."""
    return f" {' '.join(words)} "


def runs_of(words: Sequence[str], length: int) -> Iterator[tuple[str, ...]]:
    """Every so many words in a row."""
    return zip(*(words[shift:] for shift in range(length)), strict=False)
