"""Each measure gives rows of the table."""

import statistics
import time
from collections.abc import Iterator

from gate import gate
from generate import note_route
from large_repositories import growth
from move_growth import move
from note_map import note_map
from playwright.sync_api import Error
from running import Cost, LiveSite, MeasureError, Row
from search_speed import search
from source_growth import sources
from tabs import new_tab
from workbench import Size, Workbench, progress


def _within(measure: str, value: float, limit: float, unit: str, source: str = "") -> Row:
    return Row(measure, f"{value:,.2f} {unit}", f"{limit:,.2f} {unit} {source}".strip(), value <= limit)


def build(bench: Workbench) -> Iterator[Row]:
    yield from _cold_build(bench, bench.size())


def _cold_build(bench: Workbench, size: Size) -> Iterator[Row]:
    name = f"cold build, {size.notes:,} notes"
    if bench.against:
        bench.race(size, ["", bench.against])
    ours = bench.build(size)
    yield Row(name, _described(ours))
    if bench.against:
        theirs = bench.build(size, bench.against)
        yield Row(f"{name}, {bench.against}", _described(theirs))
        yield _within(f"{name}, wall time", ours.wall, theirs.wall, "s", f"({bench.against})")
        yield _within(f"{name}, CPU time", ours.cpu, theirs.cpu, "s", f"({bench.against})")
    yield _within(f"{name}, memory", ours.megabytes, 1000, "MB")


def _described(cost: Cost) -> str:
    return f"{cost.wall:.2f} s wall, {cost.cpu:.2f} s CPU, {cost.megabytes:.0f} MB"


def peers(bench: Workbench) -> Iterator[Row]:
    bench.race(bench.size(), ["the stack", "Zensical", "", "bare Material"])
    ours = bench.build(bench.size())
    for peer, clock, share in (
        ("the stack", "cpu", 6),
        ("Zensical", "wall", 2),
        ("bare Material", "wall", 1),
    ):
        theirs = getattr(bench.build(bench.size(), peer), clock)
        source = f"(1/{share} of {theirs:.2f} s)" if share > 1 else ""
        yield _within(
            f"cold build against {peer}, {clock} time", getattr(ours, clock), theirs / share, "s", source
        )


def scale(bench: Workbench) -> Iterator[Row]:
    yield from _cold_build(bench, bench.size(10))
    growth = bench.build(bench.size(10)).wall / bench.build(bench.size()).wall
    yield _within(f"cold build, {bench.notes * 10:,} notes against {bench.notes:,}", growth, 11, "times")


def html(bench: Workbench) -> Iterator[Row]:
    for size in (bench.size(), bench.size(10)):
        site = bench.site(size)
        sizes = [(site / note_route(n) / "index.html").stat().st_size / 1000 for n in range(size.notes)]
        yield _within(f"largest note's HTML, {size.notes:,} notes", max(sizes), 40, "KB")
        yield _within(f"HTML of a note that {size.notes // 2:,} link to", sizes[0], 40, "KB")


def serve(bench: Workbench) -> Iterator[Row]:
    small, large = (f"save to new text in a browser, {bench.notes * n:,} notes" for n in (1, 10))
    ours, at_scale = _save(bench, bench.size()), _save(bench, bench.size(10))
    if bench.against:
        for measure, seconds, size in ((small, ours, bench.size()), (large, at_scale, bench.size(10))):
            yield _within(measure, seconds, _save(bench, size, bench.against), "s", f"({bench.against})")
        return
    yield from (Row(small, f"{ours:.2f} s"), Row(large, f"{at_scale:.2f} s"))
    yield _within(f"{small}, against `zensical serve`", ours, _save(bench, bench.size(), "Zensical"), "s")


def _save(bench: Workbench, size: Size, builder: str = "") -> float:
    """Seconds from adding a paragraph to a note until the tab that has it open shows that paragraph."""
    folder, edited = bench.repository(size), 9
    path = folder / f".rebasely/{note_route(edited)}.md"
    route = f"{note_route(edited)}/".removeprefix("kb/" if builder == "Zensical" else "")
    original, times = path.read_text(), []
    try:
        with LiveSite(bench.command_of(builder, "serve", folder), folder) as site, new_tab() as page:
            site.wait_for(route, f"Note {edited}")
            page.goto(site.url + route)
            for run in range(bench.runs):
                if builder:
                    # There each page load asks for a search index. An author's next save comes after that.
                    site.page("search/search_index.json")
                page.wait_for_timeout(2000)
                text, start = f"Saved{run}", time.time()
                path.write_text(f"{original}\n{text}\n")
                shown = page.wait_for_function(
                    "text => document.querySelector('article')?.textContent.includes(text) && Date.now()",
                    arg=text,
                )
                times.append(shown.json_value() / 1000 - start)
    except Error as error:
        raise MeasureError(f"the saved text never showed: {error.message}") from error
    finally:
        path.write_text(original)
    listed = ", ".join(f"{seconds:.2f}" for seconds in times)
    progress(f"Saves among {size.notes:,} notes with {builder or 'mkdocs-rebasely'} took {listed} s")
    return statistics.median(times)


def commands(bench: Workbench) -> Iterator[Row]:
    yield _within(
        f"`kb check`, {bench.notes:,} notes", bench.command(bench.size(), "kb", "check").wall, 2.5, "s"
    )
    yield _within("`--help`", bench.command(bench.size(), "--help").wall, 0.2, "s")


def check(bench: Workbench) -> Iterator[Row]:
    size = Size(bench.notes // 2, bench.notes * 2, bench.notes * 20)
    name = f"`check`, {size.sources:,} source files, {size.notes:,} notes, {size.commits:,} commits"
    yield _within(name, bench.command(size, "check").wall, 5, "s")


MEASURES = {
    measure.__name__: measure
    for measure in (
        peers,
        build,
        scale,
        html,
        serve,
        commands,
        check,
        gate,
        growth,
        move,
        sources,
        search,
        note_map,
    )
}
