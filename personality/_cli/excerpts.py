"""Source lines that are safe to show: a config's values may be passwords."""

import re

from .._read.keys import home_of
from .._yaml.source import BOM, LINE_BREAK

_KEY = re.compile(r"""\s*+(?:- ++)*+["']?([\w.-]{1,40}+)["']?:(?=\s|$)""")
_SECRET = re.compile(r"(?i)(token|key|secret|pass|pwd|credential|auth)[\w-]{0,40}+[\"']?\s*+[:=]")
# Outside the persona, only these keys' values are shown.
_PUBLIC = {"id", "version", "template", "cron", "kind"}


def safe_lines(text: str) -> list[str]:
    """The file's lines, with everything hidden that is not known to be public."""
    lines = LINE_BREAK.split(text.removeprefix(BOM))
    tops = [key[1] if line[:1].strip() and (key := _KEY.match(line)) else "" for line in lines]
    # In a file with no `personality`, the persona's own fields are at the top.
    is_bare = not {"agent", "personality"} & {top.lower() for top in tops}
    safe, in_persona, secret_depth = [], False, None
    for line, top in zip(lines, tops, strict=True):
        if top and not line.startswith("-"):
            in_persona = top.lower() == "personality" or (is_bare and bool(home_of(top)))
        key, secret = _KEY.match(line), _SECRET.search(line)
        depth = len(line) - len(line.lstrip())
        if secret_depth is not None and (depth > secret_depth or not line.strip()):
            safe.append("")  # The secret goes on below its key.
            continue
        secret_depth = depth if secret else None
        if in_persona or (key and key[1] in _PUBLIC):
            shown = secret.end() if secret else len(line)
            shown = shown if in_persona else min(shown, len(line.split(" #")[0]))
        else:
            shown = key.end() if key else 0
        is_cut = shown and line[shown:].strip()
        safe.append(f"{line[:shown]} …" if is_cut else line[:shown])
    return safe
