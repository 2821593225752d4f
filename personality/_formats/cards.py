"""Character Card V1, V2 and V3."""

import re
from typing import Any

from .._model.persona import Exchange, Personality, Replies
from .foreign import USER, Fields, Imported, pair_turns, paragraphs

# `<user>` may also be half of a pair of tags, and real cards drop a brace now and then.
_MACRO = re.compile(
    r"(?P<own>\{\{? *char *\}\}|\{\{char\}|<bot>|<char>(?![^<]{0,2000}</char>))"
    r"|(?P<user>\{\{? *user *\}\}|\{\{user\}|\{\{random_user_\d+\}\}|<user>(?![^<]{0,2000}</user>))"
    # These stand for nothing here: the front end's own prompt, and the creator's remarks.
    r"|\{\{ *original *\}\}|\{\{(?://|comment:|hidden_key:)(?:[^{}]|\{\{\w+\}\})*+\}\}",
    re.I,
)
_PROSE = ("first_mes", "mes_example", "scenario")


def is_card(data: dict[Any, Any]) -> bool:
    body = data["data"] if isinstance(data.get("data"), dict) else data
    has_prose = "name" in body and any(key in body for key in _PROSE)
    return has_prose or str(data.get("spec")).startswith("chara_card")


def may_be_card(data: dict[Any, Any]) -> bool:
    """A V1 card that lacks the keys which only cards have."""
    return {"name", "description", "personality"} <= set(data) and not isinstance(
        data["personality"], dict
    )


def _exchanges(examples: str, names: set[str]) -> tuple[list[Exchange], list[str]]:
    """The exchanges in `mes_example`, whose macros are resolved, and the text that is in none."""
    own_names = {part.lower() for name in names for part in (name, name.split()[0])}
    speakers = "|".join(map(re.escape, sorted({*own_names, USER, "You"})))
    exchanges, leftover = [], []
    for conversation in re.split(r"(?i)<START>|<END>|END_OF_DIALOG", examples):
        before, *rest = re.split(
            rf"(?im)^[ \t]*+(\*\*)?({speakers})(?:\1[:\uff1a]|[ \t]*+[:\uff1a]\1?)", conversation
        )
        own = (speaker.lower() in own_names for speaker in rest[1::3])
        paired, unpaired = pair_turns(zip(own, rest[2::3], strict=True))
        exchanges += paired
        leftover += [before.strip(), *unpaired]
    return exchanges, [text for text in leftover if text]


def read_card(data: dict[Any, Any]) -> Imported:
    nested = isinstance(data.get("data"), dict)
    # V2 and V3 repeat fields at the top for V1 readers; only what differs there is something new.
    body = data["data"] if nested else data
    outer = {key: value for key, value in data.items() if nested and value != body.get(key)}
    card, wrapper = Fields(body), Fields(outer)
    for key in ("spec", "spec_version", "data"):
        wrapper.remaining.pop(key, None)
    name, nickname = card.text("name"), card.text("nickname")
    called = nickname or name or "Character"

    def resolved(key: str) -> str:
        return _MACRO.sub(
            lambda m: called if m["own"] else USER if m["user"] else "", card.text(key)
        )

    name = _MACRO.sub(lambda m: USER if m["user"] else "", name).strip()
    exchanges, leftover = _exchanges(resolved("mes_example"), {called, name or called})
    persona = Personality(
        role=f"{name} ({nickname})" if name and nickname not in ("", name) else name or nickname,
        backstory=paragraphs(*map(resolved, ("description", "personality", "scenario"))),
        sample_exchanges=exchanges,
        custom_directives=[
            resolved(key).strip() for key in ("system_prompt", "post_history_instructions")
        ],
        templates=Replies(greeting=resolved("first_mes").strip()),
    )
    dropped = (["mes_example"] if leftover else []) + card.dropped() + wrapper.dropped()
    return Imported(personality=persona, dropped=tuple(dict.fromkeys(dropped)))
