"""A word or a sentence in another language, inside a reply that is otherwise in the right one."""

import re
from collections.abc import Collection, Iterator, Sequence

from ..._core.text.language import letters_of, own_words
from ..._core.text.words import words_of
from .blocks import looks_like_code
from .other_language import has_foreign_word, is_in_other_language, other_script_words
from .reply import Reply
from .spans import Span

_CLAUSE = re.compile(r"[^:\n]++:?")
_LINE = re.compile(r"[^\n]++")
_ASIDE = re.compile(
    r"\([^()\n]{1,300}+\)|\[[^\[\]\n]{1,300}+\]|(?<![*\w])[*_](?![*\s])[^*_\n]{1,300}+[*_](?!\*)"
)
_FEWEST_WORDS = 5
_SHORT_LINE = 80  # Characters.
# With this share of an allowed language's common words, a sentence needs no closer look.
_OWN_SHARE = 0.34
_AFTER_A_GLOSS = re.compile(r"[\s*_]{0,4}+[(\uff08=:—\u2013-]")


def _parts(text: str, sentences: Sequence[Span]) -> Iterator[re.Match[str]]:
    """Each sentence, cut at its colons, and each short line: "Of course! Here you go:"."""
    for sentence in sentences:
        yield from _CLAUSE.finditer(text, *sentence)
    yield from (line for line in _LINE.finditer(text) if len(line[0]) < _SHORT_LINE)


def foreign_parts(reply: Reply, allowed: Collection[str]) -> Iterator[Span]:
    prose, known = reply.prose, own_words(tuple(allowed))
    # Words in another script. One with a capital is a name, and one with a gloss a lesson.
    for word in other_script_words(prose, allowed):
        is_aside = prose[word.start() - 1 : word.start()] in ("(", "[", "*", "_", "\uff08")
        if not (is_aside or word[0][0].isupper() or _AFTER_A_GLOSS.match(prose, word.end())):
            yield Span(*word.span())
    if not (known and all(map(letters_of, allowed)) and has_foreign_word(prose, allowed)):
        return
    # Brackets and italics hold glosses, titles and sayings.
    text = _ASIDE.sub(lambda aside: " " * len(aside[0]), prose)
    for part in _parts(text, reply.sentences):
        words = list(filter(str.isalpha, words_of(part[0])))
        own = sum(word in known for word in words)
        if len(words) < _FEWEST_WORDS or own > _OWN_SHARE * len(words):
            continue
        is_a_title = 2 * len(list(filter(str.istitle, part[0].split()))) > len(words)
        before = text[max(part.start() - 4, 0) : part.start()]
        is_cited = is_a_title or before.rstrip("* ").endswith(":")
        has_ended = part[0].rstrip("* ").endswith((".", "!", "?", ":"))
        is_a_sentence = has_ended and not is_cited and not looks_like_code(part[0])
        if is_a_sentence and is_in_other_language(part[0], allowed):
            yield Span(part.end() - len(part[0].lstrip()), part.end())
