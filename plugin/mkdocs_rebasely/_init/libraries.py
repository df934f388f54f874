"""The packages of a repository, and the main folders of the code at its root."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable

from .._read.code.files.paths import ancestors, extension, folder_of
from .._read.code.languages import is_shared_settings
from .draft import DraftComponent, DraftMap
from .inventory import RepoInventory

# What answers requests is the Worker itself, and the rest is no part of a design.
_NEVER_SPLIT = ("routes", "pages", "app", "endpoints", "handlers", "types", "mocks", "styles", "assets")
_FRONTEND_SUFFIXES = ("tsx", "jsx", "vue", "svelte")
MAX_SPLITS = 8
MIN_SHARE = 0.03


def add_libraries(repo: RepoInventory, draft: DraftMap, main: DraftComponent | None) -> None:
    """Adds a library for each package, and divides the code that is in none.

    `main` is the Worker or the container that is built from the root, if there is one.
    """
    by_package = defaultdict(list)
    for path in repo.code:
        by_package[repo.package_of(path)].append(path)
    at_root = by_package.pop(".", [])
    for folder in by_package:
        name = repo.name(folder)
        owner = draft.owner(folder)
        is_taken = folder in draft.claims or (owner and owner.kind == "container")
        if not is_taken and not is_shared_settings(name):
            component = draft.add("library", name, folder, description=repo.description(folder))
            draft.claim(component, folder)
    _Root(repo, draft, at_root, main).divide()


def remove_empty_libraries(repo: RepoInventory, draft: DraftMap) -> None:
    owners = {draft.owner(path) for path in repo.code}
    libraries = {component for component in draft.components.values() if component.kind == "library"}
    draft.remove(libraries - owners)


class _Root:
    """Divides the code that is in no package among components."""

    def __init__(
        self, repo: RepoInventory, draft: DraftMap, code: list[str], main: DraftComponent | None
    ) -> None:
        self._draft, self._code = draft, code
        self._sizes = Counter(folder for path in code for folder in ancestors(path))
        self._holders = {folder_of(path) for path in code}
        self._children = defaultdict(list)
        for folder in sorted(self._sizes.keys() - {"."}):
            self._children[folder_of(folder)].append(folder)
        deployed = (
            path
            for path, component in draft.claims.items()
            if component.kind == "worker" or component.service
        )
        self._above_workers = {folder for path in deployed for folder in ancestors(path)}
        self._main = main or draft.add("library", repo.name(), description=repo.description())
        if not self._above_workers:
            unclaimed = (folder for folder in self._children["."] if folder not in draft.claims)
            for folder in self._by_size(unclaimed)[:1]:
                draft.claim(self._main, folder)

    def divide(self) -> None:
        own = [path for path, component in self._draft.claims.items() if component is self._main]
        self._add_siblings(".")
        for folder in own:
            self._split(folder)
        loose = [path for path in self._code if "/" not in path and path not in self._draft.claims]
        for path in loose:
            if len(loose) > MAX_SPLITS:
                self._draft.claim(self._main, path)
            else:
                self._add(path, posixpath.splitext(path)[0]).split_from = self._main

    def _add_siblings(self, parent: str) -> None:
        """Makes a component of each folder beside that of a Worker or a service."""
        for folder in self._children[parent]:
            if folder in self._draft.claims:
                continue
            name = posixpath.basename(folder)
            if folder in self._above_workers:
                self._add_siblings(folder)
                name = "shared"
            elif name == "src":
                below = (path for path in self._code if path.startswith(f"{folder}/"))
                name = "frontend" if any(extension(path) in _FRONTEND_SUFFIXES for path in below) else "core"
            self._add(folder, name)

    def _split(self, parent: str) -> None:
        """Makes components of the larger folders within the main one."""
        while parent not in self._holders and len(self._children[parent]) == 1:
            (parent,) = self._children[parent]
        # A folder of nothing but folders is no component by itself, so even its small ones stand alone.
        parent_stays = parent in self._holders or self._main.kind != "library"
        min_files = max(2, self._sizes[parent] * MIN_SHARE) if parent_stays else 1
        folders = [
            folder
            for folder in self._children[parent]
            if self._sizes[folder] >= min_files
            and posixpath.basename(folder) not in _NEVER_SPLIT
            and folder not in self._draft.claims
        ]
        for folder in sorted(self._by_size(folders)[:MAX_SPLITS]):
            component = self._add(folder, posixpath.basename(folder))
            component.split_from = self._main if parent_stays else None

    def _by_size(self, folders: Iterable[str]) -> list[str]:
        return sorted(folders, key=lambda folder: -self._sizes[folder])

    def _add(self, path: str, name: str) -> DraftComponent:
        component = self._draft.add("library", name, path)
        self._draft.claim(component, path)
        return component
