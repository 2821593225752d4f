"""Where sentences end, for a whole reply and for a stream alike.

Each decision is made on the word after the stop, so the text is read once, and the way that it is
cut into pieces makes no difference. A list item is a sentence. A block of code, a table, and what
is inside quotes or brackets are never split.

From the lexicons: `titles` never end a sentence (`Sr.`), `abbreviations` do only before a capital
(`núm. 5`), and `before_ordinal` and `after_ordinal` surround German ordinals (`am 3. Mai`).

A stream is shown in pieces. A piece is a sentence, or several if a reply could not end between
them: inside bold, code or JSON, or after a heading or a line that announces a list.
"""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from ..._core.text.language import common_words
from ..._core.text.words import in_any_language

# Plain words in a row; blank space; or a part of a word, since a sentence may start with no space
# before `¿`, `<` or `{`.
_RUN = re.compile(
    r"((?: [^\W\d_]++,?(?= )){2,}+)|\s++|[。\uff01\uff1f]++|\S[^\s。\uff01\uff1f¿¡<{\[]*+"
)
_STOPS = ".!?…。\uff01\uff1f"
_WIDE_STOPS = "。\uff01\uff1f"
_EDGE = re.compile(r"[\W_]*+")
_MARKER = re.compile(r"[-*+•◦▪‣·>]|#{1,6}|\**+\(?(?:\d{1,3}|[a-z])(?:\.[-)]?|\))\**+")
FENCE = r"`{3,}+|~{3,}+"  # What opens and closes a block of code.
_FENCE = re.compile(rf"({FENCE})[^`]*+")
# A letter, letters with dots between them, a word with no vowel (`Bldg`), or a German street.
_INITIALS = re.compile(
    r"[^\W\d]|[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{2,4}|\w{3,40}str|(?:[^\W\d]{1,2}\.)+[^\W\d]{1,2}"
)
_ORDINAL = re.compile(r"\d{1,2}(?:\.\d{1,2})?")
_CLOSERS = {'"': '"', "“": "”", "«": "»", "„": "“", "(": ")", "[": "]"}
_OPENING_SIGNS = ("«", "¿", "¡", "-", "•", "—", "\u2013", "{", "[")
_LONGEST_SHORT_NAME = 3
_LONGEST_ASIDE = 60  # Words. After that, the quote or bracket is taken as never closed.


class Sentence(NamedTuple):
    text: str  # With the blank space before it, so that the sentences join to the text.
    following: str  # The next one's first word, with the space before it. Empty for the last.
    is_complete: bool = True  # False for a last one that stops short, perhaps in `3.` or `Sr.`


class _Stop(Enum):
    """What the words so far end in, by what must follow for a new sentence to start."""

    NONE = auto()
    FULL = auto()  # A capital or a digit; any letter, in a text that has no capitals.
    NUMBER = auto()  # A capital: `1. 2. 2024` is a date.
    ABBREVIATION = auto()  # A capital.
    INITIAL = auto()  # A common word with a capital: `J. García`, but `plan B. Luego`.


def _split(word: str) -> tuple[str, str, str]:
    """The signs before a word, the word itself, and the signs after it."""
    if word.isalnum():
        return "", word, ""
    if word[:-1].isalnum():
        return "", word[:-1], word[-1]
    head, tail = (len(_EDGE.findall(text)[0]) for text in (word, word[::-1]))
    end = len(word) - tail
    return (word[:head], word[head:end], word[end:]) if head < len(word) else ("", "", word)


def _may_part(left: str, right: str) -> bool:
    """Whether a sentence may end between two characters, as in `¡Hola!¿Qué tal?`."""
    return (left in _STOPS and right in "¿¡<{[" and left + right != "![") or (
        left in _WIDE_STOPS and right not in _WIDE_STOPS
    )


def _is_title(word: str) -> bool:
    return not in_any_language("titles").isdisjoint((word, word.lower()))


def _is_short_name(word: str) -> bool:
    """Such as the `Ft` of `Ft. Lauderdale`, but not `No` or `Hi`."""
    is_common = word.lower() in common_words() or word.lower() in in_any_language("pleasantries")
    return len(word) <= _LONGEST_SHORT_NAME and word.istitle() and not is_common


