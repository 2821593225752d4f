"""The audit of a log: each reply goes to its bot's tally, with the conversation that led to it.

Its words vary with the persona, the history, the policies and the retry. What they all share is a
sentence such as "Answer me in plain text.", inside the parentheses that end the message.
"""

import re
from collections import Counter, OrderedDict, deque
from collections.abc import Hashable, Iterator, Mapping, Sequence
from enum import StrEnum, auto
from functools import cache
from typing import Any, NamedTuple

from .._bundled import locales, words
from .._errors import ConfigError, Diagnostic, problem, quoted
from .._logs.exchanges import Exchange, exchange_of, records_in
from .._logs.messages import Message, unknown_shape
from .._logs.names import BOT_OR_STAFF, Speaker, plain_name
from .._logs.records import Record, Unread
from .._model.persona import Personality
from .._model.spelling import guess
from .._model.texts import display_name
from .._rules.rule import RECENT_REPLIES
from .._translation import tr
from .checking import check_reply

MOST_CONVERSATIONS = 10_000
_MOST_CHARACTERS = 8 << 20


class RecentTexts:
    """A few texts for each key. Those that were set longest ago are forgotten first."""

    def __init__(self) -> None:
        self._texts: OrderedDict[Hashable, tuple[str, ...]] = OrderedDict()
        self._characters = 0

    def get(self, key: Hashable) -> tuple[str, ...]:
        return self._texts.get(key, ())

    def set(self, key: Hashable, texts: tuple[str, ...]) -> None:
        self._characters += sum(map(len, texts)) - sum(map(len, self._texts.pop(key, ())))
        self._texts[key] = texts
        while len(self._texts) > MOST_CONVERSATIONS or self._characters > _MOST_CHARACTERS:
            self._characters -= sum(map(len, self._texts.popitem(last=False)[1]))


_LONGEST = 20_000  # Characters. Directives have no limit of their own.
_LEAD_INS = ("reply_with_rules", "stress")


def _wordings(table: dict[str, Any]) -> Iterator[str]:
    for entry in table.values():
        if isinstance(entry, dict):
            yield from _wordings(entry)
        else:
            yield from [entry] if isinstance(entry, str) else entry


def _signs(locale: str) -> Iterator[str]:
    say, of_prompt = words(locale, "reminder"), words(locale)
    names = [*of_prompt["languages"].values(), of_prompt["other_language"]]
    # A known language, or a name. With any word, this would also be a user's "in one word".
    fillers = {"{language}": f"(?:{'|'.join(map(re.escape, names))}|[A-Z])"}
    clauses = [
        "".join(
            fillers.get(piece, r"\S+") if piece.startswith("{") else re.escape(piece)
            for piece in re.split(r"(\{\w+\})", clause)
        )
        for clause in _wordings(say)
        if " " in clause and clause[0].islower()
    ]
    lead_ins = "|".join(re.escape(say[key].partition("{")[0]) for key in _LEAD_INS)
    yield rf"(?:{lead_ins})(?:[^.,]{{1,60}}, )?(?:{'|'.join(clauses)})"
    yield re.escape(say["reply_in_character"])


@cache
def _sign() -> re.Pattern[str]:
    return re.compile("|".join(sign for locale in locales() for sign in _signs(locale)))


def _last_parenthesis(text: str) -> int | None:
    """Where the parenthesis opens that the text's last character closes."""
    depth, start = 0, max(len(text) - _LONGEST, 0)
    for mark in reversed(list(re.finditer("[()]", text[start:]))):
        depth += 1 if mark[0] == ")" else -1
        if depth == 0:
            return start + mark.start()
    return None


def without_reminder(message: str) -> str:
    text = message.rstrip()
    start = _last_parenthesis(text) if text.endswith((".)", "!)", "?)")) else None
    return text[:start].rstrip() if start is not None and _sign().search(text, start) else message


_EXAMPLES_A_RULE = 3
_EXCERPT = 80


