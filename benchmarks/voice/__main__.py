"""Ask a model the same questions with no persona, pasted YAML and our prompt; score the replies."""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from personality import PersonalityError, example_names, load_example, load_personality

from . import plan, report
from .ask import collect, read_rows
from .identify import minilm


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.voice", description=__doc__)
    add = parser.add_argument
    add("replies", type=Path, help="the JSON Lines file to fill, resume or score")
    add("--base-url", help="an OpenAI-compatible server; without it the file is only scored")
    add("--model", help="the model's name on that server")
    add("--persona", action="append", help="a file or bundled name to try instead; repeatable")
    add("--split", choices=plan.QUESTIONS, default="test", help="the questions (default: test)")
    add("--only", nargs="+", metavar="NAME", help="just these conditions, as in the tables")
    add("--arms", nargs="+", choices=plan.ARMS, default=plan.ARMS, help="default: all three")
    add("--max-tokens", type=int, default=128, help="the cap on a reply (default: 128)")
    add("--workers", type=int, default=1, help="requests at a time (default: 1)")
    add("--chart", type=Path, help="also draw the results in this image file")
    args = parser.parse_args()
    if args.base_url and not args.model:
        parser.error("--base-url needs --model")
    return args


def _own_condition(name: str) -> plan.Condition:
    persona = load_example(name) if name in example_names() else load_personality(name)
    spanish = (persona.language or "es").lower().startswith("es")
    return plan.Condition(name, persona, "es" if spanish else "en")


def main() -> None:
    args = _arguments()
    if args.base_url:
        conditions = [*map(_own_condition, args.persona or [])] or plan.standard_conditions()
        conditions = [one for one in conditions if not args.only or one.name in args.only]
        requests = plan.requests(conditions, args.split, args.model)
        wanted = [
            row | {"max_tokens": args.max_tokens} for row in requests if row["arm"] in args.arms
        ]
        rows = collect(wanted, args.replies, args.base_url, args.workers)
    else:
        saved = [row for row in read_rows(args.replies) if row["split"] == args.split]
        saved = [row for row in saved if args.model in (None, row["model"])]
        if len({row["model"] for row in saved}) > 1:
            sys.exit("The file has replies of several models; pick one with --model.")
        # After a change of wording, the newest reply to each question counts.
        rows = list({(r["arm"], r["condition"], r["question"]): r for r in saved}.values())
    if not rows:
        sys.exit(f"No replies of the {args.split} split to score in {args.replies}.")
    single, identification = report.trait_table(rows, stacked=False), {}
    if find_spec("sentence_transformers"):
        identification = report.identification_table(rows, minilm)
    else:
        print("sentence-transformers is not installed: identification is skipped.", file=sys.stderr)
    tables = {
        "Single trait": single,
        "Whole personas": identification,
        "Trait inside a whole persona": report.trait_table(rows, stacked=True),
    }
    for title, table in tables.items():
        if table:
            print(report.outcomes_markdown(title, table), end="\n\n")
    print(report.replies_markdown(rows))
    if args.chart:
        report.draw(single | identification, args.chart)


if __name__ == "__main__":
    try:
        main()
    except (PersonalityError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run the same command again to resume.")
