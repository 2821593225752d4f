"""Warnings that YAML, by its own rules, dropped, split or joined something that the author typed.

Each test compares how a value is written with what was read from it. The words that tell a
sentence from a list or a comment are under `misread` in each locale's hints.json.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..bundled import hints
from ..errors import Diagnostic, KeyPath, quoted
from ..model.fields import item_type
from ..model.spelling import squash
from ..translation import tr
from ..yaml.nodes import STANDARD_TAG, Mapping, Scalar, Sequence
from ..yaml.source import LINE_BREAK
from .keys import is_modelled
from .outline import REPLACE, Part, Place

# Patterns that most files need none of are compiled on use.
_DATE = r"\d{4}-\d\d|\d\d?[-/.]\d\d?[-/.]\d|(?:19|20)\d\d\b"
_BLOCK_AND_DOOR = r"\d+ ?[A-Za-z]?(?: bis)? ?- ?\d+\b"
_NUMBER_THAT_ENDS = r"\d\d+[A-Za-z]?(?:,|\.?$)"


def _any(name: str) -> str:
    """A pattern for any word of a list."""
    return f"(?:{'|'.join(hints('misread', name))})"


def _takes_a_number(text: str) -> bool:
    """It ends in a street's name, which may run to several words, or a noun such as `room`."""
    street = rf"{_any('streets')}\b\.?(?: [\w.]+){{0,4}}"
    return bool(re.search(rf"(?i)\b(?:{street}|{_any('before_a_number')}\.?)$", text))


def _is_unfinished(text: str) -> bool:
    """It ends as no text does: in a verb for a phone's key, or an article."""
    verb, article = _any("before_a_phone_key"), _any("never_last")
    return bool(re.search(rf"(?:\b(?i:{verb})|\s{article})$", text))


def reads_as_the_rest(text: str, after: str) -> bool:
    """`after` is the rest of the line, from the spaces before its `#`."""
    comment = re.match(r"( +)# *(\S.*)", after)
    if not comment or not any(map(str.isalpha, text)):
        return False
    end, rest = text[-80:], comment[2].rstrip()
    is_number = rest[0].isdigit() and not re.match(_DATE, rest)
    if is_number and re.match(_BLOCK_AND_DOOR, rest) and _takes_a_number(end):
        return True
    if len(comment[1]) > 1:  # Set apart, as comments are.
        return False
    if re.match(r"(?:[A-Z]-?)?\d", rest) and _takes_a_number(end):
        return is_number or not re.match(r"\d+[-/.]\d+[-/.]\d", rest)
    if is_number and re.search(r"\w$", end):
        follows_a_number = bool(re.search(r"\d ?\w?$", end))
        is_a_door = follows_a_number and re.match(_BLOCK_AND_DOOR, rest)
        if is_a_door or re.match(_NUMBER_THAT_ENDS, rest):
            return True
    return not rest[0].isupper() and _is_unfinished(end)


# In any other list the model reads `linux, bash` just as well as two items.
_OF_PHRASES = ("avoidphrases", "when", "forbid", "require")
_OF_LABELS = ("tags", "categories", "locked")
_LONGEST_PHRASE = 4  # Words.
_SEPARATOR = r"(?<!\d),|,(?!\d)|;| [/|] "


def _pieces(text: str) -> list[str]:
    return [piece.strip() for piece in re.split(_SEPARATOR, text) if piece.strip()]


def _reads_as_a_list(pieces: list[str], *, is_set_apart: bool) -> bool:
    """A dash or quotes set a text apart as one item, and then it takes three pieces to doubt it."""
    lengths = [len(piece.split()) for piece in pieces]
    if max(lengths) > _LONGEST_PHRASE or len({piece.lower() for piece in pieces}) < len(pieces):
        return False
    if any(re.match(rf"(?i){_any('continues_a_phrase')}\b", piece) for piece in pieces[1:]):
        return False
    has_sentence_case = pieces[0][0].isupper() and pieces[1][0].islower()
    opens_a_sentence = re.match(rf"(?i){_any('opens_a_sentence')}\b", pieces[0])
    if len(pieces) > 2:
        is_marked_as_one = is_set_apart or pieces[-1][-1] in ".!?"
        return not (has_sentence_case and opens_a_sentence and is_marked_as_one)
    return not (is_set_apart or opens_a_sentence or (has_sentence_case and sum(lengths) > 3))


def holds_several(path: KeyPath, text: str, *, is_set_apart: bool) -> bool:
    """Whether one item of the list at `path` reads as several."""
    key = next((squash(step) for step in reversed(path) if step != REPLACE), "")
    if key not in _OF_PHRASES + _OF_LABELS or len(pieces := _pieces(text)) < 2:
        return False
    return key in _OF_LABELS or _reads_as_a_list(pieces, is_set_apart=is_set_apart)


