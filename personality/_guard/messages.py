"""A host's chat messages: who said what, and where the reminders go."""

import re
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from .._core.errors import expect
from .content import (
    Message,
    is_signed,
    kind_of,
    parts_of,
    refuse_if_unreadable,
    result_text,
    text_of,
)
from .rules.context import Chat, Said, name_words
from .samples import SampleMessage

_RESPONSES_PARTS = ("input_text", "input_image", "input_file")
_MOST_IN_A_ROW = 20  # Of one speaker's messages, that are read as one.


class Asked(NamedTuple):
    """A message that the bot answered, or has to now, with what was known when it came."""

    position: int
    message: str  # With its speaker's messages just before it.
    replies: int  # How many the bot had given.
    has_other_speakers: bool = False


class Answered(NamedTuple):
    """One of the bot's replies."""

    position: int
    text: str
    message: str  # What it answered.


def _with_reminder(message: Message, reminder: str, text_part: str | None) -> list[Message]:
    content = "" if message["content"] is None else message["content"]
    text = content if type(content) is str else text_of(message)
    if not reminder or text.endswith(reminder):  # A host may have stored what it sent.
        return [message]
    if message["role"] != "user":  # Another bot's, whose words they are not.
        return [message, {"role": "user", "content": reminder}]
    if isinstance(content, str):
        return [{**message, "content": f"{content}\n\n{reminder}" if content else reminder}]
    is_responses = not text_part and any(kind_of(part) in _RESPONSES_PARTS for part in content)
    kind = text_part or ("input_text" if is_responses else "text")
    return [{**message, "content": [*content, {"type": kind, "text": reminder}]}]


def _with_text(message: Message, text: str) -> Message:
    """Unless the message has more than one plain text: a signature or a citation may rest on it."""
    [part, *others] = parts_of(message)
    if others or (len(message) > 2 and is_signed(message)):
        return message
    if isinstance(part, str):
        return {**message, "content": text}
    is_cited = part.get("citations") or part.get("annotations")
    return message if is_cited else {**message, "content": [{**part, "text": text}]}


def as_typed(asked: list[Asked], typed: str) -> list[Asked]:
    """The same without the text that a host wraps them in, going by how it wrapped the newest."""
    *earlier, newest = asked
    before, is_inside, after = newest.message.rpartition(typed) if typed else ("", "", "")
    lead, tail = before[max(before.rfind("\n"), 0) :], re.split(r"(?<=\S)\s", after, maxsplit=1)[0]

    def unwrapped(one: Asked) -> Asked:
        text = one.message.rpartition(lead)[2] if lead else one.message
        return one._replace(message=text.partition(tail)[0] if tail.strip() else text)

    is_wrapped = is_inside and (before or after)
    return [*(map(unwrapped, earlier) if is_wrapped else earlier), newest._replace(message=typed)]


class Heard:
    """What the others in a chat wrote. The bot has to answer the newest speaker's messages."""

    def __init__(self) -> None:
        self.names: dict[str, None] = {}  # A user with none is "".
        self.newest: str | None = None
        self.in_a_row: deque[str] = deque(maxlen=_MOST_IN_A_ROW)
        self.before: deque[str] = deque(maxlen=_MOST_IN_A_ROW)

    def add(self, text: str, name: str, *, was_answered: bool) -> None:
        if was_answered or name != self.newest:
            self.before += self.in_a_row
            self.in_a_row.clear()
        self.in_a_row.append(text)
        self.names[name], self.newest = None, name

    @property
    def chat(self) -> Chat:
        message, before = "\n".join(self.in_a_row), "\n".join(self.before)
        return Chat(message, asked_before=before, others=[*filter(None, self.names)])


