"""Character Card V1, V2 and V3."""

import re
from typing import Any

from .._persona import Exchange, Personality, Replies
from .foreign import USER, Fields, Imported, pair_turns, paragraphs

# The last two kinds stand for nothing here: the front end's own prompt, and the creator's remarks.
_MACRO = re.compile(
    r"(?P<own>\{\{ *char *\}\}|<bot>|<char>)|(?P<user>\{\{ *user *\}\}|<user>)"
    r"|\{\{ *original *\}\}|\{\{(?://|comment:|hidden_key:)[^{}]*+\}\}",
    re.I,
)
_PROSE = ("first_mes", "mes_example", "scenario")


def is_card(data: dict[Any, Any]) -> bool:
    if str(data.get("spec")).startswith("chara_card"):
        return True
    body = data["data"] if isinstance(data.get("data"), dict) else data
    has_summary = isinstance(body.get("personality"), str) and "description" in body
    return "name" in body and (has_summary or any(key in body for key in _PROSE))


def _exchanges(examples: str, names: set[str]) -> tuple[list[Exchange], bool]:
    """The exchanges in `mes_example`, whose macros are resolved, and whether any text is left."""
    speakers = "|".join(map(re.escape, sorted({*names, USER, "You"})))
    exchanges, leftover = [], False
    for conversation in re.split(r"(?i)<START>", examples):
        before, *rest = re.split(rf"(?im)^[ \t]*({speakers})[ \t]*:", conversation)
        own = (speaker.lower() in map(str.lower, names) for speaker in rest[::2])
        paired, unpaired = pair_turns(zip(own, rest[1::2], strict=True))
        exchanges += paired
        leftover = leftover or bool(before.strip() or unpaired)
    return exchanges, leftover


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

    name = _MACRO.sub(lambda m: USER if m["user"] else "", name)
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
    dropped = ["mes_example"] * leftover + card.dropped() + wrapper.dropped()
    return Imported(personality=persona, dropped=tuple(dict.fromkeys(dropped)))
