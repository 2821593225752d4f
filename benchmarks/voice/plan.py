"""Which system prompts meet which questions."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from personality import (
    Document,
    Personality,
    build_personality_prompt,
    dump_personality,
    load_example,
    parse_personality,
)

Row = dict[str, Any]
ARMS = ("none", "yaml", "library")
QUESTIONS = json.loads(Path(__file__).with_name("questions.json").read_text(encoding="utf-8"))
CASTS = {
    "en": ("coach", "reviewer", "storyteller", "support"),
    "es": ("analista", "asistente", "devops", "seguridad"),
}


class Condition(NamedTuple):
    name: str
    persona: Personality
    asked_in: str


def _single(name: str, fields: str, language: str = "en", asked_in: str | None = None) -> Condition:
    persona = parse_personality(f"language: {language}\n{fields}")
    return Condition(name, persona, asked_in or language)


def standard_conditions() -> list[Condition]:
    return [
        _single("verbosity=minimal", "verbosity: minimal"),
        _single("verbosity=verbose", "verbosity: verbose"),
        _single("emoji_style=heavy", "emoji_style: heavy"),
        _single("emoji_style=none", "emoji_style: none"),
        _single("response_style=bullet_points", "communication: {response_style: bullet_points}"),
        _single("response_style=narrative", "communication: {response_style: narrative}"),
        # Asked in the other language, since a model follows the question's without being told.
        _single("language=es", "", "es", asked_in="en"),
        _single("language=en", "", "en", asked_in="es"),
        _single("formality=formal", "communication: {formality: formal}", "es"),
        _single("formality=casual", "communication: {formality: casual}", "es"),
        *(Condition(name, load_example(name), code) for code in CASTS for name in CASTS[code]),
    ]


def requests(conditions: list[Condition], split: str, model: str) -> Iterator[Row]:
    """A row without its reply for each question, with those of one system prompt together."""
    languages = sorted({condition.asked_in for condition in conditions})
    arms = [("none", Condition("none", Personality(), code)) for code in languages]
    arms += [(arm, condition) for condition in conditions for arm in ARMS[1:]]
    for arm, (name, persona, asked_in) in arms:
        pasted = dump_personality(persona)
        for question in QUESTIONS[split][asked_in]:
            yield {
                "arm": arm,
                "split": split,
                "condition": name,
                "persona": Document.parse(pasted).get("personality"),
                "system": pasted if arm == "yaml" else build_personality_prompt(persona),
                "asked_in": asked_in,
                "question": question,
                "model": model,
            }
