"""What a provider with a prompt cache would bill for a chat's input."""

import json

CACHED, WRITTEN = 0.1, 1.25  # Prices, where plain input is 1.


def bill(requests):
    """In characters of JSON. Only a whole earlier request, as a prefix, is a hit."""
    total = 0
    for index, request in enumerate(requests):
        hits = (one for one in requests[:index] if request[: len(one)] == one)
        cached = sum(len(json.dumps(message)) for message in max(hits, key=len, default=[]))
        size = sum(len(json.dumps(message)) for message in request)
        total += CACHED * cached + WRITTEN * (size - cached)
    return total
