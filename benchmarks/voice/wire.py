"""Records each call as it crosses the wire, so that the library does not count its own calls."""

import json

import httpx2


class _CopiedStream(httpx2.SyncByteStream):
    def __init__(self, stream):
        self.stream, self.copy = stream, bytearray()

    def __iter__(self):
        for chunk in self.stream:
            self.copy += chunk
            yield chunk

    def close(self):
        self.stream.close()


def _events(request, body):
    """The JSON values of a response. A stream that was closed early may end inside one."""
    if not request.get("stream"):
        return [json.loads(body)]
    lines = body.split(b"\n")[:-1]
    return [json.loads(line[5:]) for line in lines if line[5:].lstrip().startswith(b"{")]


def _call(request, body):
    events = _events(request, body)
    choices = [choice for event in events for choice in event.get("choices", ())]
    parts = [choice.get("message") or choice["delta"] for choice in choices]
    usage = next((event["usage"] for event in reversed(events) if event.get("usage")), {})
    return {
        "messages": request["messages"],
        "text": "".join(part.get("content") or "" for part in parts),
        "cut": any(choice.get("finish_reason") == "length" for choice in choices),
        "tokens_in": usage.get("prompt_tokens"),
        "tokens_out": usage.get("completion_tokens"),
    }


class Recorder:
    """An `http_client` for the SDK, and the calls that went through it."""

    def __init__(self):
        self._exchanges = []
        self.http_client = httpx2.Client(
            headers={"Accept-Encoding": "identity"}, event_hooks={"response": [self._keep]}
        )

    def _keep(self, response):
        if response.is_success:
            response.stream = _CopiedStream(response.stream)
            self._exchanges.append((json.loads(response.request.content), response.stream.copy))

    def calls(self):
        return [_call(request, bytes(body)) for request, body in self._exchanges]
