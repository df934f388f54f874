"""Renders pages from the templates in theme_overrides/rebasely, or from the user's own of the same names."""

import re
from collections.abc import Callable, MutableMapping, Sequence
from dataclasses import dataclass
from html import unescape
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket, BytecodeCache
from markupsafe import Markup, escape

from ..._model.body import CodeBlock, Link
from ..._model.notes import Note
from ..._model.resolver import wiki_text
from ..._pages import diagrams
from ..._pages.addresses import UrlStyle
from ..._pages.note_graph import NoteGraph
from ..._pages.outline import BACKLINKS_SHOWN, PageEntry
from ..._pages.site import Site
from ..assets import THEME
from ..changes import diagrams as changes_diagrams
from ..links import PageLinks
from ..report import plural
from .nodes import BodyWriter
from .small_map import NEIGHBOURS_SHOWN, small_map

_HEADING = re.compile(r'<h([1-6]) id="([^"]+)"[^>]*>(.*?)(?:<a class="headerlink".*?)?</h\1>', re.DOTALL)


class _CompiledTemplates(BytecodeCache):
    """Kept from one build to the next. Jinja compiles anew what has changed."""

    def __init__(self) -> None:
        self._compiled: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._compiled.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._compiled[bucket.key] = bucket.bytecode_to_string()


COMPILED_TEMPLATES = _CompiledTemplates()


@dataclass(frozen=True, slots=True)
class ThemeSettings:
    """How the host's own pages look."""

    style: UrlStyle
    highlight: Callable[[CodeBlock, int], str]
    template_folders: Sequence[str] = ()
    permalink: str = ""
    is_material: bool = False
    has_edit_button: bool = False


@dataclass(frozen=True, slots=True)
class RenderedPage:
    content: str
    sidebar: str
    """Empty for a page that has none."""
    headings: list[tuple[int, str, str]]
    """The level, anchor and text of each, all as plain text."""


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        # Jinja's own is a ChainMap, which it walks slowly at every render, import and include.
        return {**self.globals, **(d or {})}


class PageRenderer:
    def __init__(self, site: Site, look: ThemeSettings) -> None:
        self.site, self.look = site, look
        self._templates = _Templates(
            loader=FileSystemLoader([*look.template_folders, THEME]),
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=COMPILED_TEMPLATES,
            undefined=StrictUndefined,
        )
        self._templates.globals |= {
            "site": site,
            "knowledge": site.knowledge,
            "graph": NoteGraph(site.knowledge),
            "look": look,
            "draw": diagrams,
            "draw_changes": changes_diagrams,
            "engine": site.outline.options.diagrams,
            "small_map": small_map,
            "neighbours_shown": NEIGHBOURS_SHOWN,
            "backlinks_shown": BACKLINKS_SHOWN,
        }
        self._templates.filters |= {"plural": plural, "code_spans": _code_spans, "shorten": _shorten}

    def render(self, page: PageEntry) -> RenderedPage:
        """Raises `UsageError` for a fault in one of the user's templates."""
        content = self._render(page.kind, page)
        sidebar = self._render("sidebar", page) if page.kind == "note" else ""
        return RenderedPage(content, sidebar, headings_of(content))

    def wiki_link(self, address: str, note: Note, fragment: str, label: str) -> str:
        """A `[[link]]` on the ordinary page at an address."""
        writer = BodyWriter(PageLinks(self.site, self.look.style, address), self.look.highlight)
        text = wiki_text(Link("wiki", note.id, fragment, label, 0), note)
        return str(writer.note_link(note, text, fragment))

    def _render(self, template: str, page: PageEntry) -> str:
        here = PageLinks(self.site, self.look.style, page.address)
        base = page.base
        components = base.components if base else {}
        return self._templates.get_template(f"rebasely/{template}.html").render(
            page=page,
            base=base,
            here=here,
            write=BodyWriter(here, self._code, self.look.permalink),
            forge=self.site.forges[base] if base else None,
            components=components,
            component_href=lambda name: here.href(components[name]),
        )

    def _code(self, block: CodeBlock, number: int) -> str:
        if not block.is_diagram:
            return self.look.highlight(block, number)
        macros: Any = self._templates.get_template("rebasely/diagram.html").module
        return str(macros.figure(diagrams.fence(block.code)))


def headings_of(html: str) -> list[tuple[int, str, str]]:
    """The level, id and text (as HTML) of each heading of a rendered page."""
    return [
        (int(level), unescape(id_), unescape(re.sub("<[^>]*>", "", text).strip()))
        for level, id_, text in _HEADING.findall(html)
    ]


def _shorten(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    words = text[:length].rpartition(" ")[0]
    return f"{(words if len(words) > length / 2 else text[:length]).rstrip(',;:.')}…"


def _code_spans(message: str) -> Markup:
    """Findings quote names in backticks."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(message))))
