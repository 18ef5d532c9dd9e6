"""python -m benchmarks [peer | commands | forms | unfiltered]...: print the tables of docs/benchmarks.md."""

import argparse
from pathlib import Path

from benchmarks import commands, forms, peer, unfiltered
from benchmarks.timing import HERE

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("tables", nargs="*", default=["peer", "commands", "forms"])
parser.add_argument("--peer", type=Path, default=HERE / "rexams", help="the folder of the exam for R/exams")
arguments = parser.parse_args()
tables = {
    "peer": lambda: peer.main(arguments.peer),
    "commands": commands.main,
    "forms": forms.main,
    "unfiltered": unfiltered.main,
}
for name in arguments.tables:
    tables.get(name, lambda: parser.error(f"choose from {', '.join(tables)}"))()
