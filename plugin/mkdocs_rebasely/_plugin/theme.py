"""Prepares the theme's Jinja environment for rebasely/material.html, the layout of our pages."""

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

COMPILED_THEME_TEMPLATES = CompiledTemplates()

# The templates from which Material makes the navigation, and ours that calls them.
_NAVIGATION_TEMPLATES = (
    *("base.html", "partials/nav.html", "partials/nav-item.html", "partials/logo.html"),
    *("partials/source.html", "partials/toc.html", "partials/toc-item.html", "partials/language.html"),
    "rebasely/material.html",
)
_TOC_COLUMN = '<div class="md-sidebar md-sidebar--secondary"'
# Comments and scripts are matched whole, so that a tag within them does not count.
_DIV_TAG = re.compile(r"<!--.*?-->|<script\b.*?</script>|(<div\b)|(</div\s*>)", re.DOTALL | re.IGNORECASE)


def add_templates(env: Environment, build: Build | None) -> None:
    """Adds our templates, and the functions and filters that they call."""
    env.loader = ChoiceLoader([*filter(None, [env.loader]), FileSystemLoader(THEME)])
    env.bytecode_cache = env.bytecode_cache or COMPILED_THEME_TEMPLATES
    if not build:
        return
    navigation_files = (Path(folder, name) for folder in _overrides(build) for name in _NAVIGATION_TEMPLATES)
    has_own_templates = any(file.is_file() for file in navigation_files)

    def is_materials_own(context: Context) -> bool:
        """Whether Material alone makes the navigation. A user's template may put anything there."""
        # The two blocks are Material's and ours.
        has_own_block = len(context.blocks.get("site_nav", ())) != 2
        return not (has_own_templates or has_own_block) and context.get("nav") is build.host_navigation.nav

    @pass_context
    def unindented(context: Context, html: str) -> str:
        """Collapses Material's indentation, which is half of the navigation's size."""
        return " ".join(html.split()) if is_materials_own(context) else html

    @pass_context
    def sidebar(context: Context, page: Page, whole: Callable[[], str], own_entry: Callable[[], str]) -> str:
        return (
            build.navigation.shared_sidebar(page, whole, own_entry) if is_materials_own(context) else whole()
        )

    env.filters |= {"rebasely_unindented": unindented, "rebasely_without_toc_column": _without_toc_column}
    env.globals["rebasely_sidebar"] = sidebar


def _overrides(build: Build) -> list[str]:
    """The folders whose templates replace Material's: `custom_dir`, and a theme that extends Material."""
    return list(
        takewhile(lambda folder: not Path(folder).match("material/templates"), build.config.theme.dirs)
    )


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
