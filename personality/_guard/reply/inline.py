"""What is marked inside a line: web addresses, labelled links, bold, italics and strikes.

Two runs of marks are emphasis only if they match, and hug words on one line. That is narrower than
CommonMark, which would take signs out of `2*3*4`, `COUNT(*) y SUM(*)` and `4111-****-****-1234`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from .spans import Edit, Mark, Span

_ADDRESS = re.compile(
    r"(?<![\w.+-])(?:https?://|www\.|[a-z0-9-]{2,63}+\.[a-z.]{2,24}+/)"
    r"(?:[^\s<>()\[\]`\"\u2190-\U0010ffff]|\([^\s()]{0,200}+\))++"
    r"|(?<![\w.+-])[^\W_][\w.+-]{0,63}+@[^\W_]++(?:[.-][^\W_]++)++"
)
_LINK = re.compile(
    r"(?<![\w\]\\])(?P<opening>!?\[)(?P<label>[^\[\]\r\n]*+)\]\("
    r"(?P<target>(?=[^\s()]{0,200}?[./:#])(?:[^\s()]|\([^\s()]{0,200}+\))++)"
    r"(?: \"[^\"\n]{0,200}+\")?\)"
)
_ENDS_A_WORD = re.compile(r"[.,;:!?]?(?:\s|$)")


def addresses(text: str) -> Iterator[Span]:
    """Web and mail addresses, less the punctuation and emphasis that follow them."""
    for match in _ADDRESS.finditer(text) if "@" in text or "/" in text or "www." in text else ():
        opened_by = text[max(match.start() - 3, 0) : match.start()]
        trailing = ".,;:!?'*" + "".join(mark for mark in "_~" if mark in opened_by)
        yield Span(match.start(), match.start() + len(match[0].rstrip(trailing)))


def labelled_links(text: str) -> Iterator[tuple[Span, Mark]]:
    """Each link's target, and the mark whose edits make it `label (target)`, or say it once."""
    for link in _LINK.finditer(text):
        target = Span(*link.span("target"))
        if link["label"] == link["target"] and _ENDS_A_WORD.match(text, link.end()):
            edits = [Edit(link.start(), target.start), Edit(target.end, link.end())]
        elif link["label"].strip():
            edits = [Edit(*link.span("opening")), Edit(link.end("label"), target.start, " (")]
        else:
            edits = [Edit(link.start(), target.start, "(")]
        yield target, Mark(Span(*link.span()), edits, edits)


def angle_brackets(text: str, address: Span) -> Iterator[Mark]:
    start, end = address
    if text[start - 1 : start] + text[end : end + 1] == "<>":
        edits = [Edit(start - 1, start), Edit(end, end + 1)]
        yield Mark(Span(start - 1, end + 1), edits, edits)


_LINE_WITH_MARKS = re.compile(r"(?<![^\r\n])[^*_~\r\n]*+[*_~][^\r\n]*+")
_RUN = re.compile(r"(?<![\\*])\*++|(?<![\\_])_++|(?<![\\~])~~++")
_OPENS_WORDS = re.compile(
    r"""[^\W_]|[¿¡"'“\u2018«„(\[$€£¥#@<*_~\u2190-\U0010ffff]|[-+\u2212]{1,2}+ ?[\w$€£]|[./][^\W_]"""
)
# Chinese, Japanese and Korean have no space for a mark to stand in.
_LETTER_OR_DIGIT = re.compile(r"[^\W_\u3040-\ud7af]")
_IDENTIFIER = re.compile(r"[a-z][a-z0-9_]++")
# `*611*` is a code to dial, and `***4567***` a hidden number.
_DIALLED = re.compile(r"[\d*#]++")
_PYTHON_NAMES = frozenset(
    name.strip("_") for kind in (type, dict, int, re) for name in dir(kind) if name[:2] == "__"
) | {"main", "enter", "exit", "next", "slots", "future", "pycache"}
_POWER = re.compile(r"(?<=\d)\*\*[-(]?\d")
_STRAY_OPENER = re.compile(r"\*\*(?!k?w?args)(?:[^\W\d_]|[¿¡])")


class _Pair(NamedTuple):
    opener: Span
    closer: Span
    runs: tuple[re.Match[str], re.Match[str]]


