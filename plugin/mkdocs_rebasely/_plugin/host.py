"""Reads from mkdocs.yml how the site looks and where its repository is."""

import re
from html import escape
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

from .._model.base import Base
from .._present.addresses import UrlStyle
from .._present.forge import Forge
from .._present.highlighting import Highlighter
from .._present.pages import Look

_DEFAULT_EDIT_URIS = ("edit/master/docs/", "src/default/docs/")
_BRANCH_AND_PATH = re.compile(r"(?:^|/)(?:_?edit|blob|tree|src(?:/branch)?)/([^?{]+)")


def look_of(config: MkDocsConfig) -> Look:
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
    return Look(
        style=UrlStyle.DIRECTORY if config.use_directory_urls else UrlStyle.HTML,
        highlight=Highlighter(highlight),
        template_folders=config.theme.dirs,
        permalink="¶" if permalink is True else escape(str(permalink)),
        is_material=is_material,
        has_edit_button=not is_material or "content.action.edit" in (config.theme.get("features") or ()),
    )


def forge_for(base: Base, config: MkDocsConfig) -> Forge:
    """`repo_url` speaks of the repository that holds mkdocs.yml, and a base may be in another."""
    folder = Path(config.config_file_path or "mkdocs.yml").parent.resolve()
    if not folder.is_relative_to(base.top) and (base.top / ".git").exists() and base.origin.url:
        return Forge.of(base)
    return Forge.of(base, config.repo_url or "", _branch(base, config))


def _branch(base: Base, config: MkDocsConfig) -> str:
    edit_uri = str(config.edit_uri_template or config.edit_uri or "")
    match = _BRANCH_AND_PATH.search(edit_uri)
    if not match or (edit_uri in _DEFAULT_EDIT_URIS and base.origin.branch):
        return ""
    # Only by the folder after it can a branch with a slash be told.
    docs = Path(config.docs_dir).resolve()
    folder = f"/{docs.relative_to(base.top).as_posix()}/" if docs.is_relative_to(base.top) else "//"
    return match[1].removesuffix(folder) if match[1].endswith(folder) else match[1].split("/")[0]