class HostMessages:
    """An assistant's message is the bot's own if it has no `name`, or that of `speaker`."""

    def __init__(self, messages: Iterable[Message], speaker: str) -> None:
        expect(messages, Iterable, "messages")
        if isinstance(messages, str | Mapping):
            expect(messages, list, "messages")
        self.messages = list(messages)
        self.text_part: str | None = None  # The type of one, where the format is known.
        self.has_signed_thinking = False
        self.asked: list[Asked] = []
        self.replies: list[Answered] = []
        self._speaker = speaker
        self._heard = Heard()
        self._unanswered: int | None = None  # The position of what was heard last.
        self._person_waits = False
        self._context: list[str] = []
        self._said: list[str] = []
        self._follows_a_tool = False
        for position, message in enumerate(self.messages):
            self._read(message, position)
        self._answer()
        if not self.asked:  # The bot speaks first.
            self.asked.append(Asked(len(self.messages), "", len(self.replies)))

    def _read(self, message: Message, position: int) -> None:
        # Most of a long history is a role and a text, which need no closer look.
        text = message.get("content") if type(message) is dict else None
        if type(text) is str and (role := message.get("role")) in ("user", "assistant"):
            kinds = []
        else:
            refuse_if_unreadable(message, position)
            role, text, kinds = message.get("role"), text_of(message), self._read_parts(message)
        if role == "assistant":
            if not self.has_signed_thinking and len(message) + len(kinds) > 2:
                self.has_signed_thinking = is_signed(message)
            calls_a_tool = bool(message.get("tool_calls")) or "tool_use" in kinds
            self._read_reply(text, message.get("name"), position, calls_a_tool)
        elif role == "user" and (text or "tool_result" not in kinds):
            self._hear(text, str(message.get("name") or ""), position)
            self._person_waits = True
        elif role in ("tool", "function"):
            self._take_result(message.get("content"))
        elif role:
            self._context.append(Said(text))
        elif "output" in message or "results" in message:
            self._take_result([message.get("output"), message.get("results")])
        elif "call_id" in message:
            self._answer()

    def _read_parts(self, message: Message) -> list[str]:
        kinds = []
        for part in parts_of(message):
            kinds.append(kind := kind_of(part))
            if kind.endswith("_result"):
                self._take_result(part)
            elif kind == "document":
                self._context.append(Said(result_text(part)))
        return kinds

    def _take_result(self, data: object) -> None:
        self._context.append(result_text(data))
        self._follows_a_tool = True

    def _read_reply(self, text: str, name: object, position: int, calls_a_tool: bool) -> None:
        if not name or name_words(str(name)) == name_words(self._speaker):
            self._answer()
            if text and not calls_a_tool:
                message = self.asked[-1].message if self.asked else ""
                self.replies.append(Answered(position, text, message))
        elif text and not calls_a_tool and self._heard.newest != "" and not self._person_waits:
            self._hear(text, str(name), position)
            return
        else:  # A handoff: the person's message is still what has to be answered.
            self._heard.names[str(name)] = None
            self._context.append(Said(text))
            if text and not calls_a_tool and self._heard.newest:  # In a room, so is this line.
                self._heard.in_a_row.append(text)
                self._unanswered = position
        if text:
            self._said.append(text)

    def _hear(self, text: str, name: str, position: int) -> None:
        self._heard.add(text, name, was_answered=bool(self._said))
        self._context.append(Said(text))
        self._said, self._unanswered, self._follows_a_tool = [], position, False

    def _answer(self) -> None:
        if self._unanswered is not None:
            message, is_a_room = "\n".join(self._heard.in_a_row), len(self._heard.names) > 1
            self.asked.append(Asked(self._unanswered, message, len(self.replies), is_a_room))
            self._unanswered, self._person_waits = None, False

    @property
    def chat(self) -> Chat:
        return self._heard.chat._replace(
            history=[reply.text for reply in self.replies[: self.asked[-1].replies]],
            context=self._context,
            said="\n".join(self._said),
            follows_a_tool=self._follows_a_tool,
            speaker=self._speaker,
        )

    @property
    def ends_in_its_reply(self) -> bool:
        return bool(self.replies) and self.replies[-1].position == len(self.messages) - 1

    def rewritten(
        self,
        reminders: Sequence[str],
        replies: Sequence[str | None] = (),
        samples: Sequence[tuple[str, str]] = (),
    ) -> list[Message]:
        """With a reminder for each of `asked`, any new text for each of `replies`, and samples."""
        messages = list(self.messages)
        for reply, text in zip(self.replies, replies, strict=False):
            if text is not None:
                messages[reply.position] = _with_text(messages[reply.position], text)
        # From the end, since a reminder may be a message of its own.
        for asked, reminder in zip(reversed(self.asked), reversed(reminders), strict=False):
            if (at := asked.position) < len(self.messages):
                messages[at : at + 1] = _with_reminder(messages[at], reminder, self.text_part)
        # In a room they would read as the lines of one more person.
        if samples and not self.asked[0].has_other_speakers:
            # Only before a message of the user's: a request must not end in a sample.
            first = next((n for n, one in enumerate(messages) if one.get("role") == "user"), None)
            if first is not None and not text_of(messages[first]).startswith(samples[0][1]):
                turns = (SampleMessage(role=role, content=text) for role, text in samples)
                messages[first:first] = turns
        return messages
