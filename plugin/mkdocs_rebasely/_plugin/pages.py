"""Our pages and files in the form that MkDocs takes. Its Markdown never sees them."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, cast
from urllib.parse import urlsplit

from markdown.extensions.toc import nest_toc_tokens
from markupsafe import escape
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import TableOfContents, get_toc
from msgspec.structs import replace

from .._model.findings import UsageError
from .._model.notes import Note
from .._pages.outline import Outline, PageEntry
from .._write.html.templates import PageRenderer
from .._write.search.documents import UNSEARCHED, Document, document_of
from .._write.search.theme import parsed_sections, search_weight, searchable_html, theme_sections
from .._write.site_files import HOME

# These put the width of a table of contents to better use.
_WIDE = ("group", "note-map", "architecture", "view", "flow", "components", "bases")


def home_page(outline: Outline) -> PageEntry:
    """A copy of our first page, for a site that has no home page of its own."""
    return replace(next(outline.sections[0].pages()), address=HOME)


class GeneratedFile(File):
    """A file of ours. MkDocs skips a deferred one, though the navigation and links still lead to it."""

    is_deferred = False

    @classmethod
    def of(cls, config: MkDocsConfig, name: str, content: bytes | Path) -> "GeneratedFile":
        source: Any = {"abs_src_path": str(content)} if isinstance(content, Path) else {"content": content}
        return cast(GeneratedFile, cls.generated(config, name, inclusion=InclusionLevel.NOT_IN_NAV, **source))

    def is_documentation_page(self) -> bool:
        return not self.is_deferred and super().is_documentation_page()

    def is_modified(self) -> bool:
        return True

    def copy_file(self, dirty: bool = False) -> None:
        if not self.is_deferred:
            super().copy_file(dirty)


class GeneratedPage(Page):
    """A page of ours, which sets its own content."""

    file: GeneratedFile

    def __init__(self, entry: PageEntry, renderer: PageRenderer, config: MkDocsConfig, name: str) -> None:
        """`name` is what `nav:` and other pages' links call it, if not its address."""
        file = GeneratedFile.of(config, name or entry.address, b"")
        file.dest_uri = renderer.theme.style.file(entry.address)
        # Plugins such as mkdocs-rss-plugin take a page's dates from its source, and fail if it has none.
        file.abs_src_path = (
            f"{entry.base.root}/{entry.source}" if entry.base and entry.source else config.config_file_path
        )
        # Themes print titles as they are given.
        self.label = escape(entry.label or entry.title)
        # Given the config, MkDocs would parse `site_url` again for each page, which slows every save.
        super().__init__(self.label, file, cast(MkDocsConfig, {}))
        if config.site_url:
            top = f"{config.site_url.rstrip('/')}/"
            self.canonical_url, self.abs_url = top + self.url, urlsplit(top).path + self.url
        self.entry, self._renderer = entry, renderer
        self.sidebar = ""

    @property
    def is_searched(self) -> bool:
        return self.entry.kind not in UNSEARCHED and self.entry.address != HOME

    @cached_property
    def document(self) -> Document:
        return document_of(self.entry, self._renderer.site.outline)

    def read_source(self, config: MkDocsConfig) -> None:
        # Themes and plugins act on `meta`, so nothing of a note's frontmatter goes there.
        self.markdown = ""
        self.meta = {"title": escape(self.entry.title), "render_macros": False}
        if self._renderer.theme.is_material:
            self.meta["template"] = "rebasely/material.html"
            has_map = self.entry.kind == "notebook" and self.entry.base and self.entry.base.components
            if self.entry.kind in _WIDE or has_map:
                self.meta["hide"] = ["toc"]
        site, note, base = self._renderer.site, self.entry.subject, self.entry.base
        if base and self.entry.source and config.edit_uri != "":
            self.edit_url = site.forges[base].edit(self.entry.source) or None
        # A feed needs a description of every page.
        summary = site.knowledge.summary(note) if isinstance(note, Note) else ""
        self.meta["description"] = escape(summary or config.site_description or self.entry.title)
        if not self.is_searched:
            self.meta["search"] = {"exclude": True}
        elif isinstance(note, Note) and note.is_superseded:
            self.meta["search"] = {"boost": search_weight(note, site.knowledge)}

    def render(self, config: MkDocsConfig, files: Files) -> None:
        try:
            rendered = self._renderer.render(self.entry)
        except UsageError as error:
            raise PluginError(str(error)) from error
        self.content, self.sidebar, headings = rendered.content, rendered.sidebar, rendered.headings
        self.toc = _contents((level, escape(id_), escape(text)) for level, id_, text in headings)
        self.present_anchor_ids = {id_ for _, id_, _ in headings}

    def show_to_search(self, material_index: Any = None) -> None:
        """Puts the page's prose in place of its content for a search plugin, or right into Material's index.

        Material would only parse the HTML back into sections. That adds 7% to the CPU time of a cold build
        of `benchmarks/generate.py --notes 1000`.
        """
        self._shown = (self.title, self.toc, self.content or "")
        if not self.is_searched:
            self.title, self.content = "", ""
            return
        is_material = self._renderer.theme.is_material
        note, knowledge = self.entry.subject, self._renderer.site.knowledge
        sections = theme_sections(
            self.document, note if isinstance(note, Note) else None, knowledge, favours_titles=is_material
        )
        if material_index:
            for section in parsed_sections(sections):
                material_index.create_entry_for_section(section, (), self.url, self)
        self.content = "" if material_index else searchable_html(sections, with_title=is_material)
        if not is_material:
            # MkDocs' own search takes its titles from these, as plain text.
            self.title = sections[0].title
            self.toc = _contents((2, section.anchor, section.title) for section in sections[1:])

    def show_to_theme(self) -> None:
        """Puts the content back."""
        self.title, self.toc, self.content = self._shown
        if self.sidebar and not self._renderer.theme.is_material:
            self.content = f'<div class="rb-columns">{self.content}{self.sidebar}</div>'

    def release(self) -> None:
        """Frees what was rendered, once the page is written."""
        self.content, self.sidebar, self.toc = "", "", TableOfContents([])
        del self._shown


def _contents(headings: Iterable[tuple[int, str, str]]) -> TableOfContents:
    entries: Any = [{"level": level, "id": id_, "name": name} for level, id_, name in headings]
    return get_toc(nest_toc_tokens(entries))  # type: ignore[arg-type]
