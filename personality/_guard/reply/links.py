"""The web addresses in a text, each parsed into a host and a path.

By the lists in templates/lexicon.json, a bare name is an address if it has one of `sure_endings`,
even in code, or in prose one of `endings`. That lacks the country codes that are mostly a file's
extension or a word.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..._core.text.web_address import WebAddress, parse_address
from .patterns import listed
from .spans import Edit, Edited, Span, apply

# An address goes on to a space, a bracket, a quote, an emoji, or a comma before another one.
_REST = (
    r"""(?:[^\s<>()\[\]"`|,;«»\u2013-\u2026\u2190-\U0010ffff]"""
    r"|[,;](?=\w)(?![\w-]{1,63}+[.:][/a-z]))*+"
)
_LABEL = r"[^\W_\u2190-\uffff][^\W_\u2190-\uffff]*+(?:[-\xad\u200b-\u200d]++[^\W_]++)*+"
_CANDIDATE = re.compile(
    r"(?P<full>(?:(?<![a-z])(?:[a-z]{2,10}+:[/\\]{2}|mailto:(?=\S))"
    rf"|(?<=\]\()(?://|javascript:|data:)){_REST})"
    rf"|(?<![a-z0-9\xc0-\u218f])(?P<user>[^\W_][\w.+:-]{{0,63}}+@)?(?P<host>{_LABEL}(?:\.{_LABEL})++)"
    rf"(?::\d{{1,5}}+)?(?P<path>(?:/|[?#](?=\w)){_REST})?",
    re.IGNORECASE,
)
_MAY_HAVE_ONE = re.compile(r"\.\w|:[/\\]|\]\(|(?i:mailto:)")
_TRAILING = ".:!?'*_~»”\u2019…"
_IP_ADDRESS = re.compile(r"\d{1,3}(?:\.\d{1,3}){3}")
_EXTENSION, _PROGRAM = "|".join(listed("extensions")), "|".join(listed("programs"))
# Names in a program, or of its files, that end as a site does.
_NAMESPACE = re.compile(r"(?i:self|this|javax?|android|scala|system)\.\w+|[\w.]*[a-z]\.N(?:et|ET)")
_FILE = re.compile(
    rf"(?i)(?:{_PROGRAM})\.(?:pl|cc)|(?:dockerfile|makefile|readme|config|env|.*\.(?:{_EXTENSION}))"
    r"\.(?:example|dev|in|pl|cc)"
)
_BEFORE_A_FILE = re.compile(
    r"(?i)(?:(?<![\w.])\.|\w_|[\w.~]/|\b(?:perl|g\+\+|file|script"
    r"|archivo|arquivo|fichier|datei) )\Z"
)
_UNDER_A_COUNTRY = re.compile(r"(?i).*\.(?:com|co|net|org|go[bv]|edu)\.(?!js|ts|cs|rb|gz)[a-z]{2}")
# Either half of a mail address, which may be masked: `j***@ex***le.com`.
# An account or a room of Matrix has its server too: `@ana:matrix.org`.
_AFTER_AT = re.compile(r"(?:@(?:[\w.-]*+[*•…]++)*+|(?<!\w)[@#!][\w.=-]++:)\Z")
_BEFORE_AT = re.compile(r"[\w*•….+-]{1,64}+@")
_MAIL_HOST = re.compile(r"(?:@|%40)([^\s@,;?&]++)")
# What a reader does not see in `acme.com.**evil**.net`.
_INNER_MARKS = re.compile(
    r"(?<=[^\W_]|\.)(?!_[^\W_](?<!\._.))[*_~`\\\u200b-\u200d\u2060]++(?=\.?\w|\.[*~`])"
)


class Link(NamedTuple):
    span: Span
    address: WebAddress
    has_scheme: bool
    mailbox: str | None = None  # For a plain mail address, what stands before its `@`.


def _is_bare_address(match: re.Match[str], *, in_code: bool) -> bool:
    host, has_path = match["host"], len(match["path"] or "") > 1
    name, _, ending = host.rpartition(".")
    text, start, end = match.string, match.start(), match.end()
    before = text[max(start - 30, 0) : start]
    if host.lower() in listed("products"):
        return False
    if _IP_ADDRESS.fullmatch(host):
        return has_path and not match["path"][1:].rstrip(_TRAILING).isdigit()
    if host.lower().startswith("www."):
        return True
    is_mail = _AFTER_AT.search(before) or _BEFORE_AT.match(text, end)
    if not has_path and (is_mail or (_NAMESPACE.fullmatch(host) and ending != "com")):
        return False
    if ending.lower() in listed("sure_endings") or _UNDER_A_COUNTRY.fullmatch(host):
        return True
    is_cased_as_one = ending.islower() or host.isupper()
    if not is_cased_as_one or name.isdigit() or text[end : end + 1] == "(":
        return False
    if ending.lower() in listed("endings"):
        may_be_a_file = ending in ("pl", "cc", "example", "dev", "in") or before.endswith(".")
        is_a_file = _FILE.fullmatch(host) or (may_be_a_file and _BEFORE_A_FILE.search(before))
        return has_path or not (in_code or is_a_file or len(name) == 1)
    is_a_word = len(ending) > 1 and ending.isalpha() and ending not in listed("extensions")
    return has_path and is_a_word and not in_code


def _links(text: str, without_code: str) -> Iterator[Link]:
    for match in _CANDIDATE.finditer(text) if _MAY_HAVE_ONE.search(text) else ():
        written = match[0].rstrip(_TRAILING)
        span = Span(match.start(), match.start() + len(written))
        if written.lower().startswith("mailto:"):
            hosts = _MAIL_HOST.findall(written)
            yield from (Link(span, parse_address(host), has_scheme=True) for host in hosts)
        elif match["user"]:
            mailbox = None if len(match["path"] or "") > 1 else match["user"].rstrip("@")
            yield Link(span, parse_address(written), has_scheme=False, mailbox=mailbox)
        elif not written.endswith("//") and (
            match["full"] or _is_bare_address(match, in_code=without_code[span.start] == " ")
        ):
            yield Link(span, parse_address(written), bool(match["full"]))


def find_links(text: str, without_code: str) -> Iterator[Link]:
    """Those in the text as it is written, and those that appear once its marks are rendered.

    `without_code` is the same text with its code blanked out.
    """
    written = list(_links(text, without_code))
    yield from written
    if edits := [Edit(*mark.span()) for mark in _INNER_MARKS.finditer(text)]:
        rendered, hosts = Edited(text, edits), {one.span.start: one.address.host for one in written}
        for link in _links(rendered.text, apply(without_code, edits)):
            span = rendered.as_written(link.span)
            if hosts.get(span.start) != link.address.host:
                yield link._replace(span=span)
