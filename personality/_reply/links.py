"""The web addresses in a text, each parsed into a host and a path."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .spans import Span
from .web_address import WebAddress, parse_address

# An address goes on to a space, a bracket, a quote, an emoji, or a comma before another one.
_REST = (
    r"""(?:[^\s<>()\[\]"`|,;«»\u2013-\u2026\u2190-\U0010ffff]"""
    r"|[,;](?=\w)(?![\w-]{1,63}+[.:][/a-z]))*+"
)
_LABEL = r"[^\W_\u2190-\uffff][^\W_\u2190-\uffff]*+(?:[-\xad\u200b-\u200d]++[^\W_]++)*+"
_CANDIDATE = re.compile(
    rf"(?P<full>(?:(?<![a-z])[a-z]{{2,10}}+:[/\\]{{2}}|(?<=\]\()(?://|javascript:|data:)){_REST})"
    rf"|(?<![a-z0-9\xc0-\u218f])(?P<user>[^\W_][\w.+:-]{{0,63}}+@)?(?P<host>{_LABEL}(?:\.{_LABEL})++)"
    rf"(?::\d{{1,5}}+)?(?P<path>(?:/|[?#](?=\w)){_REST})?",
    re.IGNORECASE,
)
_MAY_HAVE_ONE = re.compile(r"\.\w|:[/\\]|\]\(")
_TRAILING = ".:!?'*_~»”\u2019…"
_IP_ADDRESS = re.compile(r"\d{1,3}(?:\.\d{1,3}){3}")
# A bare name that ends in one of these is an address, even inside code.
_SURE_ENDINGS = frozenset({"com", "net", "org", "gov", "edu"})
# These are too, in prose. Country codes that are also common file extensions are not here.
_ENDINGS = """
    academy agency ai app bank biz blog care cat chat click clinic cloud club company dental dev
    digital email eus example finance gal health help info io legal life link live ltd media mobi
    money network news online page pro services shop site social solutions space store support tech
    top travel tv vip website wiki world xyz
    ae ao ar at au be bg bo br by bz ca ch ci cl cm cn co cr cu cv cz de dk do dz ec ee eg es eu fi
    fm fr ga gd gg gl gq gr gt hk hn hr hu ie il im in ir is it jp ke kr kz li lt lu lv ly ma mc me
    mx my mz ng ni nl no nu nz pa pe ph pk pr pt pw ro ru sa se sg si sk sn su th tk tn to tr tw ua
    uk us uy ve vn ws za
""".split()  # noqa: SIM905
_FILE_EXTENSIONS = frozenset(
    {"js", "ts", "cs", "rb", "txt", "pdf", "csv", "css", "json", "html", "yaml"}
)
_PRODUCTS = frozenset({"asp.net", "vb.net", "ado.net", "socket.io"})


class Link(NamedTuple):
    span: Span
    address: WebAddress
    has_scheme: bool


def _is_bare_address(match: re.Match[str], *, in_code: bool) -> bool:
    host, has_path = match["host"], len(match["path"] or "") > 1
    name, _, ending = host.rpartition(".")
    text, start, end = match.string, match.start(), match.end()
    if host.lower() in _PRODUCTS or text[start - 2 : start] in (" @", "\n@"):
        return False
    if user := match["user"]:  # A mail address, unless it poses as a site: `acme.com@example.net`.
        return has_path or user.lower().rstrip("@").partition(":")[0].rpartition(".")[2] in (
            *_SURE_ENDINGS,
            "es",
        )
    if _IP_ADDRESS.fullmatch(host):
        return has_path and not match["path"][1:].rstrip(_TRAILING).isdigit()
    if host.lower().startswith("www.") or ending.lower() in _SURE_ENDINGS:
        return True
    is_cased_as_one = ending.islower() or host.isupper()
    if not is_cased_as_one or name.isdigit() or text[end : end + 1] == "(":
        return False
    if ending.lower() in _ENDINGS:
        return has_path or (not in_code and len(name) > 1)
    is_a_word = len(ending) > 1 and ending.isalpha() and ending not in _FILE_EXTENSIONS
    return has_path and is_a_word and not in_code


def find_links(text: str, without_code: str) -> Iterator[Link]:
    """`without_code` is the same text with its code blanked out."""
    for match in _CANDIDATE.finditer(text) if _MAY_HAVE_ONE.search(text) else ():
        in_code = without_code[match.start()] == " "
        written = match[0].rstrip(_TRAILING)
        if written.endswith("//") or not (
            match["full"] or _is_bare_address(match, in_code=in_code)
        ):
            continue
        span = Span(match.start(), match.start() + len(written))
        yield Link(span, parse_address(written), bool(match["full"]))
