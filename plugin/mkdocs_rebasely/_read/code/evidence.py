"""Finds the places where one component uses another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..._model.architecture import Architecture
from ..._model.code import Evidence, WranglerConfig
from ..tree import Tree
from .deployment import Deployment
from .exports import Exports
from .languages import is_declaration, is_test
from .modules import Modules
from .owners import Owners
from .scan import Import, Use
from .sources import Sources


class EvidenceFinder:
    def __init__(
        self,
        tree: Tree,
        architecture: Architecture,
        configs: Sequence[WranglerConfig],
        owners: Owners,
        sources: Sources,
    ) -> None:
        self.modules = Modules(tree)
        self._architecture, self._owners, self._sources = architecture, owners, sources
        self._deployment = Deployment(architecture, configs, owners, sources)
        self._exports = Exports(sources, self.modules)
        self._unowned_imports: dict[str, dict[str, None]] = defaultdict(dict)

    def find(self) -> tuple[Evidence, ...]:
        """The best that each file shows of each pair of components."""
        found = list(self._deployment.evidence())
        for path, owners in self._owners.by_file.items():
            for owner in owners:
                shown = self._in_file(owner, path)
                found += shown if len(owners) == 1 and not is_test(path) else _as_support(shown)
        pairs = {(each.source, each.target) for each in found}
        lacking = {
            each.source for each in self._architecture.connections if (each.source, each.target) not in pairs
        }
        for source in sorted(lacking):
            found += _as_support(self._through_unowned(source))
        best: dict[tuple[str, str, str], Evidence] = {}
        for each in sorted(found, key=_rank):
            if each.source != each.target:
                best.setdefault((each.source, each.target, each.path), each)
        return tuple(best.values())

    def _in_file(self, source: str, path: str) -> Iterator[Evidence]:
        if not (scan := self._sources.scan(path)):
            return
        for imported in scan.imports:
            if not (found := self.modules.resolve(path, imported)):
                continue
            targets = self._owners.of(found.path)
            if not targets:
                self._unowned_imports[source][found.path] = None
            for target in targets:
                if target != source:
                    verb, is_value = self._use(imported, found.path, target)
                    requires = is_value and found.is_certain and len(targets) == 1
                    yield Evidence(source, target, path, imported.line, f"{verb} {found.path}", requires)
        for read in scan.reads if scan.reads and not is_test(path) else ():
            for target, is_certain in self._deployment.reached(source, path, read.name).items():
                description = f"{'reads' if read.is_certain else 'may read'} the binding {read.name}"
                via = self._deployment.via(target)
                yield Evidence(
                    source, target, path, read.line, description, is_certain and read.is_certain, via
                )

    def _use(self, imported: Import, path: str, target: str) -> tuple[str, bool]:
        """How to say what an import does, and whether the importer then depends on a value."""
        if imported.use is Use.TYPE or is_declaration(path):
            return "imports types from", False
        if imported.use is Use.VALUE:
            return "imports", True
        if not (values := self._exports.values(imported, path)):
            return "re-exports types from", False
        # Wrangler makes the entry export these classes, whether or not the Worker calls them.
        classes = self._deployment.classes
        has_classes = self._architecture.components[target].kind in ("durable-object", "container")
        if not classes.isdisjoint([imported.exported_as, *values]) or (has_classes and not classes):
            return "re-exports a class from", False
        return "re-exports", True

    def _through_unowned(self, source: str) -> Iterator[Evidence]:
        """What a component reaches by way of files that nobody owns, such as an index of re-exports."""
        imported = self._unowned_imports[source]
        seen: set[str] = set()
        while imported:
            path, _ = imported.popitem()
            if path not in seen:
                seen.add(path)
                for each in self._in_file(source, path):
                    yield replace(each, description=f"uses a file that {each.description}")


def _as_support(shown: Iterable[Evidence]) -> Iterator[Evidence]:
    return (replace(each, requires_declaration=False) for each in shown)


def _rank(each: Evidence) -> tuple[str, str, bool, bool, bool, str, int]:
    is_weak = not each.requires_declaration
    return (
        each.source,
        each.target,
        is_weak,
        is_weak and is_test(each.path),
        each.via == "import",
        each.path,
        each.line,
    )
