"""Giving an entry another key or another section, with its spelling and its comments.

The value is carried as it is spelled, not as data: to a text field, `1.10` is not `1.1`.
"""

import re
from functools import partial
from typing import NamedTuple

from ...errors import ConfigError, KeyPath, quoted
from ...model.fields import lookup
from ...translation import tr
from .. import writing
from ..nodes import Alias, Mapping, Node, Scalar, Sequence
from ..parser import Parsed
from ..source import LINE_BREAK
from .document import assign, remove
from .edited_text import EditedText, Slot, Splice, comments_of, quotes_of
from .plans import WrittenEntry, apply, descend, find_entry, refusal, starting_points
from .splicing import after_blank_lines, after_deeper_comments

_COMMA_AND_COMMENT = re.compile(r"[ \t]*+,?[ \t]*+#[^\r\n]*+")
# It speaks to an editor about the whole file, whichever key happens to follow it.
_MODELINE = re.compile(r"# *yaml-language-server:")
# It holds the new place open while the entry's own text is fetched.
_PLACEHOLDER = 0


def rename(parsed: Parsed, path: KeyPath, new_key: str) -> Parsed:
    """Change the text of a key, and nothing else."""
    expected = parsed.root.data()
    entry = find_entry(parsed, expected, path)
    section = _section(parsed, entry, path)
    key, _ = section.pairs[entry.position]
    if new_key in entry.siblings:
        raise _already_there(parsed, key, path, quoted(new_key))
    entry.siblings[new_key] = entry.siblings.pop(entry.key)

    def change(editing: EditedText, slot: Slot) -> Splice:
        text = writing.inline(new_key, quotes_of(key), in_flow=section.flow)
        return Splice(key.body, key.end, text)

    return apply(parsed, path, entry.route, expected, change)


def move(parsed: Parsed, path: KeyPath, new_path: KeyPath) -> Parsed:
    """Make an entry the last of another section, under the key that ends `new_path`.

    Missing parents are added. A section that the entry leaves empty becomes `{}`.
    """
    data = parsed.root.data()
    entry = find_entry(parsed, data, path)
    key, _ = _section(parsed, entry, path).pairs[entry.position]
    target = quoted(".".join(map(str, new_path)))
    absent = object()
    if lookup(data, new_path, absent) is not absent:
        raise _already_there(parsed, key, path, target)
    route, *_ = descend(parsed, data, new_path)
    if route[: len(entry.route) + 1] == [*entry.route, entry.position]:
        raise refusal(
            parsed, key, path, tr("{key} is inside it", key=target), tr("choose another section")
        )

    reason = tr("it cannot go to {key} with every value and comment kept", key=target)
    for start in starting_points(parsed):
        reserved = _reserve(start, new_path)
        try:
            moved = _remove_with_comments(_copy(start, reserved, path, new_path), path)
        except ConfigError:
            continue  # Its line numbers are those of a half-made edit.
        if _comment_texts(moved) == _comment_texts(parsed):
            return moved
    raise refusal(parsed, key, path, reason, tr("make this change by hand"))


def _already_there(parsed: Parsed, key: Node, path: KeyPath, target: str) -> ConfigError:
    reason = tr("{key} is already there", key=target)
    return refusal(parsed, key, path, reason, tr("keep one of the two"))


def _section(parsed: Parsed, entry: WrittenEntry, path: KeyPath) -> Mapping:
    if not isinstance(entry.parent, Mapping):
        raise refusal(parsed, entry.parent, path, tr("a list's item has no key"), tr("name a key"))
    return entry.parent


def _reserve(parsed: Parsed, new_path: KeyPath) -> Parsed:
    """Add the new key, and any parents that it lacks, with a placeholder for a value."""
    route, _, data, _ = descend(parsed, parsed.root.data(), new_path)
    if data == {}:  # From null it is filled as a block, which has room for comments.
        parsed = assign(parsed, new_path[: len(route)], None)
    return assign(parsed, new_path, _PLACEHOLDER)


def _copy(original: Parsed, reserved: Parsed, path: KeyPath, new_path: KeyPath) -> Parsed:
    """Write the entry at `path` over the placeholder."""
    old = find_entry(original, original.root.data(), path)
    entry_text = _lift(original, _section(original, old, path), old.position)
    expected = reserved.root.data()
    new = find_entry(reserved, expected, new_path)
    _section(reserved, new, new_path)
    new.siblings[new.key] = old.siblings[old.key]
    return apply(reserved, path, new.route, expected, partial(_set_down, entry_text=entry_text))


def _remove_with_comments(parsed: Parsed, path: KeyPath) -> Parsed:
    data = parsed.root.data()
    entry = find_entry(parsed, data, path)
    change = partial(_drop_outer_comments, parsed=parsed, position=entry.position)
    return remove(apply(parsed, path, entry.route, data, change), path)


def _comment_texts(parsed: Parsed) -> list[str]:
    return sorted(comment.text for comment in comments_of(parsed))


class _EntryText(NamedTuple):
    """An entry without its key, in both of the forms that its new section may call for."""

    above: list[str]
    # Between block sections: all that follows the key, and the column that the key was at.
    lines: str | None
    column: int
    # To or from brackets: the value on one line, and the comments that were in its lines.
    one_line: str
    beside: str
    inside: list[str]


