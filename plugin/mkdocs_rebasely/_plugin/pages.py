"""Our pages as MkDocs pages, which its Markdown never sees."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from markdown.extensions.toc import nest_toc_tokens
from markupsafe import Markup, escape
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import TableOfContents, get_toc

from .._model.notes import Note
from .._pages import outline
from .._write.html.templates import PageRenderer, RenderedPage
from .._write.search_text import search_sections, search_weight, searchable_html

_UNSEARCHED = ("backlinks", "components", "views", "flows")
# These put the width of a table of contents to better use.
_WIDE = ("group", "note-map", "architecture", "view", "flow", "components", "bases")
HOME = "index.md"


def home_page(site: outline.Outline) -> outline.PageEntry:
    """For a site with none of its own: our first page, at the top too."""
    return replace(next(site.sections[0].pages()), address=HOME)


class GeneratedFile(File):
    is_current = False
    """The last build wrote just what this one would."""

    def is_modified(self) -> bool:
        return not self.is_current

    def copy_file(self, dirty: bool = False) -> None:
        super().copy_file(dirty)
        # The files for programs hold every note three times over.
        if self.abs_src_path is None:
            self.abs_src_path, self._content = self.abs_dest_path, None


class GeneratedPage(Page):
    def __init__(
        self, page: outline.PageEntry, renderer: PageRenderer, config: MkDocsConfig, name: str
    ) -> None:
        """`name` is what `nav:` and other pages' links call it, if not its address."""
        file = GeneratedFile.generated(
            config, name or page.address, content="", inclusion=InclusionLevel.NOT_IN_NAV
        )
        file.dest_uri = renderer.look.style.file(page.address)
        # Themes print titles as they are given.
        super().__init__(escape(page.label or page.title), file, config)
        self.ours, self.renderer = page, renderer
        self.sidebar = Markup()
        self.parts: dict[str, RenderedPage] = {}
        """What we have rendered of it."""
        self.keeps_parts = False
        """For the next build."""
        if page.base and page.source and config.edit_uri != "":
            self.edit_url = renderer.site.forges[page.base].edit(page.source) or None

    @property
    def html(self) -> str:
        if "page" not in self.parts:
            self.parts["page"] = self.renderer.render(self.ours)
        return self.parts["page"].content

    def read_source(self, config: MkDocsConfig) -> None:
        # Themes and plugins act on `meta`, so nothing of a note's frontmatter goes there.
        self.markdown = ""
        self.meta = {"title": escape(self.ours.title), "render_macros": False}
        if self.renderer.look.is_material:
            self.meta["template"] = "rebasely/material.html"
            if self.ours.kind in _WIDE:
                self.meta["hide"] = ["toc"]
        note = self.ours.subject
        if isinstance(note, Note) and (summary := self.renderer.site.summary(note)):
            self.meta["description"] = escape(summary)
        if self.ours.kind in _UNSEARCHED or self.ours.address == HOME:
            self.meta["search"] = {"exclude": True}
        elif isinstance(note, Note) and note.is_superseded:
            self.meta["search"] = {"boost": search_weight(note, self.renderer.site.knowledge)}

    def render(self, config: MkDocsConfig, files: Files) -> None:
        self.content = self.html
        headings = self.parts["page"].headings
        self.toc = _contents((level, escape(id_), escape(text)) for level, id_, text in headings)
        self.present_anchor_ids = {id_ for _, id_, _ in headings}

    def show_to_search(self) -> None:
        self._shown = (self.title, self.toc, self.content or "")
        if self.meta.get("search", {}).get("exclude"):
            self.title, self.content = "", ""
            return
        is_material = self.renderer.look.is_material
        sections = search_sections(self.ours, self.renderer.site, favours_titles=is_material)
        self.content = searchable_html(sections, with_title=is_material)
        if not is_material:
            # MkDocs' own search takes its titles from these, as plain text.
            self.title = sections[0].title
            self.toc = _contents((2, each.anchor, each.title) for each in sections[1:])

    def show_to_theme(self) -> None:
        self.title, self.toc, self.content = self._shown
        self.sidebar = Markup(self.parts["page"].sidebar)
        if self.sidebar and not self.renderer.look.is_material:
            self.content = f'<div class="rb-columns">{self.content}{self.sidebar}</div>'

    def forget_sidebar(self) -> None:
        self.sidebar = Markup()


def _contents(headings: Iterable[tuple[int, str, str]]) -> TableOfContents:
    entries: Any = [{"level": level, "id": id_, "name": name} for level, id_, name in headings]
    return get_toc(nest_toc_tokens(entries))  # type: ignore[arg-type]
