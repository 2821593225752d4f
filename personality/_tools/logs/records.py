"""A record of a log as messages, whatever is wrapped around them."""

import html
import json
import re
from collections.abc import Hashable, Iterator
from contextlib import suppress
from itertools import count, takewhile, zip_longest
from typing import Any, NamedTuple

from ..._core.errors import ConfigError, problem, quoted
from ..._core.translation import tr
from ..._guard.content import result_text
from . import names
from .dates import LogDate, read_date
from .files import not_json
from .names import Fields, Speaker, fields_of, plain_name

_TEXT_KEYS = (*names.TEXT, *names.INSTEAD_OF_TEXT)
_CONTENT_KEYS = (*names.ANSWER, *names.TEXT, *names.QUESTION, names.MESSAGES)
_LONGEST_ID = 200
_DEEPEST_LIST = 2
_TAG = re.compile(r'<(?:a [^<>]*?href="([^"<>]*)")?[^<>]*>')  # With a link's address.


class LoggedMessage(NamedTuple):
    speaker: Speaker
    text: str = ""
    role: str = ""  # The log's word for the kind of speaker.
    name: str = ""  # What else it calls them.
    date: LogDate | None = None
    calls_a_tool: bool = False
    is_attachment: bool = False  # Or deleted: it has no text to judge.
    is_alternative: bool = False  # A second choice of the model's, which nobody answered.


class LogEntry(NamedTuple):
    line: int
    agent: str | None  # From `agent`.
    other_agent_name: str | None  # From a key such as `bot_id`, which may hold a provider's id.
    conversation: Hashable
    date: str
    before: list[LoggedMessage]  # What only led up to the messages that are to be judged.
    messages: list[LoggedMessage]
    is_one_message: bool  # What it answers is in an earlier record.
    is_inner_step: bool  # Of a trace, whose outermost step has the same reply.


def unknown_shape() -> ConfigError:
    return problem("invalid-log", tr("the line has no reply in a shape that is known"))


def _two_replies(first: str, key: str, fix: str) -> ConfigError:
    message = tr("either {first} or {key} could be the reply", first=quoted(first), key=quoted(key))
    return problem("invalid-log", message, fix)


def _first_key(fields: Fields, keys: tuple[str, ...]) -> str | None:
    """The first of the keys that holds something."""
    return next((key for key in keys if fields.get(key) not in (None, "", [], {})), None)


def _first_text(fields: Fields, keys: tuple[str, ...]) -> str | None:
    ids = (fields[key] for key in keys if key in fields)
    texts = (str(one).strip()[:_LONGEST_ID] for one in ids if isinstance(one, str | int | float))
    return next(filter(None, texts), None)


def _date(fields: Fields) -> str:
    day, time = _first_text(fields, names.DATE) or "", _first_text(fields, names.TIME) or ""
    return f"{day} {time}".strip() if ":" in time and ":" not in day else day or time


def _speaker_labels(fields: Fields) -> Iterator[tuple[str, bool]]:
    """What a message calls its speaker, and whether that may be a name."""
    for key in filter(fields.__contains__, names.ROLE_FLAGS):
        yield names.ROLE_FLAGS[key][str(fields[key]).lower() not in names.TRUE], False
    for key in filter(fields.__contains__, (*names.ROLE, *names.MAYBE_ROLE)):
        if isinstance(value := fields[key], dict):  # Such as `"author": {"type": "bot"}`.
            yield _first_text(value, ("role", "type")) or "", False
            yield _first_text(value, ("name",)) or "", True
        elif key == "messagetype" and "content" in fields and str(value) in names.CHATWOOT_TYPES:
            yield names.CHATWOOT_TYPES[str(value)], False
        else:
            yield _first_text(fields, (key,)) or "", key in names.ROLE
    if "lc" in fields and isinstance(path := fields.get("id"), list) and path:  # LangChain's class.
        yield str(path[-1]), False


