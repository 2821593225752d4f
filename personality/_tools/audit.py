"""The audit of a log: each reply goes to its bot's tally, with the conversation that led to it."""

import re
from collections import Counter, OrderedDict
from collections.abc import Hashable, Iterator, Mapping
from typing import Any

import attrs

from .._core.bundled import locales, words
from .._core.errors import ConfigError, Diagnostic, problem, quoted
from .._core.model.persona import Personality
from .._core.model.spelling import guess
from .._core.model.texts import display_name
from .._core.translation import tr
from .._guard.checking import context_of, conversation_of, run_rules
from .._guard.messages import Heard
from .._guard.reminder import without_reminder
from .._guard.reply.reply import MAX_REPLY, refuse_if_too_large
from .._guard.rules.context import Said
from .._guard.rules.rule import RECENT_REPLIES
from .logs.dates import MOST_CONVERSATIONS, LogDate, is_long_after
from .logs.files import Unread
from .logs.names import Speaker
from .logs.reading import Log, PassedOver
from .logs.records import LogEntry, LoggedMessage

_MOST_CHARACTERS = 8 << 20  # That are remembered, of all conversations.
_MOST_GIVEN = 200  # Texts, of one conversation.
_LONGEST_PAUSE = 300  # Seconds, between two bubbles of one reply.
_OVER_CHANNEL = ("too-long", ("communication", "markup"))
_EXAMPLES_A_RULE = 3
_EXCERPT = 80


def _opens_a_sample(message: LoggedMessage) -> bool:
    """A log of what `hold` sent has the persona's samples, as turns that nobody took."""
    marks = tuple(words(locale)["reminder"]["sample"] for locale in locales())
    return message.speaker is Speaker.USER and message.text.startswith(marks)


@attrs.define
class _Thread:
    """What is remembered of a conversation, and the reply whose bubbles are still coming."""

    heard: Heard = attrs.Factory(Heard)
    is_answered: bool = False
    replies: list[tuple[str, str]] = attrs.Factory(list)  # Each with its bot.
    before_tools: str = ""  # What the bot said on the way to this reply.
    given: list[str] = attrs.Factory(list)
    given_size: int = 0
    shows_sources: bool = False  # The log has its system prompt or its tools' results.
    lacks_sources: bool = False  # Some were forgotten.
    awaits_tool: bool = False
    awaits_sample: bool = False
    bubbles: list[str] = attrs.Factory(list)
    bot: str = ""
    line: int = 0
    date: LogDate | None = None
    lines_lost: int = 0  # The audit's count, at the last bubble.

    @property
    def size(self) -> int:
        asked = (*self.heard.in_a_row, *self.heard.before, *self.heard.names)
        texts = (*asked, *self.bubbles, *(text for _, text in self.replies))
        return self.given_size + sum(map(len, texts))

    def give(self, text: str) -> None:
        if text and text not in self.given:
            self.given.append(text)
            self.given_size += len(text)
        while len(self.given) > _MOST_GIVEN or self.given_size > _MOST_CHARACTERS // 4:
            self.given_size -= len(self.given.pop(0))
            self.lacks_sources = True

    def hear(self, message: LoggedMessage) -> None:
        """Take in a message that is not the bot's."""
        text = message.text
        if message.speaker is Speaker.USER:
            text = without_reminder(text)
            if text or not message.text:  # A lone reminder asks again.
                self.heard.add(text, message.name, was_answered=self.is_answered)
            self.before_tools = ""
        self.is_answered &= message.speaker not in (Speaker.USER, Speaker.TOOL)
        self.shows_sources |= message.speaker in (Speaker.SYSTEM, Speaker.TOOL)
        self.awaits_tool &= message.speaker is not Speaker.TOOL
        self.give(text if message.speaker is Speaker.TOOL else Said(text))

    def remember(self, bot: str, reply: str) -> None:
        self.replies = [*self.replies, (bot, reply[:MAX_REPLY])][-RECENT_REPLIES:]
        self.is_answered, self.before_tools = True, ""

    def check(self, persona: Personality, reply: str, *, is_unfinished: bool) -> list[Diagnostic]:
        """What a policy requires may still be said after a tool call."""
        chat = self.heard.chat
        chat = chat._replace(
            message="" if self.is_answered else chat.message.strip(),
            history=[text for bot, text in self.replies if bot in ("", self.bot)],
            context=self.given,
            said=self.before_tools,
        )
        return [
            found.diagnostic
            for found in run_rules(context_of(conversation_of(persona, chat), reply))
            if not (is_unfinished and found.violation.is_absence)
            # The channel's size is for each bubble.
            and not (self.bubbles[1:] and (found.rule.id, found.violation.path) == _OVER_CHANNEL)
        ]

    def cannot_settle(self, persona: Personality, found: Diagnostic) -> bool:
        """Whether the bot may have had the figure or the link from something that is not logged."""
        needs_sources = found.rule == "unknown-figure" or (
            found.rule == "foreign-link" and "tools" in (persona.communication.allowed_links or ())
        )
        return needs_sources and (not self.shows_sources or self.lacks_sources or self.awaits_tool)


