"""WhatsApp's "Export chat" as records.

An iPhone writes `[date, time] Name: text`, and Android `date, time - Name: text`. Further lines of
a text are bare. Dates are written as the phone's language has them.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..._core.errors import problem
from ..._core.translation import tr
from .dates import is_long_after, read_date
from .files import MAX_RECORD, LogText, Record, Unread, unreadable
from .names import LISTS

_DAY = r"\d{1,4}[./-]\s?\d{1,2}[./-]\s?\d{1,4}\.?"
_HOUR = r"\d{1,2}(?:\s?(?:[:.h]|min)\s?\d\d){1,2}[^\d\]:,\u2013-]{0,20}?"
_STAMP = rf"{_DAY},?\s(?:[^\W\d]{{1,4}}\s)?{_HOUR}|{_HOUR},\s{_DAY}"
_CHAT_LINE = re.compile(
    rf"[\u200e\u200f\ufeff]*(?P<bracket>\[)?(?P<date>{_STAMP})(?(bracket)\]\s|\s[-\u2013]\s)"
    r'(?:(?P<name>[^:"“«„]{1,80}?)\s?:(?:[ \xa0]|(?=[\r\n])|$))?'
)
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_MOST_DATED_LINES = 30  # In one message.
# What WhatsApp writes itself: after a text, and before it or in its place. An iPhone starts its own
# words with U+200E, and Android puts most of them in angle brackets.
_NOT_TYPED_AT_END = re.compile(
    r"\u200e?<[\w ]{0,30}(?:edit|modifi|bearbeit)[\w .]{0,30}>\Z"
    r"|\u200e(?<!\w\.\w\w\w \u200e)(?:<[^<>\n]*>|[\w ]{1,40})\Z"
)
_NOT_TYPED = re.compile(
    r".{1,200}\.\w{2,5} \((?:file|archivo|arquivo|ficheiro|fichier|datei) \w+\)$"
    r"|.{1,200}\.\w{2,5}(?: •)? \u200e.*|\u200e(?s:.*)|<[^\W\d]+(?::? [\w.'\u2019-]+){1,7}>$"
    rf"|(?:{'|'.join(LISTS['whatsapp']['notices'])})\.?\Z"
    r"|(?:\w+ ){1,3}(?:calls|llamadas|chamadas|ligações|appels|anrufe) [^\n]{0,50}"
    r"(?:end-to-end|extremo a extremo|ponta a ponta|bout en bout|ende-zu-ende).*",
    re.IGNORECASE | re.MULTILINE,
)


class _Message(NamedTuple):
    line: int
    start: re.Match[str]
    lines: list[str]

    def record(self) -> Record | Unread:
        text = "".join(self.lines)
        if error := unreadable(text):
            return Unread(self.line, error, len(self.lines))
        text = re.sub(r"\r\n?", "\n", text[self.start.end() :]).rstrip()
        text, name = _NOT_TYPED_AT_END.sub("", text), self.start["name"]
        if placeholder := _NOT_TYPED.match(text):
            text = text[placeholder.end() :]
        value = {"speaker": name or "activity", "text": text if name else "", "chat_id": "chat"}
        value = {key: _DIRECTION_MARKS.sub("", one).strip() for key, one in value.items()}
        return Record(self.line, value | {"date": self.start["date"]})


def _punctuation(start: re.Match[str]) -> list[str]:
    return re.findall(r"[\[/,:-]|\d{4}", re.sub(r"\d", "0", start[0][: start.end("date")]))


def _rejoin_dated_lines(pending: list[_Message], start: re.Match[str]) -> None:
    """A list of appointments looks like messages, until the next real one is earlier than they."""
    now, first = read_date(start["date"]), len(pending)
    while first and is_long_after(read_date(pending[first - 1].start["date"]), now, 3600):
        first -= 1
    real = {start["name"], pending[first - 1].start["name"]} - {None} if first else None
    if real and real.isdisjoint(one.start["name"] for one in pending[first:]):
        pending[first - 1].lines.extend(line for one in pending[first:] for line in one.lines)
        del pending[first:]


def is_whatsapp(head: str) -> bool:
    lines = islice(filter(str.strip, head.splitlines()), 3)
    return not head.startswith("{") and any(map(_CHAT_LINE.match, lines))


def whatsapp_records(text: LogText) -> Iterator[Record | Unread]:
    pending: list[_Message] = []
    size = 0
    for number, line in enumerate(text.lines(), 1):
        start = _CHAT_LINE.match(line)
        if start and (
            start["name"] or not pending or _punctuation(start) == _punctuation(pending[-1].start)
        ):
            _rejoin_dated_lines(pending, start)
            pending.append(_Message(number, start, [line]))
            size = len(line)
            if len(pending) > _MOST_DATED_LINES:
                yield pending.pop(0).record()
        elif pending and size <= MAX_RECORD:
            pending[-1].lines.append(line)
            size += len(line)
        elif not pending and line.strip():
            yield Unread(number, problem("invalid-log", tr("the line has no date and no speaker")))
    yield from (one.record() for one in pending)
