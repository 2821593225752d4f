"""When not to play: after a death, a serious illness, danger or plain anger."""

import attrs

from .._core.model.limits import has_tact
from .._core.model.persona import Personality
from .._core.model.texts import per_persona, placeholder_values
from .._core.model.traits import EmojiStyle
from .._core.model.variables import fill
from .reply.phrases import Phrases, Tokens
from .reply.tact import is_hard

SERIOUS_TURNS = 3  # That of the message, and the next two.


@per_persona
def _own_phrases(persona: Personality) -> Phrases:
    values = placeholder_values(persona)
    return Phrases(fill(phrase, values) for phrase in persona.communication.serious_when)


def calls_for_tact(persona: Personality, message: str) -> bool:
    if not message or not has_tact(persona):
        return False
    own = persona.communication.serious_when
    return is_hard(message) or bool(own and _own_phrases(persona).found_in(Tokens(message)))


@per_persona
def without_emoji(persona: Personality) -> Personality:
    """The persona whose rules hold in a serious turn."""
    style = attrs.evolve(persona.communication, max_emoji=None)
    return attrs.evolve(persona, emoji_style=EmojiStyle.NONE, communication=style)
