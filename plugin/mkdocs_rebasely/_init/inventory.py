"""What a repository holds that belongs on a map. Paths are relative to the root, which is `.`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from .._model.architecture import Architecture
from .._model.code import CodeFacts
from .._read.code import read_code
from .._read.code.deployment.compose import read_compose
from .._read.code.deployment.wrangler import is_sample, read_configs
from .._read.code.files.manifests import Manifests
from .._read.code.files.paths import ancestors, folder_of, join
from .._read.code.files.settings import Table, entries_of, table, texts
from .._read.code.index.sources import Sources
from .._read.code.languages import is_product_code, is_test, package_folders
from .._read.history.services import vanished_services
from .._repo.cache import BuildCache
from .._repo.tree import WorkTree
from .builds import Build, read_build

# The manifests that give a name and a description, with the table that holds them.
_METADATA = {"package.json": "", "pyproject.toml": "project", "Cargo.toml": "package"}


class RepoInventory:
    def __init__(self, tree: WorkTree, wrangler: Sequence[str] = ()) -> None:
        self.tree, self.files = tree, tree.files
        self._wrangler, self._cache = wrangler, BuildCache()
        self.sources, self._manifests = Sources(tree, self._cache), Manifests(tree)
        configs, self.findings = read_configs(tree, wrangler)
        configs = [config for config in configs if not any(map(is_test, (config.path, *config.entries)))]
        # Some repositories commit only a wrangler.toml.example.
        self.configs = [config for config in configs if not is_sample(config.path)] or configs
        self.code = list(filter(is_product_code, self.files.paths))
        """The source files, less tests, tools, examples and the settings of tools."""
        self.code_paths = frozenset(self.code)
        self.services = read_compose(tree).services
        self.packages = package_folders(self.files.paths)
        self.builds: dict[str, list[Build]] = defaultdict(list)
        """The projects of Maven, Gradle and MSBuild, by their folders."""
        for path in self.files.paths:
            if build := read_build(self._manifests, self.files.from_top(path)):
                self.builds[folder_of(path)].append(build)

    def read_code(self, architecture: Architecture) -> CodeFacts:
        return read_code(self.tree, architecture, self._wrangler, self._cache)

    def vanished(self, architecture: Architecture, code: CodeFacts) -> list[str]:
        """The components that the check would take for compose services that are gone."""
        found = vanished_services(self.tree, architecture, code, self._cache)
        return [service.component for service in found]

    def package_of(self, path: str) -> str:
        return next((folder for folder in ancestors(path) if folder in self.packages), ".")

    def name(self, folder: str = ".") -> str:
        """The name of a package, less its scope, or else that of its folder."""
        declared = self._metadata(folder, "name").rpartition("/")[2].strip()
        is_meaningful = declared not in ("", "root", "monorepo", "workspace")
        return declared if is_meaningful else (self.tree.root / folder).name

    def description(self, folder: str = ".") -> str:
        described = (build.description for build in self.builds.get(folder, ()) if build.description)
        return " ".join(next(described, self._metadata(folder, "description")).split())

    def dependencies(self, folder: str) -> Iterator[str]:
        """The names of the packages that a package needs in order to run."""
        for build in self.builds.get(folder, ()):
            yield from build.dependencies
        for name in _METADATA:
            manifest = self._manifests.read(self.files.from_top(join(folder, name)))
            yield from table(manifest.get("dependencies"))
            for requirement in texts(table(manifest.get("project")).get("dependencies")):
                yield re.split(r"[^\w.-]", requirement.lower())[0].replace("_", "-")

    def settings(self, path: str, section: str) -> list[Table]:
        """The entries of a section of a wrangler config, in all its environments."""
        config = next(config for config in self.configs if config.path == path)
        return entries_of(config.environments, section)

    def _metadata(self, folder: str, key: str) -> str:
        for name, section in _METADATA.items():
            if manifest := self._manifests.read(self.files.from_top(join(folder, name))):
                return "".join(texts((table(manifest.get(section)) if section else manifest).get(key))[:1])
        return ""
