"""Which files each source file imports. Paths are relative to the root."""

import posixpath
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial

from ...._model.findings import Finding, Severity
from ...._repo.tree import Tree
from ..files.manifests import Manifests
from ..languages import is_test, language_of
from ..languages.language import ImplicitUse, Import, ImportResolver, Resolved, Scan, Use
from .sources import Sources

MAX_RE_EXPORT_DEPTH = 20


class ImportGraph:
    """Resolves the imports of each file, with the resolver of its language."""

    def __init__(self, tree: Tree, sources: Sources) -> None:
        self._files, self._sources = tree.files, sources
        self._manifests = Manifests(tree)
        # Languages that can use each other share one.
        self._resolver_for: Callable[..., ImportResolver] = cache(
            lambda make, sees_tests: make(self._manifests, partial(self._scan, sees_tests=sees_tests))
        )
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
                for imported, resolved in resolver.named_uses(importer):
                    imports[imported] = self._from_root(resolved)
        return self._imports[path]

    def possible_imports(self, path: str) -> list[Resolved] | None:
        """Every import that a file might have: perhaps too many, never too few. None if it must be parsed."""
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
        if not (resolver := self._resolver(path)) or not self._may_import(path):
            return []
        findings = []
        for manifest in resolver.manifests_of(self._files.from_top(path)):
            if error := self._manifests.errors.get(manifest):
                # The format asks nothing of these files, so a fault in one does not fail a build.
                name = posixpath.basename(manifest)
                findings.append(error.finding(self._files.from_root(manifest), name, Severity.WARNING))
        return findings

    def _may_import(self, path: str) -> bool:
        if (language := language_of(path)) and language.has_lookup:
            return True
        modules = self._sources.possible_modules(path)
        return bool(self._sources.scan(path).imports if modules is None else modules)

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
        if not (language := language_of(path)):
            return None
        # Only a test can mean a name that a test declares.
        return self._resolver_for(language.resolver, not language.has_lookup or is_test(path))

    def _scan(self, repository_path: str, *, sees_tests: bool) -> Scan:
        path = self._files.from_root(repository_path)
        return self._sources.scan(path) if sees_tests or not is_test(path) else Scan()

    def _from_root(self, resolved: Resolved) -> Resolved:
        if not self._files.prefix:
            return resolved
        from_root = self._files.from_root
        return Resolved(from_root(resolved.path), resolved.is_certain, tuple(map(from_root, resolved.files)))
