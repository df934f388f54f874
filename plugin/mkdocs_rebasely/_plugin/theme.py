"""Prepares the theme's Jinja environment for rebasely/material.html, the layout of our pages."""

import posixpath
import re
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, pass_context
from jinja2.runtime import Context
from mkdocs.structure.pages import Page

from .._write.assets import THEME
from .._write.html.templates import CompiledTemplates
from .build import Build
from .nav_frames import TITLE

COMPILED_THEME_TEMPLATES = CompiledTemplates()

# The blocks of Material's that pages share, each with the partials that it is made from.
_PARTIALS = {
    "site_nav": ("nav", "nav-item", "toc", "toc-item", "logo", "source", "language"),
    "header": ("header", "search", "palette", "javascripts/palette", "logo", "source", "language"),
    "config": ("language",),
}
_LAYOUTS = ("base.html", "rebasely/material.html")
_TOC_COLUMN = '<div class="md-sidebar md-sidebar--secondary"'
# Comments and scripts are matched whole, so that a tag within them does not count.
_DIV_TAG = re.compile(r"<!--.*?-->|<script\b.*?</script>|(<div\b)|(</div\s*>)", re.DOTALL | re.IGNORECASE)


def add_templates(env: Environment, build: Build | None) -> None:
    """Adds our templates, and the functions and filters that they call."""
    env.loader = ChoiceLoader([*filter(None, [env.loader]), FileSystemLoader(THEME)])
    env.bytecode_cache = env.bytecode_cache or COMPILED_THEME_TEMPLATES
    if build:
        parts = _SharedParts(build)
        env.filters.update(
            rebasely_unindented=parts.unindented, rebasely_without_toc_column=_without_toc_column
        )
        env.globals.update(
            rebasely_sidebar=parts.sidebar, rebasely_contents=parts.contents, rebasely_shared=parts.block
        )


class _SharedParts:
    """Renders once what many pages have in common. What the user overrides is rendered for each page."""

    def __init__(self, build: Build) -> None:
        self._build = build
        # Before Material's folder come `custom_dir`, and a theme that extends Material.
        dirs = build.config.theme.dirs
        overrides = list(takewhile(lambda folder: not Path(folder).match("material/templates"), dirs))
        self._overridden_blocks = {
            block
            for block, partials in _PARTIALS.items()
            for name in (*_LAYOUTS, *(f"partials/{partial}.html" for partial in partials))
            if any(Path(folder, name).is_file() for folder in overrides)
        }
        self._blocks: dict[str, str] = {}
        self._last_contents: tuple[object, str] = (None, "")

    @pass_context
    def unindented(self, context: Context, html: str) -> str:
        """Collapses Material's indentation, which is half of the navigation's size."""
        return " ".join(html.split()) if self._is_materials_own(context, "site_nav") else html

    @pass_context
    def sidebar(
        self, context: Context, page: Page, whole: Callable[[], str], own_entry: Callable[[], str]
    ) -> str:
        if self._is_materials_own(context, "site_nav"):
            return self._build.navigation.shared_sidebar(page, whole, own_entry, self.contents(context))
        return whole()

    @pass_context
    def contents(self, context: Context) -> str:
        """The page's table of contents, which stands both in the navigation and beside the text."""
        toc = context["page"].toc
        if self._last_contents[0] is not toc:
            html = context.environment.get_template("partials/toc.html").render(context.get_all())
            self._last_contents = toc, self.unindented(context, html)
        return self._last_contents[1]

    @pass_context
    def block(self, context: Context, name: str, render: Callable[[], str]) -> str:
        """The `header` or `config` block. Within a folder, these differ only in the page's title."""
        page, config, features = context["page"], context["config"], context.get("features", ())
        title = page.meta.get("title")
        # Tabs and links to other languages depend on the page, as does a link to the page itself.
        differs = "navigation.tabs.sticky" in features or config.extra.get("alternate") or page.is_homepage
        if differs or not title or not self._is_materials_own(context, name):
            return render()
        # A hook may change these from page to page.
        settings = [config.extra.get(key) for key in ("annotate", "tags", "version", "homepage")]
        settings += config.site_name, config.repo_url, config.theme.get("language"), features
        key = repr((name, context["base_url"], posixpath.dirname(page.url.rstrip("/")), settings))
        if key not in self._blocks:
            page.meta["title"] = TITLE
            self._blocks[key] = render()
            page.meta["title"] = title
        return self._blocks[key].replace(TITLE, str(title))

    def _is_materials_own(self, context: Context, block: str) -> bool:
        """Whether Material alone makes a block, and from the site's own navigation."""
        # The two definitions are Material's and ours.
        is_overridden = block in self._overridden_blocks or len(context.blocks.get(block, ())) != 2
        return not is_overridden and context.get("nav") is self._build.host_navigation.nav


def _without_toc_column(html: str) -> str:
    """The HTML without Material's column for the table of contents, and with all that surrounds it."""
    before, opening, rest = html.partition(_TOC_COLUMN)
    if not opening:
        return html
    depth = 1
    for tag in _DIV_TAG.finditer(rest):
        depth += bool(tag[1]) - bool(tag[2])
        if depth == 0:
            return before + rest[tag.end() :]
    return html