def _excerpt(reply: str, found: Diagnostic) -> str:
    line = re.split(r"\r\n|\r|\n", reply)[found.line - 1] if found.line else " ".join(reply.split())
    start = max((found.column or 1) - _EXCERPT // 2, 0)
    before, after = "…" if start else "", "…" if len(line) > start + _EXCERPT else ""
    return before + line[start : start + _EXCERPT] + after


class Tally:
    def __init__(self, persona: Personality, lists_all: bool) -> None:
        self.persona, self._lists_all = persona, lists_all
        self.replies = self.clean = 0
        self.rules: Counter[str] = Counter()
        self.examples: list[dict[str, Any]] = []

    @property
    def rate(self) -> float | None:
        return self.clean / self.replies if self.replies else None

    def add(self, reply: str, message: str, history: Sequence[str], line: int) -> None:
        findings = check_reply(self.persona, reply, message=message, history=history)
        self.replies += 1
        if not findings:
            self.clean += 1
        for rule, found in {found.rule: found for found in reversed(findings)}.items():
            self.rules[rule] += 1
            if self._lists_all or self.rules[rule] <= _EXAMPLES_A_RULE:
                excerpt = _excerpt(reply, found)
                self.examples.append(
                    {"rule": rule, "line": line, "message": found.message, "excerpt": excerpt}
                )


class PassedOver(StrEnum):
    """What was understood, and is no reply for these bots to answer for."""

    OTHER_AGENTS = auto()
    STAFF = auto()
    TOOL_CALLS = auto()
    HISTORY = auto()
    UNANSWERED = auto()
    TITLE_LINES = auto()


class _Said(NamedTuple):
    message: Message
    question: str
    history: tuple[str, ...] | None  # None if the record has no other reply.


def _is_history(message: Message) -> bool:
    """What a `Turn` would count as an earlier reply."""
    return message.speaker is Speaker.BOT and bool(message.text) and not message.calls_a_tool


def _with_what_led_to_them(exchange: Exchange, question: str) -> Iterator[_Said]:
    messages = [*exchange.before, *exchange.messages]
    history: tuple[str, ...] | None = () if sum(map(_is_history, messages)) > 1 else None
    replies: deque[str] = deque(maxlen=RECENT_REPLIES)
    for index, message in enumerate(messages):
        if message.speaker is Speaker.USER:
            question = without_reminder(message.text) or question
            history = tuple(replies) or history
        elif index >= len(exchange.before):
            yield _Said(message, question, history)
        if _is_history(message):
            replies.append(message.text)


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
        self._has_ids, self._is_folder = has_ids, is_folder
        self._spellings = _other_spellings(personas)
        self._questions, self._replies = RecentTexts(), RecentTexts()
        self._names_for_the_bot: set[str] = set()

    def _bot(self, exchange: Exchange) -> str | None:
        """The id of the bot that replied, or None if it is not one of those audited."""
        is_alone = len(self.tallies) == 1
        agent = exchange.agent or (None if is_alone else exchange.other_agent_name)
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

    def _refuse_unclear_speaker(self, message: Message) -> None:
        fix = tr("call each speaker `user`, `assistant`, `staff`, `system` or `tool`")
        if message.speaker is Speaker.UNKNOWN:
            raise problem(
                "invalid-log",
                tr("the speaker {speaker} is not known", speaker=quoted(message.role)),
                fix,
            )
        if message.speaker is Speaker.BOT and message.role:
            name = plain_name(message.role)
            others = self._names_for_the_bot - {name}
            if any((name in BOT_OR_STAFF) != (other in BOT_OR_STAFF) for other in others):
                cause = tr(
                    "the log has `agent` and another word for the bot, so one may be a person"
                )
                raise problem("invalid-log", cause, fix)
            self._names_for_the_bot.add(name)

    def _judge(self, exchange: Exchange, said: _Said, chat: Hashable, line: int) -> None:
        message = said.message
        if message.calls_a_tool and not message.text.strip():
            self.passed_over[PassedOver.TOOL_CALLS] += 1
        elif (bot := self._bot(exchange)) is None:
            self.passed_over[PassedOver.OTHER_AGENTS] += 1
        else:
            history = self._replies.get((bot, chat)) if said.history is None else said.history
            self.tallies[bot].add(message.text, said.question, history, line)
            if chat is not None and _is_history(message):
                self._replies.set((bot, chat), (*history, message.text)[-RECENT_REPLIES:])

    def _add(self, exchange: Exchange, record: Record) -> Iterator[ConfigError]:
        chat: Hashable = exchange.conversation
        question = ""
        if exchange.is_one_message:
            # With no id, a row still answers the user's row above it, but has no history.
            row_of = chat or record.array
            question = "".join(self._questions.get(row_of))
            chat = row_of if question else chat
            if (one := exchange.messages[0]).speaker is Speaker.USER:
                self._questions.set(row_of, (without_reminder(one.text) or question,))
        elif exchange.messages[-1].speaker is Speaker.USER:
            self.passed_over[PassedOver.UNANSWERED] += 1
        self.passed_over[PassedOver.HISTORY] += sum(map(_is_history, exchange.before))
        for said in _with_what_led_to_them(exchange, question):
            try:
                self._refuse_unclear_speaker(said.message)
                if said.message.speaker is Speaker.BOT:
                    self._judge(exchange, said, chat, record.line)
                elif said.message.speaker is Speaker.STAFF:
                    self.passed_over[PassedOver.STAFF] += 1
            except ConfigError as error:
                yield error

    def add(self, record: Record) -> Iterator[Unread]:
        """Judge a record's replies. Yields what kept any of them from being read."""
        try:
            for value in records_in(record.value):
                try:
                    errors = list(self._add(exchange_of(value), record))
                except ConfigError as error:
                    errors = [error]
                yield from (Unread(record.line, error) for error in errors[:1])
        except RecursionError:
            yield Unread(record.line, unknown_shape())
