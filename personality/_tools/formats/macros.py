"""Other tools' macros, such as `{{char}}`, and the comments that are written like them."""

import re
from collections.abc import Iterable

# A pattern of macros has the groups `own` and `user`. Any other match stands for nothing.
# `<user>` may also be half of a pair of tags, and real cards drop a brace now and then.
CARD_MACROS = re.compile(
    r"(?P<own>\{\{? *+char *+\}\}|\{\{char\}|<bot>(?![^<]*+</bot>)|<char>(?![^<]*+</char>))"
    r"|(?P<user>\{\{? *+user *+\}\}|\{\{user\}|\{\{random_user_\d+\}\}|<user>(?![^<]*+</user>))"
    r"|\{\{ *+(?:original|trim|noop) *+\}\}",
    re.I,
)
# In a prompt written for no tool in particular, `<user>` is a tag.
PROSE_MACROS = re.compile(
    r"(?P<own>(?i:\{\{ *+char *+\}\})|<BOT>(?![^<]*+</BOT>))"
    r"|(?P<user>(?i:\{\{ *+user *+\}\})|<USER>(?![^<]*+</USER>))"
)

_COMMENT = re.compile(r"\{\{ *+(?://|comment ?:|hidden_key ?:)", re.I)
_BLOCK_OPENS, _BLOCK_CLOSES = "{{//}}", "{{///}}"
_PLACEHOLDER = re.compile(
    r"\{\{[^{}\n]{1,60}+\}\}|\{\{ *+[^\W\d]\w*+|\$?\{(?P<name>[^\W\d][\w-]*+)\}"
)


def _closing_braces(text: str) -> dict[int, int]:
    """For each `{` that is closed, the offset just after its `}`."""
    ends, opened = {}, []
    for brace in re.finditer("[{}]", text):
        if brace[0] == "{":
            opened.append(brace.start())
        elif opened:
            ends[opened.pop()] = brace.end()
    return ends


def split_comments(text: str) -> list[str]:
    """The text around the creator's remarks, which may hold braces and macros of their own."""
    if not _COMMENT.search(text):
        return [text]
    ends, last_block = _closing_braces(text), text.rfind(_BLOCK_CLOSES)
    kept, position = [], 0
    while comment := _COMMENT.search(text, position):
        start = comment.start()
        before = text[position:start]
        if start < last_block and text.startswith(_BLOCK_OPENS, start):
            position = text.index(_BLOCK_CLOSES, start) + len(_BLOCK_CLOSES)
        elif start in ends and text.endswith("}}", start, ends[start]):
            position = ends[start]
        elif (close := text.find("}}", start)) >= 0:
            position = close + 2
        else:  # Never closed, so the other tool shows it as text too.
            break
        kept.append(before)
    return [*kept, text[position:]]


def unfilled(texts: Iterable[str], filled: Iterable[str]) -> list[str]:
    """Each macro or placeholder that nothing will fill, as typed."""
    known = set(filled)
    found = (match for text in texts for match in _PLACEHOLDER.finditer(text))
    return list(dict.fromkeys(match[0] for match in found if match["name"] not in known))
