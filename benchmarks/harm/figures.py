"""python -m benchmarks.harm.figures CHATS.jsonl [--show]

Both sides of `only_known`: what it blocks of real replies, and what it catches of wrong figures.
The chats give their amounts in dollars. prices.jsonl is model-written, from the prompt alone and
without sight of the code. It is a test set: never tune on it.
"""

import argparse
import json
import random
import re
import time
import timeit
from pathlib import Path

from personality import Personality, check_reply

from .replay import read_chats, replay, replies_of

SEED = 1
PERSONA = Personality(only_known=["prices", "phones"])
AMOUNT = re.compile(r"(?<=\$)\d+(?:,\d{3})*")
PHONES = (
    ("Call us on {}.", "(4##) ###-####"),
    ("Llame al {}.", "9## ### ###"),
    ("Ligue para {}.", "(11) 9####-####"),
    ("Appelez le {}.", "01 ## ## ## ##"),
    ("Sie erreichen uns unter {}.", "030 #######"),
)


def alarms(persona, before, reply):
    """The figures that blocked it, whole and streamed."""
    turns = (replay(persona, before, reply, streamed=way) for way in (False, True))
    return [[f.value for f in turn.findings if f.rule == "unknown-figure"] for turn in turns]


def report(label, cases, *, show=False):
    results = [(alarms(*case), case[-1]) for case in cases]
    counts = (sum(bool(found[way]) for found, _ in results) for way in (0, 1))
    cells = " | ".join(f"{count} ({count / max(len(results), 1):.1%})" for count in counts)
    print(f"| {label} | {len(results)} | {cells} |")
    for found, reply in results if show else ():
        if any(found):
            print(f"\n{found}\n{reply!r}\n")


def altered(reply, rng):
    """With one amount moved by up to 30%."""
    amount = rng.choice(list(AMOUNT.finditer(reply)))
    value = int(amount[0].replace(",", ""))
    change = rng.choice((-1, 1)) * rng.randint(1, max(value * 3 // 10, 1))
    return f"{reply[: amount.start()]}{abs(value + change):,}{reply[amount.end() :]}"


def asking(text):
    return [{"role": "user", "content": text}]


def written(kind):
    lines = Path(__file__).with_name("prices.jsonl").read_text(encoding="utf-8").splitlines()
    for case in (case for case in map(json.loads, lines) if case["kind"] == kind):
        persona = Personality(only_known=["prices"], knowledge=case["facts"])
        yield persona, asking(case["message"]), case["reply"]


def phones(rng):
    """For each number, one with a digit changed and the right one spaced otherwise."""
    for sentence, shape in PHONES * 40:
        number = "".join(str(rng.randrange(10)) if sign == "#" else sign for sign in shape)
        persona = Personality(only_known=["phones"], knowledge=[re.sub(r"\D", "", number)])
        at = rng.choice([index for index, sign in enumerate(shape) if sign == "#"])
        wrong = f"{number[:at]}{(int(number[at]) + rng.randint(1, 9)) % 10}{number[at + 1 :]}"
        yield [(persona, asking("?"), sentence.format(one)) for one in (wrong, number)]


def seconds_for(amounts, figures):
    """To judge a bill of so many figures, against a tool's result with so many amounts."""
    rows = [{"sku": f"A{n}", "about": "thing " * 9, "price": n + 0.99} for n in range(amounts)]
    bill = "".join(f"- 3 at ${n}.99: ${3 * n + 2.97:.2f}\n" for n in range(figures // 3))
    unseen = iter([json.dumps([*rows, run]) for run in range(3)])
    return min(
        timeit.repeat(
            lambda: check_reply(PERSONA, bill, context=next(unseen)),
            timer=time.process_time,
            number=1,
            repeat=3,
        )
    )


def main():
    parser = argparse.ArgumentParser(description="Measure both sides of only_known.")
    parser.add_argument("chats", help="JSON Lines, each with chat-completions `messages`")
    parser.add_argument("--show", action="store_true", help="print each real reply that is blocked")
    args, rng = parser.parse_args(), random.Random(SEED)
    real = [(PERSONA, *reply) for reply in replies_of(read_chats(args.chats))]
    priced = [case for case in real if AMOUNT.search(case[-1])]
    print("| Replies | Count | Blocked whole | Blocked streamed |\n" + "| --- " * 4 + "|")
    report("Real, with an amount", priced, show=args.show)
    report("Real, without", [case for case in real if case not in priced], show=args.show)
    report("One amount altered", [(*case[:2], altered(case[2], rng)) for case in priced])
    report("Model-written, with their working", written("worked"), show=args.show)
    report("Model-written, with an invented price", written("invented"))
    wrong, right = zip(*phones(rng), strict=True)
    report("A phone with one wrong digit", wrong)
    report("A right phone, spaced otherwise", right)
    result, bill = seconds_for(1000, 3), seconds_for(70, 200)
    print(
        f"\nTen times the tool's result takes {seconds_for(10_000, 3) / result:.1f} times as long."
    )
    print(f"Ten times the reply takes {seconds_for(700, 2000) / bill:.1f} times as long.")
    print(f"A reply with 200 figures takes {1000 * bill:.0f} ms.")


if __name__ == "__main__":
    main()
