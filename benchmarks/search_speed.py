"""How long a first search result takes, and how much of the index is fetched for it."""

import statistics
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from generate import Writer, note_route
from playwright.sync_api import Error, Page
from running import PROGRAMS, MeasureError, Row, hosted, timed
from tabs import new_tab
from workbench import Workbench

_BOX = "[data-md-component=search-query]"
_INDEX_BYTES = """performance.getEntriesByType("resource")
    .reduce((sum, file) => sum + file.name.includes("/search/") * file.decodedBodySize, 0)"""
_MAX_KILOBYTES = 200


def search(bench: Workbench) -> Iterator[Row]:
    try:
        yield from _downloads(bench, bench.repository(bench.size()), bench.site(bench.size()))
        yield from _times(bench)
    except Error as error:
        raise MeasureError(f"the search gave no answer: {error.message}") from error


def _downloads(bench: Workbench, repository: Path, site: Path) -> Iterator[Row]:
    """The most that a query of each kind fetches before its first result, or the word that it has none."""
    # The vocabulary starts with its commonest words, which cost the most.
    common = Writer(bench.notes, bench.size().sources, bench.seed).vocabulary[:5]
    sentence = (repository / f".rebasely/{note_route(0)}.md").read_text().split("\n\n")[1].split()
    phrases = (sentence[:2], sentence[:4], sentence[:10], common[:2], common[:3], common)
    kinds = {
        "a word": ["note", common[0]],
        "a typo": ["ntoe", f"x{common[1][1:]}", f"{common[1]}x {common[2][:2]}{common[2][3:]}"],
        "a phrase": [f'"{" ".join(words)}"' for words in phrases],
    }
    with hosted(site) as address, new_tab() as page:
        # With a route, the browser caches nothing, so each query fetches all that it needs.
        page.route("**/nothing", lambda route: route.abort())
        for kind, queries in kinds.items():
            yield _size_row(
                f"{kind}, {bench.notes:,} notes", max(_fetched(page, address, q) for q in queries)
            )


def _fetched(page: Page, address: str, query: str) -> int:
    page.goto(address)
    page.locator(_BOX).fill(query)
    has_answer = 'document.querySelector(".md-search-result__meta").textContent.includes("matching")'
    return int(page.wait_for_function(f"() => {has_answer} && {_INDEX_BYTES}").json_value())


def _times(bench: Workbench) -> Iterator[Row]:
    name, large = "opening a page to a first search result", bench.size(10)
    folder = bench.repository(large)
    sites = [bench.site(bench.size()), bench.site(large)]
    if bench.against:
        bench.build(large, bench.against)
        sites.append(folder / "site/peer")
    (small_seconds, _), (seconds, fetched), *others = _first_results(sites, bench.runs)
    yield Row(f"{name}, {bench.notes:,} notes", f"{small_seconds:.2f} s")
    name += f", {large.notes:,} notes"
    yield _time_row(name, seconds, 1.5 * small_seconds, "1.5 times that")
    for theirs, _ in others:
        yield _time_row(f"{name}, against {bench.against}", seconds, theirs, bench.against)
    yield _size_row(f"that search, {large.notes:,} notes", fetched)
    (folder / "peer.yml").write_text("INHERIT: mkdocs.yml\nplugins: [search, rebasely: {search: theme}]\n")
    timed([PROGRAMS / "mkdocs", "build", "-f", "peer.yml", "-d", "site/theme"], folder)
    [(theirs, _)] = _first_results([folder / "site/theme"], bench.runs)
    yield _time_row(f"{name}, against `search: theme`", seconds, theirs / 20, f"1/20 of {theirs:.2f} s")


def _first_results(sites: list[Path], runs: int) -> list[tuple[float, ...]]:
    """The median seconds and bytes for each site. They take turns, so that a drift in speed favours none."""
    with ExitStack() as stack:
        addresses = [stack.enter_context(hosted(site)) for site in sites]
        rounds = [[_first_result(address) for address in addresses] for _ in range(runs)]
    return [tuple(map(statistics.median, zip(*own, strict=True))) for own in zip(*rounds, strict=True)]


def _first_result(address: str) -> tuple[float, int]:
    """The seconds to a result for a word that every note has, and the bytes of index fetched by then."""
    with new_tab() as page:
        page.goto(address, wait_until="domcontentloaded")
        page.locator(_BOX).focus()
        page.keyboard.type("note")
        # By the page's own clock, which starts with the navigation and has none of the driver's delays.
        has_result = 'document.querySelector(".md-search-result__link mark")'
        result = page.wait_for_function(f"() => {has_result} && [performance.now() / 1000, {_INDEX_BYTES}]")
        return tuple(result.json_value())


def _time_row(name: str, seconds: float, limit: float, source: str) -> Row:
    return Row(name, f"{seconds:.2f} s", f"{limit:.2f} s ({source})", seconds <= limit)


def _size_row(name: str, fetched: float) -> Row:
    kilobytes = fetched / 1000
    return Row(
        f"fetched for {name}", f"{kilobytes:.0f} KB", f"{_MAX_KILOBYTES} KB", kilobytes <= _MAX_KILOBYTES
    )
