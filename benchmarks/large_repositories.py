"""Measures how `check` grows with the number of bases and with the length of the history."""

import shutil
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

import revision
from generate_history import BASES
from running import PROGRAMS, Row, timed
from workbench import HERE, Workbench, progress

Case = tuple[Path, str]
"""A repository, and the further arguments of `check`."""


def growth(bench: Workbench) -> Iterator[Row]:
    folder = _repository(bench, "bases", bench.notes * 5)
    few, many = ((folder, f"-f bases-{count}.yml") for count in (BASES // 10, BASES))
    yield from _compare(bench, f"CPU of `check`, {BASES} bases against {BASES // 10}", few, many, "cpu", 4)
    commits = bench.notes * 200
    for shape, what in (("long", f"over {commits // 4:,} files"), ("merged", "in two histories merged once")):
        small, large = ((_repository(bench, shape, count), "") for count in (commits // 10, commits))
        name = f"memory of `check`, {commits:,} commits {what}, against a tenth"
        yield from _compare(bench, name, small, large, "megabytes", 10)


def _compare(bench: Workbench, name: str, small: Case, large: Case, cost: str, limit: int) -> Iterator[Row]:
    unit = "s" if cost == "cpu" else "MB"
    for builder in dict.fromkeys(["", bench.against]):
        programs = revision.install(builder, bench.folder) if builder else PROGRAMS
        low, high = (_median(programs, case, cost, bench.runs) for case in (small, large))
        result = f"{high / low:.1f} times ({high:,.2f} {unit} against {low:,.2f} {unit})"
        if builder:
            yield Row(f"{name}, at {builder}", result)
        else:
            yield Row(name, result, f"{limit} times", high / low <= limit)


def _median(programs: Path, case: Case, cost: str, runs: int) -> float:
    folder, arguments = case
    command = [programs / "mkdocs-rebasely", "check", "--check", "stale=info", *arguments.split()]
    return statistics.median(getattr(timed(command, folder), cost) for _ in range(runs))


def _repository(bench: Workbench, shape: str, commits: int) -> Path:
    generator = HERE / "generate_history.py"
    folder = bench.folder / f"{shape}-{commits}-{bench.seed}-{int(generator.stat().st_mtime)}"
    if not folder.exists():
        progress(f"Generating {shape}, {commits:,} commits")
        shutil.rmtree(unfinished := bench.folder / "unfinished", ignore_errors=True)
        options = [f"--commits={commits}", f"--seed={bench.seed}"]
        timed([sys.executable, generator, unfinished, shape, *options], bench.folder)
        unfinished.rename(folder)
    return folder