def joined_items(part: Part) -> Iterator[Diagnostic]:
    """`avoid_phrases: gratis, regalo` is one phrase, which no reply has."""
    for item in part.parts.values():
        node, has_dash = item.place.node, item.place is not part.place
        if not isinstance(node, Scalar) or (has_dash and node.style):  # Both say that it is one.
            continue
        if holds_several(part.place.path, node.text, is_set_apart=has_dash or bool(node.style)):
            message = tr(
                "{text} is read as one item, which matches only as a whole", text=quoted(node.text)
            )
            fix = tr("give each item a `- ` line; if it is one, put it in quotes after a `- `")
            yield item.place.warning("run-on-list", message, fix)


_REAL_TAGS = {STANDARD_TAG + name for name in ("str", "int", "float", "bool", "null", "seq", "map")}
_COMMENT = re.compile(r" ++#[^\r\n]*+")
_ODD_SPACES = (*"\u1680\u202f\u205f\u2060\ufeff", *map(chr, range(0x2000, 0x200E)))
_ESCAPE = r"\\(?:x..|u....|U.{8}|.)"
_CONTROL = "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029]"
# `\n` and `\t` are usually meant, unless the text around them is a Windows path.
_WINDOWS_PATH = r'(?:\b[A-Zc-e]:|%\w+%|(?<![^\s"])(?:\.\.?|\\\\\w+))\\[a-z]'
_BULLET = r"[-\u2022\u2013\u2014\u00b7\u25e6\u25aa\u25cf\uf0b7](?![-\d])|\d+[.)]\s|[*+]\s"
_GLUED_KEY = r"([\w-]++)(?: ?[:=]|\uff1a)(?!//)"
_PAIRS = ("()", "“”", "«»", "¿?", "¡!")


def misread_text(part: Part) -> Iterator[Diagnostic]:
    yield from _keys_from_commas(part.place)
    if part.kind is str:
        yield from cut_text(part.place)
        yield from _swallowed_key(part.place)
    elif item_type(part.kind) is str:
        yield from split_items(part.place)
        yield from joined_items(part)
        for item in part.parts.values():
            yield from _run_on(item.place, has_dash=item.place is not part.place)


def _written(place: Place) -> str:
    return place.source.text[place.node.body : place.node.end]


def _loses_a_backslash(written: str) -> bool:
    for escape in re.finditer(_ESCAPE, written):
        kind, following = escape[0][1], written[escape.end() : escape.end() + 2]
        if kind in "xuU":
            is_unmeant = bool(re.match(_CONTROL, chr(int(escape[0][2:], 16))))
        elif kind == "t":  # As in `\times`, but not a tab that indents a line.
            indents = written.endswith(("\\n", "\\t"), 0, escape.start())
            is_unmeant = following[:1].islower() and not indents
        else:
            is_unmeant = kind in "0abvfeNLP_" or (kind == "r" and following != "\\n")
        if is_unmeant:
            return True
    return bool(re.search(_WINDOWS_PATH, written))


def cut_text(place: Place) -> Iterator[Diagnostic]:
    """Part of what was typed is not in the value."""
    node, text = place.node, place.source.text
    if isinstance(node, Mapping) and len(node.pairs) == 1 and not node.flow:
        node = node.pairs[0][1]
    if not isinstance(node, Scalar):
        return
    offset, fix = node.start, tr("put the whole text in single quotes")
    is_code = any(squash(key).startswith("language") for key in place.path[-2:])
    comment = None if node.style or is_code else _COMMENT.match(text, node.end)
    # A `#` set like a word, one space before and none after, is rarely meant as a comment.
    is_glued = comment and re.match(r" #[^\s#]", comment[0])
    if is_glued or (comment and reads_as_the_rest(node.text, comment[0])):
        offset = text.index("#", node.end)
        message = tr("the text is cut at the `#`, which starts a comment")
        if is_glued:
            fix += "; " + tr("if it is a comment, add a space after the `#`")
        else:
            fix += "; " + tr("if it is a comment, put it on a line of its own")
    elif not node.style and node.anchor and not node.is_aliased:
        message = tr("the text loses its first word, because `&` starts an anchor")
    elif node.tag and node.tag not in _REAL_TAGS and not place.is_tagged:
        message = tr("the text loses its first word, because `!!` starts a tag")
    elif node.style in ("|", ">") and not node.text:
        message = tr(
            "the text is empty, because `{sign}` only announces lines below", sign=node.style
        )
    elif node.style == '"' and _loses_a_backslash(text[node.start : node.end]):
        message = tr("the text loses a backslash, which starts an escape inside double quotes")
    else:
        return
    yield place.source.finding(offset, "text-cut", message, fix, place.path, "warning")


