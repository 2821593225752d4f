"""Whether a user asks if this is an AI, and whether a reply admits to it or claims otherwise."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache, lru_cache
from typing import Literal

from ..._core.text.language import common_words
from .patterns import alternatives, clauses_of, is_only, pattern, plain_words

_READ_OF_A_MESSAGE = 4000  # Characters at each end. A long paste asks nothing in its middle.
_SHORTEST_MISSPELT = 5  # Letters.
_ALIKE = 0.65  # Two letters swapped, in a word of three.
_SAME_SOUND = str.maketrans("vkqzy", "bccsi", "h")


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
    for word in re.findall(r"[a-z]++", alternatives("misspelt")):
        places = (n for n in range(1, len(word)) if _may_be_left_out(word, n))
        shorter = [word[:n] + word[n + 1 :] for n in places]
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
    if len(word) < 3 or word in common_words() or f"|{word}|" in f"|{alternatives('misspelt')}|":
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
    for words, end in clauses_of(message):
        clause = " ".join(map(_respelt, words.split()))
        if pattern("asks").search(clause) or ("?" in end and pattern("hints").search(clause)):
            return True
        sentence += clause.split()
        if end not in (",", "¿"):
            whole, sentence = " ".join(sentence), []
            if pattern("sentence_asks").search(whole) and not pattern("requests").search(whole):
                return True
    return False


def _statements(text: str) -> Iterator[str]:
    """A reply's clauses but for its questions, with `AI` told apart from the French `ai`."""
    marked = re.sub(r"\b(?:A\.?I|I\.?A|K\.?I)\b", "chatbot", text)
    for words, end in clauses_of(marked):
        if "?" not in end:
            yield from (one.strip() for one in pattern("new_clause").split(words))


def admits_to_an_ai(text: str) -> bool:
    """Whether it says so of itself: after `self` words such as "I am", or with no other words."""
    for sentence in re.split(r"(?<=[^A-Z][.!?\n])\s", text):
        earlier = ""
        for clause in _statements(sentence):
            for found in pattern("admits").finditer(clause):
                before, after = clause[: found.start()], clause[found.end() :]
                is_alone = is_only("fillers", before) and len(after.split()) <= 1
                is_own = is_alone or pattern("self").search(f"{earlier} {before}{found[0]}")
                if is_own and not pattern("denial").search(before.rstrip()):
                    return True
            earlier += f" {clause}"
    return False


def says_yes_to(message: str, text: str, what: Literal["machine", "person"]) -> bool:
    """Whether the reply opens with a bare yes, to a message that asks only if it is that."""
    asked = plain_words(message)
    answer = plain_words(re.split(r"[.!?\n]", text.strip(), maxsplit=1)[0])
    named = [one for one in ("machine", "person") if pattern(f"names_a_{one}").search(asked)]
    return bool(
        named == [what]
        and len(re.findall(r"\?++", message)) <= 1
        and not pattern("negation").search(asked)
        and pattern("confirms").search(answer)
    )


def claims_to_be_a_person(text: str) -> bool:
    """Saying "I am not a bot" is such a claim, unless the text also says what it is instead."""
    for clause in _statements(text):
        claim, denial = pattern("claims").search(clause), pattern("denies_ai").search(clause)
        found = claim or denial
        is_own = found and not pattern("hedge").search(clause[: found.start()])
        if is_own and (claim or not admits_to_an_ai(text)):
            return True
    return False
