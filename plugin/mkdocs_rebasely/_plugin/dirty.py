"""Takes the effect off MkDocs' `--dirty`, which would leave outdated pages."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.utils import clean_directory

from .host import search_plugins
from .pages import GeneratedFile


def undo_dirty(config: MkDocsConfig, files: Files, *, is_serving: bool) -> None:
    """Makes a `--dirty` build write every page, since each shows our navigation and may link to a note."""
    for plugin in search_plugins(config):
        if hasattr(plugin, "on_startup"):
            plugin.on_startup(command="serve", dirty=False)
    if is_serving:
        clean_directory(config.site_dir)
    for file in files.documentation_pages():
        if not isinstance(file, GeneratedFile):
            Path(file.abs_dest_path).unlink(missing_ok=True)
