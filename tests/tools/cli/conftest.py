import pytest


@pytest.fixture
def model(server, monkeypatch):
    """The options that name the scripted server, for an author with no key."""
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    return "--model", "m", "--base-url", server.url
