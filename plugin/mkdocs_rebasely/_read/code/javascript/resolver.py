"""Resolves the imports of scripts. Paths are relative to the top of the repository."""

from functools import cache

from ..language import Import, Resolved
from ..paths import folder_of, join
from ..settings import Manifests
from .packages import Packages
from .paths import find_module
from .tsconfig import Project, Projects

# Aliases that frameworks set up in files that we can't read, and the folders that they stand for by custom.
_CUSTOMARY = {
    "$lib": ("src/lib",),
    **dict.fromkeys(("@", "~"), ("src", "app", ".")),
    **dict.fromkeys(("@@", "~~"), (".",)),
}


class JavaScriptResolver:
    def __init__(self, manifests: Manifests) -> None:
        self._files, self._root = manifests.files, manifests.root
        self._packages = Packages(manifests)
        self._project_of = cache(Projects(manifests, self._packages).of)
        self._resolved: dict[tuple[str, Project, str], Resolved | None] = {}

    def resolve(self, importer: str, imported: Import) -> Resolved | None:
        project, specifier = self._project_of(importer), imported.module.partition("?")[0]
        if (key := (folder_of(importer), project, specifier)) not in self._resolved:
            self._resolved[key] = self._resolve(importer, project, specifier)
        return self._resolved[key]

    def manifests_of(self, importer: str) -> list[str]:
        paths = list(self._project_of(importer).configs)
        for folder in self._packages.around(importer)[:1]:
            self._packages.manifest(folder)
            paths.append(join(folder, "package.json"))
        return paths

    def _resolve(self, importer: str, project: Project, specifier: str) -> Resolved | None:
        if specifier.partition("/")[0] in (".", ".."):
            return self._resolve_relative(join(folder_of(importer), specifier))
        for candidate in project.candidates(specifier):
            if path := find_module(self._files, candidate):
                return Resolved(path)
        if found := self._packages.resolve(importer, specifier):
            return found
        alias, _, rest = specifier.partition("/")
        package = next(iter(self._packages.around(importer)), self._root)
        for folder in _CUSTOMARY.get(alias, ()):
            if path := find_module(self._files, join(package, f"{folder}/{rest}")):
                return Resolved(path, is_certain=alias == "$lib")
        return None

    def _resolve_relative(self, path: str) -> Resolved | None:
        # Only here is `.json` implied: with `baseUrl`, the package `wrangler` is not wrangler.json.
        if found := find_module(self._files, path) or find_module(self._files, f"{path}.json"):
            return Resolved(found)
        if self._packages.manifest(path):
            return Resolved(self._packages.entry(path) or path)
        package = next(iter(self._packages.around(path)), ".")
        found = self._packages.built_from(package, path.removeprefix(f"{package}/"))
        return Resolved(found, is_certain=False) if found else None
