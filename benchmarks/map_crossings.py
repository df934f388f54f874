"""Counts how often the lines of a system's map cross, as a browser draws it.

Usage: python benchmarks/map_crossings.py path/to/system.yaml --against REV
"""

import argparse
import itertools
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import revision
from running import PROGRAMS, hosted, timed
from tabs import new_tab

# The code is absent, so the checks have much to say.
SITE = """\
site_name: Map
theme: {name: material, font: false}
plugins: [rebasely: {fail_on_error: false}]
"""
# Each line as points two pixels apart. Its ends are left off, since lines may meet at a component.
LINES = """paths => paths.map(path => {
    const points = [];
    for (let along = 3; along < path.getTotalLength() - 3; along += 2) {
        const {x, y} = path.getPointAtLength(along);
        points.push([x, y]);
    }
    return points;
})"""
CELL = 16

Point = Sequence[float]
Segment = tuple[Point, Point]


def count_crossings(lines: Sequence[Sequence[Point]]) -> int:
    cells: dict[tuple[float, float], set[tuple[int, int]]] = defaultdict(set)
    for number, line in enumerate(lines):
        for position, (start, end) in enumerate(itertools.pairwise(line)):
            for x, y in itertools.product((start[0], end[0]), (start[1], end[1])):
                cells[x // CELL, y // CELL].add((number, position))

    def segment(number: int, position: int) -> Segment:
        return lines[number][position], lines[number][position + 1]

    pairs = {pair for cell in cells.values() for pair in itertools.combinations(sorted(cell), 2)}
    return sum(one[0] != other[0] and _cross(segment(*one), segment(*other)) for one, other in pairs)


def _cross(one: Segment, other: Segment) -> bool:
    def is_left(segment: Segment, point: Point) -> bool:
        (x, y), (to_x, to_y) = segment
        return (to_x - x) * (point[1] - y) > (to_y - y) * (point[0] - x)

    return all(is_left(a, b[0]) != is_left(a, b[1]) for a, b in ((one, other), (other, one)))


def measure(system: Path, programs: Path, folder: Path) -> tuple[int, int]:
    """The connections that the map opens with in a window of 1280 by 800, and their crossings."""
    (folder / "docs").mkdir(parents=True)
    (folder / "mkdocs.yml").write_text(SITE)
    (folder / ".rebasely/architecture").mkdir(parents=True)
    shutil.copy(system, folder / ".rebasely/architecture/system.yaml")
    timed(["git", "init"], folder)
    timed([programs / "mkdocs", "build"], folder)
    with hosted(folder / "site") as address, new_tab() as page:
        page.set_viewport_size({"width": 1280, "height": 800})
        page.goto(f"{address}architecture/")
        page.wait_for_selector(".rb-diagram[data-state=drawn]")
        lines = page.eval_on_selector_all(".rb-diagram g.edge > path:not(.marker)", LINES)
    return len(lines), count_crossings(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", type=Path, help="a system.yaml; its code is not needed")
    parser.add_argument("--against", default="", metavar="REV", help="also measure this revision, to compare")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        versions = {"working tree": PROGRAMS}
        if arguments.against:
            versions[arguments.against] = revision.install(arguments.against, Path(temporary))
        print("| Version | Connections drawn | Crossings |\n|---|--:|--:|")
        for number, (name, programs) in enumerate(versions.items()):
            connections, crossings = measure(arguments.system, programs, Path(temporary, str(number)))
            print(f"| {name} | {connections} | {crossings} |")


if __name__ == "__main__":
    main()
