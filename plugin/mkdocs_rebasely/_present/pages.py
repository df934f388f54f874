"""Renders pages from the templates in theme_overrides/rebasely, or from the user's own of the same names."""

import re
from collections.abc import Callable, MutableMapping, Sequence
from dataclasses import dataclass
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket, BytecodeCache
from markupsafe import Markup, escape

from .._model.body import CodeBlock
from . import diagrams
from .addresses import UrlStyle
from .assets import THEME
from .body_html import BodyWriter
from .changes import diagrams as changes_diagrams
from .note_graph import NoteGraph
from .outline import BACKLINKS_SHOWN, Page
from .report import plural
from .site import Site
from .small_map import NEIGHBOURS_SHOWN, small_map
from .vantage import Vantage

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
class HostLook:
    """How the host's own pages look."""

    style: UrlStyle
    highlight: Callable[[CodeBlock, int], str]
    template_folders: Sequence[str] = ()
    permalink: str = ""
    is_material: bool = False
    has_edit_button: bool = False


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        # Jinja's own is a ChainMap, which it walks slowly at every render, import and include.
        return {**self.globals, **(d or {})}


class PageRenderer:
    def __init__(self, site: Site, look: HostLook) -> None:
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

    def vantage(self, address: str) -> Vantage:
        return Vantage(self.site, self.look.style, address)

    def content(self, page: Page) -> str:
        return self._render(page.template, page)

    def sidebar(self, page: Page) -> str:
        """Empty for a page that has none."""
        return self._render("sidebar", page) if page.template == "note" else ""

    def _render(self, template: str, page: Page) -> str:
        here = self.vantage(page.address)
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
        (int(level), id_, re.sub("<[^>]*>", "", text).strip()) for level, id_, text in _HEADING.findall(html)
    ]


def _shorten(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    words = text[:length].rpartition(" ")[0]
    return f"{(words if len(words) > length / 2 else text[:length]).rstrip(',;:.')}…"


def _code_spans(message: str) -> Markup:
    """Findings quote names in backticks."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(message))))
