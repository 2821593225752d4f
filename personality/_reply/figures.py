"""The prices, phone numbers and other numbers in a text, however they are spelt."""

import re
from collections.abc import Iterator
from itertools import cycle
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
_RANGE = re.compile(
    r"(?i)\b(?:(?:between|entre|zwischen) \| (?:and|y|et?|und)"
    r"|(?:from|de|desde|von) \| (?:to|a|à|bis|até|hasta)) \Z"
)
_AND_CENTS = re.compile(r" (?:(?:and|y|con|e|et|und) )?")
_PERCENT = re.compile(rf"(?i){_SPACE}?(?:%|per ?cent|por c(?:i?ento)|pour ?cent|prozent)")
# What makes a number a date, a time, a measure or a part of a code.
_MONTH = (
    r"jan(?:uary?|eiro|vier)?|enero|f[eé][bv](?:r|er)\w+|mar(?:ch|zo|ço|s)|märz|a[bpv]ril|ma[yi]o?"
    r"|ju[nl](?:[eyi]|[ih]o)|juin|juillet|agosto|august|août|o[cku]t[ou]b\w+"
    r"|(?:sep?t?|nov|d[eéi][cz])i?emb\w+"
)
_OTHER_BEFORE = re.compile(rf"(?:[^\W\dx]|#|\d[/-]|[A-Z]-|\b(?i:{_MONTH}) )\Z")
_OTHER_AFTER = re.compile(
    rf"(?i)[:/]\d|-\d+-|[^\W\dx_]|(?:\.| de| of)? (?:{_MONTH})\b"
    r"| (?:min(?:ut\w+)?|h|[ap]\.?m|uhr|k?g|km|[cm]m|m[gl]|gb)\b"
)
_COUNTED = re.compile(
    r"(?i)[ -](?:(?:business|working) )?(?:day|d[ií]a|jour|tag|hour|hora|heure|stunde|week"
    r"|sema[in]+[ae]|woche|month|m[eê]s|mois|monat|year|a[ñn]o|ans|jahr|night|noche|noite|nuit"
    r"|nächt|people|pessoa|person(?:a|ne)?|[ií]te[mn]|unit|unidad|stück"
    r"|se[sz]+i[oó]n|séance|sitzung)e?[sn]?\b"
)
# A word's place in its row is its value: from 0 to 19, then the tens, then the hundreds.
_ONES = """
    - one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen
    - un/uno/una/ún dos/dós tres/trés cuatro cinco seis/séis siete ocho nueve diez/dieci once doce
    trece catorce quince - - - -
    - um/uma dois/duas três quatro cinco seis sete oito nove dez onze doze treze catorze/quatorze
    quinze dezesseis/dezasseis dezessete/dezassete dezoito dezenove/dezanove
    - un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize - - -
    - ein zwei drei vier fünf sechs/sech sieben/sieb acht neun zehn elf zwölf - - - - - - -
"""
_TENS = """
    twenty/veinte/veinti/vinte/vingt/vingts/zwanzig thirty/treinta/trinta/trente/dreißig
    forty/cuarenta/quarenta/quarante/vierzig fifty/cincuenta/cinquenta/cinquante/fünfzig
    sixty/sesenta/sessenta/soixante/sechzig seventy/setenta/siebzig eighty/ochenta/oitenta/achtzig
    ninety/noventa/neunzig
"""
_HUNDREDS = """
    hundred/cien/ciento/cientos/cem/cento/centos/cent/cents/hundert duzentos trezentos -
    quinientos/quinhentos - setecientos - novecientos
"""
_WORDS = {
    word: value
    for values, table in (
        (cycle(range(20)), _ONES),
        (range(20, 100, 10), _TENS),
        (range(100, 1000, 100), _HUNDREDS),
        ([1000], "thousand/mil/mille/tausend"),
    )
    for value, ways in zip(values, table.split(), strict=False)
    for word in ways.split("/")
    if word != "-"
}
_WORD = re.compile("|".join(sorted(_WORDS, key=len, reverse=True)))
_IN_WORDS = re.compile(
    rf"\b(?!cents\b)(?:{_WORD.pattern})"
    rf"(?:(?:[ -](?:(?:and|y|et?)[ -])?|und)?(?!cents\b(?! euros))(?:{_WORD.pattern})){{0,12}}\b"
)
_LARGE = re.compile(
    r"(?i)\b(?:[mb]il[lh]\w+|few|several|point|coma|vírgula|virgule|komma)\W{1,4}\Z"
)


class Number(NamedTuple):
    span: Span
    value: int
    # "price", "percent", "count" (of days, people...), "other" (a date, time, measure or code)
    # or, where nothing tells, "bare".
    kind: str


