"""A web address as a browser reads it, and whether an entry of `allowed_links` covers it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from posixpath import normpath
from typing import NamedTuple

NO_LINKS = "none"
TOOL_LINKS = "tools"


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


def parse_entry(entry: str) -> WebAddress:
    """`*.acme.com` says what `acme.com` does, and `acme.com/help/*` what `acme.com/help` does."""
    return parse_address(entry.strip().removeprefix("*.").removesuffix("*"))


def is_entry(entry: str) -> bool:
    if entry.strip().lower() == TOOL_LINKS:
        return True
    host = parse_entry(entry).host
    is_a_host = re.fullmatch(r"localhost|[\w-]+(\.[\w-]+)+", host)
    return bool(is_a_host) and not re.search(r"\s|\A[^/]*@", entry.strip())


def allows_none(entries: tuple[str, ...]) -> bool:
    return [entry.strip().lower() for entry in entries] == [NO_LINKS]


class AllowedLinks:
    """A domain covers its subdomains. A URL covers what is under its path, on that one host."""

    def __init__(self, entries: Iterable[str]) -> None:
        self._domains: set[str] = set()
        self._by_host: dict[str, list[WebAddress]] = {}
        for entry in entries:
            if (allowed := parse_entry(entry)).host:
                self._by_host.setdefault(allowed.host.removeprefix("www."), []).append(allowed)
                if "/" not in entry and not allowed.port:
                    self._domains.add(allowed.host)

    def cover(self, address: WebAddress) -> bool:
        host = address.host
        parents = (host[dot.end() :] for dot in re.finditer(r"\.", host))
        return not self._domains.isdisjoint(parents) or any(
            address.port == allowed.port
            and address.path[: len(allowed.path)] == allowed.path
            and set(allowed.query) <= set(address.query)
            for allowed in self._by_host.get(host.removeprefix("www."), ())
        )
