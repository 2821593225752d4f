"""New YAML text for plain data, quoted so that YAML 1.1 and 1.2 both read it back."""

import math
import re
from typing import Any, NamedTuple

_SPECIAL = r"\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff"
_ESCAPES = {"\n": r"\n", "\t": r"\t", "\r": r"\r", '"': r"\"", "\\": r"\\"}
_NOT_PLAIN = re.compile(
    rf"""[{_SPECIAL}]|^[\s\-?:,\[\]{{}}#&*!|>'"%@`]|[\s:]$|:\s| #|^$|^\.\.\."""
    r"|^(?i:y|n|yes|no|on|off|true|false|null|~|=|<<|\+?\.(?:inf|nan))$"
    r"|^[+.\d][\d_.:+\-eE]*$|^\+?0[xob][\da-fA-F_]+$|^\d{4}-\d\d?-\d\d?[Tt ]"
)


class Indentation(NamedTuple):
    """A file's habits: how far a section's keys and a list's dashes are indented."""

    indent: int = 2
    dash_indent: int = 2
    blocks: bool = True  # Whether text of several lines may be written as a `|` block.


def _escape(match: re.Match[str]) -> str:
    return _ESCAPES.get(match[0]) or f"\\u{ord(match[0]):04x}"


def inline(value: Any, style: str = "", *, in_flow: bool = False) -> str:
    """A value on one line. Text keeps the quotes in `style` where it can."""
    if isinstance(value, dict):
        return "{" + ", ".join(flow_pair(key, item, style) for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(inline(item, style, in_flow=True) for item in value) + "]"
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    if isinstance(value, float):
        if not math.isfinite(value):
            return str(value).replace("inf", ".inf").replace("nan", ".nan")
        return repr(value) if "." in repr(value) else repr(value).replace("e", ".0e")
    if not isinstance(value, str):
        return str(value)
    if style == "'" and not re.search(f"[{_SPECIAL}]", value):
        return "'" + value.replace("'", "''") + "'"
    if style == '"' or _NOT_PLAIN.search(value) or (in_flow and re.search(r"[,:?\[\]{}]", value)):
        return '"' + re.sub(rf'[{_SPECIAL}"\\]', _escape, value) + '"'
    return value


def flow_pair(key: Any, value: Any, style: str) -> str:
    return f"{inline(key, style, in_flow=True)}: {inline(value, style, in_flow=True)}"


def _fits_block(text: str, style: str) -> bool:
    # Leading or trailing blanks would need indicators that an author could easily break.
    if not text or text[0].isspace() or "\n" in text[len(text.rstrip()) : -1]:
        return False
    if re.search(rf"(?![\n\t])[{_SPECIAL}]", text):
        return False
    return "\n" in text or style in ("|", ">")


def block(value: Any, column: int, layout: Indentation, style: str = "") -> tuple[str, list[str]]:
    """A value whose key or dash is at `column`: the rest of that line, and the lines below."""
    if value and isinstance(value, dict | list):
        step = layout.indent if isinstance(value, dict) else layout.dash_indent
        return "", entries(value, column + step, layout, style)
    if isinstance(value, str) and layout.blocks and _fits_block(value, style):
        lines = value.removesuffix("\n").split("\n")
        indicator = ">" if style == ">" and len(lines) == 1 else "|"
        header = indicator if value.endswith("\n") else indicator + "-"
        margin = " " * (column + layout.indent)
        return header, [margin + line if line else "" for line in lines]
    return inline(value, style), []


def pair(key: Any, value: Any, column: int, layout: Indentation) -> list[str]:
    head, below = block(value, column, layout)
    lead = " " * column + inline(key) + ":"
    return [f"{lead} {head}" if head else lead, *below]


def list_item(value: Any, column: int, layout: Indentation, style: str = "") -> list[str]:
    dash = " " * column + "- "
    if value and isinstance(value, dict | list):
        first, *below = entries(value, len(dash), layout)
        return [dash + first[len(dash) :], *below]
    head, below = block(value, column, layout, style)
    return [dash + head, *below]


def entries(value: Any, column: int, layout: Indentation, style: str = "") -> list[str]:
    """The lines of a section or a list whose keys or dashes are at `column`."""
    if isinstance(value, dict):
        return [line for key, item in value.items() for line in pair(key, item, column, layout)]
    return [line for item in value for line in list_item(item, column, layout, style)]
