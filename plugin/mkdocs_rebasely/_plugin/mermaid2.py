"""Lets the mermaid2 plugin draw our diagrams."""

from pathlib import PurePosixPath
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError

from .._write.assets import library_address


def arrange_mermaid2(config: MkDocsConfig, engine: str) -> None:
    """Gives mermaid2 our copy of Mermaid. Must run before mermaid2's `on_config`, which looks on the web.

    The built-in engine needs no arrangement: its markup is none that mermaid2 looks for.
    """
    if engine != "mermaid2":
        return
    plugin: Any = config.plugins.get("mermaid2")
    if plugin is None:
        raise PluginError(
            "rebasely: `diagrams: mermaid2` needs that plugin. "
            "Add `- mermaid2` to `plugins` in mkdocs.yml, or remove the option."
        )
    if not _names_a_library(plugin, config):
        # mermaid2 accepts only a file that is in docs_dir, unless it finds the answer cached.
        plugin.config["javascript"] = plugin._javascript = library_address("mermaid")


def _names_a_library(plugin: Any, config: MkDocsConfig) -> bool:
    # By identity, so that writing out the default version counts as a choice too.
    has_version = plugin.config["version"] is not dict(plugin.config_scheme)["version"].default
    scripts = (PurePosixPath(str(script)).stem.lower() for script in config.extra_javascript)
    return has_version or bool(plugin.config["javascript"]) or any("mermaid" in name for name in scripts)
