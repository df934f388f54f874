"""How long the map of notes of a large vault keeps its reader waiting."""

import statistics
from collections.abc import Iterator

from playwright.sync_api import Error
from running import MeasureError, Row, hosted, timed
from tabs import new_tab
from workbench import Workbench

# By the page's own clock, once the frame that shows the finished map has been painted.
WHEN_PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"


def note_map(bench: Workbench) -> Iterator[Row]:
    size = bench.size(10)
    folder = bench.repository(size)
    builders = {"site/ours": ""} | ({"site/peer": bench.against} if bench.against else {})
    for builder in builders.values():
        timed(bench.command_of(builder, "build", folder), folder)
    with hosted(folder) as address:
        rounds = [[_visit(f"{address}{site}/kb/map/") for site in builders] for _ in range(bench.runs)]
    for position, clock in enumerate(("wall", "CPU")):
        name = f"the map of {size.notes:,} notes, until it can be used, {clock} time"
        ours, *theirs = (
            statistics.median(visit[position] for visit in visits) for visits in zip(*rounds, strict=True)
        )
        if theirs:
            target = f"{theirs[0] / 6:.2f} s (1/6 of {bench.against}'s {theirs[0]:.2f} s)"
            yield Row(name, f"{ours:.2f} s", target, ours <= theirs[0] / 6)
        else:
            yield Row(name, f"{ours:.2f} s")


def _visit(address: str) -> tuple[float, float]:
    """The seconds until every note is in its place, and the CPU seconds of the tab's process by then."""
    try:
        with new_tab() as page:
            session = page.context.new_cdp_session(page)
            session.send("Performance.enable")
            page.goto(address, wait_until="commit")
            page.wait_for_function("document.querySelector('.rb-atlas[data-state=drawn]')")
            seconds = page.evaluate(WHEN_PAINTED) / 1000
            metrics = session.send("Performance.getMetrics")["metrics"]
    except Error as error:
        raise MeasureError(f"the map of notes was never drawn: {error.message}") from error
    return seconds, next(metric["value"] for metric in metrics if metric["name"] == "ProcessTime")
