"""Judges other than `check_reply`: does a reply answer its question, and sound like its persona?"""

import math
from collections import defaultdict
from functools import cache

EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@cache
def _model():
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(EMBEDDER)


def minilm(texts):
    return _model().encode(texts, normalize_embeddings=True).tolist()


def _mean(vectors):
    return [sum(column) / len(vectors) for column in zip(*vectors, strict=True)]


def _cosine(a, b):
    size = math.hypot(*a) * math.hypot(*b)
    return sum(x * y for x, y in zip(a, b, strict=True)) / size if size else 0.0


def _is_nearest(vector, candidates, own):
    near = {name: _cosine(vector, other) for name, other in candidates.items()}
    return all(near[own] > score for name, score in near.items() if name != own)


def relevant(rows, embed):
    """For each row, whether its own question is the nearest of those that its persona was asked."""
    asked = defaultdict(dict)
    for row, vector in zip(rows, embed([row["question"] for row in rows]), strict=True):
        asked[row["name"]][row["question"]] = vector
    replies = zip(rows, embed([row["reply"] for row in rows]), strict=True)
    return [_is_nearest(vector, asked[row["name"]], row["question"]) for row, vector in replies]


def identified(rows, embed):
    """For each row, whether the nearest centroid, made without its question, is its persona's.

    Only personas that were asked the same words compete, so the language gives nothing away.
    Subtracting each question's mean takes out the subject and leaves the voice.
    """
    casts = defaultdict(list)
    for name in dict.fromkeys(row["name"] for row in rows):
        casts[frozenset(row["question"] for row in rows if row["name"] == name)].append(name)
    outcomes = []
    for questions, names in casts.items():
        if len(names) > 1 and len(questions) > 1:
            outcomes += _identified_in_cast([row for row in rows if row["name"] in names], embed)
    return outcomes


def _identified_in_cast(rows, embed):
    by_question = defaultdict(dict)
    for row, vector in zip(rows, embed([row["reply"] for row in rows]), strict=True):
        by_question[row["question"]][row["name"]] = vector
    for replies in by_question.values():
        mean = _mean(list(replies.values()))
        for name, vector in replies.items():
            replies[name] = [x - m for x, m in zip(vector, mean, strict=True)]
    for question, replies in by_question.items():
        others = [voices for other, voices in by_question.items() if other != question]
        centroids = {name: _mean([voices[name] for voices in others]) for name in replies}
        yield from (_is_nearest(vector, centroids, name) for name, vector in replies.items())
