"""Renders pages from the templates in theme_overrides/rebasely, or from the user's own of the same names."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from html import escape
from traceback import extract_tb
from typing import get_args

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template, TemplateError
from jinja2.bccache import Bucket, BytecodeCache
from msgspec import Struct

from ..._model.findings import UsageError
from ..._model.knowledge import Knowledge
from ..._model.nodes import CodeBlock, Link
from ..._model.notes import Note, SitePage
from ..._model.plain_text import Passage
from ..._model.resolver import wiki_text
from ..._pages import diagrams
from ..._pages.addresses import UrlStyle
from ..._pages.diagrams.kinds import style_of
from ..._pages.elements import Element, Elements, Figure, NoteText, Page, Piece, Section
from ..._pages.kinds import make_page
from ..._pages.outline import PageEntry
from ..._pages.site import Site
from ..assets import THEME
from ..links import PageLinks
from .changed_lines import line_parts
from .elements import ElementWriter, Macros
from .nodes import NodeWriter
from .small_map import NEIGHBOURS_SHOWN, small_map

_MACRO_FILES = ("parts", "map-parts", "filter", "diagram")
_MAP_KINDS = ("architecture", "component", "components", "view", "views", "flow", "flows")


class CompiledTemplates(BytecodeCache):
    """Keeps compiled templates from one build to the next. Jinja compiles anew those that have changed.

    Each kind of environment needs its own: whether a template escapes is compiled in, but is not in its key.
    """

    def __init__(self) -> None:
        self._compiled: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._compiled.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._compiled[bucket.key] = bucket.bytecode_to_string()


COMPILED_TEMPLATES = CompiledTemplates()


class ThemeSettings(Struct, frozen=True):
    """What mkdocs.yml and its theme decide about how our pages are written."""

    style: UrlStyle
    highlight: Callable[[CodeBlock, int], str]
    template_folders: Sequence[str] = ()
    permalink: str = ""
    is_material: bool = False
    has_edit_button: bool = False
    description: str = ""


class RenderedPage(Struct, frozen=True):
    content: str
    sidebar: str
    """Empty for a page that has none."""
    headings: list[tuple[int, str, str]]
    """The level, anchor and text of each, all as plain text."""


class PageRenderer:
    def __init__(self, site: Site, theme: ThemeSettings) -> None:
        self.site, self.theme = site, theme
        self._templates = Environment(
            loader=FileSystemLoader([*theme.template_folders, THEME]),
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            cache_size=-1,
            bytecode_cache=COMPILED_TEMPLATES,
            undefined=StrictUndefined,
        )
        self._page_templates: dict[str, Template] = {}
        self._templates.globals |= {
            "theme": theme,
            "engine": site.outline.options.diagrams,
            "graph": site.graph,
            "reported": {finding.subject for finding in site.findings},
            "style_of": style_of,
            "small_map": small_map,
            "line_parts": line_parts,
            "neighbours_shown": NEIGHBOURS_SHOWN,
        }

    def render(self, entry: PageEntry) -> RenderedPage:
        """The HTML of a page. Raises `UsageError` for a fault in one of the user's templates."""
        page = make_page(self.site, entry)
        try:
            values = {"page": page, "note": page.note, "write": self._writer(entry.address).mark(page.marks)}
            content = self._template_for(entry.kind).render(values)
            sidebar = (
                self._templates.get_template("rebasely/sidebar.html").render(values) if page.sidebar else ""
            )
        except TemplateError as error:
            raise _explained(error) from error
        return RenderedPage(content, sidebar, list(_headings(page, self.site.knowledge)))

    def wiki_link(self, address: str, note: Note, fragment: str, label: str) -> str:
        """A `[[link]]` on the ordinary page at an address."""
        writer = NodeWriter(PageLinks(self.site, address, "html", self.theme.style), self.theme.highlight)
        return writer.note_link(
            note, escape(wiki_text(Link("wiki", note.id, fragment, label, 0), note)), fragment
        )

    def embed(self, address: str, page: SitePage, link: Link) -> str:
        """An embed on the ordinary page at an address, or nothing if it is to stay a link."""
        return str(self._writer(address).embed(page, link))

    def href(self, address: str, page: SitePage, link: Link) -> str:
        """Where a link on the ordinary page at an address leads, or nothing if it leads nowhere."""
        target = self.site.knowledge.targets(page).get(link)
        return PageLinks(self.site, address, "html", self.theme.style).link_href(link, target)

    def _template_for(self, kind: str) -> Template:
        """The template named after a kind of page, or else the one that it shares with others."""
        if kind not in self._page_templates:
            names = [f"rebasely/{name}.html" for name in (kind, "map-page" if kind in _MAP_KINDS else "page")]
            self._page_templates[kind] = self._templates.select_template(names)
        return self._page_templates[kind]

    def _writer(self, address: str) -> ElementWriter:
        def code(block: CodeBlock, number: int) -> str:
            if block.is_diagram:
                return str(self._macros[Figure](Figure(diagrams.fence(block.code)), None))
            return self.theme.highlight(block, number)

        links = PageLinks(self.site, address, "html", self.theme.style)
        return ElementWriter(NodeWriter(links, code, self.theme.permalink), self._macros)

    @cached_property
    def _macros(self) -> Macros:
        """The macro for each class of element. That of `NoteList`, say, is called `note_list`."""
        modules = [
            vars(self._templates.get_template(f"rebasely/{name}.html").module) for name in _MACRO_FILES
        ]
        names = {
            kind: re.sub(r"\B(?=[A-Z])", "_", kind.__name__).lower() for kind in get_args(Piece | Element)
        }
        return {kind: module[name] for kind, name in names.items() for module in modules if name in module}


def _headings(page: Page, knowledge: Knowledge) -> Iterator[tuple[int, str, str]]:
    def below(blocks: Elements) -> Iterator[tuple[int, str, str]]:
        for block in blocks:
            if isinstance(block, Section):
                yield block.level, block.anchor, block.title
                yield from below(block.blocks)
            elif isinstance(block, NoteText):
                for heading in block.note.body.contents:
                    yield (
                        heading.level,
                        heading.anchor,
                        knowledge.plain(Passage(heading.children).whole(), block.note),
                    )

    if not (page.note and page.note.body.title):
        yield 1, "top", page.title
    yield from below(page.blocks)


def _explained(error: TemplateError) -> UsageError:
    # Jinja puts the templates' own files and lines into the traceback.
    frames = [frame for frame in extract_tb(error.__traceback__) if frame.filename.endswith(".html")]
    place = f"{frames[-1].filename}:{frames[-1].lineno}" if frames else "A template"
    return UsageError(
        f"{place}: {error.message}. Compare your template with the package's own, in {THEME / 'rebasely'}."
    )
