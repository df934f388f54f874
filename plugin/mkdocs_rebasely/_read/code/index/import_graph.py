"""Which files each source file imports. Paths are relative to the root."""

import posixpath
from collections.abc import Iterator, Mapping
from functools import cache

from ...._model.findings import Finding, Severity
from ...._repo.tree import Tree
from ..files.manifests import Manifests
from ..languages import language_of
from ..languages.language import ImplicitUse, Import, ImportResolver, Resolved, Scan, Use
from .sources import Sources

MAX_RE_EXPORT_DEPTH = 20


class ImportGraph:
    """Resolves the imports of each file, with the resolver of its language."""

    def __init__(self, tree: Tree, sources: Sources) -> None:
        self._files, self._sources = tree.files, sources
        self._manifests = Manifests(tree)
        self._resolver_for = cache(lambda language: language.resolver(self._manifests, self._scan))
        self._imports: dict[str, Mapping[Import, Resolved]] = {}
        self._exports: dict[str, Mapping[str, bool]] = {}

    def imports(self, path: str) -> Mapping[Import, Resolved]:
        """The imports of a file that lead to code in the repository, and where they lead."""
        if path not in self._imports:
            self._imports[path] = imports = {}
            if resolver := self._resolver(path):
                importer = self._files.from_top(path)
                for imported in self._sources.scan(path).imports:
                    if resolved := resolver.resolve(importer, imported):
                        imports[imported] = self._from_root(resolved)
        return self._imports[path]

    def possible_imports(self, path: str) -> list[Resolved] | None:
        """All the code that a file could need, or None if only parsing it can tell."""
        if (modules := self._sources.possible_modules(path)) is None:
            return None
        if not (resolver := self._resolver(path)):
            return []
        importer = self._files.from_top(path)
        targets = (resolver.resolve(importer, Import(module, 1, Use.RUNTIME)) for module in modules)
        return [self._from_root(target) for target in targets if target]

    def implicit_uses(self, path: str) -> Iterator[ImplicitUse]:
        if resolver := self._resolver(path):
            for use in resolver.implicit_uses(self._files.from_top(path), self._sources.text(path)):
                yield use._replace(target=self._from_root(use.target))

    def unreadable_manifests(self, path: str) -> list[Finding]:
        """A finding for each settings file that a file's imports depend on, but that can't be read."""
        resolver, modules = self._resolver(path), self._sources.possible_modules(path)
        has_imports = self._sources.scan(path).imports if modules is None else modules
        if not resolver or not has_imports:
            return []
        findings = []
        for manifest in resolver.manifests_of(self._files.from_top(path)):
            if error := self._manifests.errors.get(manifest):
                # The format asks nothing of these files, so a fault in one does not fail a build.
                name = posixpath.basename(manifest)
                findings.append(error.finding(self._files.from_root(manifest), name, Severity.WARNING))
        return findings

    def re_exported_values(self, re_export: Import, target: str) -> list[str]:
        """The names of the values, as against types, that a re-export takes from its target."""
        exported = self._exports_of(target, 0)
        if re_export.name == "*":
            return [name for name, is_value in exported.items() if is_value]
        return [re_export.name] if exported.get(re_export.name, True) else []

    def _exports_of(self, path: str, depth: int) -> Mapping[str, bool]:
        """Each name that a file exports, and whether it is a value. `*` stands for unseen names."""
        if path in self._exports:
            return self._exports[path]
        scan = self._sources.scan(path)
        if not self._sources.is_readable(path) or depth > MAX_RE_EXPORT_DEPTH:
            return {"*": True}
        # Stored before it is filled, as modules may export each other.
        self._exports[path] = exported = dict.fromkeys(scan.exported_types, False)
        exported |= dict.fromkeys(scan.exports, True)
        for re_export in scan.imports:
            if re_export.use is not Use.RE_EXPORT:
                continue
            target = self.imports(path).get(re_export)
            available = self._exports_of(target.path, depth + 1) if target else {"*": True}
            if not re_export.exported_as:
                exported |= {name: is_value for name, is_value in available.items() if not exported.get(name)}
            elif re_export.name == "*":
                exported[re_export.exported_as] = any(available.values())
            else:
                exported[re_export.exported_as] = available.get(re_export.name, True)
        return exported

    def _resolver(self, path: str) -> ImportResolver | None:
        return self._resolver_for(language) if (language := language_of(path)) else None

    def _scan(self, repository_path: str) -> Scan:
        return self._sources.scan(self._files.from_root(repository_path))

    def _from_root(self, resolved: Resolved) -> Resolved:
        if not self._files.prefix:
            return resolved
        from_root = self._files.from_root
        return Resolved(from_root(resolved.path), resolved.is_certain, tuple(map(from_root, resolved.files)))
