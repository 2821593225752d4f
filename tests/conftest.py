import io
import os
import sys
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from personality._tools.cli.main import main

from .model_server import ModelServer, serving

os.environ.pop("PERSONALITY_LANG", None)  # The tests expect English, unless they ask.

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
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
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
    """A `ModelServer` that is running."""
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with serving(ModelServer()) as model_server:
        yield model_server
