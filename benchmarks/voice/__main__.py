"""Chat with a model, with the prompt alone and through `hold`, and score its replies."""

import argparse
import json
import sys
from pathlib import Path

from personality import PersonalityError

from . import plan, report
from .ask import Model, collect, read_rows
from .scores import score


def _json_object(text):
    if not isinstance(fields := json.loads(text), dict):
        raise ValueError(text)
    return fields


def _arguments():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.voice", description=__doc__)
    add = parser.add_argument
    add("replies", type=Path, help="the JSON Lines file to fill, resume or score")
    add("--base-url", help="an OpenAI-compatible server; without it the file is only scored")
    add("--model", help="the model's name on that server")
    add("--split", choices=plan.FOLDERS, default="facts", help="the chats (default: facts)")
    add("--business", nargs="+", type=Path, metavar="FILE", help="these in place of the split's")
    add("--arms", nargs="+", choices=plan.ARMS, default=plan.ARMS, help="default: all")
    add("--extra", type=_json_object, default={}, help="more request fields; null removes one")
    add("--workers", type=int, default=1, help="chats at a time (default: 1)")
    add("--first-slot", type=int, help="give each chat a llama.cpp slot, from this one up")
    add("--readings", type=Path, help="JSON Lines of replies that a reader judged otherwise")
    add("--chart", type=Path, help="also draw the results in this image file")
    args = parser.parse_args()
    if args.base_url and not args.model:
        parser.error("--base-url needs --model")
    return args


def _ask(args):
    import openai

    chosen = [*map(plan.read_business, args.business or ())] or plan.businesses(args.split)
    model = Model(args.base_url, args.model, args.extra, args.first_slot)
    try:
        collect(model, chosen, args.arms, args.split, args.replies, args.workers)
    except openai.OpenAIError as error:
        sys.exit(f"{error}\nRun the same command again to resume.")


def main():
    args = _arguments()
    if args.base_url:
        _ask(args)
    names = [path.stem for path in args.business or ()]
    rows = [
        row
        for row in read_rows(args.replies)
        if row["split"] == args.split and args.model in (None, row["model"])
        if row["arm"] in args.arms and (not names or row["name"] in names)
    ]
    if not rows:
        sys.exit(f"No replies of the {args.split} split to score in {args.replies}.")
    if all("trial" in row for row in rows):
        print(report.trials(score(rows)))
        return
    by_model = {
        model: score([row for row in rows if row["model"] == model])
        for model in sorted({row["model"] for row in rows})
    }
    for model, replies in by_model.items():
        print(*report.tables(model, replies), sep="\n\n", end="\n\n")
    if args.readings:
        print(report.on_reading(by_model, read_rows(args.readings)))
    if args.chart:
        report.draw(by_model, args.chart)


if __name__ == "__main__":
    try:
        main()
    except (PersonalityError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run the same command again to resume.")
