"""Finds the file that an import means."""

import posixpath
import re

from ...._model.findings import Finding
from ...tree import Tree
from ..paths import find_module, folder_of, join
from ..scanning.scan import Import, Resolved
from .manifests import Manifests
from .packages import Packages
from .python_modules import PythonModules
from .tsconfig import Project, Projects

# Aliases that frameworks set up in files that we can't read, and the folders that they stand for by custom.
_CUSTOMARY = {
    "$lib": ("src/lib",),
    **dict.fromkeys(("@", "~"), ("src", "app", ".")),
    **dict.fromkeys(("@@", "~~"), (".",)),
}


class Modules:
    """Paths given and returned are relative to the root."""

    def __init__(self, tree: Tree) -> None:
        self._files = tree.files
        self._manifests = Manifests(tree)
        self._packages = Packages(self._manifests)
        self._projects = Projects(self._manifests, self._packages)
        self._python = PythonModules(tree.files.repository_paths)
        self._settings: dict[str, tuple[str, Project]] = {}
        self._resolved: dict[tuple[str, Project | str, str], Resolved | None] = {}
        self._faulty: set[str] = set()
        self.hindered: set[str] = set()
        """The files whose tsconfig.json or package.json could not be read."""

    @property
    def findings(self) -> list[Finding]:
        return [self._manifests.finding(path) for path in sorted(self._faulty)]

    def resolve(self, path: str, imported: Import) -> Resolved | None:
        """None for what is not in the repository."""
        is_python, specifier = path.endswith(".py"), imported.specifier
        importer, project = (self._files.from_top(path), None) if is_python else self._setting(path)
        key = (folder_of(importer), project or imported.name, specifier)
        if key not in self._resolved:
            if project:
                found = self._resolve_script(importer, project, re.sub(r"\?.*", "", specifier))
            else:
                found = self._python.resolve(importer, specifier, imported.name)
            self._resolved[key] = found and found._replace(path=self._files.from_root(found.path))
        return self._resolved[key]

    def _setting(self, path: str) -> tuple[str, Project]:
        """A script's path from the top of the repository, and its project."""
        if path not in self._settings:
            importer = self._files.from_top(path)
            project = self._projects.of(importer)
            packages = [join(folder, "package.json") for folder in self._packages.around(importer)[:1]]
            for manifest in (*project.configs, *packages):
                if not self._manifests.read(manifest) and manifest in self._manifests.errors:
                    self._faulty.add(manifest)
                    self.hindered.add(path)
            self._settings[path] = importer, project
        return self._settings[path]

    def _resolve_script(self, importer: str, project: Project, specifier: str) -> Resolved | None:
        files = self._files.repository_paths
        if specifier.partition("/")[0] in (".", ".."):
            return self._resolve_relative(join(folder_of(importer), specifier))
        for candidate in project.candidates(specifier):
            if path := find_module(files, candidate):
                return Resolved(path)
        if found := self._packages.resolve(importer, specifier):
            return found
        alias, _, rest = specifier.partition("/")
        package = next(iter(self._packages.around(importer)), posixpath.normpath(self._files.prefix))
        for folder in _CUSTOMARY.get(alias, ()):
            if path := find_module(files, join(package, f"{folder}/{rest}")):
                return Resolved(path, is_certain=alias == "$lib")
        return None

    def _resolve_relative(self, path: str) -> Resolved | None:
        files = self._files.repository_paths
        # Only here is `.json` implied: with `baseUrl`, the package `wrangler` is not wrangler.json.
        if found := find_module(files, path) or find_module(files, f"{path}.json"):
            return Resolved(found)
        if self._packages.manifest(path):
            return Resolved(self._packages.entry(path) or path)
        package = next(iter(self._packages.around(path)), ".")
        found = self._packages.built_from(package, path.removeprefix(f"{package}/"))
        return Resolved(found, is_certain=False) if found else None
