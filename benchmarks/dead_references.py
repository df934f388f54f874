"""Runs `check` on every page of some repositories, and compares its dead references with labels.

Usage: python benchmarks/dead_references.py CASES.json CLONE [CASES.json CLONE]...

A file of cases is `{repo, commit, cases: [{path, line, name, kind, label}]}`. `repo` is `owner/name` on
GitHub, and a label is `rot` or `fine`. CLONE is a repository that has the commit. It is only read.

A case can be proved if it is a link or a path, and its name was a file or a folder, from the top or from a
folder above its page, in the commit that `git blame -w` gives for its line.
"""

import argparse
import json
import resource
import shutil
import subprocess
import tempfile
from pathlib import Path, PurePosixPath
from typing import Any

from labelled_cases import GIT, run
from running import PROGRAMS

COPIES = 10


def check(folder: Path, repo: str) -> tuple[set[tuple[str, int, str]], float]:
    """The path, line and subject of each dead reference, and the CPU seconds, git's among them."""
    config = folder / "benchmark.yml"
    options = "plugins:\n- rebasely: {also_check: ['**']}\n"
    config.write_text(f"repo_url: https://github.com/{repo}\ndocs_dir: none\n{options}")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = run(folder, PROGRAMS / "mkdocs-rebasely", "check", "--format=json", "-f", config)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    dead = (finding for finding in json.loads(output)["findings"] if finding["rule"] == "dead-reference")
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return {(finding["path"], finding["line"], finding["subject"]) for finding in dead}, seconds


def can_be_proved(folder: Path, case: dict[str, Any]) -> bool:
    if case["label"] != "rot" or case["kind"] not in ("link", "path"):
        return False
    lines = f"-L{case['line']},{case['line']}"
    written = run(folder, "git", "blame", "--porcelain", "-w", lines, "--", case["path"]).split()[0]
    paths = [str(start / case["name"]) for start in PurePosixPath(case["path"]).parents]
    return bool(run(folder, "git", "ls-tree", written, "--", *paths))


def commit(folder: Path, message: str) -> None:
    tree = run(folder, "git", "write-tree", "--missing-ok")
    run(
        folder,
        "git",
        "update-ref",
        "HEAD",
        run(folder, *GIT, "commit-tree", tree, "-p", "HEAD", "-m", message),
    )


def multiply_pages(folder: Path, pages: list[str], dead: set[tuple[str, int, str]]) -> None:
    """Commits copies of each page, while a stand-in exists for each dead path, and then removes those."""
    stand_ins = [folder / name / "stand-in" for _, _, name in dead if not name.startswith(("/", "."))]
    for page in map(folder.joinpath, pages):
        for number in range(1, COPIES):
            shutil.copy(page, page.with_stem(f"copy{number}-{page.stem}"))
    for stand_in in stand_ins:
        stand_in.parent.mkdir(parents=True, exist_ok=True)
        stand_in.touch()
    run(folder, "git", "add", "--force", "--ignore-removal", ".")
    commit(folder, "Copy the pages")
    if stand_ins:
        run(folder, "git", "rm", "--", *stand_ins)
        commit(folder, "Remove the stand-ins")


def measure(cases: Path, clone: Path, is_scaled: bool) -> str:
    """A row of the table. Findings that no label calls rot are printed, to be read."""
    given = json.loads(cases.read_text())
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, "work")
        run(folder.parent, "git", "clone", "--shared", "--no-checkout", clone.resolve(), folder)
        run(folder, "git", "update-ref", "--no-deref", "HEAD", given["commit"])
        run(folder, "git", "read-tree", "HEAD")
        # A mirror may lack its largest files.
        subprocess.run(["git", "checkout-index", "--all", "--index"], cwd=folder, capture_output=True)
        pages = run(folder, "git", "ls-files", "-z", "*.md", "*.mdx").split("\0")[:-1]
        dead, seconds = check(folder, given["repo"])
        labelled = {(case["path"], case["line"], case["name"]): case for case in given["cases"]}
        rot = {place for place, case in labelled.items() if case["label"] == "rot"}
        provable = {place for place, case in labelled.items() if can_be_proved(folder, case)}
        for place in sorted(dead - rot):
            print("Not labelled as rot:", *place)
        cells = [f"{len(dead & rot)} of {len(dead)}", f"{len(dead & provable)} of {len(provable)}"]
        cells.append(f"{seconds:.1f} s")
        if is_scaled:
            multiply_pages(folder, pages, dead)
            more_dead, more_seconds = check(folder, given["repo"])
            cells.append(f"{more_seconds:.1f} s, {len(more_dead)} findings")
    return f"| {given['repo']} | {len(pages)} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path, metavar="CASES CLONE")
    parser.add_argument("--scale", action="store_true", help="also time it with ten copies of each page")
    arguments = parser.parse_args()
    pairs = zip(arguments.paths[::2], arguments.paths[1::2], strict=True)
    rows = [measure(cases, clone, arguments.scale) for cases, clone in pairs]
    header = ["Repository", "Pages", "Findings that are true", "Provable cases found", "CPU time"]
    header += ["Ten times the pages"] * arguments.scale
    print(f"| {' | '.join(header)} |", "|---" + "|--:" * (len(header) - 1) + "|", *rows, sep="\n")


if __name__ == "__main__":
    main()
