"""Finds the TypeScript project of a file. Paths are relative to the top of the repository."""

import posixpath
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from msgspec import Struct

from ....._model.patterns import Pattern
from ...files.manifests import Manifests
from ...files.paths import ancestors, folder_of, join
from ...files.settings import table, tables, texts
from .packages import Packages
from .paths import match_alias


class TsProject(Struct, frozen=True, eq=False):
    """What a tsconfig.json or jsconfig.json says about imports."""

    configs: tuple[str, ...] = ()
    """Its own file, then those that it extends."""
    aliases: dict[str, list[str]] | None = None
    base_url: str = ""
    includes: tuple[Pattern, ...] = ()

    root_dirs: tuple[str, ...] = ()
    module_suffixes: tuple[str, ...] = ()
    out_dir: str = ""
    source_dirs: tuple[str, ...] = ()
    """Where the source of `out_dir` may be."""

    def candidates(self, importer: str, specifier: str, is_relative: bool) -> Iterator[str]:
        """The paths that a specifier may stand for, in the order in which TypeScript tries them."""
        paths = self._relative(importer, specifier) if is_relative else self._aliased(specifier)
        for path in paths:
            for suffix in self.module_suffixes:
                yield from (f"{path.removesuffix('.js')}{suffix}", f"{path}/index{suffix}")
            yield path

    def source_of(self, output: str) -> list[str]:
        """What the compiler may write a file from."""
        if not self.out_dir or not output.startswith(f"{self.out_dir}/"):
            return []
        return [join(folder, output.removeprefix(f"{self.out_dir}/")) for folder in self.source_dirs]

    def _relative(self, importer: str, specifier: str) -> Iterator[str]:
        yield (path := join(folder_of(importer), specifier))
        holders = (folder for folder in ancestors(path) if folder in self.root_dirs)
        for root in islice(holders, 1):
            yield from (join(other_root, posixpath.relpath(path, root)) for other_root in self.root_dirs)

    def _aliased(self, specifier: str) -> Iterator[str]:
        targets, filling = match_alias(self.aliases or {}, specifier) or ([], "")
        yield from (join(".", target.replace("*", filling)) for target in targets)
        if self.base_url:
            yield join(self.base_url, specifier)


_NO_PROJECT = TsProject()


class TsProjects:
    def __init__(self, manifests: Manifests, packages: Packages) -> None:
        self._manifests, self._packages = manifests, packages
        self._project, self._in_folder = cache(self._read_project), cache(self._read_folder)

    def of(self, path: str) -> TsProject:
        """The nearest project that includes the file, or else the nearest with aliases."""
        around = [project for folder in ancestors(path) for project in self._in_folder(folder)]
        including = (
            project for project in around if any(pattern.matches(path) for pattern in project.includes)
        )
        return next(including, None) or next((project for project in around if project.aliases), _NO_PROJECT)

    def _read_folder(self, folder: str) -> list[TsProject]:
        """The projects that the folder's config refers to, and then its own."""
        names = (join(folder, name) for name in ("tsconfig.json", "jsconfig.json"))
        configs = [path for path in names if path in self._manifests.files][:1]
        seen = set(configs)
        for config in configs:
            for reference in tables(self._manifests.read(config).get("references")):
                for written in texts(reference.get("path")):
                    if (path := self._config_at(join(folder_of(config), written))) and path not in seen:
                        seen.add(path)
                        configs.append(path)
        return [self._project(path) for path in configs[1:] + configs[:1]]

    def _config_at(self, path: str) -> str | None:
        forms = (path, f"{path}.json", join(path, "tsconfig.json"))
        return next((form for form in forms if form in self._manifests.files), None)

    def _read_project(self, config: str) -> TsProject:
        chain = self._chain(config)
        # Each setting, with the folder of the file that gives it.
        settings: dict[str, tuple[Any, str]] = {}
        for path in reversed(chain):
            manifest = self._manifests.read(path)
            given = manifest | table(manifest.get("compilerOptions"))
            settings |= {key: (value, folder_of(path)) for key, value in given.items()}

        def located(value: object, folder: str) -> list[str]:
            return [
                join(folder_of(config), written.replace("${configDir}", "."))
                if written.startswith("${configDir}")
                else join(folder, written)
                for written in texts(value)
            ]

        def folders(key: str) -> tuple[str, ...]:
            return tuple(located(*settings.get(key, (None, ""))))

        base_url = "".join(folders("baseUrl")[:1])
        paths, folder = settings.get("paths", (None, ""))
        aliases = {key: located(targets, base_url or folder) for key, targets in table(paths).items()}
        everything = ".", folder_of(config)
        listed = [settings[key] for key in ("include", "files") if key in settings] or [everything]
        includes = tuple(Pattern(f"./{path}") for setting in listed for path in located(*setting))
        return TsProject(
            tuple(chain),
            aliases,
            base_url,
            includes,
            root_dirs=folders("rootDirs"),
            module_suffixes=tuple(texts(settings.get("moduleSuffixes", (None, ""))[0])),
            out_dir="".join(folders("outDir")[:1]),
            source_dirs=folders("rootDir") or (join(folder_of(config), "src"), folder_of(config)),
        )

    def _chain(self, config: str) -> list[str]:
        """A config and all that it extends; of two settings, the earlier wins."""
        chain: dict[str, None] = {}
        waiting = [config]
        while waiting:
            if (path := waiting.pop()) not in chain:
                chain[path] = None
                extended = texts(self._manifests.read(path).get("extends"))
                waiting += filter(None, (self._extended(path, written) for written in extended))
        return list(chain)

    def _extended(self, config: str, written: str) -> str | None:
        if written.startswith("."):
            return self._config_at(join(folder_of(config), written))
        if not (located := self._packages.locate(config, written)):
            return None
        package, subpath = located
        return self._config_at(join(package.path, subpath)) or self._packages.entry(package.path, subpath)
