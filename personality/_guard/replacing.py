"""`say_instead`: a brand's "say this, not that", applied while a reply is tidied."""

import re
from collections.abc import Iterator

from .._core.model.limits import replacements
from .._core.model.persona import Personality
from .._core.model.texts import per_persona
from .reply.reply import Reply
from .reply.spans import Edit, masked


def _whole(phrase: str) -> str:
    start, end = (r"(?<![^\W_])" * phrase[0].isalnum(), r"(?![^\W_])" * phrase[-1].isalnum())
    return start + r"\s".join(map(re.escape, phrase.split())) + end


def _key(phrase: str) -> str:
    return " ".join(phrase.lower().split())


@per_persona
def _table(persona: Personality) -> tuple[re.Pattern[str], dict[str, str]]:
    pairs = replacements(persona)
    # The words to use are matched too, so that `bike: e-bike` leaves "e-bike" alone.
    phrases = sorted(filter(None, map(_key, [*pairs, *pairs.values()])), key=len, reverse=True)
    pattern = re.compile(f"(?i)( ?)({'|'.join(map(_whole, phrases)) or '(?!)'})(?=( ?))")
    return pattern, {_key(old): new for old, new in pairs.items()}


def replacing(persona: Personality, reply: Reply) -> Iterator[Edit]:
    """Whole words, outside code, links and quotations. One pass, so that none is replaced twice."""
    (pattern, table), text = _table(persona), reply.text
    prose = masked(reply.prose, (link.span for link in reply.links))
    openings = {sentence.start for sentence in reply.sentences}
    for match in pattern.finditer(text):
        (start, end), new = match.span(2), table.get(_key(match[2]))
        if new is None or prose[start:end] != match[2]:
            continue
        has_a_capital = match[2][0].isupper() and any(
            at in openings and not re.search(r"\w", text[at:start])
            for at in range(max(start - 6, 0), start + 1)
        )
        if not new and has_a_capital and match[3]:
            yield Edit(start, end + 2, text[end + 1 : end + 2].upper())
        elif not new or new != new.strip():  # It brings its own spaces, as `, ` does for a dash.
            yield Edit(match.start(), match.end(3) if new.endswith(" ") else end, new)
        else:
            yield Edit(start, end, new.capitalize() if has_a_capital and new.islower() else new)
