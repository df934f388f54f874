"""The packages of a repository, and the main folders of the code at its root."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from .._read.code.files.paths import ancestors, extension, folder_of
from .._read.code.languages import is_shared_settings
from .draft import DraftComponent, DraftMap
from .inventory import RepoInventory

# What answers requests is the Worker itself, and the rest is no part of a design.
_NEVER_SPLIT = ("routes", "pages", "app", "endpoints", "handlers", "types", "mocks", "styles", "assets")
_FRONTEND_SUFFIXES = ("tsx", "jsx", "vue", "svelte")
_SOURCE_SET = re.compile(r"(?:.*/)?src/(?:main|commonMain)/(?:java|kotlin)/")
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
    names = Counter(map(repo.name, by_package))
    for folder in by_package:
        name = repo.name(folder)
        owner = draft.owner(folder)
        is_taken = folder in draft.claims or (owner and owner.service)
        if not is_taken and not is_shared_settings(name):
            # Of `cart/api` and `user/api`, neither is the `api`.
            wanted = (name, folder) if names[name] == 1 else (folder,)
            component = draft.add(_kind(repo, folder), *wanted, description=repo.description(folder))
            draft.claim(component, folder)
    if main or len(by_package) != 1 or at_root:
        _Root(repo, draft, at_root, main).divide()
        return
    # Such a project has a folder of its own even where it is all that the repository holds.
    ((folder, code),) = by_package.items()
    if folder in repo.builds and folder in draft.claims:
        _Root(repo, draft, code, draft.claims[folder]).split(folder)


def _kind(repo: RepoInventory, folder: str) -> str:
    return "container" if any(build.is_service for build in repo.builds.get(folder, ())) else "library"


def _folders_of_projects(repo: RepoInventory, other_code: Counter[str]) -> set[str]:
    """The folders that hold more code in projects of Maven, Gradle or MSBuild than outside any package."""
    projects = repo.builds.keys() - {"."}
    in_projects = (path for path in repo.code if repo.package_of(path) in projects)
    sizes = Counter(folder for path in in_projects for folder in ancestors(path))
    return {folder for folder, size in sizes.items() if size > other_code[folder]}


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
        self._holders = {folder_of(path) for path in code if not path.endswith("/module-info.java")}
        source_sets = filter(None, map(_SOURCE_SET.match, code))
        self._source_folders = {folder for match in source_sets for folder in ancestors(match[0])}
        self._children = defaultdict(list)
        for folder in sorted(self._sizes.keys() - {"."}):
            self._children[folder_of(folder)].append(folder)
        deployed = (
            path
            for path, component in draft.claims.items()
            if component.kind == "worker" or component.service
        )
        self._above_workers = {folder for path in deployed for folder in ancestors(path)}
        kind = _kind(repo, ".") if "." in repo.builds and code else "library"
        self._main = main or draft.add(kind, repo.name(), description=repo.description())
        above_projects = _folders_of_projects(repo, self._sizes)
        # The folders of a C# project are its namespaces, and none of them is the main one.
        has_main_folder = "." not in repo.builds or not any(path.endswith(".cs") for path in code)
        if has_main_folder and not self._above_workers:
            unclaimed = (
                folder
                for folder in self._children["."]
                if folder not in draft.claims and folder not in above_projects
            )
            for folder in self._by_size(unclaimed)[:1]:
                draft.claim(self._main, folder)
        self._above_parts = self._above_workers | above_projects

    def divide(self) -> None:
        own = [path for path, component in self._draft.claims.items() if component is self._main]
        self._add_siblings(".")
        for folder in own:
            self.split(folder)
        loose = [path for path in self._code if "/" not in path and path not in self._draft.claims]
        for path in loose:
            if len(loose) > MAX_SPLITS:
                self._draft.claim(self._main, path)
            else:
                self._add(path, posixpath.splitext(path)[0]).split_from = self._main

    def _add_siblings(self, parent: str) -> None:
        """Makes a component of each folder beside that of a Worker, a service or a project."""
        for folder in self._children[parent]:
            if folder in self._draft.claims:
                continue
            name = posixpath.basename(folder)
            if folder in self._above_parts:
                self._add_siblings(folder)
                name = "shared"
            elif name == "src":
                below = (path for path in self._code if path.startswith(f"{folder}/"))
                name = "frontend" if any(extension(path) in _FRONTEND_SUFFIXES for path in below) else "core"
            self._add(folder, name)

    def split(self, parent: str) -> None:
        """Makes components of the larger folders within the main one."""
        while inner := self._only_way_down(parent):
            parent = inner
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

    def _only_way_down(self, parent: str) -> str | None:
        """Where a folder only leads, as `src/main` does to `java`, and `org` to `org/example`."""
        children = self._children[parent]
        source_folders = [folder for folder in children if folder in self._source_folders]
        if source_folders:
            return self._by_size(source_folders)[0]
        return children[0] if len(children) == 1 and parent not in self._holders else None

    def _by_size(self, folders: Iterable[str]) -> list[str]:
        return sorted(folders, key=lambda folder: -self._sizes[folder])

    def _add(self, path: str, name: str) -> DraftComponent:
        component = self._draft.add("library", name, path)
        self._draft.claim(component, path)
        return component