def _author(fields: Fields) -> LoggedMessage | None:
    """A message with no text yet, if the fields say whose it is."""
    roles, name = {}, ""
    for label, may_be_a_name in _speaker_labels(fields):
        if speaker := names.SPEAKERS.get(plain_name(label)):
            roles[label] = speaker
        elif may_be_a_name:
            name = name or label
    if Speaker.NOTICE in roles.values():
        return LoggedMessage(Speaker.NOTICE)
    if not roles and not name:
        return None
    role, speaker = next(iter(roles.items()), ("", Speaker.UNKNOWN))
    if plain_name(role) == "user" and any(plain_name(one) in names.OUTBOUND for one in roles):
        speaker = Speaker.STAFF  # A user of the help desk.
    elif fields.get("role") == "user":
        name = name or _first_text(fields, ("name",)) or ""
    return LoggedMessage(speaker, "", role, name, read_date(_date(fields)))


def _calls_a_tool(fields: Fields) -> bool:
    # A table has no null, and spells out an empty list.
    return any(
        fields.get(key) and fields[key] not in ("[]", "null", "None")
        for key in ("toolcalls", "functioncall")
    )


def _is_piece_of_a_stream(fields: Fields) -> bool:
    """Ollama's have `done: false`, and OpenAI's and Anthropic's a `delta`."""
    return (fields.get("done") is False and "model" in fields) or bool(fields.get("delta"))


class _Content(NamedTuple):
    texts: tuple[str, ...] = ()
    calls_a_tool: bool = False
    is_understood: bool = True
    given: tuple[LoggedMessage, ...] = ()  # Tools' results, and a system prompt, among the parts.


def _part(fields: Fields) -> _Content:
    kinds = [plain_name(str(fields[key])) for key in names.PART_KIND if fields.get(key)]
    # Gemini's and Bedrock's parts have no kind, and their key says what they are.
    kinds = kinds or [key for key, value in fields.items() if value]
    if any(map(names.REASONING.fullmatch, kinds)):
        return _Content()
    if "systemprompt" in kinds or any(map(names.TOOL_RESULT.fullmatch, kinds)):
        speaker = Speaker.SYSTEM if "systemprompt" in kinds else Speaker.TOOL
        result = fields.get("content") or fields.get("output") or fields
        return _Content(given=(LoggedMessage(speaker, result_text(result)),))
    is_call = any(map(names.TOOL_CALL.fullmatch, kinds))
    if key := _first_key(fields, _TEXT_KEYS):
        return _content(fields[key])._replace(calls_a_tool=is_call)
    return _Content((), is_call, is_understood=is_call or fields.get("text") == "")


def _content(value: Any) -> _Content:
    if value is None or isinstance(value, str):
        return _Content((value,) if value else ())
    if isinstance(value, dict):
        return _part(fields_of(value))
    if not isinstance(value, list):
        return _Content(is_understood=False)
    parts = [_content(part) for part in value]
    return _Content(
        tuple(text for part in parts for text in part.texts),
        any(part.calls_a_tool for part in parts),
        all(part.is_understood for part in parts),
        tuple(one for part in parts for one in part.given),
    )


def _content_messages(
    value: Any, author: LoggedMessage, *, is_call: bool = False
) -> list[LoggedMessage]:
    content = _content(value)
    is_call = is_call or content.calls_a_tool
    if author.speaker is Speaker.BOT and not (content.texts or is_call or content.is_understood):
        raise problem("invalid-log", tr("the reply is not text"))
    # A provider cuts a reply into parts at each citation. A user's parts are paragraphs.
    text = ("\n" if author.speaker is Speaker.USER else "").join(content.texts)
    own = [author._replace(text=text, calls_a_tool=is_call)]
    return [*content.given, *(own if text or is_call or not content.given else [])]


