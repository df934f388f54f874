"""Drafts the map."""

from .._model.findings import Finding
from .classes import add_classes
from .clients import add_clients
from .connections import connect, needless_splits
from .containers import add_containers
from .draft import DraftMap
from .inventory import RepoInventory
from .libraries import add_libraries, remove_empty_libraries
from .resources import add_resources
from .workers import add_workers

_ORDER = ("worker", "durable-object", "container", "library", "queue", "d1", "kv", "r2-bucket", "external")


def draft_system(repo: RepoInventory) -> tuple[DraftMap, list[Finding]]:
    """Drafts the components from the configs and packages, and their connections from the code.

    The findings are about the configs that could not be read.
    """
    draft = DraftMap(repo.files)
    workers = add_workers(repo, draft)
    add_classes(repo, draft, workers)
    add_resources(repo, draft, workers)
    from_root = add_containers(repo, draft)
    main = next((worker.component for worker in workers if worker.home == "."), from_root)
    add_libraries(repo, draft, main)
    draft.remove(needless_splits(repo, draft, repo.read_code(draft.architecture())))
    remove_empty_libraries(repo, draft)
    # Sorted before connecting, as the checks choose among components with one binding by their order.
    components = sorted(draft.components.values(), key=lambda component: _ORDER.index(component.kind))
    draft.components = {component.name: component for component in components}
    connect(repo, draft, code := repo.read_code(draft.architecture()))
    add_clients(repo, draft)
    draft.remove({draft.components[name] for name in repo.vanished(draft.architecture(), code)})
    draft.unread = set(code.unscanned)
    return draft, list(dict.fromkeys((*repo.findings, *code.findings)))
