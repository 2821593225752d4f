"""Messages in the reader's language. The English stays in the code, and is the catalogue's key.

This is for what people are told. What a model is told follows the persona, in `templates/prompt`.
"""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from .bundled import bundled

ENGLISH = "en"
LANGUAGES = (ENGLISH, "es")
VARIABLE = "PERSONALITY_LANG"

_chosen: ContextVar[str | None] = ContextVar("message_language", default=None)


def known_language(typed: str) -> str | None:
    """`es` for `es`, `ES`, `es-MX` and `es_ES.UTF-8`; None if there are no messages in it."""
    code = re.split("[-_.]", typed.strip().lower())[0]
    return code if code in LANGUAGES else None


@cache
def _language_of_variable(value: str) -> str:
    if language := known_language(value):
        return language
    import logging

    # Not raised: a running bot would fail only later, on the first reply that has a finding.
    logging.getLogger("personality").error(
        "%s=%r is none of %s, so messages are in English", VARIABLE, value, ", ".join(LANGUAGES)
    )
    return ENGLISH


def message_language() -> str:
    """The command's `--lang`, or else PERSONALITY_LANG, or else English."""
    if chosen := _chosen.get():
        return chosen
    value = os.environ.get(VARIABLE)
    return _language_of_variable(value) if value else ENGLISH


@contextmanager
def using_language(language: str) -> Iterator[None]:
    """Choose the language for this thread or task alone."""
    token = _chosen.set(language)
    try:
        yield
    finally:
        _chosen.reset(token)


@cache
def catalogue(language: str) -> dict[str, str]:
    """A language's messages. They are kept in a file for each folder of the package."""
    entries: dict[str, str] = {}
    for file in bundled("templates", "messages", language).iterdir():
        entries |= json.loads(file.read_text(encoding="utf-8"))
    return entries


def tr(english: str, /, **values: object) -> str:
    """Translate a message, and fill its `{placeholders}`. With no values, braces stay as they are.

    A user's text always goes in `values`, so that its braces are never read as placeholders.
    """
    language = message_language()
    text = english if language == ENGLISH else catalogue(language).get(english, english)
    return text.format(**values) if values else text
