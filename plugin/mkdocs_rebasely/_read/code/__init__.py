"""Reads what the code and the wrangler configs say about the map."""

from collections import defaultdict
from collections.abc import Sequence

from ..._model.architecture import Architecture
from ..._model.code import CodeFacts, Unscanned
from ..._model.findings import Severity
from ..._repo.cache import BuildCache
from ..._repo.recording_tree import RecordingTree
from ..._repo.tree import Tree
from .deployment.compose import read_compose
from .deployment.services import dependencies, match_services, technologies
from .deployment.workers import Deployment
from .deployment.wrangler import read_configs
from .evidence import EvidenceFinder
from .gaps import unmapped_bindings, unowned_code
from .index.import_graph import ImportGraph
from .index.owners import Owners
from .index.sources import Sources
from .languages import LANGUAGES, is_code, is_test, language_of


def read_code(
    tree: Tree,
    architecture: Architecture,
    wrangler: Sequence[str],
    cache: BuildCache,
    *,
    has_places: bool = True,
    forbidden: frozenset[tuple[str, str]] = frozenset(),
) -> CodeFacts:
    """Scans the owned files. `wrangler` names the configs to read, in place of a search for them.

    Without `has_places`, the evidence is only as much as the checks need, which takes less parsing.
    For the sources and targets in `forbidden`, it always has every file.
    The last result is used again while the map and the files are unchanged, as after most saves.
    """

    def read() -> tuple[RecordingTree, CodeFacts]:
        recording = RecordingTree(tree)
        return recording, _read(recording, architecture, wrangler, cache, has_places, forbidden)

    # Every reading makes new components, which never equal the last ones, so the key has their text.
    components = repr(architecture.components)
    key = (read_code, tree.files.prefix, architecture.path, components, *wrangler, has_places, forbidden)
    return cache.get_while(key, read, lambda last: last[0].agrees_with(tree))[1]


def _read(
    tree: Tree,
    architecture: Architecture,
    wrangler: Sequence[str],
    cache: BuildCache,
    has_places: bool,
    forbidden: frozenset[tuple[str, str]],
) -> CodeFacts:
    components = architecture.components.values()
    if not components:
        return CodeFacts()
    uses_wrangler = bool(wrangler) or any(
        component.binding or component.kind == "worker" for component in components
    )
    configs, findings = read_configs(tree, wrangler, architecture.path) if uses_wrangler else ([], [])
    compose = read_compose(tree)
    owners, sources = Owners(tree.files, architecture), Sources(tree, cache)
    graph = ImportGraph(tree, sources)
    deployment = Deployment(architecture, configs, owners, sources)
    matched = match_services(compose.services, architecture, owners, tree.files)
    finder = EvidenceFinder(architecture, owners, sources, graph, deployment, forbidden)
    configured = (*deployment.evidence(), *dependencies(matched))
    evidence = tuple(finder.find(configured, has_places=has_places))
    unreadable = {path: graph.unreadable_manifests(path) for path in owners.by_file}
    manifest_findings = {finding.path: finding for of_file in unreadable.values() for finding in of_file}
    scanned: set[str] = set()
    unscanned = defaultdict(list)
    for path, names in owners.by_file.items():
        if sources.is_readable(path):
            scanned.update(names)
        elif is_code(path) and not is_test(path):
            for name in names:
                unscanned[name].append(Unscanned(path, sources.refused[path]))
    for name, file in finder.syntax_errors(evidence):
        unscanned[name].append(file)
    unread_names = {
        name: file.path
        for name, files in unscanned.items()
        for file in files
        if (language := language_of(file.path)) and language.has_lookup and not is_test(file.path)
    }
    # What could not be read of a damaged entry may be the very binding or pattern.
    is_intact = not any(component.is_damaged for component in components)
    unmatched = (service for service in compose.services if not (service in matched or service.is_auxiliary))
    return CodeFacts(
        evidence=evidence,
        owners=owners.by_file,
        tests=frozenset(filter(is_test, owners.by_file)),
        configs=tuple(configs),
        lacks_a_config=any(finding.severity is Severity.ERROR for finding in findings),
        languages=tuple(dict.fromkeys(name for language in LANGUAGES for name in language.names.values())),
        scanned=frozenset(scanned),
        unscanned={name: tuple(files) for name, files in unscanned.items()},
        unread_names=unread_names,
        unresolved=frozenset(name for path in unreadable if unreadable[path] for name in owners.of(path)),
        unmapped=unmapped_bindings(deployment, owners, sources) if is_intact else (),
        unowned=unowned_code(tree, owners) if is_intact else {},
        services=matched,
        unmapped_services=tuple(unmatched) if is_intact else (),
        compose_files=None if compose.findings else compose.paths,
        technologies=technologies(matched, owners),
        findings=(*findings, *compose.findings, *manifest_findings.values()),
    )
