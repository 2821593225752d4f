"""A parser's complaint, retold as what the author typed and how to fix it.

No message repeats a value from the file: the broken line may hold a password.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from ruamel.yaml.composer import ComposerError
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError
from ruamel.yaml.scanner import ScannerError

from ..errors import Diagnostic
from ..translation import tr
from .nodes import Scalar
from .source import Source

_VALUE = re.compile(r"""( *+(?:- ++)*+(?:(?:[\w<][\w .<-]*+|"[^"]*"|'[^']*'): ++)?)(.*)""")
_CLOSERS = {"[": "]", "{": "}", '"': '"', "'": "'"}
_NOTHING = slice(0, 0)
# What word processors paste. Word's own bullets are private-use characters of its symbol fonts.
BULLET = r"[•◦▪▫■□●○‣∙·➢\N{HYPHEN BULLET}\N{EN DASH}\N{EM DASH}\uf020-\uf0ff]"
LIST_NUMBER = r"(?:[0-9]{1,3}|[a-zA-Z])[.)]"
_PASTED_ITEM = re.compile(
    rf"\s*+(?P<first>{BULLET}|{LIST_NUMBER}(?=\s)|[o§](?=\t))"
    # After a dash or a key it could be the author's text, unless a tab follows.
    rf"| *+(?:-|[\w-]++:) ++(?P<later>{BULLET}|{LIST_NUMBER}|[o§])\t"
)
_CLOSED_QUOTES = re.compile(r""" "(?:[^"\\]|\\.)*+" | '(?:[^']|'')*+' """, re.S | re.X)
_ENDS_IN_AN_ESCAPE = re.compile(r'"(?:[^\\]|\\(?![xuU]\Z).)*+\\[xuU]?', re.S)
_QUOTATION = re.compile(r"""(?P<short>'(?:<[a-z ]+>|\\?.)')|(?<!\w)['"].*""")

Explanation = tuple[Diagnostic, slice]


class Cause(Enum):
    UNPRINTABLE = auto()
    UNDEFINED_ALIAS = auto()
    BAD_ESCAPE = auto()
    UNCLOSED = auto()  # A quote or a bracket.
    NO_COLON = auto()
    OUT_OF_PLACE = auto()  # Sound in itself, but nothing above it can hold it.
    OTHER = auto()


class Failure(NamedTuple):
    cause: Cause
    offset: int
    summary: str = ""  # Shown when there is nothing better to say. No decision depends on it.
    began: int = 0  # Where what the parser was reading starts.


def failure_of(error: Exception, source: Source, reached: int, in_brackets: bool) -> Failure:
    """What an error means, by its class and its marks. One with no mark is put at `reached`."""
    if isinstance(error, ReaderError):
        return Failure(Cause.UNPRINTABLE, error.position)
    if not isinstance(error, MarkedYAMLError):
        return Failure(Cause.OTHER, reached, tr("found something that YAML cannot read"))
    offset = (error.problem_mark or error.context_mark).index
    began = error.context_mark.index if error.context_mark else offset
    if isinstance(error, ComposerError):
        cause = Cause.UNDEFINED_ALIAS
    elif began == offset:
        cause = Cause.OTHER if error.context else Cause.OUT_OF_PLACE
    elif isinstance(error, ScannerError):
        cause = _cause_in_token(source, began, offset)
    else:
        cause = Cause.UNCLOSED if in_brackets else Cause.OUT_OF_PLACE
    # The parser misses a colon only on a later line.
    offset = began if cause is Cause.NO_COLON else min(offset, len(source.text))
    return Failure(cause, offset, error.problem or error.context, began)


def _cause_in_token(source: Source, began: int, offset: int) -> Cause:
    read = source.text[began:offset]
    if read[0] in "\"'" and not _CLOSED_QUOTES.match(read):
        return Cause.BAD_ESCAPE if _ENDS_IN_AN_ESCAPE.fullmatch(read) else Cause.UNCLOSED
    # A block's header or a directive is no key, nor an anchor or a tag that breaks off.
    is_broken_name = read[0] in "&*!" and offset < source.line_end(began)
    return Cause.OTHER if read[0] in "|>%" or is_broken_name else Cause.NO_COLON


def explain(source: Source, failure: Failure, last: Scalar) -> Explanation:
    """The finding, and the span to blank out so that parsing can go on (empty if it cannot)."""
    return (
        _pasted_bullet(source, failure)
        or _bad_character(source, failure)
        or _unclosed(source, failure, last)
        or _needs_quotes(source, failure)
        or (_layout(source, failure), _NOTHING)
    )


def _pasted_bullet(source: Source, failure: Failure) -> Explanation | None:
    if failure.cause in (Cause.UNPRINTABLE, Cause.BAD_ESCAPE, Cause.UNCLOSED):
        return None
    start, end = source.line_span(failure.offset)
    item = _PASTED_ITEM.match(source.text, start, end)
    if not item:
        return None
    group = "first" if item["first"] else "later"
    bullet, start = item[group], item.start(group)
    name = f"`{bullet}`" if bullet.isprintable() else f"U+{ord(bullet):04X}"
    message = tr("the bullet {name} does not start a list item in YAML", name=name)
    fix = tr("start each item's line with `- ` (a hyphen and a space), with no bullet and no tab")
    culprit = slice(item.start() if item["first"] else start, end)
    return source.finding(start, "invalid-yaml", message, fix), culprit


def _odd_space(*, is_tab: bool, is_after_colon: bool) -> str:
    if is_tab:  # One after a colon is read as a space.
        return tr("a tab is used as indentation")
    if is_after_colon:
        return tr("a no-break space or other special space is used after the colon")
    return tr("a no-break space or other special space is used as indentation")


def _bad_character(source: Source, failure: Failure) -> Explanation | None:
    offset = failure.offset
    start, end = source.line_span(offset)
    line = source.text[start:end]
    if failure.cause is Cause.UNPRINTABLE:
        code = ord(source.text[offset])
        message = tr("the invisible character U+{code:04X} is not allowed", code=code)
        fix = tr("delete it, and save the file as UTF-8")
        return source.finding(offset, "invalid-character", message, fix), _NOTHING
    if line.lstrip().startswith("```"):
        message, fix = tr("a Markdown code fence is not YAML"), tr("delete the lines with ```")
        return source.finding(start, "code-fence", message, fix), slice(start, end)
    if odd := re.match(r"[ -]*+(\t)| *+(?:-|\w+:)?([^\S \t])", line):
        message = _odd_space(is_tab=bool(odd[1]), is_after_colon=":" in odd[0])
        fix = tr("replace it with ordinary spaces")
        return source.finding(start + odd.end() - 1, "bad-indentation", message, fix), _NOTHING
    if re.match(r" *(?:[\w-]+: +- |\* )", line):
        message = tr("a list's items go on lines of their own, each starting with `- `")
        fix = tr(
            "write the list that way; if this is text, put the whole value in quotes: 'like this'"
        )
        return source.finding(offset, "invalid-yaml", message, fix), _NOTHING
    if failure.cause is Cause.BAD_ESCAPE:
        message = tr("a backslash inside double quotes starts an escape, and this one is unknown")
        fix = tr("use single quotes, or write two backslashes")
        return source.finding(offset, "invalid-yaml", message, fix), _NOTHING
    return None


def _unclosed(source: Source, failure: Failure, last: Scalar) -> Explanation | None:
    offset, opened = failure.offset, failure.began if failure.cause is Cause.UNCLOSED else None
    if last.style in _CLOSERS and last.end >= source.line_start(offset) > last.body:
        opened = last.body  # A quote on this line closed one that was left open above.
    if opened is None or (opener := source.text[opened : opened + 1]) not in _CLOSERS:
        return None
    if source.line_end(opened) >= offset and offset < len(source.text):
        return None
    message = tr("this `{opener}` is not closed properly", opener=opener)
    closer = _CLOSERS[opener]
    if opener in "[{":
        fix = tr(
            "end it with `{closer}`, with commas between the items; "
            "if it is text, put the whole value in quotes: 'like this'",
            closer=closer,
        )
    else:
        fix = tr("end it with `{closer}`", closer=closer)
    return source.finding(opened, "invalid-yaml", message, fix), _NOTHING


def _needs_quotes(source: Source, failure: Failure) -> Explanation | None:
    parts = _VALUE.match(source.text, *source.line_span(failure.offset))
    if not parts or not parts[1].strip() or not parts[2] or failure.offset < parts.start(2):
        return None
    value, fix = parts[2], tr("put the whole value in quotes: 'like this'")
    if value[0] in "\"'":
        message = tr("the quotes close before the value ends")
        fix = tr("put the whole value in the other kind of quotes")
    elif value[0] in "[{":
        message = tr(
            "a value that starts with `{sign}` is read as a list or section", sign=value[0]
        )
        fix += "; " + tr("in a list, quote each item that has punctuation")
    elif value[0] in "*&!@%`|>,]}" or value[:2].strip() in ("-", "?"):
        message = tr("an unquoted value cannot start with `{sign}`", sign=value[0])
        if failure.cause is Cause.UNDEFINED_ALIAS:
            fix += "; " + tr("if it is an alias, define its anchor above")
    elif re.search(r":(\s|$)", value):
        message = tr("an unquoted value cannot hold a colon followed by a space or the line's end")
    elif "\t" in value.strip():
        message = tr("an unquoted value cannot hold a tab")
    else:
        return None
    return source.finding(parts.start(2), "needs-quotes", message, fix), slice(*parts.span(2))


def _layout(source: Source, failure: Failure) -> Diagnostic:
    offset = failure.offset
    start, end = source.line_span(offset)
    above = source.line_start(len(source.text[:start].rstrip()))
    if glued := re.compile(r" *+([\w-]++:)[^\s/]").match(source.text, above):
        offset = glued.start(1)  # `role:tutor` ran on into the next line.
    if glued or failure.cause is Cause.NO_COLON:
        message = tr("this line is neither `key: value` nor `- item`")
        fix = tr("put a space after the `:` or `-`; if it continues the text above, indent it more")
        return source.finding(offset, "invalid-yaml", message, fix)
    if failure.cause in (Cause.OUT_OF_PLACE, Cause.UNCLOSED):
        start = end - len(source.text[start:end].lstrip())
        message = tr("this line does not fit the indentation of the lines above")
        fix = tr(
            "line it up with its neighbours, and check that the key above has `: `; "
            "text that holds `: ` needs quotes"
        )
        return source.finding(start, "bad-indentation", message, fix)
    # Keep the parser's own token names and single characters; drop anything longer it quotes.
    cause = _QUOTATION.sub(lambda match: match["short"] or "", failure.summary).strip()
    message = tr("this is not valid YAML: {cause}", cause=cause)
    fix = tr("if this is text, put the whole value in quotes: 'like this'")
    return source.finding(offset, "invalid-yaml", message, fix)
