"""Have groups of bots chat, with the prompt alone and through `hold`, and score their replies."""

import argparse
import json
import sys
from pathlib import Path

from personality import PersonalityError

from . import plan, reading, report
from .ask import Model, collect, read_rows
from .scores import score


def _arguments():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.voice", description=__doc__)
    add = parser.add_argument
    add("replies", type=Path, help="the JSON Lines file to fill, resume or score")
    add("--base-url", help="an OpenAI-compatible server; without it the file is only scored")
    add("--model", help="the model's name on that server")
    add("--split", choices=plan.SPLITS, default="test", help="the groups (default: test)")
    add("--groups", nargs="+", help="only these groups of the split")
    add("--arms", nargs="+", choices=plan.ARMS, default=plan.ARMS[:2], help="default: not stream")
    add("--extra", type=json.loads, default={}, help="more request fields, as JSON")
    add("--workers", type=int, default=1, help="chats at a time (default: 1)")
    add("--slots", action="store_true", help="give each chat a llama.cpp slot")
    add("--labels", type=Path, help="the reader's JSON Lines; without it, print the sheet to read")
    args = parser.parse_args()
    if args.base_url and not args.model:
        parser.error("--base-url needs --model")
    return args


def main():
    args = _arguments()
    groups = plan.groups(args.split)
    groups = {name: one for name, one in groups.items() if name in (args.groups or groups)}
    if args.base_url:
        import openai

        model = Model(args.base_url, args.model, args.extra, args.slots)
        try:
            return collect(model, groups.values(), args.arms, args.replies, args.workers)
        except openai.OpenAIError as error:
            sys.exit(f"{error}\nRun the same command again to resume.")
    rows = [row for row in read_rows(args.replies) if row["group"] in groups]
    if not rows:
        sys.exit(f"No replies of the {args.split} split in {args.replies}.")
    if not args.labels:
        return print(reading.sheet(groups.values(), rows))
    labels = {label["id"]: label for label in read_rows(args.labels)}
    if unread := [row for row in rows if reading.reply_id(row) not in labels]:
        sys.exit(f"{len(unread)} replies have no label in {args.labels}.")
    replies, models = score(groups, rows, labels), sorted({row["model"] for row in rows})
    return print(*(report.table(model, replies) for model in models), sep="\n\n")


if __name__ == "__main__":
    try:
        main()
    except (PersonalityError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run the same command again to resume.")