def _from_a_help_desk(message: LoggedMessage) -> LoggedMessage:
    """There, `system` is no prompt, a message with no text is a file, and a text may be HTML."""
    text = message.text
    if re.match(r"<(p|div)\b", text) and text.rstrip().endswith(("</p>", "</div>")):
        text = re.sub(r"<br ?/?>|</(?:p|div|li)>", "\n", text)
        text = html.unescape(_TAG.sub(lambda tag: f"{tag[1]} " if tag[1] else "", text)).strip()
    is_notice = message.speaker is Speaker.SYSTEM
    return message._replace(
        speaker=Speaker.NOTICE if is_notice else message.speaker,
        text=text,
        is_attachment=not text.strip() and not message.calls_a_tool,
    )


def _with_an_author(fields: Fields, author: LoggedMessage) -> list[LoggedMessage]:
    key = _first_key(fields, (*_TEXT_KEYS, *names.ENVELOPE))
    if author.speaker in (Speaker.SYSTEM, Speaker.TOOL, Speaker.NOTICE):
        messages = [author._replace(text=result_text(fields[key]) if key else "")]
    elif key and key not in _TEXT_KEYS:
        return _messages_in(fields[key], author.speaker)
    else:
        is_call = _calls_a_tool(fields)
        if author.speaker is Speaker.BOT and not is_call and fields.keys().isdisjoint(_TEXT_KEYS):
            raise unknown_shape()
        messages = _content_messages(fields[key] if key else None, author, is_call=is_call)
    role_key = _first_key(fields, (*names.ROLE, *names.MAYBE_ROLE))
    is_from_an_api = role_key in ("role", "type", "kind")
    return messages if is_from_an_api else [*map(_from_a_help_desk, messages)]


def _alternatives(choices: list[Any]) -> list[LoggedMessage]:
    """The first choice comes last, since the conversation goes on from it."""
    first, *others = (_messages_in(one, Speaker.BOT) for one in choices)
    return [*(one._replace(is_alternative=True) for other in others for one in other), *first]


def _without_an_author(fields: Fields, speaker: Speaker | None) -> list[LoggedMessage]:
    # In OpenAI's Responses, tool calls, their results and reasoning stand among the messages.
    if any(map(fields.get, names.PART_KIND)) and not _is_a_message(fields.get("message")):
        part = _part(fields)
        if part.is_understood and not part.texts:
            whose = Speaker.BOT if part.calls_a_tool else Speaker.NOTICE
            return [*part.given] or [LoggedMessage(whose, calls_a_tool=part.calls_a_tool)]
    of_speaker = names.ANSWER if speaker is Speaker.BOT else names.QUESTION
    key = _first_key(fields, (*names.ENVELOPE, *_TEXT_KEYS, *of_speaker))
    if key in names.ALTERNATIVES and isinstance(fields[key], list):
        return _alternatives(fields[key])
    if key:
        return _messages_in(fields[key], speaker)
    is_call = _calls_a_tool(fields)
    if speaker is Speaker.BOT and (is_call or any(name in fields for name in _TEXT_KEYS)):
        return [LoggedMessage(speaker, calls_a_tool=is_call)]
    raise unknown_shape()


def _is_a_message(value: Any) -> bool:
    """Whether it has a speaker and a place for a text."""
    fields = fields_of(value)
    has_text = any(key in fields for key in (*_TEXT_KEYS, *names.ENVELOPE)) or _calls_a_tool(fields)
    return fields.get("type") == "constructor" or (has_text and _author(fields) is not None)


def _has_messages(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_has_messages, value))
    inner = value.get("message") if isinstance(value, dict) else None
    return _is_a_message(value) or _is_a_message(inner)


def _messages_in(value: Any, speaker: Speaker | None = None) -> list[LoggedMessage]:
    """`speaker` is whose the text is if the value does not say. Raises if nothing does."""
    if isinstance(value, dict):
        if _is_piece_of_a_stream(fields := fields_of(value)):
            message = tr("the line is a piece of a stream")
            raise problem("invalid-log", message, tr("log the whole reply"))
        author = _author(fields)
        return _with_an_author(fields, author) if author else _without_an_author(fields, speaker)
    if isinstance(value, list) and (not speaker or _has_messages(value) or _are_texts(value)):
        return [message for item in value for message in _messages_in(item, speaker)]
    if speaker is None:
        raise unknown_shape()
    return _content_messages(value, LoggedMessage(speaker))


