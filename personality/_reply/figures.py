"""The prices, phone numbers and other numbers in a text, however they are spelt."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .spans import Span

ONE = 100  # Values are in hundredths, so that sums are exact.
_SPACE = r"[ \xa0\u202f\u2009]"
_GAP = r"[ \xa0\u202f\u2009*_]{0,3}"  # Bold may close between a number and its currency.
_CODE = "EUR|USD|GBP|BRL|MXN|ARS|COP|CLP|PEN|UYU|CHF|CAD|AUD|INR|JPY"
_CURRENCY_BEFORE = re.compile(rf"(?:(?:\b[A-Z]{{1,3}})?[$€£¥₹]|\b(?:{_CODE}|S/\.?|Fr\.)){_GAP}\Z")
_CURRENCY_AFTER = re.compile(
    rf"(?:[.,][-\u2013]{{1,2}})?{_GAP}(?:de |d['\u2019]|US[ -])?"
    rf"(?:[$€£¥₹](?!\d)|(?:(?-i:{_CODE})|eur|usd|euros?|d[oó]ll?ar(?:e?s)?|bucks|pesos?|reais"
    r"|soles|francs?|franken|(?P<cents>cents?|c[eé]ntimos|centavos|centimes))(?![^\W_]))",
    re.IGNORECASE,
)
_NUMBER = re.compile(
    rf"(?<![0-9])(?<![0-9][.,:])(?P<whole>[1-9][0-9]{{0,2}}(?P<mark>[.,'\u2019]|{_SPACE})[0-9]{{3}}"
    r"(?:(?P=mark)[0-9]{3}){0,3}(?![0-9])|[0-9]{1,15}+(?![0-9]))"
    r"(?:(?:[.,]|€(?=[0-9]{2}\b))(?P<part>[0-9]++))?"
    r"(?: ?(?:(?P<millions>mill(?:ions?|ionen|ones|ón)|milh(?:ão|ões)|Mio\.?|M)|(?P<thousands>"
    r"mil|thousand|mille|Tausend|[kK]))(?![^\W_]))?"
)
_RANGE = re.compile(r" ?[-\u2013] ?| (?:to|a|à|bis|até|hasta) ")
_BETWEEN = re.compile(r"(?i)\b(?:between|entre|zwischen) \Z")
_FROM = re.compile(r"(?i)\b(?:from|de|desde|von) \Z")
_PERCENT = re.compile(rf"(?i){_SPACE}?(?:%|per ?cent|por c(?:i?ento)|pour ?cent|prozent)")
# What makes a number a date, a time, a measure or a part of a code.
_OTHER_BEFORE = re.compile(r"(?:[^\W\d]|#|\d[/-]|[A-Z]-)\Z")
_OTHER_AFTER = re.compile(
    r"(?i)[:/]\d|-\d+-|[^\W\dx_]|\.?(?: de| of)? (?:min\w*|h|[ap]\.?m|uhr|k?g|km|[cm]m|m[gl]|gb"
    r"|jan\w*|enero|fe[bv]\w*|févr\w*|mar(?:ch|zo|ço|s)|märz|a[bpv]ril|ma(?:yo?|io?)|ju[nl]\w{1,2}"
    r"|juin|juillet|ago?sto|august|août|se\w*(?:bre|ber|bro)|o[cku]t\w*|nov\w*|d\w[cz]i?emb\w*)\b"
)


class Number(NamedTuple):
    span: Span
    value: int
    kind: str  # "price", "percent", "bare", or "other" for a date, a time, a measure or a code.


def _number(match: re.Match[str]) -> Number:
    text, (start, end) = match.string, match.span()
    part = (match["part"] or "")[:6]
    scale = ONE * (10**6 if match["millions"] else 1000 if match["thousands"] else 1)
    value = round(int(re.sub(r"\D", "", match["whole"]) + part) * scale / 10 ** len(part))
    before = _CURRENCY_BEFORE.search(text, max(start - 7, 0), start)
    if before and (
        text[before.start() - 1 : before.start()].isdigit()
        or (
            before[0][-1].isspace()
            and re.fullmatch(r"\d\s", text[before.start() - 2 : before.start()])
        )
    ):
        before = None  # The sign belongs to the number before: `35 € 2 veces`.
    if _PERCENT.match(text, end):
        return Number(Span(start, end), value, "percent")
    if before:
        return Number(Span(before.start(), end), value, "price")
    if after := _CURRENCY_AFTER.match(text, end):
        return Number(Span(start, after.end()), value // ONE if after["cents"] else value, "price")
    if "€" in match[0]:
        return Number(Span(start, end), value, "price")
    is_other = _OTHER_BEFORE.search(text, max(start - 2, 0), start) or _OTHER_AFTER.match(text, end)
    return Number(Span(start, end), value, "other" if is_other else "bare")


def _is_a_range(text: str, low: Number, high: Number) -> bool:
    if low.span.end + 7 < high.span.start or not low.value < high.value <= low.value * 10:
        return False
    between, start = text[low.span.end : high.span.start], low.span.start
    if between in ("-", "\u2013"):
        return True
    if between in (" and ", " y ", " e ", " et ", " und "):
        return bool(_BETWEEN.search(text, max(start - 10, 0), start))
    return bool(_RANGE.fullmatch(between) and _FROM.search(text, max(start - 10, 0), start))


def find_numbers(text: str) -> list[Number]:
    """In order. Both ends of a range such as `30-40 €` are prices."""
    numbers = [_number(match) for match in _NUMBER.finditer(text)]
    for index, (low, high) in enumerate(zip(numbers, numbers[1:], strict=False)):
        if (low.kind == "price") != (high.kind == "price") and _is_a_range(text, low, high):
            if low.kind == "bare" and text[high.span.start].isdigit():
                numbers[index] = low._replace(kind="price")
            elif low.kind == "price" and high.kind != "percent" and text[low.span.end] != " ":
                numbers[index + 1] = high._replace(kind="price")
    return numbers


_DIGITS = re.compile(
    r"(?<![\w+])(?:\(?\+ ?|\()?[0-9]++"
    rf"(?:(?:\)?{_SPACE}?[-\u2010-\u2013/]{_SPACE}?|\)?{_SPACE}\(?|[.()])[0-9]++(?![:%h]\d)){{0,12}}"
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
_CUE = re.compile(
    r"(?i)\b(?:(?P<phone>(?:tele|télé|cell)?(?:ph|f)on[eo]?s?|tel[eé]f\w+|t[eé]l|tl?fno|tlf|fax"
    r"|call(?:ing)?|dial|text|reach|hotline|helpline|whats ?app|m[oó]vil|mobile?|celular|telem\w+"
    r"|ll[aá]m\w+|marc?que|marca|lig(?:ue|ar?)\w*|appel\w*|compose[zr]|joi(?:ndre|gn\w+)|portable"
    r"|(?:an|rück)?ruf\w*|erreich\w+|handy\w*|[ck]onta[ck]?t\w*)"
    r"|order|pedido|orden|encomenda|commande|(?:bestell|auftrag|kunden|rechnung|sendung)\w+|id"
    r"|r[eé]f(?:[eé]r[eê]n\w+)?|c[oó]d(?:e|igo)|tracking|seguimiento|suivi|rastre\w+|ticket|case"
    r"|invoice|fa[ct]+ur[ae]|account|cuenta|conta|compte|konto\w*|iban|card|tarjeta|cart(?:e|ão)"
    r"|r[eé]serv\w+|booking|buchung\w*|confirmation|localizador|p[oó]li[cz][ya]|certifica\w+|caso"
    r"|dossier|expediente|protocolo|dni|[cn]if|cpf|cnpj|cep|zip|sire[nt]|isbn|seri(?:e|al))\b"
)
_COUNTRY_CODE = re.compile(r"[17]|(?:2[1-689]|3[578]|42|5[09]|6[7-9]|8[0578]|9[679])\d|\d\d")
_PHONE_LENGTHS = range(7, 16)


class Phone(NamedTuple):
    span: Span
    digits: str  # Without its country code or leading zero.


def find_phones(text: str) -> Iterator[Phone]:
    """Digits that have a phone number's shape, or follow a word such as "call"."""
    for match in _DIGITS.finditer(text):
        start, written = match.start(), re.sub(_SPACE, " ", match[0])
        # A count may follow: `910 555 222 24 horas`.
        written = re.sub(r"(?<=\d{3}) (?:[-\u2013/] )?\(?\d\d?(?:[-/\u2013]\d\d?)?\Z", "", written)
        digits, end = re.sub(r"\(0\)|\D", "", written), start + len(written)
        if len(digits) not in _PHONE_LENGTHS or _NO_PHONE.fullmatch(written):
            continue
        before = text[max(start - 50, 0) : start]
        if re.search(r"(?:\w[-/=]|[#$€£] ?)\Z", before) or re.match(
            r"\w|[-,]\w", text[end : end + 2]
        ):
            continue
        cues = [bool(cue["phone"]) for cue in _CUE.finditer(re.split(r"[.!?]\s+[A-Z]", before)[-1])]
        is_international = written.lstrip("(").startswith(("+", "00"))
        is_phone = "+" in written or (cues[-1] if cues else _PHONE_SHAPE.fullmatch(written))
        if is_phone and not _CURRENCY_AFTER.match(text, end):
            digits = digits.lstrip("0")
            code = _COUNTRY_CODE.match(digits)
            if code and (is_international or re.fullmatch(r"1\d{10}", digits)):
                digits = digits[code.end() :].lstrip("0")
            yield Phone(Span(start, end), digits)


def phone_endings(text: str) -> Iterator[str]:
    """Each row of digits that could be a phone number, with any of its first digits left off."""
    for match in _DIGITS.finditer(text):
        digits = ""
        for group in re.findall(r"\d+", match[0]):
            digits += group
            yield from (digits[-size:] for size in range(6, min(len(digits), 15) + 1))
