"""Measures what judging changes by their syntax adds to `check`."""

import json
import shutil
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

import revision
from generate import PARTS, SITE, source_path
from labelled_cases import GIT
from running import PROGRAMS, MeasureError, Row, timed
from workbench import Size, Workbench

_COMMITS = 10
_CHECK = ("check", "--check", "stale=info", "-f")


def gate(bench: Workbench) -> Iterator[Row]:
    size = Size(bench.notes // 2, bench.notes * 2, bench.notes * 20)
    folder = _with_changed_code(bench, size)
    commands = {
        level: [PROGRAMS / "mkdocs-rebasely", *_CHECK, f"{level}.yml"] for level in ("any", "significant")
    }
    if bench.against:
        commands[bench.against] = [
            revision.install(bench.against, bench.folder) / "mkdocs-rebasely",
            *_CHECK,
            "significant.yml",
        ]
    output = subprocess.run(
        [*commands["significant"], "--format=json"], cwd=folder, capture_output=True
    ).stdout
    if not (stale := sum(finding["rule"] == "stale" for finding in json.loads(output)["findings"])):
        raise MeasureError("no note went stale")
    rounds = [
        {name: timed(command, folder).cpu for name, command in commands.items()} for _ in range(bench.runs)
    ]
    seconds = {name: statistics.median(times[name] for times in rounds) for name in commands}
    what = f"`check`, {size.notes:,} notes of which {stale} are stale, {size.commits:,} commits"
    yield from (Row(f"{what}, {name}", f"{median:.2f} s of CPU") for name, median in seconds.items())
    for other in filter(None, ("any", bench.against)):
        ratio = seconds["significant"] / seconds[other]
        yield Row(f"the same, significant against {other}", f"{ratio:.2f} times", "1.5 times", ratio <= 1.5)


def _with_changed_code(bench: Workbench, size: Size) -> Path:
    """A clone in which ten more commits change all the code that a tenth of the notes describe."""
    shutil.rmtree(folder := bench.folder / "gate", ignore_errors=True)
    timed(["git", "clone", bench.repository(size), folder], bench.folder)
    paths = [folder / source_path(number) for number in range(size.sources) if number % PARTS < 2]
    for number in range(_COMMITS):
        for path in paths[number::_COMMITS]:
            path.write_text(path.read_text().replace("startsWith", "endsWith"))
        timed([*GIT, "commit", "--all", "--allow-empty", "--message", "Match by the end"], folder)
    for level in ("any", "significant"):
        (folder / f"{level}.yml").write_text(SITE.replace("rebasely]", f"rebasely: {{stale_on: {level}}}]"))
    return folder
