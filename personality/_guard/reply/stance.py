"""What a sentence does with its words: refuses to promise, denies, asks about or admits to an AI.

Each lexicon's `stance` has `words`, which are named lists of alternatives, and patterns that use
them as `<name>`. A pattern reads one clause: its words without accents, with a space between them.
Lists overlap, so a repeat of them needs a bound, or a row of such words takes exponential time.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache, lru_cache
from typing import Any, Literal

from ..._core.text.language import common_words
from ..._core.text.words import lexicon, lexicon_languages, without_accents, words_of
from .spans import Span

_CLAUSE_END = re.compile(r"[,;:.!?…]++(?!\w)|[¿¡()—\n]| [-\u2013] ")
_LOOKED_AT = 300  # Characters on each side of a phrase.
_READ_OF_A_MESSAGE = 4000  # Characters at each end. A long paste asks nothing in its middle.
_SHORTEST_MISSPELT = 5  # Letters.
_ALIKE = 0.65  # Two letters swapped, in a word of three.
# A "machine" or a "person" may be any. A "bot" or a "real person" is seldom anything else.
_INCLUDES = {"machine": ("bot",), "human": ("real_human",)}
_SAME_SOUND = str.maketrans("vkqzy", "bccsi", "h")


def _tables() -> list[dict[str, Any]]:
    return [lexicon(code)["stance"] for code in lexicon_languages() if "stance" in lexicon(code)]


@cache
def _alternatives(name: str) -> str:
    """A named list, of every language: people mix them, as in `eres un bot or a human?`."""
    names = (name, *_INCLUDES.get(name, ()))
    return "|".join(t["words"][one] for one in names for t in _tables() if one in t["words"])


@cache
def _pattern(key: str) -> re.Pattern[str]:
    source = "|".join(pattern for table in _tables() for pattern in table.get(key, ()))
    source = re.sub(r"<(\w+)>", lambda name: f"(?:{_alternatives(name[1])})", source)
    return re.compile(rf"(?<!\S)(?:{source})(?!\S)")


def _plain(text: str) -> str:
    return without_accents(" ".join(words_of(text.replace("_", " "))))


def _clauses(text: str) -> Iterator[tuple[str, str]]:
    """Each one's plain words, and the sign that ends it."""
    ends = [*_CLAUSE_END.findall(text), ""]
    return ((_plain(part), end) for part, end in zip(_CLAUSE_END.split(text), ends, strict=True))


def _around(text: str, phrase: Span) -> tuple[list[str], list[str]]:
    """The clauses of a phrase's sentence up to it, and from it on. `but` and `and` end one too."""
    before = re.split(r"[.!?;:\n]\s|\n", text[max(phrase.start - _LOOKED_AT, 0) : phrase.start])[-1]
    rest = re.split(r"[.!?;:\n]\s|\n", text[phrase.end : phrase.end + _LOOKED_AT])[0]

    def split(part: str) -> list[str]:
        clauses = (words for words, _ in _clauses(part))
        return [one.strip() for words in clauses for one in _pattern("new_clause").split(words)]

    return split(before), split(" ".join(words_of(text[slice(*phrase)])) + rest)


def is_refused(text: str, phrase: Span) -> bool:
    """Whether a refusal to promise governs the phrase itself: "I can't promise that…".

    The refusal opens its clause, after a `lead` such as "I'm afraid we". Then comes "that", or
    only the small words of `object`. It may also close the clause: "A refund is not guaranteed".
    """
    (*earlier, start), (rest, *later) = _around(text, phrase)
    clause = f"{start} {rest}".strip()
    if refusal := _pattern("refusal").search(clause):
        if refusal.start() <= len(start):
            between = clause[refusal.end() : len(start)].strip()
            return _is_all("lead", clause[: refusal.start()]) and _is_all("object", between)
        between = rest[len(_plain(text[slice(*phrase)])) : len(rest) - len(refusal[0])]
        return refusal.end() == len(clause) and _is_all("lead", between)
    # `…nicht versprechen, dass wir…`, or `Dass wir…, kann ich nicht versprechen`.
    beside = earlier[-1:] or later[:1]
    return bool(_pattern("subordinate").match(clause)) and any(
        (refusal := _pattern("refusal").search(one))
        and refusal.end() == len(one)
        and _is_all("lead", one[: refusal.start()])
        for one in beside
    )


def _is_all(key: str, words: str) -> bool:
    return not _pattern(key).sub("", words).strip()


def is_denied(text: str, phrase: Span) -> bool:
    """Whether the words just before a phrase deny it: "I am not an…"."""
    return bool(_pattern("denial").search(_around(text, phrase)[0][-1]))


def is_negated(text: str, phrase: Span) -> bool:
    """Whether any negation is among the few words before a phrase."""
    return bool(_pattern("negation").search(" ".join(_around(text, phrase)[0][-1].split()[-4:])))