def _from_digits(match: re.Match[str]) -> int:
    part = (match["part"] or "")[:6]
    scale = ONE * (10**6 if match["millions"] else 1000 if match["thousands"] else 1)
    return round(int(re.sub(r"\D", "", match["whole"]) + part) * scale / int("1" + "0" * len(part)))


def _from_words(written: str) -> int | None:
    """None if they are not one number, as `thirty and forty` or `nineteen ninety-nine`."""
    thousands = rest = 0
    for value in (_WORDS.get(word, 0) for word in re.findall(f"und|{_WORD.pattern}", written)):
        if value == 1000:
            thousands, rest = (rest or 1) * 1000, 0
        elif value == 100:
            rest = (rest or 1) * 100
        elif value == 20 and rest % 100 == 4 and "quatre" in written:
            rest += 76
        elif value >= 20 and rest % 100 and not re.search("(?<!h)und", written):
            return None
        else:
            rest += value
    return (thousands + rest) * ONE


def _number(text: str, start: int, end: int, value: int) -> Number:
    if _PERCENT.match(text, end):
        return Number(Span(start, end), value, "percent")
    if before := _CURRENCY_BEFORE.search(text, max(start - 7, 0), start):
        # The sign may belong to the number before: `35 € 2 veces`.
        taken = r"\d\s?\Z" if before[0][-1].isspace() else r"\d\Z"
        if not re.search(taken, text[max(before.start() - 2, 0) : before.start()]):
            return Number(Span(before.start(), end), value, "price")
    if after := _CURRENCY_AFTER.match(text, end):
        return Number(Span(start, after.end()), value // ONE if after["cents"] else value, "price")
    if "€" in text[start:end]:
        return Number(Span(start, end), value, "price")
    if _OTHER_BEFORE.search(text, max(start - 11, 0), start) or _OTHER_AFTER.match(text, end):
        return Number(Span(start, end), value, "other")
    return Number(Span(start, end), value, "count" if _COUNTED.match(text, end) else "bare")


def _in_words(text: str) -> Iterator[Number]:
    """Not one, which is also an article: `un peso` is a weight."""
    for match in _IN_WORDS.finditer(text.replace("İ", "I").lower()):  # İ would become two letters.
        value, start = _from_words(match[0]), match.start()
        is_a_part = re.search(r"\d \Z", text[max(start - 2, 0) : start])
        if (
            value
            and value > ONE
            and not is_a_part
            and not _LARGE.search(text[max(start - 14, 0) : start])
        ):
            yield _number(text, *match.span(), value)


def _are_its_cents(text: str, price: Number, cents: Number) -> bool:
    """As in `35 dollars and 50 cents`, `35 euros con 50` and `35 euros 50.`"""
    joint = _AND_CENTS.fullmatch(text, price.span.end, cents.span.start)
    if not joint or price.kind != "price" or not text[price.span.end - 1].isalpha():
        return False
    if cents.kind == "price":
        return cents.value < ONE
    ends_there = not text[cents.span.end : cents.span.end + 2].strip()[:1].isalnum()
    return cents.kind == "bare" and 10 * ONE <= cents.value < 100 * ONE and ends_there


def _is_a_range(text: str, low: Number, high: Number) -> bool:
    """Whether they share one currency, as in `$30-40` and `from 30 to 40 €`."""
    if low.span.end + 7 < high.span.start or not low.value < high.value <= low.value * 10:
        return False
    between, start = text[low.span.end : high.span.start], low.span.start
    is_a_dash = between in ("-", "\u2013")
    if low.kind == "price":
        return is_a_dash and high.kind != "percent"
    if (low.kind, high.kind) != ("bare", "price") or not text[high.span.start].isdigit():
        return False
    return is_a_dash or bool(_RANGE.search(text[max(start - 10, 0) : start] + "|" + between))


def find_numbers(text: str) -> list[Number]:
    """In order. Both ends of a range such as `30-40 €` are prices."""
    found = [_number(text, *match.span(), _from_digits(match)) for match in _NUMBER.finditer(text)]
    numbers: list[Number] = []
    for number in sorted([*found, *_in_words(text)]):
        numbers.append(number)
        if len(numbers) == 1:
            continue
        last = numbers[-2]
        if _are_its_cents(text, last, number):
            cents = number.value if number.kind == "price" else number.value // ONE
            span = Span(last.span.start, number.span.end)
            numbers[-2:] = [Number(span, last.value + cents, "price")]
        elif _is_a_range(text, last, number):
            numbers[-2:] = last._replace(kind="price"), number._replace(kind="price")
    # `My two cents` and `deux cents personnes` name no price.
    return [one for one in numbers if one.value >= ONE or not text[one.span.start].islower()]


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
