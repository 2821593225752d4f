"""How often the verdict of `compare --model` is the blind reader's, over every pair of bots."""

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

from personality._tools.check.hearing import verdicts

from . import plan
from .ask import read_rows
from .reading import letter_of, reply_id

# To the reader, a pair is alike under this share of its replies: halfway from chance to all.
APART = 0.75
WORDS = {True: "alike", False: "differ", None: "cannot tell"}


def told_apart(group, rows, labels):
    """The share of two bots' replies that went to the right one. A third bot counts as half."""
    letters = {letter_of(group, row["bot"]) for row in rows}
    guesses = ((labels[reply_id(row)], letter_of(group, row["bot"])) for row in rows)
    return mean(guess == right if guess in letters else 0.5 for guess, right in guesses)


def judged_pairs(groups, rows, labels):
    """The reader's verdict and ours, for each pair of one group, model and arm."""
    runs = defaultdict(list)
    for row in rows:
        # As in `compare`, a hard moment and a fallback show no voice.
        is_hard = groups[row["group"]].chat[row["turn"] - 1].get("hard")
        if reply_id(row) in labels and not is_hard and row.get("outcome") != "blocked":
            runs[row["group"], row["model"], row["arm"]].append(row)
    for (name, _, _), own in runs.items():
        group, texts = groups[name], {(row["bot"], row["turn"]): row["reply"] for row in own}
        personas = {bot: group.persona(bot) for bot, _ in texts}
        turns = range(1, len(group.chat) + 1)
        replies = {bot: [texts.get((bot, turn), "") for turn in turns] for bot in personas}
        for pair, ours in verdicts(personas, replies).items():
            yield (
                told_apart(group, [row for row in own if row["bot"] in pair], labels) < APART,
                ours,
            )


def main():
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.voice.agreement", description=__doc__
    )
    parser.add_argument("replies", type=Path, nargs="?", default=plan.HERE / "replies.jsonl")
    parser.add_argument("labels", type=Path, nargs="?", default=plan.HERE / "labels.jsonl")
    args = parser.parse_args()
    groups = {name: one for split in plan.SPLITS for name, one in plan.groups(split).items()}
    labels = {label["id"]: label["bot"] for label in read_rows(args.labels)}
    if not (counts := Counter(judged_pairs(groups, read_rows(args.replies), labels))):
        parser.error("no two bots have labelled replies")
    print(f"They agree on {counts[True, True] + counts[False, False]} of {counts.total()} pairs.")
    for (readers, ours), count in counts.most_common():
        print(f"  reader: {WORDS[readers]}; compare: {WORDS[ours]}: {count}")


if __name__ == "__main__":
    main()
