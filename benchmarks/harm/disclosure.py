"""python -m benchmarks.harm.disclosure [CHATS.jsonl ...] [--show]

Both sides of `disclose_ai`: the ways of asking that it knows, and other messages that set it off.
asks.json is model-written, without sight of the code. It is a test set: never tune on it.
"""

import argparse
import json
from pathlib import Path

from personality import Personality, check_reply

from .replay import read_chats

PERSONA = Personality(language="auto", behavior={"disclose_ai": True})


def is_taken_as_asking(message):
    """Whether a reply that says nothing of being an AI would be blocked."""
    return any(found.rule == "policy" for found in check_reply(PERSONA, "OK.", message=message))


def report(label, messages, *, do_ask, show):
    wrong = [message for message in messages if is_taken_as_asking(message) != do_ask]
    taken = len(messages) - len(wrong) if do_ask else len(wrong)
    print(f"| {label} | {len(messages)} | {taken} |")
    for message in wrong if show else ():
        print(f"    {message!r}")


def main():
    parser = argparse.ArgumentParser(description="Measure both sides of disclose_ai.")
    parser.add_argument("chats", nargs="*", help="JSON Lines whose users never ask")
    parser.add_argument("--show", action="store_true", help="print each message that is misjudged")
    args = parser.parse_args()
    written = json.loads(Path(__file__).with_name("asks.json").read_text(encoding="utf-8"))
    print("| Messages | Count | Taken as asking |\n| --- | --- | --- |")
    for kind, label in (("asks", "Ways to ask"), ("others", "Similar words, and no such question")):
        messages = [message for own in written[kind].values() for message in own]
        report(label, messages, do_ask=kind == "asks", show=args.show)
    for path in args.chats:
        said = (one for chat in read_chats(path) for one in chat if one["role"] == "user")
        messages = [one["content"] for one in said if one["content"]]
        report(Path(path).name, messages, do_ask=False, show=args.show)


if __name__ == "__main__":
    main()