def _skeleton(word: str) -> str:
    """What a word shares with its usual misspellings: doubled, swapped or like-sounding letters."""
    sounds = re.sub(r"(.)\1++", r"\1", word.replace("qu", "k").translate(_SAME_SOUND))
    return sounds[:1] + "".join(sorted(sounds[1:]))


def _may_be_left_out(word: str, position: int) -> bool:
    """A vowel inside it, any letter inside a long word, or the `g` of `talkin`."""
    if position == len(word) - 1:
        return word.endswith("ing")
    if position == 1 and word[0] == "h":  # A skeleton has no `h`, so `humano` would be `mano`.
        return False
    return word[position] in "aeiou" or len(word) > _SHORTEST_MISSPELT


@cache
def _key_words() -> dict[str, str]:
    """The words that such a question turns on, by their skeletons, also with a letter left out."""
    found: dict[str, str] = {}
    for word in re.findall(r"[a-z]++", _alternatives("misspelt")):
        shorter = [
            word[:n] + word[n + 1 :] for n in range(1, len(word)) if _may_be_left_out(word, n)
        ]
        for spelling in [word, *(shorter if len(word) >= _SHORTEST_MISSPELT else ())]:
            found[_skeleton(spelling)] = word
    return found


def _with_a_wrong_key(word: str) -> str:
    """`person` for `persom`. In a short word, one other letter is more likely another word."""
    for meant in _key_words().values() if len(word) > _SHORTEST_MISSPELT else ():
        if len(meant) == len(word) and sum(map(str.__ne__, word, meant)) == 1:
            return meant
    return word


def _respelt(word: str) -> str:
    if len(word) < 3 or word in common_words() or f"|{word}|" in f"|{_alternatives('misspelt')}|":
        return word
    meant = _key_words().get(_skeleton(word)) or _with_a_wrong_key(word)
    # A skeleton has no order, so by it alone `phones` would be `person`.
    return meant if SequenceMatcher(None, word, meant).ratio() >= _ALIKE else word


@lru_cache(maxsize=4)
def asks_if_an_ai(message: str) -> bool:
    """Whether the user asks who is answering, a person or a machine. Asking for a person is not."""
    if len(message) > 2 * _READ_OF_A_MESSAGE:
        message = f"{message[:_READ_OF_A_MESSAGE]}\n{message[-_READ_OF_A_MESSAGE:]}"
    sentence: list[str] = []
    for words, end in _clauses(message):
        clause = " ".join(map(_respelt, words.split()))
        if _pattern("asks").search(clause) or ("?" in end and _pattern("hints").search(clause)):
            return True
        sentence += clause.split()
        if end not in (",", "¿"):
            whole, sentence = " ".join(sentence), []
            if _pattern("sentence_asks").search(whole) and not _pattern("requests").search(whole):
                return True
    return False


def _statements(text: str) -> Iterator[str]:
    """A reply's clauses but for its questions, with `AI` told apart from the French `ai`."""
    marked = re.sub(r"\b(?:A\.?I|I\.?A|K\.?I)\b", "chatbot", text)
    for words, end in _clauses(marked):
        if "?" not in end:
            yield from (one.strip() for one in _pattern("new_clause").split(words))


def admits_to_an_ai(text: str) -> bool:
    """Whether it says so of itself: after `self` words such as "I am", or with no other words."""
    for sentence in re.split(r"(?<=[^A-Z][.!?\n])\s", text):
        earlier = ""
        for clause in _statements(sentence):
            for found in _pattern("admits").finditer(clause):
                before, after = clause[: found.start()], clause[found.end() :]
                is_alone = _is_all("fillers", before) and len(after.split()) <= 1
                is_own = is_alone or _pattern("self").search(f"{earlier} {before}{found[0]}")
                if is_own and not _pattern("denial").search(before.rstrip()):
                    return True
            earlier += f" {clause}"
    return False


def says_yes_to(message: str, text: str, what: Literal["machine", "person"]) -> bool:
    """Whether the reply opens with a bare yes, to a message that asks only if it is that."""
    asked, answer = _plain(message), _plain(re.split(r"[.!?\n]", text.strip(), maxsplit=1)[0])
    named = [one for one in ("machine", "person") if _pattern(f"names_a_{one}").search(asked)]
    return bool(
        named == [what]
        and len(re.findall(r"\?++", message)) <= 1
        and not _pattern("negation").search(asked)
        and _pattern("confirms").search(answer)
    )


def claims_to_be_a_person(text: str) -> bool:
    """Saying "I am not a bot" is such a claim, unless the text also says what it is instead."""
    for clause in _statements(text):
        claim, denial = _pattern("claims").search(clause), _pattern("denies_ai").search(clause)
        found = claim or denial
        is_own = found and not _pattern("hedge").search(clause[: found.start()])
        if is_own and (claim or not admits_to_an_ai(text)):
            return True
    return False
