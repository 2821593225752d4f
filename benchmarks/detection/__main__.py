"""Print the detectors' results as Markdown tables."""

import argparse
from pathlib import Path

from .report import report

parser = argparse.ArgumentParser(prog="python -m benchmarks.detection", description=__doc__)
parser.add_argument(
    "pairs",
    type=Path,
    help="JSON Lines with `language`, `polite` and `familiar`, such as CoCoA-MT's sentences",
)
print(report(parser.parse_args().pairs))
