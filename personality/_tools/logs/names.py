"""The names that logs give each thing, which templates/keys/logs.toml lists and explains."""

import re
import tomllib
from collections.abc import Mapping
from enum import StrEnum, auto
from functools import lru_cache
from typing import Any

from ..._core.bundled import bundled_text
from ..._core.model.spelling import unaccented

Fields = Mapping[str, Any]
LISTS = tomllib.loads(bundled_text("templates", "keys", "logs.toml"))


@lru_cache(maxsize=1024)
def _plain_name(name: str) -> str:
    return re.sub("[^a-z0-9]", "", unaccented(name))


def plain_name(name: str) -> str:
    """`conversationid` for `conversation_id`, `conversationId` and `Conversation ID`."""
    return _plain_name(name[:60])


def fields_of(record: object) -> dict[str, Any]:
    """A record by plain names, or nothing if it is no object. `reply` wins over `_reply`."""
    fields: dict[str, Any] = {}
    for key, value in record.items() if isinstance(record, dict) else ():
        if (name := plain_name(key)) == key or name not in fields:
            fields[name] = value
    return fields


def _names(key: str) -> tuple[str, ...]:
    return tuple(map(plain_name, LISTS[key]))


MESSAGES, AGENT = "messages", "agent"
CONVERSATION = _names("conversation")
QUESTION = _names("question")
ALTERNATIVES = _names("alternatives")
ANSWER = _names("answer") + ALTERNATIVES
USER_COLUMN, BOT_COLUMN = _names("user_column"), _names("bot_column")
CONTEXT = _names("context")
OTHER_NAMES_FOR_AGENT = _names("other_names_for_agent")
CONVERSATION_ID = _names("conversation_id")
DATE, TIME = _names("date"), _names("time")
STEP_DATA, STEP_PARENT = _names("step_data"), _names("step_parent")
MODEL_STEP, OUTER_STEP = _names("model_step"), _names("outer_step")
ROLE, MAYBE_ROLE = _names("role"), _names("maybe_role")
ROLE_FLAGS, TRUE = LISTS["flags"]["speakers"], LISTS["flags"]["true"]
CHATWOOT_TYPES = {"0": "incoming", "1": "outgoing", "2": "activity", "3": "activity"}
TEXT, INSTEAD_OF_TEXT = _names("text"), _names("instead_of_text")
ENVELOPE = ALTERNATIVES + CONVERSATION + _names("envelope")
OUTBOUND = _names("outbound")
BOT_OR_STAFF = OUTBOUND + _names("agent")

PART_KIND = _names("part_kind")
# These match a part's kind, or one of its keys.
TOOL_CALL = re.compile(
    r"(server|mcp)?tooluse|toolcalls|toolinvocation"
    r"|\w*(tool|function|search|shell)call|(computer|codeinterpreter|mcp)call"
)
REASONING = re.compile(r"(redacted)?thinking|thought|reasoning(content)?|retryprompt")
TOOL_RESULT = re.compile(r"\w*tool(result|return)|\w*calloutput|functionresponse")


class Speaker(StrEnum):
    USER = auto()
    BOT = auto()
    STAFF = auto()  # A person who answers in the bot's place.
    SYSTEM = auto()
    TOOL = auto()  # A tool's result.
    NOTICE = auto()  # What nobody said to the other side, such as "assigned to Ana".
    UNKNOWN = auto()


SPEAKERS = {
    **dict.fromkeys(USER_COLUMN, Speaker.USER),
    **dict.fromkeys(BOT_COLUMN + BOT_OR_STAFF, Speaker.BOT),
    **{name: kind for kind in Speaker if kind != Speaker.UNKNOWN for name in _names(kind)},
}
