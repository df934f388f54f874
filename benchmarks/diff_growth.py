"""Measures how the CPU time of comparing a described CSV file grows with ten times the rows.

Usage: python benchmarks/diff_growth.py [--rows 1000] [--runs 3] [--against REV]
"""

import argparse
import random
import resource
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

import revision
from generate import SITE
from generate_history import concept
from labelled_cases import GIT, LEVELS
from running import PROGRAMS, Row, timed
from workbench import Workbench

from mkdocs_rebasely._read.code.files.unified_diff import unified_diff
from mkdocs_rebasely._read.code.languages.comparison import compare
from mkdocs_rebasely._read.code.languages.tokens import read_syntax

MAX_GROWTH = 12
_EVERY_OTHER = "every other row changed"
_COMMANDS = {"check": ("check", "--check", "stale=info"), "review": ("review", "prices")}

Versions = tuple[list[str], list[str]]
"""The rows of a file before and after a change."""


def diff(bench: Workbench) -> Iterator[Row]:
    """The comparison alone for several kinds of change, then the commands, whose time includes starting."""
    small, large = _changes(bench.notes, bench.seed), _changes(bench.notes * 10, bench.seed)
    sizes = f"{bench.notes * 10:,} rows against {bench.notes:,}"
    for kind in small:
        seconds = [
            statistics.median(_comparison_seconds(*changes[kind]) for _ in range(bench.runs))
            for changes in (small, large)
        ]
        yield _growth(f"CPU of a diff, {kind}, {sizes}", *seconds)
    folders = [_repository(bench, *changes[_EVERY_OTHER]) for changes in (small, large)]
    for level in LEVELS:
        for name, arguments in _COMMANDS.items():
            measure = f"CPU of `{name}` under `{level}`, {_EVERY_OTHER}, {sizes}"
            with_config = (*arguments, "-f", f"{level}.yml")
            yield _growth(measure, *_command_seconds(PROGRAMS, with_config, folders, bench.runs))
            if bench.against:
                programs = revision.install(bench.against, bench.folder)
                theirs = _growth(measure, *_command_seconds(programs, with_config, folders, bench.runs))
                yield Row(f"the same, at {bench.against}", theirs.result)


def _growth(measure: str, small: float, large: float) -> Row:
    result = f"{large / small:.1f} times ({large:.3f} s against {small:.3f} s)"
    return Row(measure, result, f"{MAX_GROWTH} times", large / small <= MAX_GROWTH)


def _changes(count: int, seed: int) -> dict[str, Versions]:
    """The two versions of a file of so many rows, for each kind of change."""
    chance = random.Random(seed)
    rows = [f"{number},item{number},{number % 97}" for number in range(count)]
    few, many = rows[:2], rows[:150]
    return {
        _EVERY_OTHER: (rows, [f"{row}5" if number % 2 else row for number, row in enumerate(rows)]),
        "rows reversed": (rows, rows[::-1]),
        "rows shuffled": (rows, chance.sample(rows, count)),
        "2 rows repeated at random": (chance.choices(few, k=count), chance.choices(few, k=count)),
        "150 rows repeated at random": (chance.choices(many, k=count), chance.choices(many, k=count)),
    }


def _comparison_seconds(old: list[str], new: list[str]) -> float:
    """The CPU time of weighing a change and of making its diff."""
    start = _cpu_seconds()
    compare(read_syntax("prices.csv", "\n".join(old)), read_syntax("prices.csv", "\n".join(new)))
    list(unified_diff(old, new, "old", "new"))
    return _cpu_seconds() - start


def _cpu_seconds() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def _command_seconds(
    programs: Path, arguments: tuple[str, ...], folders: list[Path], runs: int
) -> list[float]:
    command = [programs / "mkdocs-rebasely", *arguments]
    return [statistics.median(timed(command, folder).cpu for _ in range(runs)) for folder in folders]


def _repository(bench: Workbench, old: list[str], new: list[str]) -> Path:
    """A repository with one note, whose CSV file has changed since the note was written."""
    folder = Path(tempfile.mkdtemp(prefix="diff-", dir=bench.folder))
    note = folder / ".rebasely/kb/concepts/prices.md"
    note.parent.mkdir(parents=True)
    note.write_text(concept("prices", "prices.csv", "prices"))
    for level in LEVELS:
        (folder / f"{level}.yml").write_text(SITE.replace("rebasely]", f"rebasely: {{stale_on: {level}}}]"))
    timed([*GIT, "init"], folder)
    for rows in (old, new):
        (folder / "prices.csv").write_text("\n".join(rows) + "\n")
        timed([*GIT, "add", "."], folder)
        timed([*GIT, "commit", "--message", "Set the prices"], folder)
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1000, help="of the smaller file")
    parser.add_argument("--runs", type=int, default=3, help="each figure is the median of so many")
    parser.add_argument("--against", default="", metavar="REV", help="also measure this revision's commands")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        for row in diff(Workbench(Path(temporary), arguments.rows, arguments.runs, 1, arguments.against)):
            print(f"{row.measure}: {row.result}{' (over the target)' if row.is_met is False else ''}")


if __name__ == "__main__":
    main()
