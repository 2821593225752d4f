"""A whole log as entries, oldest first, with each speaker known.

It is read twice, so that it need not be held: once to learn who speaks in it and whether it is in
order, and once for its entries.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from enum import StrEnum, auto
from functools import lru_cache
from itertools import chain, islice
from typing import IO

import attrs

from ..._core.errors import ConfigError, problem, quoted
from ..._core.model.spelling import unaccented
from ..._core.translation import tr
from . import files, names, whatsapp
from .dates import MOST_CONVERSATIONS, Dated, DateOrder, read_date
from .files import Record, Unread
from .names import Fields, Speaker, fields_of, plain_name
from .records import LogEntry, LoggedMessage, entry_of, records_in, unknown_shape

# A table's columns are told apart by its first rows: this many, or fewer if they are long.
_SAMPLE = 200
_SAMPLE_SIZE = 1 << 20
_MOST_NAMED = 6
_Score = Callable[[list[str]], float]  # How well a column's cells suit a name.


class PassedOver(StrEnum):
    """What was understood, and is no reply for these bots to answer for."""

    OTHER_AGENTS = auto()
    STAFF = auto()
    TOOL_CALLS = auto()
    ATTACHMENTS = auto()
    TRACE_STEPS = auto()
    HISTORY = auto()
    UNANSWERED = auto()
    TITLE_LINES = auto()


def known_shapes() -> str:
    return tr(
        'a JSON record is {"message": ..., "reply": ...}, {"messages": [...]}, '
        '{"role": ..., "content": ...} or the response of a model\'s API; '
        "a CSV file has a `reply` column, or `role` and `text`"
    )


def _listed(labels: Collection[str]) -> str:
    return ", ".join(map(quoted, islice(labels, _MOST_NAMED))) + "…" * (len(labels) > _MOST_NAMED)


@lru_cache(maxsize=1024)
def _name_key(name: str) -> str:
    """The same for `Sofía`, `~ sofia` and `Sofía (bot)`, and for any spacing of a phone number."""
    words = re.findall(r"[^\W_]+", unaccented(name) if plain_name(name) else name.casefold())
    return "".join([word for word in words if word not in names.BOT_COLUMN] or words) or name


class _Participants:
    """Who speaks in a log, and so which of them is the bot."""

    def __init__(self, bot_names: Iterable[str], is_stated: bool) -> None:
        self._bot_names, self._is_stated = set(map(_name_key, bot_names)), is_stated
        self.speakers: set[Speaker] = set()
        self._roles: set[str] = set()
        self._labels: dict[str, None] = {}
        self._sender_names: set[str] = set()  # The names behind a word such as `outbound`.
        self._has_bot = False
        self.inferred: dict[Speaker, dict[str, None]] = defaultdict(dict)

    def is_bots_name(self, label: str) -> bool:
        return bool(label) and _name_key(label) in self._bot_names

    def _is_the_bot(self, message: LoggedMessage) -> bool:
        if self._is_stated:
            is_named = self.is_bots_name(message.name) and message.speaker is not Speaker.USER
            return is_named or self.is_bots_name(message.role)
        if message.speaker is Speaker.BOT and plain_name(message.role) not in names.BOT_OR_STAFF:
            return bool(message.role)
        return message.speaker in (Speaker.BOT, Speaker.UNKNOWN) and self.is_bots_name(message.name)

    def add(self, message: LoggedMessage) -> None:
        self._has_bot = self._has_bot or self._is_the_bot(message)
        self.speakers.add(message.speaker)
        self._roles.add(plain_name(message.role))
        if (label := message.name or message.role) and len(self._labels) <= _MOST_NAMED:
            self._labels[label] = None
        is_a_name = message.name and not re.search(r"\d", message.name)
        if message.speaker is Speaker.BOT and is_a_name and len(self._sender_names) < 2:
            self._sender_names.add(message.name)

    def refuse_if_bot_is_unknown(self) -> None:
        has_people = not self.speakers.isdisjoint((Speaker.UNKNOWN, Speaker.STAFF))
        lacks_a_bot = has_people and Speaker.BOT not in self.speakers
        is_unclear = lacks_a_bot or len(self._sender_names) > 1
        if self._is_stated and self.speakers and not self._labels:
            raise problem("invalid-log", tr("the log names no speakers"), tr("leave out --bot"))
        if self._labels and not self._has_bot and (is_unclear or self._is_stated):
            found = _listed(self._labels)
            message = tr("it is not known which of these is the bot: {names}", names=found)
            fix = tr("give its name with --bot, as the log writes it")
            raise problem("invalid-log", message, fix)

    def identify(self, messages: list[LoggedMessage]) -> list[LoggedMessage]:
        return [message._replace(speaker=self._speaker(message)) for message in messages]

    def _speaker(self, message: LoggedMessage) -> Speaker:
        role, speaker = plain_name(message.role), message.speaker
        if self._is_the_bot(message):
            return Speaker.BOT
        if role == "user" and {"contact", "agentbot"} <= self._roles:  # Chatwoot's words.
            return Speaker.STAFF
        if speaker is Speaker.UNKNOWN:
            if not self._has_bot and self._roles.isdisjoint(names.BOT_OR_STAFF):
                cause = tr("the speaker {speaker} is not known", speaker=quoted(message.name))
                raise problem("invalid-log", cause, tr("if it is the bot, name it with --bot"))
            speaker = Speaker.STAFF if Speaker.USER in self.speakers else Speaker.USER
        elif speaker is Speaker.BOT and role and self._has_bot:
            speaker = Speaker.STAFF
        elif speaker is not Speaker.BOT or not message.name:
            return speaker
        if message.text and len(self.inferred[speaker]) <= _MOST_NAMED:
            self.inferred[speaker][message.name or message.role] = None
        return speaker


def _columns_by_shape(rows: list[Fields], is_bots_name: Callable[[str], bool]) -> dict[str, str]:
    """What to call the columns whose names say nothing, going by what is in them."""
    columns = {key: [str(row.get(key) or "").strip() for row in rows] for key in rows[0]}
    found: dict[str, str] = {}

    def named(*known: str) -> list[str]:
        return [key for key in columns if found.get(key, key) in known]

    def pick_column(name: str, score: _Score, besides: Iterable[str] = ()) -> None:
        """It takes twice the score of any other column. A copy of one in `besides` is left out."""
        taken = [*map(columns.get, besides)]
        free = (key for key in columns if key not in found and columns[key] not in taken)
        scores = Counter({key: score(columns[key]) for key in free})
        (best, high), (_, second), *_ = [*scores.most_common(2), ("", 0), ("", 0)]
        if high and high >= 2 * second:
            found[best] = name

    def date_score(cells: list[str]) -> float:
        return len(set(cells)) * all(re.search(r"\d[:/.-]\d", c) and read_date(c) for c in cells)

    def text_score(cells: list[str]) -> float:
        return sum(len(re.findall(r"\b[^\W\d]+\b", cell)) for cell in set(cells))

    def speaker_score(cells: list[str]) -> float:
        count = sum(
            is_bots_name(c) or names.SPEAKERS.get(plain_name(c)) is Speaker.BOT for c in cells
        )
        return len(cells) / 10 <= count < len(cells)

    def kind_score(cells: list[str]) -> float:
        """For a column that says what kind of speaker each name is."""
        kinds = [kind for cell in cells if (kind := names.SPEAKERS.get(plain_name(cell)))]
        return len(kinds) * (len(set(kinds)) > 1 and 2 * len(kinds) > len(cells))

    def id_score(cells: list[str]) -> float:
        pairs = set(zip(cells, *map(columns.get, speakers), strict=True))
        ids = Counter(pair[0] for pair in pairs)  # With the number of speakers in each.
        is_shared = sum(count > 1 for count in ids.values()) > max(len(ids) / 2, 1)
        are_roles = any(names.SPEAKERS.get(plain_name(cell)) for cell in ids)
        return len(ids) * (is_shared and all(cells) and not are_roles and not date_score(cells))

    if not named(*names.DATE):
        pick_column("date", date_score, besides=names.TIME)
    if named(*names.ANSWER):
        return found
    if not named(*names.ROLE) and (bot := next(filter(is_bots_name, columns), None)):
        found |= {bot: "reply"} | dict.fromkeys(named(*names.USER_COLUMN)[:1], "message")
        if not named(*names.QUESTION):
            pick_column("message", text_score)
        return found
    speakers = named(*names.ROLE, *names.MAYBE_ROLE, *names.ROLE_FLAGS)
    if not named(*names.ROLE):
        pick_column("speaker", speaker_score, besides=speakers)
    elif not any(speaker_score(columns[key]) for key in speakers):
        pick_column("direction", speaker_score)
    if "direction" not in found.values() and not any(kind_score(columns[k]) for k in speakers):
        pick_column("direction", kind_score, besides=speakers + named("speaker"))
    if any(key in map(plain_name, columns[key]) for key in found if found[key] == "speaker"):
        return {}  # What was taken for the header is a message.
    if speakers := speakers + named("speaker", "direction"):
        if not named(*names.TEXT):
            pick_column("text", text_score)
        if not named(*names.CONVERSATION_ID, "to"):
            pick_column("conversation", id_score)
    return found


def _in_order(messages: list[LoggedMessage]) -> list[LoggedMessage]:
    dates = DateOrder()
    for date in filter(None, (message.date for message in messages)):
        dates.add(None, date)
    if dates.is_in_order:
        return messages
    items = [Dated(None, one.date, one.speaker is Speaker.USER) for one in messages]
    return [messages[index] for index in dates.order(items)]


class Log:
    """`source` must be seekable. With `is_stated`, only a speaker in `bot_names` is the bot."""

    def __init__(
        self,
        source: IO[bytes],
        name: str,
        bot_names: Iterable[str],
        *,
        is_stated: bool,
        is_a_sheet: bool = False,
    ) -> None:
        self._source, self.name, self._is_a_sheet = source, name, is_a_sheet
        self._participants, self._dates = _Participants(bot_names, is_stated), DateOrder()
        self._columns: dict[str, str] = {}
        self._first_speakers: dict[Hashable, tuple[str, str]] = {}  # By conversation.
        self._has_dialogue = self._has_outer_steps = self._is_whatsapp = False
        self._unread_date = ""
        self._first_and_last: list[Speaker] = []  # The speakers, among rows with no date.
        self.passed_over: Counter[PassedOver] = Counter()

    @property
    def has_users(self) -> bool:
        return not self._participants.speakers.isdisjoint((Speaker.USER, Speaker.UNKNOWN))

    def _records(self, text: files.LogText) -> Iterator[Record | Unread]:
        self._is_whatsapp = whatsapp.is_whatsapp(text.head)
        if self._is_whatsapp:
            return whatsapp.whatsapp_records(text)
        header = files.find_header(text.head)
        records = (
            files.csv_records(text, header, counts_rows=self._is_a_sheet)
            if header
            else files.json_records(text)
        )
        sample: list[Record | Unread] = []
        while len(sample) < _SAMPLE and text.taken < _SAMPLE_SIZE and (one := next(records, None)):
            sample.append(one)
        values = (one.value for one in sample if isinstance(one, Record))
        rows: list[Fields] = [fields_of(value) for value in values if isinstance(value, dict)]
        if rows and not any(isinstance(cell, list | dict) for row in rows for cell in row.values()):
            self._columns = _columns_by_shape(rows, self._participants.is_bots_name)
        columns = [self._columns.get(key, key) for key in header.columns] if header else []
        is_a_table = header or self._is_a_sheet or re.search(r"(?i)\.[ct]sv(\.gz)?$", self.name)
        if is_a_table and not files.holds_replies(columns) and text.head.lstrip()[:1] not in "{[":
            if not files.is_utf8(text.head):
                message = tr("the log is not UTF-8 text")
                raise problem("not-utf8", message, tr("save it as CSV UTF-8"))
            message = tr("no column is known to hold the replies")
            raise problem("invalid-log", message, known_shapes())
        self.passed_over[PassedOver.TITLE_LINES] = header.line - 1 if header else 0
        return chain(sample, records)

    def _entries_in(self, record: Record) -> Iterator[LogEntry | Unread]:
        value = record.value
        if self._columns and isinstance(value, dict):
            value = {self._columns.get(key, key): cell for key, cell in fields_of(value).items()}
        for one in records_in(value):
            try:
                if (entry := entry_of(one, record.line)) is None:
                    self.passed_over[PassedOver.TRACE_STEPS] += 1
                elif entry.is_one_message and entry.messages[0].role + entry.messages[0].name:
                    yield entry._replace(conversation=entry.conversation or record.array)
                else:
                    yield entry._replace(messages=_in_order(entry.messages))
            except ConfigError as error:
                yield Unread(record.line, error)

    def _raw_entries(self) -> Iterator[LogEntry | Unread]:
        self.passed_over.clear()
        with files.open_text(self._source) as text:
            for record in self._records(text):
                try:
                    yield from self._entries_in(record) if isinstance(record, Record) else [record]
                except RecursionError:
                    yield Unread(record.line, unknown_shape())

    def _learn_from(self, entry: LogEntry) -> None:
        for message in entry.before + entry.messages:
            self._participants.add(message)
        self._has_outer_steps |= not entry.is_inner_step
        speaker = entry.messages[0].role, entry.messages[0].name
        if entry.is_one_message and any(speaker) and not self._has_dialogue:
            first = self._first_speakers.setdefault(entry.conversation, speaker)
            self._has_dialogue = first != speaker or len(self._first_speakers) > MOST_CONVERSATIONS
        # A phone writes in the order of the chat, even when its clock was changed.
        if entry.date and (entry.conversation or entry.is_one_message) and not self._is_whatsapp:
            if date := read_date(entry.date):
                self._dates.add(entry.conversation, date)
            else:
                self._unread_date = self._unread_date or entry.date

    def _with_speakers(self) -> Iterator[LogEntry | Unread]:
        # An id that no two speakers share is a speaker's own, such as their phone number.
        has_ids = self._has_dialogue or len(set(self._first_speakers.values())) < 2
        for entry in self._raw_entries():
            if isinstance(entry, Unread):
                yield entry
            elif entry.is_inner_step and self._has_outer_steps:
                self.passed_over[PassedOver.TRACE_STEPS] += 1
            else:
                yield self._identified(entry if has_ids else entry._replace(conversation=None))

    def _identified(self, entry: LogEntry) -> LogEntry | Unread:
        try:
            before, messages = map(self._participants.identify, (entry.before, entry.messages))
        except ConfigError as error:
            return Unread(entry.line, error)
        if entry.is_one_message and not entry.date:
            self._first_and_last[1:] = [messages[0].speaker]
        return entry._replace(before=before, messages=messages)

    def _sorted(self) -> Iterator[LogEntry | Unread]:
        entries = list(self._with_speakers())
        yield from (one for one in entries if isinstance(one, Unread))
        read = [one for one in entries if isinstance(one, LogEntry)]
        items = [
            Dated(one.conversation, read_date(one.date), one.messages[-1].speaker is Speaker.USER)
            for one in read
        ]
        yield from (read[index] for index in self._dates.order(items))

    def entries(self) -> Iterator[LogEntry | Unread]:
        """Raises if the log as a whole cannot be read with confidence."""
        try:
            for entry in self._raw_entries():
                if isinstance(entry, LogEntry):
                    self._learn_from(entry)
            if "reply" not in self._columns.values():
                self._participants.refuse_if_bot_is_unknown()
            yield from self._with_speakers() if self._dates.is_in_order else self._sorted()
        except ConfigError as error:
            raise ConfigError([attrs.evolve(error.diagnostics[0], file=self.name)]) from None

    def assumptions(self) -> Iterator[str]:
        """What was worked out and not stated, for the reader to check."""
        for column, name in self._columns.items():
            yield tr(
                "the column {column} was read as {name}", column=quoted(column), name=quoted(name)
            )
        if labels := self._participants.inferred[Speaker.BOT]:
            yield tr("read as the bot: {names}", names=_listed(labels))
        if labels := self._participants.inferred[Speaker.USER]:
            yield tr("read as users: {names}", names=_listed(labels))
        if labels := self._participants.inferred[Speaker.STAFF]:
            yield tr("read as staff, and not checked: {names}", names=_listed(labels))
        if not self._dates.is_in_order:
            yield tr("the log is not oldest first, so it was read in the order of its dates")
        elif date := self._dates.ambiguous:
            yield tr(
                "{date} could have the day or the month first, so the log's own order was kept",
                date=quoted(date.text),
            )
        if self._first_and_last == [Speaker.BOT, Speaker.USER]:
            yield tr("the log has no dates and looks newest first; if it is, turn it round")
        if self._unread_date:
            yield tr(
                "dates such as {date} were not understood, so check that the log is oldest first",
                date=quoted(self._unread_date),
            )
