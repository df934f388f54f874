"""Reads what the code and the wrangler configs say about the map."""

from collections import defaultdict
from collections.abc import Sequence

from ..._model.architecture import Architecture
from ..._model.code import CodeFacts, Unscanned
from ..._model.findings import Severity
from ..cache import BuildCache
from ..tree import Tree
from .deployment import Deployment
from .evidence import EvidenceFinder
from .import_graph import ImportGraph
from .languages import LANGUAGES, is_test
from .owners import Owners
from .sources import Sources
from .wrangler import read_configs


def read_code(
    tree: Tree, architecture: Architecture, wrangler: Sequence[str], cache: BuildCache
) -> CodeFacts:
    """Scans every owned file. `wrangler` names the configs to read, in place of a search for them."""
    components = architecture.components.values()
    if not components:
        return CodeFacts()
    uses_wrangler = bool(wrangler) or any(each.binding or each.kind == "worker" for each in components)
    configs, findings = read_configs(tree, wrangler, architecture.path) if uses_wrangler else ([], [])
    owners, sources = Owners(tree.files, architecture), Sources(tree, cache)
    graph, deployment = ImportGraph(tree, sources), Deployment(architecture, configs, owners, sources)
    unreadable = {path: graph.unreadable_manifests(path) for path in owners.by_file}
    manifest_findings = {each.path: each for listed in unreadable.values() for each in listed}
    scanned: set[str] = set()
    unscanned = defaultdict(list)
    for path, names in owners.by_file.items():
        if sources.is_scanned(path):
            scanned.update(names)
        elif path in sources.refused and not is_test(path):
            for name in names:
                unscanned[name].append(Unscanned(path, sources.refused[path]))
    return CodeFacts(
        evidence=tuple(EvidenceFinder(architecture, owners, sources, graph, deployment).find()),
        owners=owners.by_file,
        tests=frozenset(filter(is_test, owners.by_file)),
        configs=tuple(configs),
        lacks_a_config=any(each.severity is Severity.ERROR for each in findings),
        languages=tuple(name for each in LANGUAGES for name in each.names),
        scanned=frozenset(scanned),
        unscanned={name: tuple(files) for name, files in unscanned.items()},
        unresolved=frozenset(name for path in unreadable if unreadable[path] for name in owners.of(path)),
        findings=(*findings, *manifest_findings.values()),
    )
