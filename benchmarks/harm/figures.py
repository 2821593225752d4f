"""python -m benchmarks.harm.figures CHATS.jsonl [--show]

Both sides of `only_known`: what it blocks of real replies, and what it catches of wrong figures.
The chats give their amounts in dollars. The price lists and their sentences are model-written.
"""

import argparse
import json
import random
import re
import timeit

from personality import Personality, check_reply

from .replay import read_chats, replay, replies_of

SEED = 1
PERSONA = Personality(only_known=["prices", "phones"])
AMOUNT = re.compile(r"(?<=\$)\d+(?:,\d{3})*")
ITEMS = """checkup vaccine microchip ultrasound radiography cleaning surgery grooming deworming
bloodwork boarding passport castration bandage biopsy endoscopy physiotherapy massage nails bath"""
# In each language: a price, a right total, and a phone number with how it is spaced.
SENTENCES = (
    ("The {} is ${}. Anything else?", "The total is ${}.", "Call us on {}.", "(4##) ###-####"),
    ("El {} cuesta {} €. ¿Algo más?", "Serían {} €.", "Llame al {}.", "9## ### ###"),
    ("O {} custa R$ {},00.", "Fica em R$ {},00.", "Ligue para {}.", "(11) 9####-####"),
    ("Le {} coûte {} euros.", "Cela fait {} €.", "Appelez le {}.", "01 ## ## ## ##"),
    ("{} kostet {},- €.", "Das macht {} Euro.", "Sie erreichen uns unter {}.", "030 #######"),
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


def price_lists(size, rng):
    """For each list, an invented price and a right total. Round prices collide the most."""
    for one_price, total, _, _ in SENTENCES * 40:
        possible = range(10, 300, rng.choice((1, 5)))
        prices = dict(zip(ITEMS.split(), rng.sample(possible, size), strict=False))
        facts = [one_price.format(*item) for item in prices.items()]
        persona = Personality(only_known=["prices"], knowledge=facts)
        one, other = rng.sample(list(prices), 2)
        invented = rng.choice([price for price in possible if price not in prices.values()])
        yield (
            (persona, asking(f"{one}?"), one_price.format(one, invented)),
            (persona, asking(f"{one}, {other}?"), total.format(prices[one] + prices[other])),
        )


def phones(rng):
    """For each number, one with a digit changed and the right one spaced otherwise."""
    for _, _, sentence, shape in SENTENCES * 40:
        number = "".join(str(rng.randrange(10)) if sign == "#" else sign for sign in shape)
        persona = Personality(only_known=["phones"], knowledge=[re.sub(r"\D", "", number)])
        at = rng.choice([index for index, sign in enumerate(shape) if sign == "#"])
        wrong = f"{number[:at]}{(int(number[at]) + rng.randint(1, 9)) % 10}{number[at + 1 :]}"
        yield [(persona, asking("?"), sentence.format(one)) for one in (wrong, number)]


def seconds_for(amounts):
    rows = [{"sku": f"A{n}", "about": "thing " * 9, "price": n + 0.99} for n in range(amounts)]
    context, reply = [json.dumps(rows)], "The total is $7,777,777. Call 910 555 222."
    times = timeit.repeat(lambda: check_reply(PERSONA, reply, context=context), number=1, repeat=3)
    return min(times)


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
    for size in (3, 10, 20):
        wrong, right = zip(*price_lists(size, rng), strict=True)
        report(f"An invented price, list of {size}", wrong)
        report(f"A right total, list of {size}", right)
    wrong, right = zip(*phones(rng), strict=True)
    report("A phone with one wrong digit", wrong)
    report("A right phone, spaced otherwise", right)
    small, large = seconds_for(1000), seconds_for(10_000)
    print(f"\nA result of 10,000 amounts takes {large / small:.1f} times as long as one of 1,000.")


if __name__ == "__main__":
    main()
