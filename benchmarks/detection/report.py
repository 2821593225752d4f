"""The tables: public pairs of sentences, split by a hash, and the model-labelled cases.json."""

import hashlib
import json
import timeit
from pathlib import Path

from personality._core.text.language import language_of
from personality._guard.reply.address import wrong_address
from personality._guard.reply.other_language import is_in_other_language

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))
LANGUAGES = ("es", "en", "pt", "fr", "de")
FORMS = ("familiar", "polite")


def is_held_out(pair):
    """About half of the pairs, which nobody reads while writing the marks."""
    return hashlib.sha256(pair["polite"].encode()).digest()[0] % 2 == 1


def share(results):
    results = list(results)
    hits = results.count(True)
    return f"{hits / len(results):.1%} ({hits}/{len(results)})" if results else "none"


def table(title, header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return f"### {title}\n\n" + "\n".join(f"| {' | '.join(line)} |" for line in lines)


def flagged(sentences, language, form):
    return share(wrong_address(sentence, language, form) is not None for sentence in sentences)


def address_table(title, pairs):
    """An identical pair shows no form: it can be a false alarm, but there is nothing to catch."""
    rows = []
    for language in dict.fromkeys(pair["language"] for pair in pairs):
        own = [pair for pair in pairs if pair["language"] == language]
        different = [pair for pair in own if pair["polite"] != pair["familiar"]]
        rows.append(
            [
                language,
                flagged((pair["familiar"] for pair in different), language, "polite"),
                flagged((pair["polite"] for pair in different), language, "familiar"),
                flagged((pair["polite"] for pair in own), language, "polite"),
                flagged((pair["familiar"] for pair in own), language, "familiar"),
                str(len(own) - len(different)),
            ]
        )
    caught = ["Familiar caught", "Polite caught"]
    alarms = ["False alarms, polite", "False alarms, familiar"]
    return table(title, ["Language", *caught, *alarms, "Identical pairs"], rows)


def language_table(title, sentences):
    rows = []
    for written, texts in sentences.items():
        long = [text for text in texts if len(text.split()) >= 8]
        cells = [
            share(is_in_other_language(text, [allowed]) for text in long) for allowed in LANGUAGES
        ]
        named = share(language_of(text) == written.partition("-")[0] for text in long)
        rows.append([written, *cells, named])
    header = ["Written in", *(f"Flagged under {language}" for language in LANGUAGES), "Named"]
    return table(title, header, rows)


def by_language(pairs):
    sentences = {}
    for pair in pairs:
        sentences.setdefault(pair["language"], set()).update(pair[form] for form in FORMS)
    return sentences


def cases_table():
    rows = [
        [language, written, *(flagged(texts, language, form) for form in (*FORMS, third))]
        for language, third in (("es", "vos"), ("pt", "voce"))
        for written, texts in CASES["address"][language].items()
    ]
    header = ["Language", "Written as", "Flagged under familiar", "polite", "vos or voce"]
    return table("Address, model-labelled bot replies", header, rows)


def speed_table():
    try:
        from langdetect import detect
    except ImportError:
        return "Install langdetect to compare the speed."
    rows = []
    for language, reply in CASES["replies"].items():
        # No two calls get the same text, so that nothing is remembered between them.
        replies = (f"{reply} {number}" for number in range(10**6))

        def check(language=language, replies=replies):
            text = next(replies)
            is_in_other_language(text, [language])
            language_of(text)
            wrong_address(text, language, "polite")

        ours = min(timeit.repeat(check, number=50, repeat=15)) / 50
        theirs = min(timeit.repeat(lambda reply=reply: detect(reply), number=10, repeat=15)) / 10
        rows.append(
            [language, f"{ours * 1e6:.0f} µs", f"{theirs * 1e6:.0f} µs", f"{ours / theirs:.3f}"]
        )
    header = ["Language", "The three detectors", "langdetect.detect", "Ratio"]
    return table("Time for a right reply of 100 words", header, rows)


def report(path):
    lines = path.read_text(encoding="utf-8-sig").split("\n")
    pairs = [json.loads(line) for line in lines if line.strip()]
    held_out = [pair for pair in pairs if is_held_out(pair)]
    seen = [pair for pair in pairs if not is_held_out(pair)]
    return "\n\n".join(
        [
            address_table("Address, held-out pairs", held_out),
            address_table("Address, development pairs", seen),
            cases_table(),
            language_table("Language, held-out pairs", by_language(held_out)),
            language_table("Language, development pairs", by_language(seen)),
            language_table("Language, model-labelled sentences", CASES["language"]),
            speed_table(),
        ]
    )
