"""Drafts system.yaml."""

from collections.abc import Iterator
from dataclasses import dataclass

from .._model.findings import Finding
from .classes import add_classes
from .connections import connect, needless_splits
from .draft import DraftComponent, DraftMap
from .inventory import RepoInventory
from .libraries import add_libraries, remove_empty_libraries
from .resources import add_resources
from .workers import add_workers
from .yaml_text import scalar

_ORDER = ("worker", "durable-object", "container", "library", "queue", "d1", "kv", "r2-bucket", "external")
MAX_LINE_WIDTH = 100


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
    owns, order = draft.patterns(), {each: place for place, each in enumerate(components)}
    lines = [line for each in components for line in _entry(each, owns.get(each, []), order)]
    targets = [target for each in components for target in each.talks_to]
    connected = {*targets, *(each for each in components if each.talks_to or len(components) == 1)}
    unconnected = tuple(each.name for each in components if each not in connected)
    text, findings = "\n".join(["components:", *lines, ""]), dict.fromkeys((*repo.findings, *code.findings))
    return SystemFile(text, len(components), len(targets), unconnected, tuple(findings))


def _entry(component: DraftComponent, patterns: list[str], order: dict[DraftComponent, int]) -> Iterator[str]:
    yield f"  {scalar(component.name)}:"
    for key in ("kind", "description", "binding"):
        if value := getattr(component, key):
            yield f"    {key}: {scalar(value)}"
    owns = [scalar(each) for each in patterns]
    if len(line := f"    owns: [{', '.join(owns)}]") > MAX_LINE_WIDTH:
        yield "    owns:"
        yield from (f"      - {each}" for each in owns)
    elif owns:
        yield line
    if component.talks_to:
        yield "    talks_to:"
    for target in sorted(component.talks_to, key=order.__getitem__):
        yield f"      - {{ to: {scalar(target.name)}, via: {component.talks_to[target]} }}"
