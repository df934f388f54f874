"""Reads from mkdocs.yml how the site looks, where its repository is and how it is searched."""

from html import escape, unescape
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig

from .._model.nodes import CodeBlock
from .._pages.addresses import UrlStyle
from .._pages.hosting import Hosting
from .._repo.cache import BuildCache
from .._write.html.highlighting import Highlighter
from .._write.html.templates import ThemeSettings


def theme_settings(config: MkDocsConfig, cache: BuildCache) -> ThemeSettings:
    """The settings that make our pages look like the site's own."""
    settings = config.mdx_configs or {}
    is_material = any(Path(folder, "partials/nav-item.html").is_file() for folder in config.theme.dirs)
    # Material has styles for Pygments; MkDocs' own themes run highlight.js instead.
    uses_pygments = is_material or {"pymdownx.highlight", "codehilite"} & set(
        map(str, config.markdown_extensions)
    )
    highlight = {
        "use_pygments": bool(uses_pygments),
        **settings.get("codehilite", {}),
        **settings.get("pymdownx.highlight", {}),
    }
    permalink = settings.get("toc", {}).get("permalink") or ""
    highlighter, settings_key = Highlighter(highlight), repr(highlight)

    def highlighted(block: CodeBlock, number: int) -> str:
        return cache.get(("highlighted", settings_key, block, number), lambda: highlighter(block, number))

    return ThemeSettings(
        style=UrlStyle.DIRECTORY if config.use_directory_urls else UrlStyle.HTML,
        highlight=highlighted,
        template_folders=config.theme.dirs,
        permalink="¶" if permalink is True else escape(str(permalink)),
        is_material=is_material,
        has_edit_button=not is_material or "content.action.edit" in (config.theme.get("features") or ()),
        # Themes print it unescaped, so it may have entities.
        description=unescape(config.site_description or "").strip(),
    )


def hosting_of(config: MkDocsConfig) -> Hosting:
    folder = Path(config.config_file_path or "mkdocs.yml").parent.resolve()
    edit_uri = str(config.edit_uri_template or config.edit_uri or "")
    return Hosting(folder, Path(config.docs_dir).resolve(), config.repo_url or "", edit_uri)


def search_plugins(config: MkDocsConfig) -> list[Any]:
    """Material's search plugin or MkDocs' own, under whatever name it was added."""
    return [
        plugin
        for plugin in config.plugins.values()
        if hasattr(plugin, "search_index") and plugin.config.get("enabled", True)
    ]
