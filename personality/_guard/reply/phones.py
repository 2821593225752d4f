"""Phone numbers, however they are spaced.

In a lexicon's `figures`, `phone` has words such as "call", and `code` those such as "order".
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..._core.text.words import figure_words
from .figures import SPACE, find_numbers
from .spans import Span

_DIGITS = re.compile(
    r"(?<![\w+])(?:\(?\+ ?|\()?[0-9]++"
    rf"(?:(?:\)?{SPACE}?[-\u2010-\u2013/]{SPACE}?|\)?{SPACE}\(?|[.()])[0-9]++(?![:%h]\d)){{0,12}}"
)
_PHONE_SHAPE = re.compile(
    r"\(?\+.*|(?:1[ -])?(?:\(\d{3}\) ?|\d{3}[-.])\d{3}[-.]\d{4}|\(\d\d\) ?9? ?\d{4}[- ]\d{4}"
    r"|[6-9]\d\d(?: \d{3} \d{3}| \d\d \d\d \d\d)|0\d(?:[ .]\d\d){4}"
)
_NO_PHONE = re.compile(
    r"(?:\d\d?[-/.]\d\d?[-/.](?:19|20)?\d\d|(?:19|20)\d\d[-/.]\d\d[-/.]\d\d)(?![.-]?\d\d[.-])\b.*"
    r"|(?:19|20)\d\d ?\D ?(?:19|20)\d\d|\d{1,3}(?:\.\d{1,3}){3}|\+?\d+\.\d+"
    r"|\d\d?\.\d\d ?\D ?\d\d?\.\d\d.*|[1-9]\d?(?:\D+\d\d?)+|\+?\d\d?(?:[ .]\d{3})*[ .]000"
)
# What may follow a number and is not of it: `24 horas`, `(24/7)`, `9-17`, or a second number.
_SOMETHING_ELSE = re.compile(
    rf"{SPACE}(?:\(\d\d?\b|\d\d?(?:[-/\u2013]\d\d?\b|{SPACE}?{figure_words('measures')}\b))"
    rf"|{SPACE}[-\u2013/]{SPACE}|/(?=\d{{9}})"
)
_CUE = re.compile(rf"\b(?:(?P<phone>{figure_words('phone')})|{figure_words('code')})\b")
_COUNTRY_CODE = re.compile(r"[17]|(?:2[1-689]|3[578]|42|5[09]|6[7-9]|8[0578]|9[679])\d|\d\d")
_LENGTHS = range(7, 16)


class Phone(NamedTuple):
    span: Span
    digits: str  # Without its country code or leading zero.


def _digits(written: str) -> str:
    return re.sub(r"\(0\)|\D", "", written)


def _rows_of_digits(text: str) -> Iterator[Span]:
    position = 0
    while match := _DIGITS.search(text, position):
        start, end = match.span()
        cuts = (cut.start() for cut in _SOMETHING_ELSE.finditer(text, start, end + 12))
        whole = (at for at in cuts if len(_digits(text[start:at])) >= _LENGTHS.start)
        position = min(next(whole, end), end)
        yield Span(start, position)


def find_phones(text: str) -> Iterator[Phone]:
    """Digits that have a phone number's shape, or follow a word such as "call"."""
    for start, end in _rows_of_digits(text):
        written, before = re.sub(SPACE, " ", text[start:end]), text[max(start - 50, 0) : start]
        if len(digits := _digits(written)) not in _LENGTHS or _NO_PHONE.fullmatch(written):
            continue
        if re.search(r"(?:\w[-/=]|#)\Z", before) or re.match(r"\w|[-,]\w", text[end : end + 2]):
            continue
        cues = [bool(cue["phone"]) for cue in _CUE.finditer(re.split(r"[.!?]\s+[A-Z]", before)[-1])]
        is_phone = "+" in written or (cues[-1] if cues else _PHONE_SHAPE.fullmatch(written))
        around = find_numbers(before[-4:] + text[start : end + 12]) if is_phone else []
        if is_phone and not any(one.kind == "price" and one.value > 10**5 for one in around):
            is_international = written.lstrip("(").startswith(("+", "00"))
            digits = digits.lstrip("0")
            code = _COUNTRY_CODE.match(digits)
            if code and (is_international or re.fullmatch(r"1\d{10}", digits)):
                digits = digits[code.end() :].lstrip("0")
            yield Phone(Span(start, end), digits)


def phone_endings(text: str) -> Iterator[str]:
    """Each row of digits that could be a phone number, with any of its first digits left off."""
    for row in _rows_of_digits(text):
        written = text[slice(*row)]
        # Too long for one number, it may be two with a space between them.
        is_two = len(_digits(written)) > _LENGTHS[-1]
        for end in [gap.start() for gap in re.finditer(r"\D", written) if is_two] + [len(written)]:
            digits = _digits(written[:end])
            yield from (digits[-size:] for size in range(6, min(len(digits), _LENGTHS[-1]) + 1))
