"""The Markdown that starts a line: lists, quotations, headings, tables and code.

It reads as a person does, and not as CommonMark: `- 45 €` has a sign, `24. Dezember` is a date, and
indented prose is prose. It goes line by line, so it can start in the middle of a streamed reply.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..._core.text.words import in_any_language
from .patterns import listed
from .sentences import FENCE
from .spans import WHOLE, Edit, Mark, Position, Span

_LINE_WITH_BACKTICKS = re.compile(r"(?<![^\r\n])[^`\r\n]*+`[^\r\n]*+")
_BACKTICKS = re.compile(r"`++")
_SIGN_OF_CODE = re.compile(
    r"""[{}=|\\]|\w[(\[_]|</?\w|;\s*+$|\s--?[a-z]|[\w.~]/\w++[/.]|\$[A-Za-z(]|["']: |\w\.[a-z]{2}"""
    rf"|^\s*+(?:[#$>]|//|\w++:\s*+\S*+$|[A-Z]{{4,}}+ |(?:{'|'.join(listed('code_openers'))})\b)"
)


class Code(NamedTuple):
    """Text between backticks, or indented. Tidying never changes its `body`."""

    span: Span
    body: Span
    unwrapping: Sequence[Edit] = ()  # The edits that take its backticks away.
    unlabelling: Edit | None = None  # Takes away the language's name after a fence.
    is_prose: bool = False  # The rules read it as they do any other sentence.


def looks_like_code(text: str) -> bool:
    """Whether a third of the lines have something that prose rarely has, such as `=` or `f(`."""
    lines = [line for line in text.splitlines() if line.strip()]
    return 3 * sum(bool(_SIGN_OF_CODE.search(line)) for line in lines) >= len(lines)


def _fenced_code(
    text: str, opening: re.Match[str], first_line: Edit, closing: Edit | None, end: int
) -> Code:
    """`opening` has the fence and its label as groups. The two edits would drop its outer lines."""
    label = opening[2].strip()
    # The name after a fence is dropped with it. Any other word there may be the reply's own.
    is_known = label.lower() in listed("code_languages")
    opener = first_line if is_known or not label else Edit(opening.start(1), opening.start(2))
    body = Span(opener.end, max(opener.end, closing.start if closing else end))
    is_labelled = label and " " not in label
    return Code(
        span=Span(opening.start(1), end),
        body=body,
        unwrapping=[opener, closing] if closing else [opener],
        unlabelling=Edit(*opening.span(2)) if is_known else None,
        is_prose=not is_labelled and not looks_like_code(text[slice(*body)]),
    )


def code_spans(text: str) -> Iterator[Code]:
    """Each pair of equal runs of backticks on one line."""
    for line in _LINE_WITH_BACKTICKS.finditer(text) if "`" in text else ():
        runs = list(_BACKTICKS.finditer(text, *line.span()))
        ahead: dict[str, deque[re.Match[str]]] = defaultdict(deque)
        for run in runs:
            ahead[run[0]].append(run)
        position = line.start()
        for run in runs:
            ahead[run[0]].popleft()
            is_escaped = text[run.start() - 1 : run.start()] == "\\"
            if run.start() >= position and ahead[run[0]] and not is_escaped:
                closing = ahead[run[0]][0]
                position = closing.end()
                edits = [Edit(*run.span()), Edit(*closing.span())]
                yield Code(Span(run.start(), position), Span(run.end(), closing.start()), edits)


_TYPED_MARKER = re.compile(r"(?m)^[ \t]*+([•◦▪‣·](?= ?\S)|\(\d{1,2}\)(?= \S))")
# A list may run on in one line: `Lleve: - agua - pan`, `Pasos: 1. Abra 2. Elija`.
_OPENS_IN_A_LINE = re.compile(r"(?::[ \t]++(?P<bullet>[-•])|[:.!?][ \t]++\(?1[.)]) (?=\D)[^\r\n]*+")
_BULLET_IN_A_LINE = re.compile(r"(?<= )[-•](?= \D)")
_NUMBER_IN_A_LINE = re.compile(r"(?<= )\(?[12][.)](?= \D)")


def typed_items(text: str) -> Iterator[int]:
    """The offset of each one's marker."""
    yield from (marker.start(1) for marker in _TYPED_MARKER.finditer(text))
    for line in _OPENS_IN_A_LINE.finditer(text):
        pattern = _BULLET_IN_A_LINE if line["bullet"] else _NUMBER_IN_A_LINE
        markers = [marker.start() for marker in pattern.finditer(text, *line.span())]
        yield from markers if len(markers) > 1 else ()


_LINE = re.compile(r"([^\r\n]*+)(?:\r\n|\r|\n|\Z)")
_MAY_OPEN_A_BLOCK = re.compile(r"[ \t]*+[-+*#>|:`~=_0-9]| {4}|\t")
_HAS_A_BLOCK = re.compile(rf"(?:\A|[\r\n])(?:{_MAY_OPEN_A_BLOCK.pattern})")
_INDENTED = re.compile(r" {4}|\t")
_QUOTE_MARK = re.compile(r"[ \t]*+(>(?!>>|[:(]) ?)")
_ITEM_MARK = re.compile(r"([ \t]*+)((?:([-*+])|([0-9]{1,3}+)[.)])[ \t]++)(?![-*+] )(?=\S)")
_HEADING_MARK = re.compile(r"[ \t]*+((#{1,6}+)[ \t]++)(?=\S)")
_CLOSING_HASHES = re.compile(r"[ \t]#++[ \t]*+$")
_FENCE = re.compile(rf"[ \t]*+({FENCE})[ \t]*+([^`]*+)$")
# Five fields of a schedule: its stars are no bullets.
_CRON = re.compile(r"[ \t]*+(?:(?:\*|\d++)[\d,/-]*+[ \t]++){4}[*\dA-Z]")
# More stars or underscores than three are a hidden password, or a blank to write on.
_RULER = re.compile(r"[ \t]*+(?:-{3,}+|={3,}+|\*\*\*|___|\* \* \*|- - -)[ \t]*+$")
_TABLE_RULER = re.compile(r"(?=[^|]*+\|)(?=[^-]*+-)[ \t:|-]++$")
# What makes the `-`, `+`, `>` or `#` before it a sign: `45`, `$45`, `EUR 45`, `**45**`, `= 5`.
_FIGURE = re.compile(
    r"[*_`(]{0,3}+(?:[A-Z]{0,3}+[$£¥\u20a0-\u20bf] ?|(?:[A-Z]{3}|S/|Kz|Bs|Gs|Fr|kr|Q)\.? ?)?"
    r"[-+.,]?\d|[=∞½¼¾]"
)
_LESS_THAN = re.compile(r"(?m)^< ")  # Beside such a line, `>` is "more than".
_FOOTNOTE_REFERENCE = re.compile(r"[\d$€£%]\*(?!\*)")
_NUMBERED_TITLE = re.compile(r"(\d{1,2}+)[.)] ")
_WORD = re.compile(r"[*_]*+(\w++)")
_REST_OF_A_DATE = re.compile(r"\d{1,2}+\.")


class _Bullet(NamedTuple):
    mark: Span
    sign: str
    before_figure: bool


class Blocks:
    def __init__(self, text: str, position: Position = WHOLE) -> None:
        self.code: list[Code] = []
        self.quotations: list[Span] = []
        self.headings: list[Span] = []
        self.bullets: list[Mark] = []
        self.numbers: list[Mark] = []
        self.others: list[Mark] = []  # Of quotations, headings, rulers and tables.
        self.next_numbers = set(position.next_numbers)
        self._text = text
        self._signs_beside = {position.sign_above, position.following.strip()} & set("-+*")
        if not _HAS_A_BLOCK.search(text):
            return
        self._compares = bool(_LESS_THAN.search(text))
        self._lines = list(_LINE.finditer(text))
        self._open_list: dict[int, list[_Bullet]] = defaultdict(list)  # By indentation.
        self._in_a_list = False
        self._numbered: list[tuple[int, Span, bool]] = []
        # A later piece starts on the line of the one before it.
        line = 0 if position.is_first else 1
        while line < len(self._lines):
            line = self._read(line) + 1
        self._close_list()
        self._judge_numbers(position)

    def _read(self, line: int) -> int:
        """Reads the block that starts on a line, and gives its last line."""
        text, (start, end) = self._text, self._lines[line].span(1)
        if start < end and text[start] not in " \t" and not _ITEM_MARK.match(text, start, end):
            self._close_list()
        if not _MAY_OPEN_A_BLOCK.match(text, start, end):
            return line
        if self._is_indented_code(line):
            self.code.append(Code(Span(start, end), Span(start, end)))
            return line
        start = self._after_quote_marks(start, end)
        if _RULER.match(text, start, end):
            self._ruler(line, start)
        elif _TABLE_RULER.match(text, start, end):
            self.others.append(Mark(Span(start, end)))
        elif heading := _HEADING_MARK.match(text, start, end):
            self._heading(heading, end)
        else:
            item = _ITEM_MARK.match(text, start, end)
            if fence := _FENCE.match(text, item.end() if item else start, end):
                return self._fence(line, fence)
            if item and not _CRON.match(text, start, end):
                self._item(item)
        return line

    def _is_indented_code(self, line: int) -> bool:
        written = self._lines[line][1]
        if self._in_a_list or not _INDENTED.match(written):
            return False
        if line and self.code and self.code[-1].span.end == self._lines[line - 1].end(1):
            return True
        is_apart = not line or not self._lines[line - 1][1].strip()
        return is_apart and looks_like_code(written)

    def _dropping(self, line: int, start: int) -> Edit:
        """Takes out the rest of a line and its line break; for the last line, the break before."""
        whole = self._lines[line]
        if line and whole.end() == whole.end(1) and start == whole.start():
            return Edit(self._lines[line - 1].end(1), whole.end())
        return Edit(start, whole.end())

    def _after_quote_marks(self, start: int, end: int) -> int:
        if self._compares:
            return start
        cursor = start
        while (mark := _QUOTE_MARK.match(self._text, cursor, end)) and not self._is_sign(mark):
            self.others.append(Mark(Span(*mark.span(1)), [Edit(*mark.span(1))], None))
            cursor = mark.end()
        if cursor > start:
            self.quotations.append(Span(start, end))
        return cursor

    def _is_sign(self, mark: re.Match[str]) -> bool:
        return bool(_FIGURE.match(self._text, mark.end()))

    def _ruler(self, line: int, start: int) -> None:
        edits = [self._dropping(line, start)]
        span = Span(start, self._lines[line].end(1))
        above = self._lines[line - 1][1] if line else ""
        if above[:1].isalpha() and above[-1] not in ".!?" and self._text[span.end - 1] in "-=":
            span = Span(self._lines[line - 1].start(), span.end)  # It underlines a heading.
            self.headings.append(span)
        self.others.append(Mark(span, edits, edits))

    def _heading(self, mark: re.Match[str], end: int) -> None:
        text, is_single = self._text, mark[2] == "#"
        if is_single and self._is_sign(mark) and not _NUMBERED_TITLE.match(text, mark.end()):
            return  # `# 1 en ventas`
        span = Span(mark.start(1), end)
        if is_single and text[mark.end()].islower():  # Perhaps `# de pedido`, or a comment.
            self.others.append(Mark(span))
            return
        closing = _CLOSING_HASHES.search(text, mark.end(), end)
        title = text[mark.end() : closing.start() if closing else end].rstrip()
        rest = Span(mark.end() + len(title), end)
        bold = "" if "*" in title or "__" in title else "*"
        self.headings.append(span)
        if number := _NUMBERED_TITLE.match(title.lstrip("*")):  # Without its `#` it is an item.
            self.next_numbers.add(int(number[1]) + 1)
        to_plain = [Edit(*mark.span(1)), *([Edit(*rest)] if closing else [])]
        self.others.append(Mark(span, to_plain, [Edit(*mark.span(1), bold), Edit(*rest, bold)]))

    def _fence(self, first: int, opening: re.Match[str]) -> int:
        lines, fence = self._lines, opening[1]
        closings = (n for n in range(first + 1, len(lines)) if lines[n][1].rstrip().endswith(fence))
        closed_at = next(closings, None)
        last = len(lines) - 1 if closed_at is None else closed_at
        closing = None
        if closed_at is not None:
            start, kept = lines[last].start(), lines[last][1].rstrip().rstrip(fence[0])
            if kept.strip(" \t>"):
                closing = Edit(start + len(kept), lines[last].end(1))
            else:
                closing = self._dropping(last, start)
        first_line = self._dropping(first, opening.start())
        self.code.append(_fenced_code(self._text, opening, first_line, closing, lines[last].end(1)))
        return last

    def _item(self, item: re.Match[str]) -> None:
        self._in_a_list, mark = True, Span(*item.span(2))
        if sign := item[3]:
            self._open_list[len(item[1])].append(_Bullet(mark, sign, self._is_sign(item)))
            return
        word = _WORD.match(self._text, mark.end)
        # `after_ordinal` has the months and the like that make `1.` "the first" in German.
        is_ordinal = word and word[1] in in_any_language("after_ordinal") and "." in item[2]
        if not is_ordinal and not _REST_OF_A_DATE.match(self._text, mark.end):
            number = int(item[4])
            if counts_up := number == 1 or number in self.next_numbers:
                self.next_numbers.add(number + 1)
            self._numbered.append((number, mark, counts_up))

    def _close_list(self) -> None:
        """Bullets go only if all of a list's can: one that is left would then read as a sign."""
        for bullets in self._open_list.values():
            signs = {bullet.sign for bullet in bullets}
            is_alone = len(bullets) == 1 and not self._signs_beside
            figures = [bullet.before_figure and bullet.sign != "*" for bullet in bullets]
            has_a_plus = "+" in signs | self._signs_beside
            is_pros_and_cons = has_a_plus and (len(signs) > 1 or len(bullets) == 1)
            if all(figures) and (len(bullets) == 1 or "+" in signs):
                continue  # Signs, surely.
            is_left = is_pros_and_cons or any(figures) or (is_alone and self._is_a_star(bullets[0]))
            for mark, sign, _ in bullets:
                to_whatsapp = [Edit(*mark, "- ")] if sign == "+" and not is_left else None
                self.bullets.append(Mark(mark, [] if is_left else [Edit(*mark)], to_whatsapp))
        self._open_list.clear()
        self._in_a_list = False

    def _is_a_star(self, bullet: _Bullet) -> bool:
        """Whether a lone `*` may be a key to press, or the footnote to a price above it."""
        start, end = bullet.mark
        has_a_reference = _FOOTNOTE_REFERENCE.search(self._text, max(start - 300, 0), start)
        return bullet.sign == "*" and (self._text[end].islower() or bool(has_a_reference))

    def _judge_numbers(self, position: Position) -> None:
        """A list counts up from 1. Other runs of numbers may be ordinals; one line is text."""
        numbers = {number for number, _, _ in self._numbered}
        is_all_there_is = position == WHOLE and len(self._lines) <= 2  # One line, and the end.
        for number, mark, counts_up in self._numbered:
            if counts_up and not is_all_there_is:
                self.numbers.append(Mark(mark, [Edit(*mark, f"({number}) ")], None))
            elif numbers & {number - 1, number + 1}:
                self.numbers.append(Mark(mark, [], None))
