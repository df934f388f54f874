"""Finds the places where one component uses another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec.structs import replace

from ..._model.architecture import CLASS_KINDS, Architecture
from ..._model.code import Evidence, EvidenceKind, Unscanned, binding_via
from .deployment.workers import Deployment
from .index.import_graph import ImportGraph
from .index.owners import Owners
from .index.sources import Sources
from .languages import is_declaration, is_test
from .languages.language import Import, Read, Resolved, Use

MAX_PLACES = 5
"""How many places in the code are kept for one connection, unless it is forbidden."""


class EvidenceFinder:
    """Searches the owned files for imports and reads of bindings that lead to other components."""

    def __init__(
        self,
        architecture: Architecture,
        owners: Owners,
        sources: Sources,
        graph: ImportGraph,
        deployment: Deployment,
        forbidden: frozenset[tuple[str, str]],
    ) -> None:
        self._forbidden = forbidden
        self._components = architecture.components
        self._bound = [component for component in self._components.values() if component.binding]
        self._owners, self._sources, self._graph, self._deployment = owners, sources, graph, deployment

    def find(self, configured: Iterable[Evidence], *, has_places: bool) -> Iterator[Evidence]:
        """For each pair of components, the most telling places first, and at most one in a file.

        Without `has_places`, a connection that the map declares may get only the first place that shows it.
        """
        evidence, files, shown = list(configured), defaultdict(list), defaultdict(set)
        for path, owners in self._owners.by_file.items():
            if self._sources.text(path):
                for owner in owners:
                    files[owner].append(path)
        for place in evidence:
            shown[place.source].add(place.target)
        for source, paths in files.items():
            evidence += self._of_component(source, paths, shown[source] | {source}, has_places)
        ranked = sorted((place for place in evidence if place.source != place.target), key=_rank)
        for pair, places in groupby(ranked, lambda place: (place.source, place.target)):
            by_file: dict[str, Evidence] = {}
            for place in places:
                by_file.setdefault(place.path, place)
            yield from list(by_file.values())[: None if pair in self._forbidden else MAX_PLACES]

    def syntax_errors(self, evidence: Iterable[Evidence]) -> Iterator[tuple[str, Unscanned]]:
        """The owner of each file whose syntax error may hide a connection, with that file."""
        pairs = {(place.source, place.target) for place in evidence}
        settled, lacking = {name: {name} for name in self._components}, set()
        for name, component in self._components.items():
            for connection in component.talks_to:
                if (name, connection.target) in pairs:
                    settled[name].add(connection.target)
                elif not connection.is_over_network and self._can_be_shown(connection.target):
                    lacking.add(name)
        for path, owners in self._owners.by_file.items():
            for owner in owners:
                can_hide = owner in lacking or self._may_require_more(owner, path, settled[owner])
                if can_hide and (line := self._sources.scan(path).error_line):
                    reason = f"has syntax that can't be parsed, on line {line}"
                    yield owner, Unscanned(path, reason, is_partly_read=True)

    def _may_require_more(self, source: str, path: str, settled: set[str]) -> bool:
        """Whether a file might use a component that is not settled, and that it is not seen to use.

        `find` parses such a file even without `has_places`, so `check` and a build agree.
        """
        if is_test(path) or not (possible := self._could_reach(source, path) - settled):
            return False
        return bool(possible - {place.target for place in self._in_file(source, path, settled)})

    def _of_component(
        self, source: str, paths: list[str], shown: set[str], has_places: bool
    ) -> Iterator[Evidence]:
        """The evidence in a component's files. Each target that it shows is added to `shown`."""
        declared = {connection.target for connection in self._components[source].talks_to} | {source}

        def in_files(files: Iterable[str]) -> Iterator[Evidence]:
            for path in files:
                for place in self._in_file(source, path, {source}):
                    shown.add(place.target)
                    yield place

        # Parsing is most of the work, and most files can only show again what others have shown.
        # A test requires nothing, so it matters only to a declared connection that no other file shows.
        postponed = []
        allowed = {target for target in declared if (source, target) not in self._forbidden}
        for path in paths:
            if has_places or (not is_test(path) and self._could_reach(source, path) - (shown & allowed)):
                yield from in_files([path])
            else:
                postponed.append(path)
        if not has_places and not any(map(self._can_be_shown, declared - shown)):
            return
        yield from in_files(postponed)
        guesses = (
            *self._through_unowned(source, paths, shown),
            *self._may_read(source, paths, shown),
            *self._implicit_uses(source, paths, shown),
        )
        yield from (replace(guess, kind=EvidenceKind.GUESS, requires=()) for guess in guesses)

    def _could_reach(self, source: str, path: str) -> set[str]:
        """Every component that a file might use, found without parsing. It may name too many, not too few."""
        if (imports := self._graph.possible_imports(path)) is None:
            return {""}
        names = filter(self._sources.text(path).__contains__, self._deployment.names)
        bound = (target for name in names for target in self._deployment.reached(source, path, name))
        return {*bound, *(owner for resolved in imports for owner in self._owners.of_import(resolved))}

    def _can_be_shown(self, name: str) -> bool:
        target = self._components.get(name)
        return bool(target and target.kind != "external" and (target.owns or target.binding))

    def _in_file(self, source: str, path: str, known: set[str]) -> Iterator[Evidence]:
        """What a file's imports and reads show of the components that are not `known`."""
        is_a_test = is_test(path)
        can_require = len(self._owners.of(path)) == 1 and not is_a_test
        for imported, resolved in self._graph.imports(path).items():
            targets = self._owners.of_import(resolved)
            for target in targets:
                if target in known:
                    continue
                verb, kind, is_needed = self._describe(imported, resolved, target)
                is_required = can_require and is_needed and resolved.is_certain and len(targets) == 1
                details = path, imported.line, kind, f"{verb} {resolved.path}"
                yield Evidence(source, target, *details, requires=targets if is_required else ())
        if is_a_test:
            return
        for read in self._sources.scan(path).reads:
            for place in self._binding(source, path, read, "reads", known):
                yield place if can_require else replace(place, requires=())

    def _describe(self, imported: Import, resolved: Resolved, target: str) -> tuple[str, EvidenceKind, bool]:
        """The verb and the kind of an import, and whether the importer needs the target in order to run."""
        if imported.use is Use.TYPES or is_declaration(resolved.path):
            return "imports types from", EvidenceKind.TYPE_IMPORT, False
        if imported.use is Use.NAMED and not resolved.is_certain:
            return f"may use {imported.module} from", EvidenceKind.GUESS, False
        if imported.use is Use.NAMED:
            return f"uses {imported.module} from", EvidenceKind.IMPORT, True
        if imported.use is Use.POSSIBLE:
            return "refers to", EvidenceKind.GUESS, False
        if imported.use in (Use.SUBMODULE, Use.TEST_SUBMODULE):
            return "declares the module", EvidenceKind.GUESS, False
        if imported.use is not Use.RE_EXPORT:
            return "imports", EvidenceKind.IMPORT, imported.use is Use.RUNTIME
        if not (values := self._graph.re_exported_values(imported, resolved.path)):
            return "re-exports types from", EvidenceKind.RE_EXPORT, False
        # Wrangler makes the entry export these classes, whether or not the Worker calls them.
        classes = self._deployment.classes
        has_classes = self._components[target].kind in CLASS_KINDS
        if not classes.isdisjoint([imported.exported_as, *values]) or (has_classes and not classes):
            return "re-exports a class from", EvidenceKind.RE_EXPORT, False
        return "re-exports", EvidenceKind.RE_EXPORT, True

    def _binding(self, source: str, path: str, read: Read, verb: str, known: set[str]) -> Iterator[Evidence]:
        for target, requires in self._deployment.reached(source, path, read.name).items():
            if target not in known:
                details = path, read.line, EvidenceKind.BINDING, f"{verb} the binding {read.name}"
                yield Evidence(source, target, *details, binding_via(self._components[target].kind), requires)

    def _through_unowned(self, source: str, paths: list[str], known: set[str]) -> Iterator[Evidence]:
        """What a component reaches by way of files that nobody owns, such as an index of re-exports."""
        waiting, seen = list(paths), set(paths)
        while waiting:
            imports = self._graph.imports(waiting.pop()).values()
            for path in (path for resolved in imports for path in resolved.files or [resolved.path]):
                if path not in seen and not self._owners.of(path):
                    seen.add(path)
                    waiting.append(path)
                    for place in self._in_file(source, path, known):
                        yield replace(place, description=f"uses a file that {place.description}")

    def _may_read(self, source: str, paths: list[str], known: set[str]) -> Iterator[Evidence]:
        """The bindings that a component may read by a computed name, or on any other object."""
        paths = [path for path in paths if not is_test(path) and self._sources.is_readable(path)]
        bindings = sorted({component.binding for component in self._bound if component.name not in known})
        reads = [(path, read) for path in paths for read in self._sources.possible_reads(path, bindings)]
        # `env[name]` may read any binding whose name the component has in a string.
        computed = (
            (path, read.line) for path in paths for read in self._sources.scan(path).reads if not read.name
        )
        if place := next(computed, None):
            code = "".join(self._sources.text(path) for path in paths)
            path, line = place
            for name in self._deployment.names:
                if any(quote + name + quote in code for quote in "'\"`"):
                    reads.append((path, Read(name, line)))
        for path, read in reads:
            yield from self._binding(source, path, read, "may read", known)

    def _implicit_uses(self, source: str, paths: list[str], known: set[str]) -> Iterator[Evidence]:
        """What a component may use with neither an import nor a binding."""
        for path in paths:
            uses = [
                (self._owners.of_import(resolved), line, f"may use {resolved.path}, {reason}")
                for resolved, line, reason in self._graph.implicit_uses(path)
            ]
            uses += [
                (self._deployment.exporters(name), line, f"uses its Worker's export {name}")
                for name, line in self._sources.scan(path).loopbacks
            ]
            for targets, line, description in uses:
                for target in targets:
                    if target not in known:
                        yield Evidence(source, target, path, line, EvidenceKind.GUESS, description)


def _rank(place: Evidence) -> tuple[object, ...]:
    """A sort key. Within a pair: what requires just this connection, code before tests, bindings first."""
    strength = (not place.requires, len(place.requires), not place.requires and is_test(place.path))
    return place.source, place.target, strength, place.via == "import", place.path, place.line
