"""Where an edit goes, and the check that it changed exactly what was meant.

A path names keys; a route counts entries. In `{a: 1, b: [x, y]}`, `b.0` has the route `[1, 0]`.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from ...errors import ConfigError, KeyPath, quoted
from ...model.fields import holds, key_in
from ...translation import tr
from ..nodes import Alias, Mapping, Node, Scalar, parts_of, walk
from ..parser import Parsed
from .edited_text import EditedText, Slot, Splice
from .plans import fingerprint

Change = Callable[[EditedText, Slot], Splice]


class Edit:
    """A path, followed into a file as far as it exists.

    `route` leads to the `parent` that has or lacks `key`, and `below` are the steps after that one.
    `siblings` is the parent's part of `data`. Change it to what is meant, and then `apply`.
    """

    def __init__(self, parsed: Parsed, path: KeyPath) -> None:
        self.parsed, self.path = parsed, path
        self.route: list[int] = []
        self.parent = parsed.root
        self.data = self.siblings = parsed.root.data()
        for taken, step in enumerate(path, 1):
            if isinstance(self.parent, Alias):
                reason = tr("the path goes through an alias, which other keys share")
                raise self.refusal(reason, tr("edit the anchor, or replace the alias"))
            self.key, self.below = key_in(self.siblings, step), path[taken:]
            if not self.below or not holds(self.siblings, self.key):
                break
            if (position := self.position()) is None:
                reason = tr("{key} is merged in from an alias by `<<`", key=quoted(self.key))
                raise self.refusal(reason, tr("edit the anchor, or set the whole key"))
            self.route.append(position)
            self.parent, self.siblings = values_of(self.parent)[position], self.siblings[self.key]

    def refusal(self, reason: str, fix: str, at: Node | None = None) -> ConfigError:
        key, offset = quoted(".".join(map(str, self.path))), (at or self.parent).start
        message = tr("cannot edit {key}: {reason}", key=key, reason=reason)
        found = self.parsed.source.finding(offset, "edit-refused", message, fix, self.path)
        return ConfigError([found])

    def position(self) -> int | None:
        """Where the key is written; None if it is not there, or comes from a merge."""
        if not holds(self.siblings, self.key):
            return None
        if not isinstance(node := self.parent, Mapping):
            return int(self.key)
        return node.pairs.index(pair) if (pair := node.entries[self.key]) in node.pairs else None

    def existing(self) -> int:
        """The position of an entry that must be there."""
        if not self.path:
            raise self.refusal(tr("the path is empty"), tr("name a key"))
        if not holds(self.siblings, self.key):
            raise self.refusal(tr("there is no {key}", key=quoted(self.key)), tr("check the path"))
        if (position := self.position()) is None:
            reason = tr("the key is merged in from an alias by `<<`")
            raise self.refusal(reason, tr("remove it at the anchor"))
        return position

    def apply(self, change: Change) -> Parsed:
        """The file after `change` is made to the parent's text."""
        wanted = fingerprint(self.data)
        for text in self._candidates(change):
            try:
                edited = _with_text(self.parsed, text)
            except ConfigError as error:
                if error.diagnostics[0].rule in ("too-large", "too-deep"):
                    raise
                continue
            if not edited.errors and fingerprint(edited.root.data()) == wanted:
                return edited
        reason = tr("other values would change with it")
        if any(node.is_aliased for node in walk(self.parsed.root)):
            reason = tr("other values would change with it, as when an alias or `<<` shares it")
        raise self.refusal(reason, tr("make this change by hand"))

    def _candidates(self, change: Change) -> Iterator[str]:
        """Ways to write the change, from the neatest to the safest."""
        for start in starting_points(self.parsed):
            for cautious in (False, True):
                editing = EditedText(start, cautious=cautious)
                splice = change(editing, editing.slot_at(self.route))
                edited = splice.within(editing.text, 0, len(editing.text))
                if editing.text != start.source.text:  # The file had no final newline.
                    yield edited.removesuffix(editing.newline)
                yield edited


def values_of(node: Node) -> list[Node]:
    return parts_of(node)[1::2] if isinstance(node, Mapping) else parts_of(node)


def starting_points(parsed: Parsed) -> Iterator[Parsed]:
    """The file, then the same with `|-` for a `|` block that ends it with no final newline.

    The text of such a block would gain a newline if lines came to follow it.
    """
    yield parsed
    *_, last = walk(parsed.root)
    text = parsed.source.text
    if isinstance(last, Scalar) and last.style in ("|", ">") and last.end == len(text):
        stripping = re.sub(r"^(.\d?)\+?", r"\1-", text[last.body :])
        with suppress(ConfigError):
            stripped = _with_text(parsed, text[: last.body] + stripping)
            if fingerprint(stripped.root.data()) == fingerprint(parsed.root.data()):
                yield stripped


def _with_text(parsed: Parsed, text: str) -> Parsed:
    new = Parsed.of(parsed.source.bom + text, parsed.source.name or "")
    return parsed._replace(source=new.source, root=new.root, errors=new.errors)
