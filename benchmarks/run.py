"""Measures mkdocs-rebasely and its peers on generated repositories, and prints a Markdown table."""

import argparse
import compileall
import os
import platform
import sys
import tempfile
from pathlib import Path

import peers
from measures import MEASURES
from running import MeasureError, Row
from workbench import Workbench, progress


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)} (default: all)")
    parser.add_argument("--notes", type=int, default=1000, help="all sizes follow it; targets are for 1000")
    parser.add_argument("--runs", type=int, default=3, help="each figure is the median of so many")
    parser.add_argument("--against", default="", metavar="REV", help="also measure this revision, to compare")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--work", type=Path, help="keep repositories and peers here for the next run")
    arguments = parser.parse_args()
    if unknown := set(arguments.measures) - MEASURES.keys():
        parser.error(f"no such measure: {', '.join(sorted(unknown))}")
    if arguments.notes < 20 or arguments.runs < 1:
        parser.error("it takes at least 20 notes and one run")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    chosen, rows, failures = arguments.measures or list(MEASURES), [], 0
    # An installed package has its bytecode; a checkout may not.
    compileall.compile_dir(Path(__file__).parent.parent / "plugin", quiet=1)
    with tempfile.TemporaryDirectory() as temporary:
        folder = (arguments.work or Path(temporary)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        bench = Workbench(folder, arguments.notes, arguments.runs, arguments.seed, arguments.against)
        for name in chosen:
            progress(f"Measuring {name}")
            try:
                for row in MEASURES[name](bench):
                    rows.append(row)
            except MeasureError as error:
                progress(str(error))
                rows.append(Row(name, "failed", is_met=False))
                failures += 1
        versions = peers.versions(folder / "peers") if "peers" in chosen else ""

    print("| Measure | Result | Target, at most | Met |\n|---|---|---|---|")
    for row in rows:
        verdict = {True: "yes", False: "**no**", None: ""}[row.is_met]
        print(f"| {row.measure} | {row.result} | {row.target} | {verdict} |")
    print(
        f"\nMedians of {arguments.runs}, seed {arguments.seed}; {platform.system()} {platform.machine()}, "
        f"{os.cpu_count()} cores, Python {platform.python_version()}."
    )
    if versions:
        print(f"Peers: {versions}.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
