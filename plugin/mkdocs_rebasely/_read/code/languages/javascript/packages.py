"""The JavaScript packages of a repository. Paths are relative to its top."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from ...files.manifests import Manifests
from ...files.paths import ancestors, folder_of, is_installed, join, nearest
from ...files.settings import table, texts
from ..language import Resolved
from .paths import DECLARATION_SUFFIXES, find_module, match_alias
from .roles import is_test
from .workspaces import Workspaces, satisfies

_SPECIFIER = re.compile(r"((?:@[^/]+/)?[^/]*)/?(.*)", re.DOTALL)
_DEPENDENCIES = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_NODE_MODULES = (
    "assert", "buffer", "cluster", "console", "constants", "crypto", "dns", "domain", "events", "fs",
    "http", "module", "net", "os", "path", "process", "stream", "timers", "url", "util",
)  # fmt: skip
_LINK = re.compile(r"(?:file:|link:|portal:|workspace:(?=\.))(.+)")
_ALIAS = re.compile(r"workspace:(@?[^@]+)@")
_OUTPUT = re.compile(r"(?:^|(?<=/))(?:dist|build|out|lib)/(?:(?:esm?|cjs|mjs|module|types|src)/)?")
_SourceOf = Callable[[str], list[str]]


class Packages:
    """Finds the package that an import names, and the source file behind its entry point."""

    def __init__(self, manifests: Manifests) -> None:
        self._manifests, self._workspaces = manifests, Workspaces(manifests)
        self._package_folders = {
            folder_of(path) for path in manifests.files if f"/{path}".endswith("/package.json")
        }

    @cached_property
    def folders(self) -> dict[str, list[str]]:
        """The folders of the packages, by their names."""
        by_name = defaultdict(list)
        for folder in sorted(self._package_folders):
            if not is_installed(f"{folder}/") and not is_test(f"{folder}/"):
                for name in texts(self.manifest(folder).get("name")):
                    by_name[name].append(folder)
        return dict(by_name)

    def around(self, path: str) -> list[str]:
        """The folders of the packages that hold a file, the nearest first."""
        return [folder for folder in ancestors(path) if folder in self._package_folders]

    def manifest(self, folder: str) -> dict[str, Any]:
        return self._manifests.read(f"{folder}/package.json".removeprefix("./"))

    def locate(self, importer: str, specifier: str) -> tuple[Resolved, str] | None:
        """The folder of the package that a specifier names, and the path within it."""
        name, subpath = next(_SPECIFIER.finditer(specifier)).groups()
        declared = (
            (folder, version)
            for folder in self.around(importer)
            for section in _DEPENDENCIES
            for version in texts(table(self.manifest(folder).get(section)).get(name))
        )
        declarer, version = next(declared, ("", ""))
        if link := _LINK.match(version):
            return Resolved(join(declarer, link[1])), subpath
        if alias := _ALIAS.match(version):
            name, version = alias[1], "workspace:*"
        if name not in self.folders:
            return None
        folder = nearest(self.folders[name], importer)
        # A package of ours may share its name with one from a registry, or with one of Node's own.
        workspace = self._workspaces.root_of(folder)
        if version.startswith(("workspace:", "*")):
            is_ours = True
        elif version:
            is_linked = workspace and workspace in (declarer, self._workspaces.root_of(declarer))
            is_ours = bool(is_linked) and satisfies(self.manifest(folder).get("version"), version)
        else:
            is_ours = name.startswith("@") or (name not in _NODE_MODULES and bool(workspace))
        return Resolved(folder, is_ours), subpath

    def resolve(self, importer: str, specifier: str, source_of: _SourceOf) -> Resolved | None:
        if specifier.startswith("#"):
            return self._resolve_private(importer, specifier, source_of)
        if not (located := self.locate(importer, specifier)):
            return None
        (folder, is_certain, _), subpath = located
        return Resolved(self.entry(folder, subpath) or folder, is_certain)

    def entry(self, folder: str, subpath: str = "") -> str | None:
        """The source file behind a path of a package."""
        manifest = self.manifest(folder)
        exports = manifest.get("exports")
        if not any(key.startswith(".") for key in table(exports)):
            exports = {".": exports}
        targets = list(_mapped(table(exports), f"./{subpath}" if subpath else "."))
        if not subpath:
            targets += [
                target for key in ("source", "module", "main", "types") for target in texts(manifest.get(key))
            ]
        return self._first_source(folder, [*targets, subpath or "index", f"src/{subpath or 'index'}"])

    def built_from(self, folder: str, output: str) -> str | None:
        """The source of a file that a build would write."""
        sources = (
            join(folder, _OUTPUT.sub(source_folder, output, count=1)) for source_folder in ("src/", "")
        )
        return next(filter(None, (find_module(self._manifests.files, source) for source in sources)), None)

    def _first_source(self, folder: str, targets: list[str]) -> str | None:
        files = self._manifests.files
        sources = [
            find_module(files, join(folder, target)) or self.built_from(folder, target) for target in targets
        ]
        return min(filter(None, sources), key=lambda path: path.endswith(DECLARATION_SUFFIXES), default=None)

    def _resolve_private(self, importer: str, specifier: str, source_of: _SourceOf) -> Resolved | None:
        """Resolves a specifier such as `#lib/a` by the `imports` of the nearest package.json."""
        for folder in self.around(importer)[:1]:
            targets = list(_mapped(table(self.manifest(folder).get("imports")), specifier))
            local = [target for target in targets if target.startswith(".")]
            sources = [
                posixpath.relpath(path, folder)
                for target in local
                for path in source_of(join(folder, target))
            ]
            if path := self._first_source(folder, sources + local):
                return Resolved(path)
            for target in targets:
                if not target.startswith((".", "#")):
                    return self.resolve(importer, target, source_of)
        return None


def _mapped(aliases: dict[str, Any], key: str) -> Iterator[str]:
    """The targets of a key in `exports` or `imports`, under any condition."""
    value, filling = match_alias(aliases, key) or (None, "")
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str):
            yield value.replace("*", filling)
        elif isinstance(value, list | dict):
            waiting += reversed(value if isinstance(value, list) else value.values())