def _are_texts(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(one, str) for one in value)


# A whole record: what the bot was given, and what it answered.

_Exchange = tuple[list[LoggedMessage], list[LoggedMessage]]  # As `before` and `messages`.


def _decoded(key: str, value: Any) -> Any:
    """JSON that a table's cell or a tracer's export holds as text. A bot's own JSON stays text."""
    if key in names.TEXT or not isinstance(value, str) or value[:1] not in ("[", "{", '"'):
        return value
    try:
        data = json.loads(value)
    except ValueError:
        if re.match(r"\[?\{['\"]", value) and key in names.STEP_DATA:
            raise not_json() from None
        return value
    if key in names.STEP_DATA:
        return _decoded(key, data)
    is_wrapped = isinstance(data, dict) and _first_key(data, (*names.ALTERNATIVES, names.MESSAGES))
    return data if key != "reply" and (is_wrapped or _has_messages(data)) else value


def _fields(record: Fields) -> Fields:
    """With `user` and `bot` as the only texts, they are the question and the answer."""
    fields = {key: _decoded(key, value) for key, value in fields_of(record).items()}
    user, bot = (
        next((key for key in keys if isinstance(fields.get(key), str)), None)
        for keys in (names.USER_COLUMN, names.BOT_COLUMN)
    )
    if not user or not bot or any(key in fields for key in _CONTENT_KEYS):
        return fields
    others = {key: value for key, value in fields.items() if key != bot}
    return others | {"message": fields[user], "reply": fields[bot]}


def _lists(fields: Fields, depth: int = _DEEPEST_LIST) -> Iterator[tuple[str, list[Any]]]:
    """The lists in a record and in its objects, but for its request and its response."""
    for key, value in fields.items():
        if key not in _CONTENT_KEYS or key in names.CONVERSATION:
            if isinstance(value, list) and value:
                yield key, value
            elif isinstance(value, dict) and depth:
                yield from _lists(fields_of(value), depth - 1)


def _conversation(fields: Fields) -> list[LoggedMessage]:
    for key in names.CONVERSATION:
        if isinstance(fields.get(key), list) and fields[key]:
            return _messages_in(fields[key])
    if _is_a_message(fields):  # A help desk's may quote others.
        return []
    lists = [(key, one) for key, one in _lists(fields) if _has_messages(one)]
    if len(lists) > 1 and not _first_key(fields, names.ANSWER):
        raise _two_replies(lists[0][0], lists[1][0], tr("rename the one to check to `messages`"))
    opening = [fields["source"]] if _is_a_message(fields.get("source")) else []  # Intercom
    return _messages_in(opening + lists[0][1]) if len(lists) == 1 else []


def _question(fields: Fields, conversation: list[LoggedMessage]) -> list[LoggedMessage]:
    """A reply can be judged without it, so a request of an unknown shape is left out."""
    for key in (*names.QUESTION, *(() if conversation else ("body",))):
        with suppress(ConfigError):
            if fields.get(key):
                return _messages_in(fields[key], Speaker.USER)
    return []


def _context(fields: Fields) -> Iterator[LoggedMessage]:
    """A system prompt or retrieved text that stands beside the messages."""
    requests = (fields.get(key) for key in (*names.QUESTION, "body"))
    for one in (fields, *map(fields_of, requests)):
        texts = (result_text(one[key]) for key in names.CONTEXT if one.get(key))
        yield from (LoggedMessage(Speaker.SYSTEM, text) for text in texts)


def _texts(messages: list[LoggedMessage], speaker: Speaker = Speaker.BOT) -> list[str]:
    return [one.text for one in messages if one.speaker is speaker]


def _answer(fields: Fields, keys: tuple[str, ...]) -> list[LoggedMessage]:
    """The messages under whichever of the keys the record has. If it has two, they must agree."""
    answers = {
        key: _messages_in({key: fields[key]}, Speaker.BOT)
        for key in keys
        if key in fields and _first_key(fields, (key,))
    }
    first = next(iter(answers), "")
    for key, answer in answers.items():
        if _texts(answer) != _texts(answers[first]):
            raise _two_replies(first, key, tr("rename the one to check to `reply`"))
    return answers.get(first, [])


