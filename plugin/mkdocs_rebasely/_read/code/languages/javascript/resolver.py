"""Resolves the imports of scripts. Paths are relative to the top of the repository."""

from collections.abc import Iterable
from functools import cache

from ...files.manifests import Manifests
from ...files.paths import folder_of, join
from ..language import ImplicitUse, Import, ImportResolver, Resolved, Scanner
from .nuxt import NuxtApp, is_nuxt
from .packages import Packages
from .paths import find_module
from .tsconfig import TsProject, TsProjects

# Aliases that frameworks set up in files that we can't read, and the folders that they stand for by custom.
_CUSTOMARY = {
    "$lib": ("src/lib",),
    **dict.fromkeys(("@", "~"), ("src", "app", ".")),
    **dict.fromkeys(("@@", "~~"), (".",)),
}


class JavaScriptResolver(ImportResolver):
    def __init__(self, manifests: Manifests, scan: Scanner) -> None:
        self._files, self._root = manifests.files, manifests.root
        self._packages = Packages(manifests)
        self._project_of = cache(TsProjects(manifests, self._packages).of)
        self._nuxt_app = cache(
            lambda package: NuxtApp(self._files, scan, package) if is_nuxt(self._files, package) else None
        )
        self._resolved: dict[tuple[str, TsProject, str], Resolved | None] = {}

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

    def implicit_uses(self, importer: str, text: str) -> Iterable[ImplicitUse]:
        return app.auto_imports(text) if (app := self._nuxt_app(self._package_of(importer))) else ()

    def _package_of(self, path: str) -> str:
        return next(iter(self._packages.around(path)), self._root)

    def _resolve(self, importer: str, project: TsProject, specifier: str) -> Resolved | None:
        alias, _, rest = specifier.partition("/")
        is_relative = alias in (".", "..")
        for candidate in project.candidates(importer, specifier, is_relative):
            if path := find_module(self._files, candidate):
                return Resolved(path)
        if is_relative:
            return self._resolve_relative(join(folder_of(importer), specifier))
        if resolved := self._packages.resolve(importer, specifier, project.source_of):
            return resolved
        package = self._package_of(importer)
        app = self._nuxt_app(package)
        if (
            app
            and alias in app.aliases
            and (path := find_module(self._files, join(app.aliases[alias], rest)))
        ):
            return Resolved(path)
        for folder in _CUSTOMARY.get(alias, ()):
            if path := find_module(self._files, join(package, f"{folder}/{rest}")):
                return Resolved(path, is_certain=alias == "$lib")
        return None

    def _resolve_relative(self, path: str) -> Resolved | None:
        # Only here is `.json` implied: with `baseUrl`, the package `wrangler` is not wrangler.json.
        if json_file := find_module(self._files, f"{path}.json"):
            return Resolved(json_file)
        if self._packages.manifest(path):
            return Resolved(self._packages.entry(path) or path)
        package = next(iter(self._packages.around(path)), ".")
        source = self._packages.built_from(package, path.removeprefix(f"{package}/"))
        return Resolved(source, is_certain=False) if source else None
