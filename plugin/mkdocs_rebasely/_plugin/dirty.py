"""Under `--dirty`, writes again just the pages that would differ, and keeps the search whole."""

from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from .._model.notes import Note
from .._write.page_inputs import PageInputs
from .build import Build
from .host import settings_of
from .pages import GeneratedFile, GeneratedPage


class DirtyRebuilds:
    def __init__(self) -> None:
        self._shared: object = None
        self._inputs: dict[str, object] = {}
        """What each of our files was last made from, by its destination."""
        self._pages: list[Page] = []
        self._titles: dict[str, str] = {}
        self._search_entries: dict[str, list[dict[str, Any]]] = {}

    def choose(self, build: Build | None, files: Files, config: MkDocsConfig) -> None:
        """To be called once the navigation is complete."""
        shared, inputs = _inputs(build, files, config) if build else (None, {})
        is_all_new = shared != self._shared
        linking = {page.uri for page in build.site.knowledge.site_pages} if build else set()
        for destination in self._inputs.keys() - inputs.keys():
            Path(destination).unlink(missing_ok=True)
        for file in files:
            if isinstance(file, GeneratedFile):
                key = file.abs_dest_path
                file.is_current = not is_all_new and key in inputs and self._inputs.get(key) == inputs[key]
            elif file.page and (is_all_new or file.src_uri in linking):
                # MkDocs builds a page again when its output is missing.
                Path(file.abs_dest_path).unlink(missing_ok=True)
            elif file.page and not file.is_modified() and file.src_uri in self._titles:
                # It reads no title from a page that it skips.
                file.page.title = self._titles[file.src_uri]
        self._shared, self._inputs = shared, inputs
        self._pages = [file.page for file in files.documentation_pages() if file.page]

    def finish(self, config: MkDocsConfig) -> None:
        """To be called before Material writes its index, whose own merging allows for one changed page."""
        pages = self._pages
        self._titles = {page.file.src_uri: page.title for page in pages if page.title}
        if search := config.plugins.get("material/search"):
            self._merge_search(search, [page.url for page in pages], {p.url for p in pages if p.content})

    def _merge_search(self, search: Any, urls: list[str], rebuilt: set[str]) -> None:
        if not search.config.enabled:
            return
        entries = {url: [] if url in rebuilt else self._search_entries.get(url, []) for url in urls}
        for entry in search.search_index.entries:
            entries.setdefault(entry["location"].partition("#")[0], []).append(entry)
        self._search_entries, search.search_index_prev = entries, None
        search.search_index.entries = [entry for each in entries.values() for entry in each]


def _inputs(build: Build, files: Files, config: MkDocsConfig) -> tuple[object, dict[str, object]]:
    """What all pages are made from, and what each file is besides."""
    site = PageInputs(build.site)
    inputs: dict[str, object] = {}
    for file in files:
        if isinstance(page := file.page, GeneratedPage):
            ours = page.ours
            is_note = ours.kind == "note" and isinstance(ours.subject, Note) and ours.base
            content = site.of_note(ours, ours.subject, ours.base) if is_note else page.html  # type: ignore[arg-type]
            inputs[file.abs_dest_path] = (content, build.navigation.around(page))
        elif isinstance(file, GeneratedFile):
            source = file.abs_src_path
            inputs[file.abs_dest_path] = Path(source).stat().st_mtime_ns if source else file.content_bytes
    return (settings_of(config), site.shared(), build.navigation.frame), inputs
