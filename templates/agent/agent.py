"""This agent's own code. The runtime imports it; the personality library never does."""

from collections.abc import Callable


def rules() -> list[Callable[[str], str | None]]:
    """Functions that see each message before the model. The first to return text answers it."""
    return []
