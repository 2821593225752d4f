"""A web address as a browser reads it, and whether an entry of `allowed_links` covers it."""

import re
from contextlib import suppress
from functools import lru_cache
from posixpath import normpath
from typing import NamedTuple

NO_LINKS = "none"


class WebAddress(NamedTuple):
    host: str  # Empty if it cannot be read.
    port: int | None = None
    path: tuple[str, ...] = ()
    query: tuple[str, ...] = ()


def parse_address(text: str) -> WebAddress:
    """With or without its scheme. As in a browser, a backslash is a slash and `..` goes up."""
    from urllib.parse import unquote, urlsplit  # Most personas have no links.

    text = text.strip().replace("\\", "/")
    with suppress(ValueError):
        parts = urlsplit(text if re.match(r"(?i)([a-z]+:)?//", text) else f"//{text}")
        host = (parts.hostname or "")[:300].encode("idna").decode().rstrip(".")
        path = normpath(f"/{unquote(parts.path)}").split("/")
        port = None if parts.port in (80, 443) else parts.port
        query = parts.query.split("&")
        return WebAddress(host, port, tuple(filter(None, path)), tuple(filter(None, query)))
    return WebAddress("")


@lru_cache(maxsize=1024)
def parse_entry(entry: str) -> WebAddress:
    """`*.acme.com` says what `acme.com` does, and `acme.com/help/*` what `acme.com/help` does."""
    return parse_address(entry.strip().removeprefix("*.").removesuffix("*"))


def is_entry(entry: str) -> bool:
    host = parse_entry(entry).host
    is_a_host = re.fullmatch(r"localhost|[\w-]+(\.[\w-]+)+", host)
    return bool(is_a_host) and not re.search(r"\s|\A[^/]*@", entry.strip())


def allows_none(entries: tuple[str, ...]) -> bool:
    return [entry.strip().lower() for entry in entries] == [NO_LINKS]


def covers(entry: str, address: WebAddress) -> bool:
    """A domain covers its subdomains. A URL covers what is under its path, on that one host."""
    allowed = parse_entry(entry)
    if "/" not in entry and not allowed.port and address.host.endswith(f".{allowed.host}"):
        return True
    return (
        bool(allowed.host)
        and address.host.removeprefix("www.") == allowed.host.removeprefix("www.")
        and address.port == allowed.port
        and address.path[: len(allowed.path)] == allowed.path
        and set(allowed.query) <= set(address.query)
    )
