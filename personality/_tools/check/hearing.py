"""What bots' replies to the same messages show: which of them sound alike, and which loop.

Replies are compared as runs of characters, weighted by tf-idf, once the bots' names and facts are
taken out. Two bots sound alike if their replies to one message are much the same; or if those
overlap somewhat, and each bot's replies are about as like the other's as like its own.
`python -m benchmarks.voice.agreement` sets that against a blind reader.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, combinations, repeat
from math import fsum, hypot, log
from operator import mul

from ..._core.model.persona import Personality
from ..._core.model.texts import display_name, placeholder_values
from ..._core.model.variables import fill
from ..._core.text.words import as_line, runs_of, words_of

_MUCH_THE_SAME, _SOMEWHAT = 0.4, 0.12  # Overlaps, from 0 to 1.
_AS_LIKE = 0.85  # Of a bot's overlap with itself.
_FEWEST = 3  # Replies, to show a voice or a loop.
_FEWEST_FOR_ALIKE = 5  # In fewer, a shared subject can outweigh two voices.
_GRAMS = (2, 3, 4)  # Characters.
_RUN = 4  # Words.
_BY_CHANCE = 13  # Letters.
_SHORT_WORD = 4  # Letters. Such a word may be in a fact, and not be one.

_Vector = Mapping[str, float]
Pair = tuple[str, str]


def _subject(persona: Personality) -> list[str]:
    """The words that a bot has in any voice: who it is, and its facts."""
    texts = (display_name(persona), persona.role or "", *persona.knowledge)
    return words_of(fill("\n".join(texts), placeholder_values(persona)))


@lru_cache(maxsize=4096)
def _grams(text: str) -> _Vector:
    """Each run of characters, by the log of its count. A reply is in a pair with every bot."""
    counts = Counter(text[at : at + n] for n in _GRAMS for at in range(len(text) - n + 1))
    return {gram: 1 + log(count) for gram, count in counts.items()}


def _vectors(replies: list[str], subject: set[str]) -> list[_Vector]:
    """Each of length 1. Replies that have only facts are all the same."""
    counts = []
    for reply in replies:
        tokens = re.findall(r"\w+|[^\w\s]", reply.lower())
        counts.append(_grams(as_line([t for t in tokens if t not in subject and not t.isdigit()])))
    uses, vectors = Counter(chain.from_iterable(counts)), list[_Vector]()
    rarity = [1 + log((1 + len(counts)) / (1 + used)) for used in range(len(counts) + 1)]
    for own in counts:
        weights = [weight * rarity[uses[gram]] for gram, weight in own.items()]
        length = hypot(*weights)
        vectors.append(dict(zip(own, [weight / length for weight in weights], strict=True)))
    return vectors


def _overlap(first: _Vector, second: _Vector) -> float:
    return fsum(map(mul, first.values(), map(second.get, first, repeat(0))))


def _across_messages(first: list[_Vector], second: list[_Vector]) -> float:
    """The sum of the overlaps of each reply with those to every other message."""
    total = Counter[str]()
    for vector in second:
        total.update(vector)
    return sum(
        _overlap(one, total) - _overlap(one, same) for one, same in zip(first, second, strict=True)
    )


def _sound_alike(pairs: list[Pair], subject: set[str]) -> bool | None:
    vectors = _vectors([reply for pair in pairs for reply in pair], subject)
    first, second = vectors[::2], vectors[1::2]
    overlap = sum(map(_overlap, first, second)) / max(len(pairs), 1)
    if overlap >= _MUCH_THE_SAME:
        return True
    if len(pairs) < _FEWEST:
        return None
    if overlap < _SOMEWHAT:
        return False
    with_itself = (_across_messages(first, first) + _across_messages(second, second)) / 2
    if _across_messages(first, second) < _AS_LIKE * with_itself:
        return False
    return True if len(pairs) >= _FEWEST_FOR_ALIKE else None


def verdicts(
    personas: Mapping[str, Personality], replies: Mapping[str, Sequence[str]]
) -> dict[Pair, bool | None]:
    """Whether each two bots sound alike, or None if they have too few replies to tell.

    `replies` has each bot's reply to each message, or `""` where none shows its voice.
    """
    subjects = {name: set(_subject(persona)) for name, persona in personas.items()}
    return {
        (a, b): _sound_alike(
            [pair for pair in zip(replies[a], replies[b], strict=True) if all(pair)],
            subjects[a] | subjects[b],
        )
        for a, b in combinations(personas, 2)
    }


def alike_groups(are_alike: Mapping[Pair, bool | None]) -> list[list[str]]:
    """Within a group, every bot sounds like every other."""
    pairs = [pair for pair in are_alike if are_alike[pair]]
    like, groups = defaultdict[str, set[str]](set), list[list[str]]()
    for pair in pairs:
        for name in pair:
            like[name].update(pair)
    for pair in pairs:
        like_both = like[pair[0]] & like[pair[1]]
        if group := next(filter(like_both.issuperset, groups), None):
            group += [name for name in pair if name not in group]
        else:
            groups.append(list(pair))
    return groups


def loop_of(persona: Personality, replies: Sequence[str]) -> str | None:
    """Four words in a row, or a whole reply, that half of its replies have. No fact counts."""
    facts = {word for word in _subject(persona) if len(word) > _SHORT_WORD or word.isdigit()}
    said = [words_of(reply) for reply in replies]
    runs = [dict.fromkeys(runs_of(words, min(len(words), _RUN))) for words in said if words]
    uses = Counter(run for own in runs for run in own if facts.isdisjoint(run))
    common = (run for run, count in uses.items() if count >= max(_FEWEST, len(runs) / 2))
    # Short words in a row, such as `in the middle of`, come together by chance.
    phrases = (" ".join(run) for run in common if len(run) < _RUN or len("".join(run)) > _BY_CHANCE)
    return max(phrases, key=len, default=None)