class SentenceSplitter:
    def __init__(self) -> None:
        self._done: list[Sentence] = []
        self._sentence: list[str] = []
        self._gap: list[str] = []  # The blank space before the word that is still arriving.
        self._word: list[str] = []
        self._previous = ""
        self._stop = _Stop.NONE
        self._fence = ""  # What will close the open block of code.
        self._closer, self._words_aside = "", 0
        self._line_opener = ""  # The first word of the line.
        self._line_has_words = False
        self._first_letter = ""  # Of the sentence.
        self._next_number = 0  # Of a numbered list, which may run on inside one line.

    def feed(self, text: str) -> list[Sentence]:
        """The sentences that this piece of text shows to have ended."""
        for match in _RUN.finditer(text):
            run = match[0]
            if match[1]:
                self._end_word()
                self._read_plain_words(run)
            elif run[0].isspace():
                self._end_word()
                self._gap.append(run)
            else:
                if self._word and _may_part(self._word[-1][-1], run[0]):
                    self._end_word()
                self._word.append(run)
        done, self._done = self._done, []
        return done

    def close(self) -> list[Sentence]:
        """The rest, once the text has ended."""
        self._end_word()
        gap = "".join(self._gap)
        has_stopped = self._stop is _Stop.FULL or (self._stop is not _Stop.NONE and bool(gap))
        is_complete = not self._fence and (has_stopped or "\n" in gap)
        rest = "".join(self._sentence) + gap
        return [*self._done, Sentence(rest, "", is_complete)] if rest else self._done

    def _read_plain_words(self, words: str) -> None:
        """Only the first can start a sentence, and only the last can matter to the next word."""
        first, _, others = words[1:].partition(" ")
        self._gap.append(" ")
        self._word.append(first)
        self._end_word()
        self._sentence += (" ", others)
        self._previous = others.rpartition(" ")[2]
        self._words_aside += others.count(" ") + 1
        self._closer = self._closer if self._words_aside <= _LONGEST_ASIDE else ""

    def _end_word(self) -> None:
        if not self._word:
            return
        gap, word = "".join(self._gap), "".join(self._word)
        self._gap, self._word = [], []
        if self._fence:
            if word.endswith(self._fence):
                self._fence, self._stop = "", _Stop.FULL
        else:
            self._read(gap, word)
        self._sentence += (gap, word)
        self._previous = word

    def _read(self, gap: str, word: str) -> None:
        is_plain = gap == " " and word.isalpha() and self._stop is _Stop.NONE and not self._closer
        if is_plain and self._first_letter and self._line_has_words:
            return  # Most words change nothing.
        head, core, tail = _split(word)
        is_new_line = "\n" in gap or "\r" in gap or not self._previous
        is_marker = self._is_marker(word, core, is_new_line=is_new_line)
        if self._sentence and (
            self._breaks_at_line(gap, word, is_marker=is_marker)
            if is_new_line
            else self._breaks_in_line(head, core, word, is_marker=is_marker)
        ):
            self._done.append(Sentence("".join(self._sentence), gap + word))
            self._sentence, self._first_letter, self._stop = [], "", _Stop.NONE
        if is_new_line:
            self._line_opener, self._line_has_words, self._closer = word, False, ""
        if not self._line_has_words and (fence := _FENCE.fullmatch(word)):
            self._fence = fence[1]
        elif is_marker:
            self._stop = _Stop.NONE
            self._next_number = int(core) + 1 if core.isdecimal() else self._next_number
        else:
            self._follow_asides(head or ("" if core else tail), word)
            self._stop = self._stop_after(core, tail)
            self._line_has_words = self._line_has_words or bool(core)
            self._first_letter = self._first_letter or core[:1]

    def _is_marker(self, word: str, core: str, *, is_new_line: bool) -> bool:
        if word[-1].isalnum() or not _MARKER.fullmatch(word):
            return False
        if is_new_line or not self._line_has_words:
            return True
        if core == "1":
            return self._previous.endswith((":", "!"))
        # In `1. Choose option 2. Then…` the number is the item's own.
        may_be_the_items = self._line_opener[0].isdigit() and self._stop is _Stop.NONE
        return core == str(self._next_number) and (word.endswith(")") or not may_be_the_items)

    def _breaks_at_line(self, gap: str, word: str, *, is_marker: bool) -> bool:
        if self._line_opener[0] == "|" or word[0] == "|":
            return self._line_opener[0] != word[0]
        if is_marker or self._line_opener[0] == "#" or _FENCE.fullmatch(word):
            return True
        if self._previous.endswith(","):  # As after a letter's greeting.
            return False
        is_wrapped = word[0].islower() and gap.count("\n") < 2 and not self._previous.endswith(":")
        return not is_wrapped or self._stop in (_Stop.FULL, _Stop.NUMBER)

    def _breaks_in_line(self, head: str, core: str, word: str, *, is_marker: bool) -> bool:
        if self._closer or self._line_opener[0] in "|#":
            return False
        if is_marker or self._stop is _Stop.NONE:
            return is_marker and self._line_has_words
        if not core:  # An emoji or a closing quote stays with the sentence before it.
            return word in _OPENING_SIGNS and self._stop is _Stop.FULL
        opens_data = head.startswith(("<", "{", "[")) and self._stop is _Stop.FULL
        if opens_data or head.endswith(("¿", "¡")):
            return True
        if core in in_any_language("after_ordinal") and self._previous[:-1].isdecimal():
            return False
        if self._stop is _Stop.INITIAL:
            return core.istitle() and core.lower() in common_words() and not word.endswith(".")
        if self._stop is _Stop.ABBREVIATION:
            return core[0].isupper()
        if self._stop is _Stop.NUMBER and core.isdecimal():
            return False
        return not core.islower() or core[0].isdigit() or self._first_letter.islower()

    def _follow_asides(self, head: str, word: str) -> None:
        if self._closer:
            self._words_aside += 1
            if self._closer in word or self._words_aside > _LONGEST_ASIDE:
                self._closer = ""
        # A quote that opens the text may be around all of it, and is no aside.
        elif head and self._previous and (opener := head.lstrip("*_")[:1]) in _CLOSERS:
            is_closed = _CLOSERS[opener] in word[word.index(opener) + 1 :]
            self._closer, self._words_aside = "" if is_closed else _CLOSERS[opener], 0

    def _stop_after(self, core: str, tail: str) -> _Stop:
        if core and tail in ("", ","):
            return _Stop.NONE
        stops = [sign for sign in tail if sign in _STOPS or sign in ",;:"]
        if not stops:
            return _Stop.NONE if core else self._stop
        if stops[-1] in ",;:":
            return _Stop.NONE
        if stops[-1] == "…" or tail.count(".") > 1:
            return _Stop.ABBREVIATION
        if not core or tail[0] != ".":
            return _Stop.FULL
        if _is_title(core) or _is_title(self._previous + core):  # The second is for `z. B.`
            return _Stop.NONE
        if _ORDINAL.fullmatch(core) and self._previous.lower() in in_any_language("before_ordinal"):
            return _Stop.INITIAL
        if core[-1].isdigit():
            return _Stop.NUMBER
        if _INITIALS.fullmatch(core) or _is_short_name(core):
            return _Stop.INITIAL
        is_abbreviated = core.lower() in in_any_language("abbreviations")
        return _Stop.ABBREVIATION if is_abbreviated else _Stop.FULL


