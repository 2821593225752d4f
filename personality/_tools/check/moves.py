"""Giving an entry another key or another section, with its spelling and its comments.

The value is carried as it is spelled, not as data: to a text field, `1.10` is not `1.1`.
"""

import re
from functools import partial
from typing import NamedTuple

from ..._core.errors import ConfigError, KeyPath, quoted
from ..._core.model.fields import lookup
from ..._core.translation import tr
from ..._core.yaml import writing
from ..._core.yaml.editing.document import assign, remove
from ..._core.yaml.editing.edit import Edit, starting_points, values_of
from ..._core.yaml.editing.edited_text import EditedText, Slot, Splice, comments_of, quotes_of
from ..._core.yaml.nodes import Alias, Mapping, Node, Scalar, Sequence
from ..._core.yaml.parser import Parsed
from ..._core.yaml.source import LINE_BREAK

_COMMA_AND_COMMENT = re.compile(r"[ \t]*+,?[ \t]*+#[^\r\n]*+")
# It speaks to an editor about the whole file, whichever key happens to follow it.
_MODELINE = re.compile(r"# *yaml-language-server:")
# It holds the new place open while the entry's own text is fetched.
_PLACEHOLDER = 0


def rename(parsed: Parsed, path: KeyPath, new_key: str) -> Parsed:
    """Change the text of a key, and nothing else."""
    edit = Edit(parsed, path)
    key = _key_of(edit)
    if new_key in edit.siblings:
        raise _already_there(edit, quoted(new_key))
    edit.siblings[new_key] = edit.siblings.pop(edit.key)
    text = writing.inline(new_key, quotes_of(key), in_flow=edit.parent.flow)
    return edit.apply(lambda editing, slot: Splice(key.body, key.end, text))


def move(parsed: Parsed, path: KeyPath, new_path: KeyPath) -> Parsed:
    """Make an entry the last of another section, under the key that ends `new_path`.

    Missing parents are added. A section that the entry leaves empty becomes `{}`.
    """
    edit = Edit(parsed, path)
    key, target = _key_of(edit), quoted(".".join(map(str, new_path)))
    absent = object()
    if lookup(edit.data, new_path, absent) is not absent:
        raise _already_there(edit, target)
    if Edit(parsed, new_path).route[: len(path)] == [*edit.route, edit.position()]:
        raise edit.refusal(tr("{key} is inside it", key=target), tr("choose another section"), key)

    for start in starting_points(parsed):
        reserved = _reserve(start, new_path)
        try:
            moved = _remove_with_comments(_copy(Edit(start, path), Edit(reserved, new_path)), path)
        except ConfigError:
            continue  # Its line numbers are those of a half-made edit.
        if sorted(comments_of(moved).values()) == sorted(comments_of(parsed).values()):
            return moved
    reason = tr("it cannot go to {key} with every value and comment kept", key=target)
    raise edit.refusal(reason, tr("make this change by hand"), key)


def _already_there(edit: Edit, target: str) -> ConfigError:
    reason = tr("{key} is already there", key=target)
    return edit.refusal(reason, tr("keep one of the two"), _key_of(edit))


def _key_of(edit: Edit) -> Node:
    position = edit.existing()
    if not isinstance(edit.parent, Mapping):
        raise edit.refusal(tr("a list's item has no key"), tr("name a key"))
    return edit.parent.pairs[position][0]


def _reserve(parsed: Parsed, new_path: KeyPath) -> Parsed:
    """Add the new key, and any parents that it lacks, with a placeholder for a value."""
    edit = Edit(parsed, new_path)
    if edit.siblings == {}:  # From null it is filled as a block, which has room for comments.
        parsed = assign(parsed, new_path[: len(edit.route)], None)
    return assign(parsed, new_path, _PLACEHOLDER)


def _copy(old: Edit, new: Edit) -> Parsed:
    """Write the old entry over the placeholder."""
    new.siblings[new.key] = old.siblings[old.key]
    return new.apply(partial(_write_entry, key=_key_of(new), entry_text=_entry_text(old)))


def _remove_with_comments(parsed: Parsed, path: KeyPath) -> Parsed:
    edit = Edit(parsed, path)
    return remove(edit.apply(partial(_drop_outer_comments, position=edit.existing())), path)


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