def _blank_answer(fields: Fields) -> list[LoggedMessage]:
    """What a record means whose key for the reply holds nothing."""
    if fields.get("error") and "reply" not in fields:
        raise problem("invalid-log", tr("the line has an error in place of a reply"))
    refusal = fields.get("refusal")
    text = refusal if isinstance(refusal, str) else ""
    return [LoggedMessage(Speaker.BOT, text, calls_a_tool=_calls_a_tool(fields))]


def _reply_beside(fields: Fields) -> list[LoggedMessage]:
    """A provider's response whose own keys were merged with those of its request."""
    with suppress(ConfigError):
        own = _messages_in({k: v for k, v in fields.items() if k in (*_TEXT_KEYS, "role")})
        return own if all(one.speaker is Speaker.BOT for one in own) else []
    return []


def _with_request(
    fields: Fields, conversation: list[LoggedMessage], answer: list[LoggedMessage]
) -> _Exchange:
    if _texts(answer) and _texts(answer) == _texts(conversation[-1:]):  # Logged in both places.
        conversation = conversation[:-1]
    question = [one for one in _question(fields, conversation) if one not in answer[-1:]]
    before = conversation + question
    # A graph's output is the whole of its thread, with its input inside.
    asked = _texts(before, Speaker.USER)[-1:]
    for end in range(len(answer) - 1, 0, -1):
        if asked and _texts(answer[end - 1 : end], Speaker.USER) == asked:
            return answer[:end], answer[end:]
    return before, answer


def _exchange(fields: Fields) -> _Exchange:
    conversation = []
    if "reply" in fields:  # It leaves no doubt, whatever else the record has.
        with suppress(ConfigError):
            conversation = _conversation(fields)
        answer = _answer(fields, ("reply",)) or _blank_answer(fields)
        return _with_request(fields, conversation, answer)
    author = _author(fields)
    # A tool's `output` and a piece of a stream's `response` are no answers.
    if (author and author.speaker is Speaker.TOOL) or _is_piece_of_a_stream(fields):
        return [], _messages_in(fields)
    conversation = _conversation(fields)
    last_reply = _texts(conversation[-1:])
    try:
        answer = _answer(fields, names.ANSWER)
    except ConfigError:
        if not last_reply:
            raise
        answer = []  # Beside a finished conversation, `response` may be a status.
    if last_reply and _texts(answer) in ([], last_reply):
        return [], conversation
    if conversation and not answer:
        answer = _reply_beside(fields)
    is_a_message = author and _first_key(fields, names.TEXT)
    if not answer and not is_a_message and any(key in fields for key in names.ANSWER):
        answer = _blank_answer(fields)
    if answer:
        return _with_request(fields, conversation, answer)
    return [], conversation or _messages_in(fields)


def _texts_under(fields: Fields, keys: tuple[str, ...]) -> list[Any]:
    """The texts of a list under one of the keys, or of keys such as `answer_1` and `answer_2`."""
    for key in keys:
        if _are_texts(fields.get(key)):
            return list(fields[key])
        if f"{key}1" in fields:
            numbered = (f"{key}{number}" for number in count(1))
            return [fields[one] for one in takewhile(fields.__contains__, numbered)]
    return []


def _paired_up(fields: Fields) -> list[list[Any]]:
    """Conversations, from questions and answers that are listed apart, as in MT-Bench."""
    questions = _texts_under(fields, ("turns", *names.QUESTION))
    answers = _texts_under(fields, names.ANSWER)
    choices = fields["choices"] if isinstance(fields.get("choices"), list) else []
    turns = [one.get("turns") for one in choices if isinstance(one, dict)]
    answer_lists = [one for one in turns if isinstance(one, list) and not _has_messages(one)]
    if not answer_lists and answers and len(questions) == len(answers):
        answer_lists = [answers]
    return [
        [
            {"role": role, "content": text}
            for pair in zip_longest(questions[: len(replies)], replies)
            if any(pair)
            for role, text in zip(("user", "assistant"), pair, strict=True)
        ]
        for replies in answer_lists
    ]


