"""What the Workers bind: storage, queues, and services outside the repository."""

import re
from collections import Counter
from collections.abc import Iterator

from .._model.architecture import CLASS_KINDS
from .._model.code import Binding
from .._read.code.files.paths import folder_of, join
from .._read.code.files.settings import entries_of, texts
from .draft import DraftMap, component_name
from .inventory import RepoInventory
from .workers import Worker

_STORES = {"r2-bucket": "R2 bucket", "d1": "D1 database", "queue": "queue"}
# By section: the `via`, and what it is.
_FAMILIES = {
    "ai": ("ai", "Workers AI."),
    "analytics_engine_datasets": ("analytics", "An Analytics Engine dataset."),
    "browser": ("browser", "Browser Rendering."),
    "dispatch_namespaces": ("dispatch", "A dispatch namespace of Workers for Platforms."),
    "hyperdrive": ("hyperdrive", "A database behind Hyperdrive."),
    "images": ("images", "Cloudflare Images."),
    "mtls_certificates": ("mtls", "A service reached with a client certificate."),
    "pipelines": ("pipeline", "A pipeline."),
    "ratelimits": ("rate limit", "A rate limiter."),
    "send_email": ("email", "Outgoing email."),
    "vectorize": ("vectorize", "A Vectorize index."),
    "worker_loaders": ("loader", "A loader of dynamic Workers."),
    "workflows": ("workflow", "A Workflow."),
}
_PLACEHOLDER = re.compile(r"(?i)[<>${}]|your|todo|placeholder|replace|xxx|^0+$")

_Uses = list[tuple[Worker, Binding]]


def add_resources(repo: RepoInventory, draft: DraftMap, workers: list[Worker]) -> None:
    """Adds a component for each resource that the Workers bind, and for each queue that they consume."""
    groups = _group(workers)
    names = Counter(component_name(uses[0][1].name) for uses in groups)
    queues = {}
    for uses in groups:
        worker, first = uses[0]
        is_outside = first.kind in ("worker", "external")
        name = component_name(first.name)
        name = name if names[name] == 1 else f"{worker.component.name}-{name}"
        choices = (first.service, name) if first.kind == "worker" else (name,)
        component = draft.add("external" if is_outside else first.kind, *choices, binding=first.name)
        component.via, component.description = _about(repo, uses)
        for worker, binding in uses:
            component.bound_in[folder_of(binding.path)] = worker.component
            if binding.kind == "queue":
                queues[binding.resource] = component
            if binding.kind == "d1":
                for folder in _migrations(repo, binding):
                    draft.claim(component, folder)
    for worker in workers:
        for name in (name for config in worker.configs for name in config.consumed_queues):
            if name not in queues:
                queues[name] = draft.add("queue", name, description=f"The queue {name}.")
            queues[name].talks_to[worker.component] = "queue"


def _group(workers: list[Worker]) -> list[_Uses]:
    """The bindings of each resource: those of one name in a Worker, and of one resource in several."""
    worker_names = {name for worker in workers for config in worker.configs for name in config.names}
    groups: list[_Uses] = []
    by_identity: dict[tuple[str, str], _Uses] = {}
    for worker in workers:
        by_name: dict[tuple[str, str], _Uses] = {}
        for binding in worker.bindings:
            is_on_the_map = binding.kind in CLASS_KINDS or binding.service in worker_names
            if not is_on_the_map and not binding.is_setting:
                by_name.setdefault((binding.section, binding.name), []).append((worker, binding))
        for uses in by_name.values():
            identities = [(binding.section, name) for _, binding in uses if (name := _identity(binding))]
            known = (by_identity[identity] for identity in identities if identity in by_identity)
            if group := next((other for other in known if other[-1][0] is not worker), None):
                group += uses
            else:
                groups.append(group := uses)
            by_identity |= dict.fromkeys(identities, group)
    return groups


def _identity(binding: Binding) -> str:
    """What identifies the resource across Workers; empty if its name is only a placeholder."""
    if binding.kind == "external":
        return binding.name
    name = binding.service or binding.resource
    return "" if _PLACEHOLDER.search(name) else name


def _about(repo: RepoInventory, uses: _Uses) -> tuple[str, str]:
    """The `via` and the description."""
    binding = uses[0][1]
    if binding.kind == "worker":
        return "service", f"The Worker {binding.service}, which is not in this repository."
    if binding.kind == "external":
        return _FAMILIES.get(_family(repo, binding), ("binding", ""))
    has_one_name = _identity(binding) and len({other.resource for _, other in uses}) == 1
    store = _STORES.get(binding.kind)
    return "", f"The {store} {binding.resource}." if store and has_one_name else ""


def _family(repo: RepoInventory, binding: Binding) -> str:
    """The section of a binding. Rate limiters are still often listed under `unsafe`."""
    limiter = {"name": binding.name, "type": "ratelimit"}
    entries = entries_of(repo.settings(binding.path, "unsafe"), "bindings")
    return "ratelimits" if any(limiter.items() <= entry.items() for entry in entries) else binding.section


def _migrations(repo: RepoInventory, binding: Binding) -> Iterator[str]:
    for entry in repo.settings(binding.path, "d1_databases"):
        if entry.get("binding") == binding.name:
            yield join(folder_of(binding.path), next(iter(texts(entry.get("migrations_dir"))), "migrations"))
