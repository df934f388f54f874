"""Drafts system.yaml."""

from dataclasses import dataclass

from .._model.findings import Finding
from .classes import add_classes
from .connections import connect, needless_splits
from .draft import DraftMap
from .inventory import RepoInventory
from .libraries import add_libraries, remove_empty_libraries
from .rendering import render
from .resources import add_resources
from .workers import add_workers

_ORDER = ("worker", "durable-object", "container", "library", "queue", "d1", "kv", "r2-bucket", "external")


@dataclass(frozen=True, slots=True)
class SystemFile:
    """The drafted system.yaml, and what `init` reports of it."""

    text: str
    components: int
    connections: int
    unconnected: tuple[str, ...]
    findings: tuple[Finding, ...]
    """The configs that could not be read."""


def draft_system(repo: RepoInventory) -> SystemFile:
    """Drafts the components from the configs and packages, and their connections from the code."""
    draft = DraftMap(repo.files)
    workers = add_workers(repo, draft)
    add_classes(repo, draft, workers)
    add_resources(repo, draft, workers)
    add_libraries(repo, draft, workers)
    draft.remove(needless_splits(repo, draft, repo.read_code(draft.architecture())))
    remove_empty_libraries(repo, draft)
    # Sorted before connecting, as the checks choose among components with one binding by their order.
    components = sorted(draft.components.values(), key=lambda each: _ORDER.index(each.kind))
    draft.components = {each.name: each for each in components}
    connect(repo, draft, code := repo.read_code(draft.architecture()))
    targets = [target for each in components for target in each.talks_to]
    connected = {*targets, *(each for each in components if each.talks_to or len(components) == 1)}
    unconnected = tuple(each.name for each in components if each not in connected)
    text = render("system.yaml", components=components, owns=draft.patterns())
    findings = tuple(dict.fromkeys((*repo.findings, *code.findings)))
    return SystemFile(text, len(components), len(targets), unconnected, findings)