def split_sentences(text: str) -> list[Sentence]:
    splitter = SentenceSplitter()
    return splitter.feed(text) + splitter.close()


_MARK = re.compile(
    r"(?P<opener>(?<![\w*_~])(?:\*++|_++|~~)(?=\S)|[\[【])"
    r"|(?P<closer>(?<=\S)(?:\*++|_++|~~)(?!\w)|[\]】])"
    r"|(?P<backticks>`++)|(?P<brace>\{\s*+(?:[\"']|\Z))|[{}\r\n]"
)
_MAY_HAVE_A_MARK = re.compile(r"[*_~\[\]【】`{}\r\n]")
_HEADING = re.compile(r"\s*+(?:#{1,6} |\*\*[^*\n]++(?<![.!?])\*\*\Z|\*[^*\n]++(?<![.!?])\*\Z)")
_ENDS_IN_A_COLON = re.compile(r"[^\w.!?]*?[:\uff1a]")  # On the text read backwards.
_LETTER = re.compile(r"[^\W_]")


def _announces_more(text: str) -> bool:
    return not _LETTER.search(text) or bool(
        _HEADING.match(text) or _ENDS_IN_A_COLON.match(text[::-1])
    )


class PieceSplitter:
    """`awaits_more` tells of other sentences that cannot be the last of a piece."""

    def __init__(self, awaits_more: Callable[[str], bool]) -> None:
        self._awaits_more = awaits_more
        self._sentences = SentenceSplitter()
        self._held: list[str] = []
        self._open_marks = self._open_braces = 0
        self._backticks = ""

    def feed(self, text: str) -> list[Sentence]:
        return [piece for one in self._sentences.feed(text) if (piece := self._add(one))]

    def close(self) -> list[Sentence]:
        return [piece for one in self._sentences.close() if (piece := self._add(one))]

    def _add(self, sentence: Sentence) -> Sentence | None:
        self._held.append(sentence.text)
        self._follow_marks(sentence.text)
        is_in_marks = (self._open_marks or self._backticks) and "\n" not in sentence.following
        is_open = self._open_braces or is_in_marks
        is_unfinished = is_open or _announces_more(sentence.text)
        if sentence.following and (is_unfinished or self._awaits_more(sentence.text)):
            return None
        text, self._held = "".join(self._held), []
        stops_short = is_open or sentence.text.rstrip().endswith(":")
        return Sentence(text, sentence.following, sentence.is_complete and not stops_short)

    def _follow_marks(self, text: str) -> None:
        if not _MAY_HAVE_A_MARK.search(text) or _FENCE.match(text.lstrip()):
            return  # A block of code is one sentence already.
        for mark in _MARK.finditer(text):
            if mark[0] in "\r\n":
                self._open_marks, self._backticks = 0, ""
            elif mark["backticks"]:
                self._backticks = "" if self._backticks == mark[0] else self._backticks or mark[0]
            elif self._backticks:
                continue
            elif mark["opener"] or mark["closer"]:
                self._open_marks = max(self._open_marks + (1 if mark["opener"] else -1), 0)
            elif mark["brace"] or self._open_braces:
                self._open_braces += -1 if mark[0] == "}" else 1


def split_pieces(text: str, awaits_more: Callable[[str], bool] = lambda _: False) -> list[Sentence]:
    splitter = PieceSplitter(awaits_more)
    return splitter.feed(text) + splitter.close()
