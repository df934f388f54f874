"""Finds the places where one component uses another."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace

from ..._model.architecture import CLASS_KINDS, Architecture
from ..._model.code import Evidence, WranglerConfig
from ..tree import Tree
from .deployment import Deployment
from .languages import is_declaration, is_readable_code, is_test
from .owners import Owners
from .resolving.exports import Exports
from .resolving.modules import Modules
from .scanning.clues import possible_imports, possible_reads, quoted
from .scanning.scan import Import, Read, Use
from .scanning.sources import Sources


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
        self._computed_reads: dict[str, tuple[str, int]] = {}
        self._found: list[Evidence] = []
        self._seen: set[tuple[str, str]] = set()
        self._proved: set[tuple[str, str, bool]] = set()
        """Each source and target with evidence that requires a declaration, and whether that is an import."""

    def find(self) -> tuple[Evidence, ...]:
        """For each pair of components, the best that some files show, one place a file."""
        self._add(self._deployment.evidence())
        files = defaultdict(list)
        for path in sorted(self._owners.by_file, key=is_test):
            text = self._sources.text(path)
            for owner in self._owners.by_file[path] if is_readable_code(path) else ():
                files[owner].append(path)
                if self._may_add(owner, path, text):
                    self._add_file(owner, path)
        lacking = (
            each for each in self._architecture.connections if (each.source, each.target) not in self._seen
        )
        # Before a declared connection is called unused, every file and every indirect way is tried.
        for source in sorted({each.source for each in lacking if self._has_traces(each.target, files)}):
            for path in files.get(source, ()):
                self._add_file(source, path)
            self._add(_as_support(self._through_unowned(source)))
            self._add(_as_support(self._by_computed_name(source, files.get(source, []))))
            self._add(_as_support(self._by_lookalike(source, files.get(source, []))))
        best: dict[tuple[str, str, str], Evidence] = {}
        for each in sorted(self._found, key=_rank):
            best.setdefault((each.source, each.target, each.path), each)
        return tuple(best.values())

    def _has_traces(self, name: str, files: Container[str]) -> bool:
        component = self._architecture.components[name]
        return component.kind != "external" and (name in files or bool(component.binding))

    def _add(self, shown: Iterable[Evidence]) -> None:
        for each in shown:
            if each.source != each.target:
                self._found.append(each)
                self._seen.add((each.source, each.target))
                if each.requires_declaration:
                    self._proved.add((each.source, each.target, each.via == "import"))

    def _can_require(self, path: str) -> bool:
        return len(self._owners.by_file[path]) == 1 and not is_test(path)

    def _add_file(self, source: str, path: str) -> None:
        shown = self._in_file(source, path)
        self._add(shown if self._can_require(path) else _as_support(shown))

    def _may_add(self, source: str, path: str, text: str) -> bool:
        """Whether a file may show more than is known. One proof of a connection is enough, so most do not."""
        can_require = self._can_require(path)

        def is_new(target: str, is_value: bool, is_import: bool) -> bool:
            if target == source or (source, target, is_import) in self._proved:
                return False
            return (can_require and is_value) or (source, target) not in self._seen

        for each in possible_imports(path, text):
            found = self.modules.resolve(path, each)
            if found and any(
                is_new(name, each.use is Use.VALUE, True) for name in self._owners.of(found.path)
            ):
                return True
        names = possible_reads(text, self._deployment.binding_names)
        reached = (
            target for name in names for target in self._deployment.reached(source, path, name).items()
        )
        return any(is_new(target, is_certain, False) for target, is_certain in reached)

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
            if read.name:
                yield from self._read(source, path, read, "reads")
            else:
                self._computed_reads.setdefault(source, (path, read.line))

    def _read(self, source: str, path: str, read: Read, verb: str) -> Iterator[Evidence]:
        for target, is_certain in self._deployment.reached(source, path, read.name).items():
            description = f"{verb} the binding {read.name}"
            yield Evidence(
                source, target, path, read.line, description, is_certain, self._deployment.via(target)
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
        has_classes = self._architecture.components[target].kind in CLASS_KINDS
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

    def _by_computed_name(self, source: str, files: list[str]) -> Iterator[Evidence]:
        """`env[name]` may read any binding whose name the component spells out."""
        if source in self._computed_reads:
            path, line = self._computed_reads[source]
            texts = (self._sources.text(each) for each in files if not is_test(each))
            for name in sorted(
                {name for text in texts for name in quoted(text, self._deployment.binding_names)}
            ):
                yield from self._read(source, path, Read(name, line), "may read")

    def _by_lookalike(self, source: str, files: list[str]) -> Iterator[Evidence]:
        """The environment may go by any name, such as that of a handler's second parameter."""
        lacking = (each.target for each in self._architecture.outgoing(source))
        targets = (
            self._architecture.components[name] for name in lacking if (source, name) not in self._seen
        )
        names = {each.binding for each in targets if each.binding}
        for path in files if names else ():
            for read in () if is_test(path) else self._sources.lookalikes(path, sorted(names)):
                yield from self._read(source, path, read, "may read")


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