def _is_one_text(left: str, gap: str, right: str) -> bool:
    """Whether the comma between two items reads as part of a number, a bracket or a sentence."""
    if gap == "," and left[-1].isdigit() and right[0].isdigit():
        return " " in left + right or right.startswith("0") or left[0] in "$€£"
    if any(left.count(pair[0]) > left.count(pair[1]) for pair in _PAIRS):
        return True
    if not right[0].islower():
        return False
    if left[0].isupper() and left[-1] not in ".!?" and right[-1] in ".!?":
        return True
    if " " not in left + right:
        return False
    # One half has a conjunction that the other lacks: `If unsure, ask` or `Be kind, but firm`.
    condition, sequel = f"(?i){_any('opens_a_condition')} ", f"{_any('continues_a_rule')} "
    if re.match(condition, left) and not re.match(condition, right):
        return True
    return bool(re.match(sequel, right)) and not re.match(sequel, left)


def split_items(place: Place) -> Iterator[Diagnostic]:
    """A comma in `[...]` that was meant as text."""
    if not isinstance(place.node, Sequence) or not place.node.flow:
        return
    for left, right in pairwise(place.children):
        texts = _written(left), _written(right)
        if not all(text and text[0] not in "'\"[{" for text in texts):
            continue
        gap = place.source.text[left.node.end : right.node.start]
        is_a_decimal = len(place.children) == 2 and re.fullmatch(r"\d+,\d\d", gap.join(texts))
        if is_a_decimal or _is_one_text(texts[0], gap, texts[1]):
            message = tr("a comma splits this text into two items")
            fix = tr("put the whole text in single quotes, or give each item a `- ` line")
            yield left.warning("text-split", message, fix)


def _keys_from_commas(place: Place) -> Iterator[Diagnostic]:
    """In `{price: 1,000}`, what follows the comma is a key with no colon."""
    if not isinstance(node := place.node, Mapping) or not node.flow:
        return
    for (_, before), (key, value) in pairwise(node.pairs):
        if value.start == value.end == key.end:
            message = tr("a comma ends this text early, and the rest is read as a key")
            fix = tr("put the whole text in single quotes")
            yield Place(place.source, before, place.path).warning("text-split", message, fix)


def _plain_lines(place: Place) -> list[str]:
    if not isinstance(place.node, Scalar) or place.node.style:
        return []
    return [line.strip() for line in LINE_BREAK.split(_written(place))]


def _swallowed_key(place: Place) -> Iterator[Diagnostic]:
    """A line such as `tone:direct`, indented under a text."""
    for line in _plain_lines(place)[1:]:
        if (glued := re.match(_GLUED_KEY, line)) and is_modelled(glued[1]):
            message = tr(
                "the line with {key} below is read as part of this text", key=quoted(glued[1])
            )
            fix = tr("line it up with the other keys, and put a colon and a space after the key")
            yield place.warning("swallowed-key", message, fix)


def _run_on(item: Place, *, has_dash: bool) -> Iterator[Diagnostic]:
    """Lines that were meant as items and became one."""
    if not isinstance(node := item.node, Scalar):
        return
    if lines := _plain_lines(item):
        has_bullet = any(re.match(_BULLET, line) for line in (lines[1:] if has_dash else lines))
        is_run_on = has_bullet or (len(lines) > 1 and not has_dash)
        fix = tr("start each item with `- `, all at the same depth; or quote the text")
    else:
        text = node.text.lstrip()
        has_bullet = bool(re.match(_BULLET, text)) and (not has_dash or text[0] == "-")
        is_run_on = has_bullet and (node.style in ("|", ">") or "\n" in text)
        fix = tr("remove the `|`, the `>` or the quotes, and start each item with `- `")
    if is_run_on:
        yield item.warning("run-on-list", tr("this is read as one item, just as it is typed"), fix)


def _places(place: Place) -> Iterator[Place]:
    for child in place.children:
        yield child
        yield from _places(child)


def odd_indentation(top: Place) -> Iterator[Diagnostic]:
    """To YAML a wide or invisible space is a letter, so a key behind one is not indented at all."""
    text = top.source.text
    for place in _places(top) if any(space in text for space in _ODD_SPACES) else ():
        if place.key and text.startswith(_ODD_SPACES, place.key.start):
            message = tr(
                "the special space U+{code:04X} before this key does not indent it",
                code=ord(text[place.key.start]),
            )
            fix = tr("replace it with ordinary spaces")
            yield place.warning("odd-indentation", message, fix, at_key=True)
