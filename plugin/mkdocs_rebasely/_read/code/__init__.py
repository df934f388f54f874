"""Reads what the code and the wrangler configs say about the map."""

from collections import defaultdict
from collections.abc import Sequence

from ..._model.architecture import Architecture
from ..._model.code import Code, Unscanned
from ..._model.findings import Severity
from ..cache import BuildCache
from ..tree import Tree
from .evidence import EvidenceFinder
from .languages import is_readable_code, is_test
from .owners import Owners
from .scanning.sources import Sources
from .wrangler import read_configs


def read_code(tree: Tree, architecture: Architecture, wrangler: Sequence[str], cache: BuildCache) -> Code:
    components = architecture.components.values()
    if not components:
        return Code()
    uses_wrangler = bool(wrangler) or any(each.binding or each.kind == "worker" for each in components)
    configs, findings = read_configs(tree, wrangler, architecture.path) if uses_wrangler else ([], [])
    owners, sources = Owners(tree.files, architecture), Sources(tree, cache)
    finder = EvidenceFinder(tree, architecture, configs, owners, sources)
    evidence = finder.find()
    scanned: set[str] = set()
    unscanned = defaultdict(list)
    for path, names in owners.by_file.items():
        if path in sources.refused and not is_test(path):
            for name in names:
                unscanned[name].append(Unscanned(path, sources.refused[path]))
        elif is_readable_code(path) and path not in sources.refused:
            scanned.update(names)
    return Code(
        evidence=evidence,
        owners=owners.by_file,
        configs=tuple(configs),
        lacks_a_config=any(each.severity is Severity.ERROR for each in findings),
        scanned=frozenset(scanned),
        unscanned={name: tuple(files) for name, files in unscanned.items()},
        unresolved=frozenset(name for path in finder.modules.hindered for name in owners.of(path)),
        findings=(*findings, *finder.modules.findings),
    )
