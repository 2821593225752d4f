"""The design card: a persona's values, their YAML, and the prompt that they render.

It imports neither of the other wings, calls no model and opens no socket.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .read.locks import BrokenLock, Lock

# Only the guard can tell what breaks a locked rule, so the package hands that check in.
judge_lock: Callable[["Lock"], Iterable["BrokenLock"]]
