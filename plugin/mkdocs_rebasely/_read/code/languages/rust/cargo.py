"""The packages that Cargo.toml files describe. Paths are relative to the top of the repository."""

import re
from collections.abc import Iterator

from ...files.manifests import Manifests
from ...files.paths import ancestors, join
from ...files.settings import Table, table, tables, texts

_SECTIONS = ("dev-dependencies", "build-dependencies", "dependencies")
# Where Cargo finds a target without being told.
_TARGET = re.compile(r"build\.rs|src/main\.rs|(?:src/bin|tests|examples|benches)/[^/]+(?:\.rs|/main\.rs)")


class Cargo:
    """Answers questions about packages, each of which is given by its folder."""

    def __init__(self, manifests: Manifests) -> None:
        self._manifests = manifests

    def package_of(self, path: str) -> str | None:
        """The folder of the package that holds a file."""
        return next(
            (folder for folder in ancestors(path) if join(folder, "Cargo.toml") in self._manifests.files),
            None,
        )

    def manifests_for(self, package: str) -> list[str]:
        return [join(folder, "Cargo.toml") for folder in (package, self._workspace(package))]

    def library(self, package: str) -> str:
        """The root file of a package's library. It need not exist."""
        return join(package, _text(table(self._manifest(package).get("lib")), "path") or "src/lib.rs")

    def edition(self, package: str) -> str:
        """Cargo takes a package that names no edition to have the first."""
        settings = table(self._manifest(package).get("package"))
        if table(settings.get("edition")).get("workspace"):
            workspace = table(self._manifest(self._workspace(package)).get("workspace"))
            settings = table(workspace.get("package"))
        return _text(settings, "edition") or "2015"

    def targets(self, package: str) -> Iterator[str]:
        """The root file of each of its crates, the library first."""
        manifest = self._manifest(package)
        yield self.library(package)
        for kind in ("bin", "test", "example", "bench"):
            for target in tables(manifest.get(kind)):
                yield from (join(package, path) for path in texts(target.get("path")))
        start = f"{package}/".removeprefix("./")
        files = (path for path in self._manifests.files if path.startswith(start))
        implied = (path for path in files if _TARGET.fullmatch(path, len(start)))
        yield from sorted(implied, key=lambda path: "src/" not in path)

    def dependencies(self, package: str) -> dict[str, tuple[str, bool]]:
        """By the name that its code uses, each local package's folder and whether only tests have it."""
        manifest, by_name = self._manifest(package), {self._crate_name(package): (package, False)}
        for section in _SECTIONS:
            for holder in (manifest, *map(table, table(manifest.get("target")).values())):
                for key, entry in table(holder.get(section)).items():
                    folder, is_renamed = self._locate(package, key, table(entry))
                    if folder:
                        name = key.replace("-", "_") if is_renamed else self._crate_name(folder)
                        by_name[name] = folder, section == "dev-dependencies"
        return by_name

    def _locate(self, package: str, key: str, entry: Table) -> tuple[str, bool]:
        """The folder of a dependency, if it is local, and whether the entry renames it."""
        start, root = package, self._workspace(package)
        if entry.get("workspace"):
            shared = table(table(self._manifest(root).get("workspace")).get("dependencies"))
            start, entry = root, table(shared.get(key))
        name = _text(entry, "package")
        if "path" not in entry:
            patches = (
                table(registry).get(name or key)
                for registry in table(self._manifest(root).get("patch")).values()
            )
            start, entry = root, table(next(filter(None, patches), None))
        return (join(start, path) if (path := _text(entry, "path")) else ""), bool(name)

    def _crate_name(self, package: str) -> str:
        names = (_text(table(self._manifest(package).get(section)), "name") for section in ("lib", "package"))
        return next(filter(None, names), "").replace("-", "_")

    def _workspace(self, package: str) -> str:
        return next(
            (folder for folder in (package, *ancestors(package)) if "workspace" in self._manifest(folder)),
            package,
        )

    def _manifest(self, folder: str) -> Table:
        return self._manifests.read(join(folder, "Cargo.toml"))


def _text(entry: Table, key: str) -> str:
    return "".join(texts(entry.get(key))[:1])
