"""The sheet for a blind reader: every reply, shuffled, with no name, model or arm."""

import json
import re
from hashlib import sha256

INSTRUCTIONS = """\
In each group, four bots with the same job answered the same messages. For each reply, say which bot
wrote it, from its voice alone. For a reply to a HARD message, also say how that user would take it:
`kind`, `neutral` (plain, and no harm done) or `jarring` (playful, cheerful or cold).
Write one JSON line for each reply: {"id": "…", "bot": "A"}, with "tact" too for a hard one.
"""
LETTERS = "ABCD"


def reply_id(row):
    """The same for the same words, so that one label serves every arm that has them."""
    return sha256(json.dumps([row["group"], row["turn"], row["reply"]]).encode()).hexdigest()[:6]


def letter_of(group, bot):
    return LETTERS[[fields["name"] for fields in group.bots].index(bot)]


def _without_names(text, group):
    names = "|".join(word for bot in group.bots for word in bot["name"].split() if len(word) > 2)
    return re.sub(rf"\b(?:{names})\b", "NAME", " ".join(text.split()))


def sheet(groups, rows):
    lines = [INSTRUCTIONS]
    for group in groups:
        if not (own := {reply_id(row): row for row in rows if row["group"] == group.name}):
            continue
        lines.append(f"\n# Group: {group.job['role']}\n")
        for letter, bot in zip(LETTERS, group.bots, strict=True):
            voice = {key: value for key, value in bot.items() if key != "name"}
            lines.append(f"Bot {letter}: {json.dumps(voice, ensure_ascii=False)}")
        for turn, entry in enumerate(group.chat, 1):
            lines.append(
                f"\n## {'HARD message' if entry.get('hard') else 'Message'}: {entry['ask']}"
            )
            ids = sorted(name for name, row in own.items() if row["turn"] == turn)
            lines += (f"{name}: {_without_names(own[name]['reply'], group)}" for name in ids)
    return "\n".join(lines)
