"""Knows which files a site is made from, so that they can be watched, and are never cleaned away."""

import mimetypes
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from msgspec import Struct

from .._model.base import Base
from .._model.files import FileSet, relative_path
from .._model.knowledge import Source
from .._model.options import Options
from .._model.resolver import FileTarget
from .._pages.site import Site
from .._read.code.languages import is_code
from .._read.git import Git, repository_top
from .._read.text import MARKDOWN_SUFFIXES, YAML_SUFFIXES, is_editor_litter
from .._read.tree import WorkTree
from .build import Build

_READ_SUFFIXES = (*MARKDOWN_SUFFIXES, *YAML_SUFFIXES, ".json", ".jsonc", ".toml", ".cfg", ".mod", ".work")
_HIDDEN_SETTINGS = {".gitignore", ".gitattributes", ".adr-dir", ".log4brains.yml"}
_GIT_STATE = {"HEAD", "refs", "packed-refs", "reftable", "shallow", "config", "exclude"}


def knowledge_files(base: Base) -> Iterator[str]:
    """The notes, the map and the workflows of a base."""
    yield from (note.path for note in base.notes_with_index)
    yield from (workflow.path for workflow in base.workflows)
    if architecture := base.architecture:
        yield architecture.path
        yield from (view.path for view in architecture.views)
        yield from (flow.path for flow in architecture.flows)


def referenced_files(base: Base, site: Site) -> Iterator[str]:
    """The files that a base owns, describes, links to or shows."""
    for patterns in {tuple(note.describes) for note in base.notes}:
        yield from base.files.select(patterns)
    for component in base.components.values():
        yield from base.files.select(component.owns)
    sources: list[Source] = [*base.notes_with_index, *site.knowledge.site_pages]
    for source in sources:
        files = (each for each in site.knowledge.targets(source).values() if isinstance(each, FileTarget))
        yield from (each.path for each in files if each.base is base and not each.is_folder)


class SiteSources(Struct, frozen=True, dict=True):
    """The sources of a served site, as last read. `build` is None if no base could be read."""

    options: Options
    config: MkDocsConfig
    build: Build | None

    @cached_property
    def _listings(self) -> dict[Path, FileSet]:
        """The files that were listed, by the top of their repository."""
        if self.build:
            return {
                base.top: FileSet(base.files.repository_paths) for base in self.build.site.knowledge.bases
            }
        return {repository_top(self.options.folder) or self.options.folder: FileSet(())}

    @cached_property
    def _git_folders(self) -> list[Path]:
        # That of a worktree or a submodule lies outside it.
        tops = (top for top in self._listings if (top / ".git").is_file())
        return [
            (top / (Git(top).answer("rev-parse", "--git-common-dir") or ".git")).resolve() for top in tops
        ]

    @cached_property
    def folders(self) -> set[Path]:
        """Where to watch."""
        roots = (base.root for base in self.options.bases if base.root)
        return {self.options.folder, *roots, *self._listings, *self._git_folders}

    @cached_property
    def _docs_dir(self) -> Path:
        return Path(self.config.docs_dir).resolve()

    @property
    def has_notes_in_docs_dir(self) -> bool:
        return not self.build or self.build.docs.holds_notes

    def is_for_mkdocs(self, path: Path) -> bool:
        """Whether only a MkDocs build can show a change to this file."""
        if path.is_relative_to(self._docs_dir):
            # An image among the notes may be one of the site's own files as well.
            is_image = (mimetypes.guess_type(path)[0] or "").startswith("image/")
            return is_image or not (
                self.build and self.build.docs.is_ours(relative_path(path, self._docs_dir))
            )
        others = filter(None, (self.config.config_file_path, self.config.theme.custom_dir))
        return not _is_litter(path) and any(path.is_relative_to(Path(each).resolve()) for each in others)

    def are_affected_by(self, changes: Iterable[tuple[Path, bool]]) -> bool:
        """Each change is a path, and whether it was only edited rather than added, moved or removed."""
        current = cache(lambda top: WorkTree(top).files)
        # A build writes to these, and must not set off the next.
        output = (Path(self.config.site_dir).resolve(), self.options.folder / ".cache")
        candidates = []
        for path, is_edit in changes:
            if path in self.folders:
                return True
            if ".git" in path.parts or any(map(path.is_relative_to, self._git_folders)):
                if path.suffix != ".lock" and _GIT_STATE.intersection(path.parts):
                    return True
            elif _is_litter(path) or any(map(path.is_relative_to, output)):
                continue
            elif not is_edit or self._is_read(path):
                candidates += [(top, relative_path(path, top)) for top in self._folders_above(path)]
        # Listing a repository again is slow, so it comes last.
        listings = (self._listings.get, current)
        found = ((listing(top), path) for listing in listings for top, path in candidates)
        return any(files and (path in files or files.is_folder(path)) for files, path in found)

    def _folders_above(self, path: Path) -> list[Path]:
        return [top for top in self._listings if path.is_relative_to(top)] or [
            *self.folders & {*path.parents}
        ]

    def _is_read(self, path: Path) -> bool:
        """Whether a file's content matters. That of a log, say, must not reload the page."""
        is_usual = path.suffix.lower() in _READ_SUFFIXES or path.name in _HIDDEN_SETTINGS
        return is_usual or is_code(path.name) or path in self._referenced

    @cached_property
    def _referenced(self) -> set[Path]:
        if not (site := self.build and self.build.site):
            return set()
        bases = site.knowledge.bases
        return {
            base.top / base.files.from_top(path) for base in bases for path in referenced_files(base, site)
        }


def _is_litter(path: Path) -> bool:
    is_hidden_file = is_editor_litter(path.name) and bool(path.suffix) and path.name not in _HIDDEN_SETTINGS
    return is_hidden_file or path.name.endswith(("~", "#"))