def _extent(editing: EditedText, section: Node, position: int) -> tuple[int, int]:
    """An entry's span, from the comment lines above it to the last comment that is its own."""
    slots = editing.slots(section)
    slot = slots[position]
    floor = _end(editing, slots[position - 1]) if position > 0 else 0
    start = slot.start
    for at, comment in reversed(comments_of(editing.parsed).items()):
        if at > slot.start:
            continue
        is_next_above = editing.next_line(at) == editing.line_start(start)
        has_own_lines = not (editing.margin(start).strip() or editing.margin(at).strip())
        is_ours = at >= floor and not _MODELINE.match(comment)
        if not (is_next_above and has_own_lines and is_ours):
            break
        start = at
    return start, _end(editing, slot)


def _end(editing: EditedText, slot: Slot) -> int:
    if slot.kind == "flow":
        after = _COMMA_AND_COMMENT.match(editing.text, slot.node.end)
        return after.end() if after else slot.node.end
    below = editing.next_line(slot.node.end)
    return editing.after_deeper_comments(below, editing.column(slot.start))


def _entry_text(edit: Edit) -> _EntryText:
    editing = EditedText(edit.parsed, cautious=False)
    start, end = _extent(editing, edit.parent, edit.existing())
    key, value = _key_of(edit), values_of(edit.parent)[edit.existing()]
    key_line_end = editing.line_end(key.start)
    comments = [(at, text) for at, text in comments_of(edit.parsed).items() if start <= at < end]
    return _EntryText(
        above=[text for at, text in comments if at < key.start],
        lines=None if edit.parent.flow else editing.text[key.end : end],
        column=editing.column(key.start),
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


def _write_entry(editing: EditedText, slot: Slot, key: Node, entry_text: _EntryText) -> Splice:
    """Write an entry's text over the placeholder, the last entry of the section in `slot`."""
    placeholder = values_of(slot.node)[-1]
    if slot.node.flow:
        return _write_in_flow(editing, key, placeholder, entry_text)
    name, column = editing.text[key.start : key.end], editing.column(key.start)
    end = editing.next_line(placeholder.end)
    # The comment of what was `- {} # why` is now beside the placeholder. It stays by its dash.
    comment = editing.text[placeholder.end : end].strip()
    lines = [comment, *entry_text.above] if comment else [*entry_text.above]
    if entry_text.lines is None:
        entry = f"{name}: {entry_text.one_line}{entry_text.beside}{editing.newline}"
        lines += [*entry_text.inside, entry]
    else:
        lines.append(name + _shifted(entry_text.lines, column - entry_text.column))
    text = (editing.newline + " " * column).join(lines)
    return Splice(key.start, editing.after_blank_lines(end) if editing.cautious else end, text)


def _write_in_flow(
    editing: EditedText, key: Node, placeholder: Node, entry_text: _EntryText
) -> Splice:
    """A comment runs to the end of its line, so an entry that has any gets lines of its own."""
    entry = f"{editing.text[key.start : key.end]}: {entry_text.one_line}"
    if not (entry_text.above or entry_text.inside or entry_text.beside):
        return Splice(key.start, placeholder.end, entry)
    start, end, margin = key.start, placeholder.end, editing.margin(key.start)
    new_line = editing.newline + " " * len(margin)
    if editing.text.startswith(",", end):
        entry += ","
        end += 1
    text = new_line.join([*entry_text.above, *entry_text.inside, entry + entry_text.beside])
    if margin.strip():
        start -= len(margin) - len(margin.rstrip())
        text = new_line + text
    if entry_text.beside and end < editing.line_end(end):
        text += new_line
    return Splice(start, end, text)


def _shifted(lines: str, columns: int) -> str:
    """Indent all but the first line by more columns, or by fewer. An empty line stays empty."""
    if columns >= 0:
        return re.sub(r"(?<=[\r\n])(?=[^\r\n])", " " * columns, lines)
    return re.sub(rf"(?<=[\r\n]) {{1,{-columns}}}", "", lines)


def _drop_outer_comments(editing: EditedText, slot: Slot, position: int) -> Splice:
    """Delete the comments above and under an entry of a section, which removing it would leave."""
    start, end = _extent(editing, slot.node, position)
    entry = editing.slots(slot.node)[position]
    own_end = end if entry.kind == "flow" else editing.next_line(entry.node.end)
    if start == entry.start:
        return Splice(own_end, end, "")
    own = editing.text[editing.line_start(entry.start) : own_end]
    return Splice(editing.line_start(start), end, own)
