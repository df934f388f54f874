"""Tells the changes on disk that affect a served site from those that do not."""

from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

from msgspec import Struct

from .._model.files import FileSet, relative_path
from .._model.options import Options
from .._pages.site import Site
from .._read.code.languages import is_code
from .._read.site.config import CHECKED_SUFFIXES
from .._repo.git import Git, repository_top
from .._repo.text import YAML_SUFFIXES, is_editor_litter
from .._repo.tree import WorkTree
from .files import referenced_files

_READ_SUFFIXES = (*CHECKED_SUFFIXES, *YAML_SUFFIXES, ".json", ".jsonc", ".toml", ".cfg", ".mod", ".work")
_HIDDEN_SETTINGS = {".gitignore", ".gitattributes", ".adr-dir", ".log4brains.yml"}
_GIT_STATE = {"HEAD", "refs", "packed-refs", "reftable", "shallow", "config", "exclude"}


class Change(Struct, frozen=True):
    """A file or folder that has changed on disk."""

    path: Path
    is_edit: bool
    """False if it was added, moved or removed."""


class SiteSources(Struct, frozen=True, dict=True):
    """The sources of a served site, as last read."""

    options: Options
    site_dir: Path
    site: Site | None
    """None if no base could be read."""

    @cached_property
    def folders(self) -> set[Path]:
        """The folders to watch."""
        roots = (base.root for base in self.options.bases if base.root)
        return {self.options.folder, *roots, *self._listings, *self._git_folders}

    def are_affected_by(self, changes: Iterable[Change]) -> bool:
        """Whether the site may be different after these changes."""
        # A build writes to these, and must not set off the next.
        output = (self.site_dir.resolve(), self.options.folder / ".cache")
        candidates = []
        for change in changes:
            path = change.path
            if path in self.folders:
                return True
            if ".git" in path.parts or any(map(path.is_relative_to, self._git_folders)):
                if path.suffix != ".lock" and _GIT_STATE.intersection(path.parts):
                    return True
            elif is_editor_file(path) or any(map(path.is_relative_to, output)):
                continue
            elif not change.is_edit or self._is_read(path):
                candidates += [(top, relative_path(path, top)) for top in self._folders_above(path)]
        # Listing a repository again is slow, so it comes last.
        listings = (self._listings.get, cache(lambda top: WorkTree(top).files))
        found = ((listing(top), path) for listing in listings for top, path in candidates)
        return any(files and (path in files or files.is_folder(path)) for files, path in found)

    @cached_property
    def _listings(self) -> dict[Path, FileSet]:
        """The files that were listed, by the top of their repository."""
        if self.site:
            return {base.top: FileSet(base.files.repository_paths) for base in self.site.knowledge.bases}
        return {repository_top(self.options.folder) or self.options.folder: FileSet(())}

    @cached_property
    def _git_folders(self) -> list[Path]:
        """The git folders of worktrees and submodules, which lie outside them."""
        tops = (top for top in self._listings if (top / ".git").is_file())
        return [
            (top / (Git(top).answer("rev-parse", "--git-common-dir") or ".git")).resolve() for top in tops
        ]

    def _folders_above(self, path: Path) -> list[Path]:
        repositories = [top for top in self._listings if path.is_relative_to(top)]
        return repositories or list(self.folders.intersection(path.parents))

    def _is_read(self, path: Path) -> bool:
        """Whether a file's content matters. That of a log, say, must not reload the page."""
        is_usual = path.suffix.lower() in _READ_SUFFIXES or path.name in _HIDDEN_SETTINGS
        return is_usual or is_code(path.name) or path in self._referenced

    @cached_property
    def _referenced(self) -> set[Path]:
        if not self.site:
            return set()
        return {
            base.top / base.files.from_top(path)
            for base in self.site.knowledge.bases
            for path in referenced_files(base, self.site)
        }


def is_editor_file(path: Path) -> bool:
    """Whether this is an editor's swap, lock or backup file."""
    is_hidden_file = is_editor_litter(path.name) and bool(path.suffix) and path.name not in _HIDDEN_SETTINGS
    return is_hidden_file or path.name.endswith(("~", "#"))
