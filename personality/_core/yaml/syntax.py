"""A parser's complaint, retold as what the author typed and how to fix it.

No message repeats a value from the file: the broken line may hold a password.
"""

import re

from ..errors import Diagnostic
from ..translation import tr
from .nodes import Scalar
from .source import Cause, Failure, Source, Unfinished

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

Explanation = tuple[Diagnostic, slice]


def explain(source: Source, failure: Failure, last: Scalar) -> Explanation:
    """The finding, and the span to blank out so that parsing can go on (empty if it cannot)."""
    offset = min(failure.offset, len(source.text))
    if failure.unfinished is Unfinished.KEY and failure.began is not None:
        offset = failure.began  # The parser misses the colon only on a later line.
    return (
        _pasted_bullet(source, failure, offset)
        or _bad_character(source, failure, offset)
        or _unclosed(source, failure, offset, last)
        or _needs_quotes(source, failure, offset)
        or (_layout(source, failure, offset), _NOTHING)
    )


def _pasted_bullet(source: Source, failure: Failure, offset: int) -> Explanation | None:
    if failure.cause in (Cause.UNPRINTABLE, Cause.BAD_ESCAPE):
        return None
    if failure.unfinished is Unfinished.QUOTE_OR_BRACKET:
        return None
    end = source.line_end(offset)
    item = _PASTED_ITEM.match(source.text, source.line_start(offset), end)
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


def _bad_character(source: Source, failure: Failure, offset: int) -> Explanation | None:
    start, end = source.line_start(offset), source.line_end(offset)
    line = source.text[start:end]
    if failure.cause is Cause.UNPRINTABLE:
        message = tr(
            "the invisible character U+{code:04X} is not allowed", code=ord(source.text[offset])
        )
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


def _unclosed(source: Source, failure: Failure, offset: int, last: Scalar) -> Explanation | None:
    opened = failure.began if failure.unfinished is Unfinished.QUOTE_OR_BRACKET else None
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


def _needs_quotes(source: Source, failure: Failure, offset: int) -> Explanation | None:
    parts = _VALUE.match(source.text, source.line_start(offset), source.line_end(offset))
    if not parts or not parts[1].strip() or not (value := parts[2]) or offset < parts.start(2):
        return None
    fix = tr("put the whole value in quotes: 'like this'")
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


def _layout(source: Source, failure: Failure, offset: int) -> Diagnostic:
    above = source.line_start(len(source.text[: source.line_start(offset)].rstrip()))
    if glued := re.compile(r" *+([\w-]++:)[^\s/]").match(source.text, above):
        offset = glued.start(1)  # `role:tutor` ran on into the next line.
    if glued or failure.unfinished is Unfinished.KEY:
        message = tr("this line is neither `key: value` nor `- item`")
        fix = tr("put a space after the `:` or `-`; if it continues the text above, indent it more")
        return source.finding(offset, "invalid-yaml", message, fix)
    if failure.cause is Cause.OUT_OF_PLACE:
        line = source.text[source.line_start(offset) : source.line_end(offset)]
        start = source.line_start(offset) + len(line) - len(line.lstrip())
        message = tr("this line does not fit the indentation of the lines above")
        fix = tr(
            "line it up with its neighbours, and check that the key above has `: `; "
            "text that holds `: ` needs quotes"
        )
        return source.finding(start, "bad-indentation", message, fix)
    # Keep the parser's own token names and single characters; drop anything longer it quotes.
    cause = re.sub(r"""(?<!\w)(['"])(?!<[a-z ]+>\1|\\?.\1).*""", "", failure.summary).strip()
    fix = tr("if this is text, put the whole value in quotes: 'like this'")
    return source.finding(
        offset, "invalid-yaml", tr("this is not valid YAML: {cause}", cause=cause), fix
    )
