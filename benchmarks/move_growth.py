"""Measures how the CPU time of `mv` grows with ten times the reference links."""

import statistics
import tempfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from running import PROGRAMS, Row, timed
from workbench import Workbench

MAX_GROWTH = 12
LINK_COUNTS = (120, 1200, 12000)


def move(bench: Workbench) -> Iterator[Row]:
    seconds = {
        count: statistics.median(_seconds(bench.folder, count) for _ in range(bench.runs))
        for count in LINK_COUNTS
    }
    for few, many in pairwise(LINK_COUNTS):
        growth = seconds[many] / seconds[few]
        result = f"{growth:.1f} times ({seconds[many]:.2f} s against {seconds[few]:.2f} s)"
        measure = f"CPU of `mv`, {many:,} reference links against {few:,}"
        yield Row(measure, result, f"{MAX_GROWTH} times", growth <= MAX_GROWTH)


def _seconds(parent: Path, count: int) -> float:
    """For one note that links to the renamed one so many times, each time by a definition of its own."""
    uses = "".join(f"See [part {number}][ref{number}].\n\n" for number in range(count))
    definitions = "".join(f"[ref{number}]: old.md\n" for number in range(count))
    with tempfile.TemporaryDirectory(dir=parent) as temporary:
        guides = Path(temporary, ".rebasely/kb/guides")
        guides.mkdir(parents=True)
        for name, text in {"old": "", "links": uses + definitions}.items():
            (guides / f"{name}.md").write_text(f"---\nid: {name}\ntype: guide\nowner: us\n---\n# A\n\n{text}")
        timed(["git", "init", "--quiet"], Path(temporary))
        return timed([PROGRAMS / "mkdocs-rebasely", "mv", "old", "new"], Path(temporary)).cpu
