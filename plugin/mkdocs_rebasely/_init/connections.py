"""Connects the components by what the checks themselves find, so that the draft passes them."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from .._check.code import find_undeclared, find_unused
from .._model.architecture import CLASS_KINDS
from .._model.code import CodeFacts, Evidence, EvidenceKind, binding_via
from .._read.code.files.paths import ancestors, folder_of
from .._read.code.languages import is_test
from .draft import DraftComponent, DraftMap
from .inventory import RepoInventory

MAX_CONNECTIONS = 40
"""Past so many, a drawing no longer fits a page."""

# A source, a target and a `via`.
_Link = tuple[DraftComponent, DraftComponent, str]


def connect(repo: RepoInventory, draft: DraftMap, code: CodeFacts) -> None:
    """Declares the connections that are worth drawing, then makes the changes that the checks ask for."""
    _declare(draft, list(_links(repo, draft, code)))
    components, architecture = draft.components, draft.architecture()
    for unused in find_unused(architecture, code):
        del components[unused.source].talks_to[components[unused.target]]
    for evidence in find_undeclared(architecture, code):
        components[evidence.source].talks_to[components[evidence.target]] = evidence.via


def _declare(draft: DraftMap, links: list[_Link]) -> None:
    # A binding says more than an import.
    for source, target, via in sorted(links, key=lambda link: link[2] == "import"):
        if via != "types":
            source.talks_to.setdefault(target, via)
    reached = {target for component in draft.components.values() for target in component.talks_to}
    unconnected = set(draft.unconnected())
    for source, target, via in links:
        if source in unconnected or target in unconnected:
            source.talks_to.setdefault(target, via)
    # Where no code shows who uses a binding, its Worker does, unless the check objects.
    for component in draft.components.values():
        if component not in reached:
            for worker in component.bound_in.values():
                worker.talks_to.setdefault(component, component.via or binding_via(component.kind))


def _links(repo: RepoInventory, draft: DraftMap, code: CodeFacts) -> Iterator[_Link]:
    """The connections that the code shows, apart from guesses and those of tests."""
    by_binding = defaultdict(list)
    for component in draft.components.values():
        by_binding[component.binding].append(component)
    folders = {folder_of(config.path) for config in repo.configs}
    for evidence in code.evidence:
        source, target = draft.components[evidence.source], draft.components[evidence.target]
        # The draft has each queue deliver to its consumer already.
        if evidence.kind in (EvidenceKind.QUEUE_CONSUMER, EvidenceKind.GUESS) or is_test(evidence.path):
            continue
        if evidence.kind is EvidenceKind.SERVICE:
            yield source, target, evidence.via
            continue
        if evidence.kind not in (EvidenceKind.BINDING, EvidenceKind.CONFIG):
            yield source, target, _via_of_import(evidence, source, target)
            continue
        folder = next((folder for folder in ancestors(evidence.path) if folder in folders), None)
        candidates = by_binding[target.binding] if target.binding else [target]
        if len(candidates) > 1 and folder:
            meant = [other for other in candidates if folder in other.bound_in]
        else:
            # Two stores with the same placeholder for an id look like one under two names.
            may_be_another = target.kind == "kv" and len(candidates) == len(target.bound_in) == 1
            meant = [] if may_be_another and not evidence.requires else [target]
        if meant and meant[0] is not source:
            yield source, meant[0], meant[0].via or evidence.via


def _via_of_import(evidence: Evidence, source: DraftComponent, target: DraftComponent) -> str:
    """The `via` of an import. One of `types` is drawn only for a component with no other connection."""
    if target.kind in CLASS_KINDS and source in target.bound_in.values():
        return "rpc"
    return "import" if evidence.kind is EvidenceKind.IMPORT or evidence.requires else "types"


def needless_splits(repo: RepoInventory, draft: DraftMap, code: CodeFacts) -> set[DraftComponent]:
    """The components that should rejoin the one that they were split from.

    Those are a file that few use, a folder with no connection, and in a crowded map a folder in two cycles.
    """
    pairs = {(source, target) for source, target, via in _links(repo, draft, code) if via != "types"}
    users = Counter(target for _, target in pairs)
    connected = {end for pair in pairs for end in pair}
    mutual = Counter(source for source, target in pairs if (target, source) in pairs)

    def is_useful(component: DraftComponent, path: str) -> bool:
        if path in repo.files:
            return users[component] > 1
        return component in connected and (len(pairs) <= MAX_CONNECTIONS or mutual[component] < 2)

    return {
        component
        for path, component in draft.claims.items()
        if component.split_from and not is_useful(component, path)
    }
