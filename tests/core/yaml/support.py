"""Generated files, and a judge of their data that shares no code with the editor."""

import math

from hypothesis import strategies as st
from ruamel.yaml import YAML


def read_back(text):
    return YAML(typ="safe", pure=True).load(text)


def same_data(one, other):
    """Equal in type as well as in value, at every depth."""
    if type(one) is not type(other):
        return False
    if isinstance(one, dict):
        keys = {(type(key), key) for key in one} == {(type(key), key) for key in other}
        return keys and all(same_data(one[key], other[key]) for key in one)
    if isinstance(one, list):
        return len(one) == len(other) and all(map(same_data, one, other))
    if isinstance(one, float) and math.isnan(one):
        return math.isnan(other)
    return one == other


@st.composite
def files(draw):
    """YAML in mixed styles. Every comment is unique, and knows the path of the entry that has it."""
    owners, step = {}, draw(st.sampled_from([2, 4]))

    def pick(*options):
        return draw(st.sampled_from(options))

    def comment(path, before):
        if not pick(False, True):
            return ""
        owners[text := f"# c{len(owners)}."] = path
        return before + text

    def flow(path, pad):
        is_list, broken, text = pick(True, False), pick(False, True), ""
        for n in range(count := pick(0, 1, 2, 3)):
            below = (*path, n if is_list else "abc"[n])
            item = flow(below, pad) if len(path) < 3 and pick(0, 0, 1) else pick("x", "'y'", "1")
            text += f"{comment(path, chr(10) + pad)}\n{pad}" if broken else pick("", " ")
            text += item if is_list else f"{below[-1]}: {item}"
            text += ("," if n < count - 1 else pick("", ",")) + (
                comment(below, " ") if broken else ""
            )
        text += f"\n{pad}" if broken else ""
        return f"[{text}]" if is_list else f"{{{text}}}"

    def block(path, column, is_list):
        lines = []
        for n in range(pick(1, 2, 3)):
            below, pad = (*path, n if is_list else "abc"[n]), " " * (column + step)
            lines += [*pick([], [""]), *filter(None, [comment(path, " " * pick(0, column))])]
            lead = " " * column + ("-" if is_list else f"{below[-1]}:")
            kind = pick("scalar", "text", "flow", *(["list", "section"] if len(path) < 2 else []))
            if kind == "scalar":
                value = pick("", " x", " 'y'", ' "z"', " 1", f" x\n{pad}y", f"\n{pad}x", " !!str 1")
                lines += [lead + value + comment(below, " "), *filter(None, [comment(path, pad)])]
            elif kind == "text":
                lines += [
                    lead + pick(" |", " >-", " |+") + comment(below, " "),
                    pad + "t",
                    pad + "u",
                ]
            elif kind == "flow":
                lines += [f"{lead} {flow(below, pad)}{comment(below, ' ')}"]
            else:
                indent = 2 if is_list else pick(step, step if kind == "section" else 0)
                inner = block(below, column + indent, kind == "list")
                if is_list and inner[0].strip()[:1] not in "#":
                    lines += [lead + inner[0][len(lead) :], *inner[1:]]
                else:
                    lines += [lead + comment(below, " "), *inner]
        return lines

    text = "\n".join(block((), 0, False)) + pick("\n", "")
    return pick("", "\ufeff") + text.replace("\n", pick("\n", "\r\n")), owners


def paths(data, path=()):
    """Every path that exists, and a new one in each list and section."""
    if isinstance(data, dict | list):
        yield (*path, "new" if isinstance(data, dict) else len(data)), False
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (*path, key), True
            yield from paths(data[key], (*path, key))
