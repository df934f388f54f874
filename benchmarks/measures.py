"""Each measure gives rows of the table."""

import shutil
import statistics
import time
from collections.abc import Iterator
from typing import NamedTuple

from generate import note_id, note_route
from playwright.sync_api import Error, sync_playwright
from running import PATIENCE, LiveSite, MeasureError, hosted
from workbench import Size, Workbench


class Row(NamedTuple):
    measure: str
    result: str
    target: str = ""
    is_met: bool | None = None


def _within(measure: str, value: float, limit: float, unit: str, source: str = "") -> Row:
    return Row(measure, f"{value:,.2f} {unit}", f"{limit:,.2f} {unit} {source}".strip(), value <= limit)


def build(bench: Workbench) -> Iterator[Row]:
    cost = bench.build(bench.size())
    result = f"{cost.wall:.2f} s wall, {cost.cpu:.2f} s CPU, {cost.megabytes:.0f} MB"
    yield Row(f"cold build, {bench.notes:,} notes", result)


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
    small, large = bench.build(bench.size()), bench.build(bench.size(10))
    name = f"cold build, {bench.notes * 10:,} notes"
    yield Row(name, f"{large.wall:.2f} s wall, {large.cpu:.2f} s CPU")
    yield _within(f"{name} against {bench.notes:,}", large.wall / small.wall, 11, "times")
    yield _within(f"{name}, memory", large.megabytes, 1000, "MB")


def html(bench: Workbench) -> Iterator[Row]:
    for size in (bench.size(), bench.size(10)):
        site = bench.site(size)
        sizes = [(site / note_route(n) / "index.html").stat().st_size / 1000 for n in range(size.notes)]
        yield _within(f"largest note's HTML, {size.notes:,} notes", max(sizes), 40, "KB")
        yield _within(f"HTML of a note that {size.notes // 2:,} link to", sizes[0], 40, "KB")


def serve(bench: Workbench) -> Iterator[Row]:
    limit, name = bench.build(bench.size()).wall * 2 / 3, f"save to reloaded page, {bench.notes:,} notes"
    yield _within(name, _reload(bench), limit, "s", "(2/3 of a cold build)")
    yield _within(f"{name}, `--dirty`", _reload(bench, "--dirty"), 2, "s")


def _reload(bench: Workbench, *flags: str) -> float:
    """Retitles a decision and has it link to another note. The pages around it must follow."""
    folder, edited, linking, linked = bench.repository(bench.size()), 9, 8, 10
    path = folder / f".rebasely/{note_route(edited)}.md"
    original, times = path.read_text(), []
    patience = 10 + 3 * bench.build(bench.size()).wall
    try:
        with LiveSite(folder, flags) as site:
            site.wait_for(note_route(edited), f"Note {edited}", patience)
            for run in range(bench.runs):
                time.sleep(1)  # The watcher starts after the first build.
                title, start = f"Saved{run}", time.perf_counter()
                path.write_text(f"{original.replace('# Note', f'# {title}')}\n[[{note_id(linked)}]]\n")
                site.wait_for(note_route(edited), title, patience)
                times.append(time.perf_counter() - start)
                if any(title not in site.page(note_route(each)) for each in (linking, linked)):
                    raise MeasureError("after a save, a link or a backlink still shows the old title")
    finally:
        path.write_text(original)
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


def search(bench: Workbench) -> Iterator[Row]:
    for size in (bench.size(), bench.size(10)):
        with hosted(bench.site(size)) as address:
            try:
                seconds = statistics.median(_first_result(address) for _ in range(bench.runs))
            except Error as error:
                raise MeasureError(f"the search gave no result: {error.message}") from error
        yield Row(f"opening a page to a first search result, {size.notes:,} notes", f"{seconds:.2f} s")


def _first_result(address: str) -> float:
    """In a new browser, with nothing cached."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        start = time.perf_counter()
        page.goto(address, wait_until="domcontentloaded")
        page.locator("[data-md-component=search-query]").click()
        page.keyboard.type("note")
        page.locator(".md-search-result__link").first.wait_for()
        return time.perf_counter() - start


MEASURES = {each.__name__: each for each in (peers, build, scale, html, serve, commands, check, search)}
