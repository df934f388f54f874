"""Takes the effect off MkDocs' `--dirty`, which would leave outdated pages."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.utils import clean_directory

from .._model.files import relative_path
from .._model.nodes import IMAGE_SUFFIXES
from .._pages.addresses import UrlStyle
from .._pages.outline import LLMS_FULL, LLMS_INDEX, MODEL
from .._write.assets import STYLESHEET
from .._write.search.files import FOLDER as SEARCH_FOLDER
from .docs_dir import DocsDir
from .host import search_plugins
from .pages import GeneratedFile

_SECTIONS = ("kb", "architecture", "workflows", "changes")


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


def remove_earlier_output(site_dir: Path, files: Files, docs: DocsDir) -> None:
    """Removes what an earlier build published of the bases, since some of it may be private by now."""
    written = {file.dest_uri for file in files if not file.inclusion.is_excluded()}
    for path in [path for path in site_dir.rglob("*") if path.is_file()]:
        uri = relative_path(path, site_dir)
        if path.name == MODEL and not _is_of_another_site(path, site_dir):
            _remove_sections(path)
            shutil.rmtree(site_dir / SEARCH_FOLDER, ignore_errors=True)
        elif uri not in written and (
            (uri.lower().endswith(IMAGE_SUFFIXES) and docs.is_ours(uri)) or _is_earlier_page(path, site_dir)
        ):
            _remove(path, site_dir)
    # A note in `docs_dir` may once have been an ordinary page or file.
    for uri in docs.withheld:
        for style in UrlStyle:
            if style.file(uri) not in written:
                _remove(site_dir / style.file(uri), site_dir)


def _is_earlier_page(path: Path, site_dir: Path) -> bool:
    """Whether it is a page of this site. One that is left over has outdated navigation and embeds."""
    with suppress(OSError):
        is_ours = path.suffix == ".html" and STYLESHEET.encode() in path.read_bytes()
        return is_ours and not _is_of_another_site(path, site_dir)
    return False


def _remove(path: Path, site_dir: Path) -> None:
    """Removes a file, and the folders that it leaves empty, whose names may be private too."""
    if not path.is_file():
        return
    path.unlink(missing_ok=True)
    with suppress(OSError):
        for folder in path.relative_to(site_dir).parents[:-1]:
            (site_dir / folder).rmdir()


def _is_of_another_site(path: Path, site_dir: Path) -> bool:
    """Whether it belongs to a site within this one's folder, such as that of another version."""
    between = (folder for folder in path.parents if site_dir in folder.parents)
    return any((folder / STYLESHEET).is_file() for folder in between)


def _remove_sections(model: Path) -> None:
    """Removes the pages and files that a rebasely.json was written with, whatever the `prefix` was then."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        for base in json.loads(model.read_bytes())["bases"]:
            for section in _SECTIONS:
                shutil.rmtree(model.parent / Path(base["name"] or "").name / section, ignore_errors=True)
        for name in (LLMS_INDEX, LLMS_FULL, MODEL):
            model.with_name(name).unlink(missing_ok=True)
