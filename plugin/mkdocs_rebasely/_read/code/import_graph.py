"""Which files each source file imports. Paths are relative to the root."""

import posixpath
from collections.abc import Mapping

from ..._model.findings import Finding, Severity
from ..tree import Tree
from .language import Import, Resolved, Resolver, Use
from .languages import LANGUAGES, language_of
from .settings import Manifests
from .sources import Sources

MAX_RE_EXPORT_DEPTH = 20


class ImportGraph:
    def __init__(self, tree: Tree, sources: Sources) -> None:
        self._files, self._sources = tree.files, sources
        self._manifests = Manifests(tree)
        self._resolvers = {language: language.resolver(self._manifests) for language in LANGUAGES}
        self._imports: dict[str, Mapping[Import, Resolved]] = {}
        self._exports: dict[str, Mapping[str, bool]] = {}

    def imports(self, path: str) -> Mapping[Import, Resolved]:
        """The imports of a file that lead to code in the repository, and where they lead."""
        if path not in self._imports:
            self._imports[path] = imports = {}
            if resolver := self._resolver(path):
                importer = self._files.from_top(path)
                for each in self._sources.scan(path).imports:
                    if found := resolver.resolve(importer, each):
                        imports[each] = Resolved(self._files.from_root(found.path), found.is_certain)
        return self._imports[path]

    def unreadable_manifests(self, path: str) -> list[Finding]:
        """A finding for each settings file that a file's imports depend on, but that can't be read."""
        findings, resolver = [], self._resolver(path)
        for each in resolver.manifests_of(self._files.from_top(path)) if resolver else ():
            if error := self._manifests.errors.get(each):
                # The format asks nothing of these files, so a fault in one does not fail a build.
                name = posixpath.basename(each)
                findings.append(error.finding(self._files.from_root(each), name, Severity.WARNING))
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
        if not self._sources.is_scanned(path) or depth > MAX_RE_EXPORT_DEPTH:
            return {"*": True}
        scan = self._sources.scan(path)
        # Stored before it is filled, as modules may export each other.
        self._exports[path] = exported = dict.fromkeys(scan.exported_types, False)
        exported |= dict.fromkeys(scan.exports, True)
        for each in (each for each in scan.imports if each.use is Use.RE_EXPORT):
            found = self.imports(path).get(each)
            theirs = self._exports_of(found.path, depth + 1) if found else {"*": True}
            if not each.exported_as:
                exported |= {name: is_value for name, is_value in theirs.items() if not exported.get(name)}
            elif each.name == "*":
                exported[each.exported_as] = any(theirs.values())
            else:
                exported[each.exported_as] = theirs.get(each.name, True)
        return exported

    def _resolver(self, path: str) -> Resolver | None:
        """The resolver of a file that has imports."""
        language = language_of(path)
        return self._resolvers[language] if language and self._sources.scan(path).imports else None
