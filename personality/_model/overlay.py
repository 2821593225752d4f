"""One persona laid over another: the rules of `extends`."""

from collections.abc import Collection
from typing import Any

import attrs

from .._errors import KeyPath
from .fields import file_fields


def overlay(below: Any, above: Any, replaced: Collection[KeyPath] = (), path: KeyPath = ()) -> Any:
    """A stated value wins, sections merge by key, and lists append unless they are replaced."""
    if attrs.has(type(above)):
        fields = {
            name: overlay(getattr(below, name), getattr(above, name), replaced, (*path, name))
            for name in file_fields(above.__class__)
        }
        return type(above)(**fields)
    if isinstance(above, tuple):
        return above if path in replaced else tuple(dict.fromkeys(below + above))
    return below if above is None else above