def _excerpt(reply: str, found: Diagnostic) -> str:
    lines = re.split(r"\r\n|\r|\n", reply)
    line = lines[min(found.line, len(lines)) - 1] if found.line else " ".join(reply.split())
    start = max((found.column or 1) - _EXCERPT // 2, 0)
    before, after = "…" if start else "", "…" if len(line) > start + _EXCERPT else ""
    return before + line[start : start + _EXCERPT] + after


class Tally:
    """A reply that is `unsure` breaks only rules that the log cannot settle. `rate` omits it."""

    def __init__(self, persona: Personality, lists_all: bool) -> None:
        self.persona, self._lists_all = persona, lists_all
        self.replies = self.clean = self.unsure = 0
        self.rules: Counter[str] = Counter()
        self.unsure_rules: Counter[str] = Counter()
        self.examples: list[dict[str, Any]] = []

    @property
    def rate(self) -> float | None:
        return self.clean / judged if (judged := self.replies - self.unsure) else None

    def add(self, reply: str, findings: list[Diagnostic], chat: _Thread, file: str) -> None:
        firsts = {found.rule: found for found in reversed(findings)}
        doubts = {rule for rule, one in firsts.items() if chat.cannot_settle(self.persona, one)}
        self.replies += 1
        self.clean += not firsts
        self.unsure += bool(doubts) and doubts == firsts.keys()
        for rule, found in firsts.items():
            counts = self.unsure_rules if rule in doubts else self.rules
            counts[rule] += 1
            if self._lists_all or counts[rule] <= _EXAMPLES_A_RULE:
                example = {"rule": rule, "file": file, "line": chat.line, "message": found.message}
                self.examples.append(
                    example | {"excerpt": _excerpt(reply, found), "unsure": rule in doubts}
                )


def _other_spellings(personas: Mapping[str, Personality]) -> dict[str, str]:
    """Each id and bot's name in lower case, unless two bots share it."""
    pairs = {
        (s.casefold(), id_) for id_, p in personas.items() for s in (id_, display_name(p)) if s
    }
    uses = Counter(spelling for spelling, _ in pairs)
    return {spelling: id_ for spelling, id_ in pairs if uses[spelling] == 1}


class Audit:
    """With `has_ids`, a record's `agent` must be a persona's key. A folder has every agent."""

    def __init__(
        self,
        personas: Mapping[str, Personality],
        *,
        has_ids: bool,
        is_folder: bool,
        lists_all: bool,
    ) -> None:
        self.tallies = {name: Tally(persona, lists_all) for name, persona in personas.items()}
        self.passed_over: Counter[PassedOver] = Counter()
        self.lines_read = self.lines_lost = 0
        self._has_ids, self._is_folder = has_ids, is_folder
        self._spellings = _other_spellings(personas)
        self._chats: OrderedDict[Hashable, _Thread] = OrderedDict()  # The longest quiet first.
        self._characters = 0

    def _bot(self, entry: LogEntry, speaker: str) -> str | None:
        """The id of the bot that replied, or None if it is not one of those audited."""
        is_alone = len(self.tallies) == 1
        agent = entry.agent or (None if is_alone else entry.other_agent_name or speaker or None)
        if agent in self.tallies:
            return agent
        if is_alone and (agent is None or not self._has_ids):
            return next(iter(self.tallies))
        if agent is None:
            raise problem("invalid-log", tr("the line does not say which `agent` replied"))
        if agent.casefold() in self._spellings or not self._is_folder:
            return self._spellings.get(agent.casefold())
        meant = guess(agent, self.tallies)
        message = tr("no agent has the id {agent_id}", agent_id=quoted(agent))
        raise problem(
            "invalid-log", message, meant and tr("did you mean {name}?", name=quoted(meant))
        )

    def _end_reply(self, chat: _Thread, last: LoggedMessage | None = None) -> None:
        if not chat.bubbles:
            return
        reply, tally = "\n\n".join(chat.bubbles), self.tallies[chat.bot]
        is_unfinished = last is not None and last.calls_a_tool
        findings = chat.check(tally.persona, reply, is_unfinished=is_unfinished)
        tally.add(reply, findings, chat, self._log.name)
        chat.bubbles = []
        if is_unfinished:
            chat.before_tools = f"{chat.before_tools}{reply}\n\n"[-MAX_REPLY:]
        elif not (last and last.is_alternative):
            chat.remember(chat.bot, reply)

    def _add_bubble(self, chat: _Thread, message: LoggedMessage, bot: str, entry: LogEntry) -> None:
        refuse_if_too_large(message.text)
        if (
            (bot, self.lines_lost) != (chat.bot, chat.lines_lost)
            or is_long_after(message.date, chat.date, _LONGEST_PAUSE)
            or sum(len(one) + 2 for one in chat.bubbles) + len(message.text) > MAX_REPLY
        ):
            self._end_reply(chat)
        chat.line = chat.line if chat.bubbles else entry.line
        chat.bot, chat.date, chat.lines_lost = bot, message.date, self.lines_lost
        chat.bubbles.append(message.text)
        # In a log of the bot's messages alone, nothing shows where a reply ends.
        stands_alone = entry.is_one_message and not (
            self._log.has_users and message.role + message.name
        )
        if stands_alone or message.calls_a_tool or message.is_alternative:
            self._end_reply(chat, message)

    def _follow(self, chat: _Thread, message: LoggedMessage, entry: LogEntry, is_new: bool) -> None:
        is_a_sample = chat.awaits_sample and message.speaker is Speaker.BOT
        chat.awaits_sample = _opens_a_sample(message)
        if is_a_sample or chat.awaits_sample:
            return
        chat.awaits_tool |= message.calls_a_tool
        if message.speaker is not Speaker.BOT:
            if message.speaker is not Speaker.NOTICE:
                self._end_reply(chat)
            self.passed_over[PassedOver.STAFF] += is_new and message.speaker is Speaker.STAFF
            chat.hear(message)
        elif message.is_attachment:
            self.passed_over[PassedOver.ATTACHMENTS] += is_new
        elif message.calls_a_tool and not message.text.strip():
            self.passed_over[PassedOver.TOOL_CALLS] += is_new
            self._end_reply(chat, message)
        elif not is_new and message.calls_a_tool:
            chat.before_tools += f"{message.text}\n\n"
        elif not is_new:
            self.passed_over[PassedOver.HISTORY] += 1
            chat.remember("", message.text)
        elif (bot := self._bot(entry, message.name)) is None:
            self.passed_over[PassedOver.OTHER_AGENTS] += 1
            self._end_reply(chat)
            chat.is_answered = True
        else:
            self._add_bubble(chat, message, bot, entry)

    def _add(self, entry: LogEntry) -> None:
        is_kept = entry.conversation is not None or entry.is_one_message
        chat = self._chats.pop(entry.conversation, None) if is_kept else None
        self._characters -= chat.size if chat else 0
        replies = sum(one.speaker is Speaker.BOT for one in entry.before + entry.messages)
        if chat is None or replies > 1:  # The record has its own history.
            if chat:
                self._end_reply(chat)
            chat = _Thread()
        if entry.conversation is None:  # Rows with no id may be of different conversations.
            chat.replies = []
        try:
            for index, message in enumerate(entry.before + entry.messages):
                self._follow(chat, message, entry, is_new=index >= len(entry.before))
        finally:
            if not entry.is_one_message:
                self._end_reply(chat)
                chat.is_answered = True
                self.passed_over[PassedOver.UNANSWERED] += (
                    entry.messages[-1].speaker is Speaker.USER
                )
            if is_kept:
                self._chats[entry.conversation] = chat
                self._characters += chat.size

    def _forget_past(self, count: int) -> None:
        while len(self._chats) > count or self._characters > _MOST_CHARACTERS:
            _, chat = self._chats.popitem(last=False)
            self._characters -= chat.size
            self._end_reply(chat)

    def run(self, log: Log) -> Iterator[LogEntry | Unread]:
        """Judge a log's replies. Yields each entry when it is done, or what kept it from that."""
        self._log = log
        earlier = {tally: len(tally.examples) for tally in self.tallies.values()}
        for entry in log.entries():
            try:
                if isinstance(entry, LogEntry):
                    self._add(entry)
                    self._forget_past(MOST_CONVERSATIONS)
                    self.lines_read += 1
            except ConfigError as error:
                entry = Unread(entry.line, error)
            self.lines_lost += entry.lines if isinstance(entry, Unread) else 0
            yield entry
        self._forget_past(0)
        self.passed_over.update(log.passed_over)
        for tally, count in earlier.items():
            tally.examples[count:] = sorted(tally.examples[count:], key=lambda one: one["line"])
