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
    def __init__(self, manifests: Manifests) -> None:
        self._manifests = manifests

    def package_of(self, path: str) -> str | None:
        """The folder of the package that holds a file."""
        return next(
            (each for each in ancestors(path) if join(each, "Cargo.toml") in self._manifests.files), None
        )

    def manifests_for(self, package: str) -> list[str]:
        return [join(each, "Cargo.toml") for each in (package, self._workspace(package))]

    def library(self, package: str) -> str:
        """The root file of a package's library. It need not exist."""
        return join(package, _text(table(self._manifest(package).get("lib")), "path") or "src/lib.rs")

    def targets(self, package: str) -> Iterator[str]:
        """The root file of each of its crates, the library first."""
        manifest = self._manifest(package)
        listed = (each for kind in ("bin", "test", "example", "bench") for each in tables(manifest.get(kind)))
        yield self.library(package)
        yield from (join(package, path) for each in listed for path in texts(each.get("path")))
        start = f"{package}/".removeprefix("./")
        files = (each for each in self._manifests.files if each.startswith(start))
        yield from sorted(
            (each for each in files if _TARGET.fullmatch(each, len(start))), key=lambda e: "src/" not in e
        )

    def dependencies(self, package: str) -> dict[str, tuple[str, bool]]:
        """By the name that its code uses, each local package's folder and whether only tests have it."""
        manifest, found = self._manifest(package), {self._crate_name(package): (package, False)}
        for section in _SECTIONS:
            for holder in (manifest, *map(table, table(manifest.get("target")).values())):
                for key, entry in table(holder.get(section)).items():
                    folder, is_renamed = self._locate(package, key, table(entry))
                    if folder:
                        name = key.replace("-", "_") if is_renamed else self._crate_name(folder)
                        found[name] = folder, section == "dev-dependencies"
        return found

    def _locate(self, package: str, key: str, entry: Table) -> tuple[str, bool]:
        """The folder of a dependency, if it is local, and whether the entry renames it."""
        start, root = package, self._workspace(package)
        if entry.get("workspace"):
            shared = table(table(self._manifest(root).get("workspace")).get("dependencies"))
            start, entry = root, table(shared.get(key))
        name = _text(entry, "package")
        if "path" not in entry:
            patches = (
                table(each).get(name or key) for each in table(self._manifest(root).get("patch")).values()
            )
            start, entry = root, table(next(filter(None, patches), None))
        return (join(start, path) if (path := _text(entry, "path")) else ""), bool(name)

    def _crate_name(self, package: str) -> str:
        names = (_text(table(self._manifest(package).get(each)), "name") for each in ("lib", "package"))
        return next(filter(None, names), "").replace("-", "_")

    def _workspace(self, package: str) -> str:
        return next(
            (each for each in (package, *ancestors(package)) if "workspace" in self._manifest(each)), package
        )

    def _manifest(self, folder: str) -> Table:
        return self._manifests.read(join(folder, "Cargo.toml"))


def _text(entry: Table, key: str) -> str:
    return "".join(texts(entry.get(key))[:1])
