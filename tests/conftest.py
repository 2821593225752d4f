import io
import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from personality._cli.main import main

_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=100, **_COMMON)
settings.register_profile("fuzz", derandomize=False, max_examples=20_000, **_COMMON)
settings.load_profile("quick")


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write a file in an empty working folder."""
    monkeypatch.chdir(tmp_path)

    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def cli(write, monkeypatch):
    """Run the command in this process, in an empty working folder."""

    def run(*arguments, stdin="", tty=False):
        out, err = io.StringIO(), io.StringIO()
        out.isatty = err.isatty = lambda: tty
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BytesIO(stdin.encode())))
            patch.setattr(sys, "stdout", out)
            patch.setattr(sys, "stderr", err)
            try:
                code = main([str(argument) for argument in arguments])
            except SystemExit as stop:
                code = stop.code
        return SimpleNamespace(code=code, out=out.getvalue(), err=err.getvalue())

    return run


@pytest.fixture
def server(monkeypatch):
    """A chat server on loopback that records `requests`, in a form that suits OpenAI and Anthropic.

    It answers from the `replies` that a test adds, and then says "pong". A reply is text, a
    message's fields, `{"error": ...}`, or a function that gives one of those for the request.
    """
    requests, replies = [], []

    def answer(request):
        reply = replies.pop(0) if replies else "pong"
        reply = reply(request) if callable(reply) else reply
        fields = {"content": reply} if isinstance(reply, str) else reply
        if "error" in fields:
            return 400, fields
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", **fields}}
        body = {"id": "1", "model": "m", "created": 1, "object": "chat.completion"}
        body |= {"type": "message", "content": [{"type": "text", "text": fields.get("content")}]}
        return 200, body | {"choices": [choice]}

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append(request)
            status, body = answer(request)
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *arguments):
            pass

    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{http.server_port}/v1"
        yield SimpleNamespace(url=url, requests=requests, replies=replies)
        http.shutdown()