def _can_open(text: str, run: re.Match[str]) -> bool:
    before, after = text[run.start() - 1 : run.start()], text[run.end() : run.end() + 1]
    if before and (before in "/\\" or _LETTER_OR_DIGIT.match(before)):
        return False
    if before == "-" and not after.isalpha():
        return False
    # `**.env**` is bold, and `*.py` a pattern.
    return bool(_OPENS_WORDS.match(text, run.end())) and (len(run[0]) > 1 or after not in "./")


def _can_close(text: str, run: re.Match[str]) -> bool:
    before, after = text[run.start() - 1 : run.start()], text[run.end() : run.end() + 1]
    if not before or before.isspace() or before in "([/\\-":
        return False
    if _LETTER_OR_DIGIT.match(after):  # As in `**Nota:**texto`.
        return run[0] == "**" and before in ":.!?"
    return True


def _pairs(text: str, runs: list[re.Match[str]]) -> list[_Pair]:
    """Those whose runs are used up: `***a** b*` is two pairs, and `***4567**` none."""
    waiting: dict[str, list[tuple[re.Match[str], int]]] = defaultdict(list)
    pairs: list[_Pair] = []
    used: Counter[int] = Counter()  # How many marks of each run, by its start.
    for run in runs:
        openers, left = waiting[run[0][0]], len(run[0])
        while left and openers and _can_close(text, run):
            opener, available = openers.pop()
            if available != left and 3 not in (len(opener[0]), len(run[0])):
                continue
            size = min(available, left)
            start, end = opener.start() + available - size, run.end() - left + size
            pairs.append(_Pair(Span(start, start + size), Span(end - size, end), (opener, run)))
            used.update({opener.start(): size, run.start(): size})
            left -= size
            openers += [(opener, available - size)] if available > size else []
        if left == len(run[0]) and _can_open(text, run):
            openers.append((run, left))
    return [pair for pair in pairs if all(used[run.start()] == len(run[0]) for run in pair.runs)]


def _mark(text: str, pair: _Pair, *, in_bold: bool) -> Mark | None:
    opener, closer, _ = pair
    span, marks = Span(opener.start, closer.end), text[slice(*opener)]

    def wrapping(left: str) -> list[Edit]:
        return [Edit(*opener, left), Edit(*closer, left[::-1])]

    if marks[0] == "~":  # Without its strike, an old price reads as the price.
        return Mark(span, [], wrapping("~"))
    if marks in ("*", "***") and _DIALLED.fullmatch(text, opener.end, closer.start):
        return None
    name = _IDENTIFIER.fullmatch(text, opener.end, closer.end)
    if marks == "__" and name:
        is_python = name[0].rstrip("_") in _PYTHON_NAMES or text[closer.end : closer.end + 1] == "("
        if is_python or len(name[0]) > 3:
            return None if is_python else Mark(span)
    if len(marks) > 1:
        return Mark(span, wrapping(""), wrapping("*_" if len(marks) == 3 else "*"))
    return Mark(span, wrapping(""), wrapping("_") if in_bold and marks == "*" else None)


def _is_stray(text: str, run: re.Match[str], line_start: int) -> bool:
    """Whether a `**` with no partner is bold that went wrong, and not a power or a hidden digit."""
    if run[0] != "**":
        return False
    if _can_open(text, run) and _STRAY_OPENER.match(text, run.start()):
        return True
    before, after = text[run.start() - 1 : run.start()], text[run.end() : run.end() + 2]
    if run.start() == line_start:
        return after[:1] == " " and after[1:].isalpha()
    return (before.isalpha() or before in ":.!?") and after[:1] in " \r\n.,:;"


def emphasis(text: str) -> Iterator[Mark]:
    for line in _LINE_WITH_MARKS.finditer(text):
        runs = [run for run in _RUN.finditer(text, *line.span()) if len(run[0]) <= 3]
        if sum(run[0] == "**" for run in runs) % 2:  # The odd one may be a power: `10**-3`.
            runs = [run for run in runs if not _POWER.match(text, run.start())]
        pairs, bold_until = sorted(_pairs(text, runs), key=lambda pair: pair.opener), 0
        for pair in pairs:
            if mark := _mark(text, pair, in_bold=pair.opener.start < bold_until):
                yield mark
            if text[slice(*pair.opener)] in ("**", "__"):
                bold_until = max(bold_until, pair.closer.start)
        paired = {run.start() for pair in pairs for run in pair.runs}
        for run in runs:
            if run.start() not in paired and _is_stray(text, run, line.start()):
                yield Mark(Span(*run.span()))
