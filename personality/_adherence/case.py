"""What a rule on replies looks at, and what it gives back."""

from functools import cached_property
from typing import NamedTuple

from .._errors import KeyPath
from .._model.persona import Personality
from .language import language_of
from .reply import MAX_REPLY, Reply


class Case:
    def __init__(self, persona: Personality, reply: str, message: str | None) -> None:
        self.persona = persona
        self.reply = Reply(reply, persona.name)
        self.message = message or ""

    @cached_property
    def asked_in(self) -> str | None:
        """The language of the user's message, where that is clear."""
        return (
            language_of(Reply(self.message).prose) if 0 < len(self.message) <= MAX_REPLY else None
        )


class Breach(NamedTuple):
    """`path` is the persona's key that was not kept, and `offset` the place in the reply."""

    message: str
    path: KeyPath = ()
    offset: int | None = None
