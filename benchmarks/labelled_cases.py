"""Replays labelled commits under notes, and prints how each `stale_on` judges them.

Usage: python benchmarks/labelled_cases.py CASES.json CLONE [CASES.json CLONE]...

A file of cases is `{notes: {id: markdown}, cases: [{note, commit, describes, label}]}`, where a label is
`outdated` or `fine`. CLONE is a repository that has those commits. It is only read.
"""

import argparse
import json
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from running import PROGRAMS

LEVELS = ("any", "code", "significant")
GIT = ["git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com", "-c", "gc.auto=0"]


def run(folder: Path, *command: str | Path) -> str:
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout.strip()


def alarms(folder: Path, case: dict[str, Any], text: str) -> Iterator[str]:
    """The levels at which a note is stale, once the commit's tree is committed on top of it."""
    note = folder / f".rebasely/kb/concepts/{case['note']}.md"
    header = f"id: {case['note']}\ntype: concept\nowner: team\ndescribes: {json.dumps(case['describes'])}"
    parent = []
    for revision in (f"{case['commit']}^", case["commit"]):
        run(folder, "git", "read-tree", "--reset", "-u", revision)
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(f"---\n{header}\n---\n{text}")
        run(folder, "git", "add", "--force", note)
        commit = run(folder, *GIT, "commit-tree", run(folder, "git", "write-tree"), "-m", revision, *parent)
        parent = ["-p", commit]
    run(folder, "git", "update-ref", "--no-deref", "HEAD", commit)
    for level in LEVELS:
        config = folder.parent / "mkdocs.yml"
        config.write_text(f"plugins:\n- rebasely: {{root: {folder.name}, stale_on: {level}}}\n")
        listing = run(folder, PROGRAMS / "mkdocs-rebasely", "kb", "list", "--format=json", "-f", config)
        if json.loads(listing)["notes"][0]["state"] == "stale":
            yield level


def replay(cases: Path, clone: Path, is_verbose: bool) -> Counter[tuple[str, str]]:
    """How many cases of each label alarm at each level. The empty level counts them all."""
    given, counts = json.loads(cases.read_text()), Counter[tuple[str, str]]()
    with tempfile.TemporaryDirectory() as temporary:
        run(Path(temporary), "git", "clone", "--shared", "--no-checkout", clone.resolve(), "work")
        for case in given["cases"]:
            levels = list(alarms(Path(temporary, "work"), case, given["notes"][case["note"]]))
            counts.update((case["label"], level) for level in ("", *levels))
            if is_verbose:
                print(case["commit"][:7], case["note"], case["label"], *levels[-1:], case.get("why", ""))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path, metavar="CASES CLONE")
    parser.add_argument("--verbose", action="store_true", help="print the most lenient level that alarms")
    arguments = parser.parse_args()
    pairs = zip(arguments.paths[::2], arguments.paths[1::2], strict=True)
    counts = sum((replay(*pair, arguments.verbose) for pair in pairs), Counter())
    print("| `stale_on` | Outdating cases caught | Harmless cases that alarm |\n|---|--:|--:|")
    for level in LEVELS:
        shares = ((counts[label, level], counts[label, ""]) for label in ("outdated", "fine"))
        cells = (f"{part} of {whole} ({part / max(whole, 1):.0%})" for part, whole in shares)
        print(f"| `{level}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