def _extent(parsed: Parsed, editing: EditedText, section: Node, position: int) -> tuple[int, int]:
    """An entry's span, from the comment lines above it to the last comment that is its own."""
    source, slots = editing.source, editing.slots(section)
    slot = slots[position]
    floor = _end(editing, slots[position - 1]) if position > 0 else 0
    start = slot.start
    for comment in reversed(comments_of(parsed)):
        if comment.start > slot.start:
            continue
        is_next_above = source.next_line(comment.start) == source.line_start(start)
        has_own_lines = not (
            _margin(editing, start).strip() or _margin(editing, comment.start).strip()
        )
        is_ours = comment.start >= floor and not _MODELINE.match(comment.text)
        if not (is_next_above and has_own_lines and is_ours):
            break
        start = comment.start
    return start, _end(editing, slot)


def _end(editing: EditedText, slot: Slot) -> int:
    if slot.kind == "flow":
        after = _COMMA_AND_COMMENT.match(editing.text, slot.node.end)
        return after.end() if after else slot.node.end
    below = editing.source.next_line(slot.node.end)
    return after_deeper_comments(editing, below, editing.source.column(slot.start))


def _margin(editing: EditedText, offset: int) -> str:
    return editing.text[editing.source.line_start(offset) : offset]


def _lift(parsed: Parsed, section: Mapping, position: int) -> _EntryText:
    editing = EditedText(parsed, cautious=False)
    start, end = _extent(parsed, editing, section, position)
    key, value = section.pairs[position]
    key_line_end = editing.source.line_end(key.start)
    comments = [comment for comment in comments_of(parsed) if start <= comment.start < end]
    return _EntryText(
        above=[text for at, text in comments if at < key.start],
        lines=None if section.flow else editing.text[key.end : end],
        column=editing.source.column(key.start),
        one_line=_one_line(editing, value),
        beside=next((f" {text}" for at, text in comments if key.start < at < key_line_end), ""),
        inside=[text for at, text in comments if at > key_line_end],
    )


def _one_line(editing: EditedText, node: Node) -> str:
    written = editing.text[node.body : node.end]
    if isinstance(node, Alias):
        return written
    if isinstance(node, Sequence):
        items = [_one_line(editing, item) for item in node.items]
        written = "[" + ", ".join(items) + "]"
    elif isinstance(node, Mapping):
        pairs = [": ".join(_one_line(editing, part) for part in pair) for pair in node.pairs]
        written = "{" + ", ".join(pairs) + "}"
    elif isinstance(node, Scalar) and _needs_quotes(node, written):
        written = writing.inline(node.text, '"')
    elif node.start == node.end:
        written = "null"
    anchor_and_tag = re.sub(r"(?<!\S)#[^\r\n]*", "", editing.text[node.start : node.body]).split()
    return " ".join([*anchor_and_tag, written])


def _needs_quotes(node: Scalar, written: str) -> bool:
    if node.style in ("|", ">") or LINE_BREAK.search(written):
        return True
    return not node.style and bool(re.search(r"[,:?\[\]{}]", written))


def _set_down(editing: EditedText, slot: Slot, entry_text: _EntryText) -> Splice:
    """Write an entry's text over the placeholder, the last entry of the section in `slot`."""
    section = slot.node
    assert isinstance(section, Mapping)
    key, placeholder = section.pairs[-1]
    if section.flow:
        return _set_down_in_flow(editing, key, placeholder, entry_text)
    name, column = editing.text[key.start : key.end], editing.source.column(key.start)
    end = editing.source.next_line(placeholder.end)
    # The comment of what was `- {} # why` is now beside the placeholder. It stays by its dash.
    comment = editing.text[placeholder.end : end].strip()
    lines = [comment, *entry_text.above] if comment else [*entry_text.above]
    if entry_text.lines is None:
        lines += [
            *entry_text.inside,
            f"{name}: {entry_text.one_line}{entry_text.beside}{editing.newline}",
        ]
    else:
        lines.append(name + _shifted(entry_text.lines, column - entry_text.column))
    text = (editing.newline + " " * column).join(lines)
    return Splice(key.start, after_blank_lines(editing, end) if editing.cautious else end, text)


def _set_down_in_flow(
    editing: EditedText, key: Node, placeholder: Node, entry_text: _EntryText
) -> Splice:
    """A comment runs to the end of its line, so an entry that has any gets lines of its own."""
    entry = f"{editing.text[key.start : key.end]}: {entry_text.one_line}"
    if not (entry_text.above or entry_text.inside or entry_text.beside):
        return Splice(key.start, placeholder.end, entry)
    start, end, margin = key.start, placeholder.end, _margin(editing, key.start)
    new_line = editing.newline + " " * len(margin)
    if editing.text.startswith(",", end):
        entry += ","
        end += 1
    text = new_line.join([*entry_text.above, *entry_text.inside, entry + entry_text.beside])
    if margin.strip():
        start -= len(margin) - len(margin.rstrip())
        text = new_line + text
    if entry_text.beside and end < editing.source.line_end(end):
        text += new_line
    return Splice(start, end, text)


def _shifted(lines: str, columns: int) -> str:
    """Indent all but the first line by more columns, or by fewer. An empty line stays empty."""
    if columns >= 0:
        return re.sub(r"(?<=[\r\n])(?=[^\r\n])", " " * columns, lines)
    return re.sub(rf"(?<=[\r\n]) {{1,{-columns}}}", "", lines)


def _drop_outer_comments(editing: EditedText, slot: Slot, parsed: Parsed, position: int) -> Splice:
    """Delete the comments above and under an entry of a section, which removing it would leave."""
    start, end = _extent(parsed, editing, slot.node, position)
    entry = editing.slots(slot.node)[position]
    own_end = end if entry.kind == "flow" else editing.source.next_line(entry.node.end)
    if start == entry.start:
        return Splice(own_end, end, "")
    own = editing.text[editing.source.line_start(entry.start) : own_end]
    return Splice(editing.source.line_start(start), end, own)