def _is_a_record(value: Any) -> bool:
    fields = fields_of(value)
    if fields.get("callid") or (_is_a_message(fields) and not _step_kind(fields)):
        return False
    has_columns = all(any(map(fields.get, k)) for k in (names.USER_COLUMN, names.BOT_COLUMN))
    has_answer = any(key in fields for key in names.ANSWER)
    return has_columns or has_answer or any(_has_messages(one) for _, one in _lists(fields))


def records_in(value: Any) -> Iterator[Any]:
    """A record itself, or those in its list, as in `{"data": […]}`, with the ids that it gives."""
    fields = fields_of(value)
    items: list[Any] = [{names.MESSAGES: messages} for messages in _paired_up(fields)]
    if not items and not any(key in fields for key in names.ANSWER):
        lists = [one for _, one in _lists(fields)]
        if not any(_has_messages(one) and not _is_a_record(one[0]) for one in lists):
            items = next((one for one in lists if _is_a_record(one[0])), [])
    shared = (names.AGENT, *names.OTHER_NAMES_FOR_AGENT, *names.CONVERSATION_ID)
    ids = {key: fields[key] for key in shared if _first_text(fields, (key,))} if items else {}
    for item in items:
        yield from records_in(ids | fields_of(item) if isinstance(item, dict) else item)
    if not items:
        yield value


def _step_kind(fields: Fields) -> str:
    """What kind of step of a trace it is, or `""`."""
    kind = fields.get("runtype") or (
        "traceid" in fields and "output" in fields and fields.get("type")
    )
    return plain_name(str(kind or ""))


def _conversation_id(fields: Fields) -> str | None:
    if "runtype" in fields:  # LangSmith's `session_id` is a project.
        fields = {key: value for key, value in fields.items() if key != "sessionid"}
    if own := _first_text(fields, names.CONVERSATION_ID):
        return own
    if isinstance(conversation := fields.get("conversation"), dict):
        return _first_text(conversation, ("id",))
    if isinstance(inner := fields.get("extra") or fields.get("metadata"), dict):
        return _conversation_id(fields_of(inner))
    ends = [_first_text(fields, (key,)) or "" for key in ("from", "to")]
    return " ".join(sorted(ends)) if all(ends) else None


def entry_of(record: Any, line: int) -> LogEntry | None:
    """None for a step of a trace that has no reply. Raises if the record is of no known shape."""
    if not isinstance(record, dict | list):
        raise unknown_shape()
    outer = fields_of(record)
    step, is_inner = _step_kind(outer), bool(_first_key(outer, names.STEP_PARENT))
    is_outermost = step in names.OUTER_STEP and not is_inner and _first_key(outer, names.ANSWER)
    if step and step not in names.MODEL_STEP and not is_outermost:
        return None
    fields = _fields(outer)
    before, messages = _exchange(fields) if fields else ([], _messages_in(record))
    is_one_message = not before and len(messages) == 1 and bool(fields)
    is_one_message = is_one_message and not any(_has_messages(one) for _, one in _lists(fields, 0))
    speakers = {message.speaker for message in messages}
    if not is_one_message and speakers.isdisjoint((Speaker.BOT, Speaker.STAFF, Speaker.UNKNOWN)):
        raise problem("invalid-log", tr("the line has a conversation, and no reply in it"))
    return LogEntry(
        line,
        agent=_first_text(fields, (names.AGENT,)),
        other_agent_name=_first_text(fields, names.OTHER_NAMES_FOR_AGENT),
        conversation=_conversation_id(fields),
        date=_date(fields),
        before=[*_context(fields), *before],
        messages=messages,
        is_one_message=is_one_message,
        is_inner_step=is_inner,
    )
