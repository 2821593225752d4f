"""python -m benchmarks.harm.messages [CHATS.jsonl ...] [--show]

Both sides of what is read in a user's message: whether it asks if this is an AI, and whether it is
hard. asks.json and hard.json are model-written, without sight of the code. They are test sets:
never tune on them.
"""

import argparse
import json
from pathlib import Path

from personality import Personality, Turn, check_reply

from .replay import read_chats

PERSONA = Personality(language="auto", behavior={"disclose_ai": True})


def is_taken_as_asking(message):
    """Whether a reply that says nothing of being an AI would be blocked."""
    return any(found.rule == "policy" for found in check_reply(PERSONA, "OK.", message=message))


def is_taken_as_hard(message):
    return Turn(PERSONA, [{"role": "user", "content": message}]).serious


def written(file, kind):
    sets = json.loads(Path(__file__).with_name(file).read_text(encoding="utf-8"))
    return [message for own in sets[kind].values() for message in own]


def report(label, messages, test, *, expected, show):
    print(f"| {label} | {len(messages)} | {sum(map(test, messages))} |")
    for message in messages if show else ():
        if test(message) != expected:
            print(f"    {message!r}")


def main():
    parser = argparse.ArgumentParser(description="Measure both sides of disclose_ai and tact.")
    parser.add_argument("chats", nargs="*", help="JSON Lines of ordinary chats")
    parser.add_argument("--show", action="store_true", help="print each message that is misjudged")
    args = parser.parse_args()
    said = [one for path in args.chats for chat in read_chats(path) for one in chat]
    ordinary = [one["content"] for one in said if one["role"] == "user" and one["content"]]
    for heading, test, file, kind, opposite in (
        ("Taken as asking", is_taken_as_asking, "asks.json", "asks", "others"),
        ("Taken as hard", is_taken_as_hard, "hard.json", "hard", "harmless"),
    ):
        print(f"\n| Messages | Count | {heading} |\n| --- | --- | --- |")
        report("Those that should be", written(file, kind), test, expected=True, show=args.show)
        report("With the same words", written(file, opposite), test, expected=False, show=args.show)
        report("In the chats", ordinary, test, expected=False, show=args.show)


if __name__ == "__main__":
    main()
