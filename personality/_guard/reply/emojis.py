"""Finding emoji, and taking out those that surely say nothing that the words around them do not.

That depends on its kind and its place. A mood (😊 🎉) decorates wherever no word is missing.
A thing (🍕 ❤️) decorates only beside a whole clause. A verdict (✅ ❌ ⭐ 🟢) is an answer, unless
it only approves of a sentence that has ended.
"""

import re
from collections.abc import Iterator

from ..._core.text.words import in_any_language, words_of
from .patterns import listed
from .spans import Edit, Span

# Faces, people, and the usual gestures of greeting and celebration.
_MOODS = re.compile(f"[{''.join(listed('moods'))}\U0001f3fb-\U0001f3ff\u200d\ufe0f\u2640\u2642 ]++")
_APPROVALS = re.compile("[✅✔☑⭐]\ufe0f?")
# Ticks, crosses, stars, bans, coloured shapes, arrows, arithmetic, medals, keycaps and flags.
_VERDICTS = re.compile(f"[{''.join(listed('verdicts'))}]")
_CLAUSE_EDGE = re.compile(r"[.!?…:;|/\r\n]")
_SPACE_AND_MARKS = " \t*_~"
_LOOKED_AT = 120  # Characters on each side.
_WHOLE_CLAUSE = 3  # Words.


def _is_decoration(text: str, run: Span, *, is_first: bool) -> bool:
    """`run` is one emoji or several in a row. `is_first`: the text is the start of the reply."""
    emoji = text[slice(*run)]
    before = text[max(run.start - _LOOKED_AT, 0) : run.start].rstrip(_SPACE_AND_MARKS)
    after = text[run.end : run.end + _LOOKED_AT].lstrip(_SPACE_AND_MARKS)
    clause = words_of(_CLAUSE_EDGE.split(before)[-1])
    last_word = clause[-1] if clause and before[-1].isalnum() else ""
    if is_first and not words_of(before + after):
        return False  # It is all that was said.
    is_a_value = before.rstrip().endswith((":", "=", "|", "→")) or after.startswith((":", "=", "|"))
    is_named = before.endswith(tuple("(\"«“'")) and after.startswith(tuple(")\"»”'"))
    # `before_a_noun` has the articles, prepositions and verbs after which a word is missing.
    if is_a_value or is_named or last_word in in_any_language("before_a_noun"):
        return False
    return bool(_MOODS.fullmatch(emoji)) or _is_beside_a_clause(emoji, before, after, clause)


def _is_beside_a_clause(emoji: str, before: str, after: str, clause: list[str]) -> bool:
    ends_a_clause = after[:1] in "\r\n.,!?¿¡"
    # `pleasantries` has words that are a whole clause alone, such as "thanks".
    is_a_pleasantry = ends_a_clause and not in_any_language("pleasantries").isdisjoint(clause[-1:])
    ended = before.rstrip('"»”)')
    if _VERDICTS.search(emoji):
        has_ended = ended.endswith((".", "!")) and not ended[-2:-1].isdigit()
        approves = _APPROVALS.fullmatch(_MOODS.sub("", emoji))
        return bool(approves) and (is_a_pleasantry or (has_ended and after[:1] in "\r\n¿¡"))
    follows_a_stop = ended.endswith((".", "!", "?", "…"))
    if clause and not follows_a_stop:
        is_counted = before[-1].isdigit() or emoji.count(emoji[0]) > 1  # `3 🍎`, or `🌶🌶`.
        is_whole = ends_a_clause and len(clause) >= _WHOLE_CLAUSE
        return is_a_pleasantry or (is_whole and not is_counted)
    if ends_a_clause or (follows_a_stop and after[0].isupper()):
        return True
    line = after.splitlines()[0]
    return after[0].isupper() and (len(line.split()) >= _WHOLE_CLAUSE or line[-1] in ".!")


# Every emoji has a character from here up, so other text need not be looked at. A run is taken
# in pieces, because the library's time on a chain of joiners grows with its square.
_CANDIDATES = re.compile("[#*0-9©®]?[\u200d\u203c-\U0010ffff]{1,256}+")
# Signs that are ordinary text unless a variation selector follows: © ™ ↔ ▶ ♀ ♠ ✖ ➡ and the like.
_TEXT_SIGN = re.compile(
    "[©®\u203c-\u21aa\u24c2\u25aa-\u25fc\u2640\u2642\u2660-\u2666\u2716\u27a1\u2b05-\u2b07\u3030\u303d]"
)
_JOINERS = re.compile("[\u200d\ufe0f]*+")
_KEYCAPS = re.compile("(?:[0-9]\ufe0f?\u20e3\ufe0f?|🔟| )++")
_ENDS_A_PHRASE = re.compile(r"\s|\Z|[.,;:!?)*_](?!\w)")


def find_emoji(text: str) -> list[Span]:
    found: list[Span] = []
    for run in _CANDIDATES.finditer(text):
        import emoji  # Slow to import, and most replies have nothing for it.

        for match in emoji.emoji_list(run[0]):
            start, end = run.start() + match["match_start"], run.start() + match["match_end"]
            joiners = _JOINERS.match(text, end)
            end = joiners.end() if joiners else end
            if found and start <= found[-1].end and text[found[-1].end - 1] == "\u200d":
                found[-1] = Span(found[-1].start, end)
            elif not _TEXT_SIGN.fullmatch(text, start, end):
                found.append(Span(start, end))
    return found


def _runs(text: str, spans: list[Span]) -> list[Span]:
    """Emoji with nothing but spaces between them, together."""
    runs: list[Span] = []
    for span in spans:
        if runs and not text[runs[-1].end : span.start].strip(" "):
            runs[-1] = Span(runs[-1].start, span.end)
        else:
            runs.append(span)
    return runs


def _removal(text: str, start: int, end: int) -> Edit:
    """Takes emoji out with the space that they leave."""
    before, after = text[start - 1 : start], text[end : end + 1]
    if before == " " and _ENDS_A_PHRASE.match(text, end):
        return Edit(start - 1, end)
    if after == " " and before in "\r\n*_(¡¿":
        return Edit(start, end + 1)
    return Edit(start, end, " " if before.strip() and after.isalnum() else "")


def _as_digits(text: str, start: int, end: int) -> Edit:
    digits = re.sub("[^0-9 ]", "", text[start:end].replace("🔟", " 10 "))
    left = " " if text[start - 1 : start].isalnum() else ""
    right = " " if text[end : end + 1].isalnum() else ""
    return Edit(start, end, left + " ".join(digits.split()) + right)


def removing(text: str, spans: list[Span], keep: int, *, is_first: bool) -> Iterator[Edit]:
    """Edits that take out the decorative emoji after the first `keep`. Keycaps become digits."""
    if len(spans) <= keep:
        return
    surplus = spans[keep].start
    for run in _runs(text, spans):
        start = max(run.start, surplus)
        if start >= run.end:
            continue
        if _KEYCAPS.fullmatch(text, start, run.end):
            yield _as_digits(text, start, run.end)
        elif _is_decoration(text, run, is_first=is_first):
            yield _removal(text, start, run.end)
