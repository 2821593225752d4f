"""A persona's samples as turns of the chat, which a model imitates more than its prompt."""

from .._core.bundled import words
from .._core.model.persona import Personality
from .._core.model.texts import per_persona, placeholder_values
from .._core.model.variables import fill

_MOST_SAMPLES = 4
_MOST_CHARACTERS = 1200


class SampleMessage(dict[str, str]):
    """A message that is none of the host's."""


@per_persona
def sample_turns(persona: Personality, locale: str) -> list[tuple[str, str]]:
    """The role and text of each. A mark keeps the model from taking them for the chat."""
    mark, values = words(locale)["reminder"]["sample"], placeholder_values(persona)
    turns, room = list[tuple[str, str]](), _MOST_CHARACTERS
    for sample in persona.sample_exchanges:
        user, reply = (fill(text or "", values).strip() for text in (sample.user, sample.reply))
        if reply and len(user + reply) <= room and len(turns) < 2 * _MOST_SAMPLES:
            turns += [("user", f"{mark} {user}".strip()), ("assistant", reply)]
            room -= len(user + reply)
    return turns
