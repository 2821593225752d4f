"""Sample conversations, from a list of turns or from a transcript."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from .builder import PersonaBuilder
from .fields import SPEAKERS, names_of, snake_case
from .macros import CARD_MACROS, split_comments

USER, OWN, OTHER = "user", "own", "other"  # The roles: the user, the character, and anyone else.
_SEPARATOR = re.compile(r"(?i)<START>|<END>|END_OF_DIALOG")
_SPEAKER = re.compile(
    r"[ \t]*+(?P<bold>\*\*)?(?P<who>[^:\uff1a*\n]{1,60}+)"
    r"(?:\*\*[:\uff1a]|[:\uff1a](?(bold)(?:\*\*)?))(?P<said>.*)"
)


class SampleTurn(NamedTuple):
    speaker: str
    role: str  # OWN, USER or OTHER
    text: str


def _who(turn: SampleTurn) -> tuple[str, str]:
    return turn.speaker, turn.role


def add_turns(builder: PersonaBuilder, turns: Iterable[SampleTurn], source: str) -> None:
    """Each of the character's lines, with the user's line just before it if there is one."""
    question = ""
    for (_, role), run in groupby(turns, key=_who):
        text = "\n".join(filter(None, (turn.text.strip() for turn in run)))
        if role == OWN and text:
            builder.add_sample(question, text)
        elif question or (role == OTHER and text):
            builder.add_lost(source)
        question = text if role == USER else ""
    if question:
        builder.add_lost(source)


def role_of(speaker: str) -> str:
    """For the `role` of a chat message."""
    name = snake_case(speaker)
    return USER if name in names_of("user") else OWN if name in names_of("reply") else OTHER


def _role(speaker: str, said: str, own: set[str], users: set[str]) -> str | None:
    """Whose line starts with this label; None if the label is nobody."""
    if macro := CARD_MACROS.fullmatch(speaker):
        return OWN if macro["own"] else USER
    name, word = speaker.casefold(), snake_case(speaker)
    if name in own or word in SPEAKERS["bot"]:
        return OWN
    if name in users or word in SPEAKERS["user"] or speaker == "{user}":
        return USER
    parts = speaker.split()
    is_name = 0 < len(parts) <= 3 and all(p[0].isalpha() and not p[0].islower() for p in parts)
    speaks = re.search(r"[^\W\d]", said) and not said.startswith("//")
    return OTHER if is_name and speaks and snake_case(parts[0]) not in SPEAKERS["nobody"] else None


def _turns(conversation: str, own: set[str], users: set[str]) -> Iterator[SampleTurn]:
    """A turn for each line. Lines before the first label have no speaker."""
    speaker, role, in_code = "", OTHER, False
    for line in conversation.splitlines():
        label = _SPEAKER.fullmatch(line)
        found = label and _role(label["who"].strip(), label["said"], own, users)
        if label and found and not (in_code and found == OTHER):
            speaker = label["who"].strip() if found == OTHER else found
            role, line, in_code = found, label["said"].lstrip(), False
        if line.count("```") % 2:
            in_code = not in_code
        yield SampleTurn(speaker, role, line)


def _conversations(
    text: str, names: Iterable[str], users: Iterable[str]
) -> Iterator[list[SampleTurn]]:
    own = {part.casefold() for name in names for part in (name, *name.split()[:1]) if part}
    known_users = {name.casefold() for name in users if name}
    for conversation in _SEPARATOR.split(text):
        runs = groupby(_turns(conversation, own, known_users), key=_who)
        turns = (SampleTurn(*who, "\n".join(line.text for line in lines)) for who, lines in runs)
        yield [turn for turn in turns if turn.speaker or turn.text.strip()]


def is_transcript(text: str, names: Iterable[str]) -> bool:
    conversations = _conversations("".join(split_comments(text)), names, ())
    return any(turn.role == OWN for turns in conversations for turn in turns)


def add_transcript(
    builder: PersonaBuilder, text: str, source: str, names: Iterable[str], users: Iterable[str] = ()
) -> None:
    """Lines such as `{{user}}: Hi`, in conversations that `<START>` sets apart."""
    builder.check_size(len(text))
    for turns in _conversations(builder.without_comments(text), names, users):
        others = {turn.speaker for turn in turns if turn.role != OWN and turn.speaker}
        if len(turns) == 1 and not turns[0].speaker:  # A passage in the character's voice.
            turns = [turns[0]._replace(role=OWN)]
        elif len(others) == 1 and turns[0].speaker in others:  # An interviewer, say.
            turns = [turn._replace(role=USER) if turn.speaker in others else turn for turn in turns]
        add_turns(builder, turns, source)
