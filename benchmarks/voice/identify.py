"""Can a reply's persona be told from the reply alone?"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from .plan import Row
from .scoring import is_broken

EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
Vector = Sequence[float]
Embed = Callable[[list[str]], Sequence[Vector]]


@cache
def _model() -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(EMBEDDER)


def minilm(texts: list[str]) -> Sequence[Vector]:
    return _model().encode(texts, normalize_embeddings=True).tolist()


def _mean(vectors: Sequence[Vector]) -> Vector:
    return [sum(column) / len(vectors) for column in zip(*vectors, strict=True)]


def _cosine(a: Vector, b: Vector) -> float:
    size = math.hypot(*a) * math.hypot(*b)
    return sum(x * y for x, y in zip(a, b, strict=True)) / size if size else 0.0


def identified(rows: list[Row], embed: Embed) -> list[bool]:
    """For each row, whether the nearest centroid, made without its question, is its persona's.

    Subtracting each question's mean takes out the subject and leaves the voice.
    """
    by_question: dict[str, dict[str, Vector]] = defaultdict(dict)
    for row, vector in zip(rows, embed([row["reply"] for row in rows]), strict=True):
        by_question[row["question"]][row["condition"]] = vector
    for replies in by_question.values():
        mean = _mean(list(replies.values()))
        for name, vector in replies.items():
            replies[name] = [x - m for x, m in zip(vector, mean, strict=True)]

    @cache
    def centroid(name: str, left_out: str) -> Vector:
        others = (replies for question, replies in by_question.items() if question != left_out)
        return _mean([replies[name] for replies in others if name in replies])

    def is_right(row: Row) -> bool:
        replies, own = by_question[row["question"]], row["condition"]
        near = {name: _cosine(replies[own], centroid(name, row["question"])) for name in replies}
        return all(near[own] > other for name, other in near.items() if name != own)

    return [not is_broken(row["reply"]) and is_right(row) for row in rows]
